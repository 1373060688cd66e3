import type { Clock } from './clock.ts';
/**
 * A cache in which each value comes with its own expiry time. Concurrent callers share one request, and a failure is
 * not cached.
 */
export class Expiring<T> {
  readonly #clock: Clock;
  readonly #entries = new Map<string, { value: Promise<T>; until: number }>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get(key: string, load: () => Promise<{ value: T; until: number }>): Promise<T> {
    const now = this.#clock.now();
    for (const [other, { until }] of this.#entries) if (until <= now) this.#entries.delete(other);
    const known = this.#entries.get(key);
    if (known) return known.value;
    const entry = {
      until: Number.POSITIVE_INFINITY,
      value: load().then(
        ({ value, until }): T => {
          entry.until = until;
          return value;
        },
        (error: unknown): never => {
          entry.until = 0;
          throw error;
        },
      ),
    };
    this.#entries.set(key, entry);
    return entry.value;
  }

  forget(key: string): void {
    this.#entries.delete(key);
  }
}

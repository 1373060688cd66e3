import { MINUTE, SECOND } from '../../base/time.ts';
import type { Reads } from '../../reconcile/content/image-reads.ts';

/** The time that is reserved before a deadline for writing the records. */
const REPORTING = SECOND;
/**
 * The time limit for passes that read no catalog image. The function's own timeout is sized for a large image, and
 * nothing else may block a cluster's queue for that long.
 */
const WITHOUT_A_READ = MINUTE;

/**
 * Aborts one cluster's passes when their time in this invocation is up. It wraps the image reads, so that it can lift
 * the short limit as soon as a pass reads an image.
 */
export class TimeLimit implements Reads {
  readonly outlivesPass = false;
  readonly #shared: Reads;
  readonly #cutOff = new AbortController();
  readonly #short: NodeJS.Timeout;
  readonly #long: NodeJS.Timeout;

  constructor(shared: Reads, remainingMs: number) {
    this.#shared = shared;
    const after = (ms: number) => setTimeout(() => this.#cutOff.abort(), Math.max(0, ms - REPORTING));
    this.#short = after(WITHOUT_A_READ);
    this.#long = after(remainingMs);
  }

  get signal(): AbortSignal {
    return this.#cutOff.signal;
  }

  read(...args: Parameters<Reads['read']>): ReturnType<Reads['read']> {
    clearTimeout(this.#short);
    return this.#shared.read(...args);
  }

  clear(): void {
    clearTimeout(this.#short);
    clearTimeout(this.#long);
  }
}

import { retryDelay } from '../../base/clock.ts';
import { PollerError } from '../../base/errors.ts';
import { formatDuration } from '../../base/time.ts';
import { LIMITS } from './limits.ts';
import type { Request, Response } from './transport.ts';

/** The request was not sent, since an earlier answer asked for a pause. */
export class PausedError extends PollerError {
  readonly leftMs: number;

  constructor(cause: string, leftMs: number) {
    const message = `${cause} for another ${formatDuration(leftMs)}. The registry is limiting requests. Lengthen the interval, or add a pull secret.`;
    super('rate-limited', message, { status: 429, retryable: true });
    this.leftMs = leftMs;
  }
}

/**
 * Tracks the pauses that one host has asked for with 429 and `Retry-After`. A 429 doesn't say what it covers. It pauses
 * only its own repository, until several repositories are refused and the whole host is paused.
 */
export class Pauses {
  /** When each pause ends. The key is a quota for a pause of the whole host, or else a quota and a repository. */
  readonly #ends = new Map<string, number>();
  /** For each quota, the repositories that got a 429 since the last success. */
  readonly #refused = new Map<string, Set<string>>();
  /**
   * The repositories that were refused while others succeeded. Their next 429 doesn't count towards pausing the whole
   * host.
   */
  readonly #limitedAlone = new Set<string>();

  coversHost(request: Request, now: number): boolean {
    return (this.#ends.get(keysOf(request).quota) ?? now) > now;
  }

  check(request: Request, now: number): void {
    const { url, repository } = request;
    const { quota, own } = keysOf(request);
    const left = (key: string): number => (this.#ends.get(key) ?? now) - now;
    if (left(own) > 0) {
      throw new PausedError(
        `${url.host} answered 429 for ${repository} earlier, so the poller won't ask again`,
        left(own),
      );
    }
    // The message doesn't name the other repositories, because they may belong to another team.
    if (left(quota) > 0) {
      const cause = `${url.host} answered 429 for several other repositories, so the poller won't ask about this repository`;
      throw new PausedError(cause, left(quota));
    }
  }

  note(request: Request, { status, headers }: Response, now: number): void {
    const { quota, own } = keysOf(request);
    if (status === 200) {
      for (const other of this.#refused.get(quota) ?? []) this.#limitedAlone.add(other);
      this.#limitedAlone.delete(own);
      this.#refused.delete(quota);
      this.#ends.delete(quota);
    }
    if (status !== 429 || !headers['retry-after']) return;
    for (const [key, end] of this.#ends) if (end <= now) this.#ends.delete(key);
    const asked = retryDelay(0, headers['retry-after'], now);
    this.#ends.set(own, now + Math.min(asked, LIMITS.pauseMs));
    if (this.#limitedAlone.has(own)) return;
    const refused = this.#refused.get(quota) ?? new Set();
    this.#refused.set(quota, refused.add(own));
    if (refused.size >= LIMITS.refusedRepositories) this.#ends.set(quota, now + Math.min(asked, LIMITS.hostPauseMs));
  }
}

/** The keys include the HTTP method, because Docker Hub limits only GET requests. */
function keysOf({ method, quota, repository }: Request): { quota: string; own: string } {
  return { quota: `${method} ${quota}`, own: `${method} ${quota} ${repository}` };
}

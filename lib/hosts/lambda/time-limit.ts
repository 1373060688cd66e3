import { MINUTE, SECOND } from '../../base/time.ts';
import type { Reads } from '../../reconcile/content/image-reads.ts';

/** Before Lambda's own deadline: the time for the records. */
const REPORTING = SECOND;
/** The function's timeout is made for a large image. Nothing else may hold a cluster's queue for that long. */
const WITHOUT_A_READ = MINUTE;

/** Cuts off one cluster's passes in one invocation. It stands in for their reads, to learn whether there are any. */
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

import pLimit, { type LimitFunction } from 'p-limit';
import { Tinypool } from 'tinypool';
import { asPollerError, PollerError } from '../../../base/errors.ts';
import { SECOND } from '../../../base/time.ts';
import { MIB } from '../layers/limits.ts';
import { thisMachine, threadsFor } from './capacity.ts';
import { TASKS_URL } from './location.ts';
import type { TaskOutcome, Tasks } from './tasks.ts';

const HEAP_MIB = 192;
const YOUNG_MIB = 24;
/** A thread that still uses this much memory after a task is replaced, so that two large heaps don't add up. */
const RECYCLE_MIB = 64;
const IDLE_MS = 3 * SECOND;

interface TaskOptions {
  /** Names the input, for the error message if the task takes too much memory. */
  subject: string;
  signal?: AbortSignal | undefined;
  /** A buffer that is moved to the thread instead of being copied. */
  transfer?: ArrayBuffer;
  /** Set for a task that may fill its thread's heap. No two such tasks run at once. */
  large?: boolean;
  /** The time limit, counted from when the task gets a thread. */
  deadline?: { ms: number; error: PollerError };
}

type Input<Name extends keyof Tasks> = Parameters<Tasks[Name]>[0];
type Output<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>;

/** Threads start when there is work, end when there is none, and never keep the process alive. */
export class Threads {
  readonly count: number;
  readonly #heapMib: number;
  /** Tasks wait here, and not in the pool's own queue, where they would never run if the pool's last thread died. */
  readonly #turns: LimitFunction;
  readonly #largeTurns = pLimit(1);
  #pool: Tinypool | undefined;

  constructor(count: number, heapMib = HEAP_MIB) {
    this.count = count;
    this.#heapMib = heapMib;
    this.#turns = pLimit(count);
  }

  run<Name extends keyof Tasks>(name: Name, input: Input<Name>, options: TaskOptions): Promise<Output<Name>> {
    const inTurn = () => this.#turns(() => this.#run(name, input, options));
    return options.large ? this.#largeTurns(inTurn) : inTurn();
  }

  async #run<Name extends keyof Tasks>(name: Name, input: Input<Name>, options: TaskOptions): Promise<Output<Name>> {
    const { subject, signal, transfer, deadline } = options;
    const stop = new AbortController();
    const abort = (): void =>
      stop.abort(
        new PollerError(
          'out-of-time',
          'Time ran out while a catalog was parsed. The next pass reads the catalog again.',
        ),
      );
    if (signal?.aborted) abort();
    // Listen on a derived signal, because Node warns of a leak when one signal has more than ten listeners.
    const own = signal && AbortSignal.any([signal]);
    own?.addEventListener('abort', abort);
    const timer = deadline && setTimeout(() => stop.abort(deadline.error), deadline.ms);
    let outcome: TaskOutcome<Output<Name>>;
    try {
      this.#pool ??= this.#start();
      const transferList = transfer ? [transfer] : [];
      outcome = await this.#pool.run({ name, input }, { filename: TASKS_URL, signal: stop.signal, transferList });
    } catch (error) {
      stop.signal.throwIfAborted();
      if ((error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw asPollerError(error);
      const message = `Reading ${subject} takes over ${this.#heapMib} MiB of memory. Make it smaller.`;
      throw new PollerError('limit-exceeded', message);
    } finally {
      clearTimeout(timer);
      own?.removeEventListener('abort', abort);
    }
    if ('value' in outcome) return outcome.value;
    throw new PollerError(outcome.code, outcome.message);
  }

  #start(): Tinypool {
    const pool = new Tinypool({
      minThreads: 0,
      maxThreads: this.count,
      idleTimeout: IDLE_MS,
      resourceLimits: { maxOldGenerationSizeMb: this.#heapMib, maxYoungGenerationSizeMb: YOUNG_MIB },
      maxMemoryLimitBeforeRecycle: RECYCLE_MIB * MIB,
      execArgv: [],
    });
    // A thread could not start. Destroying the pool fails the tasks that wait for it, and the next task starts a new
    // pool.
    pool.on('error', () => {
      if (this.#pool === pool) this.#pool = undefined;
      pool.destroy().catch(() => {});
    });
    return pool;
  }
}

let shared: Threads | undefined;

function sharedThreads(): Threads {
  shared ??= new Threads(threadsFor(thisMachine()));
  return shared;
}

export const threadCount = (): number => sharedThreads().count;

/** Runs a task on the threads that all reads of this process share. */
export const onThread: Threads['run'] = (name, input, options) => sharedThreads().run(name, input, options);

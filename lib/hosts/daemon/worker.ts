import type { Metrics } from '../../adapters/telemetry/prometheus.ts';
import type { Clock } from '../../base/clock.ts';
import { formatDuration, MINUTE, SECOND } from '../../base/time.ts';
import type { Report } from '../../domain/record/records.ts';
import { ImageReads } from '../../reconcile/content/image-reads.ts';
import type { Fleet } from '../../reconcile/fleet.ts';
import type { Job } from '../../reconcile/jobs.ts';
import { Backlog, NEVER } from '../../reconcile/merge-jobs.ts';
import type { PassResult } from '../../reconcile/pass.ts';
import type { Selection } from '../../reconcile/scope.ts';
import { Board, type ClusterView } from './board.ts';

/**
 * How long a pass waits for its rolls. A waiting roll asks the registry this often anyway, so starting a new pass adds
 * no registry request.
 */
export const WAIT_MS = 15 * SECOND;
/** A pass that has run for this long is logged, and other passes stop waiting for it. */
export const OVERRUN_MS = MINUTE;
/**
 * How long a stopping worker lets its requests finish before it aborts them. This fits in a pod's default grace period
 * of 30 s.
 */
export const STOP_MS = 8 * SECOND;
/**
 * How long further pushes of one image are merged. With this value, a burst of pushes that lasts 2 s causes two passes.
 */
export const MERGE_MS = 2500;
/** PASSES_AT_ONCE and GAP_MS limit the load on a cluster that is slow, or whose images are all pushed at once. */
export const PASSES_AT_ONCE = 4;
const GAP_MS = 100;
/** How long a question to a registry waits for other clusters to ask it too. */
const SHARE_MS = 250;

export interface WorkerOptions {
  fleet: Fleet;
  selection: Selection;
  clock: Clock;
  /** Called for each pass, so that each has a run id of its own. */
  openLog(): Report;
  metrics: Metrics;
}

interface Running {
  scheduled: boolean;
  overrun: boolean;
  stopWaiting: AbortController;
  cutOff: AbortController;
  done: Promise<void>;
}

/**
 * Runs one cluster's jobs as they fall due. Every pass continues all the rolls in flight, so only the newest pass needs
 * to wait for those rolls. Starting a pass therefore ends the waits of the older passes. Passes that overlap are as
 * safe as two pollers are.
 */
export class Worker {
  readonly cluster: string;
  readonly #options: WorkerOptions;
  readonly #backlog: Backlog;
  readonly #board: Board;
  readonly #running = new Set<Running>();
  readonly #stopReading = new AbortController();
  readonly #reads = new ImageReads(this.#stopReading.signal);
  #passes = 0;
  /** When the earliest pass began since a pass last ended. */
  #begunAt = NEVER;
  #continueAt = NEVER;
  /** True if a pass began a roll after its waits were ended. The newest pass may not have seen that roll. */
  #orphanedRoll = false;
  #lastStart = -NEVER;
  #timer: NodeJS.Timeout | undefined;
  #wakeAt = NEVER;
  #stopped = false;

  constructor(cluster: string, options: WorkerOptions) {
    this.cluster = cluster;
    this.#options = options;
    this.#backlog = new Backlog(cluster, options.clock, MERGE_MS);
    this.#board = new Board(cluster);
  }

  add(job: Job): void {
    this.#backlog.add(job);
    this.#wake();
  }

  view(): ClusterView {
    const since = Math.min(this.#begunAt, this.#backlog.due().scheduled);
    return this.#board.view(since <= this.#options.clock.now() ? since : null);
  }

  /** Stops the worker. Rolls in flight are left for the next poller to continue. */
  async stop(): Promise<void> {
    this.#stopped = true;
    clearTimeout(this.#timer);
    this.#stopReading.abort();
    this.#windUp();
    const limit = setTimeout(() => {
      for (const { cutOff } of this.#running) cutOff.abort();
    }, STOP_MS);
    await Promise.all([...this.#running].map(({ done }) => done));
    clearTimeout(limit);
  }

  // Schedules the next dispatch. This always uses a timer, so that a hook is answered before any work starts.
  #wake(at = 0): void {
    const now = this.#options.clock.now();
    const time = Math.max(at, now, Math.min(this.#lastStart, now) + GAP_MS);
    if (this.#stopped || time >= this.#wakeAt) return;
    clearTimeout(this.#timer);
    this.#wakeAt = time;
    this.#timer = setTimeout(() => {
      this.#wakeAt = NEVER;
      this.#dispatch();
    }, time - now);
  }

  #dispatch(): void {
    if (this.#running.size >= PASSES_AT_ONCE) return;
    const now = this.#options.clock.now();
    const due = this.#backlog.due();
    const idle = [...this.#running].every(({ overrun }) => overrun);
    const scheduled = [...this.#running].filter((pass) => pass.scheduled);
    // A scheduled pass waits for the previous scheduled pass, and leaves one place free for pushes. It also waits for a
    // push's pass to finish, but only for WAIT_MS.
    const blocked = scheduled.some(({ overrun }) => !overrun) || scheduled.length >= PASSES_AT_ONCE - 1;
    const scheduledAt = blocked ? NEVER : due.scheduled + (idle ? 0 : WAIT_MS);
    const pushAt = idle ? due.pushesFrom : due.pushesBy;
    const continueAt = this.#orphanedRoll ? now : idle ? this.#continueAt : NEVER;

    const job = scheduledAt <= now ? this.#backlog.takeScheduled() : pushAt <= now && this.#backlog.takePushes();
    if (job) this.#begin(job);
    else if (continueAt <= now)
      this.#begin({ kind: 'push', cluster: this.cluster, notBefore: 0, hints: [], trigger: 'continue' });
    else {
      // More pushes are waiting, so end the running pass's waits and let it finish first. Two passes on one roll would
      // ask the registry more often.
      if (due.pushesFrom <= now) this.#windUp();
      this.#wake(Math.min(scheduledAt, continueAt, due.pushesFrom > now ? due.pushesFrom : pushAt));
    }
  }

  #begin(job: Job): void {
    const { fleet, selection, clock, metrics, openLog } = this.#options;
    this.#windUp();
    this.#lastStart = clock.now();
    this.#begunAt = Math.min(this.#begunAt, this.#lastStart);
    this.#continueAt = NEVER;
    this.#orphanedRoll = false;
    const pass = ++this.#passes;
    const waitUntil = this.#lastStart + WAIT_MS;
    const [stopWaiting, cutOff] = [new AbortController(), new AbortController()];
    const log = openLog();

    const report: Report = (record) => {
      this.#board.note(pass, record, clock.now());
      metrics.report(record);
      log(record);
      if (stopWaiting.signal.aborted && record.event === 'roll.step' && firstSteps(record.kind).includes(record.step)) {
        this.#orphanedRoll = true;
        this.#wake();
      }
    };
    const overrunTimer = setTimeout(() => {
      const message = `A pass has not ended after ${formatDuration(OVERRUN_MS)}, so other passes start beside it. Look for a slow cluster or registry.`;
      log({ event: 'warning', cluster: this.cluster, message });
      running.overrun = true;
      this.#wake();
    }, OVERRUN_MS);
    const options = { report, selection, waitUntil, stopWaiting: stopWaiting.signal, signal: cutOff.signal };
    const describe = this.#board.describe.bind(this.#board, pass);
    const done = fleet
      .run(job, { ...options, describe, survey: true, shareWithinMs: SHARE_MS, reads: this.#reads })
      .then((result) => {
        clearTimeout(overrunTimer);
        this.#running.delete(running);
        // Continue an unfinished roll in a new pass, at once if this pass's waits were ended. A pass that gave up early
        // by itself met a lasting fault, so an immediate retry would spin.
        if (result.records.some(({ action }) => action === 'rolling'))
          this.#continueAt = Math.min(this.#continueAt, stopWaiting.signal.aborted ? 0 : waitUntil);
        this.#ended(pass, result);
      });
    const running: Running = { scheduled: job.kind !== 'push', overrun: false, stopWaiting, cutOff, done };
    this.#running.add(running);
    this.#wake();
  }

  #ended(pass: number, result: PassResult): void {
    this.#begunAt = NEVER;
    this.#board.passFinished(pass, result, this.#options.clock.now());
    const { catalogs } = this.#board.view();
    const records = result.records.filter((record) => this.#board.isLatest(record));
    this.#options.metrics.passFinished({ cluster: result.cluster, records, catalogs });
    this.#backlog.expect(catalogs.flatMap(({ record }) => record?.follow ?? record?.image ?? []));
    this.#backlog.passEnded(result.cluster);
    this.#wake();
  }

  #windUp(): void {
    for (const { stopWaiting } of this.#running) stopWaiting.abort();
  }
}

/** The steps that may begin a roll. */
function firstSteps(kind: string): string[] {
  return kind === 'ClusterCatalog' ? ['request-poll', 'commit'] : ['create', 'note'];
}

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

/** How long a pass waits for its rolls. A waiting roll asks the registry this often anyway, so a new pass is free. */
export const WAIT_MS = 15 * SECOND;
/** A pass that has run for this long is logged, and no other waits for it any more. */
export const OVERRUN_MS = MINUTE;
/** Then requests under way are cut off. It fits in a pod's default 30 s of grace. */
export const STOP_MS = 8 * SECOND;
/** A 2 s burst of pushes costs two passes. */
export const MERGE_MS = 2500;
/** These two bound the load on a cluster that is slow, or whose images are all pushed at once. */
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
 * Runs one cluster's jobs as they fall due. Every pass continues all rolls in flight, so only the newest one waits for
 * them: starting a pass tells the older ones to wind up. They overlap only as two pollers would.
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
  /** When the first pass began that no pass's end has followed. */
  #begunAt = NEVER;
  #continueAt = NEVER;
  /** A pass that was winding up began a roll, which the newest pass may not have seen. */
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

  /** Rolls stay where they are, for the next poller. */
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

  // Always through a timer, so that a hook is answered before any work starts.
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
    // Scheduled passes take turns, and leave a place for pushes. They let a push's pass finish, but aren't starved.
    const blocked = scheduled.some(({ overrun }) => !overrun) || scheduled.length >= PASSES_AT_ONCE - 1;
    const scheduledAt = blocked ? NEVER : due.scheduled + (idle ? 0 : WAIT_MS);
    const pushAt = idle ? due.pushesFrom : due.pushesBy;
    const continueAt = this.#orphanedRoll ? now : idle ? this.#continueAt : NEVER;

    const job = scheduledAt <= now ? this.#backlog.takeScheduled() : pushAt <= now && this.#backlog.takePushes();
    if (job) this.#begin(job);
    else if (continueAt <= now)
      this.#begin({ kind: 'push', cluster: this.cluster, notBefore: 0, hints: [], trigger: 'continue' });
    else {
      // The tail of a burst lets the running pass end first, since two passes on one roll ask the registry more.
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
        // A pass that gave up early on its own met a lasting fault, and trying again at once would spin.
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

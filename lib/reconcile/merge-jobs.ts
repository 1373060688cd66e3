import type { Clock } from '../base/clock.ts';
import { SECOND } from '../base/time.ts';
import { formatHint, type Hint, hintMatches } from '../domain/image/hint.ts';
import { type Reference, referenceOf } from '../domain/image/reference.ts';
import type { ClusterRecord } from '../domain/record/records.ts';
import type { Job } from './jobs.ts';

export const RETRY_MS = 30 * SECOND;
export const STRANGERS_KEPT = 1000;
export const NEVER = Number.POSITIVE_INFINITY;

/**
 * The key under which all pushes of unknown images are merged. Those pushes are kept, because a catalog may have been
 * created or edited since the last check.
 */
const STRANGERS = '';

/** The waiting pushes of one image. */
interface Pushes {
  hints: Map<string, Hint>;
  trigger: string;
  notBefore: number;
  /** A pass may take these pushes at `from`. At `by` a pass must take them, even if another pass still runs. */
  from: number;
  by: number;
}

/**
 * Holds one cluster's jobs until a pass takes them. They are merged into at most two jobs: one for the pushes, and a
 * scheduled one. So the backlog's size depends on the number of catalogs, and not on the number of jobs. A host adds
 * jobs, takes them, and says how each pass ended.
 */
export class Backlog {
  readonly #cluster: string;
  readonly #clock: Pick<Clock, 'now'>;
  readonly #mergeMs: number;
  #images = new Map<string, Reference | null>();
  readonly #pushes = new Map<string, Pushes>();
  readonly #quietUntil = new Map<string, number>();
  /** The time that the waiting ticks cover. */
  #ticks: { from: number; to: number } | undefined;
  /** The trigger, if every catalog is to be checked. */
  #all: string | undefined;
  #scheduledDue = NEVER;
  #unlisted = false;

  /** After an image's pushes are taken, its further ones are merged for `mergeMs`. */
  constructor(cluster: string, clock: Pick<Clock, 'now'>, mergeMs: number) {
    this.#cluster = cluster;
    this.#clock = clock;
    this.#mergeMs = mergeMs;
  }

  /**
   * Sets the images that the cluster's catalogs use. A flood of pushes of other images can't crowd out or delay the
   * pushes of these.
   */
  expect(images: string[]): void {
    this.#images = new Map(images.map((image) => [image, this.#images.get(image) ?? referenceOf(image)]));
  }

  add(job: Job): void {
    if (job.kind === 'push') {
      for (const hint of job.hints) this.#addPush(hint, job);
      return;
    }
    this.#scheduledDue = Math.min(this.#scheduledDue, this.#clock.now());
    if (job.kind === 'all') this.#all = job.trigger;
    else {
      const { from = NEVER, to = -NEVER } = this.#ticks ?? {};
      this.#ticks = { from: Math.min(from, job.scheduledAt - job.periodMs), to: Math.max(to, job.scheduledAt) };
    }
  }

  /**
   * Schedules a retry after a pass that failed. The retry checks every catalog, and the failed job is not repeated. If
   * only one kind of catalog could not be listed, the retry waits until that list works again. Otherwise every retry
   * would ask the registries about all the other catalogs.
   */
  passEnded({ ok, unlisted }: ClusterRecord): void {
    if (!ok || (this.#unlisted && unlisted.length === 0)) {
      this.#all ??= 'retry';
      this.#scheduledDue = Math.min(this.#scheduledDue, this.#clock.now() + RETRY_MS);
    }
    this.#unlisted = unlisted.length > 0;
  }

  /** Says when the waiting jobs fall due. A time is `NEVER` if no such job waits. */
  due(): { scheduled: number; pushesFrom: number; pushesBy: number } {
    const pushes = [...this.#pushes.values()];
    return {
      scheduled: this.#scheduledDue,
      pushesFrom: Math.min(...pushes.map(({ from }) => from)),
      pushesBy: Math.min(...pushes.map(({ by }) => by)),
    };
  }

  takePushes(): Job | undefined {
    const now = this.#clock.now();
    for (const [image, until] of this.#quietUntil) if (until <= now) this.#quietUntil.delete(image);
    const taken: Pushes[] = [];
    for (const [image, pushes] of this.#pushes) {
      if (pushes.from > now) continue;
      taken.push(pushes);
      this.#pushes.delete(image);
      this.#quietUntil.set(image, now + this.#mergeMs);
    }
    if (!taken[0]) return undefined;
    const hints = taken.flatMap(({ hints }) => [...hints.values()]);
    const notBefore = Math.max(...taken.map(({ notBefore }) => notBefore));
    return { kind: 'push', cluster: this.#cluster, trigger: taken[0].trigger, hints, notBefore };
  }

  takeScheduled(): Job | undefined {
    const [cluster, trigger, ticks] = [this.#cluster, this.#all, this.#ticks];
    this.#all = undefined;
    this.#ticks = undefined;
    this.#scheduledDue = NEVER;
    if (trigger !== undefined) return { kind: 'all', cluster, trigger };
    return ticks && { kind: 'tick', cluster, scheduledAt: ticks.to, periodMs: ticks.to - ticks.from };
  }

  #addPush(hint: Hint, { trigger, notBefore }: { trigger: string; notBefore: number }): void {
    const known = [...this.#images].flatMap(([image, used]) => (used && hintMatches(hint, used) ? [image] : []));
    for (const image of known.length > 0 ? known : [STRANGERS]) {
      const from = this.#quietUntil.get(image) ?? 0;
      // The later pushes of a burst can wait a little for the pass that took the first push.
      const by = from > this.#clock.now() ? from + this.#mergeMs : from;
      const pushes = this.#pushes.get(image) ?? { hints: new Map(), trigger, notBefore, from, by };
      pushes.notBefore = Math.max(pushes.notBefore, notBefore);
      // A push beyond this limit is dropped. The next scheduled check finds its drift.
      if (pushes.hints.size < STRANGERS_KEPT) pushes.hints.set(image || formatHint(hint), hint);
      this.#pushes.set(image, pushes);
    }
  }
}

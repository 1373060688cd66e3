import { MINUTE } from '../world/controls.ts';

const FOR_NOW = Number.POSITIVE_INFINITY;
/** By this many crashes of one pod, a crash loop is plain. */
const CRASH_LOOP = 3;
const LONGEST_OUTAGE = 15 * MINUTE;

/** One version of one operator on one cluster. */
class Run {
  /** Stretches `{ from, until }` in which it was the installed version and its pod was ready. */
  up = [];
  /** `{ kind, from, until }`: a `crash` or a `failure`, and for how long the cluster showed it. */
  marks = [];
  /** The last time at which it had crashed, or had been down for longer than OLM gives an install. */
  troubledAt = 0;
  installedAt: number;

  constructor(installedAt) {
    this.installedAt = installedAt;
  }

  ranBetween(start, end) {
    return this.up.reduce((sum, { from, until }) => sum + Math.max(0, Math.min(until, end) - Math.max(from, start)), 0);
  }
}

/** What truly happened on one cluster, from its Service and its pods. Nothing here comes from a poller's state. */
export class Past {
  /** When each release was first served. */
  firstServed = new Map();
  /** By mark, since when this cluster's state must have held it, because a check with no fault came while it showed. */
  recorded = new Map();
  /** The whole checks with no fault, since its state was last replaced: `{ from, until, tagged, serving }`. */
  checks = [];
  /** By operator, when its present Subscription made its first install. */
  firstInstalledAt = new Map();
  #runs = new Map();
  /** By operator, what is going on now. */
  #open = new Map();
  #skew: number;

  constructor(skew) {
    this.#skew = skew;
  }

  /** Undefined if that version was never installed here. */
  runOf = (name, version) => this.#runs.get(`${name} ${version}`);

  /** Returns the installs that began since the last call, as `{ name, version, first }`. */
  note(site, now) {
    for (const release of site.serving()) if (!this.firstServed.has(release)) this.firstServed.set(release, now);
    return site.allOperators.flatMap((operator) => this.#noteOperator(operator, now));
  }

  checked(check) {
    this.checks.push(check);
    for (const { marks } of this.#open.values())
      for (const mark of marks)
        if (mark.from <= check.from && !this.recorded.has(mark)) this.recorded.set(mark, check.until);
  }

  /** `marks` are those that the new state holds. */
  stateReplaced(marks, now) {
    this.recorded = new Map(marks.map((mark) => [mark, now]));
    this.checks = [];
  }

  #noteOperator({ name, truth, subscribed }, now) {
    const before = this.#open.get(name);
    const first = truth?.subscription !== before?.subscription;
    const installed = truth && (first || truth.version !== before.version);
    if (before && (!truth || installed)) {
      for (const stretch of [before.up, ...before.marks]) if (stretch) stretch.until = now;
      this.#open.delete(name);
    }
    if (!truth) return [];
    if (installed) {
      const run = this.runOf(name, truth.version) ?? new Run(now);
      this.#runs.set(`${name} ${truth.version}`, run);
      if (first) this.firstInstalledAt.set(name, now);
      this.#open.set(name, { ...truth, run, marks: [], crashes: 0, upAt: now });
    }
    this.#notePod(this.#open.get(name), truth, subscribed, now);
    return installed ? [{ name, version: truth.version, first }] : [];
  }

  #notePod(open, { pod, ready, crashes }, subscribed, now) {
    const { run } = open;
    if (ready || open.up) open.upAt = now;
    if (ready && !open.up) {
      open.up = { from: now, until: FOR_NOW };
      run.up.push(open.up);
    } else if (!ready && open.up) {
      open.up.until = now;
      open.up = undefined;
    }

    const samePod = pod === open.pod;
    const crashed = crashes > (samePod ? open.crashes : 0);
    const downFor = now - open.upAt;
    const failing = !ready && (crashes >= CRASH_LOOP || downFor > LONGEST_OUTAGE + this.#skew);
    if (crashed || (!ready && (crashes > 0 || downFor > 4 * MINUTE))) run.troubledAt = now;
    Object.assign(open, { pod, crashes });

    // A crash shows for as long as its pod exists. Evidence belongs to a Subscription, so without one nothing shows.
    const shows = ({ kind }) => subscribed && (kind === 'crash' ? samePod : failing);
    for (const mark of open.marks) if (!shows(mark)) mark.until = now;
    open.marks = open.marks.filter(shows);
    const begins = { crash: crashed, failure: failing && !open.marks.some(({ kind }) => kind === 'failure') };
    for (const kind of Object.keys(begins).filter((one) => subscribed && begins[one])) {
      const mark = { kind, from: now, until: FOR_NOW };
      open.marks.push(mark);
      run.marks.push(mark);
    }
  }
}

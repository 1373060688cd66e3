import { isDeepStrictEqual } from 'node:util';
import { withoutUndefined } from '../../base/json.ts';
import { append } from '../../base/lists.ts';
import { oneLine } from '../../base/text.ts';
import { timestamp } from '../../base/time.ts';
import type { Operator } from '../health/operator.ts';
import { lastFailure, type VersionRun } from '../health/version-run.ts';
import { isInScope, operatorKey, type VersionRecord } from './record.ts';
import { advanceStays } from './track-stays.ts';
import type { VerifyAnswer } from './verify-answer.ts';

const CAUSE_KEPT = 300;

/** How one cluster of the config gathers evidence. */
export interface EvidenceRules {
  /** The cluster's `namespaces`. */
  namespaces: string[];
  /**
   * The longest soak that any other cluster asks of this one. Until a version has run for that long, every check is
   * saved.
   */
  soakMs: number;
  /** The names of the `verify` checks that apply to a package. */
  checksFor(packageName: string): string[];
  /** The caller may replace the recorded controls. So a `verify` check that its config file lacks counts as removed. */
  ownsChecks: boolean;
}

/** All the operators of one kind, as one check found them. */
export interface OperatorsLook {
  kind: Operator['kind'];
  at: number;
  operators: Operator[];
  /** What the `verify` checks have just said, by `operatorKey`. */
  answers?: ReadonlyMap<string, VerifyAnswer>;
}

/**
 * Brings the records up to date with what the cluster shows. A record that was not touched is returned as the same
 * object.
 */
export function advanceEvidence(records: VersionRecord[], look: OperatorsLook, rules: EvidenceRules): VersionRecord[] {
  const byOperator = new Map<string, VersionRecord[]>();
  for (const record of records) append(byOperator, operatorKey(record), record);
  const advanced = new Map<VersionRecord, VersionRecord>();
  const added: VersionRecord[] = [];
  for (const operator of look.operators.filter((one) => isInScope(rules.namespaces, one))) {
    const known = byOperator.get(operatorKey(operator)) ?? [];
    // Another poller has recorded this operator since we read the cluster, so its records are newer than our facts.
    if (known.some((record) => isNewerThan(record, look))) {
      for (const record of known) advanced.set(record, record);
      continue;
    }
    let previous = known.findLast(({ uid, until }) => uid === operator.uid && !until)?.bundle;
    const seen: VersionRecord[] = [];
    for (const run of operator.versions.filter(({ phase, failure }) => phase !== 'waiting' || failure)) {
      const matching = known.filter(
        (record) => record.bundle === run.name && isSameBundle(record.bundleDigest, run.bundleDigest),
      );
      // Only the InstallPlan shows a bundle's digest. Without the plan, a rebuilt bundle matches the records of both
      // builds.
      const last = matching.findLast(({ until }) => !until) ?? matching.at(-1);
      const identified = withIdentity(last ?? begin(operator, run, known.at(-1)), operator, run, previous, look.at);
      const clocked = withClock(identified, run, verification(identified, run, look, rules), look.at);
      const others = [...known.filter((record) => record !== last), ...seen];
      const failure = failureShown(clocked, run, look);
      const stays = advanceStays({ operator, run, record: last, others, failure, now: look.at });
      const next = withoutUndefined({ ...clocked, stays });
      seen.push(next);
      if (last) advanced.set(last, next);
      else added.push(next);
      if (run.phase === 'replaced') previous = run.name;
    }
  }
  const hasGone = (record: VersionRecord): boolean =>
    !record.until && record.kind === look.kind && isInScope(rules.namespaces, record) && !isNewerThan(record, look);
  return [
    ...records.map((record) => advanced.get(record) ?? (hasGone(record) ? ended(record, look.at) : record)),
    ...added,
  ];
}

/** Whether two bundle digests may be those of one bundle. They count as different only if both are known. */
export function isSameBundle(a: string | undefined, b: string | undefined): boolean {
  return !a || !b || a === b;
}

/** Whether the installed version has yet to complete the longest soak that is asked of this cluster. */
export function isSoaking(operator: Operator, known: VersionRecord[], rules: EvidenceRules): boolean {
  if (rules.soakMs === 0 || !isInScope(rules.namespaces, operator)) return false;
  const record = known.findLast(({ bundle, until }) => !until && bundle === operator.installed?.name);
  return !record || record.healthyMs < rules.soakMs || !hasChecks(record, rules.checksFor(operator.package));
}

/** Marks an operator as failed while one of its `verify` checks fails, even if the operator is running. */
export function withVerdictOfChecks(operator: Operator, known: VersionRecord[]): Operator {
  const { verify } = known.findLast(({ bundle, until }) => !until && bundle === operator.installed?.name) ?? {};
  if (verify?.answer !== 'failed' || operator.health === 'failed') return operator;
  return { ...operator, health: 'failed', doing: `failed ${verify.cause}` };
}

/** Whether the version's soak has been counted with all of these `verify` checks. */
export function hasChecks({ verify }: VersionRecord, checks: string[]): boolean {
  return checks.every((name) => verify?.checks.includes(name));
}

/** The `verify` checks that a version's soak depends on, and that this caller can neither run nor remove. */
export function checksLacking({ verify, package: name }: VersionRecord, rules: EvidenceRules): string[] {
  return rules.ownsChecks ? [] : (verify?.checks.filter((check) => !rules.checksFor(name).includes(check)) ?? []);
}

/**
 * Whether a record's change is worth a write. Healthy time beyond the soak is not, so that an idle pass writes nothing.
 */
export function isNews(stored: VersionRecord | undefined, next: VersionRecord, soakMs: number): boolean {
  if (!stored || stored === next) return !stored;
  const facts = ({
    healthyMs: _ms,
    clockFrom: _from,
    countedUntil: _until,
    failure,
    verify,
    ...rest
  }: VersionRecord): object => ({
    ...rest,
    failure: failure && [failure.lasts],
    verify: verify && [verify.checks, verify.answer],
  });
  const soaks = stored.healthyMs < soakMs && next.healthyMs > stored.healthyMs;
  return soaks || next.healthyMs < stored.healthyMs || !isDeepStrictEqual(facts(stored), facts(next));
}

/** Whether the record was written after this check read the cluster. */
function isNewerThan({ countedUntil, until }: VersionRecord, { at }: OperatorsLook): boolean {
  // A time far ahead comes from a wrong clock, and must not freeze the record.
  return [countedUntil, until ?? countedUntil].map(Date.parse).some((time) => time > at && time - at < 5 * 60_000);
}

function begin(
  { kind, installNamespace, name, uid, catalogs, channel, package: packageName }: Operator,
  run: VersionRun,
  before: VersionRecord | undefined,
): VersionRecord {
  const from = timestamp(run.since);
  return {
    // Inherit the `verify` checks of the version before. The first caller to see this version may lack them in its
    // config file, and must not count the soak without them.
    verify: before?.verify && { checks: before.verify.checks, answer: 'unknown' },
    ...{ kind, installNamespace, name, uid, catalogs, package: packageName, channel },
    ...{ bundle: run.name, version: run.version, from, ran: false, healthyMs: 0, clockFrom: from, countedUntil: from },
  };
}

/**
 * Updates the parts of a record that say which version it is, how the operator got there, and whether it is in place.
 */
function withIdentity(
  record: VersionRecord,
  operator: Operator,
  run: VersionRun,
  before: string | undefined,
  now: number,
): VersionRecord {
  const current = run.phase === 'installing' || run.phase === 'installed';
  const previous =
    record.previous ?? (before === run.name || (run.phase === 'replaced' && record.ran) ? undefined : before);
  // After an upgrade, the CSV's `spec.replaces` names the CSV that OLM upgraded from.
  const lastStep = run.direct ? previous : run.replaces;
  const steps = run.steps?.length ? run.steps : previous && lastStep ? [lastStep] : undefined;
  const returned = current && record.until && Date.parse(record.countedUntil) < run.since;
  return {
    ...record,
    ...{ uid: operator.uid, catalogs: operator.catalogs, channel: operator.channel },
    version: run.version || record.version,
    bundleDigest: run.bundleDigest ?? record.bundleDigest,
    until: current ? undefined : (record.until ?? timestamp(now)),
    ran: record.ran || run.phase === 'installed' || run.phase === 'replaced',
    previous: run.phase === 'waiting' ? undefined : previous,
    steps: (record.steps?.length ?? 0) >= (steps?.length ?? 0) ? record.steps : steps,
    // The time in which another version was installed doesn't count.
    countedUntil: returned ? timestamp(run.since) : record.countedUntil,
  };
}

interface Verification {
  verify: VersionRecord['verify'];
  /**
   * What happens to the healthy time since the last check. With `counts` it is added to the soak, and with `skips` it
   * is dropped. With `waits` a later answer decides. With `restarts` the soak begins again from zero.
   */
  time: 'counts' | 'skips' | 'waits' | 'restarts';
}

/** Works out how the answers of the `verify` checks affect a version's soak. */
function verification(record: VersionRecord, run: VersionRun, look: OperatorsLook, rules: EvidenceRules): Verification {
  const checks = rules.checksFor(record.package);
  const { verify } = record;
  if (checksLacking(record, rules).length > 0) return { verify, time: 'waits' };
  if (checks.length === 0) return { verify: undefined, time: 'counts' };
  const answer = run.phase === 'installed' ? look.answers?.get(operatorKey(record)) : undefined;
  if (!answer) return { verify, time: 'waits' };
  const cause = answer.kind === 'pass' ? undefined : oneLine(`the check ${answer.check}: ${answer.cause}`, CAUSE_KEPT);
  const next = withoutUndefined({ checks, answer: answer.kind, cause });
  // A `verify` check that has failed stays failed until it gives an answer again.
  if (answer.kind === 'unknown' && verify?.answer === 'failed') return { verify, time: 'skips' };
  if (answer.kind === 'failed' || !hasChecks(record, checks)) return { verify: next, time: 'restarts' };
  return { verify: next, time: answer.kind === 'pass' && verify?.answer === 'pass' ? 'counts' : 'skips' };
}

/** Advances a version's soak clock. A crash or a failure resets the clock. Any other unhealthy time only pauses it. */
function withClock(record: VersionRecord, run: VersionRun, { verify, time }: Verification, now: number): VersionRecord {
  const rejected =
    time === 'restarts' && verify?.answer === 'failed' ? { at: now, cause: `it failed ${verify.cause}` } : undefined;
  const own = lastFailure([endOfFailure(record, run, now), run.failure]);
  const failed = rejected ?? own;
  const isNew = failed && !(failed.at <= Date.parse(record.failure?.at ?? ''));
  const last = isNew ? { at: timestamp(failed.at), cause: oneLine(failed.cause, CAUSE_KEPT) } : record.failure;
  const failure = last && withoutUndefined({ ...last, lasts: run.failure?.at === now || undefined });

  const resetAt = time === 'restarts' ? now : Math.max(run.crashedAt ?? 0, own?.at ?? 0);
  const reset = resetAt > Date.parse(record.clockFrom) || time === 'restarts';
  const clock = reset ? { healthyMs: 0, clockFrom: timestamp(resetAt), countedUntil: timestamp(resetAt) } : record;
  const from = Date.parse(clock.countedUntil);
  const shown = run.healthy.reduce(
    (sum, period) => sum + Math.max(0, Math.min(period.until, now) - Math.max(period.from, from)),
    0,
  );
  return {
    ...record,
    verify,
    failure,
    clockFrom: clock.clockFrom,
    healthyMs: clock.healthyMs + (time === 'counts' ? shown : 0),
    countedUntil: time === 'waits' ? clock.countedUntil : timestamp(now),
  };
}

/**
 * Works out until when a recorded failure went on. A lasting failure is written only once, and a crash loop leaves no
 * trace when its pod is replaced. So the failure is taken to have lasted until the operator last came up, or until now
 * if the objects don't show that.
 */
function endOfFailure({ failure }: VersionRecord, run: VersionRun, now: number): VersionRun['failure'] {
  if (!failure?.lasts) return undefined;
  const period = run.healthy.at(-1);
  const cameUp = period?.until === now && period.from > Date.parse(failure.at);
  return { at: cameUp ? period.from : now, cause: failure.cause };
}

/**
 * The cause of a failure that this check has seen. The record's own failure may date from an earlier install of the
 * version.
 */
function failureShown(record: VersionRecord, run: VersionRun, { answers }: OperatorsLook): string | undefined {
  if (run.failure) return oneLine(run.failure.cause, CAUSE_KEPT);
  const rejected = run.phase === 'installed' && answers?.get(operatorKey(record))?.kind === 'failed';
  return rejected ? record.failure?.cause : undefined;
}

function ended(record: VersionRecord, now: number): VersionRecord {
  const at = timestamp(now);
  // A version that never recovered counts as failing up to the time at which it was removed.
  return {
    ...record,
    until: at,
    ...(record.failure && record.healthyMs === 0 && { failure: { at, cause: record.failure.cause } }),
  };
}

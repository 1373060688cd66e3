import type { ClusterServiceVersion } from '../olm/cluster-service-version.ts';
import { type Crashes, crashesAssumed, crashesOf } from './crashes.ts';
import { type CsvHistory, NOT_UPGRADEABLE, type Span, TIMED_OUT, UNHEALTHY } from './csv-history.ts';
import type { OperatorPod } from './details.ts';
import { failed, HEALTHY, type OperatorStanding, paused, underWay } from './operator.ts';
import { hasCrashIn, isFailure, NOTICED_WITHIN, type Period } from './outage.ts';
import { lastFailure, type VersionRun } from './version-run.ts';

/** These reasons fail every CSV of a namespace, whatever its version. */
const OF_THE_NAMESPACE = ['NoOperatorGroup', 'TooManyOperatorGroups', 'NoTargetNamespaces'];

export interface CsvFacts {
  csv: ClusterServiceVersion;
  history: CsvHistory;
  /** This version's own pods. Null if they can't be read, and undefined if they were not asked for. */
  pods: OperatorPod[] | null | undefined;
  /** The next CSV is blocked by Upgradeable=False, so this version keeps running although OLM calls it Replacing. */
  stays: boolean;
  now: number;
}

export interface JudgedRun {
  run: VersionRun;
  standing: OperatorStanding;
}

/** Judges one version from its CSV and its pods. Returns the version's history and its present health. */
export function judgeCsv(facts: CsvFacts): JudgedRun {
  const { csv, history, now } = facts;
  const crashes = crashesIn(facts);
  const standing = standingOf(facts, crashes);
  const { name } = csv.metadata;
  const past = history.spans.map((span) => {
    const cause = failureIn(span, crashes);
    return cause ? { at: span.until, cause: `${name} ${cause}` } : undefined;
  });
  const lasts = standing.health === 'failed' && !OF_THE_NAMESPACE.includes(csv.status.reason);
  const present = lasts ? { at: now, cause: standing.detail ?? `${name} ${standing.doing}` } : undefined;
  const crashedAt = crashes.times.at(-1);
  const deletedAt = Date.parse(csv.metadata.deletionTimestamp) || now;
  const end = Math.min(deletedAt, crashes.loop?.at === now ? (crashedAt ?? now) : now);
  const healthy = [...history.spans.filter(({ kind }) => kind === 'running'), ...runningWhileHeld(facts)]
    .filter(({ from }) => from <= end)
    .map(({ from, until }) => ({ from, until: Math.min(until, end) }));
  return {
    standing,
    run: {
      name,
      version: csv.spec.version,
      phase: phaseOf(facts),
      since: history.createdAt,
      heldUntil: endOfHold(history),
      healthy,
      crashedAt,
      failure: lastFailure([...past, crashes.loop, present]),
      replaces: csv.spec.replaces || undefined,
    },
  };
}

/** Whether the CSV waits because the version that it replaces has set Upgradeable=False. */
export function isHeld(csv: ClusterServiceVersion | undefined): boolean {
  return csv?.status.phase === 'Pending' && csv.status.reason === NOT_UPGRADEABLE;
}

function endOfHold({ spans }: CsvHistory): number | undefined {
  const entries = spans.flatMap((span) => span.entries);
  const held = entries.findLastIndex(({ reason }) => reason === NOT_UPGRADEABLE);
  return held < 0 ? undefined : entries[held + 1]?.at;
}

function phaseOf({ csv, history, stays }: CsvFacts): VersionRun['phase'] {
  if (!history.hasRun) return isHeld(csv) ? 'waiting' : 'installing';
  return history.replacedAt === undefined || stays ? 'installed' : 'replaced';
}

function crashesIn({ csv, history, pods, now }: CsvFacts): Crashes {
  // A Succeeded CSV has pods. If none was found, they could not be matched to the CSV, so treat them as unreadable.
  const hidden = pods === null || (pods?.length === 0 && csv.status.phase === 'Succeeded');
  if (!hidden) return crashesOf(pods ?? [], now);
  const falls = history.spans.flatMap(({ entries }) => entries.find(({ reason }) => reason === UNHEALTHY)?.at ?? []);
  return crashesAssumed(csv.metadata.name, falls, now);
}

function failureIn(span: Span, crashes: Crashes): string | undefined {
  if (span.kind === 'install') return hasTimedOut(span) ? 'did not start in time' : undefined;
  if (span.kind === 'running' || OF_THE_NAMESPACE.includes(span.entries[0]?.reason ?? '')) return undefined;
  const minutes = Math.floor((span.until - span.from) / 60_000);
  return isFailure(span, crashes) ? `was down for ${minutes} minutes` : undefined;
}

function hasTimedOut({ entries }: Span): boolean {
  return entries.some(({ reason }) => reason === TIMED_OUT);
}

/** OLM doesn't watch a CSV that is Replacing, so only its pods show that it still runs. */
function runningWhileHeld({ history, pods, stays, now }: CsvFacts): Period[] {
  if (!stays || history.replacedAt === undefined || !pods?.length || !pods.every(({ ready }) => ready)) return [];
  return [{ from: Math.max(history.replacedAt, ...pods.map((pod) => pod.readinessChangedAt)), until: now }];
}

function standingOf({ csv, history, pods, now }: CsvFacts, crashes: Crashes): OperatorStanding {
  if (crashes.loop?.at === now) return failed(crashes.loop.cause);
  // When a CSV is deleted, OLM removes the operator's rights but leaves the phase as it was. That is not the version's
  // fault.
  if (csv.metadata.deletionTimestamp && history.replacedAt === undefined) return paused('is being deleted');
  const span = history.spans.at(-1);
  if (!span || span.kind === 'running' || history.replacedAt !== undefined) return HEALTHY;

  const { name } = csv.metadata;
  const { phase, reason, message } = csv.status;
  if (isHeld(csv)) return paused('is not upgradeable for now', message);
  const detail = `${name} is ${phase || 'new'}${message || reason ? ` (${message || reason})` : ''}`;
  const timedOut = failed(phase === 'Failed' ? detail : `${name} did not start in time, and OLM is trying again`);
  const crashed = Boolean(pods?.length) && hasCrashIn(span, crashes);
  if (span.kind === 'outage') {
    if (hasTimedOut(span) && !showsDrain(pods ?? [], span)) return timedOut;
    if (isFailure(span, crashes)) return failed(detail);
    return { health: 'settling', doing: crashed ? 'has crashed' : 'is restarting' };
  }
  if (hasTimedOut(span) || phase === 'Failed') return timedOut;
  const held = span.entries.findLastIndex((entry) => entry.reason === NOT_UPGRADEABLE);
  const began = held < 0 ? history.createdAt : (span.entries[held + 1]?.at ?? now);
  const standing = underWay(now - began, csv.spec.replaces ? 'upgrading' : 'installing', detail);
  return crashed && standing.health === 'settling' ? { ...standing, doing: 'has crashed' } : standing;
}

/**
 * Whether the outage looks like a node drain. A drained pod's replacement is new and has no restarts, unlike a crashing
 * pod.
 */
function showsDrain(pods: OperatorPod[], outage: Period): boolean {
  return pods.some(
    ({ createdAt, containers }) =>
      createdAt >= outage.from - NOTICED_WITHIN && containers.every(({ restartCount }) => !restartCount),
  );
}

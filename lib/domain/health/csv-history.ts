import type { ClusterServiceVersion } from '../olm/cluster-service-version.ts';
import { UPGRADE_DEADLINE } from './operator.ts';
import { MOMENT, type Period } from './outage.ts';

/** OLM drops a CSV's oldest conditions beyond this number. */
const CONDITIONS_KEPT = 20;
export const NOT_UPGRADEABLE = 'OperatorConditionNotUpgradeable';
export const TIMED_OUT = 'InstallCheckFailed';
export const UNHEALTHY = 'ComponentUnhealthy';

interface Entry {
  phase: string;
  reason: string;
  at: number;
}

export interface Span extends Period {
  /** `install` is the time before the version first ran, and `outage` is any later time in which it did not run. */
  kind: 'install' | 'running' | 'outage';
  entries: Entry[];
}

export interface CsvHistory {
  createdAt: number;
  /**
   * The periods in which the version was installing, running or down, oldest first. The last period ends at
   * `replacedAt`, or now if the CSV has not been replaced.
   */
  spans: Span[];
  hasRun: boolean;
  /** When a newer CSV began to replace this CSV. From then on, OLM no longer watches this CSV's pods. */
  replacedAt: number | undefined;
}

export function historyOf(csv: ClusterServiceVersion, now: number): CsvHistory {
  const createdAt = Date.parse(csv.metadata.creationTimestamp) || now;
  const entries = entriesOf(csv, createdAt);
  const leaving = entries.findIndex(({ phase }) => phase === 'Replacing' || phase === 'Deleting');
  const replacedAt = entries[leaving]?.at;
  const own = leaving < 0 ? entries : entries.slice(0, leaving);
  // If OLM has dropped the oldest conditions, the rest may begin in an outage, which must not be taken for the install.
  const trimmed =
    csv.status.conditions.length >= CONDITIONS_KEPT &&
    (own[0]?.at ?? 0) - createdAt > UPGRADE_DEADLINE &&
    own.some(({ phase }) => phase === 'Succeeded');
  let hasRun = trimmed || own.length === 0;
  const spans: Span[] = [];
  for (const [index, entry] of own.entries()) {
    hasRun ||= entry.phase === 'Succeeded' || entry.reason === UNHEALTHY;
    const kind = entry.phase === 'Succeeded' ? 'running' : hasRun ? 'outage' : 'install';
    extend(spans, { kind, from: entry.at, until: own[index + 1]?.at ?? replacedAt ?? now, entries: [entry] });
  }
  const smoothed: Span[] = [];
  for (const span of spans) extend(smoothed, isFalseAlarm(span, csv) ? { ...span, kind: 'running' } : span);
  return { createdAt, spans: smoothed, hasRun, replacedAt };
}

function entriesOf({ status }: ClusterServiceVersion, createdAt: number): Entry[] {
  const last = status.conditions.at(-1);
  const recorded = last?.phase === status.phase && last.reason === status.reason;
  let at = 0;
  return [...status.conditions, ...(recorded ? [] : [status])].map(({ phase, reason, lastTransitionTime }) => {
    at = Math.max(at, Date.parse(lastTransitionTime) || createdAt);
    return { phase, reason, at };
  });
}

function extend(spans: Span[], span: Span): void {
  const last = spans.at(-1);
  if (last?.kind !== span.kind) spans.push(span);
  else spans[spans.length - 1] = { ...last, until: span.until, entries: [...last.entries, ...span.entries] };
}

/**
 * Whether an outage is only OLM's mistake. If one request for the API server's version fails, OLM briefly fails a
 * running CSV that has a minKubeVersion.
 */
function isFalseAlarm({ kind, from, until, entries }: Span, { status }: ClusterServiceVersion): boolean {
  if (kind !== 'outage' || entries[0]?.reason !== 'RequirementsNotMet' || until - from >= MOMENT) return false;
  // OLM reports minKubeVersion as a requirement of the CSV's own kind.
  return status.requirementStatus.every((one) => one.status === 'Present' || one.kind === 'ClusterServiceVersion');
}

import { counted } from '../../../base/text.ts';
import { MINUTE } from '../../../base/time.ts';
import type { Health, Operator } from '../../../domain/health/operator.ts';
import { checkFailed, hasFailedOperator } from '../../../domain/record/alarms.ts';
import { isOnItsWay } from '../../../domain/release/release.ts';
import type { BoardEntry, ClusterView } from '../board.ts';

export type Tone = 'bad' | 'warn' | 'ask' | 'busy' | 'unknown' | 'good' | 'quiet';

export interface Standing {
  tone: Tone;
  label: string;
}

const OVERDUE_MS = 2 * MINUTE;
export const PARTLY_READ: Standing = { tone: 'warn', label: 'Partly read' };
export const PREFLIGHT_FAILED: Standing = { tone: 'warn', label: 'The preflight has failed' };

/** The states of a catalog, with the worst first, which is the order on the page. The keys appear in the page's URL. */
export const STATES = {
  'not-serving': { tone: 'bad', label: 'Not serving' },
  'operator-failed': { tone: 'bad', label: 'Operator failed' },
  failed: { tone: 'bad', label: 'Failed' },
  'digest-missing': { tone: 'bad', label: 'Digest missing' },
  'roll-failed': { tone: 'bad', label: 'Roll failed' },
  'check-failed': { tone: 'bad', label: 'Check failed' },
  'health-unknown': { tone: 'warn', label: 'Health unknown' },
  held: { tone: 'warn', label: 'Held' },
  behind: { tone: 'warn', label: 'Behind' },
  pending: { tone: 'warn', label: 'Pending' },
  unverified: { tone: 'warn', label: 'Unverified' },
  'awaits-approval': { tone: 'ask', label: 'Awaiting approval' },
  rolling: { tone: 'busy', label: 'Rolling' },
  soaking: { tone: 'busy', label: 'Soaking' },
  waiting: { tone: 'busy', label: 'Waiting' },
  stale: { tone: 'unknown', label: 'Stale' },
  'not-checked': { tone: 'unknown', label: 'Not checked' },
  'in-sync': { tone: 'good', label: 'In sync' },
  'node-agrees': { tone: 'quiet', label: 'Node agrees' },
  pinned: { tone: 'quiet', label: 'Pinned' },
  skipped: { tone: 'quiet', label: 'Skipped' },
} as const satisfies Record<string, Standing>;
export type State = keyof typeof STATES;

const HEALTH_TONES: Record<Health, Tone> = { failed: 'bad', unknown: 'warn', settling: 'busy', healthy: 'good' };

/**
 * Returns the badge for a health. If the cluster can't be read, a failure is still shown, and any other health becomes
 * "stale".
 */
export function healthOf(health: Health | null | undefined, stale: boolean): Standing {
  if (stale) return health === 'failed' ? { tone: 'bad', label: 'was failed' } : { tone: 'unknown', label: 'stale' };
  return health ? { tone: HEALTH_TONES[health], label: health } : { tone: 'unknown', label: 'unknown' };
}

export function clusterStanding({ lastPass, awaitedSince }: ClusterView, now: number): Standing {
  if (lastPass && !lastPass.ok)
    return { tone: 'bad', label: lastPass.reason === 'unreachable' ? 'Unreachable' : "Can't be read" };
  if (awaitedSince !== null && now - awaitedSince > OVERDUE_MS) return { tone: 'warn', label: 'Check overdue' };
  if (lastPass?.unlisted.length) return PARTLY_READ;
  return lastPass ? { tone: 'good', label: 'Reached' } : { tone: 'unknown', label: 'First check' };
}

/** Returns the clusters that the daemon has not reached since it started. Nothing is known of their catalogs. */
export function unreadOf(clusters: ClusterView[]): string[] {
  return clusters.filter(({ reachedAt }) => reachedAt === null).map(({ name }) => name);
}

export function isStale(cluster: ClusterView, kind: string, now: number): boolean {
  const standing = clusterStanding(cluster, now);
  if (standing === PARTLY_READ) return cluster.lastPass?.unlisted.includes(kind) === true;
  return ['bad', 'warn'].includes(standing.tone);
}

/** Whether what is known of a cluster's operators of this kind, and of their plans, may be out of date. */
export function areOperatorsStale(cluster: ClusterView, kind: Operator['kind'], now: number): boolean {
  if (cluster.operators.some((one) => one.kind === kind && one.fault !== null)) return true;
  if (kind === 'ClusterExtension') return isStale(cluster, 'ClusterCatalog', now);
  return cluster.planFaults.length > 0 || isStale(cluster, 'CatalogSource', now);
}

/** Whether an operator that is not listed for this cluster is surely not installed there. */
export function isSurveyed(cluster: ClusterView, now: number): boolean {
  const { operators } = cluster;
  if (clusterStanding(cluster, now).tone !== 'good' || operators.length === 0) return false;
  return operators.every(({ kind }) => !areOperatorsStale(cluster, kind, now));
}

/**
 * Returns a catalog's state. If the last check is stale, a problem is still shown, but a good or neutral state becomes
 * `stale`.
 */
export function stateOf(catalog: BoardEntry, stale: boolean): State {
  const state = lastState(catalog);
  return stale && ['good', 'ask', 'busy', 'quiet'].includes(STATES[state].tone) ? 'stale' : state;
}

function lastState({ record, step, detail }: BoardEntry): State {
  if (record?.reason === 'ignored' || record?.reason === 'deleted') return 'skipped';
  if (record && !record.serving) return 'not-serving';
  if (record && hasFailedOperator(record)) return 'operator-failed';
  if (record?.health === 'failed') return 'failed';
  if (record && checkFailed(record)) return 'check-failed';
  if (step !== null || record?.action === 'rolling') return 'rolling';
  if (!record) return 'not-checked';
  const { verdict, reason, action } = record;
  if (record.digestMissing) return 'digest-missing';
  if (action === 'failed' || action === 'backoff') return 'roll-failed';
  if (record.health === 'unknown') return 'health-unknown';
  const release = detail?.release;
  if (release?.needsPerson) return 'awaits-approval';
  if (release && isOnItsWay(release) && record.mode === 'roll') return record.soakEndsAt ? 'soaking' : 'waiting';
  if (verdict === 'drifted') return action === 'held' ? 'held' : 'behind';
  if (verdict === 'unverified') return reason === 'node-agrees' ? reason : verdict;
  if (verdict === 'pending') return verdict;
  if (record.follow && reason === 'pinned') return 'pinned';
  return verdict === 'in-sync' ? verdict : 'skipped';
}

/** Returns the overview's headline. The headline says that all is well only if everything was checked. */
export function headline(
  clusters: Standing[],
  catalogs: Standing[],
  preflightFailed: boolean,
  decisions: number,
): Standing {
  const count = (list: Standing[], ...tones: Tone[]): number => list.filter(({ tone }) => tones.includes(tone)).length;
  const troubled = count(catalogs, 'bad', 'warn');
  const lost = count(clusters, 'bad', 'warn');
  const asking = decisions > 0 && `${counted(decisions, 'release waits', 'releases wait')} for a person`;
  if (troubled + lost > 0) {
    const clauses = [
      troubled > 0 && `${counted(troubled, 'catalog needs', 'catalogs need')} attention`,
      lost > 0 &&
        `${counted(lost, 'cluster', 'clusters')} can't be ${clusters.includes(PARTLY_READ) ? 'fully ' : ''}checked`,
      asking,
    ];
    const tone = count([...clusters, ...catalogs], 'bad') > 0 ? 'bad' : 'warn';
    return { tone, label: clauses.filter(Boolean).join(', and ') };
  }
  if (asking) return { tone: 'ask', label: asking };
  if (preflightFailed) return PREFLIGHT_FAILED;
  const soaking = catalogs.filter((standing) => standing === STATES.soaking).length;
  const rolling = catalogs.filter((standing) => standing === STATES.rolling).length;
  if (rolling > 0) return { tone: 'busy', label: `${counted(rolling, 'catalog is', 'catalogs are')} rolling` };
  if (soaking > 0) return { tone: 'busy', label: `${counted(soaking, 'catalog waits', 'catalogs wait')} for a soak` };
  const waiting = count(catalogs, 'busy');
  if (waiting > 0)
    return { tone: 'busy', label: counted(waiting, 'catalog waits its turn', 'catalogs wait their turn') };
  if (count([...clusters, ...catalogs], 'unknown') > 0) return { tone: 'unknown', label: 'Waiting for a first check' };
  return catalogs.length > 0
    ? { tone: 'good', label: 'No catalog is behind' }
    : { tone: 'quiet', label: 'No catalogs' };
}

import type { HealthState } from '../state/health-state.ts';
import type { CatalogRecord, ClusterRecord } from './records.ts';

/** Returns the whole seconds since the open episode began, or 0 if no episode is open. */
export function driftAgeSeconds({ driftSince }: CatalogRecord, now: number): number {
  return driftSince === null ? 0 : Math.max(0, Math.floor((now - Date.parse(driftSince)) / 1000) || 0);
}

/**
 * Whether the catalog is behind although no control and no mode makes it wait. Returns null if an episode is open and
 * this check couldn't judge the pod, because such a record doesn't show whether a control applies.
 */
export function owesRoll({
  driftSince,
  mode,
  action,
  verdict,
  follow,
  heldBy,
  unchecked,
}: CatalogRecord): boolean | null {
  if (driftSince === null || mode !== 'roll' || action === 'held' || verdict === 'skipped') return false;
  if (action === 'rolled' && ['after', 'timing', 'steady'].includes(heldBy ?? '')) return false;
  // An upstream cluster can't be read, so the release may still be soaking. `checkFailed` raises the alarm for this
  // case.
  if (unchecked === 'after') return null;
  // A locked catalog's episode includes the time that its controls made it wait, so a roll under way must not count as
  // late. If the roll fails, the next check reports that.
  if (follow !== null && action === 'rolling') return null;
  return verdict === 'error' || verdict === 'pending' ? null : true;
}

/** Whether the check ended in an error, or a release waits for an upstream cluster that can't be read. */
export function checkFailed({ verdict, unchecked }: CatalogRecord): boolean {
  return verdict === 'error' || unchecked === 'after';
}

/**
 * Whether any operator has failed, even if it was already failing before the last roll. Null if this check couldn't
 * tell.
 */
export function hasFailedOperator({ health, failedOperators }: CatalogRecord): boolean | null {
  return health === null || health === 'unknown' ? null : failedOperators.length > 0;
}

/** What a pass knows of one catalog's health: its record if it was due, and what the last check stored. */
export interface KnownHealth {
  record: CatalogRecord | null;
  stored: HealthState | undefined;
}

/** Counts all catalogs, whether or not they were due, so that the counts don't drop between two checks of a catalog. */
export function healthCounts(catalogs: KnownHealth[]): Pick<ClusterRecord, 'withFailedOperators' | 'healthUnknown'> {
  const watched = catalogs.filter(({ record }) => !record || isWatched(record));
  return {
    withFailedOperators: watched.filter(
      ({ record, stored }) => (record && hasFailedOperator(record)) ?? Boolean(stored?.failing.length),
    ).length,
    healthUnknown: watched.filter(({ record, stored }) => (record?.health ?? stored?.status) === 'unknown').length,
  };
}

/**
 * Whether the catalog is locked, or may be. If its `follow` annotation can't be parsed, the record has an error and no
 * `follow`, but the spec still names a digest.
 */
export function mayBeLocked({ follow, verdict, image }: CatalogRecord): boolean {
  return follow !== null || (verdict === 'error' && image?.includes('@') === true);
}

/** Ignored and deleted catalogs raise no alarm. */
export function isWatched({ mode, reason }: CatalogRecord): boolean {
  return mode !== 'ignore' && reason !== 'deleted';
}

/** For how long a cluster's oldest stuck plan has been stuck: 0 if none is, and null if that is not known. */
export function longestStuckSeconds({ stuckPlans, stuckPlanSeconds }: ClusterRecord): number | null {
  return stuckPlans === 0 ? 0 : stuckPlanSeconds;
}

import type { HealthState } from '../state/health-state.ts';
import type { CatalogRecord, ClusterRecord } from './records.ts';

/** Whole seconds since the open episode began; 0 without one. */
export function driftAgeSeconds({ driftSince }: CatalogRecord, now: number): number {
  return driftSince === null ? 0 : Math.max(0, Math.floor((now - Date.parse(driftSince)) / 1000) || 0);
}

/**
 * Whether the catalog is behind and nobody has chosen that, by a hold or by its mode.
 * Null if an episode is open and this check couldn't judge the pod: such a record doesn't show a hold either.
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
  // It may have hours of its soak to go. `checkFailed` covers this.
  if (unchecked === 'after') return null;
  // A roll that follows a day's delay is not a day late. If it fails, the next check says so.
  if (follow !== null && action === 'rolling') return null;
  return verdict === 'error' || verdict === 'pending' ? null : true;
}

/** The check ended in an error, or a release waits for a cluster that can't be read. */
export function checkFailed({ verdict, unchecked }: CatalogRecord): boolean {
  return verdict === 'error' || unchecked === 'after';
}

/** A failure from before the roll counts too, since a roll doesn't mend it. Null if this check couldn't tell. */
export function hasFailedOperator({ health, failedOperators }: CatalogRecord): boolean | null {
  return health === null || health === 'unknown' ? null : failedOperators.length > 0;
}

/** What a pass knows of one catalog's health: its record if it was due, and what the last check stored. */
export interface KnownHealth {
  record: CatalogRecord | null;
  stored: HealthState | undefined;
}

/** Over all catalogs, due or not, so that the counts hold still between the checks of one that is rarely due. */
export function healthCounts(catalogs: KnownHealth[]): Pick<ClusterRecord, 'withFailedOperators' | 'healthUnknown'> {
  const watched = catalogs.filter(({ record }) => !record || isWatched(record));
  return {
    withFailedOperators: watched.filter(
      ({ record, stored }) => (record && hasFailedOperator(record)) ?? Boolean(stored?.failing.length),
    ).length,
    healthUnknown: watched.filter(({ record, stored }) => (record?.health ?? stored?.status) === 'unknown').length,
  };
}

/** A `follow` that can't be read gives an error and no `follow`, though the spec still names its digest. */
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

import { HOUR, MINUTE } from '../../base/time.ts';
import type { ClusterServiceVersion } from '../olm/cluster-service-version.ts';

/** Every CSV is compared with etcd this often, give or take one check, whatever the API server's cache says. */
export const RECHECK_PERIOD = 30 * MINUTE;
/** A CSV that has been Succeeded for less than this may be in a crash loop. */
const SETTLED_AFTER = HOUR;
/** With more unsettled CSVs than this, one list of all CSVs' metadata is cheaper than a request for each. */
const FEW_UNSETTLED = 20;

export interface KnownCsv {
  csv: ClusterServiceVersion;
  /** When the CSV was first listed, or last compared with etcd. */
  checkedAt: number;
}

/**
 * Chooses the CSVs that this check compares with etcd. The choice is the unsettled CSVs, and enough of the others to
 * cover them all in RECHECK_PERIOD. `compareAll` means that too many are unsettled to fetch one by one, so the caller
 * must list their resourceVersions instead.
 */
export function recheckPlan(known: KnownCsv[], lastAt: number, now: number): { due: KnownCsv[]; compareAll: boolean } {
  const share = Math.ceil((known.length * Math.abs(now - lastAt)) / RECHECK_PERIOD);
  const oldest = known.toSorted((a, b) => a.checkedAt - b.checkedAt).slice(0, share);
  const unsettled = known.filter(
    ({ csv: { status } }) =>
      !(status.phase === 'Succeeded' && now - Date.parse(status.lastTransitionTime) >= SETTLED_AFTER),
  );
  const compareAll = unsettled.length > FEW_UNSETTLED;
  return { due: compareAll ? oldest : [...new Set([...unsettled, ...oldest])], compareAll };
}

/** Whether rows of a name and a phase, in any order, describe exactly these CSVs. */
export function phasesMatch(known: KnownCsv[], rows: string[][]): boolean {
  const text = (all: string[][]): string => `${all.map((row) => row.join(' ')).sort()}`;
  return text(rows) === text(known.map(({ csv }) => [csv.metadata.name, csv.status.phase]));
}

import type { Clock } from '../../base/clock.ts';
import { checkFailed, driftAgeSeconds, isWatched, longestStuckSeconds, owesRoll } from '../../domain/record/alarms.ts';
import type { CatalogRecord, ClusterRecord, LogRecord, Report } from '../../domain/record/records.ts';
import { jsonLog } from './json-log.ts';

const NAMESPACE = 'CatalogPoller';
const OVERDUE_SECONDS = 3600;

/**
 * The problems that are counted as metrics. Each function says whether a catalog has the problem, or returns null if
 * the check can't tell.
 */
const TROUBLES: Record<string, (record: CatalogRecord, now: number) => boolean | null> = {
  CatalogsOverdue: (record, now) => driftAgeSeconds(record, now) > OVERDUE_SECONDS && owesRoll(record),
  CatalogsNotServing: ({ serving }) => !serving,
  CatalogsInError: checkFailed,
};

/**
 * Writes the JSON log with CloudWatch's embedded metrics. These make four billed series for each cluster, and nine for
 * the fleet.
 */
export function withEmf(write: (line: string) => void, runId: string, clock: Clock): Report {
  const log = jsonLog({ write }, runId, clock);
  const checked = new Map<string, CatalogRecord[]>();

  const metricsOf = (record: LogRecord, now: number): object => {
    switch (record.event) {
      case 'catalog.checked':
        checked.set(record.cluster, checked.get(record.cluster) ?? []);
        checked.get(record.cluster)?.push(record);
        return record.digestMissing ? embed(now, { DigestsMissing: 1 }) : {};
      case 'cluster.checked': {
        const records = checked.get(record.cluster) ?? [];
        checked.delete(record.cluster);
        const counts = {
          FailedOperatorCatalogs: record.withFailedOperators,
          UnknownHealthCatalogs: record.healthUnknown,
          PendingPlans: record.pendingPlans,
          StuckPlans: record.stuckPlans,
          StuckPlanSeconds: longestStuckSeconds(record),
        };
        return embed(now, record.ok ? counts : {}, {
          ClusterReachable: Number(record.ok),
          ...troubles(record, records, now),
        });
      }
      case 'plan.checked':
        return record.action === 'approved' ? embed(now, { PlansApproved: 1 }) : {};
      case 'roll.finished':
        return embed(now, { RollsFinished: 1 });
      case 'roll.failed':
        return embed(now, { RollsFailed: 1 });
      default:
        return {};
    }
  };
  return (record) => log({ ...record, ...metricsOf(record, clock.now()) });
}

// A count of zero clears an alarm, so only a pass that judged every catalog may report zero. Otherwise a pass over the
// healthy catalogs would clear the alarm of a broken catalog that is checked less often.
function troubles(pass: ClusterRecord, records: CatalogRecord[], now: number): Record<string, number> {
  const complete = pass.ok && pass.unlisted.length === 0 && pass.checked === pass.catalogs;
  const watched = records.filter(isWatched);
  const counts = Object.entries(TROUBLES).flatMap(([name, has]) => {
    const answers = watched.map((record) => has(record, now));
    const count = answers.filter(Boolean).length;
    return count > 0 || (complete && !answers.includes(null)) ? [[name, count] as const] : [];
  });
  return Object.fromEntries(counts);
}

/** Builds the fields of CloudWatch's embedded metric format. A null value is unknown, and is left out. */
function embed(now: number, fleet: Record<string, number | null>, ofCluster: Record<string, number> = {}): object {
  const ofFleet = Object.fromEntries(Object.entries(fleet).filter(([, value]) => value !== null));
  const declare = (values: object, dimensions: string[]): object[] => {
    const Metrics = Object.keys(values).map((Name) => ({ Name, Unit: Name.endsWith('Seconds') ? 'Seconds' : 'Count' }));
    return Metrics.length > 0 ? [{ Namespace: NAMESPACE, Dimensions: [dimensions], Metrics }] : [];
  };
  return {
    ...ofCluster,
    ...ofFleet,
    _aws: {
      Timestamp: Math.floor(now),
      CloudWatchMetrics: [...declare(ofCluster, ['cluster']), ...declare(ofFleet, [])],
    },
  };
}

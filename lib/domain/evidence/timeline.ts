import { groupsOf } from '../../base/lists.ts';
import { argumentFor } from '../olm/catalog.ts';
import type { ServedRecord } from '../state/served.ts';
import { operatorKey, type VersionRecord } from './record.ts';
import type { Origin, Stay } from './stay.ts';
import type { UpgradeEvidence } from './upgrade.ts';

/** One period in which a Subscription or ClusterExtension had one version. */
export interface VersionPeriod {
  kind: VersionRecord['kind'];
  /** Empty for a ClusterExtension. */
  namespace: string;
  installNamespace: string;
  name: string;
  package: string;
  /** The bundle's name, if the version is not known. */
  version: string;
  from: string;
  /** Null if the last check found the version in place. */
  until: string | null;
  cause: Origin['cause'];
  by: string | null;
  reason: string | null;
  health: 'healthy' | 'failed' | 'unknown';
  /** Why the health is `failed`. */
  failure: string | null;
  evidence: UpgradeEvidence | null;
}

/** The periods of each operator, oldest first. `served` is what the cluster's catalogs have served. */
export function timelinesOf(records: VersionRecord[], served: ServedRecord[]): VersionPeriod[][] {
  return groupsOf(records, operatorKey)
    .map((group) => {
      const periods = group
        .flatMap((record) => (record.stays ?? []).flatMap((stay) => periodsOf(record, stay, served)))
        .sort((a, b) => Date.parse(a.from) - Date.parse(b.from));
      // A record ends at the check that found its version gone, but the next version's start is known exactly.
      return periods.map((period, index) => {
        const next = periods[index + 1]?.from;
        const ends = period.until === null ? Number.POSITIVE_INFINITY : Date.parse(period.until);
        return next && Date.parse(next) < ends ? { ...period, until: next } : period;
      });
    })
    .filter((periods) => periods.length > 0);
}

function periodsOf(record: VersionRecord, stay: Stay, served: ServedRecord[]): VersionPeriod[] {
  const { kind, installNamespace, name } = record;
  const namespace = kind === 'Subscription' ? installNamespace : '';
  const period = (version: string, from: string, until: string | null, origin: Origin | undefined): VersionPeriod => {
    const { cause = 'unknown' } = origin ?? {};
    const promotion = promotionOf(record, version, from, served);
    // The person who approved the digest is named only for an Automatic upgrade. Otherwise the plan's approver decided.
    const { by, reason } = (cause === 'automatic' ? promotion : origin) ?? {};
    const evidence = origin?.evidence ?? promotion?.evidence;
    return {
      ...{ kind, namespace, installNamespace, name, package: record.package },
      ...{ version, from, until, cause },
      by: by && cause === 'manual' ? `${by} (field manager)` : (by ?? null),
      reason: reason ?? null,
      ...{ health: 'unknown', failure: null, evidence: evidence ?? null },
    };
  };
  const steps = (stay.after ?? []).map((one) => period(one.version || one.bundle, one.from, stay.from, one.origin));
  const own = period(record.version || record.bundle, stay.from, stay.until ?? record.until ?? null, stay.origin);
  const health = stay.failure ? 'failed' : stay.ran ? 'healthy' : 'unknown';
  return [...steps, { ...own, health, failure: stay.failure ?? null }];
}

/**
 * Finds the promotion that brought a version. That is the digest that served then, if its evidence names this version.
 */
function promotionOf(
  record: VersionRecord,
  version: string,
  from: string,
  served: ServedRecord[],
): Pick<VersionPeriod, 'by' | 'reason' | 'evidence'> | undefined {
  for (const { catalog, stretches } of served) {
    if (!record.catalogs.includes(argumentFor(catalog))) continue;
    const stretch = stretches.findLast((one) => Date.parse(one.from) <= Date.parse(from));
    const evidence = stretch?.evidence?.find((one) => one.package === record.package && one.version === version);
    if (stretch && evidence) return { by: stretch.by, reason: stretch.reason, evidence };
  }
  return undefined;
}

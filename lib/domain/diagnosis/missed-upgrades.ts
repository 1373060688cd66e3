import type { ClusterServiceVersion } from '../olm/cluster-service-version.ts';
import { plannedCsvs } from '../olm/install-plan.ts';
import type { Subscription } from '../olm/subscription.ts';
import { conditionOf } from './objects.ts';
import { planNameOf } from './rules/plans.ts';
import type { ObjectSnapshot } from './snapshot.ts';

export const MISSED_UPGRADE = 'superseded-plan-approved';

/**
 * Someone approved a superseded plan, which upgraded the operator. The Subscription still expects the newer plan's CSV.
 */
export interface MissedUpgrade {
  subscription: Subscription;
  csv: ClusterServiceVersion;
  /** The name of the plan that the Subscription waits on. Empty once that plan has been deleted. */
  newerPlan: string;
}

/**
 * Finds the missed upgrades in a namespace, but only if OLM's resolution failure names one of their CSVs. OLM names
 * just the first such CSV, though the plan may have upgraded several operators.
 */
export function missedUpgradesIn(snapshot: ObjectSnapshot, namespace: string): MissedUpgrade[] {
  const subscriptions = snapshot.all('Subscription', namespace);
  const failures = subscriptions.map((one) => conditionOf(one, 'ResolutionFailed')?.message).join();
  if (!failures.includes('is not referenced')) return [];
  const known = new Set(subscriptions.flatMap(({ status }) => [status.installedCSV, status.currentCSV]));
  const exists = (name: string): boolean =>
    snapshot.get('ClusterServiceVersion', namespace, name) !== undefined ||
    (!snapshot.covers('ClusterServiceVersion', namespace) && failures.includes(`@existing/${namespace}//${name}`));

  const missed = subscriptions.flatMap((subscription): MissedUpgrade[] => {
    const { installedCSV, currentCSV } = subscription.status;
    const csv = snapshot
      .all('ClusterServiceVersion', namespace)
      .find(({ metadata, spec }) => installedCSV && spec.replaces === installedCSV && !known.has(metadata.name));
    if (!csv || ['Replacing', 'Deleting'].includes(csv.status.phase) || (currentCSV && exists(currentCSV))) return [];
    const name = planNameOf(subscription);
    const plan = snapshot.get('InstallPlan', namespace, name);
    // If the newer plan is approved too, or upgrades from this CSV, a newer version is on its way. Patching the
    // Subscription's status would then only hide that version.
    if (plan && (plan.spec.approved || plannedCsvs(plan).some(({ replaces }) => replaces === csv.metadata.name)))
      return [];
    return [{ subscription, csv, newerPlan: plan || !snapshot.covers('InstallPlan', namespace) ? name : '' }];
  });
  const isBlamed = ({ csv }: MissedUpgrade): boolean =>
    failures.includes(`clusterserviceversion ${csv.metadata.name} exists and is not referenced`);
  return missed.some(isBlamed) ? missed : [];
}

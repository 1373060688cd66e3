import type { ClusterConfig } from '../../adapters/config/schema.ts';
import { listSubscriptionsOf } from '../../adapters/kube/operators.ts';
import { PollerError } from '../../base/errors.ts';
import { quoted } from '../../base/text.ts';
import { isInScope } from '../../domain/evidence/record.ts';
import type { Operator } from '../../domain/health/operator.ts';
import type { PlanRecord } from '../../domain/record/records.ts';
import type { Fleet } from '../../reconcile/fleet.ts';

// Helpers for the commands that take the argument operator/PACKAGE.

/** The Subscriptions of a package on one cluster. */
export async function subscribedTo(
  fleet: Fleet,
  { name, namespaces = [] }: ClusterConfig,
  packageName: string,
  { namespace, now }: { namespace: string | undefined; now: number },
): Promise<Operator[]> {
  const found = await listSubscriptionsOf(fleet.api(name), packageName, namespace, now);
  return found.filter((operator) => isInScope(namespaces, operator));
}

export function noSuchOperator(packageName: string, namespace: string | undefined): PollerError {
  const where = namespace ? ` in namespace ${namespace}` : '';
  const catalog = `If you meant a catalog in a namespace that is called operator, write the catalog's name alone, with -n operator.`;
  return new PollerError(
    'not-found',
    `No Subscription${where} has the package ${quoted(packageName)}. Run \`catalog-poller operators\` to list the packages. ${catalog}`,
  );
}

/**
 * Runs a dry pass, and returns what it would do with the cluster's pending InstallPlans. `fault` says why some plans
 * could not be checked.
 */
export async function lookAtPlans(
  fleet: Fleet,
  cluster: string,
  waitUntil: number,
): Promise<{ plans: PlanRecord[]; fault: string | undefined }> {
  const options = { report: () => undefined, waitUntil, dryRun: true, only: 'plans' } as const;
  const result = await fleet.run({ kind: 'all', cluster, trigger: 'cli' }, options);
  return { plans: result.plans, fault: result.cluster.ok ? result.planFaults[0] : result.cluster.message };
}

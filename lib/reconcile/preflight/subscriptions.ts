import type { KubeApi } from '../../adapters/kube/api.ts';
import { listOf } from '../../adapters/kube/installs.ts';
import { ObjectSnapshot } from '../../domain/diagnosis/snapshot.ts';
import { isInScope } from '../../domain/evidence/record.ts';
import { operatorsIn } from '../../domain/health/subscription.ts';
import type { Governance } from '../../domain/policy/policy.ts';
import { type PreflightSubscriber, subscriberFor } from '../../domain/preflight/subscribers.ts';

/**
 * Lists the Subscriptions that are in these namespaces, or that use a catalog there. CSVs are not listed, because a
 * Subscription's policy doesn't depend on them.
 */
export async function listSubscribers(
  api: KubeApi,
  namespaces: string[],
  governance: Governance,
  now: number,
): Promise<PreflightSubscriber[]> {
  const snapshot = new ObjectSnapshot(await listOf(api, 'Subscription'), { now, covers: () => true });
  return operatorsIn(snapshot)
    .filter((operator) => isInScope(namespaces, operator))
    .map((operator) => subscriberFor(operator, governance, now));
}

import type { KubeApi } from '../../adapters/kube/api.ts';
import { listOf } from '../../adapters/kube/installs.ts';
import { ObjectSnapshot } from '../../domain/diagnosis/snapshot.ts';
import { isInScope } from '../../domain/evidence/record.ts';
import { operatorsIn } from '../../domain/health/subscription.ts';
import type { Governance } from '../../domain/policy/policy.ts';
import { type PreflightSubscriber, subscriberFor } from '../../domain/preflight/subscribers.ts';

/** The Subscriptions that are in these namespaces or draw on a catalog there. Their policy needs no CSV, so none is listed. */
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

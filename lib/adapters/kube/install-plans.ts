import { type OperatorPlan, operatorPlan } from '../../domain/approval/plan.ts';
import type { Annotations } from '../../domain/policy/settings.ts';
import type { KubeApi } from './api.ts';
import { INSTALL_PLANS, type KubeAddress } from './resources.ts';

function addressOf({ namespace, name }: OperatorPlan): KubeAddress {
  return { resource: INSTALL_PLANS, namespace, name };
}

export function listInstallPlans(api: KubeApi, namespace: string): Promise<OperatorPlan[]> {
  return api.list({ resource: INSTALL_PLANS, namespace }, operatorPlan);
}

/** Fails with `conflict` if the plan has changed since it was read. */
export async function approvePlan(api: KubeApi, plan: OperatorPlan, annotations: Annotations): Promise<void> {
  const { resourceVersion } = plan;
  await api.patch(addressOf(plan), { metadata: { resourceVersion, annotations }, spec: { approved: true } });
}

export async function annotatePlan(api: KubeApi, plan: OperatorPlan, annotations: Annotations): Promise<void> {
  await api.patch(addressOf(plan), { metadata: { annotations } });
}

/**
 * Fails with `conflict` if the plan has changed since it was read, for example because someone has just approved it.
 */
export function deletePlan(api: KubeApi, plan: OperatorPlan): Promise<void> {
  const { uid, resourceVersion } = plan;
  return api.delete(addressOf(plan), { preconditions: { uid, resourceVersion } });
}

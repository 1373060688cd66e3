import type * as z from 'zod';
import { hasCode } from '../../base/errors.ts';
import { append } from '../../base/lists.ts';
import { operatorPlan } from '../../domain/approval/plan.ts';
import { type DetailsByOperator, operatorPod } from '../../domain/health/details.ts';
import { keyOf, type Operator } from '../../domain/health/operator.ts';
import type { KubeApi } from './api.ts';
import { INSTALL_PLANS, type KubeResource, PODS } from './resources.ts';

/** For more namespaces than this, one list of the whole cluster is cheaper. */
const NAMESPACES_LISTED = 10;
const PAGE = { pageSize: 250 };

/** The pods of these operators, and the InstallPlans of those that have a Subscription. */
export async function readDetails(api: KubeApi, operators: Operator[]): Promise<DetailsByOperator> {
  const subscribed = operators.filter(({ kind }) => kind === 'Subscription');
  const [pods, plans] = await Promise.all([
    listBeside(api, operators, PODS, operatorPod),
    listBeside(api, subscribed, INSTALL_PLANS, operatorPlan),
  ]);
  return new Map(
    operators.map((one) => [
      keyOf(one),
      { pods: pods.get(one.installNamespace) ?? null, plans: plans.get(one.installNamespace) ?? null },
    ]),
  );
}

/**
 * Lists a resource in the operators' namespaces, grouped by namespace. A namespace that refuses the list is left out.
 */
async function listBeside<T extends { namespace: string }>(
  api: KubeApi,
  operators: Operator[],
  resource: KubeResource,
  schema: z.ZodType<T>,
): Promise<Map<string, T[]>> {
  const namespaces = new Set(operators.map(({ installNamespace }) => installNamespace).filter(Boolean));
  const wanted = schema.transform((item) => (namespaces.has(item.namespace) ? item : null));
  const found = new Map<string, T[]>();
  const list = async (namespace?: string): Promise<void> => {
    try {
      const items = await api.list({ resource, namespace }, wanted, PAGE);
      for (const one of namespace ? [namespace] : namespaces) found.set(one, []);
      for (const item of items) if (item) append(found, item.namespace, item);
    } catch (error) {
      if (!hasCode(error, 'forbidden', 'not-found')) throw error;
    }
  };
  await (namespaces.size > NAMESPACES_LISTED ? list() : Promise.all([...namespaces].map(list)));
  return found;
}

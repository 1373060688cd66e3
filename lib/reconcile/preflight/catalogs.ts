import * as z from 'zod';
import type { KubeApi } from '../../adapters/kube/api.ts';
import { PODS } from '../../adapters/kube/resources.ts';
import { StateStore, type Stored, stateName } from '../../adapters/kube/state-store.ts';
import { hasCode, PollerError } from '../../base/errors.ts';
import { append } from '../../base/lists.ts';
import { fingerprint } from '../../domain/image/digest.ts';
import { referenceOf } from '../../domain/image/reference.ts';
import { type AnyCatalog, argumentFor, isClusterCatalog } from '../../domain/olm/catalog.ts';
import { catalogNameOf, sortPods } from '../../domain/olm/catalog-pods.ts';
import { catalogSourceView } from '../../domain/olm/catalog-source-view.ts';
import { clusterCatalogView } from '../../domain/olm/cluster-catalog-view.ts';
import { SERVING_LABEL } from '../../domain/olm/labels.ts';
import { type Pod, pod } from '../../domain/olm/pod.ts';
import type { Governance } from '../../domain/policy/policy.ts';
import { type PreflightPlan, planFor } from '../../domain/preflight/plans.ts';
import type { PreflightSubscriber } from '../../domain/preflight/subscribers.ts';
import { SCC } from '../../domain/roll/admission.ts';
import { stateFor } from '../../domain/state/state.ts';
import type { Scope } from '../context.ts';
import { listInventory, namespacesOf } from '../list-cluster.ts';

const any = z.unknown().optional();
const registry = z.string().transform((image) => referenceOf(image)?.registry);
const containers = z.array(z.object({ image: registry.nullish(), securityContext: any, resources: any })).nullish();

/** Reduces a pod to a fingerprint of the fields that can differ between OLM's pods and that matter to admission. */
const podKind = z
  .object({
    metadata: z.object({ annotations: z.object({ [SCC]: any }).nullish() }),
    spec: z.object({
      ...{ containers, initContainers: containers, securityContext: any },
      ...{ nodeSelector: any, tolerations: any, affinity: any, priorityClassName: any },
    }),
  })
  .transform((traits) => ({ podKind: fingerprint(JSON.stringify(traits)) }));

/**
 * Returns a plan for each catalog in scope that has an image and is not ignored. The catalogs are listed in the same
 * way as in a pass, so this function needs the same rights.
 */
export async function listPlans(
  api: KubeApi,
  scope: Scope,
  { governance, stateNamespace }: { governance: Governance; stateNamespace: string },
  subscribers: PreflightSubscriber[] | null,
  now: number,
): Promise<PreflightPlan[]> {
  const warnings: string[] = [];
  const { sources, clusterCatalogs, unlisted } = await listInventory(api, scope, (text) => warnings.push(text));
  if (unlisted.length > 0) throw new PollerError('unreachable', warnings.join(' '));
  const inScope = async <T>(list: (namespace: string | undefined) => Promise<T[]>): Promise<T[]> =>
    (await Promise.all(namespacesOf(scope).map(list))).flat();
  const listPods = (namespace: string | undefined) =>
    api.list({ resource: PODS, namespace }, z.intersection(pod, podKind), { labelSelector: SERVING_LABEL });
  // The state is read only when there is no config file, because the recorded controls then apply. With a file,
  // preflight tests what that file needs.
  const listKept = (namespace: string | undefined): Promise<Stored[]> =>
    new StateStore(api, stateNamespace).list(namespace).catch((error: unknown) => {
      if (hasCode(error, 'forbidden')) return [];
      throw error;
    });
  const [pods, kept] = await Promise.all([
    sources.length > 0 ? inScope(listPods) : [],
    governance.annotationsFor ? [] : inScope(listKept),
  ]);

  const byCatalog = new Map<string, Pod[]>();
  for (const one of pods) append(byCatalog, `${one.metadata.namespace}/${catalogNameOf(one)}`, one);
  const subscribersByCatalog = new Map<string, PreflightSubscriber[]>();
  for (const one of subscribers ?? []) for (const catalog of one.catalogs) append(subscribersByCatalog, catalog, one);
  const kinds = new Map(pods.map((one) => [one.metadata.uid, one.podKind]));
  const states = new Map(kept.map(({ name, state }) => [name, state]));
  const planOf = (catalog: AnyCatalog): PreflightPlan => {
    const view = isClusterCatalog(catalog)
      ? clusterCatalogView(catalog)
      : catalogSourceView(catalog, sortPods(catalog, byCatalog.get(argumentFor(catalog.metadata)) ?? []));
    const state = stateFor(view.identity, states.get(stateName(view.identity)));
    const kind = kinds.get(view.serving?.pod?.metadata.uid ?? '') ?? null;
    const own =
      subscribers && !isClusterCatalog(catalog)
        ? (subscribersByCatalog.get(argumentFor(catalog.metadata)) ?? [])
        : null;
    return planFor(
      catalog,
      view,
      { ...governance, replacesControls: true },
      state,
      { podKind: kind, subscribers: own },
      now,
    );
  };
  return [...sources, ...clusterCatalogs]
    .map(planOf)
    .filter(({ view, policy }) => view.image && policy.mode !== 'ignore');
}

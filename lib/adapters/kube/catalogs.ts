import * as z from 'zod';
import { hasCode, PollerError } from '../../base/errors.ts';
import { append } from '../../base/lists.ts';
import { oneLine } from '../../base/text.ts';
import { timestamp } from '../../base/time.ts';
import { fingerprint } from '../../domain/image/digest.ts';
import { type AnyCatalog, isClusterCatalog } from '../../domain/olm/catalog.ts';
import { catalogNameOf, sortPods } from '../../domain/olm/catalog-pods.ts';
import { type CatalogSource, catalogSource } from '../../domain/olm/catalog-source.ts';
import { catalogSourceView } from '../../domain/olm/catalog-source-view.ts';
import type { CatalogView } from '../../domain/olm/catalog-view.ts';
import { type ClusterCatalog, clusterCatalog } from '../../domain/olm/cluster-catalog.ts';
import { clusterCatalogView } from '../../domain/olm/cluster-catalog-view.ts';
import { SERVING_LABEL } from '../../domain/olm/labels.ts';
import { type Pod, pod } from '../../domain/olm/pod.ts';
import { ANNOTATION_PREFIX } from '../../domain/policy/settings.ts';
import type { KubeApi } from './api.ts';
import { CATALOG_SOURCES, CLUSTER_CATALOGS, ENDPOINT_SLICES, EVENTS, type KubeAddress, PODS } from './resources.ts';

export async function listCatalogs(api: KubeApi, namespace: string | undefined): Promise<CatalogSource[]> {
  try {
    return await api.list({ resource: CATALOG_SOURCES, namespace }, catalogSource);
  } catch (error) {
    if (!hasCode(error, 'not-found')) throw error;
    throw new PollerError(
      'no-olm',
      'This cluster has no CatalogSource API, so OLM v0 is not installed. Install OLM v0, or pick another --context. To use OLM v1, name no namespace.',
    );
  }
}

/**
 * Returns null if OLM v1 isn't installed. Discovery is asked first, because an account with no right to list would get
 * a 403 even where the API doesn't exist.
 */
export async function listClusterCatalogs(api: KubeApi): Promise<ClusterCatalog[] | null> {
  if (!(await api.serves(CLUSTER_CATALOGS.group))) return null;
  return api.list({ resource: CLUSTER_CATALOGS }, clusterCatalog).catch((error: { status?: number }) => {
    if (error.status === 404) return null;
    throw error;
  });
}

export function getCatalog(api: KubeApi, namespace: string, name: string): Promise<CatalogSource | null> {
  return api.get({ resource: CATALOG_SOURCES, namespace, name }, catalogSource);
}

/** Every catalog's pods in one list, keyed by `namespace/name`. */
export async function listCatalogPods(api: KubeApi, namespace: string | undefined): Promise<Map<string, Pod[]>> {
  const groups = new Map<string, Pod[]>();
  for (const item of await api.list({ resource: PODS, namespace }, pod, { labelSelector: SERVING_LABEL })) {
    append(groups, `${item.metadata.namespace}/${catalogNameOf(item)}`, item);
  }
  return groups;
}

/** Lists a catalog's pods in one request, so that the serving pods and those set aside are seen at the same moment. */
export function listPodsOf(api: KubeApi, { metadata: { namespace, name } }: CatalogSource): Promise<Pod[]> {
  // A label value has at most 63 characters, so no pod can match a longer name, and the server would refuse the
  // selector.
  if (name.length > 63) return Promise.resolve([]);
  return api.list({ resource: PODS, namespace }, pod, { labelSelector: `${SERVING_LABEL} in (${name},)` });
}

/** One catalog of either kind, with its pods if it has any. */
export async function readView(api: KubeApi, catalog: AnyCatalog): Promise<CatalogView> {
  if (isClusterCatalog(catalog)) return clusterCatalogView(catalog);
  return catalogSourceView(catalog, sortPods(catalog, await listPodsOf(api, catalog)));
}

export function addressOf({ namespace, name }: { namespace: string; name: string }): KubeAddress {
  return namespace ? { resource: CATALOG_SOURCES, namespace, name } : { resource: CLUSTER_CATALOGS, name };
}

const endpointSlice = z.object({
  endpoints: z
    .array(
      z.object({
        conditions: z.object({ ready: z.boolean().nullish() }).nullish(),
        targetRef: z.object({ uid: z.string().nullish() }).nullish(),
      }),
    )
    .nullish(),
});

/** The UIDs of the pods that the catalog's Service sends traffic to. */
export async function routedPods(api: KubeApi, { metadata: { namespace, name } }: CatalogSource): Promise<string[]> {
  const labelSelector = `kubernetes.io/service-name=${name.replaceAll('.', '-')}`;
  const slices = await api.list({ resource: ENDPOINT_SLICES, namespace }, endpointSlice, { labelSelector });
  return slices
    .flatMap((slice) => slice.endpoints ?? [])
    .flatMap(({ conditions, targetRef }) => (conditions?.ready !== false && targetRef?.uid) || []);
}

/**
 * Sets the poller's annotations on a catalog. The keys of `values` have no prefix, and a null value removes the
 * annotation.
 */
export async function annotateCatalog(
  api: KubeApi,
  { metadata }: AnyCatalog,
  values: Record<string, string | null>,
): Promise<void> {
  await api.patch(addressOf(metadata), annotationPatch(values));
}

export function annotationPatch(values: Record<string, string | null>): object {
  const annotations = Object.fromEntries(
    Object.entries(values).map(([key, value]) => [ANNOTATION_PREFIX + key, value]),
  );
  return { metadata: { annotations } };
}

export interface KubernetesEvent {
  reason: string;
  warning: boolean;
  message: string;
  /** Identifies the occurrence, so that several pollers that see it create only one Event. */
  key: string;
}

/** Creates a Kubernetes Event. Returns false if another poller has already created it. */
export async function createEvent(
  api: KubeApi,
  about: { metadata: { name: string; namespace: string; uid: string } },
  event: KubernetesEvent,
  now: number,
  kind: 'CatalogSource' | 'InstallPlan' = 'CatalogSource',
): Promise<boolean> {
  const { name, namespace, uid } = about.metadata;
  const at = timestamp(now).replace(/\.\d+/, '');
  const body = {
    apiVersion: 'v1',
    kind: 'Event',
    metadata: { name: `${name.slice(0, 63).replace(/[.-]+$/, '')}.${fingerprint(uid, event.reason, event.key)}` },
    involvedObject: { apiVersion: 'operators.coreos.com/v1alpha1', kind, name, namespace, uid },
    type: event.warning ? 'Warning' : 'Normal',
    reason: event.reason,
    message: oneLine(event.message, 1000),
    source: { component: 'catalog-poller' },
    firstTimestamp: at,
    lastTimestamp: at,
    count: 1,
  };
  try {
    await api.create({ resource: EVENTS, namespace }, body);
    return true;
  } catch (error) {
    if (!hasCode(error, 'conflict')) throw error;
    return false;
  }
}

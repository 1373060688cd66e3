import type { KubeApi } from '../../adapters/kube/api.ts';
import { listPodsOf } from '../../adapters/kube/catalogs.ts';
import { PODS } from '../../adapters/kube/resources.ts';
import { hasCode } from '../../base/errors.ts';
import { type AnyCatalog, isClusterCatalog } from '../../domain/olm/catalog.ts';
import { sortPods } from '../../domain/olm/catalog-pods.ts';
import type { Pod } from '../../domain/olm/pod.ts';

const ATTEMPTS = 5;

/** Returns the catalog's update pods. OLM's own poll starts such a pod to see whether the tag has moved. */
export async function updatePods(api: KubeApi, catalog: AnyCatalog): Promise<Pod[]> {
  return isClusterCatalog(catalog) ? [] : sortPods(catalog, await listPodsOf(api, catalog)).olmUpdates;
}

/** Removes OLM's update pods, which it would otherwise promote later. Returns their names. */
export async function removeUpdatePods(
  api: KubeApi,
  catalog: AnyCatalog,
  isLeftover: (pod: Pod) => boolean,
  dryRun: boolean,
): Promise<string[]> {
  const removed = new Set<string>();
  for (let attempt = 1; ; attempt++) {
    try {
      for (const { metadata } of (await updatePods(api, catalog)).filter(isLeftover)) {
        const { namespace, name, uid, resourceVersion } = metadata;
        // Require the resourceVersion as well as the UID. A pod that OLM has just promoted keeps its UID, and may be
        // the only pod that serves.
        const options = { preconditions: { uid, resourceVersion }, gracePeriodSeconds: 1, dryRun };
        await api.delete({ resource: PODS, namespace, name }, options);
        removed.add(name);
      }
      return [...removed];
    } catch (error) {
      if (attempt === ATTEMPTS || !hasCode(error, 'conflict', 'not-found')) throw error;
    }
  }
}

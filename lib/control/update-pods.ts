import type { KubeApi } from '../cluster/api.ts';
import { sortPods } from '../cluster/catalog-pods.ts';
import type { CatalogSource } from '../cluster/catalog-source.ts';
import { listPodsOf } from '../cluster/catalogs.ts';
import type { Pod } from '../cluster/pod.ts';
import { PODS } from '../cluster/resources.ts';
import { hasCode } from '../errors.ts';

const ATTEMPTS = 5;

export async function updatePods(api: KubeApi, catalog: CatalogSource): Promise<Pod[]> {
  return sortPods(catalog, await listPodsOf(api, catalog)).olmUpdates;
}

/** Removes OLM's update pods, which it would otherwise promote later. Returns their names. */
export async function removeUpdatePods(
  api: KubeApi,
  catalog: CatalogSource,
  isLeftover: (pod: Pod) => boolean,
  dryRun: boolean,
): Promise<string[]> {
  const removed = new Set<string>();
  for (let attempt = 1; ; attempt++) {
    try {
      for (const { metadata } of (await updatePods(api, catalog)).filter(isLeftover)) {
        const { namespace, name, uid, resourceVersion } = metadata;
        // The version too: a pod that OLM has just promoted keeps its UID, and may be the only one that serves.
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

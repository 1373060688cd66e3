import { clusterExtension } from '../../domain/olm/cluster-extension.ts';
import { resolverClusterCatalog, type V1Objects } from '../../domain/resolution/v1/objects.ts';
import type { KubeApi } from './api.ts';
import { CLUSTER_CATALOGS, CLUSTER_EXTENSIONS } from './resources.ts';

/**
 * Reads the objects that OLM v1 resolves from. Throws if a ClusterExtension can't be read, and never leaves one out.
 */
export async function readV1Objects(api: KubeApi): Promise<V1Objects> {
  const [extensions, catalogs] = await Promise.all([
    api.list({ resource: CLUSTER_EXTENSIONS }, clusterExtension).catch((error: { status?: number }) => {
      // catalogd can be installed without operator-controller.
      if (error.status === 404) return [];
      throw error;
    }),
    api.list({ resource: CLUSTER_CATALOGS }, resolverClusterCatalog),
  ]);
  return { extensions, catalogs };
}

import type { KubeApi } from '../../adapters/kube/api.ts';
import { listPodsOf } from '../../adapters/kube/catalogs.ts';
import type { NodeFacts, Nodes } from '../../adapters/kube/nodes.ts';
import { parseImageID } from '../../domain/image/digest.ts';
import { referenceOf } from '../../domain/image/reference.ts';
import { type AnyCatalog, imageOf, isClusterCatalog } from '../../domain/olm/catalog.ts';
import { pullSecretsOf, type Secrets, servingPod, sortPods } from '../../domain/olm/catalog-pods.ts';
import { catalogDirOf } from '../../domain/olm/catalog-source.ts';
import { resolvedImageOf } from '../../domain/olm/cluster-catalog.ts';
import { catalogContainer } from '../../domain/olm/pod.ts';

/** catalogd pulls with the cluster's global secret only. */
export const NO_SECRETS: Secrets = { namespace: '', names: [] };

/** Which image a catalog serves, and how that image is pulled. */
export interface Serving {
  /** Null if the spec names a tag that has not been pulled yet. */
  imageID: string | null;
  secrets: Secrets;
  node: NodeFacts;
  catalogDir: string | undefined;
}

/** A catalog serves the image that its pod or catalogd has pulled, or else the digest in its spec. */
export async function servingOf(api: KubeApi, nodes: Nodes, catalog: AnyCatalog): Promise<Serving> {
  const image = imageOf(catalog);
  const specDigest = referenceOf(image ?? '')?.digest;
  if (isClusterCatalog(catalog)) {
    // catalogd goes on serving the old content while it can't unpack a new digest.
    const imageID = resolvedImageOf(catalog) ?? (specDigest ? image : null);
    return { imageID, secrets: NO_SECRETS, node: await nodes.of(null), catalogDir: undefined };
  }
  const pod = servingPod(sortPods(catalog, await listPodsOf(api, catalog)));
  const pulled = (pod && catalogContainer(pod).imageID) || null;
  // OLM replaces a pod that runs another image than the spec names, so the spec's digest outranks the pod's.
  const imageID = specDigest && specDigest !== parseImageID(pulled ?? '')?.digest ? image : pulled;
  return {
    imageID,
    secrets: pullSecretsOf(catalog, pod),
    node: await nodes.of(pod),
    catalogDir: catalogDirOf(catalog),
  };
}

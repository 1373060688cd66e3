import type { KubeApi } from '../../adapters/kube/api.ts';
import { readOlmObjects } from '../../adapters/kube/subscriptions.ts';
import type { ImageSources } from '../../adapters/registry/image-sources.ts';
import { PollerError } from '../../base/errors.ts';
import type { CatalogSource } from '../../domain/olm/catalog-source.ts';
import type { Subscription } from '../../domain/olm/subscription.ts';
import { namespacedName } from '../../domain/resolution/tenant.ts';
import { ImageReads } from '../../reconcile/content/image-reads.ts';
import { CatalogReader } from '../../reconcile/content/reader.ts';
import { assess } from '../../reconcile/impact/assess.ts';

export interface UnpackSite {
  api: KubeApi;
  sources: ImageSources;
  warn(message: string): void;
}

interface NextBundle {
  csv: string;
  image: string;
}

/**
 * The bundle that OLM picks for a Subscription, worked out from the catalog, since no object names it.
 * Null if the catalog offers it nothing newer.
 */
export async function nextBundle(
  site: UnpackSite,
  catalog: CatalogSource,
  wanting: Subscription,
): Promise<NextBundle | null> {
  const { namespace, name } = wanting.metadata;
  const key = namespacedName(catalog.metadata);
  const reader = new CatalogReader({ ...site, reads: new ImageReads(), who: key });
  const { graph, exact } = await reader.servedBy(catalog);
  if (!exact)
    site.warn(
      `The image that catalog ${catalog.metadata.name} runs can't be had by its digest, so its tag is read instead.`,
    );
  const objects = await readOlmObjects(site.api, [key], [namespace]);
  const { impacts } = await assess(key, graph, { objects, before: async () => null, other: reader.served });
  const impact = impacts.find((one) => one.name === name);
  if (!impact) throw new PollerError('conflict', `Subscription ${name} has just changed. Run this again.`);
  const { next, outcome } = impact;
  if (!next && exact && (outcome === 'current' || outcome === 'stranded')) return null;
  if (!next || outcome === 'unresolvable') throw new PollerError('in-doubt', impact.message);

  const bundles = graph.packages.find((one) => one.name === impact.package)?.bundles;
  const [image] = bundles?.find((one) => one.name === next.name)?.images ?? [];
  if (!image) throw new PollerError('in-doubt', `The catalog has no image for ${next.name}, so OLM unpacks none.`);
  return { csv: next.name, image };
}

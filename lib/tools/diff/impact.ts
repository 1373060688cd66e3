import type { ClusterConfig } from '../../adapters/config/schema.ts';
import { readV1Objects } from '../../adapters/kube/extensions.ts';
import { readOlmObjects } from '../../adapters/kube/subscriptions.ts';
import { asPollerError, hasCode } from '../../base/errors.ts';
import { type NoticedImpact, withDeprecations } from '../../domain/catalog/deprecated.ts';
import type { ImpactCheck } from '../../domain/catalog/impact.ts';
import type { Catalog } from '../../domain/catalog/model.ts';
import { type AnyCatalog, isClusterCatalog } from '../../domain/olm/catalog.ts';
import type { Secrets } from '../../domain/olm/catalog-pods.ts';
import { graphOf, type UpgradeGraph } from '../../domain/resolution/graph.ts';
import { namespacedName, type OlmObjects } from '../../domain/resolution/tenant.ts';
import type { V1Objects } from '../../domain/resolution/v1/objects.ts';
import type { CatalogReader } from '../../reconcile/content/reader.ts';
import type { Fleet } from '../../reconcile/fleet.ts';
import { assess, type ImpactSite } from '../../reconcile/impact/assess.ts';
import { assessExtensions } from '../../reconcile/impact/assess-extensions.ts';
import { type Selection, scopeOf } from '../../reconcile/scope.ts';

export interface Sides {
  next: Catalog;
  old: Catalog | null;
  checkImages: boolean;
}

export interface Assessed {
  /** Null if the Subscriptions could not be read. */
  subscriptions: NoticedImpact[] | null;
  /** Only some namespaces could be seen. */
  partial?: boolean;
  checked?: ImpactCheck[];
  notes: string[];
}

/** Each graph is built once, because the clusters of a fleet share the same Catalog objects. */
const graphs = new WeakMap<Catalog, UpgradeGraph>();

function graphFor(catalog: Catalog): UpgradeGraph {
  const graph = graphs.get(catalog) ?? graphOf(catalog);
  graphs.set(catalog, graph);
  return graph;
}

export async function assessSides(
  catalog: string,
  { next, old, checkImages }: Sides,
  { objects, other, findImage, kubeVersion }: Omit<ImpactSite<OlmObjects | V1Objects>, 'before'>,
): Promise<Assessed> {
  const site = {
    other,
    kubeVersion,
    before: async () => old && graphFor(old),
    findImage: checkImages ? findImage : undefined,
  };
  const { impacts, notes, checked } = await ('extensions' in objects
    ? assessExtensions(catalog, graphFor(next), { ...site, objects })
    : assess(catalog, graphFor(next), { ...site, objects }));
  const unasked = checkImages ? [] : ['No registry was asked for the images that upgrades need. Add --check-images.'];
  return { subscriptions: withDeprecations(impacts, next, old), checked, notes: [...notes, ...unasked] };
}

/**
 * Assesses the impact on a live cluster. A catalog can serve every namespace, so this lists them all, and falls back to
 * the user's namespaces only if that is forbidden.
 */
export async function impactInCluster(
  fleet: Fleet,
  cluster: ClusterConfig,
  { source, secrets, reader }: { source: AnyCatalog; secrets: Secrets; reader: CatalogReader },
  selection: Selection,
  sides: Sides,
): Promise<Assessed> {
  const api = fleet.api(cluster.name);
  const isV1 = isClusterCatalog(source);
  const catalog = isV1 ? source.metadata.name : namespacedName(source.metadata);
  const { namespaces } = scopeOf(cluster, selection);
  const notes: string[] = [];
  let partial = false;
  try {
    const objects = isV1
      ? await readV1Objects(api)
      : await readOlmObjects(api, [catalog]).catch((error: unknown) => {
          if (namespaces.length === 0 || !hasCode(error, 'forbidden')) throw error;
          partial = true;
          return readOlmObjects(api, [catalog], namespaces);
        });
    if (partial)
      notes.push(
        `Subscriptions outside ${namespaces.join(', ')} could not be seen, and may be affected too. Seeing them takes a cluster-wide right to list Subscriptions and ClusterServiceVersions.`,
      );
    const findImage = reader.imageFinder(secrets);
    const assessed = await assessSides(catalog, sides, {
      objects,
      other: reader.served,
      findImage,
      kubeVersion: () => api.kubeVersion(),
    });
    return { ...assessed, partial, notes: [...notes, ...assessed.notes] };
  } catch (error) {
    const whom = isV1 ? 'ClusterExtensions' : 'Subscriptions';
    return { subscriptions: null, notes: [`The impact on ${whom} is unknown: ${asPollerError(error).message}`] };
  }
}

import { PollerError } from '../../base/errors.ts';
import { firstFew } from '../../base/lists.ts';
import { quoted } from '../../base/text.ts';
import { parseReference } from '../../domain/image/reference.ts';
import { argumentFor, type CatalogKind } from '../../domain/olm/catalog.ts';
import { graphOf } from '../../domain/resolution/graph.ts';
import { namespacedName, type OlmObjects, subscribedCatalogOf } from '../../domain/resolution/tenant.ts';
import type { V1Objects } from '../../domain/resolution/v1/objects.ts';
import type { Other } from '../../reconcile/impact/assess.ts';
import type { Selection } from '../../reconcile/scope.ts';
import { type Assessed, assessSides, type Sides } from './impact.ts';
import type { LocalContent } from './local-content.ts';
import { olmObjectsIn, v1ObjectsIn } from './saved-objects.ts';

/** A catalog that the saved objects name, with the objects that its version of OLM uses for resolution. */
interface SavedCatalog {
  kind: CatalogKind;
  key: string;
  objects: OlmObjects | V1Objects;
}

export function catalogAmong(
  saved: Record<string, unknown>[],
  { name = '', namespace, kind }: Selection,
): SavedCatalog {
  const [v0, v1] = [olmObjectsIn(saved), v1ObjectsIn(saved)];
  const sources = new Set([
    ...v0.subscriptions.map(subscribedCatalogOf),
    ...v0.catalogs.map(({ metadata }) => namespacedName(metadata)),
  ]);
  const known = [
    ...[...sources].map((key): SavedCatalog => ({ kind: 'CatalogSource', key, objects: v0 })),
    ...v1.catalogs.map(({ metadata }): SavedCatalog => ({ kind: 'ClusterCatalog', key: metadata.name, objects: v1 })),
  ];
  const named = (some: SavedCatalog[]): string =>
    firstFew(
      some.map((one) => (one.kind === 'CatalogSource' ? one.key : argumentFor({ namespace: '', name: one.key }))),
    );
  const matches = known.filter(
    (one) =>
      (kind ?? one.kind) === one.kind &&
      (namespace ? one.key === `${namespace}/${name}` : `/${one.key}`.endsWith(`/${name}`)),
  );
  const [catalog, ...rivals] = matches;
  if (!catalog) {
    const lacking = kind === 'ClusterCatalog' || v1.extensions.length > 0 ? 'ClusterCatalogs' : 'Subscriptions';
    const found = known.length > 0 ? `The files name ${named(known)}` : `Save the ${lacking} too`;
    throw new PollerError('not-found', `Nothing in the files names the catalog ${quoted(name)}. ${found}.`);
  }
  if (rivals.length > 0)
    throw new PollerError('usage', `The files name ${named(matches)}. Give one of them to --catalog.`);
  return catalog;
}

/** Assesses the impact on saved objects. Other catalogs are read from the images that their saved objects name. */
export async function impactOnSaved(
  { key, objects }: SavedCatalog,
  sides: Sides,
  local: LocalContent,
): Promise<Assessed> {
  const [whom, all] =
    'extensions' in objects ? ['ClusterExtension', objects.extensions] : ['Subscription', objects.subscriptions];
  if (all.length === 0)
    return {
      subscriptions: null,
      notes: [`The files hold no ${whom} at all, so the impact is unknown. Save the ${whom}s too.`],
    };

  const other = async (catalog: string): Promise<Other> => {
    const { image, catalogDir } = imageIn(objects, catalog);
    if (!image) throw new PollerError('no-image', 'That catalog runs no image.');
    const reference = parseReference(image);
    const { catalog: content } = await local.side(reference, { catalogDir });
    return { graph: graphOf(content), exact: reference.digest !== null };
  };
  return assessSides(key, sides, { objects, other, findImage: local.findImage });
}

function imageIn(objects: OlmObjects | V1Objects, key: string): { image: string | undefined; catalogDir?: string } {
  if ('extensions' in objects) {
    const found = objects.catalogs.find(({ metadata }) => metadata.name === key);
    return { image: found?.status.resolvedSource.image.ref || found?.spec.source.image.ref };
  }
  const spec = objects.catalogs.find(({ metadata }) => namespacedName(metadata) === key)?.spec;
  if (!spec) throw new PollerError('no-image', 'The files lack its CatalogSource. Save that too.');
  return { image: spec.image, catalogDir: spec.grpcPodConfig.extractContent.catalogDir };
}

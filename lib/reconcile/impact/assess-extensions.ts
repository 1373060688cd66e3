import { type UpgradeGraph, v1PackagesOf } from '../../domain/resolution/graph.ts';
import { changedPackages } from '../../domain/resolution/reach.ts';
import { judgeExtension } from '../../domain/resolution/v1/judge.ts';
import { extensionsOf, type V1Objects } from '../../domain/resolution/v1/objects.ts';
import { assessBy, type ImpactAssessment, type ImpactSite } from './assess.ts';

/** Works out what `next` would do to the ClusterExtensions that select the ClusterCatalog named `catalog`. */
export async function assessExtensions(
  catalog: string,
  next: UpgradeGraph,
  site: ImpactSite<V1Objects>,
): Promise<ImpactAssessment> {
  let asked: Promise<UpgradeGraph | null> | undefined;
  const before = (): Promise<UpgradeGraph | null> => {
    asked ??= site.before();
    return asked;
  };
  const selecting = extensionsOf(catalog, site.objects);
  const offered = packagesIn(next);
  // Most extensions select every catalog. Ignore an extension if neither the old content nor the new has its package.
  const old = selecting.every((one) => offered.has(one.package)) ? next : await before();
  const had = old && packagesIn(old);
  const ours = selecting.filter((one) => offered.has(one.package) || (had?.has(one.package) ?? true));
  return assessBy(
    {
      kind: 'ClusterExtension',
      tenants: ours.map((one) => ({ namespace: '', subscribers: [one] })),
      judge: ({ subscribers }, _, library, effort) =>
        new Map(subscribers.map((one) => [one, judgeExtension(one, catalog, library, effort)])),
      sameFor: (_, from, to) => {
        const changed = changedPackages(v1PackagesOf(from), v1PackagesOf(to));
        return ({ subscribers }) => subscribers.every((one) => !changed.has(one.package));
      },
    },
    catalog,
    next,
    { ...site, before },
  );
}

function packagesIn(graph: UpgradeGraph): Set<string> {
  return new Set(v1PackagesOf(graph).map(({ name }) => name));
}

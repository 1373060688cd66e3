import type { KubeApi } from '../adapters/kube/api.ts';
import { listCatalogPods, listCatalogs, listClusterCatalogs } from '../adapters/kube/catalogs.ts';
import { type Stored, stateName } from '../adapters/kube/state-store.ts';
import { hasCode, messageOf } from '../base/errors.ts';
import type { CatalogSource } from '../domain/olm/catalog-source.ts';
import type { ClusterCatalog } from '../domain/olm/cluster-catalog.ts';
import type { Pass, Scope } from './context.ts';
import { catalogSourceDriver } from './drivers/catalog-source.ts';
import { clusterCatalogDriver } from './drivers/cluster-catalog.ts';
import type { Snapshot } from './drivers/driver.ts';
export interface Inventory {
  sources: CatalogSource[];
  clusterCatalogs: ClusterCatalog[];
  /** True if CatalogSources were asked for, and the cluster serves that API. */
  hasOlmV0: boolean;
  /** The kinds whose list failed. */
  unlisted: string[];
}

export interface Listing {
  catalogs: Snapshot[];
  hasOlmV0: boolean;
  unlisted: string[];
  /** State that belongs to no listed catalog. */
  unclaimed: Stored[];
}

/** Returns the namespaces to list. `undefined` stands for one list of the whole cluster. */
export function namespacesOf(scope: Scope): (string | undefined)[] {
  return scope.namespaces.length > 0 ? scope.namespaces : [undefined];
}

/**
 * Reads everything that a pass starts from. The number of requests depends on the pages of each list, and not on the
 * number of catalogs.
 */
export async function listCluster(pass: Omit<Pass, 'slots'>): Promise<Listing> {
  const { api, states, warn } = pass;
  const { scope, write } = pass.options;
  const kept = states.list(namespacesOf(scope));
  // List the pods after the state. With pods that are older than the state, the pass would record past events as new. A
  // pass that writes nothing can list both at once.
  const listed = (write ? kept : Promise.resolve()).then(async () => {
    const listing = Promise.all(namespacesOf(scope).map((namespace) => listCatalogPods(api, namespace)));
    // If the lists of pods and of catalogs both fail, report the catalogs' error, which says more.
    listing.catch(() => undefined);
    const inventory = await listInventory(api, scope, warn);
    const groups = inventory.sources.length > 0 ? await listing : [];
    return { ...inventory, pods: new Map(groups.flatMap((group) => [...group])) };
  });
  const [{ stored, clusterHold }, { sources, clusterCatalogs, pods, hasOlmV0, unlisted }] = await Promise.all([
    kept,
    listed,
  ]);

  const drivers = [
    ...sources.map((one) =>
      catalogSourceDriver(pass, one, pods.get(`${one.metadata.namespace}/${one.metadata.name}`) ?? []),
    ),
    ...clusterCatalogs.map((one) => clusterCatalogDriver(api, one)),
  ];
  const byName = new Map(stored.map((one) => [one.name, one]));
  const catalogs = drivers.map((driver) => {
    const name = stateName(driver.view.identity);
    const snapshot = { driver, clusterHold, stored: byName.get(name) ?? null };
    byName.delete(name);
    return snapshot;
  });
  const unclaimed = [...byName.values()].filter(
    ({ state }) =>
      state &&
      !unlisted.includes(state.catalog.kind) &&
      (scope.kind ?? state.catalog.kind) === state.catalog.kind &&
      (scope.includes?.(state.catalog.name) ?? true),
  );
  return { catalogs, hasOlmV0, unlisted, unclaimed };
}

/** The catalogs in scope, of either OLM. A cluster may have one API or both. */
export async function listInventory(api: KubeApi, scope: Scope, warn: (message: string) => void): Promise<Inventory> {
  const [v0, v1] = await Promise.allSettled([
    Promise.all(
      (scope.kind === 'ClusterCatalog' ? [] : namespacesOf(scope)).map((namespace) => listCatalogs(api, namespace)),
    ),
    // ClusterCatalogs have no namespace, so a scope that names namespaces leaves them out.
    scope.namespaces.length === 0 && scope.kind !== 'CatalogSource' ? listClusterCatalogs(api) : null,
  ]);
  if (v0.status === 'rejected') {
    if (!hasCode(v0.reason, 'no-olm')) throw v0.reason;
    if (v1.status === 'rejected') throw v1.reason;
    if (!v1.value) throw v0.reason;
  }
  if (v1.status === 'rejected' && scope.kind) throw v1.reason;
  if (v1.status === 'rejected')
    warn(`ClusterCatalogs are left out, because they could not be listed. ${messageOf(v1.reason)}`);

  const inScope = ({ metadata }: CatalogSource | ClusterCatalog): boolean => scope.includes?.(metadata.name) ?? true;
  return {
    sources: v0.status === 'fulfilled' ? v0.value.flat().filter(inScope) : [],
    clusterCatalogs: v1.status === 'fulfilled' ? (v1.value ?? []).filter(inScope) : [],
    hasOlmV0: v0.status === 'fulfilled' && scope.kind !== 'ClusterCatalog',
    // A refused list doesn't count as a failure, because the account may be meant for CatalogSources alone.
    unlisted: v1.status === 'rejected' && !hasCode(v1.reason, 'forbidden') ? ['ClusterCatalog'] : [],
  };
}

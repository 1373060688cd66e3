import { getCatalog } from '../cluster/catalogs.ts';
import type { StateStore, Stored } from '../cluster/state-store.ts';
import { hasCode, messageOf } from '../errors.ts';
import type { Pass } from './context.ts';

/** Removes the state of deleted catalogs. A list may leave a catalog out, so only a direct 404 counts. */
export async function pruneStates({ api, options, warn }: Pass, store: StateStore, unclaimed: Stored[]): Promise<void> {
  const prune = async (stored: Stored): Promise<void> => {
    const catalog = stored.state?.catalog;
    if (catalog?.kind !== 'CatalogSource' || options.scope.includes?.(catalog.name) === false) return;
    try {
      if ((await getCatalog(api, catalog.namespace, catalog.name)) === null) await store.remove(stored);
    } catch (error) {
      if (!hasCode(error, 'conflict', 'not-found')) warn(`The state of a deleted catalog stays: ${messageOf(error)}`);
    }
  };
  await Promise.all(unclaimed.map(prune));
}

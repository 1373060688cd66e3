import { getCatalog, listPodsOf } from '../../adapters/kube/catalogs.ts';
import { hasCode } from '../../base/errors.ts';
import { sortPods } from '../../domain/olm/catalog-pods.ts';
import type { CatalogSource } from '../../domain/olm/catalog-source.ts';
import { catalogSourceView } from '../../domain/olm/catalog-source-view.ts';
import { NAMESPACE_NAME } from '../../domain/olm/labels.ts';
import type { Controls } from '../../domain/policy/controls.ts';
import type { Policy } from '../../domain/policy/policy.ts';
import { readPolicy } from '../catalog-state.ts';
import type { Pass } from '../context.ts';

/** The CatalogSources that a pass has listed, by `namespace/name`. */
export type ListedCatalogs = ReadonlyMap<string, { imageID: string | null; policy: Policy }>;

/**
 * Provides what approvals need to know about CatalogSources. A catalog outside the pass's scope is read once, when it
 * is first asked for.
 */
export class PlanCatalogs {
  readonly #pass: Pass;
  readonly #listed: ListedCatalogs;
  readonly #controls = new Map<string, Promise<Controls>>();
  readonly #imageIDs = new Map<string, Promise<string | null>>();

  constructor(pass: Pass, listed: ListedCatalogs) {
    this.#pass = pass;
    this.#listed = listed;
  }

  /** Whether the pass has listed the catalog, and doesn't ignore it. */
  isWatched(key: string): boolean {
    return (this.#listed.get(key)?.policy.mode ?? 'ignore') !== 'ignore';
  }

  watchesAny(): boolean {
    return [...this.#listed.keys()].some((key) => this.isWatched(key));
  }

  /** The controls in force for each of these catalogs. Throws if one can't be read. */
  controlsOf(keys: string[]): Promise<Map<string, Controls>> {
    return each(keys, this.#controls, async (key) => {
      const { api, options, clock } = this.#pass;
      const listed = this.#listed.get(key);
      const catalog = listed ? null : await this.#get(key);
      if (!catalog) return listed?.policy.controls ?? {};
      return (await readPolicy({ api, governance: options }, catalog, clock.now())).of(catalog).controls;
    });
  }

  /** The image that each of these catalogs serves. With `again`, the cluster is asked now. */
  imageIDsOf(keys: string[], again = false): Promise<Map<string, string | null>> {
    if (again) for (const key of keys) this.#imageIDs.delete(key);
    return each(keys, this.#imageIDs, async (key) => {
      const listed = again ? undefined : this.#listed.get(key);
      if (listed) return listed.imageID;
      try {
        const catalog = await this.#get(key);
        const pods = catalog ? await listPodsOf(this.#pass.api, catalog) : [];
        return (catalog && catalogSourceView(catalog, sortPods(catalog, pods)).serving?.imageID) ?? null;
      } catch (error) {
        // Without this right, the catalog's content can't be read either, and the outlook reports that.
        if (hasCode(error, 'forbidden')) return null;
        throw error;
      }
    });
  }

  async #get(key: string): Promise<CatalogSource | null> {
    const [namespace = '', name = ''] = key.split('/');
    // Anyone who can edit a Subscription sets its source, and the API server accepts any text there. So check the names
    // before they go into a URL.
    return NAMESPACE_NAME.test(namespace) && /^[a-z0-9]/.test(name)
      ? getCatalog(this.#pass.api, namespace, name)
      : null;
  }
}

async function each<T>(
  keys: string[],
  known: Map<string, Promise<T>>,
  read: (key: string) => Promise<T>,
): Promise<Map<string, T>> {
  const entries = keys.map(async (key) => {
    const value = known.get(key) ?? read(key);
    known.set(key, value);
    return [key, await value] as const;
  });
  return new Map(await Promise.all(entries));
}

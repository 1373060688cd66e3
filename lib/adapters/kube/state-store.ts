import * as z from 'zod';
import { compiled } from '../../base/compiled.ts';
import { hasCode, PollerError } from '../../base/errors.ts';
import { readJson } from '../../base/json.ts';
import { fingerprint } from '../../domain/image/digest.ts';
import type { CatalogIdentity } from '../../domain/olm/catalog.ts';
import { metadata } from '../../domain/olm/metadata.ts';
import type { Hold } from '../../domain/policy/settings.ts';
import { migratedFromFormat1 } from '../../domain/state/format-1.ts';
import { type CatalogState, STATE_FORMAT, stateSchema } from '../../domain/state/state.ts';
import type { KubeApi } from './api.ts';
import { CONFIG_MAPS, type KubeAddress, NAMESPACES } from './resources.ts';

const STATE_LABEL = 'catalog-poller/state';
export const NAMESPACE_LABEL = 'catalog-poller/catalog-namespace';
const HOLD = 'cluster-hold';
const DATA_KEY = 'state.json';

export const configMap = z.object({ metadata, data: z.record(z.string(), z.string()).nullish() });

/** One state object as it was read. */
export interface Stored {
  name: string;
  uid: string;
  resourceVersion: string;
  /** Null if the state is corrupt, or has a newer format than this release reads. */
  state: CatalogState | null;
  newerFormat: boolean;
}

export function stateName({ kind, namespace, name }: Record<'kind' | 'namespace' | 'name', string>): string {
  const full = [kind.toLowerCase(), namespace, name].filter(Boolean).join('.');
  return full.length <= 253 ? full : `${full.slice(0, 240).replace(/[.-]+$/, '')}-${fingerprint(full)}`;
}

/**
 * Stores one ConfigMap for each catalog, and writes by compare-and-swap. The ConfigMap has no owner reference to its
 * catalog, because OLM would then treat it as its own.
 */
export class StateStore {
  readonly #api: KubeApi;
  readonly namespace: string;

  constructor(api: KubeApi, namespace: string) {
    this.#api = api;
    this.namespace = namespace;
  }

  async list(catalogNamespace: string | undefined): Promise<Stored[]> {
    const labelSelector = `${STATE_LABEL}=true${catalogNamespace ? `,${NAMESPACE_LABEL}=${catalogNamespace}` : ''}`;
    return (await this.#api.list(this.#address(), configMap, { labelSelector })).map(decode);
  }

  async get(catalog: CatalogIdentity): Promise<Stored | null> {
    const found = await this.#api.get(this.#address(stateName(catalog)), configMap);
    return found && decode(found);
  }

  /**
   * Reads the hold on the whole cluster. The hold is stored in the cluster, so it needs no redeploy and every poller
   * obeys it.
   */
  async hold(): Promise<Hold | null> {
    const found = await this.#api.get(this.#address(HOLD), configMap);
    return found && { reason: found.data?.reason ?? '', until: found.data?.until };
  }

  async setHold(hold: Hold): Promise<void> {
    const body = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: HOLD }, data: hold };
    try {
      await createInOwnNamespace(this.#api, this.namespace, body);
    } catch (error) {
      if (!hasCode(error, 'conflict')) throw error;
      await this.#api.replace(this.#address(HOLD), body);
    }
  }

  /** Lifts the hold on the whole cluster. Returns false if there was no hold. */
  async clearHold(): Promise<boolean> {
    const found = await this.#api.get(this.#address(HOLD), configMap);
    if (!found) return false;
    await this.#api
      .delete(this.#address(HOLD), { preconditions: { uid: found.metadata.uid } })
      .catch((error: unknown) => {
        if (!hasCode(error, 'not-found')) throw error;
      });
    return true;
  }

  /** Fails with `conflict` if the object is no longer the one that was read. */
  async save(state: CatalogState, previous: Stored | null): Promise<Stored> {
    const name = stateName(state.catalog);
    const body = {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: {
        name,
        labels: { [STATE_LABEL]: 'true', [NAMESPACE_LABEL]: state.catalog.namespace },
        ...(previous && { resourceVersion: previous.resourceVersion }),
      },
      data: { [DATA_KEY]: JSON.stringify(state) },
    };
    if (!previous) return decode(configMap.parse(await createInOwnNamespace(this.#api, this.namespace, body)));
    try {
      return decode(configMap.parse(await this.#api.replace(this.#address(name), body)));
    } catch (error) {
      if (!hasCode(error, 'not-found')) throw error;
      throw new PollerError('conflict', `The state ${name} was deleted after the poller had read it.`, {
        retryable: true,
      });
    }
  }

  remove({ name, uid, resourceVersion }: Stored): Promise<void> {
    return this.#api.delete(this.#address(name), { preconditions: { uid, resourceVersion } });
  }

  #address(name?: string): KubeAddress {
    return { resource: CONFIG_MAPS, namespace: this.namespace, name };
  }
}

function decode({ metadata: { name, uid, resourceVersion }, data }: z.infer<typeof configMap>): Stored {
  const text = data?.[DATA_KEY] ?? '';
  const state = readJson(compiled(stateSchema), text) ?? readJson(migratedFromFormat1, text) ?? null;
  const newerFormat = !state && (readJson(z.object({ format: z.number() }), text)?.format ?? 0) > STATE_FORMAT;
  return { name, uid, resourceVersion, state, newerFormat };
}

/** Creates a ConfigMap in the poller's namespace. The namespace is created too if it is missing. */
export async function createInOwnNamespace(api: KubeApi, namespace: string, body: object): Promise<unknown> {
  const create = (): Promise<unknown> => api.create({ resource: CONFIG_MAPS, namespace }, body);
  try {
    return await create();
  } catch (error) {
    if (!hasCode(error, 'not-found')) throw error;
  }
  try {
    await api.create({ resource: NAMESPACES }, { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } });
  } catch (error) {
    if (!hasCode(error, 'conflict')) throw error;
  }
  return create();
}

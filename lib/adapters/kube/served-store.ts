import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { hasCode, PollerError } from '../../base/errors.ts';
import { readJson } from '../../base/json.ts';
import { metadata } from '../../domain/olm/metadata.ts';
import { SERVED_FORMAT, type ServedRecord, type Stretch, servedRecord } from '../../domain/state/served.ts';
import type { KubeApi } from './api.ts';
import { CONFIG_MAPS, type KubeAddress } from './resources.ts';
import { configMap, createInOwnNamespace, NAMESPACE_LABEL, stateName } from './state-store.ts';

const SERVED_LABEL = 'catalog-poller/served';
const DATA_KEY = 'served.json';
const ATTEMPTS = 4;

export interface StoredServed {
  name: string;
  uid: string;
  resourceVersion: string;
  /** Null if the record is corrupt, or has a newer format than this release reads. */
  record: ServedRecord | null;
}

export function servedName(catalog: ServedRecord['catalog']): string {
  return stateName({ ...catalog, kind: `served.${catalog.kind}` });
}

/**
 * Stores the record of which digests each catalog served. The record has its own ConfigMap, because a catalog's state
 * is dropped when the catalog is replaced or deleted.
 */
export class ServedStore {
  readonly #api: KubeApi;
  readonly #namespace: string;

  constructor(api: KubeApi, namespace: string) {
    this.#api = api;
    this.#namespace = namespace;
  }

  async list(catalogNamespace: string | undefined): Promise<StoredServed[]> {
    return (
      await this.#api.list(this.#address(), configMap, { labelSelector: selector(catalogNamespace), pageSize: 50 })
    ).map(decode);
  }

  async names(catalogNamespace: string | undefined): Promise<string[]> {
    const options = { labelSelector: selector(catalogNamespace), metadataOnly: true };
    return (await this.#api.list(this.#address(), z.object({ metadata }), options)).map((one) => one.metadata.name);
  }

  async get(name: string): Promise<StoredServed | null> {
    const found = await this.#api.get(this.#address(name), configMap);
    return found && decode(found);
  }

  /**
   * Applies `change` by compare-and-swap, and writes nothing if the result is the same. A record that can't be read is
   * never overwritten.
   */
  async update(
    { kind, namespace, name }: ServedRecord['catalog'],
    change: (stretches: Stretch[]) => Stretch[],
  ): Promise<void> {
    const catalog = { kind, namespace, name };
    const address = this.#address(servedName(catalog));
    for (let attempt = 1; ; attempt++) {
      const stored = await this.get(servedName(catalog));
      if (stored && !stored.record) {
        throw new PollerError(
          'unreadable',
          `The ConfigMap ${this.#namespace}/${stored.name} is corrupt or from a newer release of the poller. Upgrade the poller, or save a copy of the ConfigMap and delete it.`,
        );
      }
      const record = stored?.record ?? { format: SERVED_FORMAT, catalog, stretches: [] };
      const stretches = change(record.stretches);
      if (isDeepStrictEqual(stretches, record.stretches)) return;
      const body = {
        apiVersion: 'v1',
        kind: 'ConfigMap',
        metadata: {
          name: address.name,
          labels: { [SERVED_LABEL]: 'true', [NAMESPACE_LABEL]: namespace },
          resourceVersion: stored?.resourceVersion,
        },
        data: { [DATA_KEY]: JSON.stringify({ ...record, stretches }) },
      };
      try {
        return void (await (stored
          ? this.#api.replace(address, body)
          : createInOwnNamespace(this.#api, this.#namespace, body)));
      } catch (error) {
        if (attempt === ATTEMPTS || !hasCode(error, 'conflict', 'not-found')) throw error;
      }
    }
  }

  remove({ name, uid, resourceVersion }: StoredServed): Promise<void> {
    return this.#api.delete(this.#address(name), { preconditions: { uid, resourceVersion } });
  }

  #address(name?: string): KubeAddress {
    return { resource: CONFIG_MAPS, namespace: this.#namespace, name };
  }
}

function selector(catalogNamespace: string | undefined): string {
  return `${SERVED_LABEL}=true${catalogNamespace ? `,${NAMESPACE_LABEL}=${catalogNamespace}` : ''}`;
}

function decode({ metadata: { name, uid, resourceVersion }, data }: z.infer<typeof configMap>): StoredServed {
  return { name, uid, resourceVersion, record: readJson(servedRecord, data?.[DATA_KEY] ?? '') ?? null };
}

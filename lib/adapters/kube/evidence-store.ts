import * as z from 'zod';
import { compiled } from '../../base/compiled.ts';
import { readJson } from '../../base/json.ts';
import { EVIDENCE_FORMAT, evidenceSchema, type VersionRecord } from '../../domain/evidence/record.ts';
import { fingerprint } from '../../domain/image/digest.ts';
import type { KubeApi } from './api.ts';
import { CONFIG_MAPS } from './resources.ts';
import { configMap, createInOwnNamespace } from './state-store.ts';

const EVIDENCE_LABEL = 'catalog-poller/evidence';
const DATA_KEY = 'evidence.json';
/**
 * How many ConfigMaps the evidence is spread over. This number is part of the stored format. One ConfigMap would be too
 * small for a large cluster, and one for each package would be too many to list.
 */
const SHARDS = 8;

export interface EvidenceShard {
  name: string;
  /** Undefined if the ConfigMap doesn't exist yet. */
  resourceVersion: string | undefined;
  records: VersionRecord[];
  /** Set if the ConfigMap could not be parsed, so that `records` is empty. */
  fault?: 'corrupt' | 'newer-format';
}

/** The name of the ConfigMap that has a package's records. */
export function shardNameOf(packageName: string): string {
  return `evidence.${Number.parseInt(fingerprint(packageName), 16) % SHARDS}`;
}

/** Stores a cluster's evidence in the state namespace. Writes use compare-and-swap. */
export class EvidenceStore {
  readonly #api: KubeApi;
  readonly #namespace: string;

  constructor(api: KubeApi, namespace: string) {
    this.#api = api;
    this.#namespace = namespace;
  }

  async list(): Promise<EvidenceShard[]> {
    const address = { resource: CONFIG_MAPS, namespace: this.#namespace };
    return (await this.#api.list(address, configMap, { labelSelector: `${EVIDENCE_LABEL}=true` })).map(decode);
  }

  async get(name: string): Promise<EvidenceShard> {
    const found = await this.#api.get({ resource: CONFIG_MAPS, namespace: this.#namespace, name }, configMap);
    return found ? decode(found) : { name, resourceVersion: undefined, records: [] };
  }

  /** Fails with `conflict` or `not-found` if the ConfigMap is no longer the one that was read. */
  async save({ name, resourceVersion }: EvidenceShard, versions: VersionRecord[]): Promise<void> {
    const body = {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name, labels: { [EVIDENCE_LABEL]: 'true' }, resourceVersion },
      data: { [DATA_KEY]: JSON.stringify({ format: EVIDENCE_FORMAT, versions }) },
    };
    if (resourceVersion) await this.#api.replace({ resource: CONFIG_MAPS, namespace: this.#namespace, name }, body);
    else await createInOwnNamespace(this.#api, this.#namespace, body);
  }
}

function decode({ metadata: { name, resourceVersion }, data }: z.infer<typeof configMap>): EvidenceShard {
  const text = data?.[DATA_KEY] ?? '';
  const records = readJson(compiled(evidenceSchema), text)?.versions;
  if (records) return { name, resourceVersion, records };
  const newer = (readJson(z.object({ format: z.number() }), text)?.format ?? 0) > EVIDENCE_FORMAT;
  return { name, resourceVersion, records: [], fault: newer ? 'newer-format' : 'corrupt' };
}

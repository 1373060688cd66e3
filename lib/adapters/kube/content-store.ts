import { gunzipSync, gzipSync } from 'node:zlib';
import * as z from 'zod';
import { PollerError } from '../../base/errors.ts';
import { readJson } from '../../base/json.ts';
import { isWholeGraph, upgradeGraph } from '../../domain/resolution/graph.ts';
import { v1Problem } from '../../domain/resolution/v1/problems.ts';
import { bundleReading } from '../../domain/rights/demands.ts';
import type { KubeApi } from './api.ts';
import { CONFIG_MAPS, type KubeAddress } from './resources.ts';
import { createInOwnNamespace, stateName } from './state-store.ts';

const DATA_KEY = 'content.json.gz';
/**
 * The size limits after and before compression. A ConfigMap holds 1 MiB. More than 16 MiB of text would seldom fit, and
 * compressing it would stall the daemon.
 */
const [PACKED_BYTES, PLAIN_BYTES] = [1000 * 1024, 16 * 2 ** 20];
const configMap = z.object({ binaryData: z.record(z.string(), z.string()).nullish() });

const entry = z.object({
  key: z.string(),
  graph: upgradeGraph.refine(isWholeGraph).nullable(),
  problems: z.array(z.string()),
  v1Problems: z.array(v1Problem).optional(),
  /** Set if the image is a bundle, and not a catalog. `graph` is then null. */
  bundle: bundleReading.optional(),
});
export type ContentEntry = z.infer<typeof entry>;

/** A list of entries. Release 312d5f7 stored the first entry at the top, and the others under `more`. */
const entryList = z.union([
  z.array(z.unknown()),
  z.looseObject({ more: z.array(z.unknown()) }).transform(({ more, ...first }) => [first, ...more]),
]);

/** Saves the cached content that one catalog's gate needs, so that a later process need not download it again. */
export class ContentStore {
  readonly #api: KubeApi;
  readonly #address: KubeAddress & { namespace: string; name: string };

  constructor(api: KubeApi, namespace: string, catalog: { namespace: string; name: string }) {
    this.#api = api;
    this.#address = { resource: CONFIG_MAPS, namespace, name: stateName({ ...catalog, kind: 'content' }) };
  }

  /** Reads the saved entries. An entry that doesn't fit the schema is left out, so that its image is read again. */
  async read(): Promise<ContentEntry[]> {
    const packed = (await this.#api.get(this.#address, configMap))?.binaryData?.[DATA_KEY];
    try {
      const text = gunzipSync(Buffer.from(packed ?? '', 'base64'), { maxOutputLength: PLAIN_BYTES });
      return (readJson(entryList, text) ?? []).flatMap((one) => entry.safeParse(one).data ?? []);
    } catch {
      return [];
    }
  }

  /**
   * Writes the first of `versions` that fits in a ConfigMap. The catalog's state ConfigMap is made the owner, so
   * Kubernetes deletes the two together.
   */
  async write(versions: ContentEntry[][], state: { name: string; uid: string }): Promise<void> {
    let packed: Buffer | undefined;
    for (const content of versions) {
      const text = JSON.stringify(content);
      packed = text.length <= PLAIN_BYTES ? gzipSync(text) : undefined;
      if (packed && packed.length <= PACKED_BYTES) break;
    }
    if (!packed) throw new PollerError('limit-exceeded', "The catalog's content is too large for a ConfigMap.");
    const { namespace, name } = this.#address;
    const body = {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name, ownerReferences: [{ apiVersion: 'v1', kind: 'ConfigMap', name: state.name, uid: state.uid }] },
      binaryData: { [DATA_KEY]: packed.toString('base64') },
    };
    const exists = await this.#api.get(this.#address, z.object({}));
    await (exists ? this.#api.replace(this.#address, body) : createInOwnNamespace(this.#api, namespace, body));
  }
}

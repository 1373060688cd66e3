// Reads Docker's older archive format. `podman save` and `crane pull` write it by default, as did `docker save` before
// Docker 25.

import { createHash } from 'node:crypto';
import * as z from 'zod';
import { readJson } from '../../../base/json.ts';
import { oneLine } from '../../../base/text.ts';
import { LAYER_LIMITS } from '../layers/limits.ts';
import { onlyImage } from './choose.ts';
import type { LayoutFile } from './files.ts';
import type { ImagePath } from './source.ts';
import type { LayoutStore } from './store.ts';

/** A config's file is named by its digest, which is the image's ID. */
const CONFIG_NAME = /([a-f0-9]{64})(\.json)?$/;
const listing = z.array(
  z.object({
    Config: z.string().regex(CONFIG_NAME),
    RepoTags: z.array(z.string()).nullish(),
    Layers: z.array(z.string()).nullish(),
  }),
);

/**
 * Adds the image of a Docker archive to the store. Such an archive has no OCI manifest, so this makes one, stores it
 * under the image's ID, and returns that ID. The layers are still checked against the config's `diff_ids`. Returns null
 * if `bytes` is not the archive's manifest.json.
 */
export async function addDockerImage(store: LayoutStore, bytes: Buffer, source: ImagePath): Promise<string | null> {
  const images = readJson(listing, bytes)?.map((image) => ({
    ...image,
    digest: `sha256:${CONFIG_NAME.exec(image.Config)?.[1]}`,
    names: image.RepoTags ?? [],
  }));
  if (!images) return null;
  const { digest, Config, Layers } = onlyImage(images, source);
  const fileOf = async (name: string): Promise<LayoutFile> =>
    (await store.files(name)) ?? store.lacks(`the file ${oneLine(name, 200)}`);
  store.blobs.set(digest, await fileOf(Config));

  const layers: { digest: string; size: number }[] = [];
  for (const name of Layers ?? []) {
    const file = await fileOf(name);
    const hash = createHash('sha256');
    // The image reader will refuse layers that are over its limits, so don't spend time hashing them.
    const isRead = file.size <= LAYER_LIMITS.layerBytes && (Layers?.length ?? 0) <= LAYER_LIMITS.layers;
    if (isRead) for await (const chunk of await file.open()) hash.update(chunk);
    const layer = { digest: `sha256:${hash.digest('hex')}`, size: file.size };
    store.blobs.set(layer.digest, file);
    layers.push(layer);
  }
  store.manifests.set(digest, Buffer.from(JSON.stringify({ config: { digest }, layers })));
  return digest;
}

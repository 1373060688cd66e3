import * as z from 'zod';
import { readJson } from '../../../base/json.ts';
import { quoted } from '../../../base/text.ts';
import { digestOf, isDigest } from '../../../domain/image/digest.ts';
import { parseManifest } from '../../registry/manifest.ts';
import { type BlobSource, USUAL_PLATFORM } from '../layers/image.ts';
import { unreadable } from '../local-files.ts';
import { imagesMatching, onlyImage } from './choose.ts';
import { addDockerImage } from './docker-archive.ts';
import { withLayoutFiles } from './files.ts';
import type { ImagePath } from './source.ts';
import { LayoutStore } from './store.ts';

const entry = z.object({
  digest: z.string(),
  platform: z.object({ os: z.string(), architecture: z.string(), variant: z.string() }).partial().nullish(),
  annotations: z.record(z.string(), z.string()).nullish(),
  artifactType: z.string().nullish(),
});
const index = z.object({ manifests: z.array(entry).nullable() });
type Entry = z.infer<typeof entry> & { names: string[] };

const NAME_ANNOTATIONS = ['io.containerd.image.name', 'org.opencontainers.image.ref.name'];

/** Opens one image of an OCI layout or an image archive. `platform` is the one that `read` will ask for, if any. */
export async function withSavedImage<T>(
  source: ImagePath,
  read: (blobs: BlobSource, digest: string) => Promise<T>,
  platform?: string | null,
): Promise<T> {
  return withLayoutFiles(source.path, async (files) => {
    const store = new LayoutStore(source.path, files);
    const digest = await chosenIn(store, source);
    return read(store, platform ? digest : await savedPlatformOf(store, digest));
  }).catch((error: unknown) => Promise.reject(unreadable(source.path, error)));
}

async function chosenIn(store: LayoutStore, source: ImagePath): Promise<string> {
  const indexFile = await store.files('index.json');
  const indexBytes = indexFile && (await store.bytesOf(indexFile, 'index.json'));
  const listed = indexBytes && readJson(index, indexBytes);
  if (indexBytes && !listed) throw store.invalid('index.json is not an image index');
  if (indexBytes && listed?.manifests?.length) return chosenInIndex(store, indexBytes, listed.manifests, source);

  const file = await store.files('manifest.json');
  if (!file) return store.lacks(listed ? 'an image in its index.json' : 'its index.json');
  const bytes = await store.bytesOf(file, 'manifest.json');
  const id = await addDockerImage(store, bytes, source);
  if (id) return id;
  // In skopeo's `dir:`, this file is the image's own manifest.
  if (!readJson(z.object({ schemaVersion: z.number() }), bytes)) throw store.invalid('manifest.json lists no image');
  store.manifests.set(digestOf(bytes), bytes);
  return onlyImage([{ digest: digestOf(bytes), names: [] }], source).digest;
}

async function chosenInIndex(
  store: LayoutStore,
  bytes: Buffer,
  manifests: z.infer<typeof entry>[],
  source: ImagePath,
): Promise<string> {
  const stray = manifests.find(({ digest }) => !isDigest(digest));
  if (stray) throw store.invalid(`index.json lists ${quoted(stray.digest)}, which is not a digest`);
  const own = digestOf(bytes);
  const wanted = source.wanted === own ? undefined : source.wanted;
  // The digest may name one platform of a nested index, which index.json doesn't list.
  if (wanted && isDigest(wanted) && (await store.find(wanted))) return wanted;

  const images = manifests
    .map((one) => ({ ...one, names: NAME_ANNOTATIONS.flatMap((key) => one.annotations?.[key] ?? []) }))
    .filter((one) => !isAttachment(one));
  const matches = imagesMatching(images, wanted);
  if (!arePlatformsOfOne(matches)) return onlyImage(images, source).digest;
  store.manifests.set(own, Buffer.from(JSON.stringify({ manifests: matches })));
  return own;
}

/**
 * Whether an entry is a signature or an attestation. cosign, oras, BuildKit and containerd list those beside their
 * image.
 */
function isAttachment({ names, platform, annotations, artifactType }: Entry): boolean {
  return Boolean(
    (artifactType && !/\.(container\.image|image\.config)\.v1\+json$/.test(artifactType)) ||
      platform?.os === 'unknown' ||
      annotations?.['vnd.docker.reference.type'] ||
      annotations?.['io.containerd.manifest.subject'] ||
      /^dev\.cosignproject\.cosign\/(sigs|atts)$/.test(annotations?.kind ?? '') ||
      names.some((name) => /(^|:)sha256-[a-f0-9]{64}(\.\w+)?$/.test(name)),
  );
}

/**
 * Whether the entries are all platforms of one image. Some tools make index.json itself the index of a multi-platform
 * image.
 */
function arePlatformsOfOne(images: Entry[]): boolean {
  const platforms = images.flatMap(({ platform: one }) =>
    one?.architecture ? `${one.os}/${one.architecture}/${one.variant}` : [],
  );
  const names = new Set(images.map((image) => image.names.join()));
  return images.length > 1 && new Set(platforms).size === images.length && names.size === 1;
}

/**
 * Returns `digest`, or the digest of a saved platform if the usual platform is missing. `docker save` keeps the whole
 * index but only the platforms that were pulled, which on a Mac leaves out amd64.
 */
async function savedPlatformOf(store: LayoutStore, digest: string): Promise<string> {
  const manifest = parseManifest(await store.manifest(digest), `${store.name}@${digest}`);
  if (manifest.kind !== 'index') return digest;
  const usual = manifest.children.find(({ platform }) => platform === USUAL_PLATFORM) ?? manifest.children[0];
  if (!usual?.platform || (await store.find(usual.digest))) return digest;
  for (const child of manifest.children) if (await store.find(child.digest)) return child.digest;
  return digest;
}

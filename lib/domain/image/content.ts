import { digestOf } from './digest.ts';

/**
 * A platform, written as `os/architecture`. A node doesn't report its CPU variant, so variants count as one platform.
 */
export type Platform = string;

export interface PlatformImage {
  /** Null if the manifest names no platform. Such an image is taken to fit every node. */
  platform: Platform | null;
  manifest: string;
  /** The config's digest. Null for a schema 1 manifest, which has no config. */
  config: string | null;
}

/** The images that one digest contains. A digest's content never changes, so this can be cached for ever. */
export interface ImageContent {
  digest: string;
  images: PlatformImage[];
  /** True if some platforms may be missing, so the digest should be read from the registry again. */
  partial?: boolean;
}

/** The images that a node of this platform might run. With the platform unknown, that is all of them. */
export function imagesFor(content: ImageContent, platform: Platform | null): PlatformImage[] {
  if (platform === null) return content.images;
  const exact = content.images.filter((image) => image.platform === platform);
  return exact.length > 0 ? exact : content.images.filter((image) => image.platform === null);
}

export function configsOf(images: PlatformImage[]): string[] {
  return [...new Set(images.flatMap((image) => image.config ?? []))].sort();
}

/**
 * Returns an identifier for the content to roll to. The identifier comes from the config digests, so a new manifest
 * with the same config is not a new target.
 */
export function targetOf(images: PlatformImage[]): string {
  const [only, ...others] = [...new Set(images.map((image) => image.config ?? image.manifest))].sort();
  return only !== undefined && others.length === 0 ? only : digestOf([only, ...others].join());
}

/**
 * Returns the images within `content` that a digest names. The digest may be that of the index, a manifest or a config.
 */
export function imagesNamed(content: ImageContent, digest: string, platform: Platform | null): PlatformImage[] {
  if (content.digest === digest) return imagesFor(content, platform);
  return content.images.filter((image) => image.manifest === digest || image.config === digest);
}

export function configsBehind(digest: string, known: ImageContent[], platform: Platform | null): string[] {
  return configsOf(known.flatMap((content) => imagesNamed(content, digest, platform)));
}

/**
 * Whether each image of `digest`, on any platform, is a manifest of `base`. Equal configs are not enough for a signature's
 * purposes, since a manifest can put other layers under the same config.
 */
export function addsNoImage(digest: string, base: string, known: ImageContent[]): boolean {
  const wanted = known.findLast((content) => content.digest === digest);
  if (!wanted || wanted.partial || wanted.images.length === 0) return false;
  const present = known.flatMap((content) => imagesNamed(content, base, null)).map(({ manifest }) => manifest);
  return wanted.images.every(({ manifest }) => present.includes(manifest));
}

/**
 * Returns the known manifests that have one of these configs. A runtime may report a config digest, or an index that
 * the registry has dropped, while the registry still has a manifest with the same content.
 */
export function manifestsWith(configs: string[], known: ImageContent[]): string[] {
  return known
    .flatMap(({ images }) => images)
    .filter(({ config, manifest }) => config !== null && config !== manifest && configs.includes(config))
    .map(({ manifest }) => manifest);
}

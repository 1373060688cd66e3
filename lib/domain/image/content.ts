import { digestOf } from './digest.ts';

/** `os/architecture`. A node doesn't report its CPU variant, so variants count as one platform. */
export type Platform = string;

export interface PlatformImage {
  /** Null where the manifest doesn't say, which fits every node. */
  platform: Platform | null;
  manifest: string;
  /** Null for a schema 1 manifest, which has none. */
  config: string | null;
}

/** What one digest stands for. It never changes, so it can be remembered for good. */
export interface ImageContent {
  digest: string;
  images: PlatformImage[];
  /** Some platforms may be missing, so it is worth expanding again. */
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

/** Names the content to roll to: its config digest, so that a new manifest over it is no new target. */
export function targetOf(images: PlatformImage[]): string {
  const [only, ...others] = [...new Set(images.map((image) => image.config ?? image.manifest))].sort();
  return only !== undefined && others.length === 0 ? only : digestOf([only, ...others].join());
}

/** The images that a digest denotes within this content, be it the index's, a manifest's or a config's. */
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

/** A runtime may report a config digest or a forgotten index, while a manifest with that content is still there. */
export function manifestsWith(configs: string[], known: ImageContent[]): string[] {
  return known
    .flatMap(({ images }) => images)
    .filter(({ config, manifest }) => config !== null && config !== manifest && configs.includes(config))
    .map(({ manifest }) => manifest);
}

import { readPathCatalog } from '../../adapters/content/catalog/path.ts';
import { type ImagePath, savedImageAt } from '../../adapters/content/layout/source.ts';
import type { localImages } from '../../adapters/registry/local-images.ts';
import { formatReference, type Reference } from '../../domain/image/reference.ts';
import type { Reads } from '../../reconcile/content/image-reads.ts';
import type { Part } from '../../reconcile/content/read-image.ts';
import type { FindImage } from '../../reconcile/impact/images.ts';
import type { Side } from './compare.ts';

/** Reads the paths and images that one command names, with this machine's files and registry logins. */
export class LocalContent {
  readonly withImage: ReturnType<typeof localImages>;
  readonly #reads: Reads;
  readonly #sides = new Map<string, Promise<Side>>();

  constructor(withImage: ReturnType<typeof localImages>, reads: Reads) {
    this.withImage = withImage;
    this.#reads = reads;
  }

  /** Resolves each path or tag once, so that every cluster of a fleet is compared with the same content. */
  async side(source: string | Reference, part: Part = {}): Promise<Side> {
    const saved = typeof source === 'string' ? await savedImageAt(source) : null;
    const key = JSON.stringify(typeof source === 'string' && !saved ? source : [source, part]);
    const side = this.#sides.get(key) ?? (saved ? readSaved(saved, part) : this.#read(source, part, key));
    this.#sides.set(key, side);
    return side;
  }

  readonly findImage: FindImage = (image) =>
    this.withImage(image, async (repository, digest, route, unmirrored) => {
      const { resolve } = await import('../../adapters/registry/lookups.ts');
      const { bundleIn, readBundle } = await import('../../reconcile/content/read-bundle.ts');
      await resolve(repository, { ...route, digest });
      const source = `${repository.name} from this machine`;
      const request = {
        who: `bundle ${digest}`,
        source,
        waitMs: Number.POSITIVE_INFINITY,
        digest,
        open: () => repository,
      };
      return { unmirrored, readBundle: async () => bundleIn(await readBundle(this.#reads, request)) };
    });

  async #read(source: string | Reference, part: Part, who: string): Promise<Side> {
    if (typeof source === 'string') return { label: source, catalog: await readPathCatalog(source), isPath: true };
    // Import this late, because it loads the registry client, which is slow.
    const { catalogIn, readImage } = await import('../../reconcile/content/read-image.ts');
    return this.withImage(source, async (repository, digest, route) => {
      // A cluster may have a login that this machine lacks, so a read from this machine has its own `source`.
      const asking = { who, source: `${repository.name} from this machine`, waitMs: Number.POSITIVE_INFINITY };
      const content = await readImage(this.#reads, { ...asking, ...part, whole: true, digest, open: () => repository });
      return { label: formatReference({ ...route, digest }), catalog: catalogIn(content) };
    });
  }
}

/**
 * Reads a layout or an archive. This bypasses the cache of digests, where an intact copy of the image would hide damage
 * in this copy.
 */
async function readSaved(source: ImagePath, { platform = null, catalogDir }: Part): Promise<Side> {
  const { withSavedImage } = await import('../../adapters/content/layout/saved-image.ts');
  const { readImageCatalog } = await import('../../adapters/content/catalog/image.ts');
  return withSavedImage(
    source,
    async (blobs, digest) => ({
      label: `${source.path}@${digest}`,
      catalog: await readImageCatalog(blobs, digest, { platform, catalogDir }),
    }),
    platform,
  );
}

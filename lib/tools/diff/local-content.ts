import { readPathCatalog } from '../../adapters/content/catalog/path.ts';
import type { localImages } from '../../adapters/registry/local-images.ts';
import { formatReference, type Reference } from '../../domain/image/reference.ts';
import type { Reads } from '../../reconcile/content/image-reads.ts';
import { catalogIn, type Part, readImage } from '../../reconcile/content/read-image.ts';
import type { Side } from './compare.ts';

/** The paths and images that one command names, as this machine reaches them. */
export class LocalContent {
  readonly withImage: ReturnType<typeof localImages>;
  readonly #reads: Reads;
  readonly #sides = new Map<string, Promise<Side>>();

  constructor(withImage: ReturnType<typeof localImages>, reads: Reads) {
    this.withImage = withImage;
    this.#reads = reads;
  }

  /** Resolves each path or tag once, so that every cluster of a fleet is compared with the same content. */
  side(source: string | Reference, part: Part = {}): Promise<Side> {
    const key = JSON.stringify(typeof source === 'string' ? source : [source, part]);
    const side = this.#sides.get(key) ?? this.#read(source, part, key);
    this.#sides.set(key, side);
    return side;
  }

  async #read(source: string | Reference, part: Part, who: string): Promise<Side> {
    if (typeof source === 'string') return { label: source, catalog: await readPathCatalog(source), isPath: true };
    return this.withImage(source, async (repository, digest, route) => {
      // A cluster may have a login that this machine lacks, so they count as different sources.
      const asking = { who, source: `${repository.name} from this machine`, waitMs: Number.POSITIVE_INFINITY };
      const content = await readImage(this.#reads, { ...asking, ...part, whole: true, digest, open: () => repository });
      return { label: formatReference({ ...route, digest }), catalog: catalogIn(content) };
    });
  }
}

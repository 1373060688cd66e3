import type { Unpacking } from '../../adapters/content/catalog/catalogd.ts';
import { ArchiveError } from '../../adapters/content/layers/archive-error.ts';
import type { KubeApi } from '../../adapters/kube/api.ts';
import { listCatalogs, listClusterCatalogs } from '../../adapters/kube/catalogs.ts';
import { Nodes } from '../../adapters/kube/nodes.ts';
import type { Found, ImageSources } from '../../adapters/registry/image-sources.ts';
import { asPollerError, hasCode, PollerError } from '../../base/errors.ts';
import { configsBehind, type ImageContent, manifestsWith } from '../../domain/image/content.ts';
import { type ImageID, parseImageID } from '../../domain/image/digest.ts';
import { parseReference, type Reference } from '../../domain/image/reference.ts';
import { type AnyCatalog, imageOf, isClusterCatalog } from '../../domain/olm/catalog.ts';
import type { Secrets } from '../../domain/olm/catalog-pods.ts';
import { namespacedName } from '../../domain/resolution/tenant.ts';
import type { BundleReading } from '../../domain/rights/demands.ts';
import type { Pass } from '../context.ts';
import type { ImpactSite, Other } from '../impact/assess.ts';
import type { Content, Reads } from './image-reads.ts';
import { bundleIn, readBundle } from './read-bundle.ts';
import { graphIn, type ImageRequest, type Part, readImage } from './read-image.ts';
import { NO_SECRETS, type Serving, servingOf } from './serving.ts';

/** The advice for a check that ended before an image was read. */
export const READ_WITH_LONGER_TIMEOUT =
  'run the sync command with a longer --timeout, and later checks reuse what it reads';

interface ReaderOptions {
  api: KubeApi;
  sources: ImageSources;
  reads: Reads;
  nodes?: Nodes;
  /** Names the cluster and the catalog that the images are read for. */
  who: string;
  /** How much longer to wait for an image. By default the reader waits until the read ends. */
  waitMs?: () => number;
  ended?: AbortSignal | undefined;
}

/** A manifest or an index, and the registry host to ask for it. */
type Located = Pick<Found, 'lookup' | 'digest'>;

/** An image that a catalog has pulled, with what the caller knows about it. */
interface Pulled {
  id: ImageID;
  /** Finds the registry host that has this digest. With null, it looks up the catalog's own image reference instead. */
  find(digest: string | null): Promise<Located>;
  /** The image's config digests. By default they are looked up in `seen`. */
  configs?: string[];
  /** What other digests of the repository contain. One of them may have the same content. */
  seen?: ImageContent[];
  /** The digest to keep the content under in `known`. By default, the digest that was read. */
  name?: string;
}

/**
 * `stillReading` means that the wait ended before the read did. The daemon goes on reading, so its next pass should ask
 * again.
 */
export type UnpackCheck = Unpacking & { stillReading?: true };

/** Reads what the catalogs of one cluster serve, or would serve. */
export class CatalogReader {
  /** Content that this reader has read or was given, by `contentKey`. It is not read again. */
  readonly known = new Map<string, Content>();
  /** The keys that were asked for. */
  readonly used = new Set<string>();
  readonly #options: ReaderOptions;
  readonly #nodes: Nodes;
  readonly #secrets = new Map<string, Secrets>();

  constructor(options: ReaderOptions) {
    this.#options = options;
    this.#nodes = options.nodes ?? new Nodes(options.api);
  }

  /** `use` says what the image is for. Asking for another image for the same use abandons the earlier read. */
  async read(use: string, image: Located, part: Part, name = image.digest): Promise<Content> {
    const key = contentKey(name, part.catalogDir);
    const known = this.known.get(key);
    const content = known && (known.catalog || !part.whole) ? known : await this.#readImage(use, image, part);
    this.known.set(key, content);
    this.used.add(key);
    return content;
  }

  /**
   * Reads a pulled image by its own digest, or else by another manifest with the same config.
   * Null if the registry has none of them. Throws if the registry may have one that could not be read.
   */
  async readPulled(use: string, pulled: Pulled, part: Part): Promise<Content | null> {
    const { id, find, seen, name } = pulled;
    let failure: unknown;
    const attempt = async (which: string, locate: () => Promise<Located>): Promise<Content | null> => {
      try {
        return await this.read(`${use} ${which}`, await locate(), part, name);
      } catch (error) {
        if (hasCode(error, 'still-reading')) throw error;
        if (!hasCode(error, 'not-found', 'blocked')) failure ??= error;
        return null;
      }
    };
    const own = id.bare ? null : await attempt('own', () => find(id.digest));
    if (own) return own;

    // The imageID was of no use, so look for the same content through the catalog's own reference. A runtime may report
    // a config digest, or an index that the registry has forgotten. A cluster may also mirror a tag but not its
    // digests.
    const { lookup, digest } = await find(null);
    const contents = seen ?? [await lookup.content({ digest, bare: false })].filter((one) => one !== null);
    const configs = pulled.configs ?? [id.digest, ...configsBehind(id.digest, contents, part.platform ?? null)];
    for (const [index, manifest] of [...new Set(manifestsWith(configs, contents))].entries()) {
      const content = await attempt(`${index}`, async () => ({ lookup, digest: manifest }));
      if (content) return content;
    }
    if (failure) throw failure;
    return null;
  }

  serving(catalog: AnyCatalog): Promise<Serving> {
    return servingOf(this.#options.api, this.#nodes, catalog);
  }

  /**
   * Reads the content that a catalog serves. If that image can't be found, this reads the catalog's tag instead, and
   * `exact` is false.
   */
  async servedBy(catalog: AnyCatalog): Promise<Other> {
    const image = imageOf(catalog);
    if (!image) throw new PollerError('no-image', `Catalog ${catalog.metadata.name} runs no image that could be read.`);
    const reference = parseReference(image);
    const key = isClusterCatalog(catalog) ? catalog.metadata.name : namespacedName(catalog.metadata);
    const { imageID, secrets, node, catalogDir } = await this.serving(catalog);
    this.#secrets.set(key, secrets);
    const find = (digest: string | null): Promise<Found> =>
      this.#options.sources.find(digest ? { ...reference, digest } : reference, secrets);
    const part = { platform: node.platform, catalogDir };
    const id = parseImageID(imageID ?? '');
    const pulled = id && (await this.readPulled(key, { id, find }, part));
    if (pulled) return { graph: graphIn(pulled), exact: true };
    if (reference.digest) throw new PollerError('not-found', `The registry lacks ${imageID}.`);
    return { graph: graphIn(await this.read(key, await find(null), part)), exact: false };
  }

  /** What the CatalogSource `namespace/name`, or the ClusterCatalog `name`, serves. */
  readonly served = async (key: string): Promise<Other> => {
    const { api } = this.#options;
    const [first, second] = key.split('/');
    const all = await (second === undefined ? listClusterCatalogs(api) : listCatalogs(api, first));
    const catalog = all?.find(({ metadata }) => metadata.name === (second ?? first));
    if (!catalog) throw new PollerError('not-found', `There is no catalog ${key}.`);
    return this.servedBy(catalog);
  };

  /** Says whether catalogd would unpack and serve `image`, which is `REPOSITORY@DIGEST`. Never throws. */
  async checkUnpacks(image: string): Promise<UnpackCheck> {
    try {
      const found = await this.#options.sources.find(byDigest(image), NO_SECRETS);
      const { unpacking, problems } = await this.#readImage('unpack', found, {});
      return unpacking ?? { kind: 'unknown', cause: `${problems[0]}` };
    } catch (error) {
      const { code, message: cause } = asPollerError(error);
      if (error instanceof ArchiveError) return { kind: 'broken', cause };
      return { kind: 'unknown', cause, ...(code === 'still-reading' && { stillReading: true }) };
    }
  }

  /**
   * Returns a function that finds a bundle's image. That function uses the pull secrets of the catalog that offers the
   * image, as OLM's unpack Job does.
   */
  imageFinder(own: Secrets): NonNullable<ImpactSite['findImage']> {
    return async (image, catalog) => {
      const found = await this.#options.sources.find(image, this.#secrets.get(catalog) ?? own);
      return { unmirrored: found.unmirrored, readBundle: () => this.#readBundle(found) };
    };
  }

  async #readBundle(image: Located): Promise<BundleReading> {
    const key = `bundle ${image.digest}`;
    const content = this.known.get(key) ?? (await readBundle(this.#options.reads, this.#requestFor(key, image)));
    this.known.set(key, content);
    this.used.add(key);
    return bundleIn(content);
  }

  #readImage(use: string, image: Located, part: Part): Promise<Content> {
    return readImage(this.#options.reads, { ...this.#requestFor(use, image), ...part });
  }

  #requestFor(use: string, { lookup, digest }: Located): ImageRequest {
    const { who, waitMs = () => Number.POSITIVE_INFINITY, ended } = this.#options;
    const asking = { who: `${who} ${use}`, source: lookup.repository.name, waitMs: waitMs(), ended };
    return { ...asking, digest, open: lookup.reopen };
  }
}

/** The reader for one catalog's checks in a pass. It waits for an image only as long as the host allows. */
export function readerFor(pass: Pass, catalogUid: string): CatalogReader {
  const { cluster, clock, options } = pass;
  const waitMs = (): number => (options.readUntil ?? options.waitUntil) - clock.now();
  return new CatalogReader({ ...pass, who: `${cluster} ${catalogUid}`, waitMs });
}

/** A `find` that asks only the host that has already answered for the catalog's tag. */
export function onHostOf(found: Located): Pulled['find'] {
  return async (digest) => ({ ...found, digest: digest ?? found.digest });
}

export function contentKey(digest: string, catalogDir: string | undefined): string {
  return `${digest} ${catalogDir ?? ''}`;
}

function byDigest(image: string): Reference {
  const reference = parseReference(image);
  if (reference.digest) return reference;
  throw new PollerError('internal', `${image} names no digest, so its content may change after the check.`);
}

import type { KubeApi } from '../../adapters/kube/api.ts';
import { getCatalog, listClusterCatalogs } from '../../adapters/kube/catalogs.ts';
import type { ImageSources } from '../../adapters/registry/image-sources.ts';
import { asPollerError, PollerError } from '../../base/errors.ts';
import { minorLabel, type OpenShiftMinor } from '../../domain/catalog/max-openshift.ts';
import { formatReference, type Reference } from '../../domain/image/reference.ts';
import { type AnyCatalog, argumentFor, isClusterCatalog } from '../../domain/olm/catalog.ts';
import { nextImageOf } from '../../domain/readiness/next-image.ts';
import type { Content, Reads } from '../../reconcile/content/image-reads.ts';
import { graphIn } from '../../reconcile/content/read-image.ts';
import { CatalogReader } from '../../reconcile/content/reader.ts';
import type { Other } from '../../reconcile/impact/assess.ts';

/** What one catalog would be on the target version of OpenShift. */
interface Outlook {
  /** The catalog's image for that version. Null if it has none, or if the image is not known. */
  image: string | null;
  /**
   * The content of that image. Null if the catalog has no such image, and an error if the image could not be worked out
   * or read.
   */
  content: Other | PollerError | null;
  notes: string[];
}

/**
 * Wraps `reads` to keep every image's content until the command ends. The normal cache is too small for two tags of
 * every catalog in a fleet.
 */
export function keepingAll(reads: Reads): Reads {
  const kept = new Map<string, Content>();
  return {
    outlivesPass: reads.outlivesPass,
    async read(asking, start) {
      const content = kept.get(asking.key) ?? (await reads.read(asking, start));
      if (content) kept.set(asking.key, content);
      return content;
    },
  };
}

/**
 * Reads one cluster's catalogs, both as they are now and as they would be on the target version of OpenShift. A
 * CatalogSource's key is `namespace/name`, and a ClusterCatalog's key is its name.
 */
export class CatalogOutlooks {
  readonly #api: KubeApi;
  readonly #sources: ImageSources;
  readonly #reader: CatalogReader;
  readonly #target: OpenShiftMinor;

  constructor(site: { api: KubeApi; sources: ImageSources; reads: Reads; who: string }, target: OpenShiftMinor) {
    this.#api = site.api;
    this.#sources = site.sources;
    this.#reader = new CatalogReader(site);
    this.#target = target;
  }

  readonly now = oncePerKey(async (key): Promise<Other> => this.#reader.servedBy(await this.#find(key)));

  /** Returns what a catalog would serve on the target version of OpenShift. */
  readonly later = async (key: string): Promise<Other> => {
    const { content } = await this.outlook(key);
    if (content instanceof PollerError) throw content;
    return content ?? this.now(key);
  };

  /** Never throws. A failure is returned in the outlook's `content`. */
  readonly outlook = oncePerKey(async (key): Promise<Outlook> => {
    const notes: string[] = [];
    let image: string | null = null;
    try {
      const catalog = await this.#find(key);
      const next = nextImageOf(catalog, this.#target);
      if ('unknown' in next) throw new PollerError('no-image', `For catalog ${key}, ${next.unknown}.`);
      if (next.note) notes.push(next.note);
      image = next.reference && formatReference(next.reference);
      return { image, notes, content: next.reference && (await this.#read(key, catalog, next.reference, notes)) };
    } catch (error) {
      return { image, notes, content: asPollerError(error) };
    }
  });

  readonly #find = oncePerKey(async (key): Promise<AnyCatalog> => {
    const [first = '', second] = key.split('/');
    const found =
      second === undefined
        ? (await listClusterCatalogs(this.#api))?.find(({ metadata }) => metadata.name === first)
        : second && (await getCatalog(this.#api, first, second));
    if (found) return found;
    throw new PollerError('not-found', `There is no catalog ${key}.`);
  });

  async #read(key: string, catalog: AnyCatalog, reference: Reference, notes: string[]): Promise<Other> {
    const { secrets, node, catalogDir } = await this.#reader.serving(catalog);
    const image = formatReference(reference);
    const found = await this.#sources.find(reference, secrets);
    if (found.unmirrored) {
      notes.push(
        `Catalog ${argumentFor(catalog.metadata)} is mirrored, but only its source has ${image}. Mirror that tag before the upgrade to ${minorLabel(this.#target)}.`,
      );
    }
    const content = await this.#reader.read(`${key} next`, found, { platform: node.platform, catalogDir });
    const graph = graphIn(content);
    const { unpacking, problems } = content;
    const fault = isClusterCatalog(catalog) ? unpacking?.kind !== 'unpacks' && unpacking?.cause : problems[0];
    if (fault) throw new PollerError('not-a-catalog', `${image} might not work as a catalog: ${fault}`);
    return { graph, exact: true };
  }
}

function oncePerKey<T>(read: (key: string) => Promise<T>): (key: string) => Promise<T> {
  const answers = new Map<string, Promise<T>>();
  return (key) => {
    const answer = answers.get(key) ?? read(key);
    answers.set(key, answer);
    return answer;
  };
}

import pLimit from 'p-limit';
import * as z from 'zod';
import type { KubeApi, PagingOptions } from '../../adapters/kube/api.ts';
import { CSVS, NAMESPACES } from '../../adapters/kube/resources.ts';
import { hasCode, PollerError } from '../../base/errors.ts';
import { COPIED_FROM, NAMESPACE_NAME } from '../../domain/olm/labels.ts';
import { familiesOf, suspectsAmong } from './compare.ts';
import { type Csv, csvSchemas, isCopy, originOf, type Place, placeKey, TARGETS } from './csv.ts';

// Even a CSV's metadata is large: its annotations hold examples, and managedFields mirrors its spec.
const METADATA_PAGE = { metadataOnly: true, pageSize: 200 };
const WHOLE_PAGE = { pageSize: 50 };
/** Beyond this many objects, listing is cheaper than asking for each. */
const MOST_GETS = 500;
/**
 * One list for each namespace is cheaper than one for the cluster if a namespace has at least CSVS_WORTH_A_LIST CSVs on
 * average, and there are at most MOST_LISTS namespaces.
 */
const [CSVS_WORTH_A_LIST, MOST_LISTS] = [5, 2000];
const named = z.object({ metadata: z.object({ name: z.string() }) }).transform(({ metadata }) => metadata.name);
const version = z
  .object({ metadata: z.object({ namespace: z.string(), name: z.string(), resourceVersion: z.string() }) })
  .transform(({ metadata }): [string, string] => [placeKey(metadata), metadata.resourceVersion]);

/**
 * The CSVs of a cluster, or those of some namespaces together with their originals. A CSV is read in full only if its
 * metadata is not enough.
 */
export class CsvInventory {
  /** The CSVs that have been read, keyed by `namespace/name`. */
  readonly csvs = new Map<string, Csv>();
  /** The keys of the originals that we may not read. Nothing is known about them, not even whether they exist. */
  readonly hidden = new Set<string>();
  readonly unchecked = new Set<string>();
  /** False if originals in other namespaces are known only through the copies that name them. */
  knowsAllOriginals = true;
  readonly #api: KubeApi;
  readonly #namespaces: string[];
  /** The namespaces to list one by one. If this is empty, one list covers the whole cluster. */
  #parts: string[];
  readonly #schemas = csvSchemas();
  readonly #limit = pLimit(8);

  /** An empty `namespaces` means all namespaces. */
  constructor(api: KubeApi, namespaces: string[]) {
    this.#api = api;
    this.#namespaces = namespaces;
    this.#parts = namespaces;
  }

  covers(namespace: string): boolean {
    return this.#namespaces.length === 0 || this.#namespaces.includes(namespace);
  }

  get copies(): Csv[] {
    return [...this.csvs.values()].filter((csv) => isCopy(csv) && this.covers(csv.namespace));
  }

  get originals(): Csv[] {
    return [...this.csvs.values()].filter((csv) => !isCopy(csv));
  }

  originalOf(copy: Csv): Csv | undefined {
    const found = this.csvs.get(placeKey({ namespace: originOf(copy), name: copy.name }));
    return found && !isCopy(found) ? found : undefined;
  }

  async read(deep: boolean): Promise<void> {
    if (this.#namespaces.length > 0) await this.#listOriginals();
    const schema = deep ? this.#schemas.whole : this.#schemas.metadata;
    const page = {
      ...(deep ? WHOLE_PAGE : METADATA_PAGE),
      enough: (first: Csv[]) => this.#splitIfCheaper(first),
      // A cached list is safe here, because any CSV that looks wrong is read again from etcd.
      cached: !deep && this.#namespaces.length === 0,
    };
    for (const csv of await this.#list(schema, page)) this.csvs.set(placeKey(csv), csv);
    await this.#readOriginals();
    const asked = new Set<string>();
    for (;;) {
      const suspects = familiesOf(this.copies)
        .flatMap((siblings) => suspectsAmong(siblings, this.originalOf(siblings[0])))
        .filter((copy) => !asked.has(placeKey(copy)));
      if (suspects.length === 0) return;
      for (const copy of suspects) asked.add(placeKey(copy));
      await this.#readCopies(suspects);
    }
  }

  /** Returns the current resourceVersion of each of these CSVs that still exists. */
  async versionsOf(places: Place[]): Promise<Map<string, string>> {
    const many = places.length > MOST_GETS;
    const listed = many ? await this.#list(version, METADATA_PAGE) : [];
    const rest = places.filter(({ namespace }) => !many || !this.covers(namespace));
    const got = await this.#limit.map(rest, ({ namespace, name }) =>
      this.#api.get({ resource: CSVS, namespace, name }, version, { metadataOnly: true }),
    );
    return new Map([...listed, ...got.filter((entry) => entry !== null)]);
  }

  async #list<T>(schema: z.ZodType<T>, { enough, ...page }: PagingOptions<T>): Promise<T[]> {
    try {
      if (this.#parts.length === 0) {
        const all = await this.#api.list({ resource: CSVS }, schema, {
          ...page,
          cached: false,
          ...(enough && { enough }),
        });
        if (this.#parts.length === 0) return all;
      }
      const list = (namespace: string): Promise<T[]> => this.#api.list({ resource: CSVS, namespace }, schema, page);
      return (await this.#limit.map(this.#parts, list)).flat();
    } catch (error) {
      this.#limit.clearQueue();
      if (!hasCode(error, 'not-found')) throw error;
      throw new PollerError(
        'not-found',
        'This cluster has no ClusterServiceVersions API. Check that the cluster runs OLM v0.',
      );
    }
  }

  /**
   * Decides from the first page whether to list each namespace separately. A list from etcd makes the server decode
   * every CSV whole. Its cache is ten times cheaper but has no pages, so it is asked for one namespace at a time.
   */
  async #splitIfCheaper(firstPage: Csv[]): Promise<boolean> {
    if (firstPage.length < new Set(firstPage.map(({ namespace }) => namespace)).size * CSVS_WORTH_A_LIST) return false;
    try {
      const namespaces = await this.#api.list({ resource: NAMESPACES }, named, { metadataOnly: true });
      if (namespaces.length <= MOST_LISTS) this.#parts = namespaces;
    } catch (error) {
      if (!hasCode(error, 'forbidden')) throw error;
    }
    return this.#parts.length > 0;
  }

  async #listOriginals(): Promise<void> {
    try {
      const options = { ...METADATA_PAGE, labelSelector: `!${COPIED_FROM}` };
      for (const csv of await this.#api.list({ resource: CSVS }, this.#schemas.metadata, options)) {
        if (!this.covers(csv.namespace)) this.csvs.set(placeKey(csv), csv);
      }
    } catch (error) {
      if (!hasCode(error, 'forbidden', 'not-found')) throw error;
      this.knowsAllOriginals = false;
    }
  }

  /**
   * Reads in full the originals that copies name, and those that should have copies. An operator that watches only its
   * own namespace is skipped.
   */
  async #readOriginals(): Promise<void> {
    const named = this.copies.map((copy) => ({ namespace: originOf(copy), name: copy.name }));
    const due = this.originals.filter(({ namespace, annotations }) => annotations.get(TARGETS) !== namespace);
    const places = new Map([...named, ...due].map((place) => [placeKey(place), place]));
    await this.#limit.map(places.values(), async (place) => {
      // Validate the namespace, because it comes from an annotation that may hold any text, and it goes into a URL
      // path.
      if (!NAMESPACE_NAME.test(place.namespace) || this.csvs.get(placeKey(place))?.content) return;
      try {
        await this.#readWhole(place);
      } catch (error) {
        if (!hasCode(error, 'forbidden')) throw error;
        this.hidden.add(placeKey(place));
        this.unchecked.add(`Copies from ${place.namespace} were not checked. ${error.message}`);
      }
    });
  }

  async #readCopies(copies: Csv[]): Promise<void> {
    if (copies.length <= MOST_GETS) return void (await this.#limit.map(copies, (copy) => this.#readWhole(copy)));
    const listed = new Map((await this.#list(this.#schemas.whole, WHOLE_PAGE)).map((csv) => [placeKey(csv), csv]));
    for (const copy of this.copies) this.#replace(copy, listed.get(placeKey(copy)));
  }

  async #readWhole({ namespace, name }: Place): Promise<void> {
    this.#replace({ namespace, name }, await this.#api.get({ resource: CSVS, namespace, name }, this.#schemas.whole));
  }

  #replace(place: Place, csv: Csv | null | undefined): void {
    if (csv) this.csvs.set(placeKey(place), csv);
    else this.csvs.delete(placeKey(place));
  }
}

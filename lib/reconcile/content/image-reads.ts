import { setMaxListeners } from 'node:events';
import pLimit from 'p-limit';
import type { Unpacking } from '../../adapters/content/catalog/catalogd.ts';
import { LIMITS } from '../../adapters/registry/limits.ts';
import { PollerError } from '../../base/errors.ts';
import { formatDuration, HOUR, SECOND } from '../../base/time.ts';
import type { Catalog } from '../../domain/catalog/model.ts';
import type { UpgradeGraph } from '../../domain/resolution/graph.ts';
import type { V1Problem } from '../../domain/resolution/v1/problems.ts';
import type { BundleReading } from '../../domain/rights/demands.ts';

/** What is kept of an index image, or of a bundle image. */
export interface Content {
  /** Null if it can't be read, now or later. */
  graph: UpgradeGraph | null;
  problems: string[];
  v1Problems?: V1Problem[] | undefined;
  /** Absent if the read ended before this was known. */
  unpacking?: Unpacking | undefined;
  /** Only present if the whole catalog was asked for. */
  catalog?: Catalog | undefined;
  /** Only present for a bundle image. */
  bundle?: BundleReading | undefined;
}

export interface Asking {
  /** One use of one catalog's. Asking for another `key` gives the last one up. */
  who: string;
  /** Names the content by its digest, so it is the same in every cluster and mirror. */
  key: string;
  /** Where this asker would get it. A failure elsewhere says nothing of that. */
  source: string;
  waitMs: number;
  /** The end of the asker's pass. */
  ended?: AbortSignal | undefined;
}

interface Read {
  key: string;
  source: string;
  askedAt: number;
  result: Promise<Content>;
  cancel: AbortController;
  /** Zero until it is done. */
  bundles: number;
}

export type Reads = Pick<ImageReads, 'read' | 'outlivesPass'>;

/** Even a pass with no time to spare waits this long, which is enough for most images. */
const SHORTEST_WAIT = 10 * SECOND;
const READS_AT_ONCE = 2;
/** About 30 MB, and three of the largest public catalogs. */
const BUNDLES_KEPT = 20_000;

/** The cache of catalog content. Each index image is read once for all who ask, and only a few at a time. */
export class ImageReads {
  /** The daemon's go on between passes, so a large or slow one holds up nothing. */
  readonly outlivesPass: boolean;
  readonly #stop: AbortSignal | undefined;
  readonly #limit = pLimit(READS_AT_ONCE);
  /** Under way or done, the least recently asked for first. */
  readonly #reads = new Map<string, Read>();
  readonly #awaited = new Map<string, Read>();

  /** With `stop`, reads go on until it ends them all. Without, each ends with the last pass that wants it. */
  constructor(stop?: AbortSignal) {
    this.#stop = stop;
    this.outlivesPass = stop !== undefined;
  }

  /** Starts a read, or joins it. Undefined if it has not ended within `waitMs`. */
  async read(
    asking: Asking,
    start: (signal: AbortSignal) => Promise<Content>,
    id = asking.key,
  ): Promise<Content | undefined> {
    const { who, key, source, waitMs, ended } = asking;
    const began = performance.now();
    let read = this.#awaited.get(who);
    if (read?.key !== key) {
      const joined = this.#reads.get(id) ?? this.#start(id, asking, start);
      this.#release(who, joined);
      this.#reads.delete(id);
      this.#reads.set(id, joined);
      const leave = this.#leaving(who, joined.askedAt);
      // Nobody may come for the result, as when the catalog has been deleted.
      if (this.outlivesPass) setTimeout(leave, 8 * 24 * HOUR).unref();
      else if (ended) {
        setMaxListeners(0, ended);
        ended.addEventListener('abort', leave, { once: true });
      }
      read = joined;
    }

    const { result, askedAt } = read;
    const shortest = askedAt + SHORTEST_WAIT - began;
    let timer: NodeJS.Timeout | undefined;
    const [outcome] = await new Promise<PromiseSettledResult<Content>[]>((resolve) => {
      timer = setTimeout(resolve, Math.min(2 ** 31 - 1, Math.max(1, shortest, this.outlivesPass ? 0 : waitMs)), []);
      Promise.allSettled([result]).then(resolve);
    });
    clearTimeout(timer);
    if (!outcome) return undefined;
    this.#awaited.delete(who);
    if (outcome.status === 'fulfilled' || read.source === source) return result;
    return this.read({ ...asking, waitMs: waitMs - (performance.now() - began) }, start, `${key} ${source}`);
  }

  #start(id: string, { key, source }: Asking, start: (signal: AbortSignal) => Promise<Content>): Read {
    const cancel = new AbortController();
    const signal = AbortSignal.any([cancel.signal, ...(this.#stop ? [this.#stop] : [])]);
    const result = this.#limit(async () => {
      signal.throwIfAborted();
      const message = `The image was not read within ${formatDuration(LIMITS.readMs)}. Check the registry and the network path to it.`;
      const deadline = setTimeout(() => cancel.abort(new PollerError('out-of-time', message)), LIMITS.readMs).unref();
      try {
        return await start(signal);
      } catch (error) {
        throw signal.reason instanceof PollerError ? signal.reason : error;
      } finally {
        clearTimeout(deadline);
      }
    });
    const read = { key, source, askedAt: performance.now(), result, cancel, bundles: 0 };
    result.then(
      ({ graph, bundle }) => {
        // A bundle of a catalog takes about 1,500 bytes.
        const own = bundle ? Math.ceil(JSON.stringify(bundle).length / 1500) : 100;
        read.bundles = (graph?.packages ?? []).reduce((sum, { bundles }) => sum + bundles.length, own);
        this.#trim(read);
      },
      () => this.#reads.get(id) === read && this.#reads.delete(id),
    );
    return read;
  }

  /** It holds no read, since its timer outlasts it by days. */
  #leaving(who: string, askedAt: number): () => void {
    return () => {
      if (this.#awaited.get(who)?.askedAt === askedAt) this.#release(who);
    };
  }

  /** A read that nobody waits for any more is cut off. */
  #release(who: string, next?: Read): void {
    const last = this.#awaited.get(who);
    if (next) this.#awaited.set(who, next);
    else this.#awaited.delete(who);
    if (!last || last.bundles > 0 || [...this.#awaited.values()].includes(last)) return;
    for (const [id, read] of this.#reads) if (read === last) this.#reads.delete(id);
    last.cancel.abort();
  }

  #trim(newest: Read): void {
    let kept = [...this.#reads.values()].reduce((sum, { bundles }) => sum + bundles, 0);
    for (const [id, read] of this.#reads) {
      if (kept <= BUNDLES_KEPT || read.bundles === 0 || read === newest) continue;
      kept -= read.bundles;
      this.#reads.delete(id);
    }
  }
}

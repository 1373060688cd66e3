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
  /** Null if the image holds no readable catalog. Reading the image again would not change that. */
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
  /**
   * Identifies the asker, which is one use of an image for one catalog. If the same asker asks for another `key`, it
   * gives up its earlier read.
   */
  who: string;
  /** Names the content by its digest, so the key is the same in every cluster and mirror. */
  key: string;
  /**
   * The repository from which this asker would download the image. If a shared read from another repository fails, this
   * one is still tried.
   */
  source: string;
  waitMs: number;
  /** Aborts when the asker's pass ends. */
  ended?: AbortSignal | undefined;
}

interface Read {
  key: string;
  source: string;
  askedAt: number;
  result: Promise<Content>;
  cancel: AbortController;
  /** The size of the result in the cache, counted in bundles. Zero until the read is done. */
  bundles: number;
}

export type Reads = Pick<ImageReads, 'read' | 'outlivesPass'>;

/** Even a pass with no time to spare waits this long, which is enough for most images. */
const SHORTEST_WAIT = 10 * SECOND;
const READS_AT_ONCE = 2;
/**
 * The size of the cache. This many bundles take about 30 MB, which is enough for three of the largest public catalogs.
 */
const BUNDLES_KEPT = 20_000;

/** The cache of catalog content. Each index image is read once for all who ask, and only a few at a time. */
export class ImageReads {
  /** True in the daemon, where reads go on between passes, so that a large or slow image delays nothing. */
  readonly outlivesPass: boolean;
  readonly #stop: AbortSignal | undefined;
  readonly #limit = pLimit(READS_AT_ONCE);
  /** The reads that are under way or done. The read that was least recently asked for comes first. */
  readonly #reads = new Map<string, Read>();
  readonly #awaited = new Map<string, Read>();

  /**
   * With `stop`, reads go on between passes until that signal aborts. Without `stop`, a read ends with the last pass
   * that wants it.
   */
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
      // The asker might never come back for the result, for example if its catalog is deleted. So drop its claim in the
      // end.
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

  /**
   * Returns a function that drops an asker's claim on a read. That function must not refer to the read itself, because
   * a timer keeps the function in memory for days.
   */
  #leaving(who: string, askedAt: number): () => void {
    return () => {
      if (this.#awaited.get(who)?.askedAt === askedAt) this.#release(who);
    };
  }

  /** Ends an asker's wait for its last read, and cancels that read if it is unfinished and nobody else waits for it. */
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

import type { DestinationStream } from 'pino';
import { logger } from '../../adapters/telemetry/json-log.ts';
import type { Metrics } from '../../adapters/telemetry/prometheus.ts';
import { MINUTE } from '../../base/time.ts';
import { countsOf, type Preflight, type PreflightItem, tally } from '../../domain/preflight/items.ts';
import { nextPreflightIn } from '../../domain/preflight/pace.ts';
import type { CatalogRecord } from '../../domain/record/records.ts';
import type { Fleet } from '../../reconcile/fleet.ts';
import { type PreflightOptions, runPreflight } from '../../reconcile/preflight/run.ts';

const TIMEOUT_MS = 2 * MINUTE;
/**
 * How long the first preflight waits for the first pass. If that pass hangs, the preflight must still run, to say why.
 */
const FIRST_PASS_WAIT_MS = MINUTE;
const LEVELS = { pass: 'info', warn: 'warn', unknown: 'warn', fail: 'error' } as const;

export interface PreflightsOptions extends Pick<PreflightOptions, 'clock' | 'selection' | 'aim'> {
  fleet: Fleet;
  metrics: Metrics;
  logTo: DestinationStream;
  /** Each catalog's last check. */
  records(): CatalogRecord[];
}

/**
 * Runs one cluster's preflights. The first runs after the cluster's first pass. Later ones run more often while they
 * find a problem.
 */
export class Preflights {
  latest: Preflight | null = null;
  readonly #cluster: string;
  readonly #options: PreflightsOptions;
  readonly #stopped = new AbortController();
  #timer: NodeJS.Timeout | undefined;
  /** The latest run, ended or not. */
  #running: Promise<void> | undefined;
  #failuresInARow = 0;

  constructor(cluster: string, options: PreflightsOptions) {
    this.#cluster = cluster;
    this.#options = options;
  }

  start(): void {
    this.#runIn(FIRST_PASS_WAIT_MS);
  }

  /** Starts the first preflight when the first pass ends. Later passes change nothing. */
  passEnded(): void {
    if (!this.#running) this.#runIn(0);
  }

  async stop(): Promise<void> {
    this.#stopped.abort();
    clearTimeout(this.#timer);
    await this.#running;
  }

  #runIn(ms: number): void {
    clearTimeout(this.#timer);
    if (this.#stopped.signal.aborted) return;
    this.#timer = setTimeout(() => {
      this.#running = this.#run();
    }, ms);
  }

  async #run(): Promise<void> {
    const { fleet, clock, selection, aim, metrics, records } = this.#options;
    const { signal } = this.#stopped;
    const options = { clock, selection, aim, signal, timeoutMs: TIMEOUT_MS, checked: records() };
    const items = await runPreflight(fleet, this.#cluster, options);
    if (signal.aborted) return;
    this.#logChanges(items);
    this.latest = { at: clock.now(), items };
    metrics.preflightFinished(this.#cluster, this.latest);
    const counts = countsOf(items);
    this.#failuresInARow = counts.fail + counts.unknown > 0 ? this.#failuresInARow + 1 : 0;
    this.#runIn(nextPreflightIn(this.#failuresInARow, counts.warn > 0));
  }

  #logChanges(items: PreflightItem[]): void {
    const amiss = (all: PreflightItem[]): Map<string, PreflightItem> =>
      new Map(all.filter(({ result }) => result !== 'pass').map((item) => [JSON.stringify(item), item]));
    const [before, now] = [amiss(this.latest?.items ?? []), amiss(items)];
    const news = [...now].filter(([key]) => !before.has(key));
    if (this.latest && news.length === 0 && before.size === now.size) return;
    const log = logger(this.#options.logTo);
    for (const [, item] of news) log[LEVELS[item.result]]({ event: 'preflight.item', ...item });
    const counts = countsOf(items);
    const worst = (['fail', 'unknown', 'warn'] as const).find((result) => counts[result] > 0) ?? 'pass';
    const line = { event: 'preflight.checked', cluster: this.#cluster, result: worst, counts, message: tally(items) };
    log[LEVELS[worst]](line);
  }
}

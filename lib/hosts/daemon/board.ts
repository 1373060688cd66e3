import { catalogKey } from '../../adapters/telemetry/prometheus.ts';
import type { Preflight } from '../../domain/preflight/items.ts';
import type { CatalogDetail } from '../../domain/record/detail.ts';
import type { CatalogRecord, ClusterRecord, EpisodeRecord, LogRecord, Subject } from '../../domain/record/records.ts';
import type { PassResult } from '../../reconcile/pass.ts';

export interface BoardEntry extends Subject {
  /** Null until its first check. */
  record: CatalogRecord | null;
  detail: CatalogDetail | null;
  checkedAt: number | null;
  /** The latest step of a roll that is newer than the record. */
  step: string | null;
  episodes: EpisodeRecord[];
}

export interface ClusterView {
  name: string;
  lastPass: ClusterRecord | null;
  reachedAt: number | null;
  /** Since when a scheduled job has waited for a pass, or passes have begun and none has ended. */
  awaitedSince: number | null;
  catalogs: BoardEntry[];
  /** Null until the first has ended. */
  preflight?: Preflight | null;
}

/** The last that is known of one cluster. Passes are numbered, since an older one may end after a newer one. */
export class Board {
  #cluster: Omit<ClusterView, 'catalogs' | 'awaitedSince'>;
  #pass = 0;
  readonly #catalogs = new Map<string, BoardEntry & { pass: number }>();

  constructor(name: string) {
    this.#cluster = { name, lastPass: null, reachedAt: null };
  }

  note(pass: number, record: LogRecord, now: number): void {
    if (record.event !== 'catalog.checked' && record.event !== 'roll.step') return;
    const entry = this.#entry(record);
    if (pass < entry.pass) return;
    if (record.event === 'roll.step') Object.assign(entry, { pass, step: record.message });
    else Object.assign(entry, { pass, record, checkedAt: now, step: null });
  }

  describe(pass: number, subject: Subject, detail: CatalogDetail): void {
    const entry = this.#entry(subject);
    if (pass >= entry.pass) entry.detail = detail;
  }

  passFinished(pass: number, { cluster, catalogs }: PassResult, now: number): void {
    if (pass < this.#pass) return;
    this.#pass = pass;
    const reachedAt = cluster.ok ? now : this.#cluster.reachedAt;
    this.#cluster = { name: this.#cluster.name, lastPass: cluster, reachedAt };
    if (!cluster.ok) return;
    const listed = new Set(catalogs.map(catalogKey));
    for (const [key, entry] of this.#catalogs)
      if (!listed.has(key) && !cluster.unlisted.includes(entry.kind) && entry.pass <= pass) this.#catalogs.delete(key);
    for (const catalog of catalogs) this.#entry(catalog).episodes = catalog.episodes;
  }

  /** False once a newer pass has checked the same catalog. */
  isLatest(record: CatalogRecord): boolean {
    return this.#catalogs.get(catalogKey(record))?.record === record;
  }

  view(awaitedSince: number | null = null): ClusterView {
    return { ...this.#cluster, awaitedSince, catalogs: [...this.#catalogs.values()] };
  }

  #entry({ cluster, kind, namespace, name }: Subject): BoardEntry & { pass: number } {
    const subject = { cluster, kind, namespace, name };
    const blank = { ...subject, record: null, detail: null, checkedAt: null, step: null, episodes: [], pass: 0 };
    const entry = this.#catalogs.get(catalogKey(subject)) ?? blank;
    this.#catalogs.set(catalogKey(subject), entry);
    return entry;
  }
}

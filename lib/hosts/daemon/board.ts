import { catalogKey } from '../../adapters/telemetry/prometheus.ts';
import type { Operator } from '../../domain/health/operator.ts';
import type { Preflight } from '../../domain/preflight/items.ts';
import type { CatalogDetail } from '../../domain/record/detail.ts';
import type { CatalogRecord, ClusterRecord, EpisodeRecord, LogRecord, Subject } from '../../domain/record/records.ts';
import type { PlanRelease } from '../../domain/release/plan-release.ts';
import type { OperatorSurvey } from '../../domain/release/survey.ts';
import type { PassResult } from '../../reconcile/pass.ts';

export interface BoardEntry extends Subject {
  /** Null until the catalog's first check. */
  record: CatalogRecord | null;
  detail: CatalogDetail | null;
  checkedAt: number | null;
  /** The latest step of a roll, if that step is newer than the record. */
  step: string | null;
  /** Null until a pass has ended, for example just after a restart. */
  episodes: EpisodeRecord[] | null;
}

/** The operators of one OLM. If the last look failed, `fault` says why, and `survey` is from an earlier look. */
export interface KnownOperators {
  kind: Operator['kind'];
  survey: OperatorSurvey | null;
  fault: string | null;
}

export interface ClusterView {
  name: string;
  lastPass: ClusterRecord | null;
  reachedAt: number | null;
  /**
   * Since when a pass has been awaited: either a scheduled job has waited since then, or passes have begun and none has
   * ended.
   */
  awaitedSince: number | null;
  catalogs: BoardEntry[];
  operators: KnownOperators[];
  /** The InstallPlans that await approval. */
  plans: PlanRelease[];
  /** The reasons why some InstallPlans could not be checked. */
  planFaults: string[];
  /** The flags that aim a command at this cluster. */
  aim?: string[];
  /** Null until the first preflight has ended. */
  preflight?: Preflight | null;
}

/**
 * Keeps the latest known facts about one cluster. Passes are numbered, because an older pass may end after a newer one.
 */
export class Board {
  #cluster: Omit<ClusterView, 'catalogs' | 'awaitedSince'>;
  #pass = 0;
  readonly #catalogs = new Map<string, BoardEntry & { pass: number }>();

  constructor(name: string) {
    this.#cluster = { name, lastPass: null, reachedAt: null, operators: [], plans: [], planFaults: [] };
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

  passFinished(pass: number, { cluster, catalogs, survey, planFaults = [] }: PassResult, now: number): void {
    if (pass < this.#pass) return;
    this.#pass = pass;
    const reachedAt = cluster.ok ? now : this.#cluster.reachedAt;
    this.#cluster = { ...this.#cluster, lastPass: cluster, reachedAt };
    if (!cluster.ok) return;
    for (const [kind, found] of survey?.operators ?? []) this.#noteOperators(kind, found);
    if (survey?.plans) this.#cluster.plans = survey.plans;
    if (survey?.plans || planFaults.length > 0) this.#cluster.planFaults = planFaults;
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

  #noteOperators(kind: Operator['kind'], found: OperatorSurvey | string): void {
    const { operators } = this.#cluster;
    const earlier = operators.find((one) => one.kind === kind)?.survey ?? null;
    const known = typeof found === 'string' ? { survey: earlier, fault: found } : { survey: found, fault: null };
    this.#cluster.operators = [...operators.filter((one) => one.kind !== kind), { kind, ...known }];
  }

  #entry({ cluster, kind, namespace, name }: Subject): BoardEntry & { pass: number } {
    const subject = { cluster, kind, namespace, name };
    const blank = { ...subject, record: null, detail: null, checkedAt: null, step: null, episodes: null, pass: 0 };
    const entry = this.#catalogs.get(catalogKey(subject)) ?? blank;
    this.#catalogs.set(catalogKey(subject), entry);
    return entry;
  }
}

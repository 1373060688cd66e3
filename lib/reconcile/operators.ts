import type { KubeApi } from '../adapters/kube/api.ts';
import { type EvidenceShard, EvidenceStore } from '../adapters/kube/evidence-store.ts';
import { readCluster } from '../adapters/kube/installs.ts';
import { listExtensions, listSubscribed } from '../adapters/kube/operators.ts';
import type { InTurn } from '../adapters/kube/turns.ts';
import type { Clock } from '../base/clock.ts';
import { asPollerError, hasCode } from '../base/errors.ts';
import { append } from '../base/lists.ts';
import { SECOND } from '../base/time.ts';
import { ObjectSnapshot } from '../domain/diagnosis/snapshot.ts';
import { type EvidenceRules, isSoaking, type OperatorsLook, withVerdictOfChecks } from '../domain/evidence/advance.ts';
import { isInScope, operatorKey, type VersionRecord } from '../domain/evidence/record.ts';
import { lacksOrigin } from '../domain/evidence/track-stays.ts';
import type { CatalogHealth, OperatorReading } from '../domain/health/catalog-health.ts';
import type { Operator } from '../domain/health/operator.ts';
import { rootCause, withCauses } from '../domain/health/root-cause.ts';
import type { CatalogIdentity } from '../domain/olm/catalog.ts';
import { argumentFor } from '../domain/olm/catalog.ts';
import type { Resident } from '../domain/promotion/forecasts.ts';
import { type OperatorSurvey, surveyOf } from '../domain/release/survey.ts';

const READING_LASTS = 30 * SECOND;
/**
 * How many namespaces one pass diagnoses. A diagnosis takes a dozen lists, so failures in further namespaces wait for a
 * later check.
 */
const DIAGNOSES_A_PASS = 3;

interface Reading {
  at: number;
  until: number;
  /** The operators, or a string that says why they can't be read. */
  found: Promise<Found | string>;
}

interface Found {
  all: Operator[];
  byCatalog: Map<string, Operator[]>;
  /** Null if the evidence can't be read. */
  shards: EvidenceShard[] | null;
  soaking: Operator[];
}

/** The operators of one kind, with the evidence that was stored before they were read. */
export interface EvidenceLook extends Pick<Found, 'shards' | 'soaking'> {
  look: OperatorsLook;
}

/** Where a cluster's evidence is kept, and how it is gathered. */
export interface EvidenceSite {
  stateNamespace: string;
  rules: EvidenceRules;
  /**
   * Whether to read the stored evidence. A pass doesn't need it if the pass writes nothing, checks no InstallPlans, and
   * has no `verify` checks.
   */
  wanted: boolean;
}

/** One cluster's operators, as the catalogs of one pass share them. Nothing is read until a catalog asks. */
export class Operators {
  readonly #api: KubeApi;
  readonly #clock: Clock;
  readonly #site: EvidenceSite;
  readonly #inTurn: InTurn;
  /** Counts the reads that have ended, so that a caller can tell whether it has waited for one. */
  reads = 0;
  /** The last reading of each OLM. The key is true for OLM v1 and false for OLM v0. */
  readonly #last = new Map<boolean, Reading>();
  readonly #snapshots = new Map<string, Promise<ObjectSnapshot | undefined>>();

  constructor(api: KubeApi, clock: Clock, site: EvidenceSite, inTurn: InTurn = (read) => read()) {
    this.#inTurn = inTurn;
    this.#api = api;
    this.#clock = clock;
    this.#site = site;
  }

  /**
   * Returns a catalog's operators, and never throws. A reading from before `notBefore` is not reused, because it could
   * undo what another poller has recorded since.
   */
  async of(catalog: Pick<CatalogIdentity, 'namespace' | 'name'>, notBefore = 0): Promise<OperatorReading> {
    const { at, found } = this.#reading(!catalog.namespace, notBefore);
    const read = await found;
    return typeof read === 'string'
      ? { at, unreadable: read }
      : { at, operators: read.byCatalog.get(argumentFor(catalog)) ?? [] };
  }

  /** A catalog's operators, and those that OLM resolves together with them. A string says why they can't be read. */
  async resident(
    catalog: Pick<CatalogIdentity, 'namespace' | 'name'>,
    approves: (operator: Operator) => boolean,
    notBefore = 0,
  ): Promise<Resident | string> {
    const read = await this.#reading(!catalog.namespace, notBefore).found;
    if (typeof read === 'string') return read;
    const own = new Set(read.byCatalog.get(argumentFor(catalog)));
    const namespaces = new Set([...own].map(({ namespace }) => namespace).filter(Boolean));
    return {
      own: [...own].filter((one) => !approves(one)),
      selfApproved: [...own].filter(approves),
      neighbours: read.all.filter((one) => !own.has(one) && namespaces.has(one.namespace)),
    };
  }

  /** All the operators of one OLM. A string says why they can't be read. */
  async look(v1: boolean): Promise<EvidenceLook | string> {
    return lookOf(v1, this.#reading(v1, 0));
  }

  /** The last reading of each OLM that this pass has asked for, however old. */
  async looks(): Promise<EvidenceLook[]> {
    const looks = await Promise.all([...this.#last].map(([v1, reading]) => lookOf(v1, reading)));
    return looks.filter((one) => typeof one !== 'string');
  }

  /**
   * Summarizes the last reading of each OLM for the status page. A string says why the operators of that kind can't be
   * read.
   */
  async surveys(includes: (operator: Operator) => boolean): Promise<Map<Operator['kind'], OperatorSurvey | string>> {
    const surveys = [...this.#last].map(async ([v1, reading]) => {
      const read = await lookOf(v1, reading);
      if (typeof read === 'string') return [kindOf(v1), read] as const;
      const { look, shards } = read;
      const stored = shards?.every(({ fault }) => !fault) ? shards.flatMap(({ records }) => records) : null;
      return [look.kind, surveyOf(look, stored, this.#site.rules, includes)] as const;
    });
    return new Map<Operator['kind'], OperatorSurvey | string>(await Promise.all(surveys));
  }

  /** Adds the root cause to the failures that have none yet. */
  async explain(health: CatalogHealth): Promise<CatalogHealth> {
    const causes = new Map<string, string | null>();
    for (const { operator, failing } of health.failed) {
      const snapshot = failing.cause === undefined && (await this.#snapshot(operator.namespace));
      if (snapshot) causes.set(failing.operator, rootCause(snapshot, operator));
    }
    return withCauses(health, causes);
  }

  /**
   * Returns the cached reading, or starts a new one. A reading's lifetime counts from when it ends. Otherwise a list
   * that times out would be repeated at every step of a roll.
   */
  #reading(v1: boolean, notBefore: number): Reading {
    const at = this.#clock.now();
    const last = this.#last.get(v1);
    if (last && at < last.until && !(last.at < notBefore && notBefore <= at)) return last;
    const found = this.#read(v1, at).finally(() => {
      this.reads++;
      reading.until = this.#clock.now() + READING_LASTS;
    });
    const reading = { at, until: Number.POSITIVE_INFINITY, found };
    this.#last.set(v1, reading);
    return reading;
  }

  async #read(v1: boolean, now: number): Promise<Found | string> {
    const { stateNamespace, rules, wanted } = this.#site;
    try {
      // Read the evidence before the operators, so that the operators are never older than the evidence that they
      // update.
      const shards = wanted ? await new EvidenceStore(this.#api, stateNamespace).list().catch(() => null) : null;
      const known = new Map<string, VersionRecord[]>();
      for (const record of shards?.flatMap(({ records }) => records) ?? []) append(known, operatorKey(record), record);
      const recordsOf = (operator: Operator): VersionRecord[] => known.get(operatorKey(operator)) ?? [];
      const soaks = (operator: Operator): boolean => shards !== null && isSoaking(operator, recordsOf(operator), rules);
      const recordable = shards?.every(({ fault }) => fault !== 'newer-format') ?? false;
      // OLM soon deletes old InstallPlans. So the first check that sees a version must read how that version was
      // installed.
      const isNew = (one: Operator): boolean =>
        recordable && isInScope(rules.namespaces, one) && lacksOrigin(one, recordsOf(one));
      const exact = [...known.values()].flat().some(({ until, healthyMs }) => !until && healthyMs < rules.soakMs);
      const list = (): Promise<Operator[]> =>
        (v1 ? listExtensions : listSubscribed)(this.#api, now, {
          wantsDetail: (one) => soaks(one) || isNew(one),
          exact,
        });
      const listed = await this.#inTurn(list).catch((error: unknown) => {
        // catalogd can be installed without operator-controller.
        if (v1 && hasCode(error, 'not-found')) return [];
        throw error;
      });
      const unread = wanted && (shards?.some(({ fault }) => fault === 'newer-format') ?? true);
      if (unread && listed.some((one) => rules.checksFor(one.package).length > 0))
        return `the answers of the verify checks are in the namespace ${stateNamespace}, whose evidence can't be read`;
      const all = listed.map((operator) => withVerdictOfChecks(operator, recordsOf(operator)));
      const byCatalog = new Map<string, Operator[]>();
      for (const operator of all) for (const catalog of operator.catalogs) append(byCatalog, catalog, operator);
      return { all, byCatalog, shards, soaking: all.filter(soaks) };
    } catch (error) {
      return asPollerError(error).message.replace(/\.$/, '');
    }
  }

  /** Reads the objects that a diagnosis of this namespace needs. An empty namespace stands for all of OLM v1. */
  #snapshot(namespace: string): Promise<ObjectSnapshot | undefined> | undefined {
    if (!this.#snapshots.has(namespace) && this.#snapshots.size < DIAGNOSES_A_PASS) {
      const read = readCluster(this.#api, namespace ? [namespace] : [], {
        v0: namespace !== '',
        v1: namespace === '',
      }).then(
        ({ objects, covers }) => new ObjectSnapshot(objects, { now: this.#clock.now(), covers }),
        () => undefined,
      );
      this.#snapshots.set(
        namespace,
        read.finally(() => this.reads++),
      );
    }
    return this.#snapshots.get(namespace);
  }
}

function kindOf(v1: boolean): Operator['kind'] {
  return v1 ? 'ClusterExtension' : 'Subscription';
}

async function lookOf(v1: boolean, { at, found }: Reading): Promise<EvidenceLook | string> {
  const read = await found;
  if (typeof read === 'string') return read;
  const { all: operators, shards, soaking } = read;
  return { look: { kind: kindOf(v1), at, operators }, shards, soaking };
}

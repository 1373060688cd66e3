import { addAbortListener } from 'node:events';
import type { KubeApi } from '../adapters/kube/api.ts';
import { listCatalogPods } from '../adapters/kube/catalogs.ts';
import { StateStore, stateName } from '../adapters/kube/state-store.ts';
import { Expiring } from '../base/cache.ts';
import type { Clock } from '../base/clock.ts';
import { asPollerError } from '../base/errors.ts';
import { append } from '../base/lists.ts';
import { SECOND } from '../base/time.ts';
import { advanceEvidence, type EvidenceRules } from '../domain/evidence/advance.ts';
import type { ClusterEvidence } from '../domain/evidence/judge-version.ts';
import { isInScope } from '../domain/evidence/record.ts';
import { judgeHealth } from '../domain/health/catalog-health.ts';
import type { Operator } from '../domain/health/operator.ts';
import { argumentFor } from '../domain/olm/catalog.ts';
import { sortPods } from '../domain/olm/catalog-pods.ts';
import { catalogSourceView } from '../domain/olm/catalog-source-view.ts';
import type { CatalogView } from '../domain/olm/catalog-view.ts';
import { clusterCatalogView } from '../domain/olm/cluster-catalog-view.ts';
import { type Governance, policyInForce, stateNamespaceOf } from '../domain/policy/policy.ts';
import { followedTag, type MissingUpstream, type Upstream } from '../domain/promotion/upstream.ts';
import { releasesIn, withServing } from '../domain/state/releases.ts';
import { stateFor } from '../domain/state/state.ts';
import type { Scope } from './context.ts';
import { listInventory, namespacesOf } from './list-cluster.ts';
import { type EvidenceLook, Operators } from './operators.ts';

/** How long a reading is reused. All the passes of one tick can share a reading, and it is still close to live. */
const READING_LASTS = 3 * SECOND;
const READ_WITHIN = 15 * SECOND;

/** One cluster as the config file describes it. */
export interface UpstreamSite {
  api: KubeApi;
  scope: Scope;
  governance: Governance & { stateNamespace: string };
  rules: EvidenceRules;
  stateNamespace: string;
  candidateDeadlineMs: number;
}

/** One reading of one upstream cluster. */
interface Reading {
  /** Finds this cluster's catalogs that correspond to a downstream catalog. */
  catalog(view: CatalogView): Upstream[];
  /** The evidence of all this cluster's Subscriptions, from whichever catalog they come. */
  subscriptions(): Promise<ClusterEvidence | MissingUpstream>;
}

/** Reads the clusters that `after` names. It only reads, and a cluster that can't be read is an answer too. */
export class Upstreams {
  readonly #clock: Clock;
  readonly #open: (cluster: string, signal: AbortSignal) => UpstreamSite;
  readonly #readings: Expiring<Reading>;

  constructor(clock: Clock, open: (cluster: string, signal: AbortSignal) => UpstreamSite) {
    this.#clock = clock;
    this.#open = open;
    this.#readings = new Expiring(clock);
  }

  async of(view: CatalogView, clusters: string[], signal: AbortSignal): Promise<Upstream[]> {
    return (await this.#readAll(clusters, signal)).flatMap((reading) => reading.catalog(view));
  }

  async evidenceOf(clusters: string[], signal: AbortSignal): Promise<(ClusterEvidence | MissingUpstream)[]> {
    return Promise.all((await this.#readAll(clusters, signal)).map((reading) => reading.subscriptions()));
  }

  /**
   * Reads these clusters. Other passes share each reading, so `signal` ends only this caller's wait, and not the read.
   */
  #readAll(clusters: string[], signal: AbortSignal): Promise<Reading[]> {
    const found = clusters.map((cluster) => {
      const reading = this.#readings.get(cluster, async () => {
        const value = await this.#read(cluster).catch((error: unknown) =>
          unreadable(cluster, asPollerError(error).message),
        );
        return { value, until: this.#clock.now() + READING_LASTS };
      });
      return unlessAborted(reading, signal, unreadable(cluster, 'the pass ran out of time'));
    });
    return Promise.all(found);
  }

  /** Drops the cached reading of a cluster, because that cluster's own pass may just have changed it. */
  forget(cluster: string): void {
    this.#readings.forget(cluster);
  }

  async #read(cluster: string): Promise<Reading> {
    const clock = this.#clock;
    const site = this.#open(cluster, AbortSignal.timeout(READ_WITHIN));
    const { api, scope, governance, rules, candidateDeadlineMs: deadlineMs } = site;
    const inScope = async <T>(list: (namespace: string | undefined) => Promise<Iterable<T>>): Promise<T[]> =>
      (await Promise.all(namespacesOf(scope).map(list))).flatMap((items) => [...items]);
    // Read the state first, so that the catalogs and pods are never older than the state.
    const store = new StateStore(api, site.stateNamespace);
    const stored = new Map((await inScope((namespace) => store.list(namespace))).map((one) => [one.name, one]));
    const warnings: string[] = [];
    const { sources, clusterCatalogs } = await listInventory(api, scope, (message) => warnings.push(message));
    const pods = new Map(sources.length > 0 ? await inScope((namespace) => listCatalogPods(api, namespace)) : []);
    const views = [
      ...sources.map((one) => catalogSourceView(one, sortPods(one, pods.get(argumentFor(one.metadata)) ?? []))),
      ...clusterCatalogs.map(clusterCatalogView),
    ];

    const operators = new Operators(api, clock, { stateNamespace: site.stateNamespace, rules, wanted: true });
    const byKind = new Map<string, OperatorEvidence | string>();
    const byTag = new Map<string, Found[]>();
    const byName = new Map<string, Found>();
    const stateNamespaces = new Set<string>();
    for (const view of views) {
      const { kind, name } = view.identity;
      const namespace = stateNamespaceOf(view.catalog, { ...governance, replacesControls: false });
      stateNamespaces.add(namespace);
      const kept = stored.get(stateName(view.identity));
      const state = stateFor(view.identity, kept?.state);
      if (policyInForce(view.catalog, governance, state, clock.now()).mode === 'ignore') continue;
      const evidence = byKind.get(kind) ?? evidenceIn(cluster, await operators.look(kind === 'ClusterCatalog'), rules);
      byKind.set(kind, evidence);
      const reading = await operators.of(view.identity);
      const found: Found = (sameTag) => {
        // A locked catalog names its state namespace. If the config file names another, the evidence read from there
        // would lack the failures.
        if (namespace !== site.stateNamespace) return keptElsewhere(cluster, namespace);
        if (kept?.newerFormat)
          return {
            cluster,
            unreadable: true,
            why: `whose state of ${name} is from a newer release (upgrade catalog-poller)`,
          };
        if (typeof evidence === 'string') return { cluster, unreadable: true, why: evidence };
        const serving = judgeHealth({ view, state, reading, deadlineMs }).state.digest;
        const digests = withServing({ view, state, digest: serving, deadlineMs, now: reading.at });
        // Count only the digests that the upstream cluster's own poller has recorded, because only that poller knows
        // since when each has served.
        const recorded = new Set(releasesIn(state.digests).map(({ digest }) => digest));
        const releases = releasesIn(digests).filter(({ digest }) => recorded.has(digest));
        const withdrawn = digests.flatMap(({ digest, withdrawnAt }) => (withdrawnAt ? digest : []));
        const rolledAt = releases.map(({ at }) => at);
        return { cluster, sameTag, serving, releases, withdrawn, evidence: { ...evidence, rolledAt } };
      };
      append(byTag, `${view.identity.kind} ${followedTag(view)}`, found);
      byName.set(argumentFor(view.identity), found);
    }
    const subscriptions: Reading['subscriptions'] = async () => {
      const elsewhere = [...stateNamespaces].find((namespace) => namespace !== site.stateNamespace);
      if (elsewhere) return keptElsewhere(cluster, elsewhere);
      const evidence = byKind.get('CatalogSource') ?? evidenceIn(cluster, await operators.look(false), rules);
      byKind.set('CatalogSource', evidence);
      if (typeof evidence === 'string') return { cluster, unreadable: true, why: evidence };
      const releases = [...stored.values()].flatMap(({ state }) => releasesIn(state?.digests ?? []));
      return { ...evidence, rolledAt: releases.map(({ at }) => at) };
    };
    const catalog: Reading['catalog'] = (view) => {
      const { kind } = view.identity;
      if (kind === 'ClusterCatalog' && warnings[0]) return unreadable(cluster, warnings[0]).catalog(view);
      const tag = followedTag(view);
      const namesake = byName.get(argumentFor(view.identity));
      // Match only catalogs of the same kind. OLM v0 and OLM v1 install in different ways, so success under one proves
      // little for the other.
      const followers = (tag && byTag.get(`${kind} ${tag}`)) || [];
      // If several upstream catalogs follow the tag, all of them count. But if one of them also has this catalog's
      // namespace and name, only that one counts.
      if (namesake && followers.includes(namesake)) return [namesake(true)];
      if (followers.length > 0) return followers.map((found) => found(true));
      const why = `which has no such catalog (give that cluster a catalog that follows ${tag}, or remove the cluster from the setting "after")`;
      return [namesake?.(false) ?? { cluster, unreadable: false, why }];
    };
    return { catalog, subscriptions };
  }
}

type Found = (sameTag: boolean) => Upstream;
type OperatorEvidence = Omit<ClusterEvidence, 'rolledAt'>;

/** The stored evidence, brought up to date with what the cluster shows now. A string says why there is none. */
function evidenceIn(cluster: string, read: EvidenceLook | string, rules: EvidenceRules): OperatorEvidence | string {
  if (typeof read === 'string') return `whose operators can't be read: ${read}`;
  const { look, shards } = read;
  if (!shards) return "whose evidence can't be read";
  if (shards.some(({ fault }) => fault === 'newer-format'))
    return 'whose evidence is from a newer release (upgrade catalog-poller)';
  const byPackage = <T extends Pick<Operator, 'kind' | 'package' | 'installNamespace' | 'catalogs'>>(
    all: T[],
  ): Map<string, T[]> => {
    const groups = new Map<string, T[]>();
    for (const one of all)
      if (one.kind === look.kind && isInScope(rules.namespaces, one)) append(groups, one.package, one);
    return groups;
  };
  const records = advanceEvidence(
    shards.flatMap((shard) => shard.records),
    look,
    { ...rules, ownsChecks: false },
  );
  return { cluster, records: byPackage(records), operators: byPackage(look.operators), checksFor: rules.checksFor };
}

function unreadable(cluster: string, cause: string): Reading {
  const missing = { cluster, unreadable: true, why: `which can't be read (${cause.replace(/\.$/, '')})` };
  return { catalog: () => [missing], subscriptions: async () => missing };
}

function keptElsewhere(cluster: string, namespace: string): MissingUpstream {
  const why = `which keeps its evidence in the namespace ${namespace} (set that namespace as the cluster's stateNamespace in this config file)`;
  return { cluster, unreadable: true, why };
}

function unlessAborted<T>(work: Promise<T>, signal: AbortSignal, otherwise: T): Promise<T> {
  if (signal.aborted) return Promise.resolve(otherwise);
  return new Promise((resolve) => {
    const listener = addAbortListener(signal, () => resolve(otherwise));
    void work.then(resolve).finally(() => listener[Symbol.dispose]());
  });
}

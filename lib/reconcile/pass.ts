import { Nodes } from '../adapters/kube/nodes.ts';
import { ImageSources } from '../adapters/registry/image-sources.ts';
import { asPollerError, type PollerError } from '../base/errors.ts';
import { UNKNOWN_COUNTS } from '../domain/approval/next-state.ts';
import { needsCheckNow } from '../domain/due.ts';
import type { Operator } from '../domain/health/operator.ts';
import { formatReference } from '../domain/image/reference.ts';
import { argumentFor } from '../domain/olm/catalog.ts';
import { type Policy, policyInForce, stateNamespaceOf } from '../domain/policy/policy.ts';
import { healthCounts, type KnownHealth } from '../domain/record/alarms.ts';
import {
  type CatalogRecord,
  type ClusterRecord,
  type EpisodeRecord,
  episodeRecords,
  type PlanRecord,
  type Subject,
} from '../domain/record/records.ts';
import type { OperatorSurvey } from '../domain/release/survey.ts';
import { isInFlight } from '../domain/state/in-flight.ts';
import { type CatalogState, stateFor } from '../domain/state/state.ts';
import { CatalogRun } from './catalog/run.ts';
import { ImageReads } from './content/image-reads.ts';
import type { Adapters, Pass, PassOptions } from './context.ts';
import type { Snapshot } from './drivers/driver.ts';
import { type Listing, listCluster } from './list-cluster.ts';
import { catalogOutbox, deliverNotifications, type Outbox } from './notify.ts';
import { Operators } from './operators.ts';
import { type PlanResults, Plans } from './plans/review.ts';
import { recordEvidence } from './record-evidence.ts';
import { RollSlots } from './roll-slots.ts';
import { sweepServed } from './served.ts';
import { States } from './state-namespace.ts';

export interface PassResult {
  cluster: ClusterRecord;
  /** A record for each catalog that was due. */
  records: CatalogRecord[];
  /** A record for each check of an InstallPlan that awaits approval. */
  plans: PlanRecord[];
  /** Why some InstallPlans could not be looked at. */
  planFaults: string[];
  /** Every catalog in scope, due or not, with its episodes, oldest first. */
  catalogs: (Subject & { episodes: EpisodeRecord[] })[];
  /** Present with the option `survey`. It holds only what this pass has read. */
  survey?: { operators: Map<Operator['kind'], OperatorSurvey | string>; plans: PlanResults['releases'] };
}

interface CatalogResult extends KnownHealth {
  history: PassResult['catalogs'][number];
  outbox: Outbox<CatalogState> | null;
  imageID: string | null;
  policy: Policy;
}

const NO_PLANS: PlanResults = { records: [], faults: [], counts: UNKNOWN_COUNTS };

/** One pass over one cluster. It never throws: a cluster that can't be read is a result too. */
export async function runPass(adapters: Adapters, options: PassOptions): Promise<PassResult> {
  const { cluster, api, clock, report } = adapters;
  const startedAt = clock.now();
  const finish = (
    results: CatalogResult[],
    unlisted: string[],
    plans: PlanResults,
    error?: PollerError,
  ): PassResult => {
    const records = results.flatMap(({ record }) => record ?? []);
    const left = unlisted.map((kind) => ` ${kind}s could not be listed.`).join('');
    const summary: ClusterRecord = {
      event: 'cluster.checked',
      cluster,
      ok: !error,
      reason: error?.code ?? null,
      message: error?.message ?? `Checked ${records.length} of ${results.length} catalogs.${left}`,
      trigger: options.trigger,
      catalogs: results.length,
      checked: records.length,
      ...healthCounts(results),
      ...plans.counts,
      unlisted,
      durationMs: clock.now() - startedAt,
    };
    report(summary);
    const catalogs = results.map(({ history }) => history);
    return { cluster: summary, records, plans: plans.records, planFaults: plans.faults, catalogs };
  };

  // Warnings are reported only once the lists have succeeded. If a list fails, the pass reports just that error.
  const warnings = new Set<string>();
  let listed = false;
  const warn = (message: string): void => {
    if (listed && !warnings.has(message)) report({ event: 'warning', cluster, message });
    warnings.add(message);
  };
  const over = new AbortController();
  const evidenceSite = {
    stateNamespace: options.stateNamespace,
    rules: options.evidence,
    wanted: options.write || options.plans !== undefined || adapters.verifier !== undefined,
  };
  const shared = {
    ...adapters,
    options,
    warn,
    states: new States(api, options.stateNamespace, warn),
    sources: new ImageSources(api, adapters.openRepository, warn, adapters.registrySettings, adapters.answerPool),
    nodes: new Nodes(api),
    operators: new Operators(api, clock, evidenceSite, adapters.inTurn),
    reads: adapters.reads ?? new ImageReads(),
    ended: over.signal,
  };

  try {
    const listing = await listCluster(shared);
    const { catalogs, unlisted, unclaimed } = listing;
    listed = true;
    for (const message of warnings) report({ event: 'warning', cluster, message });

    const inFlight = catalogs.filter(({ driver, stored }) => isInFlight(driver.view, stored?.state));
    const pass: Pass = { ...shared, slots: new RollSlots(inFlight.map(({ driver }) => driver.view.identity)) };
    const results = await Promise.all(catalogs.map((snapshot) => takeCatalog(pass, snapshot, startedAt)));
    // The plans come after the catalogs, so that they are judged by what serves after this pass's rolls.
    const plans = plansIn(pass, listing, results);
    await plans?.read();
    if (options.write) {
      // If every catalog names another state namespace, the caller was given the wrong namespace. Don't record evidence
      // in the caller's namespace then, because nobody would read it.
      const atHome = catalogs.some(
        ({ driver }) => stateNamespaceOf(driver.view.catalog, options) === options.stateNamespace,
      );
      if ((atHome || catalogs.length === 0) && !options.command) await recordEvidence(pass);
      await deliverNotifications(
        pass,
        results.flatMap(({ outbox }) => outbox ?? []),
      );
      await Promise.all(unclaimed.map((stored) => pass.states.prune(stored)));
      if (unclaimed.length > 0 || (options.sweep ?? true)) await sweepServed(pass, listing);
    }
    const reviewed = (await plans?.review()) ?? NO_PLANS;
    if (!options.survey) return finish(results, unlisted, reviewed);
    const operators = await pass.operators.surveys(options.plans?.includes ?? (() => true));
    return { ...finish(results, unlisted, reviewed), survey: { operators, plans: reviewed.releases } };
  } catch (error) {
    return finish([], [], NO_PLANS, asPollerError(error));
  } finally {
    over.abort();
  }
}

/** Null if this pass leaves InstallPlans alone. */
function plansIn(pass: Pass, { hasOlmV0 }: Listing, results: CatalogResult[]): Plans | null {
  if (!pass.options.plans || pass.options.maxMode === 'ignore' || !hasOlmV0) return null;
  const sources = results.filter(({ history }) => history.kind === 'CatalogSource');
  return new Plans(pass, new Map(sources.map((one) => [argumentFor(one.history), one])));
}

/** Checks one catalog if it is due. */
async function takeCatalog(shared: Pass, listed: Snapshot, now: number): Promise<CatalogResult> {
  const { pass, snapshot } = await inOwnStateNamespace(shared, listed);
  const { cluster, options, states } = pass;
  const { view } = snapshot.driver;
  const before = stateFor(view.identity, snapshot.stored?.state);
  const policy = policyInForce(view.catalog, states.governanceFor(options), before, now);
  const image = view.lock ? formatReference(view.lock.follow) : view.image;
  const due =
    !options.due ||
    needsCheckNow({ view, state: before, policy, deadlineMs: options.candidateDeadlineMs, now }) ||
    options.due({ name: view.identity.name, image }, policy);
  const run = due && !options.plans?.only ? new CatalogRun(pass, snapshot) : undefined;
  const record = (await run?.run()) ?? null;
  if (record) pass.report(record);

  const stored = run ? run.stored : snapshot.stored;
  const state = stateFor(view.identity, stored?.state);
  const { kind, namespace, name } = view.identity;
  const subject = { cluster, kind, namespace, name };
  const latest = run?.view ?? view;
  const notifies = stored?.state === state && record?.reason !== 'deleted';
  return {
    record,
    // An ignored catalog is not checked, so its stored health is outdated.
    stored: policy.mode === 'ignore' ? undefined : before.health,
    history: { ...subject, episodes: episodeRecords(subject, state) },
    outbox: notifies ? catalogOutbox(pass, latest, { ...stored, state }, record?.target) : null,
    imageID: latest.serving?.imageID ?? null,
    policy,
  };
}

/**
 * Switches to the state namespace that a locked catalog names, if the caller was given another. That namespace holds
 * the catalog's state and the cluster-wide hold.
 */
async function inOwnStateNamespace(pass: Pass, snapshot: Snapshot): Promise<{ pass: Pass; snapshot: Snapshot }> {
  const { catalog, identity } = snapshot.driver.view;
  const stateNamespace = stateNamespaceOf(catalog, pass.options);
  if (stateNamespace === pass.options.stateNamespace) return { pass, snapshot };
  const states = pass.states.in(stateNamespace);
  const stored = await states.get(identity);
  // Read the catalog again, because it must never be older than its state.
  const [clusterHold, driver] = await Promise.all([states.hold(), snapshot.driver.readAgain()]);
  return { pass: { ...pass, states }, snapshot: { stored, clusterHold, driver: driver ?? snapshot.driver } };
}

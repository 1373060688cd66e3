import { isDeepStrictEqual } from 'node:util';
import { createEvent } from '../../adapters/kube/catalogs.ts';
import { annotatePlan, approvePlan, deletePlan, listInstallPlans } from '../../adapters/kube/install-plans.ts';
import { listSubscribedIn } from '../../adapters/kube/operators.ts';
import type { PlanStore, StoredPlans } from '../../adapters/kube/plan-store.ts';
import { hasCode, messageOf } from '../../base/errors.ts';
import { HOUR, SECOND, timestamp } from '../../base/time.ts';
import { decideEarly, decidePlan, type PlanReview } from '../../domain/approval/decide.ts';
import { planRecord, warningsOn } from '../../domain/approval/messages.ts';
import { controlsToNote, emptyPlanState, nextPlanState } from '../../domain/approval/next-state.ts';
import { APPROVAL_NOTE } from '../../domain/approval/note.ts';
import type { PlanObjection } from '../../domain/approval/objection.ts';
import { isCurrentOutlook } from '../../domain/approval/outlook.ts';
import type { OperatorPlan } from '../../domain/approval/plan.ts';
import type { EvidenceChain } from '../../domain/approval/route.ts';
import { consents, type NamespaceLook, type PlanSituation, situationOf } from '../../domain/approval/situation.ts';
import type { PlanState } from '../../domain/approval/state.ts';
import type { Operator } from '../../domain/health/operator.ts';
import type { PlanRecord } from '../../domain/record/records.ts';
import type { Pass } from '../context.ts';
import { clauseOf, makeOutlook } from './foresee.ts';

/** A decision to write must rest on objects that were read less than this long ago. */
const FRESH_FOR = 10 * SECOND;
const LOOKS_APART = 3 * SECOND;
/** OLM takes a moment to begin a plan, and another to make the next. If nothing moves for this long, nothing is coming. */
const QUIET_FOR = 20 * SECOND;
/** Bounds the conflicts, slow reads and writes of one namespace in one pass. */
const ROUNDS = 40;

/** What the namespaces of one pass share. */
export interface PlanSite extends Pick<NamespaceLook, 'clusterHold' | 'catalogControls' | 'stateFault'> {
  store: PlanStore;
  /** The imageID that each listed catalog serves. */
  imageIDs: ReadonlyMap<string, string | null>;
  /** This cluster's evidence, brought up to date with these operators. */
  recordsOf(operators: Operator[]): NamespaceLook['records'];
}

/** Looks at one namespace's pending plan, and approves or deletes it. The pass's lists do for a plan that only waits. */
export class NamespaceRun {
  readonly records: PlanRecord[] = [];
  stored: StoredPlans | null;
  readonly #pass: Pass;
  readonly #site: PlanSite;
  readonly #namespace: string;
  #seen: Pick<NamespaceLook, 'operators' | 'clusterHold' | 'stateFault'> & { plans: OperatorPlan[] };
  /** When the namespace was last read on its own. */
  #readAt: number | undefined;

  constructor(
    pass: Pass,
    site: PlanSite,
    operators: [Operator, ...Operator[]],
    plans: OperatorPlan[],
    stored: StoredPlans | null,
  ) {
    this.#pass = pass;
    this.#site = site;
    this.#namespace = operators[0].namespace;
    this.#seen = { operators, plans, clusterHold: site.clusterHold, stateFault: site.stateFault };
    this.stored = stored;
  }

  async run(): Promise<void> {
    const { clock, options } = this.#pass;
    let tookStep = false;
    for (let round = 0; round < ROUNDS; round++) {
      const review = await this.#review();
      const { situation, decision } = review;
      const acts = options.write && decision !== null && decision.kind !== 'wait';
      if (acts && !(clock.now() - (this.#readAt ?? 0) < FRESH_FOR)) {
        await this.#read();
        continue;
      }
      for (const warning of warningsOn(situation)) this.#pass.warn(warning);
      const state = await this.#save(review);
      if (!state) continue;
      if (!acts) {
        if (!situation.pending && tookStep && (await this.#awaitNextPlan())) continue;
        await this.#noteControls(situation);
        return this.#report(review, state, false);
      }
      const outcome = await this.#act(review);
      if (typeof outcome === 'object') {
        const refused: PlanReview = { ...review, decision: { kind: 'wait', objection: outcome } };
        return this.#report(refused, (await this.#save(refused)) ?? state, false);
      }
      if (outcome === 'done') {
        tookStep = decision.kind === 'approve' && decision.isStep;
        await this.#report(review, state, true);
      }
      await this.#read();
    }
    this.#pass.warn(`The InstallPlans of namespace ${this.#namespace} keep changing; the next pass looks again.`);
  }

  async #review(): Promise<PlanReview> {
    const { cluster, options, clock } = this.#pass;
    const { operators } = this.#seen;
    const kept = this.stored?.state;
    const where = `${options.stateNamespace}/plans.${this.#namespace}`;
    if (kept === 'corrupt') this.#pass.warn(`The state ${where} is corrupt, so it starts again.`);
    const situation = situationOf({
      ...{ ...this.#seen, cluster, namespace: this.#namespace, namespaces: options.evidence.namespaces },
      ...(kept === 'newer-format' && { stateFault: `the state ${where} is from a newer release; upgrade this one` }),
      records: this.#site.recordsOf(operators),
      caller: options,
      catalogControls: this.#site.catalogControls,
      state: typeof kept === 'object' ? kept : emptyPlanState(this.#namespace, operators[0]?.uid ?? ''),
      now: clock.now(),
    });
    const { pending, state } = situation;
    const early = pending && decideEarly(situation, pending);
    if (!pending || early) return { situation, decision: early };

    // Nothing is written to a plan on the word of a kept outlook.
    const last = this.#readAt === undefined && state.pending?.uid === pending.plan.uid && state.pending.outlook;
    const [outlook, chains] = await Promise.all([
      last && isCurrentOutlook(last, operators, this.#site.imageIDs, situation.now)
        ? last
        : makeOutlook(this.#pass, situation, pending, this.#site.imageIDs),
      this.#chains(situation),
    ]);
    const later = { ...situation, now: clock.now() };
    if (typeof outlook !== 'string')
      return { situation: later, outlook, chains, decision: decidePlan(later, pending, { outlook, chains }) };
    const cause = `it is not known whether the catalog still offers the plan (${outlook})`;
    return { situation: later, decision: { kind: 'wait', objection: { code: 'catalog-unread', cause } } };
  }

  async #chains({ parties }: PlanSituation): Promise<Map<string, EvidenceChain>> {
    const { upstreamEvidence } = this.#pass;
    const read = parties
      .filter(consents)
      .flatMap(({ operator, policy: { after } }) =>
        upstreamEvidence && after
          ? upstreamEvidence(operator.catalogs[0] ?? '', after).then((chain) => [operator.package, chain] as const)
          : [],
      );
    return new Map(await Promise.all(read));
  }

  /** The state first, so that it is judged by what is newer. */
  async #read(): Promise<void> {
    const { api, clock, states } = this.#pass;
    this.#readAt = clock.now();
    this.stored = await this.#site.store.get(this.#namespace);
    const [operators, clusterHold] = await Promise.all([
      listSubscribedIn(api, this.#namespace, clock.now()),
      states.hold(),
    ]);
    const plans = operators.find(({ planning }) => planning?.plans)?.planning?.plans;
    this.#seen = {
      ...this.#seen,
      operators,
      clusterHold,
      plans: plans ?? (await listInstallPlans(api, this.#namespace)),
    };
  }

  /** Null if the namespace has to be looked at again: another poller wrote first, or the state can't be saved. */
  async #save(review: PlanReview): Promise<PlanState | null> {
    const { options, notifier } = this.#pass;
    const { state: before, stateFault, foreignState } = review.situation;
    const state = nextPlanState(review, notifier?.driftAfterMs ?? HOUR);
    const unchanged = this.stored?.state !== 'corrupt' && isDeepStrictEqual(state, before);
    if (!options.write || stateFault || foreignState || unchanged) return state;
    try {
      this.stored = await this.#site.store.save(state, this.stored);
      return state;
    } catch (error) {
      if (hasCode(error, 'conflict', 'not-found')) await this.#read();
      else this.#seen = { ...this.#seen, stateFault: `its state can't be saved (${clauseOf(error)})` };
      return null;
    }
  }

  async #act({ situation, decision }: PlanReview): Promise<'done' | 'changed' | PlanObjection> {
    const { api } = this.#pass;
    const { plan } = situation.pending ?? {};
    if (!plan || !decision || decision.kind === 'wait') return 'changed';
    try {
      if (decision.kind === 'delete') await deletePlan(api, plan);
      else {
        const note = JSON.stringify({ at: timestamp(situation.now), bundles: decision.bundles });
        await approvePlan(api, plan, { ...controlsToNote(situation), [APPROVAL_NOTE]: note });
      }
      return 'done';
    } catch (error) {
      if (hasCode(error, 'conflict', 'not-found')) return 'changed';
      const cause = `the request to ${decision.kind} it failed (${clauseOf(error)})`;
      const nextStep = hasCode(error, 'forbidden')
        ? 'catalog-poller preflight says how to grant the right to approve'
        : undefined;
      return { code: 'refused', cause, nextStep };
    }
  }

  /** The annotation is a second copy of the controls, so a failure to write it stops nothing. */
  async #noteControls(situation: PlanSituation): Promise<void> {
    const annotations = this.#pass.options.write && controlsToNote(situation);
    if (!annotations || !situation.pending) return;
    await annotatePlan(this.#pass.api, situation.pending.plan, annotations).catch((error: unknown) => {
      if (!hasCode(error, 'not-found'))
        this.#pass.warn(`The controls were not recorded on an InstallPlan: ${messageOf(error)}`);
    });
  }

  /** An operator must not be left on a step that is not proven, so the pass waits for OLM's next plan. */
  async #awaitNextPlan(): Promise<boolean> {
    const { clock, options } = this.#pass;
    const newest = (): number => Math.max(...this.#seen.plans.map(({ generation }) => generation));
    const approved = Math.max(...this.#seen.plans.filter((plan) => plan.approved).map(({ generation }) => generation));
    for (let movedAt = clock.now(); clock.now() - movedAt < QUIET_FOR; ) {
      if (options.stopWaiting?.aborted || clock.now() + LOOKS_APART > options.waitUntil) return false;
      await clock.sleep(LOOKS_APART);
      await this.#read();
      if (newest() > approved) return true;
      if (this.#seen.operators.some(({ health, paused }) => health === 'settling' && !paused)) movedAt = clock.now();
    }
    return false;
  }

  async #report(review: PlanReview, state: PlanState, done: boolean): Promise<void> {
    const { api, clock, report, warn } = this.#pass;
    const record = planRecord(review, state, done);
    const { plan } = review.situation.pending ?? {};
    if (!record || !plan) return;
    this.records.push(record);
    report(record);
    if (!done) return;
    const reason = record.action === 'approved' ? 'Approved' : 'Deleted';
    const event = { reason, warning: false, message: record.message, key: plan.uid };
    await createEvent(api, { metadata: plan }, event, clock.now(), 'InstallPlan').catch((error: unknown) =>
      warn(`No Kubernetes Event was recorded: ${messageOf(error)}`),
    );
  }
}

import { isDeepStrictEqual } from 'node:util';
import { createEvent } from '../../adapters/kube/catalogs.ts';
import { annotatePlan, approvePlan, deletePlan } from '../../adapters/kube/install-plans.ts';
import { hasCode, messageOf, PollerError } from '../../base/errors.ts';
import { HOUR, SECOND, timestamp } from '../../base/time.ts';
import type { PlanReview } from '../../domain/approval/decide.ts';
import { planRecord, warningsOn } from '../../domain/approval/messages.ts';
import { controlsToNote, maySave, nextPlanState } from '../../domain/approval/next-state.ts';
import { APPROVAL_NOTE } from '../../domain/approval/note.ts';
import type { PlanObjection } from '../../domain/approval/objection.ts';
import type { PlanSituation } from '../../domain/approval/situation.ts';
import type { PlanState } from '../../domain/approval/state.ts';
import type { PlanRecord } from '../../domain/record/records.ts';
import type { Pass } from '../context.ts';
import { clauseOf } from './foresee.ts';
import { confirm, type PlanSite, readAgain, reviewNamespace, type Seen } from './namespace-review.ts';

const LOOKS_APART = 3 * SECOND;
/**
 * OLM takes a moment to begin a plan, and another moment to make the next plan. If nothing moves for this long, no
 * further plan is coming.
 */
const QUIET_FOR = 20 * SECOND;
/** How often one plan is looked at in one pass, if it or the state keeps changing. */
const ATTEMPTS = 5;
/** How many plans of one namespace one pass approves or deletes. */
const WRITES = 30;

/**
 * Approves or deletes one namespace's pending plans. The namespace is read again before each write. For a plan that
 * only waits, the pass's lists are enough.
 */
export class NamespaceRun {
  readonly records: PlanRecord[] = [];
  seen: Seen;
  /** The last decision. */
  review: PlanReview | undefined;
  readonly #pass: Pass;
  readonly #site: PlanSite;

  constructor(pass: Pass, site: PlanSite, listed: Seen) {
    this.#pass = pass;
    this.#site = site;
    this.seen = listed;
  }

  async run(): Promise<void> {
    let onStep = false;
    for (let writes = 0; writes < WRITES; writes++) {
      const { decision, done } = await this.#takePlan();
      if (done) {
        onStep = decision?.kind === 'approve' && decision.isStep;
        // Read the namespace again, so that the next round sees the write and records it as an event.
        await this.#read();
      } else if (decision || !onStep || !(await this.#awaitNextPlan())) return;
    }
  }

  /** Decides, saves, confirms and writes, in that order. `done` says that the decision was carried out. */
  async #takePlan(): Promise<Pick<PlanReview, 'decision'> & { done: boolean }> {
    let review: PlanReview | undefined;
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      review = await reviewNamespace(this.#pass, this.#site, this.seen, review?.outlook);
      for (const warning of warningsOn(review.situation)) this.#pass.warn(warning);
      const state = await this.#save(review);
      if (!state) continue;
      if (!this.#pass.options.write || !review.decision || review.decision.kind === 'wait') {
        await this.#noteControls(review.situation);
        return this.#report(review, state, false);
      }
      const { seen, confirmed } = await confirm(this.#pass, this.#site, this.seen, review);
      this.seen = seen;
      if (!confirmed) continue;
      const outcome = await this.#write(confirmed);
      if (outcome === 'done') return this.#report(confirmed, state, true);
      if (outcome !== 'changed') {
        const refused: PlanReview = { ...confirmed, decision: { kind: 'wait', objection: outcome } };
        return this.#report(refused, (await this.#save(refused)) ?? state, false);
      }
      await this.#read();
    }
    throw new PollerError(
      'conflict',
      'The InstallPlans kept changing during the check. The next pass checks them again.',
      { retryable: true },
    );
  }

  async #read(): Promise<void> {
    this.seen = await readAgain(this.#pass, this.#site, this.seen);
  }

  /**
   * Saves the state. Returns null if the plan must be decided again, because another poller wrote first or the state
   * can't be saved.
   */
  async #save(review: PlanReview): Promise<PlanState | null> {
    const { options, notifier } = this.#pass;
    const { stored } = this.seen;
    const state = nextPlanState(review, notifier?.driftAfterMs ?? HOUR);
    const unchanged = stored?.state !== 'corrupt' && isDeepStrictEqual(state, review.situation.state);
    if (!options.write || !maySave(review) || unchanged) return state;
    try {
      this.seen = { ...this.seen, stored: await this.#site.store.save(state, stored) };
      return state;
    } catch (error) {
      if (hasCode(error, 'conflict', 'not-found')) await this.#read();
      else this.seen = { ...this.seen, stateFault: `the namespace's state can't be saved (${clauseOf(error)})` };
      return null;
    }
  }

  async #write({ situation, decision }: PlanReview): Promise<'done' | 'changed' | PlanObjection> {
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
      const cause = `the request to ${decision.kind} the plan failed (${clauseOf(error)})`;
      const nextStep = hasCode(error, 'forbidden')
        ? 'run `catalog-poller preflight`, which says how to grant the right to approve'
        : undefined;
      return { code: 'refused', cause, nextStep };
    }
  }

  /**
   * Records the controls in an annotation on the pending plan. That is only a second copy, so a failure to write it
   * stops nothing.
   */
  async #noteControls(situation: PlanSituation): Promise<void> {
    const annotations = this.#pass.options.write && controlsToNote(situation);
    if (!annotations || !situation.pending) return;
    await annotatePlan(this.#pass.api, situation.pending.plan, annotations).catch((error: unknown) => {
      if (!hasCode(error, 'not-found'))
        this.#pass.warn(`The controls were not recorded on an InstallPlan: ${messageOf(error)}`);
    });
  }

  /**
   * Waits for OLM's next plan, and says whether one came. The poller has just approved an intermediate version on the
   * way to a proven one, and the operator must not be left on that version.
   */
  async #awaitNextPlan(): Promise<boolean> {
    const { clock, options } = this.#pass;
    const approved = Math.max(...this.seen.plans.filter((plan) => plan.approved).map(({ generation }) => generation));
    for (let movedAt = clock.now(); clock.now() - movedAt < QUIET_FOR; ) {
      if (options.stopWaiting?.aborted || clock.now() + LOOKS_APART > options.waitUntil) return false;
      await clock.sleep(LOOKS_APART);
      await this.#read();
      if (this.seen.plans.some(({ generation }) => generation > approved)) return true;
      if (this.seen.operators.some(({ health, paused }) => health === 'settling' && !paused)) movedAt = clock.now();
    }
    return false;
  }

  async #report(
    review: PlanReview,
    state: PlanState,
    done: boolean,
  ): Promise<Pick<PlanReview, 'decision'> & { done: boolean }> {
    const { api, clock, report, warn } = this.#pass;
    this.review = review;
    const record = planRecord(review, state, done);
    const { plan } = review.situation.pending ?? {};
    if (record) {
      this.records.push(record);
      report(record);
    }
    if (record && plan && done) {
      const reason = record.action === 'approved' ? 'Approved' : 'Deleted';
      const event = { reason, warning: false, message: record.message, key: plan.uid };
      await createEvent(api, { metadata: plan }, event, clock.now(), 'InstallPlan').catch((error: unknown) =>
        warn(`No Kubernetes Event was recorded: ${messageOf(error)}`),
      );
    }
    return { decision: review.decision, done };
  }
}

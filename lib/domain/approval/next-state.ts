import { isDeepStrictEqual } from 'node:util';
import { withoutUndefined } from '../../base/json.ts';
import { SECOND, timestamp } from '../../base/time.ts';
import { hasRecoveredUpstream, withRemembered } from '../evidence/judge-version.ts';
import { CONTROLS, compact } from '../policy/controls.ts';
import type { Annotations } from '../policy/settings.ts';
import type { ClusterRecord } from '../record/records.ts';
import { withEvents } from '../state/events.ts';
import type { PlanReview } from './decide.ts';
import { planEvents, planTitle } from './messages.ts';
import { kindOfObjection } from './objection.ts';
import { STEP_TAKES } from './route.ts';
import { consents, controlsOnPlans, dependencyPolicy, type PlanSituation } from './situation.ts';
import { PLAN_STATE_FORMAT, type PlanControls, type PlanState } from './state.ts';

const DELETIONS_KEPT = 10;
/** After an approval or a deletion, OLM's next plan is looked for at every tick for this long. */
const WATCHED_FOR = 2 * STEP_TAKES;

export function emptyPlanState(namespace: string, id: string): PlanState {
  return { format: PLAN_STATE_FORMAT, namespace, id, catalogs: [], events: [] };
}

/** Whether the namespace must be checked now, even if none of its catalogs is due. */
export function isPlanDue({ checkAgainAt, events }: PlanState, now: number): boolean {
  const last = events.findLast(({ type }) => type === 'plan-approved' || type === 'plan-deleted');
  return Date.parse(checkAgainAt ?? '') <= now || now - Date.parse(last?.at ?? '') < WATCHED_FOR;
}

/**
 * The controls in force for each package, including the plan's new dependencies. An entry is kept even if it is empty,
 * because it shows other callers that a config file exists.
 */
function controlsToRecord(situation: PlanSituation): PlanControls['operators'] {
  const { parties, pending } = situation;
  const dependencies = pending?.members.filter(({ party, bundle }) => !party && bundle.package) ?? [];
  const policies = [
    ...parties.map(({ operator, policy }) => [operator.package, policy] as const),
    ...dependencies.map(({ bundle }) => [bundle.package, dependencyPolicy(situation, bundle.package)] as const),
  ];
  return Object.fromEntries(policies.flatMap(([name, { controls }]) => (controls ? [[name, controls]] : [])));
}

/**
 * Whether this caller may save the namespace's state. A caller that lacks the config file may see a wait that the
 * daemon doesn't see. To save that wait would send a false notification.
 */
export function maySave({
  situation: { caller, parties, stateFault, foreignState, state },
  decision,
}: PlanReview): boolean {
  if (stateFault || foreignState) return false;
  if (decision?.kind !== 'wait') return true;
  // An image that is still being read says nothing new, and must not end or announce a wait.
  if (decision.objection.code === 'catalog-reading') return false;
  if (!caller.operatorConfigFor) return !state.controls && parties.every(({ policy }) => !policy.controls);
  return decision.objection.code !== 'upstream-unreadable' || parties.every(({ policy }) => policy.obeyed.length === 0);
}

/** Whether the state shows that someone has asked the poller to approve plans in its namespace. */
export function showsConsent({ pending, events }: PlanState): boolean {
  return Boolean(pending?.outlook ?? pending?.stuckSince) || events.some(({ code }) => code === 'poller');
}

/** The annotation that the pending plan should get, if no plan of the namespace has these controls yet. */
export function controlsToNote(situation: PlanSituation): Annotations | null {
  const { caller, pending, plans, foreignState, stateFault } = situation;
  const asked = pending?.members.some(({ party }) => party && consents(party) && party.policy.clusterMode === 'roll');
  if (!asked || pending?.stale || foreignState || stateFault || !caller.operatorConfigFor) return null;
  const controls: PlanControls = { stateNamespace: caller.stateNamespace, operators: controlsToRecord(situation) };
  return isDeepStrictEqual(controls, controlsOnPlans(plans)) ? null : { [CONTROLS]: JSON.stringify(controls) };
}

export type PlanCounts = Pick<ClusterRecord, 'pendingPlans' | 'stuckPlans' | 'stuckPlanSeconds'>;

export const UNKNOWN_COUNTS: PlanCounts = { pendingPlans: null, stuckPlans: null, stuckPlanSeconds: null };

/**
 * Counts the pending and the stuck plans. The counts come from the saved states, so that they include the namespaces
 * that were not due in this pass.
 */
export function planCounts(states: PlanState[], now: number): PlanCounts {
  const pending = states.flatMap((state) => state.pending ?? []);
  const ages = pending.flatMap(({ stuckSince }) => (stuckSince ? now - Date.parse(stuckSince) : []));
  return {
    pendingPlans: pending.length,
    stuckPlans: ages.length,
    stuckPlanSeconds: Math.floor(Math.max(0, ...ages) / SECOND),
  };
}

/**
 * The state to save before acting. It equals the old state if nothing has changed. `notifyAfterMs` is how long a plan
 * may be stuck, for a cause that may pass by itself, before a notification is sent.
 */
export function nextPlanState(review: PlanReview, notifyAfterMs: number): PlanState {
  const { situation, decision } = review;
  const { state, parties, now } = situation;
  const present = new Set(parties.map(({ operator }) => operator.package));
  // Keep the controls of a package that has no Subscription now. To remove a bad version, a person deletes the
  // Subscription for a while, and its controls must still apply afterwards.
  const absent = Object.entries(state.controls ?? {}).filter(([name]) => !present.has(name));
  const controls = { ...Object.fromEntries(absent), ...controlsToRecord(situation) };
  const pending = pendingOf(review);
  const until = decision?.kind === 'wait' ? decision.objection.until : undefined;
  const events = planEvents(review, now - Date.parse(pending?.stuckSince ?? '') >= notifyAfterMs);
  return {
    ...compact({
      ...state,
      controls: Object.keys(controls).length > 0 ? controls : undefined,
      pending,
      deletions: deletionsOf(review),
      upstreamFailures: failuresOf(review),
      checkAgainAt: checkAgainAt(state, until, now),
    }),
    catalogs: [...new Set(parties.flatMap(({ operator }) => operator.catalogs))].sort(),
    events: withEvents(state.events, events, now),
  };
}

/**
 * When to check the namespace again. The saved time is kept if the new time is close to it, because the end of a soak
 * shifts slightly from one check to the next, and that is not worth a write.
 */
function checkAgainAt(state: PlanState, until: number | undefined, now: number): string | undefined {
  if (until === undefined) return undefined;
  const known = Date.parse(state.checkAgainAt ?? '');
  return known > now && Math.abs(known - until) < 30 * SECOND ? state.checkAgainAt : timestamp(until);
}

function pendingOf(review: PlanReview): PlanState['pending'] {
  const { situation, decision, outlook } = review;
  const { pending, state, now } = situation;
  if (!pending || !decision) return undefined;
  const { name, uid } = pending.plan;
  const last = state.pending;
  const wasApproved = situation.plans.some((plan) => plan.uid === last?.uid && plan.approved);
  const stuckBefore = wasApproved ? undefined : last?.stuckSince;
  const stuckSince = isStuck(review) ? (stuckBefore ?? timestamp(now)) : undefined;
  return withoutUndefined({
    name,
    uid,
    // The cluster may refuse the approval or deletion that is about to be tried, so `stuckSince` is not cleared yet.
    stuckSince: decision.kind === 'wait' ? stuckSince : stuckBefore,
    deletion:
      decision.kind === 'delete' ? `${planTitle(pending.plan)} was deleted, because ${decision.why}.` : undefined,
    outlook: outlook ?? (last?.uid === uid ? last.outlook : undefined),
  });
}

function isStuck({ situation, decision }: PlanReview): boolean {
  if (decision?.kind !== 'wait' || ['time', 'choice'].includes(kindOfObjection(decision.objection).wait)) return false;
  const parties = situation.pending?.members.flatMap(({ party }) => party ?? []) ?? [];
  return parties.some((party) => consents(party) || party.policy.problem);
}

function deletionsOf({ situation: { state, pending, now }, decision }: PlanReview): PlanState['deletions'] {
  const { deletions = [] } = state;
  if (decision?.kind !== 'delete' || !pending || deletions.some(({ uid }) => uid === pending.plan.uid))
    return deletions;
  return [...deletions, { key: decision.key, uid: pending.plan.uid, at: timestamp(now) }].slice(-DELETIONS_KEPT);
}

/** The upstream failures to remember: the known ones that have not ended, and those that this check has found. */
function failuresOf({ situation, decision, chains }: PlanReview): PlanState['upstreamFailures'] {
  const lasting = situation.state.upstreamFailures?.filter((failure) => {
    const { upstreams = [], earlier = [] } = chains?.get(failure.package) ?? {};
    const party = situation.parties.find(({ operator }) => operator.package === failure.package);
    const read = [...upstreams.filter((one) => 'records' in one), ...earlier];
    return !party || !hasRecoveredUpstream(failure, read, party.policy.soakMs);
  });
  return withRemembered(lasting, decision?.failures ?? []);
}

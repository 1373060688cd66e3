import { isDeepStrictEqual } from 'node:util';
import { withoutUndefined } from '../../base/json.ts';
import { SECOND, timestamp } from '../../base/time.ts';
import { hasRecovered, withRemembered } from '../evidence/judge-version.ts';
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

/** Whether the namespace must be looked at now, whatever its catalogs' intervals. */
export function isPlanDue({ checkAgainAt, events }: PlanState, now: number): boolean {
  const last = events.findLast(({ type }) => type === 'plan-approved' || type === 'plan-deleted');
  return Date.parse(checkAgainAt ?? '') <= now || now - Date.parse(last?.at ?? '') < WATCHED_FOR;
}

/** The controls in force for each package, the plan's new dependencies included. An empty entry shows that the team has a config file. */
function controlsToRecord(situation: PlanSituation): PlanControls['operators'] {
  const { parties, pending } = situation;
  const dependencies = pending?.members.filter(({ party, bundle }) => !party && bundle.package) ?? [];
  const policies = [
    ...parties.map(({ operator, policy }) => [operator.package, policy] as const),
    ...dependencies.map(({ bundle }) => [bundle.package, dependencyPolicy(situation, bundle.package)] as const),
  ];
  return Object.fromEntries(policies.flatMap(([name, { controls }]) => (controls ? [[name, controls]] : [])));
}

/** A caller that lacks the team's config file must not record its own view of a wait, which the team would be notified of. */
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

/** From the states, so that the counts hold still between two checks. */
export function planCounts(states: PlanState[], now: number): PlanCounts {
  const pending = states.flatMap((state) => state.pending ?? []);
  const ages = pending.flatMap(({ stuckSince }) => (stuckSince ? now - Date.parse(stuckSince) : []));
  return {
    pendingPlans: pending.length,
    stuckPlans: ages.length,
    stuckPlanSeconds: Math.floor(Math.max(0, ...ages) / SECOND),
  };
}

/** The state to save before acting. If nothing is new, it equals the old. `notifyAfterMs` is how long a wait may last unannounced. */
export function nextPlanState(review: PlanReview, notifyAfterMs: number): PlanState {
  const { situation, decision } = review;
  const { state, parties, now } = situation;
  const present = new Set(parties.map(({ operator }) => operator.package));
  // The way back from a bad version deletes the Subscription for a while, and its controls must outlast that.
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

/** The end of a soak moves by a moment from one look to the next, which is not worth a write. */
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
    // A write that is about to be tried may be refused again, so it doesn't end the time for which the plan has been stuck.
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

function failuresOf({ situation, decision, chains }: PlanReview): PlanState['upstreamFailures'] {
  const lasting = situation.state.upstreamFailures?.filter((failure) => {
    const { upstreams = [], earlier = [] } = chains?.get(failure.package) ?? {};
    const party = situation.parties.find(({ operator }) => operator.package === failure.package);
    const read = [...upstreams.filter((one) => 'records' in one), ...earlier];
    return !party || !hasRecovered(failure, read, party.policy.soakMs);
  });
  return withRemembered(lasting, decision?.failures ?? []);
}

import { firstFew } from '../../base/lists.ts';
import { holdOnCluster } from '../checks/holds.ts';
import { isInScope } from '../evidence/record.ts';
import { approveCommand, bundleLabel, deleteCommand, type PlanObjection, pollerCommand } from './objection.ts';
import { allOptedIn, consents, type PlanInQuestion, type PlanSituation } from './situation.ts';

type Screen = (situation: PlanSituation, pending: PlanInQuestion) => PlanObjection | null;

const annotations: Screen = (_, { members }) => {
  const party = members.find((one) => one.party?.policy.problem)?.party;
  if (!party) return null;
  const cause = `the Subscription ${party.operator.name} has an annotation that can't be used`;
  return { code: 'invalid-annotation', cause, nextStep: party.policy.problem?.replace(/\.$/, '') };
};

const mode: Screen = (situation, { members }) => {
  const party = situation.parties.find(({ policy }) => policy.clusterMode !== 'roll');
  if (!party) return null;
  const name = members.find((one) => one.party)?.party?.operator.name ?? party.operator.name;
  return {
    code: 'observed',
    cause: `the cluster's mode is ${party.policy.clusterMode}, so the poller approves nothing`,
    nextStep: `to check the plan before you approve it yourself, run ${pollerCommand(situation, 'doctor', name)}`,
  };
};

const holds: Screen = ({ clusterHold, now }, { members }) => {
  const hold = members.map(({ party }) => party?.policy.hold).find(Boolean) ?? holdOnCluster(clusterHold, now);
  return hold ? { code: 'on-hold', cause: hold } : null;
};

/**
 * A stale plan is never approved. If every operator in it has opted in, it passes this screen so that it is deleted.
 */
const stale: Screen = (situation, pending) =>
  pending.stale && !allOptedIn(pending) ? staleObjection(situation, pending, pending.stale.cause) : null;

/** OLM can't approve part of a plan, so one operator that has not opted in makes the others wait too. */
const consent: Screen = (situation, { members }) => {
  const owned = members.filter(({ party }) => party);
  const lacking = owned.filter(
    ({ party }) => party && !(consents(party) && isInScope(situation.namespaces, party.operator)),
  );
  if (lacking.length === 0 && owned.length > 0) return null;
  const names = firstFew(lacking.map(({ bundle }) => bundle.package));
  const have = lacking.length > 1 ? 'have' : 'has';
  const commands = lacking.slice(0, 5).map(({ bundle }) => approveCommand(situation, bundle));
  const nextStep = commands.length > 0 ? `to approve the plan, run ${commands.join(' && ')}` : undefined;
  if (lacking.length === owned.length)
    return {
      code: 'not-opted-in',
      cause: `${names || "the plan's operator"} ${have} not opted in to automatic approval`,
      nextStep,
    };
  const rest = firstFew(owned.filter((one) => !lacking.includes(one)).map(({ bundle }) => bundleLabel(bundle)));
  const cause = `${names} ${have} not opted in, and OLM can't install ${rest} without the rest of the plan`;
  return { code: 'neighbour', cause, nextStep };
};

/**
 * The recorded controls and the cluster's hold are in the state namespace. A caller that can't use them must not act.
 */
const controls: Screen = ({ foreignState, stateFault, clusterHold }) => {
  if (foreignState) {
    const cause = `the plan's controls and the cluster's hold are in another state namespace, ${foreignState}`;
    return {
      code: 'state-unusable',
      cause,
      nextStep: `pass the team's config file, or --state-namespace ${foreignState}`,
    };
  }
  if (stateFault) return { code: 'state-unusable', cause: stateFault };
  if (!clusterHold || !('unreadable' in clusterHold)) return null;
  return {
    code: 'hold-unreadable',
    cause: `the cluster's hold can't be read (${clusterHold.unreadable.replace(/\.$/, '')})`,
  };
};

const SCREENS = [annotations, holds, stale, mode, consent, controls];

/**
 * Evaluates the controls that need neither a catalog's image nor another cluster, and returns the first objection.
 * These controls come first, so that no image is downloaded for a plan that has to wait anyway.
 */
export function screenPlan(situation: PlanSituation, pending: PlanInQuestion): PlanObjection | null {
  return SCREENS.map((screen) => screen(situation, pending)).find(Boolean) ?? null;
}

export function staleObjection(situation: PlanSituation, { plan }: PlanInQuestion, why: string): PlanObjection {
  return {
    code: 'stale',
    cause: `the plan must not be approved, because ${why}`,
    nextStep: `to delete the plan, so that OLM resolves the namespace again, run ${deleteCommand(situation, plan.name)}`,
  };
}

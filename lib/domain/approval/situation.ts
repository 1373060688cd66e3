import { readJson } from '../../base/json.ts';
import { MINUTE } from '../../base/time.ts';
import type { Cause } from '../cause.ts';
import type { VersionRecord } from '../evidence/record.ts';
import type { Operator } from '../health/operator.ts';
import type { ClusterHold } from '../observation.ts';
import { CONTROLS, type Controls, compact } from '../policy/controls.ts';
import type { Governance } from '../policy/policy.ts';
import { isAbove, type OperatorControls } from './controls.ts';
import type { VersionApproval } from './note.ts';
import { awaitsApproval, type OperatorPlan, type PlannedBundle } from './plan.ts';
import { type OperatorPolicy, operatorPolicy } from './policy.ts';
import { whyStale } from './stale.ts';
import { type PlanControls, type PlanState, planControls } from './state.ts';

/**
 * OLM creates a plan first, and then points the Subscriptions at it. So a plan that no Subscription refers to is stale
 * only when it is older than this.
 */
const REFERRED_WITHIN = 2 * MINUTE;

/** All that one check has read about a namespace whose plans need approval. */
export interface NamespaceLook {
  cluster: string;
  namespace: string;
  /** The cluster's `namespaces` in the config file. An operator outside them counts as not opted in. */
  namespaces: string[];
  /** The operators of all the namespace's Subscriptions. */
  operators: Operator[];
  plans: OperatorPlan[];
  /** This cluster's own evidence of those operators. */
  records: VersionRecord[];
  clusterHold: ClusterHold;
  caller: Governance & { stateNamespace: string };
  /** The controls in force for the operators' catalogs. */
  catalogControls: ReadonlyMap<string, Controls>;
  state: PlanState;
  /** Why the state or the evidence can't be read or saved, as a clause. */
  stateFault: string | null;
  now: number;
}

/** One Subscription's operator, together with the policy and the approval that apply to its plans. */
export interface Party {
  operator: Operator;
  policy: OperatorPolicy;
  /** The person's approval, unless it has been used. */
  approval: VersionApproval | null;
}

/** The namespace, and the one plan in it that calls for a decision. */
export interface PlanSituation extends NamespaceLook {
  parties: Party[];
  /**
   * The state namespace that is recorded on the plans or for the catalogs, if the caller was given another. The caller
   * may then change nothing.
   */
  foreignState: string | null;
  pending: PlanInQuestion | null;
}

export interface PlanInQuestion {
  plan: OperatorPlan;
  /** One for each CSV. A new dependency has no `party`. */
  members: { bundle: PlannedBundle; party: Party | undefined }[];
  /** Why the plan must never be approved, as far as the namespace shows. */
  stale: Cause | null;
}

export function situationOf(look: NamespaceLook): PlanSituation {
  const { operators, plans, caller, now } = look;
  const noted = controlsOnPlans(plans);
  const parties = operators.map((operator): Party => {
    const policy = operatorPolicy(operator, caller, recordedFor(operator, look, noted), now);
    return { operator, policy, approval: unusedApproval(operator, policy, look.records) };
  });
  const named = [
    noted?.stateNamespace,
    ...operators.map(({ catalogs }) => look.catalogControls.get(catalogs[0] ?? '')?.stateNamespace),
  ];
  const foreignState = (!caller.replacesControls && named.find((one) => one && one !== caller.stateNamespace)) || null;
  return { ...look, parties, foreignState, pending: pendingPlanIn(look, parties) };
}

/**
 * The policy for a new dependency. The dependency has no Subscription yet, but the config file may have entries for its
 * package.
 */
export function dependencyPolicy({ namespace, state, caller, now }: NamespaceLook, name: string): OperatorPolicy {
  const recorded = state.controls && Object.hasOwn(state.controls, name) ? state.controls[name] : undefined;
  // A dependency takes `after` and the soak from the operators that need it, so its own recorded values are dropped.
  const { after: _after, soakMs: _soak, ...own } = recorded ?? {};
  return operatorPolicy({ namespace, package: name, catalogs: [] }, caller, recorded && own, now);
}

/** Whether someone has asked the poller to approve this operator's plans, or one of them. */
export function consents({ policy, approval }: Party): boolean {
  return policy.auto || approval !== null;
}

/** Reads the controls from the annotation of the newest plan that has them. */
export function controlsOnPlans(plans: OperatorPlan[]): PlanControls | undefined {
  return plans
    .toSorted((a, b) => b.generation - a.generation)
    .map(({ annotations }) => readJson(planControls, annotations[CONTROLS] ?? ''))
    .find(Boolean);
}

/** Finds an operator's recorded controls. If none are recorded yet, the operator inherits those of its catalog. */
function recordedFor(
  { package: name, catalogs }: Operator,
  { state, catalogControls, caller }: NamespaceLook,
  noted: PlanControls | undefined,
): OperatorControls | undefined {
  const own = [state.controls, noted?.operators].find((all) => all && Object.hasOwn(all, name))?.[name];
  const ofCatalog = catalogControls.get(catalogs[0] ?? '');
  if (own || !ofCatalog || caller.replacesControls) return own;
  const { clusterMode, after, soakMs, windows } = ofCatalog;
  // The catalog's windows may include a window that is for the catalog alone. A caller with a config file finds the
  // cluster's window in that file, so it doesn't inherit them.
  const inherited = compact({ clusterMode, after, soakMs, windows: caller.operatorConfigFor ? undefined : windows });
  return Object.keys(inherited).length > 0 ? inherited : undefined;
}

/**
 * Returns the operator's approval, unless it is used up. An approval is used up once its version is installed, and
 * stays so even if that version is removed again.
 */
function unusedApproval(
  { installed, package: name }: Operator,
  { approval }: OperatorPolicy,
  records: VersionRecord[],
): VersionApproval | null {
  if (!approval) return null;
  const { version, at } = approval;
  const reached = installed && hasReached(installed, version);
  const left = records.some(
    (record) =>
      record.package === name &&
      record.version !== '' &&
      isNamed({ name: record.bundle, version: record.version }, version) &&
      Date.parse(record.until ?? '') > Date.parse(at),
  );
  return reached || left ? null : approval;
}

/** Whether a release is the one that a person named, by its version or by its CSV's name. */
export function isNamed(release: { name: string; version: string }, named: string): boolean {
  return release.version === named || release.name === named;
}

/** Whether the installed release is the named one, or a later one. */
export function hasReached(installed: { name: string; version: string }, named: string): boolean {
  // `isAbove` is true in both directions if either value is not a version, and the second call rules that out.
  return isNamed(installed, named) || (isAbove(installed.version, named) && !isAbove(named, installed.version));
}

/**
 * Picks the plan to decide on. That is the newest plan, if it awaits approval. A stale plan that is left over is picked
 * only when the newest plan is complete. Deleting a plan makes OLM resolve again, which would supersede a plan that is
 * still good.
 */
function pendingPlanIn({ operators, plans, now }: NamespaceLook, parties: Party[]): PlanInQuestion | null {
  const sorted = plans.filter(({ deleted }) => !deleted).sort((a, b) => b.generation - a.generation);
  const [newest] = sorted;
  if (!newest || !(awaitsApproval(newest) || newest.phase === 'Complete')) return null;
  const installed = operators.flatMap((operator) => operator.installed?.name ?? []);
  // Wait while OLM carries out an approved plan. The CSVs that it installs may make the pending plan stale.
  const isUnderWay = ({ approved, phase, bundles }: OperatorPlan): boolean =>
    approved && phase !== 'Complete' && phase !== 'Failed' && bundles.some(({ name }) => !installed.includes(name));
  if (sorted.some(isUnderWay)) return null;
  const surroundings = {
    plans: sorted,
    referred: operators.map(({ planning }) => planning?.planName ?? ''),
    installed,
  };
  const candidates = sorted.filter(awaitsApproval).map((plan): PlanInQuestion => {
    const members = plan.bundles.map((planned) => {
      const party = parties.find(
        ({ operator }) => operator.package === planned.package || operator.planning?.currentCSV === planned.name,
      );
      return { bundle: { ...planned, package: party?.operator.package ?? planned.package }, party };
    });
    return { plan, members, stale: whyStale(plan, surroundings) };
  });
  const [first] = candidates;
  if (!first?.stale) return first ?? null;
  if (first.stale.code === 'unreferenced' && now - first.plan.createdAt < REFERRED_WITHIN) return null;
  return candidates.find((one) => isAwaited(one) || allOptedIn(one)) ?? null;
}

/** Whether a Subscription waits for this plan, so that its operator can't move until the plan is gone. */
export function isAwaited({ plan, members }: PlanInQuestion): boolean {
  return members.some(({ bundle, party }) => {
    const { planning, installed } = party?.operator ?? {};
    return planning?.planName === plan.name && planning.currentCSV === bundle.name && installed?.name !== bundle.name;
  });
}

/** Whether every Subscription in the plan has opted in. A new dependency has no Subscription, and needs no opt-in. */
export function allOptedIn({ members }: PlanInQuestion): boolean {
  const parties = members.flatMap(({ party }) => party ?? []);
  return parties.length > 0 && parties.every(({ policy }) => policy.auto);
}

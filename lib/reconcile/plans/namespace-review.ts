import { listInstallPlans } from '../../adapters/kube/install-plans.ts';
import { listSubscribedIn } from '../../adapters/kube/operators.ts';
import type { PlanStore, StoredPlans } from '../../adapters/kube/plan-store.ts';
import { adviceOn, decideEarly, decidePlan, type PlanReview } from '../../domain/approval/decide.ts';
import { emptyPlanState } from '../../domain/approval/next-state.ts';
import { kindOfObjection } from '../../domain/approval/objection.ts';
import { isCurrentOutlook, type PlanOutlook } from '../../domain/approval/outlook.ts';
import type { EvidenceChain } from '../../domain/approval/route.ts';
import {
  consents,
  type NamespaceLook,
  type Party,
  type PlanSituation,
  situationOf,
} from '../../domain/approval/situation.ts';
import type { Operator } from '../../domain/health/operator.ts';
import type { Pass } from '../context.ts';
import { makeOutlook } from './foresee.ts';
import type { PlanCatalogs } from './plan-catalogs.ts';

/** What the namespaces of one pass share. */
export interface PlanSite extends Pick<NamespaceLook, 'clusterHold' | 'stateFault'> {
  store: PlanStore;
  catalogs: PlanCatalogs;
  /** This cluster's evidence, brought up to date with these operators. */
  recordsOf(operators: Operator[]): NamespaceLook['records'];
}

/** The objects of one namespace, as they were last read. */
export interface Seen extends Pick<NamespaceLook, 'namespace' | 'operators' | 'plans' | 'clusterHold' | 'stateFault'> {
  stored: StoredPlans | null;
}

/** Reads a namespace again. The state is read first, so that the operators and plans are never older than the state. */
export async function readAgain({ api, clock, states }: Pass, site: PlanSite, seen: Seen): Promise<Seen> {
  const { namespace } = seen;
  const stored = await site.store.get(namespace);
  const [operators, clusterHold] = await Promise.all([listSubscribedIn(api, namespace, clock.now()), states.hold()]);
  const listed = operators.find(({ planning }) => planning?.plans)?.planning?.plans;
  return { ...seen, stored, operators, clusterHold, plans: listed ?? (await listInstallPlans(api, namespace)) };
}

/**
 * Decides on a namespace's pending plan, and reads the catalogs and upstream clusters if the decision needs them. If
 * the outlook `earlier` is still current, the catalog's image is not read again.
 */
export async function reviewNamespace(
  pass: Pass,
  site: PlanSite,
  seen: Seen,
  earlier?: PlanOutlook,
): Promise<PlanReview> {
  const situation = await situationIn(pass, site, seen);
  const { pending, state } = situation;
  const early = pending && decideEarly(situation, pending);
  // A plan that waits only for a person needs no catalog content to decide on. But `operators` and the page advise that
  // person, and must not suggest approving a plan that the catalog no longer offers.
  const { plans, survey } = pass.options;
  const advisesApproval =
    (plans?.only || survey) && early?.kind === 'wait' && kindOfObjection(early.objection).check === 'consent';
  if (!pending || (early && !advisesApproval)) return { situation, decision: early };

  const kept = earlier ?? state.pending?.outlook;
  const imageIDs = await site.catalogs.imageIDsOf(Object.keys(kept?.served ?? {}));
  // A command doesn't wait for a large image only to give that advice.
  const reading = early && !survey ? { ...pass, options: { ...pass.options, readUntil: 0 } } : pass;
  const outlook =
    kept && isCurrentOutlook(kept, situation, imageIDs)
      ? kept
      : await makeOutlook(reading, situation, pending, site.catalogs);
  if (early?.kind === 'wait') {
    const decision = adviceOn(situation, pending, early.objection, outlook);
    if ('code' in outlook) return { situation, decision, unforeseen: outlook };
    return { situation, decision, outlook, chains: survey ? await chainsOf(pass, situation.parties) : undefined };
  }
  if ('code' in outlook) return { situation, decision: { kind: 'wait', objection: outlook } };
  const chains = await chainsOf(pass, situation.parties.filter(consents));
  const later = { ...situation, now: pass.clock.now() };
  return { situation: later, outlook, chains, decision: decidePlan(later, pending, { outlook, chains }) };
}

/**
 * Reads the catalogs' pods and the namespace again, and repeats the decision without asking a registry or an upstream
 * cluster. The write can then follow at once. `confirmed` is null if the decision no longer stands.
 */
export async function confirm(
  pass: Pass,
  site: PlanSite,
  before: Seen,
  review: PlanReview,
): Promise<{ seen: Seen; confirmed: PlanReview | null }> {
  const { outlook, chains } = review;
  const imageIDs = await site.catalogs.imageIDsOf(Object.keys(outlook?.served ?? {}), true);
  const seen = await readAgain(pass, site, before);
  const situation = await situationIn(pass, site, seen);
  const { pending } = situation;
  if (!pending || pending.plan.uid !== review.situation.pending?.plan.uid) return { seen, confirmed: null };
  const answers = outlook && chains && isCurrentOutlook(outlook, situation, imageIDs) ? { outlook, chains } : null;
  const decision = decideEarly(situation, pending) ?? (answers && decidePlan(situation, pending, answers));
  return { seen, confirmed: decision?.kind === review.decision?.kind ? { ...review, situation, decision } : null };
}

async function situationIn(
  { cluster, options, clock, warn }: Pass,
  site: PlanSite,
  { stored, ...seen }: Seen,
): Promise<PlanSituation> {
  const { namespace, operators } = seen;
  const kept = stored?.state;
  const where = `${options.stateNamespace}/plans.${namespace}`;
  if (kept === 'corrupt') warn(`The state ${where} is corrupt, so the poller starts again with an empty state.`);
  // A caller that may replace the recorded controls has no use for them.
  const catalogs = options.replacesControls ? [] : operators.flatMap((operator) => operator.catalogs);
  return situationOf({
    ...{ ...seen, cluster, namespaces: options.evidence.namespaces, caller: options },
    ...(kept === 'newer-format' && {
      stateFault: `the state ${where} is from a newer release (upgrade catalog-poller)`,
    }),
    records: site.recordsOf(operators),
    catalogControls: await site.catalogs.controlsOf(catalogs),
    state: typeof kept === 'object' ? kept : emptyPlanState(namespace, operators[0]?.uid ?? ''),
    now: clock.now(),
  });
}

async function chainsOf({ upstreamEvidence }: Pass, parties: Party[]): Promise<Map<string, EvidenceChain>> {
  const read = parties.flatMap(({ operator, policy: { after } }) =>
    upstreamEvidence && after
      ? upstreamEvidence(operator.catalogs[0] ?? '', after).then((chain) => [operator.package, chain] as const)
      : [],
  );
  return new Map(await Promise.all(read));
}

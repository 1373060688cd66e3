import { type OperatorPolicy, operatorPolicy } from '../../approval/policy.ts';
import type { Subscription } from '../../olm/subscription.ts';
import { subscribedCatalogOf } from '../../resolution/tenant.ts';
import { Commands } from '../commands.ts';
import { type DiagnosedCause, objectNameOf, quoteObject, type Rule } from '../finding.ts';
import { missedUpgradesIn } from '../missed-upgrades.ts';
import { kubectl, nameOr } from '../next-steps.ts';
import { offerFrom } from '../offers.ts';
import { type PendingPlan, pendingPlansIn } from '../pending-plans.ts';
import type { ObjectSnapshot } from '../snapshot.ts';
import { planNameOf } from './plans.ts';

const WAITS = 'One Manual Subscription makes every plan in its namespace manual.';
const OUTLIVED =
  "The plan needs approval, though no Subscription at hand is Manual. A Subscription in this namespace was Manual when OLM made the plan. Changing a Subscription to Automatic doesn't approve an existing plan.";

type Explanation = Omit<DiagnosedCause, 'object' | 'blocks'>;

function commandsFor(snapshot: ObjectSnapshot, { namespace }: PendingPlan): Commands {
  return new Commands(snapshot.aim, nameOr('NAMESPACE', namespace));
}

function whatItInstalls({ subject, bundles }: PendingPlan): string {
  return subject.kind === 'InstallPlan'
    ? quoteObject(subject, `it would install ${bundles.map(({ name }) => name).join(', ')}`)
    : quoteObject(subject, 'InstallPlanPending', 'RequiresApproval');
}

function policyOf(snapshot: ObjectSnapshot, subscription: Subscription): OperatorPolicy {
  const { metadata, spec, status } = subscription;
  const planning = {
    manual: spec.installPlanApproval === 'Manual',
    needsApproval: true,
    annotations: metadata.annotations,
    planName: planNameOf(subscription),
    currentCSV: status.currentCSV,
    installedCSV: status.installedCSV,
    plans: undefined,
  };
  return operatorPolicy(
    { namespace: metadata.namespace, package: spec.name, catalogs: [subscribedCatalogOf(subscription)], planning },
    snapshot.governance ?? { maxMode: 'roll' },
    undefined,
    snapshot.now,
  );
}

/**
 * Whether the poller has been asked to approve, limit or hold the operator's upgrades. An unreadable annotation counts
 * as such a request.
 */
function isGoverned({ clusterMode, auto, upTo, hold, problem }: OperatorPolicy): boolean {
  // In any other mode the poller approves nothing, so kubectl is the only way.
  return clusterMode === 'roll' && (auto || Boolean(upTo ?? hold ?? problem));
}

/** A sentence for each limit that an approval with kubectl would ignore. */
function limits(name: string, { hold, upTo }: OperatorPolicy): string[] {
  return [
    ...(hold ? [`Before you approve, note that ${hold}.`] : []),
    ...(upTo ? [`The up-to of ${name} is ${upTo}, and kubectl doesn't check it.`] : []),
  ];
}

/** A sentence for each reason why the plan could be stale, where the objects at hand can't rule that reason out. */
function doubts(snapshot: ObjectSnapshot, { namespace, subject, bundles }: PendingPlan): string[] {
  const found: string[] = [];
  if (subject.kind !== 'InstallPlan') {
    found.push(
      `The plan is not at hand, so doctor can't tell whether it is superseded. Approve the plan only if it has the highest spec.generation, and no earlier plan has been approved since it was made. To see the plans, run \`${kubectl(snapshot, namespace, 'get', 'installplan', '-o', 'yaml')}\`.`,
    );
  }
  const unknown = bundles.filter(({ offered }) => offered === undefined);
  if (unknown.length > 0 || bundles.length === 0) {
    const sources = [...new Set(unknown.map(({ catalog }) => nameOr('', catalog.split('/')[1] ?? '')))];
    const only = sources.length === 1 && sources[0] ? ['-l', `catalog=${sources[0]}`] : [];
    const output = 'jsonpath={.items[*].status.channels[*].entries[*].name}';
    found.push(
      `doctor can't tell whether the catalog still offers ${unknown.map(({ name }) => name).join(', ') || 'what the plan installs'}. Approve only if the output of \`${kubectl(snapshot, namespace, 'get', 'packagemanifests', ...only, '-o', output)}\` includes every CSV in the plan.`,
    );
  }
  return found;
}

function needsApproval(snapshot: ObjectSnapshot, plan: PendingPlan): Explanation {
  const { namespace, subject } = plan;
  const subscriptions = snapshot.all('Subscription', namespace);
  const manual = subscriptions.filter(({ spec }) => spec.installPlanApproval === 'Manual');
  const inPlan = new Set([...plan.waiting, ...plan.bundles.flatMap(({ subscription }) => subscription ?? [])]);
  const operators = [...inPlan].map((one) => ({ name: one.metadata.name, policy: policyOf(snapshot, one) }));
  const governed = operators.filter(({ policy }) => isGoverned(policy)).map(({ name }) => name);
  const atHand = subject.kind === 'InstallPlan';
  const waits = `${atHand ? 'The' : "The Subscription's"} plan needs approval${governed.length > 0 ? '' : ", so waiting won't help"}. ${WAITS}`;
  const commands = commandsFor(snapshot, plan);
  const approve = commands.patchSpec(`installplan/${nameOr('PLAN', plan.name)}`, { approved: true });
  return {
    stage: 'plan',
    code: 'needs-approval',
    severity: 'warning',
    message: atHand && subscriptions.length > 0 && manual.length === 0 ? OUTLIVED : waits,
    evidence: [whatItInstalls(plan), ...manual.map((one) => quoteObject(one, 'installPlanApproval is Manual'))],
    remedy:
      governed.length > 0
        ? `The poller's controls govern the upgrades of ${governed.join(', ')}, and an approval with kubectl would bypass those controls. To see what the plan waits for, run ${commands.poller(['operators', '-n', nameOr('NAMESPACE', namespace)])}`
        : [
            ...operators.flatMap(({ name, policy }) => limits(name, policy)),
            ...doubts(snapshot, plan),
            `To approve all that the plan lists, run ${approve}`,
          ].join(' '),
  };
}

/** `current` is the plan of the namespace that is not stale, if there is one. */
function stalePlan(snapshot: ObjectSnapshot, plan: PendingPlan, current: PendingPlan | undefined): Explanation {
  const awaited = plan.waiting.length > 0;
  const remove = commandsFor(snapshot, plan).kubectl('delete', `installplan/${nameOr('PLAN', plan.name)}`);
  const withdrawn = plan.bundles.filter(({ offered }) => offered === false);
  const which = plan.name ? `the stale plan ${plan.name}` : 'the stale plan';
  let remedy = `Delete ${which}. Deleting it uninstalls nothing${awaited ? ' and makes OLM resolve again' : ''}. Run ${remove}`;
  if (current && awaited) {
    remedy = `Deal with the newer plan ${current.name} first, because deleting a plan that a Subscription waits on makes OLM resolve again. Once the newer plan is approved, delete ${which}. Run ${remove}`;
  } else if (current) remedy = `The plan to consider is ${current.name}. ${remedy}`;
  return {
    // A stale plan that no Subscription waits on blocks nothing, so the stage "other" keeps symptoms from being listed
    // under it.
    stage: awaited ? 'plan' : 'other',
    code: 'stale-plan',
    severity: 'warning',
    stalePlan: plan.name,
    message: `The plan${plan.name && ` ${plan.name}`} is stale: ${plan.stale}. Don't approve this plan, because OLM would still carry it out.`,
    evidence: [
      whatItInstalls(plan),
      ...withdrawn.map(({ name, catalog }) => `${offerFrom(snapshot, catalog)?.source}: no channel has ${name}`),
    ],
    remedy,
  };
}

function justMade(plan: PendingPlan): Explanation {
  return {
    stage: 'other',
    code: 'in-progress',
    severity: 'info',
    message: 'OLM has only just made the plan, and no Subscription refers to it yet.',
    evidence: [whatItInstalls(plan)],
    remedy: 'Run doctor again in a few minutes, on the cluster or on newly saved files.',
  };
}

export const unapprovedPlans: Rule = (snapshot) =>
  snapshot.namespacesWith('InstallPlan', 'Subscription').flatMap((namespace) => {
    // Leave out the plans that the remedy of superseded-plan-approved deletes, so that they are not reported twice.
    const overtaken = missedUpgradesIn(snapshot, namespace).map(({ newerPlan }) => newerPlan);
    const plans = pendingPlansIn(snapshot, namespace).filter(({ name }) => !overtaken.includes(name));
    const current = plans.filter(({ stale }) => !stale);
    const explain = (plan: PendingPlan): Explanation => {
      if (plan.stale) return stalePlan(snapshot, plan, current[0]);
      return plan.justMade ? justMade(plan) : needsApproval(snapshot, plan);
    };
    return [...current, ...plans.filter(({ stale }) => stale)].map((plan) => ({
      object: objectNameOf(plan.subject),
      blocks: [namespace],
      ...explain(plan),
    }));
  });

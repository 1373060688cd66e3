import { Commands } from '../commands.ts';
import { objectNameOf, type Rule, said } from '../finding.ts';
import { kubectl, nameOr } from '../next-steps.ts';
import type { ObjectSnapshot } from '../snapshot.ts';
import { onPlans, pendingPlanOf, planNameOf } from './plans.ts';

const WAITS =
  "needs approval, so waiting won't help. One Manual Subscription makes every plan in its namespace manual.";
const OUTLIVED =
  "The plan needs approval, though no Subscription at hand is Manual. One in its namespace was when the plan was made, and changing that to Automatic doesn't approve it.";

function approve(snapshot: ObjectSnapshot, namespace: string, name: string): string {
  const commands = new Commands(snapshot.aim, nameOr('NAMESPACE', namespace));
  return `To approve all that it lists, run ${commands.patchSpec(`installplan/${nameOr('PLAN', name)}`, { approved: true })}`;
}

const needsApproval = onPlans((plan, snapshot) => {
  const { namespace, name } = plan.metadata;
  if (plan.status.phase !== 'RequiresApproval' || plan.spec.approved) return undefined;
  const modes = snapshot.all('Subscription', namespace).map(({ spec }) => spec.installPlanApproval);
  const outlived = modes.length > 0 && !modes.includes('Manual');
  return {
    code: 'needs-approval',
    severity: 'warning',
    message: outlived ? OUTLIVED : `The plan ${WAITS}`,
    evidence: [
      said(plan, `it would install ${plan.spec.clusterServiceVersionNames.join(', ')}`),
      ...snapshot
        .all('Subscription', namespace)
        .filter(({ spec }) => spec.installPlanApproval === 'Manual')
        .map((subscription) => said(subscription, 'installPlanApproval is Manual')),
    ],
    remedy: approve(snapshot, namespace, name),
  };
});

/** For files that leave the plan out. The Subscriptions of a namespace share one. */
const reportedApproval: Rule = (snapshot) =>
  snapshot.namespacesWith('Subscription').flatMap((namespace) => {
    const waiting = snapshot
      .all('Subscription', namespace)
      .filter((one) => pendingPlanOf(snapshot, one)?.reason === 'RequiresApproval');
    return [...new Map(waiting.toReversed().map((one) => [planNameOf(one), one]))].map(([plan, subscription]) => ({
      stage: 'plan',
      code: 'needs-approval',
      severity: 'warning',
      object: objectNameOf(subscription),
      blocks: [namespace],
      message: `Its plan ${WAITS}`,
      evidence: [
        said(subscription, 'InstallPlanPending', 'RequiresApproval'),
        ...(subscription.spec.installPlanApproval === 'Manual'
          ? [said(subscription, 'installPlanApproval is Manual')]
          : []),
      ],
      remedy: `See what it would install with ${kubectl(snapshot, namespace, 'get', 'installplan', ...(plan ? [nameOr('PLAN', plan)] : []))}. ${approve(snapshot, namespace, plan)}`,
    }));
  });

export const APPROVAL_RULES = [needsApproval, reportedApproval];

import { firstFew } from '../../base/lists.ts';
import { APPROVAL_NOTE } from '../approval/note.ts';
import { type OperatorPolicy, operatorPolicy } from '../approval/policy.ts';
import { keyOf, type Operator } from '../health/operator.ts';
import type { Governance } from '../policy/policy.ts';
import { ANNOTATION_PREFIX } from '../policy/settings.ts';
import type { Remedies } from './remedies.ts';

/** What the config file and the Subscription's annotations ask the poller to do with one Subscription. */
export interface PreflightSubscriber extends Pick<Operator, 'namespace' | 'name' | 'package' | 'catalogs'> {
  policy: OperatorPolicy;
  /** True if the InstallPlans of the Subscription's namespace wait for approval. */
  needsApproval: boolean;
  /** True if the Subscription has opted in to approvals by the poller, or carries a person's approval. */
  asks: boolean;
  /** True if `asks` is true and the Subscription has an opt-in or approval annotation of its own. */
  annotated: boolean;
  /** True if the poller would approve this Subscription's plans, and so needs the rights for that. */
  approves: boolean;
}

export function subscriberFor(operator: Operator, governance: Governance, now: number): PreflightSubscriber {
  const { namespace, name, catalogs, planning } = operator;
  const policy = operatorPolicy(operator, governance, undefined, now);
  const needsApproval = planning?.needsApproval ?? false;
  const annotations = planning?.annotations ?? {};
  const asks = policy.auto || APPROVAL_NOTE in annotations;
  const annotated =
    asks &&
    (APPROVAL_NOTE in annotations ||
      `${ANNOTATION_PREFIX}upgrade` in annotations ||
      `${ANNOTATION_PREFIX}up-to` in annotations);
  const approves = asks && needsApproval && policy.clusterMode === 'roll';
  return { namespace, name, package: operator.package, catalogs, policy, needsApproval, asks, annotated, approves };
}

/** Names the first few Subscriptions, for a message. */
export function subscriptionsNamed(subscribers: PreflightSubscriber[]): string {
  return firstFew(subscribers.map(keyOf), 3);
}

/**
 * Returns a kubectl command about one Subscription. The resource is written in full, because other products also have a
 * kind named Subscription.
 */
export function onSubscription(
  { namespace, name }: PreflightSubscriber,
  remedies: Remedies,
  verb: string,
  ...words: string[]
): string {
  return remedies.kubectl(namespace, verb, 'subscriptions.operators.coreos.com', name, ...words);
}

/** Returns a command for each Subscription that sets its `installPlanApproval` to Manual. */
export function makeManual(subscribers: PreflightSubscriber[], remedies: Remedies): string[] {
  const patch = JSON.stringify({ spec: { installPlanApproval: 'Manual' } });
  return subscribers.map((one) => onSubscription(one, remedies, 'patch', '--type=merge', '-p', patch));
}

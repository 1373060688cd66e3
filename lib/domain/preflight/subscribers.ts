import { firstFew } from '../../base/lists.ts';
import { APPROVAL_NOTE } from '../approval/note.ts';
import { type OperatorPolicy, operatorPolicy } from '../approval/policy.ts';
import { keyOf, type Operator } from '../health/operator.ts';
import type { Governance } from '../policy/policy.ts';
import { ANNOTATION_PREFIX } from '../policy/settings.ts';
import type { Remedies } from './remedies.ts';

/** What the config and its own annotations ask for one Subscription. */
export interface PreflightSubscriber extends Pick<Operator, 'namespace' | 'name' | 'package' | 'catalogs'> {
  policy: OperatorPolicy;
  /** The plans of its namespace wait for approval. */
  needsApproval: boolean;
  /** It has opted in, or has a person's approval. */
  asks: boolean;
  /** The Subscription itself asks, with an annotation. */
  annotated: boolean;
  /** The poller would approve its plans, and so needs the rights for that. */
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

/** For a message. */
export function subscriptionsNamed(subscribers: PreflightSubscriber[]): string {
  return firstFew(subscribers.map(keyOf), 3);
}

/** The resource is written in full, because other products also have a kind named Subscription. */
export function onSubscription(
  { namespace, name }: PreflightSubscriber,
  remedies: Remedies,
  verb: string,
  ...words: string[]
): string {
  return remedies.kubectl(namespace, verb, 'subscriptions.operators.coreos.com', name, ...words);
}

/** A command for each. */
export function makeManual(subscribers: PreflightSubscriber[], remedies: Remedies): string[] {
  const patch = JSON.stringify({ spec: { installPlanApproval: 'Manual' } });
  return subscribers.map((one) => onSubscription(one, remedies, 'patch', '--type=merge', '-p', patch));
}

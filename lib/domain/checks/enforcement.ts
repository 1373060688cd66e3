import { firstFew } from '../../base/lists.ts';
import type { Cause } from '../cause.ts';
import { keyOf } from '../health/operator.ts';
import type { Observation } from '../observation.ts';
import { lockAdvice } from '../olm/lock-advice.ts';

// Any restart pulls the tag of a catalog that is not locked, whatever its controls say. Two controls can still be
// enforced, because the poller also applies them to InstallPlans: `after` and the cluster's window. That works only if
// every Subscription's InstallPlans need approval.

type Facts = Pick<Observation, 'view' | 'policy' | 'health' | 'configured'>;

/** How to lock this catalog. Null if it can't be locked. */
export function howToLock({ view, policy, configured }: Facts): string | null {
  return lockAdvice(view.catalog, {
    cluster: configured?.cluster,
    strategy: policy.strategy,
  });
}

/** Returns why `after` may not be enforced on a catalog that is not locked. Null if it is enforced, or is not set. */
export function gapInAfter(facts: Facts): (Cause & { kind: 'hold' | 'unknown' }) | null {
  const { view, policy, health } = facts;
  if (!policy.after || view.lock) return null;
  const lock = howToLock(facts);
  if (view.identity.kind === 'ClusterCatalog') {
    const nextStep = lock ?? 'create a ClusterCatalog of your own with a higher priority, which can be locked';
    return { kind: 'hold', code: 'not-locked', cause: 'the setting after only works on a locked catalog', nextStep };
  }
  if (!health?.operators) {
    const cause = "the catalog's Subscriptions can't be read, so it is unknown whether the setting after is enforced";
    return { kind: 'unknown', code: 'subscriptions-unreadable', cause };
  }
  const automatic = health.operators.filter(({ planning }) => !planning?.needsApproval).map(keyOf);
  if (automatic.length === 0) return null;
  const [noun, each] = automatic.length === 1 ? ['Subscription', 'that Subscription'] : ['Subscriptions', 'each'];
  const optIn = `set installPlanApproval to Manual on ${each} and annotate it with catalog-poller/upgrade=auto`;
  return {
    kind: 'hold',
    code: 'not-locked',
    cause: `the setting after is not enforced for the Automatic ${noun} ${firstFew(automatic.sort())}`,
    nextStep: lock ? `${optIn}. Alternatively, ${lock}` : optIn,
  };
}

/**
 * Whether all of the catalog's windows are enforced on InstallPlans. Only the cluster's window can be. Returns null if
 * that is not known. For example, a caller with no config file can't tell whether a recorded window is the cluster's.
 */
export function plansKeepWindows({ view, policy, health, configured }: Facts): boolean | null {
  if (view.lock || view.identity.kind === 'ClusterCatalog') return false;
  const isClusters = (text: string): boolean =>
    configured ? text === configured.window : (policy.controls.windows ?? []).includes(text);
  if (!policy.windows.every(({ text }) => isClusters(text))) return false;
  if (!health?.operators) return policy.after ? null : false;
  // With neither `after` nor a Subscription, nothing suggests that the team relies on approvals.
  if (!policy.after && health.operators.length === 0) return false;
  if (!health.operators.every(({ planning }) => planning?.needsApproval)) return false;
  return configured ? true : null;
}

/** Whether a pull of the tag would get past a gate, a signature rule, a delay or a window. */
export function tagPassesControls(facts: Facts): boolean {
  const { view, policy } = facts;
  if (view.lock || !view.image || view.image.includes('@')) return false;
  return Boolean(
    policy.gate ||
      policy.signatures.length > 0 ||
      policy.rollAfterMs > 0 ||
      (policy.windows.length > 0 && plansKeepWindows(facts) === false),
  );
}

/** Whether the catalog's controls are enforced. Null if it has none, or if that is not known. */
export function isEnforced(facts: Facts): boolean | null {
  const { view, policy } = facts;
  if (view.lock) return true;
  const hasControls =
    policy.after ||
    (view.image && (policy.gate || policy.signatures.length || policy.windows.length || policy.rollAfterMs));
  if (policy.mode === 'ignore' || !hasControls) return null;
  if (view.image?.includes('@')) return true;
  const gap = gapInAfter(facts);
  if (tagPassesControls(facts) || gap?.kind === 'hold') return false;
  return gap || (policy.windows.length > 0 && plansKeepWindows(facts) === null) ? null : true;
}

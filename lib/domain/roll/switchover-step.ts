import { explain } from '../cause.ts';
import { isOwnedBy, runsCatalogImage } from '../olm/catalog-pods.ts';
import { ROLE_LABEL, ROLL } from '../olm/labels.ts';
import { createdAt, isReady, type Pod } from '../olm/pod.ts';
import { waitingFor } from '../olm/pod-trouble.ts';
import { attemptOf, whyFailed } from './failure.ts';
import { refuse, type Step, type Switchover } from './step.ts';

/**
 * How long new endpoints need to take effect. kube-proxy applies changes at most once a second, and network policy
 * takes about as long.
 */
const ROUTE_SETTLE_MS = 1500;
const LONG_AGO_MS = 10_000;
/** How long kube-proxy is given to stop sending new connections to the old pod. */
const DRAIN_MS = 2000;
/** The longest wait for an EndpointSlice that keeps listing the old pod. */
const LONGEST_DRAIN_MS = 120_000;

/**
 * Chooses the next step towards exactly one serving pod, after a candidate was promoted. This needs neither the
 * registry nor the state, and never removes a Ready pod unless another pod is Ready.
 */
export function switchoverStep(situation: Switchover): Step | null {
  const { catalog, pods } = situation;
  const [keeper, ...rest] = pods.serving;
  const [old] = pods.retiring;

  if (old && !pods.serving.some(isReady) && isReady(old) && runsCatalogImage(old, catalog)) {
    return { kind: 'restore', pod: old, why: 'its replacement is not Ready' };
  }
  if (old) return drainStep(situation, old);
  if (!keeper || !isOwnedBy(keeper, catalog)) return null;

  const others = rest.filter((pod) => isOwnedBy(pod, catalog));
  const [other] = others;
  if (other)
    return isReady(keeper) ? retireStep(situation, keeper, other) : unreadyStep(situation, keeper, others, other);
  if (!(ROLE_LABEL in keeper.metadata.labels)) return null;
  return { kind: 'finish', pod: keeper, why: 'it is the only serving pod' };
}

function drainStep({ pods, routedSince, watchersBackAt, now }: Switchover, old: Pod): Step {
  const since = roleSince(old, now);
  const why = `old pod ${old.metadata.name} is draining`;
  if (routedSince === null && now - since < LONGEST_DRAIN_MS) return { kind: 'wait', why };
  const settled = Math.min((routedSince ?? 0) + ROUTE_SETTLE_MS, since + LONG_AGO_MS);
  const until = Math.max(since + DRAIN_MS, settled, watchersBackAt);
  if (now < until) return { kind: 'wait', until, why };
  return { kind: 'delete', pod: old, survivor: pods.serving.find(isReady), why: 'it has drained' };
}

function retireStep({ routedSince, watchersBackAt, deadlineMs, now }: Switchover, keeper: Pod, old: Pod): Step {
  const why = `the Service is taking up ${keeper.metadata.name}`;
  if (routedSince === null) {
    const late = ROLL.since in keeper.metadata.annotations && now - roleSince(keeper, now) >= deadlineMs;
    const cause = `the Service's EndpointSlice does not list ${keeper.metadata.name}, so both pods stay`;
    return late
      ? refuse({ code: 'not-routed', cause, nextStep: 'check the controller manager' })
      : { kind: 'wait', why };
  }
  if (now < watchersBackAt)
    return { kind: 'wait', why: 'the API server has restarted, and the proxies need time to catch up' };
  // Also end the wait a fixed time after the promotion. Otherwise, if every pass were shorter than the wait, the roll
  // would never go on.
  const long = ROLL.since in keeper.metadata.annotations ? LONG_AGO_MS : deadlineMs;
  const until = Math.min(routedSince + ROUTE_SETTLE_MS, roleSince(keeper, now) + long);
  return now < until
    ? { kind: 'wait', until, why }
    : { kind: 'retire', pod: old, survivor: keeper, why: `${keeper.metadata.name} serves` };
}

function unreadyStep({ catalog, deadlineMs, now }: Switchover, keeper: Pod, others: Pod[], other: Pod): Step | null {
  const cause = whyFailed(keeper, deadlineMs, now, { since: roleSince(keeper, now) });
  if (!cause) return { kind: 'wait', why: `new pod ${keeper.metadata.name} is not Ready: ${waitingFor(keeper)}` };
  // The new pod has failed. Discard it, and keep the old pod, which never stopped serving.
  if (others.some((pod) => isReady(pod) && runsCatalogImage(pod, catalog))) {
    const ours = ROLL.content in keeper.metadata.annotations;
    const toSave = ours ? { failure: { ...attemptOf(keeper), ...cause } } : {};
    return { kind: 'discard', pod: keeper, toSave, why: explain(cause) };
  }
  // The other pod runs an image that the spec no longer names, but it is the only pod that answers. Leave it to OLM.
  if (isReady(other)) return null;
  return { kind: 'discard', pod: other, why: 'it is a second serving pod, and no better than the first' };
}

// Returns when the pod took its role. A time well in the future comes from another poller's fast clock, and is ignored
// so that nothing waits for it.
function roleSince(pod: Pod, now: number): number {
  const since = Date.parse(pod.metadata.annotations[ROLL.since] ?? '');
  return since <= now + 5 * DRAIN_MS ? since : createdAt(pod);
}

import type { Observation } from '../observation.ts';
import { approvalKey } from '../policy/policy.ts';
import { holdInEffect } from '../policy/settings.ts';
import { isBackingOff } from '../state/backoff.ts';
import { type Check, PASS } from './check.ts';

/** The hold on the catalog or on its cluster, as a clause. */
export function holdOn({
  policy,
  clusterHold,
  now,
}: Pick<Observation, 'policy' | 'clusterHold' | 'now'>): string | null {
  return policy.hold ?? holdOnCluster(clusterHold, now);
}

/** The cluster's hold, as a clause. Null if there is none, or it can't be read. */
export function holdOnCluster(hold: Observation['clusterHold'], now: number): string | null {
  return hold && !('unreadable' in hold) ? holdInEffect('the whole cluster', hold, now) : null;
}

/** A pin is a person's own decision, so it passes holds, whether a command or an annotation made it. */
export const checkHolds: Check = (observation, target) => {
  if (target.kind === 'roll' && target.provenance.cause === 'pin') return PASS;
  const hold = holdOn(observation);
  if (hold) return { kind: 'hold', code: 'on-hold', cause: hold };
  const { clusterHold } = observation;
  if (!clusterHold || !('unreadable' in clusterHold)) return PASS;
  const cause = `the cluster's hold can't be read (${clusterHold.unreadable.replace(/\.$/, '')})`;
  return { kind: 'unknown', code: 'hold-unreadable', cause };
};

/**
 * Stops a caller that can't read the state from rolling. The state has the cluster's hold, and the digests that were
 * rolled back.
 */
export const checkControls: Check = ({ unreadableState }) => {
  if (unreadableState === null) return PASS;
  const cause = `its state and its cluster's hold are in namespace ${unreadableState}, and can't be read`;
  const nextStep =
    'leave the roll to the poller. Alternatively, use an account that may read the ConfigMaps in that namespace, and the release of catalog-poller that wrote them';
  return { kind: 'unknown', code: 'state-unreadable', cause, nextStep };
};

export const checkBackoff: Check = ({ policy, now }, target) => {
  if (target.kind !== 'roll' || !target.backoff || !isBackingOff(target.backoff, now)) return PASS;
  const approved = target.provenance.cause === 'approval' || target.provenance.cause === 'emergency';
  return approved && target.backoff.approval !== approvalKey(policy)
    ? PASS
    : { kind: 'hold', code: target.backoff.code, cause: 'this content has already failed' };
};

/** Says which controls a pin or a command goes past, as a clause. Null if there are none. */
export function controlsPassed(observation: Pick<Observation, 'policy' | 'clusterHold' | 'now'>): string | null {
  const { gate, after, windows, rollAfterMs } = observation.policy;
  const hold = holdOn(observation);
  const passed = [
    hold && `a hold (${hold})`,
    gate && `the ${gate} gate`,
    after && `the wait for ${after.join(' and ')}`,
    windows.length > 0 && 'the window',
    rollAfterMs > 0 && 'the delay',
  ].filter((one) => typeof one === 'string');
  return passed.length > 0 ? new Intl.ListFormat('en').format(passed) : null;
}

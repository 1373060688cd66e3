import { type Answer, type Check, PASS } from './check.ts';

/** Refuses a roll that might cause downtime for nothing, or repeat for ever. */
export const checkSafety: Check = ({ drift, policy, durable }, target) => {
  if (target.kind !== 'roll') return PASS;
  const proven = drift.verdict === 'drifted' || target.locked !== undefined;
  const hold = (code: string, cause: string, nextStep: string): Answer => ({ kind: 'hold', code, cause, nextStep });
  if (policy.strategy === 'recreate' && !proven) {
    const cause = 'the recreate strategy has downtime and needs proof of drift';
    return hold('unproven-drift', cause, 'use the surge strategy, or delete the pod yourself once');
  }
  if (policy.strategy === 'recreate' && target.backoff?.code === 'node-behind')
    return hold(
      'node-behind',
      'recreating its pod gave the old content',
      'fix the mirror, then delete the pod yourself',
    );
  if (durable || (proven && policy.strategy === 'surge' && policy.rollAfterMs === 0)) return PASS;
  const effect = policy.rollAfterMs > 0 ? "its delay can't be timed" : 'this attempt could repeat for ever';
  const nextStep = 'give the poller a --state-namespace that it may write';
  return hold('state-unsaved', `its state can't be saved, so ${effect}`, nextStep);
};

import { timestamp } from '../../base/time.ts';
import type { Wait } from '../promotion/proof.ts';
import { isUrgent } from '../state/provenance.ts';
import { type Check, PASS } from './check.ts';
import { gapInAfter } from './enforcement.ts';

const UNREAD: Wait = { code: 'unreadable', waitingFor: 'a look at the upstream clusters' };

/** Makes a digest wait until the upstream clusters have proven every version that it would install here. */
export const checkAfter: Check = (observation, target) => {
  const { policy, locked } = observation;
  if (!policy.after || target.kind !== 'roll' || isUrgent(target.provenance) || target.locked?.sameContent) return PASS;
  if (!locked) return gapInAfter(observation) ?? PASS;
  const { proof } = locked.wanted ?? {};
  const wait = proof ? proof.wait : UNREAD;
  if (!wait) return PASS;
  const { code, waitingFor, nextStep, until } = wait;
  // An upstream cluster may have skipped the approved digest. That wait never ends, and newer digests queue behind it.
  // A failed version is the exception, because a later digest that is proven passes it.
  const blocks = locked.wanted?.provenance.cause === 'approval' && !until && code !== 'failed';
  const objection = {
    code: `upstream-${code}`,
    cause: `it waits for ${waitingFor}`,
    nextStep: blocks ? 'newer digests wait behind the approved digest, unless you approve one of them' : nextStep,
    waitingFor: { code: `upstream-${code}`, cause: waitingFor, nextStep },
  };
  if (code === 'unreadable' || code === 'reading') return { kind: 'unknown', ...objection };
  return { kind: 'hold', ...objection, ...(until && { until: timestamp(until) }) };
};

import { formatDuration, timestamp } from '../../base/time.ts';
import { shortDigest } from '../image/digest.ts';
import { approvalKey } from '../policy/policy.ts';
import { ATTEMPTS_LAST, attemptIn } from '../state/attempts.ts';
import { isExact } from '../state/provenance.ts';
import { type Check, PASS } from './check.ts';

const MOST = 3;

/**
 * Limits how often rolls to one digest may begin. A tag that flaps between images would otherwise start a pod every few
 * seconds.
 */
export const checkSteady: Check = ({ view, policy, state, now }, target) => {
  if (target.kind !== 'roll' || isExact(target.provenance)) return PASS;
  // The roll under way has been counted already.
  if (attemptIn(view, state.roll)?.digest === target.digest) return PASS;
  const approved = target.provenance.cause !== 'roll';
  const attempts = state.digests.find(({ digest }) => digest === target.digest)?.attempts ?? [];
  const first = attempts.filter(({ approval }) => !approved || approval === approvalKey(policy)).at(-MOST);
  const rollAt = first ? Date.parse(first.at) + ATTEMPTS_LAST : now;
  if (rollAt <= now) return PASS;
  const until = timestamp(rollAt);
  const often = `${MOST} rolls to ${shortDigest(target.digest)} began within ${formatDuration(ATTEMPTS_LAST)}`;
  const nextStep = "if you don't know why, check whether the registry's replicas or mirrors disagree about the tag";
  return { kind: 'hold', until, code: 'repeats', cause: `${often}, so it waits until ${until}`, nextStep };
};

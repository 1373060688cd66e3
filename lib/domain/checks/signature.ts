import type { RequestTarget, RollTarget, Target } from '../choose-target.ts';
import { addsNoImage } from '../image/content.ts';
import type { Observation } from '../observation.ts';
import { isVerified, meetsRules } from '../signatures/ledger.ts';
import { contentsOf } from '../state/digests.ts';
import { type Answer, PASS } from './check.ts';

/** Refuses a digest that has no valid signature. No approval, pin or command gets past this control. */
export function checkSignature(observation: Observation, target: Target): Answer {
  const { policy, signatures } = observation;
  if (policy.signatures.length === 0 || (target.kind !== 'roll' && target.kind !== 'request')) return PASS;
  // The other strategies let OLM pull the tag, which may have moved since the signature was verified.
  if (target.kind === 'roll' && policy.strategy !== 'surge') {
    const cause = 'its signature rule needs the surge strategy';
    return { kind: 'hold', code: 'needs-surge', cause, nextStep: 'remove the annotation catalog-poller/strategy' };
  }
  const digest = target.kind === 'roll' ? target.digest : target.request.digest;
  if (!digest) {
    const cause = "the tag can't be resolved, so its signature can't be checked";
    return { kind: 'unknown', code: 'signature-unread', cause, nextStep: 'check the registry' };
  }
  if (!needsSignature(observation, target, digest)) return PASS;
  const answer = signatures.get(digest);
  if (!answer)
    return { kind: 'unknown', code: 'signature-unread', cause: "the digest's signature has not been checked yet" };
  if (answer.kind === 'verified') return PASS;
  return { ...answer, kind: answer.kind === 'refused' ? 'hold' : 'unknown' };
}

/** False for a digest that is verified already, and for a change that keeps the content that serves. */
export function needsSignature(
  { view, policy, state }: Observation,
  target: RollTarget | RequestTarget,
  digest: string,
): boolean {
  // A digest that comes from the tag must meet today's rules, even if it was verified before. Its key may have been
  // removed since, and whoever has that key could move the tag back to the digest.
  const followsTag = target.kind === 'roll' && target.provenance.cause === 'roll';
  if ((followsTag ? meetsRules : isVerified)(state.digests, digest, policy.signatures)) return false;
  if (target.kind === 'request') return !target.request.pods?.servingHasIt;
  if (!target.locked?.sameContent || !view.lock) return true;
  return !addsNoImage(digest, view.lock.digest, contentsOf(state.digests));
}

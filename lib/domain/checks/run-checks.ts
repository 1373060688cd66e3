import type { Target } from '../choose-target.ts';
import type { Observation } from '../observation.ts';
import { checkAfter } from './after.ts';
import { type Answer, type Check, PASS } from './check.ts';
import { checkContent } from './content.ts';
import { checkGate, isPastGates } from './gate.ts';
import { checkBackoff, checkControls, checkHolds } from './holds.ts';
import { checkLock } from './lock.ts';
import { checkSafety } from './safety.ts';
import { checkSignature } from './signature.ts';
import { checkSteady } from './steady.ts';
import { checkTiming } from './timing.ts';

/** Those that cost nothing come before the gate, so that its image isn't downloaded in vain. */
const CHECKS = {
  controls: checkControls,
  hold: checkHolds,
  backoff: checkBackoff,
  lock: checkLock,
  signature: checkSignature,
  after: checkAfter,
  gate: checkGate,
  safety: checkSafety,
  timing: checkTiming,
  steady: checkSteady,
  content: checkContent,
} satisfies Record<string, Check>;

export type Clearance = Answer & { check?: keyof typeof CHECKS };
export type Refusal = Exclude<Answer, { kind: 'pass' }> & { check: keyof typeof CHECKS };

/** May the target run now? The first hold decides, else the first check that can't tell. */
export function runChecks(observation: Observation, target: Target): Clearance {
  if (target.kind === 'request') {
    const answer = checkSignature(observation, target);
    return answer.kind === 'pass' ? PASS : { ...answer, check: 'signature' };
  }
  if (target.kind !== 'roll' && target.kind !== 'unknown') return PASS;
  const objections = objectionsTo(observation, target);
  return objections.find(({ kind }) => kind === 'hold') ?? objections[0] ?? PASS;
}

/** The answer of every check that doesn't pass. */
export function objectionsTo(observation: Observation, target: Parameters<Check>[1]): Refusal[] {
  return Object.entries(CHECKS)
    .map(([check, run]) => ({ ...run(observation, target), check }))
    .filter((answer): answer is Refusal => answer.kind !== 'pass');
}

/** A manual gate needs it too, for the person who decides; so does a window, which leaves time to approve. */
export function needsImpact(observation: Observation, target: Target): boolean {
  if (!observation.policy.gate || target.kind !== 'roll' || isPastGates(target)) return false;
  const wait = observation.locked?.wanted?.proof?.wait;
  // An approval of an untested version passes the gate too, so the person who decides must see the impact.
  const isPersonsTurn = wait?.code === 'untested' && !wait.underWay;
  if (observation.unreadableState !== null) return false;
  if (checkAfter(observation, target).kind !== 'pass' && !isPersonsTurn) return false;
  if (checkSignature(observation, target).kind !== 'pass') return false;
  const { kind, check } = runChecks(observation, target);
  return kind !== 'hold' || (check !== 'hold' && check !== 'backoff' && check !== 'lock');
}

/** The image that must be read before a ClusterCatalog's spec names it. Null if the spec is not about to change. */
export function imageToUnpack(observation: Observation, target: Target): string | null {
  const { view, policy, state } = observation;
  if (view.identity.kind !== 'ClusterCatalog') return null;
  const cleared = target.kind === 'roll' && policy.mode === 'roll' && runChecks(observation, target).kind === 'pass';
  const requested =
    target.kind === 'request' && !target.request.force && runChecks(observation, target).kind === 'pass';
  const image = requested ? target.change.image : cleared ? target.locked?.change.image : undefined;
  // catalogd has unpacked the image that it serves, and a roll that has begun has read its image.
  const begun = state.roll?.kind === 'catalogd-unpack' && state.roll.image === image && !state.roll.undoReason;
  const [, digest] = image?.split('@') ?? [];
  return !image || begun || (digest && view.serving?.imageID?.endsWith(digest)) ? null : image;
}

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

/** The order matters. The cheap controls come before the gate, so that the gate doesn't download an image in vain. */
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

/**
 * Decides whether the target may roll now. The first control that refuses decides, or else the first that can't tell.
 */
export function runChecks(observation: Observation, target: Target): Clearance {
  if (target.kind === 'request') {
    const answer = checkSignature(observation, target);
    return answer.kind === 'pass' ? PASS : { ...answer, check: 'signature' };
  }
  if (target.kind !== 'roll' && target.kind !== 'unknown') return PASS;
  const objections = objectionsTo(observation, target);
  return objections.find(({ kind }) => kind === 'hold') ?? objections[0] ?? PASS;
}

/** Returns the answer of every control that refuses or can't tell. */
export function objectionsTo(observation: Observation, target: Parameters<Check>[1]): Refusal[] {
  return Object.entries(CHECKS)
    .map(([check, run]) => ({ ...run(observation, target), check }))
    .filter((answer): answer is Refusal => answer.kind !== 'pass');
}

/**
 * Whether the target's impact must be evaluated now. A manual gate needs the impact too, for the person who approves. A
 * closed window doesn't put the evaluation off, so that there is time to approve before the window opens.
 */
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
  // Don't read the image again if catalogd already serves it, or if the roll under way has already read it.
  const begun = state.roll?.kind === 'catalogd-unpack' && state.roll.image === image && !state.roll.undoReason;
  const [, digest] = image?.split('@') ?? [];
  return !image || begun || (digest && view.serving?.imageID?.endsWith(digest)) ? null : image;
}

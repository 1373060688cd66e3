import type { Cause } from '../cause.ts';
import type { Target } from '../choose-target.ts';
import type { Observation } from '../observation.ts';

/**
 * A control's answer. With `hold` the control refuses, and any candidate pod is discarded. With `unknown` it can't
 * tell, and the candidate waits. `until` is when the refusal ends, if time alone decides that.
 */
export type Answer =
  { kind: 'pass' } | ({ kind: 'hold'; until?: string } & Objection) | ({ kind: 'unknown' } & Objection);

interface Objection extends Cause {
  /** The cause in fewer words. */
  waitingFor?: Cause;
}

/**
 * Evaluates one control. The target is `unknown` if the registry could not be asked, because a hold applies even then.
 */
export type Check = (observation: Observation, target: Extract<Target, { kind: 'roll' | 'unknown' }>) => Answer;

export const PASS = { kind: 'pass' } as const;

import type { Cause } from '../cause.ts';
import type { Target } from '../choose-target.ts';
import type { Observation } from '../observation.ts';

/** `hold` gives a candidate up; `unknown` waits. `until` is when it will go on, if time alone decides that. */
export type Answer =
  { kind: 'pass' } | ({ kind: 'hold'; until?: string } & Objection) | ({ kind: 'unknown' } & Objection);

interface Objection extends Cause {
  /** The cause in fewer words. */
  waitingFor?: Cause;
}

/** The target is `unknown` if the registry could not be asked. A hold applies even then. */
export type Check = (observation: Observation, target: Extract<Target, { kind: 'roll' | 'unknown' }>) => Answer;

export const PASS = { kind: 'pass' } as const;

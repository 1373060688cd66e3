import { HOUR, MINUTE } from '../../base/time.ts';

const WHILE_NOT_PASSING = 10 * MINUTE;

/**
 * Returns how long the daemon waits before its next preflight. The wait is short after a failure, when someone is
 * likely to be fixing it, and long when all is well.
 */
export function nextPreflightIn(failuresInARow: number, warned: boolean): number {
  if (failuresInARow > 0) return Math.min(MINUTE * Math.ceil(failuresInARow / 5), WHILE_NOT_PASSING);
  return warned ? WHILE_NOT_PASSING : HOUR;
}

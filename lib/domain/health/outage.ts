import { MINUTE } from '../../base/time.ts';
import type { Crashes } from './crashes.ts';

const LONGEST_PAUSE = 15 * MINUTE;
/** The kubelet restarts a container well within this time after a single crash. */
export const MOMENT = 2 * MINUTE;
/** A controller reports a lost pod up to this long after the pod was lost. */
export const NOTICED_WITHIN = MINUTE;

export interface Period {
  from: number;
  until: number;
}

export function hasCrashIn({ from, until }: Period, { times }: Crashes): boolean {
  return times.some((at) => at >= from - NOTICED_WITHIN && at <= until);
}

/**
 * Whether an outage of a version that had run is a failure. A short outage, such as a node drain, is not. The limit is
 * much lower if a container crashed.
 */
export function isFailure(outage: Period, crashes: Crashes): boolean {
  return outage.until - outage.from >= (hasCrashIn(outage, crashes) ? MOMENT : LONGEST_PAUSE);
}

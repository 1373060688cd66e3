import { isDeepStrictEqual } from 'node:util';
import { MINUTE } from '../base/time.ts';
import { isUnsettled } from './health/catalog-health.ts';
import type { CatalogView } from './olm/catalog-view.ts';
import { approvalKey, controlsToAnnotate, type Policy } from './policy/policy.ts';
import { openRequest } from './request.ts';
import { hasEvent } from './state/events.ts';
import { isInFlight } from './state/in-flight.ts';
import type { CatalogState } from './state/state.ts';
import { crashAfterRoll } from './state/watch.ts';

/**
 * The state of a catalog that is not locked doesn't record whether a check has seen its approval. So such a catalog is
 * due for as long as the approval's time is this close to now.
 */
const APPROVAL_IS_NEW = 2 * MINUTE;

interface Listed {
  view: CatalogView;
  state: CatalogState;
  policy: Policy;
  deadlineMs: number;
  now: number;
}

/**
 * Whether a catalog must be checked before its interval is up, judging only by the objects that the pass has listed.
 */
export function needsCheckNow(listed: Listed): boolean {
  const { view, state, policy, deadlineMs, now } = listed;
  if (isInFlight(view, state) || state.lock?.watch || Date.parse(state.checkAgainAt ?? '') <= now) return true;
  if (!isDeepStrictEqual(policy.controls, state.controls ?? {})) return true;
  if (policy.mode === 'ignore') return false;
  if (isUnsettled(state, now) || (view.outage !== null) !== (state.down ?? false)) return true;
  const crash = crashAfterRoll(view, state, deadlineMs, now);
  if (crash && !hasEvent(state, 'crashed-after-roll', crash.rolledAt)) return true;
  if (policy.mode !== 'roll' || policy.problem) return false;
  return controlsToAnnotate(view.catalog, policy, false) !== undefined || hasNewWish(listed);
}

/** Whether a command's request, a pin or an approval has yet to take effect. */
function hasNewWish(listed: Listed): boolean {
  const { view, state, policy, now } = listed;
  const { lock } = view;
  if (openRequest(listed, undefined) || (lock?.pin && lock.pin.digest !== lock.digest)) return true;
  if (!policy.approval) return false;
  return lock
    ? state.lock?.approval?.id !== approvalKey(policy)
    : Math.abs(now - Date.parse(policy.approval.at)) < APPROVAL_IS_NEW;
}

import { timestamp } from '../../base/time.ts';
import type { RollTarget } from '../choose-target.ts';
import type { Observation } from '../observation.ts';
import { quotedCatalogCommand } from '../olm/catalog-command.ts';
import { nextOpenOfAll } from '../policy/window.ts';
import { isUrgent } from '../state/provenance.ts';
import { checkAfter } from './after.ts';
import { type Check, PASS } from './check.ts';
import { checkGate } from './gate.ts';

/** Returns when the target's rollAfter delay ends, or now if the delay is over. */
export function endOfDelay({ policy, state: { openEpisode }, now }: Observation, target: RollTarget): number {
  const waiting = openEpisode?.waiting;
  const isWaiting = waiting && (waiting.content === target.content || openEpisode.registryDigest === target.digest);
  const seenAt = target.locked?.seenAt ?? (isWaiting ? Date.parse(waiting.since) : now);
  return policy.rollAfterMs > 0 ? Math.max(now, seenAt + policy.rollAfterMs) : now;
}

/** Makes a digest wait until its delay is over, and then until all of its windows are open. */
export const checkTiming: Check = (observation, target) => {
  if (target.kind !== 'roll' || isUrgent(target.provenance)) return PASS;
  const { view, policy, configured, now } = observation;
  const ripeAt = endOfDelay(observation, target);
  const rollAt = nextOpenOfAll(policy.windows, ripeAt);
  const windows = policy.windows.map(({ text }) => text).join(' and ');
  if (rollAt === null) {
    const sync = quotedCatalogCommand('sync', view.identity, configured?.cluster, '--replace-controls');
    const nextStep = `with the config file that has the right window, run ${sync}`;
    return { kind: 'hold', code: 'windows-apart', cause: `its windows (${windows}) are never open together`, nextStep };
  }
  if (rollAt <= now) return PASS;
  const until = timestamp(rollAt);
  const [code, wait] =
    rollAt > ripeAt ? ['window', `for its window (${windows})`] : ['delay', 'out its rollAfter delay'];
  // A gate or `after` that has no answer yet may still stop the roll, so the time is certain only if both allow it.
  const isLast = checkGate(observation, target).kind === 'pass' && checkAfter(observation, target).kind === 'pass';
  return {
    kind: 'hold',
    until,
    code,
    cause: `it waits ${wait}, and rolls at ${until}${isLast ? '' : ' at the earliest'}`,
  };
};

import { timestamp } from '../../base/time.ts';
import { nextOpenOfAll } from '../policy/window.ts';
import { isUrgent } from '../state/provenance.ts';
import { type Check, PASS } from './check.ts';

/** The delay, and then the window. */
export const checkTiming: Check = ({ policy, state: { openEpisode }, now }, target) => {
  if (target.kind !== 'roll' || isUrgent(target.provenance)) return PASS;
  const waiting = openEpisode?.waiting;
  const isWaiting = waiting && (waiting.content === target.content || openEpisode.registryDigest === target.digest);
  const seenAt = target.locked?.seenAt ?? (isWaiting ? Date.parse(waiting.since) : now);
  const ripeAt = policy.rollAfterMs > 0 ? Math.max(now, seenAt + policy.rollAfterMs) : now;
  const rollAt = nextOpenOfAll(policy.windows, ripeAt);
  const windows = policy.windows.map(({ text }) => text).join(' and ');
  if (rollAt === null) {
    const nextStep = 'run catalog-poller sync --replace-controls with the config file that is right';
    return { kind: 'hold', code: 'windows-apart', cause: `its windows (${windows}) are never open together`, nextStep };
  }
  if (rollAt <= now) return PASS;
  const until = timestamp(rollAt);
  const [code, wait] =
    rollAt > ripeAt ? ['window', `for its window (${windows})`] : ['delay', 'out its rollAfter delay'];
  return { kind: 'hold', until, code, cause: `it waits ${wait}, and rolls at ${until}` };
};

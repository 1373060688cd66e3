import { timestamp } from '../../base/time.ts';
import { objectionsTo, type Refusal } from '../checks/run-checks.ts';
import { endOfDelay } from '../checks/timing.ts';
import type { RollTarget } from '../choose-target.ts';
import { nextOpenOfAll } from '../policy/window.ts';
import type { Plan } from '../roll/step.ts';
import { isUrgent } from '../state/provenance.ts';
import type { ReleaseWait } from './release.ts';

type Meaning = Omit<ReleaseWait, 'check'>;

/** Everything that a catalog's next digest waits for. The record's `waitingFor` names only the first of these. */
export function catalogWaits(plan: Plan): ReleaseWait[] {
  const { target, clearance } = plan;
  if (target.kind !== 'roll' || clearance.kind === 'pass') return [];
  const others = objectionsTo(plan, target)
    .filter(({ check, code }) => check !== 'timing' || code === 'windows-apart')
    .map((objection) => ({ check: objection.check, ...meaningOf(plan, objection) }));
  return [...others, ...timingWaits(plan, target, others)];
}

/** When the digest will roll. Null unless time alone decides that. */
export function rollTime({ policy }: Plan, waits: ReleaseWait[]): string | null {
  const end = endOf(waits);
  return policy.mode === 'roll' && end ? timestamp(end) : null;
}

/** When the last of the waits ends. NaN if any wait has no known end. */
function endOf(waits: ReleaseWait[]): number {
  return Math.max(0, ...waits.map(({ until }) => until ?? Number.NaN));
}

function meaningOf(plan: Plan, objection: Refusal): Meaning {
  const { check, code, cause, waitingFor } = objection;
  const until = objection.kind === 'hold' && objection.until ? Date.parse(objection.until) : undefined;
  if (check === 'gate' && code !== 'needs-surge') return ofGate(plan, code);
  if (check === 'after' && waitingFor)
    return {
      ...ofUpstreams(plan),
      text: waitingFor.cause,
      until,
      unserved: plan.locked?.wanted?.proof?.wait?.unserved,
    };
  if (code === 'on-hold') return { text: `the end of a hold: ${cause}`, endedBy: 'hold' };
  if (check === 'content' && plan.unpacks?.kind === 'reading') return { text: 'its image to be read', endedBy: 'turn' };
  return {
    text: check === 'signature' ? `a valid signature: ${cause}` : `a repair: ${cause}`,
    endedBy: 'repair',
    until,
  };
}

function ofGate({ impact }: Plan, code: string): Meaning {
  if (code === 'awaits-approval') return { text: 'an approval at its manual gate', endedBy: 'approval' };
  if (!impact) return { text: 'its impact gate, which looks at the release when its turn comes', endedBy: 'turn' };
  if (impact.status === 'reading') return { text: 'its impact gate, which is reading the image', endedBy: 'turn' };
  const why = impact.assessment.result === 'harmful' ? 'has found harm' : "can't tell whether the release does harm";
  return { text: `an approval, because its impact gate ${why}`, endedBy: 'approval' };
}

function ofUpstreams({ locked }: Plan): Omit<Meaning, 'text'> {
  const { proof, provenance } = locked?.wanted ?? {};
  const { code, until, underWay } = proof?.wait ?? {};
  if (code === 'soaking') return { endedBy: until ? 'time' : 'turn' };
  if (code === 'untested') return { endedBy: underWay ? 'turn' : 'approval' };
  // An upstream cluster may have skipped an approved digest, and then nothing would ever move.
  if (code === 'unserved' && provenance?.cause === 'approval') return { endedBy: 'repair', mayBeSkipped: true };
  return { endedBy: code === 'reading' || code === 'unserved' ? 'turn' : 'repair' };
}

/**
 * The waits for the delay and the window. A window that is open now may be closed when the other waits end, so the
 * window is judged at that later time.
 */
function timingWaits(plan: Plan, target: RollTarget, others: ReleaseWait[]): ReleaseWait[] {
  const { policy, now } = plan;
  if (isUrgent(target.provenance)) return [];
  const ripeAt = endOfDelay(plan, target);
  const delay: ReleaseWait[] =
    ripeAt > now ? [{ check: 'timing', text: 'its rollAfter delay', endedBy: 'time', until: ripeAt }] : [];
  const readyAt = Math.max(now, endOf([...others, ...delay]));
  const opensAt = nextOpenOfAll(policy.windows, readyAt || now);
  if (policy.windows.length === 0 || opensAt === null || opensAt <= readyAt) return delay;
  const name = `its window (${policy.windows.map(({ text }) => text).join(' and ')})`;
  if (readyAt) return [...delay, { check: 'timing', text: name, endedBy: 'time', until: opensAt }];
  const state = opensAt > now ? `next opens at ${timestamp(opensAt)}` : 'is open now';
  return [...delay, { check: 'timing', text: `${name}, which ${state}`, endedBy: 'time' }];
}

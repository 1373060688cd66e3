import { readJson, withoutUndefined } from '../../base/json.ts';
import { oneLine } from '../../base/text.ts';
import { SECOND, timestamp } from '../../base/time.ts';
import { APPROVAL_NOTE, planNote } from '../approval/note.ts';
import type { OperatorPlan, PlannedBundle } from '../approval/plan.ts';
import type { VersionRun } from '../health/version-run.ts';
import type { Origin, Stay, UnseenStep } from './stay.ts';

/** How far two clocks may differ. OLM's clock dates a plan's start, and the API server's clock dates the CSV. */
const CLOCK_SKEW = 5 * SECOND;

/** One CSV of a plan that OLM has begun to carry out. */
interface Install extends PlannedBundle {
  plan: OperatorPlan;
  at: number;
}

/** The version that the operator had before, and since when. */
export interface Predecessor {
  bundle: string;
  from: number;
}

/**
 * Finds out from the namespace's InstallPlans who allowed a version, and which steps led to it. A plan that began at or
 * before the time `earlierInstall` is ignored, because it belongs to an earlier install of the same version.
 */
export function arrivalOf(
  run: VersionRun,
  plans: OperatorPlan[],
  predecessor: Predecessor | undefined,
  earlierInstall = 0,
): Pick<Stay, 'origin' | 'after'> {
  const installs = plans
    .filter(({ approved, phase }) => approved && ['Installing', 'Complete', 'Failed'].includes(phase))
    .flatMap((plan) => plan.bundles.map((bundle) => ({ ...bundle, plan, at: plan.startedAt ?? plan.createdAt })))
    .sort((a, b) => a.at - b.at || a.plan.generation - b.plan.generation);
  // A plan that began after the CSV was created can't be the plan that installed it.
  const own = installs.findLast(
    ({ name, at }) => name === run.name && at > earlierInstall && at <= run.since + CLOCK_SKEW,
  );
  if (!own) return { origin: { cause: 'unknown' } };
  const after = stepsBefore(own, installs, predecessor);
  return { origin: originIn(own), ...(after.length > 0 && { after }) };
}

/** The versions that were installed between the predecessor and this version, oldest first. */
function stepsBefore(own: Install, installs: Install[], predecessor: Predecessor | undefined): UnseenStep[] {
  const steps: UnseenStep[] = [];
  let earlier = installs.filter(({ plan, at }) => plan.phase === 'Complete' && at >= (predecessor?.from ?? 0));
  for (let next = own; next.replaces !== predecessor?.bundle; ) {
    earlier = earlier.filter((one) => installs.indexOf(one) < installs.indexOf(next));
    // If a version doesn't replace the one before, the operator was removed and installed again.
    const removed = (one: Install): boolean => one.package !== '' && one.package === own.package;
    const step = earlier.findLast(({ name }) => name === next.replaces) ?? (predecessor && earlier.findLast(removed));
    if (!step || step.name === next.name || step.name === predecessor?.bundle) break;
    steps.unshift({ bundle: step.name, version: step.version, from: timestamp(step.at), origin: originIn(step) });
    next = step;
  }
  return steps;
}

function originIn({ plan, name }: Install): Origin {
  if (!plan.manual) return { cause: 'automatic' };
  const note = plan.annotations[APPROVAL_NOTE];
  const found: Origin | undefined =
    note === undefined ? { cause: 'manual', by: plan.approvedWith } : readJson(planNote, note)?.bundles[name];
  if (!found?.cause) return { cause: 'unknown' };
  const { by, reason } = found;
  return withoutUndefined({
    ...found,
    by: by ? oneLine(by, 200) : undefined,
    reason: reason ? oneLine(reason, 500) : undefined,
  });
}

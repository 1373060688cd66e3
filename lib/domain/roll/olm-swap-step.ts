import { formatDuration } from '../../base/time.ts';
import { explain, type FailureCause } from '../cause.ts';
import { imageOf } from '../olm/catalog.ts';
import { catalogContainer, isReady, type Pod } from '../olm/pod.ts';
import { waitingFor } from '../olm/pod-trouble.ts';
import type { RollOfKind } from '../state/state.ts';
import { markOf, NODE_BEHIND, whyFailed } from './failure.ts';
import type { Situation, StateChange, Step } from './step.ts';

type Swap = RollOfKind<'olm-swap'>;

/**
 * The last-poll time that the poller writes to make OLM poll now. Any old time would do, but a fixed one shows that the
 * request is ours.
 */
export const BACK_DATED = '2000-01-01T00:00:00Z';

/**
 * Chooses the next step of the `olm` and `recreate` strategies, in which OLM starts the new pod and the poller watches
 * it.
 */
export function olmSwapStep(situation: Situation): Step | null {
  const { pods, deadlineMs, now } = situation;
  const { roll } = situation.state;
  if (roll?.kind !== 'olm-swap') return null;
  if (imageOf(situation.catalog)?.includes('@') ?? true) return end('the catalog no longer follows a tag');
  const [pod] = pods.serving;
  const step =
    pod?.metadata.uid === roll.oldPodUID ? beforeSwap(situation, roll, pod) : afterSwap(situation, roll, pod);
  if (step.kind !== 'wait' || now - Date.parse(roll.startedAt) < deadlineMs) return step;
  // The wait was for a control that couldn't be checked. Neither OLM nor the content has failed, so record no failure.
  if (situation.clearance.kind === 'unknown' && pod?.metadata.uid === roll.oldPodUID) return end(step.why);
  const cause = `OLM did not finish within ${formatDuration(deadlineMs)} (${step.why})`;
  return fail(roll, { code: 'deadline', cause, nextStep: "check OLM's catalog operator" });
}

function beforeSwap(situation: Situation, roll: Swap, pod: Pod): Step {
  const { catalog, pods, policy, target, clearance } = situation;
  const { serving } = situation.drift;
  const unwanted = end('the roll is no longer wanted');
  const polled = catalog.status?.latestImageRegistryPoll ?? null;
  // A poll can't be cancelled once it is requested, so from then on a control no longer stops an `olm` roll.
  const committed = roll.strategy === 'olm' && polled !== roll.lastPoll;
  if (clearance.kind === 'hold' && !committed) return unwanted;
  if (target.kind === 'unknown') return { kind: 'wait', why: "the tag can't be checked now" };
  if (target.kind !== 'roll' || target.content !== roll.content || policy.strategy !== roll.strategy) return unwanted;
  if (clearance.kind === 'unknown' && !committed) return { kind: 'wait', why: explain(clearance) };
  if (roll.strategy === 'recreate') return { kind: 'delete', pod, recreates: true, why: 'for OLM to recreate it' };

  const [update] = pods.olmUpdates;
  if (update) {
    const troubled = troubleStep(situation, roll, update);
    if (troubled) return troubled;
    if (!serving || catalogContainer(update).imageID !== catalogContainer(pod).imageID) {
      return { kind: 'wait', why: `OLM's update pod ${update.metadata.name} is starting` };
    }
    if (serving.verdict === 'drifted') return fail(roll, NODE_BEHIND);
    return end('a fresh pull shows the same imageID', { pulledAs: serving.comparison.runningDigest });
  }

  if (polled === BACK_DATED) return { kind: 'wait', why: 'OLM has not polled yet' };
  if (polled === roll.lastPoll) return { kind: 'request-poll', why: 'for OLM to swap the pod' };
  const nextStep = "see the log of OLM's catalog operator, or use the surge strategy";
  return fail(roll, { code: 'not-swapped', cause: 'OLM polled but kept the old pod', nextStep });
}

function afterSwap(situation: Situation, roll: Swap, pod: Pod | undefined): Step {
  const { pods } = situation;
  const { serving } = situation.drift;
  if (!pod) return { kind: 'wait', why: 'OLM has not started the new pod yet' };
  if (pods.serving.length > 1) return { kind: 'wait', why: 'OLM has not removed the old pod yet' };
  const troubled = troubleStep(situation, roll, pod);
  if (troubled) return troubled;
  if (!isReady(pod)) return { kind: 'wait', why: `new pod ${pod.metadata.name} is not Ready: ${waitingFor(pod)}` };
  if (!serving) return { kind: 'wait', why: "the new pod's content can't be checked now" };

  const { target, runningDigest } = serving.comparison;
  const sameContent = target === roll.content;
  if (serving.verdict === 'drifted' && sameContent) return fail(roll, NODE_BEHIND);
  const toSave = serving.verdict === 'unverified' && sameContent ? { pulledAs: runningDigest } : {};
  return { kind: 'finish', pod, why: 'OLM has swapped the pod', toSave: { ...toSave, roll: null } };
}

/**
 * Handles trouble in the new pod. These strategies may not write to pods, so the time when the trouble began is kept in
 * the state.
 */
function troubleStep({ deadlineMs, now }: Situation, roll: Swap, pod: Pod): Step | null {
  const mark = markOf(pod, roll.trouble, now);
  const failure = whyFailed(pod, deadlineMs, now, { mark });
  if (failure) return fail(roll, failure);
  if (!mark || mark === roll.trouble) return null;
  const why = `new pod ${pod.metadata.name} is not Ready: ${waitingFor(pod)}`;
  return { kind: 'note', why, toSave: { roll: { ...roll, trouble: mark } } };
}

function end(why: string, toSave: StateChange = {}): Step {
  return { kind: 'note', why, toSave: { ...toSave, roll: null } };
}

function fail({ digest, content, attempt }: Swap, cause: FailureCause): Step {
  return end(explain(cause), { failure: { digest: digest ?? '', content, attempt, ...cause } });
}

import { formatDuration } from '../../base/time.ts';
import { explain, type FailureCause } from '../cause.ts';
import { onEveryPlatform, runSameContent } from '../drift/verdict.ts';
import { isCommands, isProving } from '../olm/catalog-pods.ts';
import { ROLL } from '../olm/labels.ts';
import { catalogContainer, createdAt, isReady, type Pod } from '../olm/pod.ts';
import { waitingFor } from '../olm/pod-trouble.ts';
import { attemptOf, markOf, NODE_BEHIND, TROUBLE, UNVERIFIED_PULL, whyFailed } from './failure.ts';
import { commitStep } from './locked-step.ts';
import { type Situation, type Step, standBack } from './step.ts';

/**
 * Chooses the next step for a candidate pod, or returns null if there is none. The candidate gets no traffic yet, so it
 * can be discarded without harm.
 */
export function candidateStep(situation: Situation): Step | null {
  const { pods, drift, clearance, deadlineMs, now } = situation;
  const { serving, candidate } = drift;
  const [pod, extra] = pods.candidates;
  if (!pod) return null;
  // A command leaves another poller's candidate alone, and so does a caller that can't read the state.
  if ((situation.command || situation.unreadableState !== null) && !isCommands(pod)) return null;
  if (extra) return { kind: 'discard', pod: extra, why: 'an older candidate is at work' };

  const discard = (why: string): Step => ({ kind: 'discard', pod, why });
  const fail = (cause: FailureCause): Step => discardFailed(pod, cause);
  if (isCommands(pod)) return discard('its command has ended');
  const unwanted = whyUnwanted(situation, pod);
  if (unwanted) return discard(unwanted);
  if (isProving(pod)) return provingStep(situation, pod);

  // The tag may have moved before the candidate pulled it, in which case it already holds what we want.
  const current = candidate?.verdict === 'in-sync';
  const { content } = attemptOf(pod);
  // Require the digest to differ too, because a poller that can't read nodes has another id for the same content.
  const moved =
    serving !== null &&
    serving.comparison.target !== content &&
    drift.registryDigest !== pod.metadata.annotations[ROLL.digest];
  const mark = markOf(pod, pod.metadata.annotations[TROUBLE], now);
  const failure = whyFailed(pod, deadlineMs, now, { mark });
  if (moved && (failure || !current)) return discard('the tag has moved on');
  if (failure) return fail(failure);
  if (!isReady(pod)) return awaitReady(pod, mark);

  if (!serving || !candidate) {
    return mayWait(situation, pod)
      ? { kind: 'wait', why: `candidate ${pod.metadata.name} is Ready, but its content can't be checked now` }
      : fail({
          code: 'deadline',
          cause: "the candidate's content could not be checked in time",
          nextStep: 'check the registry',
        });
  }
  const unchanged = !current && runSameContent(serving.comparison, candidate.comparison);
  if (situation.policy.signatures.length > 0 && !unchanged && onEveryPlatform(candidate).verdict !== 'in-sync')
    return fail(UNVERIFIED_PULL);
  if (candidate.verdict === 'drifted') return fail(NODE_BEHIND);
  if (unchanged) {
    if (serving.verdict === 'drifted') return fail(NODE_BEHIND);
    return {
      ...discard('a fresh pull shows the same imageID'),
      toSave: { pulledAs: serving.comparison.runningDigest },
    };
  }

  if (clearance.kind === 'unknown') return awaitAnswer(situation, pod, explain(clearance));
  if (!current && situation.policy.gate) {
    const cause = 'nothing shows that the candidate pulled the content that passed the gate';
    return fail({ code: 'unapproved', cause, nextStep: "check the node's mirror" });
  }

  const toSave = current ? {} : { pulledAs: candidate.comparison.runningDigest };
  const why = current ? "it is Ready with the tag's content" : 'it is Ready, and a fresh pull shows another imageID';
  return standBack(situation) ?? { kind: 'promote', pod, toSave, why };
}

/**
 * Chooses the next step for the candidate of a locked catalog. Its image names a digest, so what it pulled needs no
 * comparison.
 */
function provingStep(situation: Situation, pod: Pod): Step {
  const { view, target, clearance, deadlineMs, now } = situation;
  const wanted =
    target.kind === 'unknown' ||
    (target.kind === 'roll' && target.locked?.change.image === catalogContainer(pod).image);
  if (!wanted || !view.lock) return { kind: 'discard', pod, why: 'the target has moved on' };
  const mark = markOf(pod, pod.metadata.annotations[TROUBLE], now);
  const failure = whyFailed(pod, deadlineMs, now, { mark });
  if (failure) return discardFailed(pod, failure);
  if (!isReady(pod)) return awaitReady(pod, mark);
  if (target.kind !== 'roll' || !target.locked) return awaitAnswer(situation, pod, "its target can't be checked now");
  if (clearance.kind === 'unknown') return awaitAnswer(situation, pod, explain(clearance));
  return standBack(situation) ?? commitStep(situation, { ...target, change: target.locked.change }, pod);
}

export function discardFailed(pod: Pod, cause: FailureCause): Step {
  return { kind: 'discard', pod, why: explain(cause), toSave: { failure: { ...attemptOf(pod), ...cause } } };
}

export function awaitReady(pod: Pod, mark: string | undefined): Step {
  const why = `candidate ${pod.metadata.name} is not Ready: ${waitingFor(pod)}`;
  const isNew = mark && mark !== pod.metadata.annotations[TROUBLE];
  return isNew ? { kind: 'note', trouble: { pod, mark }, why } : { kind: 'wait', why };
}

function awaitAnswer(situation: Situation, pod: Pod, why: string): Step {
  return mayWait(situation, pod)
    ? { kind: 'wait', why: `candidate ${pod.metadata.name} is Ready, but ${why}` }
    : { kind: 'discard', pod, why: `it has waited ${formatDuration(situation.deadlineMs)}, because ${why}` };
}

/**
 * Whether a Ready candidate may keep waiting for a check that has no answer. The deadline counts from when that wait
 * began, so that one failed request doesn't discard a candidate that was slow to start.
 */
function mayWait({ state: { candidateWaiting: waiting }, durable, deadlineMs, now }: Situation, pod: Pod): boolean {
  const since = waiting?.podUID === pod.metadata.uid ? Date.parse(waiting.since) : durable ? now : createdAt(pod);
  return now - since < deadlineMs;
}

function whyUnwanted({ catalog, pods, policy, target, clearance }: Situation, pod: Pod): string | null {
  const { metadata } = pod;
  if (metadata.annotations[ROLL.generation] !== `${catalog.metadata.generation}`) return "the catalog's spec changed";
  if (!isProving(pod) && metadata.annotations[ROLL.replaces] !== pods.serving[0]?.metadata.uid)
    return 'the serving pod changed';
  if (target.kind === 'current') return 'the serving pod is current';
  if (target.kind === 'observe' || policy.mode !== 'roll') return 'the catalog may no longer be rolled';
  if (clearance.kind === 'hold') return explain(clearance);
  return policy.strategy === 'surge' ? null : 'the strategy changed';
}

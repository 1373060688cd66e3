import { timestamp } from '../../base/time.ts';
import type { FailureCause } from '../cause.ts';
import { shortDigest } from '../image/digest.ts';
import { imageOf } from '../olm/catalog.ts';
import { hasOurPods, isOwnedBy, runsCatalogImage } from '../olm/catalog-pods.ts';
import { createdAt } from '../olm/pod.ts';
import { candidateName } from './candidate-pod.ts';
import { candidateStep, discardFailed } from './candidate-step.ts';
import { takeOverStep } from './locked-step.ts';
import { olmSwapStep } from './olm-swap-step.ts';
import { attemptFor, requestStep, restartStep } from './request-step.ts';
import { refuse, type Situation, type Step, standBack } from './step.ts';
import { switchoverStep } from './switchover-step.ts';

/**
 * The next single write for one catalog. The write depends only on what can be read back from the cluster, so any pass
 * of any poller continues a roll that was cut off. Work in flight comes before new work.
 */
export function nextStep(situation: Situation): Step {
  const { catalog, pods, policy, refused } = situation;
  if (catalog.metadata.deletionTimestamp) return { kind: 'idle', why: 'the catalog is being deleted' };
  // With the `olm` strategy the poller needs no rights on pods, so it cleans up only if it has started pods of its own.
  const mayTidy = (imageOf(catalog) !== null && policy.mayWrite && policy.strategy !== 'olm') || hasOurPods(pods);
  const step = lateTakeOver(situation) ?? (mayTidy ? switchoverStep(situation) : null) ?? rollStep(situation);
  // A refusal counts only if the same step is still wanted. When two pollers create the same candidate, a quota may
  // refuse the second although the candidate exists.
  return refused?.kind === step.kind ? giveUp(situation, step, refused.failure) : step;
}

function rollStep(situation: Situation): Step {
  const { target, request, command } = situation;
  if (target.kind === 'request') return requestStep(situation, target);
  if (request) return { kind: 'idle', why: 'a command is changing its spec' };
  return (
    candidateStep(situation) ?? (command ? restartStep(situation) : olmSwapStep(situation)) ?? firstStep(situation)
  );
}

function lateTakeOver(situation: Situation): Step | null {
  const step = takeOverStep(situation);
  const [pod] = situation.pods.candidates;
  const late = step?.kind === 'wait' && pod && situation.now - createdAt(pod) >= 2 * situation.deadlineMs;
  return late ? { kind: 'discard', pod, why: step.why } : step;
}

function giveUp({ target }: Situation, step: Step, cause: FailureCause): Step {
  if ((step.kind === 'promote' || step.kind === 'commit') && step.pod) return discardFailed(step.pod, cause);
  if (step.kind === 'note' && step.trouble) return discardFailed(step.trouble.pod, cause);
  return refuse(cause, {
    roll: null,
    ...(target.kind === 'request' && { failure: { ...attemptFor(target), ...cause } }),
  });
}

function firstStep(situation: Situation): Step {
  const { catalog, pods, policy, target, clearance, takenNames, now } = situation;
  const [pod] = pods.serving;
  if (target.kind !== 'roll' || clearance.kind !== 'pass' || policy.mode !== 'roll' || !pod)
    return { kind: 'idle', why: 'nothing to do' };
  // Wait, because the candidate would be a copy of a pod that OLM is about to replace.
  if (!runsCatalogImage(pod, catalog)) return { kind: 'idle', why: 'OLM has not caught up with the spec' };
  if (pods.serving.some((serving) => !isOwnedBy(serving, catalog))) {
    const cause = "a pod that this CatalogSource doesn't own serves it";
    return refuse({ code: 'not-owned', cause, nextStep: 'delete that pod yourself, and OLM starts its own' });
  }
  if (policy.strategy === 'olm' && !catalog.spec.updateStrategy?.registryPoll) {
    const cause = 'the olm strategy needs spec.updateStrategy.registryPoll';
    return refuse({ code: 'no-registry-poll', cause, nextStep: 'add that field, or use the surge strategy' });
  }
  const yielding = standBack(situation);
  if (yielding) return yielding;

  const { content, digest, attempt, provenance, locked } = target;
  if (policy.strategy === 'surge') {
    const roll = { content, digest, attempt, provenance, image: locked?.change.image };
    const name = candidateName(catalog, pod.metadata.uid, roll, takenNames);
    return {
      kind: 'create',
      name,
      from: pod,
      roll,
      why: locked ? `to prove ${shortDigest(digest)}` : 'to pull the tag afresh',
    };
  }
  const roll = {
    kind: 'olm-swap' as const,
    ...{ digest, content, attempt, provenance },
    strategy: policy.strategy,
    oldPodUID: pod.metadata.uid,
    startedAt: timestamp(now),
    lastPoll: catalog.status?.latestImageRegistryPoll ?? null,
  };
  return { kind: 'note', toSave: { roll }, why: `rolling with the ${policy.strategy} strategy` };
}

import { MINUTE } from '../../base/time.ts';
import { explain, type FailureCause } from '../cause.ts';
import type { RequestTarget } from '../choose-target.ts';
import { isCommands, isOwnedBy, runsCatalogImage } from '../olm/catalog-pods.ts';
import { ROLL } from '../olm/labels.ts';
import { catalogContainer, isReady, type Pod, readySince } from '../olm/pod.ts';
import { waitingFor } from '../olm/pod-trouble.ts';
import { COMMAND_GOES_FIRST } from '../request.ts';
import type { Attempt } from '../state/backoff.ts';
import { isByCommand } from '../state/provenance.ts';
import { candidateName } from './candidate-pod.ts';
import { awaitReady, discardFailed } from './candidate-step.ts';
import { markOf, TROUBLE, UNVERIFIED_PULL, whyFailed } from './failure.ts';
import { commitStep } from './locked-step.ts';
import { type Intent, refuse, type Situation, type Step } from './step.ts';

/**
 * How long a command that had no candidate waits for OLM's own pod. The command waits only to record that the new image
 * serves.
 */
const RESTART_WAIT = 2 * MINUTE;

const GAP =
  'OLM restarts the pod, so the catalog is unreachable for a short while, and no Subscription that can see it resolves meanwhile.';

export const COMMAND_AT_WORK: Step = { kind: 'wait', why: 'a command is changing its spec' };

export function attemptFor({ request, content }: RequestTarget): Attempt {
  return { digest: request.digest ?? '', content, attempt: 1 };
}

/**
 * Returns the failure if a signature rule refuses a command's change, and otherwise null. No other control can stop a
 * command.
 */
export function signatureFailure({ clearance }: Intent): FailureCause | null {
  return clearance.kind === 'pass' ? null : { code: 'signature', cause: clearance.cause, nextStep: clearance.nextStep };
}

/**
 * Chooses the next step when a command changes a CatalogSource's image. This works like a locked roll, except that a
 * command may go on without a candidate.
 */
export function requestStep(situation: Situation, target: RequestTarget): Step {
  const { catalog, pods, now } = situation;
  const { request, change } = target;
  const pod = pods.candidates.find(
    (one) =>
      isCommands(one) &&
      catalogContainer(one).image === change.image &&
      one.metadata.annotations[ROLL.generation] === `${catalog.metadata.generation}` &&
      one.metadata.annotations[ROLL.cause] === JSON.stringify(request.provenance),
  );
  const other = pods.candidates.find((one) => one !== pod);
  if (request.role === 'standby' && now - Date.parse(request.at) < COMMAND_GOES_FIRST) return COMMAND_AT_WORK;
  const unsigned = signatureFailure(situation);
  if (unsigned)
    return pod ? discardFailed(pod, unsigned) : refuse(unsigned, { failure: { ...attemptFor(target), ...unsigned } });
  if (other) return { kind: 'discard', pod: other, why: 'a command is changing the spec' };
  if (!pod) return startStep(situation, target);

  const mark = markOf(pod, pod.metadata.annotations[TROUBLE], now);
  const failure = whyFailed(pod, request.timeoutMs, now, { mark });
  if (failure) return failedStep(situation, target, pod, failure);
  if (!isReady(pod)) return awaitReady(pod, mark);
  if (request.role === 'standby' && now - readySince(pod) < COMMAND_GOES_FIRST) return COMMAND_AT_WORK;
  if (request.pods?.candidateHasIt === false && !change.image.includes('@')) return discardFailed(pod, UNVERIFIED_PULL);
  return commitStep(situation, { ...target, digest: request.digest, attempt: 1 }, pod);
}

/** After a change with no candidate, the command's own pass waits for the pod that OLM starts. */
export function restartStep({ catalog, pods, command, state, deadlineMs, now }: Situation): Step | null {
  const change = state.lastSpecChange;
  if (!command || !change || !isByCommand(change.provenance)) return null;
  const since = Date.parse(change.at);
  const pod = pods.serving.find((one) => runsCatalogImage(one, catalog));
  const over = now - since >= Math.min(command.timeoutMs, RESTART_WAIT);
  if (over || (pod && (isReady(pod) || whyFailed(pod, deadlineMs, now)))) return null;
  return { kind: 'wait', why: `the new image is not serving yet: ${pod ? waitingFor(pod) : 'OLM has started no pod'}` };
}

function startStep(situation: Situation, target: RequestTarget): Step {
  const { catalog, pods, takenNames, refused } = situation;
  const { request, change, provenance } = target;
  const from = pods.serving.find((pod) => runsCatalogImage(pod, catalog) && isOwnedBy(pod, catalog));
  if (from && refused?.kind !== 'create') {
    const roll = { ...attemptFor(target), provenance, image: change.image };
    const name = candidateName(catalog, from.metadata.uid, roll, takenNames);
    return { kind: 'create', name, from, roll, why: `to prove ${change.image}` };
  }
  const failure = refused?.failure ?? { code: 'not-owned', cause: 'there is no pod to copy' };
  // Without a candidate the catalog has downtime. Only the person who ran the command may accept that, so a poller
  // refuses.
  if (request.role !== 'own') return refuse(failure, { failure: { ...attemptFor(target), ...failure } });
  return unprovedStep(situation, target, `No candidate could be started: ${explain(failure)}.`);
}

function failedStep(situation: Situation, target: RequestTarget, pod: Pod, failure: FailureCause): Step {
  const nextStep = failure.code === 'deadline' ? 'fix that, or raise --timeout' : failure.nextStep;
  const named = { ...failure, cause: `the candidate for ${target.change.image} failed: ${failure.cause}`, nextStep };
  if (!target.request.force || target.request.role !== 'own') return discardFailed(pod, named);
  return unprovedStep(situation, target, `The spec is changed by force, although ${named.cause}.`);
}

function unprovedStep(situation: Situation, target: RequestTarget, why: string): Step {
  return commitStep(situation, { ...target, digest: target.request.digest, attempt: 1 }, undefined, [why, GAP]);
}

import { formatDuration, MINUTE, timestamp } from '../../base/time.ts';
import type { FailureCause } from '../cause.ts';
import { ROLL } from '../olm/labels.ts';
import { createdAt, isReady, type Pod } from '../olm/pod.ts';
import { troubleOf, waitingFor } from '../olm/pod-trouble.ts';
import type { Attempt } from '../state/backoff.ts';

/** How long temporary trouble is tolerated. This is long enough for two of the kubelet's own retries. */
const PATIENCE = MINUTE;

const ADVICE = {
  crashed: 'push a working image',
  'pull-failed': 'check that the node can pull the image',
  'not-started': "check the pod's configuration",
};

export const NODE_BEHIND: FailureCause = {
  code: 'node-behind',
  cause: 'a fresh pull still gave the old content',
  nextStep: "check the node's registry mirror or cache",
};

export const UNVERIFIED_PULL: FailureCause = {
  code: 'signature',
  cause: 'nothing shows that the candidate pulled the digest whose signature was verified',
  nextStep: "check who moved the tag meanwhile, and the node's mirror",
};

/** The annotation in which a candidate records when its temporary trouble began. `markOf` gives the value. */
export const TROUBLE = 'catalog-poller/trouble';

/**
 * Returns a mark for a pod's temporary trouble, with the time when it was first seen, the pod, the container and the
 * code. The pod's status doesn't say when the trouble began. If `last` marks the same trouble, `last` is returned.
 */
export function markOf(pod: Pod, last: unknown, now: number): string | undefined {
  const trouble = troubleOf(pod);
  if (!trouble?.passing) return undefined;
  const which = ` ${pod.metadata.name} ${trouble.container} ${trouble.code}`;
  return typeof last === 'string' && last.endsWith(which) ? last : timestamp(now) + which;
}

/**
 * Returns why a new pod will never serve, or null if it still may. If there is no `mark`, any trouble is taken to have
 * begun at `since`.
 */
export function whyFailed(
  pod: Pod,
  deadlineMs: number,
  now: number,
  { since = createdAt(pod), mark }: { since?: number; mark?: string | undefined } = {},
): FailureCause | null {
  const trouble = troubleOf(pod);
  const began = Date.parse(mark?.split(' ')[0] ?? '') || since;
  const lasts = now - began >= PATIENCE || now - since >= Math.max(deadlineMs, PATIENCE);
  if (trouble && (!trouble.passing || lasts)) {
    return { code: trouble.code, cause: trouble.text, nextStep: ADVICE[trouble.code] };
  }
  if (isReady(pod) || now - since < deadlineMs) return null;
  return {
    code: 'deadline',
    cause: `the new pod was not Ready within ${formatDuration(deadlineMs)}, because ${waitingFor(pod)}`,
    nextStep: 'fix that, or raise the candidate deadline',
  };
}

/** Reads, from the annotations of a pod that the poller started, which attempt the pod belongs to. */
export function attemptOf({ metadata: { annotations } }: Pod): Attempt {
  const attempt = Number(annotations[ROLL.attempt]);
  return {
    content: annotations[ROLL.content] ?? '',
    digest: annotations[ROLL.digest] ?? '',
    attempt: Number.isSafeInteger(attempt) && attempt > 0 ? attempt : 1,
  };
}

import { MINUTE, timestamp } from '../../base/time.ts';
import { isCommands } from '../olm/catalog-pods.ts';
import type { CatalogView } from '../olm/catalog-view.ts';
import { ROLL } from '../olm/labels.ts';
import { withDigest } from './digests.ts';
import { isByCommand } from './provenance.ts';
import type { DigestRecord, RollInFlight } from './state.ts';

export const ATTEMPTS_LAST = 10 * MINUTE;

interface AttemptUnderWay {
  id: string;
  digest: string;
}

/** Returns the attempt of the roll that is under way. Null if there is no roll, or if a command asked for it. */
export function attemptIn(view: CatalogView, roll: RollInFlight | undefined): AttemptUnderWay | null {
  const pod = view.candidate?.pod;
  if (pod)
    return isCommands(pod) ? null : { id: pod.metadata.uid, digest: pod.metadata.annotations[ROLL.digest] ?? '' };
  if (!roll?.digest || roll.kind === 'spec-change' || isByCommand(roll.provenance)) return null;
  return { id: roll.startedAt, digest: roll.digest };
}

/** Adds the attempt, unless another poller has, and drops those that no longer count. */
export function withAttempt(
  digests: DigestRecord[],
  { id, digest }: AttemptUnderWay,
  approval: string,
  now: number,
): DigestRecord[] {
  const attemptsIn = (all: DigestRecord[]): NonNullable<DigestRecord['attempts']> =>
    all.find((one) => one.digest === digest)?.attempts ?? [];
  if (attemptsIn(digests).some((one) => one.id === id)) return digests;
  const recent = keepingAttempts(digests, ({ at }) => now - Date.parse(at) < ATTEMPTS_LAST);
  return withDigest(recent, digest, { attempts: [...attemptsIn(recent), { id, at: timestamp(now), approval }] });
}

export function keepingAttempts(
  digests: DigestRecord[],
  keep: (attempt: { id: string; at: string }) => boolean,
): DigestRecord[] {
  return digests.map(({ attempts, ...record }) => {
    const kept = attempts?.filter(keep) ?? [];
    return kept.length > 0 ? { ...record, attempts: kept } : record;
  });
}

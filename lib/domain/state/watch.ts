import { MINUTE, timestamp } from '../../base/time.ts';
import type { CatalogView } from '../olm/catalog-view.ts';
import { ROLL } from '../olm/labels.ts';
import { hasEnded } from '../olm/pod.ts';
import { troubleOf, waitingFor } from '../olm/pod-trouble.ts';
import { whyFailed } from '../roll/failure.ts';
import { episodesOf, isSwap } from './events.ts';
import { isByCommand } from './provenance.ts';
import type { CatalogState, LockState, RollOfKind } from './state.ts';

/** How long new content is watched after a roll. */
export const WATCH_MS = 10 * MINUTE;

type Watch = LockState['watch'];

/** Why new content has stopped serving, as a clause. An eviction, or a pod that is still starting, is not its fault. */
export function whyBroken({ allServing }: CatalogView, deadlineMs: number, now: number): string | null {
  for (const { pod } of allServing) {
    if (!pod || hasEnded(pod)) continue;
    if (whyFailed(pod, deadlineMs, now)) return troubleOf(pod)?.text ?? waitingFor(pod);
    // A pod of ours was Ready when it was promoted. A node that is lost leaves this condition alone.
    const failing = pod.status.conditions?.some(({ type, status }) => type === 'ContainersReady' && status === 'False');
    if (failing && ROLL.content in pod.metadata.annotations)
      return `its pod ${pod.metadata.name} stopped passing its probes`;
  }
  return null;
}

/** The watch that begins when our change of the spec has been written. */
export function watchAfter(
  { oldDigest, digest, content, provenance }: RollOfKind<'spec-change'>,
  last: Watch,
  now: number,
): Watch {
  if (!digest || !oldDigest || isByCommand(provenance)) return undefined;
  const base = { digest, until: timestamp(now + WATCH_MS) };
  if (provenance.cause === 'rollback') return last?.interrupted && { ...base, ...last.interrupted };
  if (last?.digest !== oldDigest) return { ...base, content, rollbackTo: oldDigest };
  if (last.failure) return { ...base, content, rollbackTo: last.rollbackTo, interrupted: last.interrupted };
  const interrupted = { content: last.content, rollbackTo: (last.interrupted ?? last).rollbackTo };
  return { ...base, content, rollbackTo: oldDigest, interrupted };
}

/** The watch after one more look at the pod. Only a catalog in the mode `roll` is rolled back. */
export function nextWatch(
  watch: Watch,
  { view, rolls, deadlineMs, now }: { view: CatalogView; rolls: boolean; deadlineMs: number; now: number },
): Watch {
  if (!watch || watch.digest !== view.lock?.digest || view.lock.pin) return undefined;
  if (watch.failure || !view.servesSpecImage) return watch;
  const over = now >= Date.parse(watch.until);
  // If no poller looked during the watch, only a crash loop is blamed on the roll.
  const pod = view.serving?.pod;
  const late = over && (view.serving?.ready || !pod || troubleOf(pod)?.code !== 'crashed');
  const failure = late || !rolls ? null : whyBroken(view, deadlineMs, now);
  if (failure) return { ...watch, failure };
  return over ? undefined : watch;
}

/** A catalog that is not locked can't be rolled back, so its watch needs nothing but the last episode. */
export function crashAfterRoll(
  view: CatalogView,
  state: Pick<CatalogState, 'events'>,
  deadlineMs: number,
  now: number,
): { rolledAt: string; why: string } | null {
  const roll = episodesOf(state).findLast(isSwap);
  const watched = !view.lock && roll?.outcome === 'rolled' && now - Date.parse(roll.closedAt) < WATCH_MS;
  const why = watched && view.servesSpecImage && !view.image?.includes('@') && whyBroken(view, deadlineMs, now);
  return why ? { rolledAt: roll.closedAt, why } : null;
}

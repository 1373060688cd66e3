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

/**
 * Returns a clause that says why new content has stopped serving, or null. An evicted pod, or one that is still
 * starting, is not blamed on the content.
 */
export function whyBroken({ allServing }: CatalogView, deadlineMs: number, now: number): string | null {
  for (const { pod } of allServing) {
    if (!pod || hasEnded(pod)) continue;
    if (whyFailed(pod, deadlineMs, now)) return troubleOf(pod)?.text ?? waitingFor(pod);
    // A pod of ours was Ready when it was promoted, so unready containers mean that it broke. ContainersReady is used
    // because the loss of a node doesn't change it.
    const failing = pod.status.conditions?.some(({ type, status }) => type === 'ContainersReady' && status === 'False');
    if (failing && ROLL.content in pod.metadata.annotations)
      return `its pod ${pod.metadata.name} stopped passing its probes`;
  }
  return null;
}

/**
 * Returns the watch that begins when our change of the spec has been written. A watch is the period in which a failure
 * causes a rollback.
 */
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

/** Updates the watch after another check of the pod. Only a catalog in the mode `roll` is rolled back. */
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

/**
 * Detects a crash soon after the roll of a catalog that is not locked. Such a catalog can't be rolled back, so it has
 * no saved watch, and the last episode is used instead.
 */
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

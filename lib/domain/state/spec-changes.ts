import { timestamp } from '../../base/time.ts';
import { isCommands } from '../olm/catalog-pods.ts';
import type { CatalogView } from '../olm/catalog-view.ts';
import { isSameImage } from '../olm/spec-change.ts';
import { withLanded } from './lock-state.ts';
import { because } from './provenance.ts';
import type { CatalogState } from './state.ts';

/** Brings the state up to date with the spec: our own change has been written, or someone else has changed the image. */
export function withSpec(state: CatalogState, view: CatalogView, now: number): CatalogState {
  const { roll, lastSpecChange } = state;
  const change = roll?.kind === 'spec-change' || roll?.kind === 'catalogd-unpack' ? roll : undefined;
  // A ClusterCatalog's roll goes on until catalogd has unpacked the image.
  const rest = { ...state, roll: roll?.kind === 'spec-change' ? undefined : roll };

  if (change && isSameImage(change.image, view.image)) {
    if (lastSpecChange && isSameImage(lastSpecChange.image, change.image) && lastSpecChange.at >= change.startedAt)
      return rest;
    const { image, digest, provenance } = change;
    const at = timestamp(Math.max(now, Date.parse(change.startedAt)));
    return withLanded({ ...rest, lastSpecChange: { image, digest, provenance, at } }, change, now);
  }
  if (
    change?.kind === 'catalogd-unpack' &&
    change.undoReason &&
    change.undo &&
    isSameImage(change.undo.image, view.image)
  ) {
    const provenance = because('rollback', { reason: change.undoReason });
    const digest = view.lock?.digest ?? null;
    return { ...rest, lastSpecChange: { image: change.undo.image, digest, provenance, at: timestamp(now) } };
  }
  // Detect that our change was written and then overwritten between two checks, by the jump in the spec's generation.
  const overwritten = change?.kind === 'spec-change' && view.generation >= change.generation + 2;
  if (!overwritten && (!lastSpecChange || isSameImage(lastSpecChange.image, view.image))) return state;
  return withReversion({ ...rest, lastSpecChange: undefined }, view, now);
}

/** Counts how many times in a row another writer has replaced our change of the spec with the same digest. */
function withReversion(
  state: CatalogState,
  { lock, serving, servesSpecImage, imageManager }: CatalogView,
  now: number,
): CatalogState {
  // A command's change is not a reversion. If the command could not write the state, only its pod shows that it made
  // the change.
  const byCommand = servesSpecImage && serving?.pod && isCommands(serving.pod);
  if (!lock || !state.lock || lock.pin?.digest === lock.digest || byCommand) return state;
  const last = state.lock.reverted;
  const count = last?.digest === lock.digest ? last.count + 1 : 1;
  const reverted = { digest: lock.digest, count, by: imageManager, at: timestamp(now) };
  return { ...state, lock: { ...state.lock, reverted } };
}

import { HOUR, timestamp } from '../../base/time.ts';
import type { CatalogView } from '../olm/catalog-view.ts';
import type { Lock } from '../olm/lock.ts';
import { approvalKey, type Policy } from '../policy/policy.ts';
import { backoffFor, withFailure } from './backoff.ts';
import { type Sighting, sightingsOf, withSightings, withWithdrawn } from './digests.ts';
import { isExact } from './provenance.ts';
import type { CatalogState, LockState, RollOfKind } from './state.ts';
import { nextWatch, watchAfter } from './watch.ts';

const SIGHTINGS_KEPT = 200;

export interface LockFacts {
  view: CatalogView;
  lock: Lock;
  policy: Policy;
  /** Null if the registry could not be asked. */
  tagDigest: string | null;
  /** True if the tag holds the same content as the digest in the spec, even under another digest. */
  inSync: boolean;
  /** Whether the registry has lost the spec's digest. Null if the registry could not be asked. */
  missing: boolean | null;
  /**
   * The digests that have no valid signature. They are skipped when the target is chosen, if another digest is
   * available.
   */
  unsigned?: ReadonlySet<string>;
  deadlineMs: number;
  now: number;
}

/** Brings a locked catalog's state up to date with one check. The target is chosen from the result. */
export function advanceLock(state: CatalogState, facts: LockFacts): CatalogState {
  return [withApproval, withWatch, withTag, withMissing].reduce((next, step) => step(next, facts), state);
}

/** Updates a locked catalog's state after the poller's change of the spec has been written. */
export function withLanded(
  state: CatalogState,
  change: RollOfKind<'spec-change' | 'catalogd-unpack'>,
  now: number,
): CatalogState {
  const { lock } = state;
  const { digest, provenance } = change;
  if (!lock || !digest) return state;
  const seen = sightingsOf(state.digests);
  // A digest that was never seen on the tag is added to the sightings. If it was approved, it counts as the newest. If
  // an upstream cluster proved it, it goes before the tag's digest.
  const later = provenance.cause === 'roll' ? seen.filter((one) => one.digest === lock.tagDigest) : [];
  const isNew = !isExact(provenance) && !seen.some((one) => one.digest === digest);
  const digests = isNew
    ? withSightings(state.digests, [{ digest, at: timestamp(now), onTag: false }, ...later])
    : state.digests;
  const watch = change.kind === 'spec-change' ? watchAfter(change, lock.watch, now) : undefined;
  const next = withLock({ ...state, digests }, { watch });
  // An ordinary roll ends the approval, so that an approved digest that failed can't come back and replace the newer
  // digest.
  return provenance.cause === 'roll' ? withApprovalStatus(next, 'ended', digest) : next;
}

export function withApprovalStatus(
  state: CatalogState,
  status: NonNullable<LockState['approval']>['status'],
  specDigest: string,
): CatalogState {
  const approval = state.lock?.approval;
  if (!approval || approval.status === status || approval.status === 'ended') return state;
  return withLock(state, { approval: { ...approval, status, specDigest } });
}

function withLock(state: CatalogState, change: Partial<LockState>): CatalogState {
  return { ...state, lock: { ...state.lock, ...change } };
}

function withApproval(state: CatalogState, { lock, policy, tagDigest, now }: LockFacts): CatalogState {
  const id = approvalKey(policy);
  const approval = state.lock?.approval;
  if (policy.approved === null) return withLock(state, { approval: undefined });
  if (approval?.id === id) {
    const movedOn = lock.pin || (lock.digest !== approval.earlierFix && lock.digest !== policy.approved);
    const earlierFix = movedOn ? undefined : approval.earlierFix;
    const known = withLock(state, {
      approval: { ...approval, tagDigest: approval.tagDigest ?? tagDigest ?? undefined, earlierFix },
    });
    if (approval.status !== 'waiting')
      return lock.pin || lock.digest !== approval.specDigest ? withApprovalStatus(known, 'ended', lock.digest) : known;
    if (lock.digest === policy.approved) return withApprovalStatus(known, 'served', lock.digest);
    // Someone has put the tag's digest in the spec since the approval. Going back from there needs a new approval.
    const overtaken =
      lock.digest === tagDigest && lock.digest !== approval.specDigest && !state.lastSpecChange && !lock.pin;
    // A pin that follows an emergency approval ends that approval. Otherwise `unpin` would roll to the emergency digest
    // without the controls.
    const tried = backoffFor(state.digests, { digest: policy.approved })?.approval === id;
    const overruled = policy.approval?.now && lock.pin && (tried || lock.digest !== approval.specDigest);
    return overtaken || overruled ? withApprovalStatus(known, 'ended', lock.digest) : known;
  }
  // An approval that is older than this state may have served long ago, and must not take the catalog back to its
  // digest.
  const recent = now - Date.parse(policy.approval?.at ?? '') < HOUR;
  const tagAtApproval = policy.approval?.tagDigest ?? lock.digest;
  // Even a recent emergency approval is over if the spec names a digest that was pushed after the approval.
  const superseded = tagAtApproval !== lock.digest && tagDigest === lock.digest;
  const doubtful = state.lock?.tagDigest === undefined && (!recent || superseded);
  if (doubtful && tagDigest === null) return state;
  const stale = doubtful && policy.approved !== tagDigest;
  const onFix = state.lastSpecChange?.provenance.cause === 'emergency' || approval?.earlierFix === lock.digest;
  return withLock(state, {
    // A new approval also lets the poller go on after its changes were reverted.
    reverted: undefined,
    approval: {
      id,
      seenAt: timestamp(now),
      status: lock.digest === policy.approved ? 'served' : stale ? 'ended' : 'waiting',
      specDigest: lock.digest,
      tagDigest: policy.approval?.tagDigest ?? tagDigest ?? undefined,
      earlierFix: policy.approval?.now && onFix && !lock.pin ? lock.digest : undefined,
    },
  });
}

function withWatch(state: CatalogState, { view, policy, deadlineMs, now }: LockFacts): CatalogState {
  const last = state.lock?.watch;
  const watch = nextWatch(last, { view, rolls: policy.mode === 'roll', deadlineMs, now });
  if (!watch?.failure || last?.failure) return withLock(state, { watch });
  const { digest, content } = watch;
  const attempt = (backoffFor(state.digests, { digest, content })?.count ?? 0) + 1;
  const cause = `it stopped serving after its roll (${watch.failure})`;
  const failure = { digest, content, attempt, code: 'rolled-back', cause } as const;
  return withLock({ ...state, digests: withFailure(state.digests, failure, now, approvalKey(policy)) }, { watch });
}

function withTag(state: CatalogState, { lock, tagDigest, inSync, now }: LockFacts): CatalogState {
  const fromServing = (all: Sighting[]): Sighting[] =>
    all.slice(
      Math.max(
        0,
        all.findIndex(({ digest }) => digest === lock.digest),
      ),
    );
  let seen = fromServing(sightingsOf(state.digests));
  let withdrawn: Sighting[] = [];
  if (tagDigest !== null && tagDigest !== state.lock?.tagDigest) {
    const earlier = seen.findIndex(({ digest }) => digest === tagDigest);
    // A tag that goes back withdraws the digests that came after.
    if (earlier >= 0) [seen, withdrawn] = [seen.slice(0, earlier + 1), seen.slice(earlier + 1)];
    else seen = thinned([...seen, { digest: tagDigest, at: timestamp(now), onTag: true }]);
  }
  // A tag that holds the serving content again, under any digest, also withdraws the digests in between.
  if (inSync) {
    withdrawn.push(...seen.filter(({ digest }) => digest !== tagDigest && digest !== lock.digest));
    seen = seen.filter(({ digest }) => digest === tagDigest);
  }
  const digests = withWithdrawn(withSightings(state.digests, fromServing(seen)), withdrawn, now);
  return withLock({ ...state, digests }, { tagDigest: tagDigest ?? state.lock?.tagDigest });
}

function withMissing(state: CatalogState, { missing, now }: LockFacts): CatalogState {
  if (missing === null) return state;
  return withLock(state, { missingSince: missing ? (state.lock?.missingSince ?? timestamp(now)) : undefined });
}

/**
 * Keeps the sightings within their limit by dropping the one whose neighbours are closest in time. If the oldest were
 * dropped, no digest of a tag that moves often would ever outlast its delay.
 */
function thinned(seen: Sighting[]): Sighting[] {
  if (seen.length <= SIGHTINGS_KEPT) return seen;
  const times = seen.map(({ at }) => Date.parse(at));
  const gaps = times.slice(2).map((time, index) => time - (times[index] ?? 0));
  return seen.toSpliced(gaps.lastIndexOf(Math.min(...gaps)) + 1, 1);
}

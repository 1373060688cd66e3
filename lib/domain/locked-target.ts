import { timestamp } from '../base/time.ts';
import { isBehind, type Judgement } from './drift/verdict.ts';
import { ROLL } from './olm/labels.ts';
import { promotedDigest, withFailures, withLearnt } from './promotion/choose.ts';
import type { ForecastAnswer } from './promotion/forecasts.ts';
import { isOlder, offers, without } from './promotion/offers.ts';
import { type DigestAnswer, type ImageQuestion, type Proof, type ProofFacts, proofOf } from './promotion/proof.ts';
import type { Promotion } from './promotion/upstream.ts';
import { backoffFor, isBackingOff } from './state/backoff.ts';
import { type Sighting, sightingsOf, withSightings } from './state/digests.ts';
import { type LockFacts, withApprovalStatus } from './state/lock-state.ts';
import { because, isExact, isUrgent, type Provenance } from './state/provenance.ts';
import type { CatalogState } from './state/state.ts';

/** The digest that a locked catalog should name. */
export interface Wanted {
  digest: string;
  provenance: Provenance;
  /** When the digest's `rollAfter` delay began. */
  seenAt?: number | undefined;
  /** The upstream clusters' evidence for or against the digest. Absent if they were not read. */
  proof?: Proof;
}

/** The answers that have been fetched so far from registries and upstream clusters. */
export interface LockAnswers {
  /** Null if the catalog has no upstream cluster. Undefined until the upstream clusters have been read. */
  promotion?: Promotion | null;
  digests: ReadonlyMap<string, DigestAnswer>;
  forecasts: ReadonlyMap<string, ForecastAnswer>;
}

export interface LockChoice {
  /** Null if the choice depends on the tag, and the tag could not be resolved. */
  wanted: Wanted | null;
  /** How the spec's digest compares with the wanted digest. Null if no comparison was needed, or none was possible. */
  comparison: Judgement | null;
  /** The state without the digests that were passed over. */
  state: CatalogState;
  /** The digests that were passed over because the registry has lost them. */
  lost: string[];
}

export type LockQuestion = { needs: 'upstreams' } | ImageQuestion;

/**
 * Chooses the digest that a locked catalog should name. Registries and other clusters are slow, so this asks for one
 * answer at a time, and only for those that the choice depends on. Call it again with each answer added.
 */
export function chooseLockedDigest(
  initial: CatalogState,
  facts: LockFacts,
  { promotion, digests, forecasts }: LockAnswers,
): LockChoice | LockQuestion {
  const first = wantedDigest(initial, facts);
  // A pin, a rollback or an emergency approval must not wait for an upstream cluster to answer.
  if (promotion === undefined && first && 'provenance' in first && !isUrgent(first.provenance))
    return { needs: 'upstreams' };

  let state = initial;
  let offered: Offered | undefined;
  if (promotion) {
    const proofFacts = { promotion, state, digests, forecasts, now: facts.now };
    state = withLearnt(
      state,
      proofFacts,
      offers(promotion, state, facts).map(({ digest }) => digest),
    );
    offered = { facts: proofFacts, offers: offers(promotion, state, facts) };
  }
  const passed = new Set<string>();
  const lost: string[] = [];
  for (;;) {
    const wanted = wantedDigest(state, facts, offered);
    if (wanted && 'needs' in wanted) return wanted;
    state = withFailures(state, wanted?.proof?.failures ?? []);
    if (!wanted || wanted.digest === facts.lock.digest || isExact(wanted.provenance))
      return { wanted, comparison: null, state, lost };
    const { digest } = wanted;
    const answer = digests.get(digest);
    if (!answer) return { needs: 'digest', digest };
    const comparison = typeof answer === 'string' ? null : answer;
    const servesAlready = comparison !== null && !isBehind(comparison) && !facts.missing;
    if (answer !== 'lost' && !servesAlready)
      return { wanted, comparison, state: withPlaceFor(wanted, state, facts), lost };

    if (answer === 'lost') lost.push(digest);
    state = passOver(state, digest, servesAlready, facts);
    // Stop if no other digest is left to try. The tag's digest is the last choice. A digest can also come up twice,
    // because a candidate pod's digest is chosen again for as long as an upstream cluster can't be read.
    if (digest === facts.tagDigest || passed.has(digest)) return { wanted, comparison, state, lost };
    passed.add(digest);
    offered &&= { ...offered, offers: without(offered.offers, digest, servesAlready) };
  }
}

/** Whether the spec names an emergency digest, and the tag has not been pushed since its approval. */
export function keepsEmergency(state: CatalogState, facts: Pick<LockFacts, 'policy' | 'tagDigest'>): boolean {
  const emergency = emergencyOf(state, facts);
  return emergency !== null && emergency.tagDigest === facts.tagDigest;
}

function emergencyOf(
  { lock }: CatalogState,
  { policy: { approval } }: Pick<LockFacts, 'policy'>,
): { at: number; tagDigest: string | undefined } | null {
  if (!approval?.now || !lock?.approval) return null;
  if (lock.approval.status !== 'served' && !lock.approval.earlierFix) return null;
  return { at: Date.parse(approval.at), tagDigest: lock.approval.tagDigest };
}

/** The digests that this catalog could take from its upstream clusters, oldest first. */
interface Offered {
  facts: ProofFacts;
  offers: Sighting[];
}

/** Picks a digest by the first rule that applies: a pin, a rollback, a waiting approval, and then the tag. */
function wantedDigest(state: CatalogState, facts: LockFacts, offered?: Offered): Wanted | ImageQuestion | null {
  const { lock, policy, now } = facts;
  const { watch, approval } = state.lock ?? {};
  const seen = sightingsOf(state.digests);
  if (lock.pin) return { digest: lock.pin.digest, provenance: because('pin', lock.pin) };
  if (watch?.failure && !isFailing(state, watch.rollbackTo, now) && !facts.unsigned?.has(watch.rollbackTo))
    return { digest: watch.rollbackTo, provenance: because('rollback', { reason: watch.failure }) };

  const { approved } = policy;
  if (!approved || approval?.status !== 'waiting') return followedDigest(state, facts, offered);
  // The approved digest may never be signed, so a later push must not wait behind it.
  if (facts.unsigned?.has(approved) && facts.tagDigest !== approval.tagDigest)
    return followedDigest(state, facts, offered);
  const retried = backoffFor(state.digests, { digest: approved })?.approval !== approval.id;
  if (!retried && isFailing(state, approved, now)) return followedDigest(state, facts, offered);
  const seenAt = Date.parse(seen.find(({ digest }) => digest === approved)?.at ?? approval.seenAt);
  const provenance = because(policy.approval?.now ? 'emergency' : 'approval', policy.approval);
  if (!offered || isUrgent(provenance)) return { digest: approved, seenAt, provenance };
  const proof = proofOf(approved, { ...offered.facts, state }, true);
  if ('needs' in proof) return proof;

  // A version that has failed may never recover, so its fix must not wait behind the approval.
  if (proof.wait?.code === 'failed') {
    // Find the digests that are newer than the approved digest. Its position in `offers` can't be used for that,
    // because a withdrawn digest is no longer in the list.
    const fixes = offered.offers.filter(({ digest }) =>
      isOlder(approved, { ...offered.facts.promotion, serving: digest }),
    );
    const later = followedDigest(state, facts, { ...offered, offers: fixes });
    if (later && ('needs' in later || later.proof?.wait === null)) return later;
  }
  return { digest: approved, seenAt, provenance, proof };
}

function isFailing({ digests }: CatalogState, digest: string, now: number): boolean {
  const backoff = backoffFor(digests, { digest });
  return backoff !== undefined && isBackingOff(backoff, now);
}

/** Picks a digest from the tag and the upstream clusters, for when no pin, rollback or approval comes first. */
function followedDigest(state: CatalogState, facts: LockFacts, offered?: Offered): Wanted | ImageQuestion | null {
  const { view, lock, policy, tagDigest, now } = facts;
  const failing = (digest: string): boolean => isFailing(state, digest, now) || facts.unsigned?.has(digest) === true;
  const seen = sightingsOf(state.digests);
  if (tagDigest === null) return null;
  if (keepsEmergency(state, facts)) return { digest: lock.digest, provenance: because('emergency', policy.approval) };
  if (policy.rollAfterMs === 0 && !offered) return { digest: tagDigest, provenance: because('roll') };

  const emergency = emergencyOf(state, facts);
  // A digest that was pushed before the emergency approval lacks the fix, even if an upstream cluster has proven it.
  const withFix = (all: Sighting[]): Sighting[] =>
    emergency
      ? all.slice(
          all.findLastIndex((one) => one.digest === emergency.tagDigest || Date.parse(one.at) < emergency.at) + 1,
        )
      : all;
  const newer = withFix(seen.slice(seen.findIndex(({ digest }) => digest === lock.digest) + 1));
  const isRipe = ({ at }: Sighting): boolean => policy.rollAfterMs === 0 || Date.parse(at) + policy.rollAfterMs <= now;
  const proving = view.candidate?.pod?.metadata.annotations[ROLL.digest];
  const provenance = because('roll');
  if (offered) {
    const isDue = (offer: Sighting): boolean => isRipe(offer) && !failing(offer.digest);
    const promoted = promotedDigest(
      { offers: withFix(offered.offers), newer, proving, isDue },
      { ...offered.facts, state },
    );
    if (!promoted) return { digest: lock.digest, provenance };
    if ('needs' in promoted) return promoted;
    return { digest: promoted.next.digest, seenAt: Date.parse(promoted.next.at), provenance, proof: promoted.proof };
  }
  const ripe = newer.filter(isRipe);
  // Prefer the digest whose candidate pod is already starting. Otherwise a tag that moves faster than a pod starts
  // would never be rolled.
  const next =
    ripe.find(({ digest }) => digest === proving) ??
    ripe.findLast(({ digest }) => !failing(digest)) ??
    ripe.at(-1) ??
    newer[0];
  return { digest: next?.digest ?? lock.digest, seenAt: next && Date.parse(next.at), provenance };
}

/**
 * Inserts a proven digest that this cluster never saw on the tag into the ordered list of digests that it did see. The
 * newer digests then stay in the list after the roll, so the poller still notices if the tag returns to one of them.
 */
function withPlaceFor(
  { digest, provenance, seenAt, proof }: Wanted,
  state: CatalogState,
  facts: LockFacts,
): CatalogState {
  const seen = sightingsOf(state.digests);
  const isProven = provenance.cause === 'roll' && proof?.wait === null;
  if (!isProven || seenAt === undefined || seen.some((one) => one.digest === digest)) return state;
  const serving = seen.findIndex((one) => one.digest === facts.lock.digest);
  const later = seen.findIndex(
    (one, index) => index > serving && (Date.parse(one.at) > seenAt || one.digest === facts.tagDigest),
  );
  const placed = seen.toSpliced(later < 0 ? seen.length : later, 0, { digest, at: timestamp(seenAt), onTag: false });
  return { ...state, digests: withSightings(state.digests, placed) };
}

/** Takes a digest out of the choice, because the registry has lost it or its content serves already. */
function passOver(state: CatalogState, digest: string, serves: boolean, { lock, policy }: LockFacts): CatalogState {
  // Keep the tag's digest in the list. A digest is added only when the tag moves, and this digest is needed again if
  // the spec changes or the registry loses the spec's digest.
  const seen = sightingsOf(state.digests).filter((one) => one.digest !== digest || digest === state.lock?.tagDigest);
  const next = { ...state, digests: withSightings(state.digests, seen) };
  return digest === policy.approved ? withApprovalStatus(next, serves ? 'served' : 'ended', lock.digest) : next;
}

import { timestamp } from '../../base/time.ts';
import { hasRecovered, withRemembered } from '../evidence/judge-version.ts';
import type { UpstreamFailure } from '../evidence/upgrade.ts';
import { type Sighting, withDigest } from '../state/digests.ts';
import type { CatalogState } from '../state/state.ts';
import { isOlder } from './offers.ts';
import { digestWaits, type ImageQuestion, type Proof, type ProofFacts, proofOf } from './proof.ts';
import { isRead } from './upstream.ts';

/** Each digest that is looked at may cost a download, so older ones than these are left alone. */
const DIGESTS_CONSIDERED = 20;

interface Candidates {
  /** What the upstreams have served since our digest, oldest first. */
  offers: Sighting[];
  /** What the tag has had since our digest, oldest first. */
  newer: Sighting[];
  /** The digest of a candidate pod. */
  proving: string | undefined;
  /** Whether this cluster's own delay and back-off would let a digest roll now. */
  isDue(offer: Sighting): boolean;
}

export interface Promoted {
  next: Pick<Sighting, 'digest' | 'at'>;
  proof: Proof;
}

/**
 * The newest digest that may be promoted. Failing that, the one that is likely to be next, with what it waits for.
 * Null if nothing is newer than what serves.
 */
export function promotedDigest(
  { offers, newer, proving, isDue }: Candidates,
  facts: ProofFacts,
): Promoted | ImageQuestion | null {
  const soaked = offers.filter(({ digest }) => digestWaits(digest, facts).length === 0).slice(-DIGESTS_CONSIDERED);
  const soaking = offers.filter(
    (one) => !soaked.includes(one) && digestWaits(one.digest, facts).some(({ until }) => until),
  );
  const isOffered = (digest: string): boolean => offers.some((one) => one.digest === digest);
  const onTrial = facts.promotion.upstreams.filter(isRead).map(({ serving }) => serving);
  const latest =
    offers.findLast(({ digest }) => onTrial.includes(digest)) ??
    newer.findLast(({ digest }) => !isOlder(digest, facts.promotion)) ??
    offers.at(-1);
  const candidate = proving
    ? (offers.find(({ digest }) => digest === proving) ?? { digest: proving, at: timestamp(facts.now) })
    : undefined;

  const rules: [Promoted['next'][], (proof: Proof, digest: string) => boolean][] = [
    // A candidate keeps its turn, or a tag that moves faster than a pod starts would never arrive. One failed request
    // must not cost it either.
    [candidate ? [candidate] : [], ({ wait }, digest) => (wait ? wait.code === 'unreadable' : isOffered(digest))],
    [soaked.filter(isDue).toReversed(), ({ wait }) => !wait || wait.code === 'reading'],
    [[...soaked, ...soaking.slice(0, DIGESTS_CONSIDERED)], ({ wait }) => !wait || wait.until !== undefined],
    [latest ? [latest] : [], () => true],
  ];
  for (const [digests, accepts] of rules) {
    for (const next of digests) {
      const proof = proofOf(next.digest, facts);
      if ('needs' in proof) return proof;
      if (!accepts(proof, next.digest)) continue;
      // Only the tag shows that this digest is newer, and an upstream must have served it after ours.
      const waitingFor =
        'a newer digest, because nothing shows that an upstream cluster served this digest after the digest that serves here';
      return {
        next,
        proof: proof.wait || isOffered(next.digest) ? proof : { ...proof, wait: { code: 'withdrawn', waitingFor } },
      };
    }
  }
  return null;
}

/**
 * Keeps the forecasts that were made, and the withdrawals, which must outlast an upstream's own records. Forgets the
 * failures that have ended, or they would count again whenever their cluster can't be read.
 */
export function withLearnt(
  state: CatalogState,
  { promotion, forecasts, now }: ProofFacts,
  newer: string[],
): CatalogState {
  const read = [...promotion.upstreams.filter(isRead), ...promotion.earlier];
  const withdrawn = new Set(read.flatMap((one) => one.withdrawn));
  let { digests } = state;
  for (const digest of newer.filter((one) => withdrawn.has(one)))
    digests = withDigest(digests, digest, {
      withdrawnAt: digests.find((one) => one.digest === digest)?.withdrawnAt ?? timestamp(now),
    });
  for (const [digest, forecast] of forecasts)
    if ('upgrades' in forecast) digests = withDigest(digests, digest, { forecast });
  const evidence = read.map((one) => one.evidence);
  const upstreamFailures = state.upstreamFailures?.filter((one) => !hasRecovered(one, evidence, promotion.soakMs));
  return { ...state, digests, upstreamFailures };
}

/** Keeps the failures that hold a digest, for the same reason. */
export function withFailures(state: CatalogState, failures: UpstreamFailure[]): CatalogState {
  return { ...state, upstreamFailures: withRemembered(state.upstreamFailures, failures) };
}

import { timestamp } from '../../base/time.ts';
import { hasRecoveredUpstream, withRemembered } from '../evidence/judge-version.ts';
import type { UpstreamFailure } from '../evidence/upgrade.ts';
import { type Sighting, withDigest } from '../state/digests.ts';
import type { CatalogState } from '../state/state.ts';
import { isOlder } from './offers.ts';
import { digestWaits, type ImageQuestion, type Proof, type ProofFacts, proofOf } from './proof.ts';
import { isRead } from './upstream.ts';

/** Only this many digests are considered for promotion, because each may cost a download. */
const DIGESTS_CONSIDERED = 20;

interface Candidates {
  /** The digests that the upstream clusters have served since the digest that serves here, oldest first. */
  offers: Sighting[];
  /** The digests that the tag has had since the digest that serves here, oldest first. */
  newer: Sighting[];
  /** The digest of the candidate pod, if a roll is under way. */
  proving: string | undefined;
  /** Whether this cluster's own delay and back-off would let a digest roll now. */
  isDue(offer: Sighting): boolean;
}

export interface Promoted {
  next: Pick<Sighting, 'digest' | 'at'>;
  proof: Proof;
}

/**
 * Picks the newest digest that may be promoted. If there is none, it picks the digest that is likely to be next, and
 * says what that digest waits for. The result is null if no digest is newer than the one that serves.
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
    // The first rule that accepts a digest wins. A candidate pod's digest comes first, or a tag that moves faster than
    // a pod starts would never roll. The candidate is also kept if something can't be read for the moment.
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
      // A digest that is not in `offers` is newer only according to the tag. That is not enough: an upstream cluster
      // must have served it after the digest that serves here.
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
 * Saves what this check has learnt: its forecasts, and which digests were withdrawn. A withdrawal must be remembered
 * even if the upstream cluster loses its records. Failures that have ended are forgotten, or they would count again
 * whenever their cluster can't be read.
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
  const upstreamFailures = state.upstreamFailures?.filter(
    (one) => !hasRecoveredUpstream(one, evidence, promotion.soakMs),
  );
  return { ...state, digests, upstreamFailures };
}

/** Saves the failures that make a digest wait, so that they still count if the upstream cluster loses its records. */
export function withFailures(state: CatalogState, failures: UpstreamFailure[]): CatalogState {
  return { ...state, upstreamFailures: withRemembered(state.upstreamFailures, failures) };
}

import { TagComparison } from '../../adapters/registry/compare.ts';
import type { Found } from '../../adapters/registry/image-sources.ts';
import { asPollerError, hasCode, type PollerError } from '../../base/errors.ts';
import { type Drift, isBehind, type Judgement, onEveryPlatform, type Verdict } from '../../domain/drift/verdict.ts';
import { chooseLockedDigest, type LockChoice } from '../../domain/locked-target.ts';
import type { LockObservation } from '../../domain/observation.ts';
import type { Lock } from '../../domain/olm/lock.ts';
import type { Policy } from '../../domain/policy/policy.ts';
import type { ForecastAnswer } from '../../domain/promotion/forecasts.ts';
import type { DigestAnswer } from '../../domain/promotion/proof.ts';
import type { Promotion } from '../../domain/promotion/upstream.ts';
import type { SignatureAnswer } from '../../domain/signatures/judge.ts';
import { isVerified } from '../../domain/signatures/ledger.ts';
import { advanceLock } from '../../domain/state/lock-state.ts';
import type { CatalogState } from '../../domain/state/state.ts';
import type { Pass } from '../context.ts';
import type { Driver } from '../drivers/driver.ts';
import type { SignatureLookups } from './observe-signatures.ts';

interface Context {
  policy: Policy;
  state: CatalogState;
  since: number;
  /** The digest that the tag is expected to hold. Another pass's answer is reused if it names this digest. */
  expected: string | undefined;
  /** Set for a catalog with `after`. */
  readPromotion: (() => Promise<Promotion>) | undefined;
  /** The forecasts made since the registry was last asked, by digest. `observeLock` adds new forecasts to this map. */
  forecasts: Map<string, ForecastAnswer>;
  /**
   * Absent while the catalog can't move to a new digest, so that the check doesn't wait for a signature that it can't
   * use.
   */
  signatures: SignatureLookups | undefined;
}

/**
 * Compares a locked catalog with its tag, and chooses the digest that the catalog should serve. The result's `found`
 * says where to get the chosen digest.
 */
export async function observeLock(
  pass: Pass,
  driver: Driver,
  lock: Lock,
  { policy, state, since, expected, readPromotion, forecasts, signatures }: Context,
): Promise<{ drift: Drift; locked: LockObservation; state: CatalogState; found: Found | undefined }> {
  const { view } = driver;
  const comparisons: TagComparison[] = [];
  let error: PollerError | null = null;
  const attempt = <T>(question: Promise<T>): Promise<T | undefined> =>
    question.catch((thrown: unknown) => {
      error ??= asPollerError(thrown);
      return undefined;
    });
  // Compare with the digest in the spec and not with the pod's imageID, because the spec says exactly what runs.
  const compare = async ({ lookup, digest }: Found): Promise<Judgement> => {
    const other = new TagComparison(lookup, state.digests, digest);
    comparisons.push(other);
    if (pass.options.write) await other.learnTag().catch(() => undefined);
    return onEveryPlatform(await driver.compare(other, { digest: lock.digest, bare: false }, view.serving));
  };

  const tagged = await attempt(pass.sources.find(lock.follow, view.secrets, since, expected));
  const tagDigest = tagged?.digest ?? null;
  const withTag = tagged && (await attempt(compare(tagged)));
  const mirror = (tagged?.mirror && (await comparisons[0]?.mirrorStatus(tagged.mirror))) ?? null;
  // Don't ask a registry again that has just failed. If the registry only lacks the tag, do ask, because the locked
  // digest may be gone too.
  const reachable = tagged || hasCode(error, 'not-found');
  // While the tag holds the expected digest, another pass's answer is also good enough to show that a digest still
  // exists.
  const quiet = tagDigest === expected && !state.lock?.missingSince;
  /** Null if the registry surely lacks the digest, and undefined if it could not say. */
  const find = async (digest: string): Promise<Found | null | undefined> => {
    if (digest === tagDigest || !reachable) return tagged;
    const image = { ...lock.follow, tag: null, digest };
    const search = pass.sources.find(image, view.secrets, since, quiet ? digest : undefined);
    return attempt(search.catch((thrown: unknown) => (hasCode(thrown, 'not-found') ? null : Promise.reject(thrown))));
  };
  const own = await find(lock.digest);
  const missing = own === undefined ? null : own === null;

  const inSync = Boolean(withTag && !isBehind(withTag));
  const { candidateDeadlineMs: deadlineMs } = pass.options;
  const facts = { view, lock, policy, tagDigest, inSync, missing, deadlineMs, now: pass.clock.now() };
  const advanced = advanceLock(state, facts);
  const digests = new Map<string, DigestAnswer>();
  const locations = new Map<string, Found>();
  let promotion: Promotion | null | undefined;
  const choose = async (unsigned: ReadonlySet<string>): Promise<LockChoice> => {
    let choice = chooseLockedDigest(advanced, { ...facts, unsigned }, { promotion, digests, forecasts });
    for (
      ;
      'needs' in choice;
      choice = chooseLockedDigest(advanced, { ...facts, unsigned }, { promotion, digests, forecasts })
    ) {
      if (choice.needs === 'upstreams') {
        promotion = (await readPromotion?.()) ?? null;
        continue;
      }
      const found = locations.get(choice.digest) ?? (choice.digest === lock.digest ? own : await find(choice.digest));
      if (choice.needs === 'forecast') {
        const resident = promotion?.operators;
        const { forecastUpgrades } = await import('./forecast.ts');
        const made =
          found &&
          typeof resident === 'object' &&
          (await forecastUpgrades(pass, view, resident, { next: found, serving: own }));
        forecasts.set(choice.digest, made || { unavailable: 'the registry did not give its image', reading: false });
        continue;
      }
      if (found) locations.set(choice.digest, found);
      const comparison = found && (found === tagged ? withTag : await attempt(compare(found)));
      digests.set(choice.digest, found === null ? 'lost' : (comparison ?? 'unknown'));
    }
    return choice;
  };
  const signatureOf = async (digest: string): Promise<SignatureAnswer['kind'] | undefined> => {
    if (isVerified(state.digests, digest, policy.signatures)) return 'verified';
    const subject = { image: lock.imageAt(digest), digest, found: locations.get(digest) };
    return (await signatures?.of(view, policy.signatures, subject, since))?.kind;
  };
  const choice = await (policy.signatures.length > 0 ? signedChoice(lock, choose, signatureOf) : choose(new Set()));
  const { wanted, comparison, lost } = choice;
  for (const digest of lost)
    pass.warn(
      `The catalog ${view.identity.name} passes over ${digest}, because the registry no longer has that digest. Give each image a tag of its own, so that the registry keeps it.`,
    );

  const learnt = comparisons.flatMap((one) => one.learnt);
  const known = { error, registryDigest: tagDigest, mirror, candidate: null, learnt };
  const judged = (verdict: Verdict, reason: string): Drift => ({ ...known, verdict, reason, serving: null });
  const pending = !view.servesSpecImage ? 'no-pod' : view.serving?.imageID ? null : 'no-image-id';
  let drift: Drift;
  if (known.error || !withTag) drift = judged('error', asPollerError(known.error).code);
  else if (lock.pin) drift = judged('skipped', 'pinned');
  else if (pending) drift = judged('pending', pending);
  else drift = { ...judged(withTag.verdict, withTag.reason), serving: withTag };
  const locked = { lock, wanted, comparison, missing, promotion: promotion ?? null };
  return { drift, locked, state: choice.state, found: locations.get(wanted?.digest ?? '') };
}

/** Limits how many unsigned digests are passed over, because each costs several requests at every check. */
const UNSIGNED_PASSED_OVER = 10;

/**
 * Chooses a digest, and chooses again without it if it is unsigned, so that an unsigned digest can't block a signed
 * one. If no signed digest is found, this returns the first choice, and the signature rule then reports that digest.
 */
async function signedChoice(
  lock: Lock,
  choose: (unsigned: ReadonlySet<string>) => Promise<LockChoice>,
  signatureOf: (digest: string) => Promise<SignatureAnswer['kind'] | undefined>,
): Promise<LockChoice> {
  const unsigned = new Set<string>();
  const first = await choose(unsigned);
  for (let choice = first; unsigned.size <= UNSIGNED_PASSED_OVER; choice = await choose(unsigned)) {
    const digest = choice.wanted?.digest;
    const servesAlready = choice.comparison !== null && !isBehind(choice.comparison);
    if (!digest || digest === lock.digest || servesAlready || unsigned.has(digest)) break;
    const answer = await signatureOf(digest);
    if (answer === 'verified') return choice;
    if (answer !== 'refused') break;
    unsigned.add(digest);
  }
  return first;
}

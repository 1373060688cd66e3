import { TagComparison } from '../../adapters/registry/compare.ts';
import type { Found } from '../../adapters/registry/image-sources.ts';
import { asPollerError } from '../../base/errors.ts';
import { needsSignature } from '../../domain/checks/signature.ts';
import { chooseTarget } from '../../domain/choose-target.ts';
import { onEveryPlatform } from '../../domain/drift/verdict.ts';
import { addsNoImage } from '../../domain/image/content.ts';
import { parseImageID } from '../../domain/image/digest.ts';
import { parseReference, referenceOf } from '../../domain/image/reference.ts';
import type { Observation } from '../../domain/observation.ts';
import type { CatalogView, Instance } from '../../domain/olm/catalog-view.ts';
import { imageAt } from '../../domain/olm/spec-change.ts';
import type { OpenRequest } from '../../domain/request.ts';
import {
  judgeSignatures,
  type SignatureAnswer,
  unknownSigner,
  unreadSignature,
} from '../../domain/signatures/judge.ts';
import { unverifiedSince, withSignatureAnswer } from '../../domain/signatures/ledger.ts';
import type { SignerChoice } from '../../domain/signatures/rules.ts';
import { contentsOf, withDigest } from '../../domain/state/digests.ts';
import { unverifiedServing } from '../../domain/state/served.ts';
import type { DigestRecord } from '../../domain/state/state.ts';
import type { Pass } from '../context.ts';
import type { Driver } from '../drivers/driver.ts';

/** Looks up one catalog's signatures during one pass. A valid signature is read only once. Any other answer expires. */
export class SignatureLookups {
  readonly #pass: Pass;
  readonly #answers = new Map<string, { answer: SignatureAnswer; since: number }>();
  /** Counts the lookups in the registry, so that the caller can tell whether it has waited for one. */
  reads = 0;

  constructor(pass: Pass) {
    this.#pass = pass;
  }

  /**
   * Says whether `digest` has the required signatures, and never throws. `image` names the digest, directly or through
   * a tag. If `found` is given, the image is not looked up again.
   */
  async of(
    { secrets }: CatalogView,
    required: SignerChoice[],
    { image, digest, found }: { image: string; digest: string; found?: Found | undefined },
    since: number,
  ): Promise<SignatureAnswer> {
    const key = JSON.stringify([digest, required]);
    const last = this.#answers.get(key);
    if (last && (last.answer.kind === 'verified' || last.since === since)) return last.answer;
    const { sources, options } = this.#pass;
    const rules = (options.signatureRules ?? []).flat().filter(({ id }) => required.flat().includes(id));
    const known = rules.map(({ id }) => id);
    const foreign = required.find((choice) => !choice.some((id) => known.includes(id)));
    if (foreign) return unknownSigner(foreign);

    this.reads++;
    let answer: SignatureAnswer;
    try {
      const { lookup, mirror } =
        found?.digest === digest ? found : await sources.find(parseReference(image), secrets, since);
      const { examineSignatures } = await import('../../adapters/signatures/verify.ts');
      const findings = await examineSignatures(lookup.repository, digest, rules);
      answer = judgeSignatures({ digest, required, known, findings, mirror: mirror?.image });
    } catch (error) {
      answer = unreadSignature(digest, asPollerError(error).message);
    }
    this.#answers.set(key, { answer, since });
    return answer;
  }

  /**
   * Adds the signature of the target digest to the observation. A digest that newly serves is verified too, because it
   * may have bypassed the signature rule.
   */
  async observe(cheap: Observation, found: Found | undefined, since: number): Promise<Observation> {
    const { view, policy, state, durable } = cheap;
    const { clock, options } = this.#pass;
    const signatures = new Map<string, SignatureAnswer>();
    let { digests } = state;
    const ask = async (digest: string, image = imageAt(view.image ?? '', digest)): Promise<SignatureAnswer> => {
      const answer = await this.of(view, policy.signatures, { image, digest, found }, since);
      signatures.set(digest, answer);
      digests = withSignatureAnswer(digests, digest, answer, clock.now());
      return answer;
    };

    const target = chooseTarget(cheap);
    if (target.kind === 'roll' && needsSignature(cheap, target, target.digest)) await ask(target.digest);
    if (target.kind === 'request' && target.request.digest && needsSignature(cheap, target, target.request.digest))
      await ask(target.request.digest, target.change.image);

    const serving = options.write && durable && policy.mode !== 'ignore' && unverifiedServing(cheap);
    if (serving && (serving !== state.serving?.digest || !unverifiedSince(digests, serving))) {
      // The digest may have been signed since it was last refused. So if there is no answer now, forget the old
      // refusal.
      if ((await ask(serving)).kind === 'unknown' && unverifiedSince(digests, serving))
        digests = withDigest(digests, serving, { unverifiedSince: undefined });
    }
    return { ...cheap, signatures, state: { ...state, digests }, now: clock.now() };
  }
}

/** Says whether the serving pod and the candidate already have the content of the digest that a command asks for. */
export async function podsAgainstRequest(
  { sources }: Pass,
  driver: Driver,
  { change, digest }: OpenRequest,
  digests: DigestRecord[],
  since: number,
): Promise<OpenRequest['pods']> {
  const { serving, candidate, secrets, image } = driver.view;
  // For a tag, the runtime may report the digest of only one platform. So the imageID counts as the digest of the whole
  // image only if that digest's signature was verified.
  const running = parseImageID(serving?.imageID ?? '')?.digest;
  const exact =
    referenceOf(image ?? '')?.digest ?? digests.find((one) => one.verified && one.digest === running)?.digest;
  const hasIt = async (instance: Instance | null): Promise<boolean> => {
    const id = parseImageID(instance?.imageID ?? '');
    if (!id || !digest) return false;
    if (id.digest === digest) return true;
    const { lookup } = await sources.find(parseReference(change.image), secrets, since);
    const comparison = new TagComparison(lookup, digests, digest);
    if (onEveryPlatform(await driver.compare(comparison, id, instance)).verdict !== 'in-sync') return false;
    return instance !== serving || !exact || addsNoImage(digest, exact, [...contentsOf(digests), ...comparison.learnt]);
  };
  // A pod that can't be compared counts as having other content, which is the stricter answer for both pods.
  const [servingHasIt = false, candidateHasIt = false] = await Promise.all(
    [serving, candidate].map((instance) => hasIt(instance).catch(() => false)),
  );
  return { servingHasIt, candidateHasIt };
}

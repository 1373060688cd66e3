import { createPublicKey } from 'node:crypto';
import { TrustedRoot } from '@sigstore/protobuf-specs';
import { toTrustMaterial, Verifier } from '@sigstore/verify';
import { messageOf, PollerError } from '../../base/errors.ts';
import { globMatches, oneLine } from '../../base/text.ts';
import { isDigest } from '../../domain/image/digest.ts';
import type { SignatureFinding } from '../../domain/signatures/judge.ts';
import type { SignatureRule } from '../../domain/signatures/rules.ts';
import type { Repository } from '../registry/repository.ts';
import { findSignatures, type StoredSignature } from './find.ts';
import { claimOf, type SignatureClaim } from './formats.ts';

// sigstore's libraries do all the cryptography. Load this file only through `import()`.

/** Reads a digest's signatures from the repository, and reports for each signature whether it satisfies a rule. */
export async function examineSignatures(
  repository: Repository,
  digest: string,
  rules: SignatureRule[],
): Promise<SignatureFinding[]> {
  const verifiers = rules.map((rule) => ({ rule, verifier: sigstoreVerifier(rule) }));
  const { signatures, skipped } = await findSignatures(repository, digest);
  const examine = (signature: StoredSignature): SignatureFinding[] => {
    const claim = readClaim(signature, digest);
    if (claim === null || claim === 'attestation') return [{ kind: claim ?? 'invalid' }];
    if (claim.digests.includes(digest)) return verifiers.map(({ rule, verifier }) => verify(claim, rule, verifier));
    const other = claim.digests.find(isDigest);
    return [other ? { kind: 'other-digest', digest: other } : { kind: 'invalid' }];
  };
  return [...signatures.flatMap(examine), ...skipped];
}

/** Fails with `invalid-config` if sigstore can't use the rule's trusted root. */
export function sigstoreVerifier({ images, trust }: SignatureRule): Verifier {
  if ('key' in trust) {
    const key = { publicKey: createPublicKey(trust.key), validFor: () => true };
    const material = toTrustMaterial(TrustedRoot.fromJSON({}), () => key);
    return new Verifier(material, { tlogThreshold: 0, ctlogThreshold: 0, timestampThreshold: 0 });
  }
  try {
    const root = TrustedRoot.fromJSON(JSON.parse(trust.trustedRoot));
    // A private sigstore may run no transparency logs. A signed timestamp is always required, because certificates last
    // only minutes.
    return new Verifier(toTrustMaterial(root), {
      tlogThreshold: Math.min(1, root.tlogs.length),
      ctlogThreshold: Math.min(1, root.ctlogs.length),
      timestampThreshold: 1,
    });
  } catch (error) {
    throw new PollerError(
      'invalid-config',
      `The trusted root of the signature rule for ${images} can't be used (${oneLine(messageOf(error), 200)}). Write the file again with \`cosign trusted-root create\`.`,
    );
  }
}

function readClaim(signature: StoredSignature, digest: string): ReturnType<typeof claimOf> {
  try {
    return claimOf(signature, digest);
  } catch {
    return null;
  }
}

function verify(claim: SignatureClaim, { id, trust }: SignatureRule, verifier: Verifier): SignatureFinding {
  try {
    const entity = claim.entity('key' in trust);
    if (!('key' in trust) && entity.key.$case !== 'certificate') return { kind: 'invalid' };
    const { identity } = verifier.verify(entity);
    if ('key' in trust) return { kind: 'valid', rule: id, signer: id };
    // Match the subject here, because sigstore would treat our pattern as an unanchored regular expression.
    const [subject, issuer] = [identity?.subjectAlternativeName, identity?.extensions?.issuer];
    const signer = oneLine(`${subject ?? 'no subject'} from ${issuer ?? 'no issuer'}`, 400);
    const accepted = subject && issuer === trust.issuer && globMatches(trust.subject, subject);
    return accepted ? { kind: 'valid', rule: id, signer } : { kind: 'other-identity', signer };
  } catch (error) {
    return { kind: 'invalid', detail: 'key' in trust ? undefined : oneLine(messageOf(error), 200) };
  }
}

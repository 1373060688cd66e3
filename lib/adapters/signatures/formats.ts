import { createHash, X509Certificate } from 'node:crypto';
import { bundleFromJSON } from '@sigstore/bundle';
import { type SignedEntity, toSignedEntity } from '@sigstore/verify';
import * as z from 'zod';
import { readJson } from '../../base/json.ts';
import { algorithmOf } from '../../domain/image/digest.ts';
import { SIGN_PREDICATE, type StoredSignature } from './find.ts';

/** What a signature says, and the same bytes in the form that sigstore verifies. */
export interface SignatureClaim {
  /** The image digests that the signature names. */
  digests: string[];
  /**
   * Returns the signature in sigstore's form. With `byKey`, the certificate and the log entries are left out, because a
   * rule that names a key has no trusted root to check them against.
   */
  entity(byKey: boolean): SignedEntity;
}

const KEY_ONLY = { publicKey: { hint: '' } };
/** Version 0.1 of the bundle format is used because it needs no inclusion proof, and cosign's tag format has none. */
const BUNDLE_V1 = 'application/vnd.dev.sigstore.bundle+json;version=0.1';

const simpleSigning = z.object({
  critical: z.object({
    type: z.literal('cosign container image signature'),
    image: z.object({ 'docker-manifest-digest': z.string() }),
  }),
});
const rekorBundle = z.object({
  SignedEntryTimestamp: z.string(),
  Payload: z.object({ body: z.string(), integratedTime: z.number(), logIndex: z.number(), logID: z.string() }),
});
const rekorBody = z.object({ kind: z.string(), apiVersion: z.string() });
const signedTimestamp = z.object({ SignedRFC3161Timestamp: z.string() });
const statement = z.object({
  predicateType: z.string(),
  subject: z.array(z.object({ digest: z.record(z.string(), z.string()) })),
});

/**
 * Parses a stored signature. Returns null if the bytes are not an image signature, and may throw if they are malformed.
 */
export function claimOf(signature: StoredSignature, digest: string): SignatureClaim | 'attestation' | null {
  return signature.format === 'tag' ? tagClaim(signature) : bundleClaim(signature, algorithmOf(digest));
}

function bundleClaim({ bytes }: StoredSignature, algorithm: string): SignatureClaim | 'attestation' | null {
  const json = readJson(z.looseObject({}), bytes);
  const keyed = bundleFromJSON({ ...json, verificationMaterial: KEY_ONLY });
  if (keyed.content.$case !== 'dsseEnvelope') return null;
  const { payload, payloadType } = keyed.content.dsseEnvelope;
  const signed = payloadType === 'application/vnd.in-toto+json' && readJson(statement, payload);
  if (!signed) return null;
  if (signed.predicateType !== SIGN_PREDICATE) return 'attestation';
  return {
    digests: signed.subject.flatMap(({ digest }) => (digest[algorithm] ? `${algorithm}:${digest[algorithm]}` : [])),
    // Both forms take the content from `keyed`, so the statement that was read is the one that is verified.
    entity: (byKey) => toSignedEntity(byKey ? keyed : { ...bundleFromJSON(json), content: keyed.content }),
  };
}

function tagClaim({ bytes, annotations }: StoredSignature): SignatureClaim | null {
  const signed = readJson(simpleSigning, bytes);
  if (!signed) return null;
  const messageSignature = {
    messageDigest: { algorithm: 'SHA2_256', digest: createHash('sha256').update(bytes).digest('base64') },
    signature: annotations['dev.cosignproject.cosign/signature'],
  };
  return {
    digests: [signed.critical.image['docker-manifest-digest']],
    entity(byKey) {
      const verificationMaterial = byKey ? KEY_ONLY : keylessMaterial(annotations);
      return toSignedEntity(bundleFromJSON({ mediaType: BUNDLE_V1, messageSignature, verificationMaterial }), bytes);
    },
  };
}

/**
 * Builds the verification material from cosign's annotations. The certificate chain in the annotations is ignored,
 * because only the trusted root's chain may count.
 */
function keylessMaterial(annotations: Record<string, string>): object {
  const annotation = (name: string): string => annotations[`dev.sigstore.cosign/${name}`] ?? '';
  if (!annotation('certificate')) return KEY_ONLY;
  const rawBytes = new X509Certificate(annotation('certificate')).raw.toString('base64');
  const logged = readJson(rekorBundle, annotation('bundle'));
  const body = logged && readJson(rekorBody, Buffer.from(logged.Payload.body, 'base64'));
  const stamp = readJson(signedTimestamp, annotation('rfc3161timestamp'));
  const entry = logged &&
    body && {
      logIndex: `${logged.Payload.logIndex}`,
      logId: { keyId: Buffer.from(logged.Payload.logID, 'hex').toString('base64') },
      kindVersion: { kind: body.kind, version: body.apiVersion },
      integratedTime: `${logged.Payload.integratedTime}`,
      inclusionPromise: { signedEntryTimestamp: logged.SignedEntryTimestamp },
      canonicalizedBody: logged.Payload.body,
    };
  return {
    x509CertificateChain: { certificates: [{ rawBytes }] },
    tlogEntries: entry ? [entry] : [],
    timestampVerificationData: { rfc3161Timestamps: stamp ? [{ signedTimestamp: stamp.SignedRFC3161Timestamp }] : [] },
  };
}

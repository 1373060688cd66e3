import { MINUTE, timestamp } from '../../base/time.ts';
import { withDigest } from '../state/digests.ts';
import type { DigestRecord } from '../state/state.ts';
import type { SignatureAnswer } from './judge.ts';
import type { SignerChoice } from './rules.ts';

// What the state's table of digests remembers about signatures.

/**
 * Pipelines sign an image just after they push it. For this long after a refusal, every tick looks for the signature
 * again, and no notification is sent.
 */
export const SIGNING_TAKES = 5 * MINUTE;

/**
 * Whether a digest's signature needs no new check. That is so if it was verified under these rules, or was verified
 * under any rules and has served.
 */
export function isVerified(digests: DigestRecord[], digest: string, required: SignerChoice[]): boolean {
  return verifiedBehind(digests, digest)?.served !== undefined || meetsRules(digests, digest, required);
}

/** Whether a digest was verified under rules that satisfy `required`. */
export function meetsRules(digests: DigestRecord[], digest: string, required: SignerChoice[]): boolean {
  const { verified } = verifiedBehind(digests, digest) ?? {};
  return verified !== undefined && required.every((choice) => choice.some((id) => verified.rules.includes(id)));
}

/** The verified digest behind a name that a runtime reports, which may be that of a platform's manifest or config. */
export function verifiedBehind(digests: DigestRecord[], name: string): DigestRecord | undefined {
  const verified = digests.filter((one) => one.verified);
  return (
    verified.find(({ digest }) => digest === name) ??
    verified.find(({ images }) => images?.some(({ manifest, config }) => manifest === name || config === name))
  );
}

export function withSignatureAnswer(
  digests: DigestRecord[],
  digest: string,
  answer: SignatureAnswer,
  now: number,
): DigestRecord[] {
  if (answer.kind === 'unknown') return digests;
  if (answer.kind === 'verified') {
    const verified = { signer: answer.signer, rules: answer.rules, at: timestamp(now) };
    return withDigest(digests, digest, { verified, unverifiedSince: undefined });
  }
  // Remove any earlier verification. If the digest now serves despite the refusal, a signature that met older rules
  // must not count.
  const since = unverifiedSince(digests, digest) ?? timestamp(now);
  return withDigest(digests, digest, { verified: undefined, unverifiedSince: since });
}

export function unverifiedSince(digests: DigestRecord[], digest: string): string | undefined {
  return digests.find((one) => one.digest === digest)?.unverifiedSince;
}

/** Whether the digest was first refused so recently that its signature may be on the way. */
export function awaitsSigning(digests: DigestRecord[], digest: string | null, now: number): boolean {
  return now - Date.parse(unverifiedSince(digests, digest ?? '') ?? '') < SIGNING_TAKES;
}

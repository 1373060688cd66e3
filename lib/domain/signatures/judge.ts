import type { Cause } from '../cause.ts';
import { shortDigest } from '../image/digest.ts';
import { describeChoice, type SignerChoice } from './rules.ts';

/** What one signature in the registry turned out to be. */
export type SignatureFinding =
  /** `rule` is the id of a rule that the signature satisfies, and `signer` is the key or the identity that signed. */
  | { kind: 'valid'; rule: string; signer: string }
  | { kind: 'other-digest'; digest: string }
  /** The signature's certificate is valid, but no rule accepts its identity. */
  | { kind: 'other-identity'; signer: string }
  /** `detail` says why a keyless signature failed. */
  | { kind: 'invalid'; detail?: string | undefined }
  | { kind: 'attestation' }
  | { kind: 'unread'; cause: string };

export type SignatureAnswer =
  | { kind: 'verified'; signer: string; rules: string[] }
  | ({ kind: 'refused' } & Cause<'unsigned' | 'wrongly-signed'>)
  | ({ kind: 'unknown' } & Cause<'signature-unread' | 'signer-unknown'>);

export function unreadSignature(digest: string, why: string): SignatureAnswer {
  const cause = `the signature of ${shortDigest(digest)} can't be checked (${why.replace(/\.$/, '')})`;
  return { kind: 'unknown', code: 'signature-unread', cause };
}

/** The answer of a caller whose config lacks the key or the trusted root of a recorded rule. */
export function unknownSigner(choice: SignerChoice): SignatureAnswer {
  return {
    kind: 'unknown',
    code: 'signer-unknown',
    cause: `its recorded controls need a signature by ${describeChoice(choice)}, and the poller was given no rule for that signer`,
    nextStep: 'pass --config with the file that has that signature rule',
  };
}

interface SignatureSearch {
  digest: string;
  /** The digest must be signed by one signer of each of these choices. */
  required: SignerChoice[];
  /** The ids of the rules that the caller has. */
  known: string[];
  findings: SignatureFinding[];
  /** The mirror that gave the image, if one did. */
  mirror: string | undefined;
}

/**
 * Decides whether a digest is properly signed. Invalid signatures don't matter if valid ones satisfy the rules. A
 * digest is refused only if every signature could be read.
 */
export function judgeSignatures({ digest, required, known, findings, mirror }: SignatureSearch): SignatureAnswer {
  const ofKind = <Kind extends SignatureFinding['kind']>(kind: Kind) =>
    findings.filter((one): one is Extract<SignatureFinding, { kind: Kind }> => one.kind === kind);
  const valid = ofKind('valid');
  const rules = [...new Set(valid.map(({ rule }) => rule))].sort();
  const unmet = required.filter((choice) => !choice.some((id) => rules.includes(id)));
  if (unmet.length === 0)
    return { kind: 'verified', signer: [...new Set(valid.map(({ signer }) => signer))].sort().join(' and '), rules };
  const [unread] = ofKind('unread');
  if (unread) return unreadSignature(digest, unread.cause);
  const lacking = unmet.find((choice) => choice.every((id) => known.includes(id)));
  if (!lacking) return unknownSigner(unmet[0] ?? []);

  const short = shortDigest(digest);
  const wanted = describeChoice(lacking);
  const nextStep = `sign it with ${wanted}${mirror ? ', and mirror the signature too' : ''}`;
  if (findings.every(({ kind }) => kind === 'attestation')) {
    const aside = findings.length > 0 ? ' (it has an attestation, which is not a signature)' : '';
    const cause = `${short} is not signed${mirror ? ` on the mirror ${mirror}` : ''}${aside}`;
    return { kind: 'refused', code: 'unsigned', cause, nextStep };
  }
  const [stranger] = [...ofKind('other-identity'), ...valid];
  const [copied] = ofKind('other-digest');
  const detail = ofKind('invalid').find((one) => one.detail)?.detail;
  let why = `no signature of it was made by a signer that the rules accept${detail ? `: ${detail}` : ''}`;
  if (copied) why = `its signature is for another digest, ${shortDigest(copied.digest)}`;
  if (stranger) why = `it is signed by ${stranger.signer}`;
  return {
    kind: 'refused',
    code: 'wrongly-signed',
    cause: `${short} is wrongly signed (${why})`,
    nextStep: `find out who pushed it, and if the push is yours, ${nextStep}`,
  };
}

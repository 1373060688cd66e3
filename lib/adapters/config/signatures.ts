import { createPublicKey } from 'node:crypto';
import * as z from 'zod';
import { readJson } from '../../base/json.ts';
import { digestOf, shortDigest } from '../../domain/image/digest.ts';
import type { SignatureRule } from '../../domain/signatures/rules.ts';
import { nonEmptyText, section } from './fields.ts';

const trustedRoot = z.looseObject({ certificateAuthorities: z.array(z.unknown()).min(1) });

/**
 * Returns a clause that says what is wrong with a key, if anything. The clause never quotes the key, which may be
 * private.
 */
export function mistakeInKey(pem: string): string | undefined {
  if (pem.includes('PRIVATE KEY'))
    return 'this is a private key. Give the public key, which the public-key command of cosign prints';
  const unreadable = 'this is not a PEM public key, such as cosign.pub';
  if (pem.match(/-----BEGIN /g)?.length !== 1 || !pem.includes('PUBLIC KEY-----'))
    return `${unreadable}. Give each key a rule of its own. For a path, use keyFile`;
  try {
    const type = createPublicKey(pem).asymmetricKeyType;
    return type === 'ec' || type === 'rsa' ? undefined : `this is an ${type} key. Use an ECDSA or RSA key`;
  } catch {
    return `${unreadable}. Copy the key again`;
  }
}

export function mistakeInRoot(json: string): string | undefined {
  return readJson(trustedRoot, json)
    ? undefined
    : "this is not sigstore's trusted_root.json with a certificate authority. Write that file with `cosign trusted-root create`";
}

// Refuse a pattern that can match no repository, because it would silently leave catalogs without a signature rule.
const images = nonEmptyText
  .regex(
    /^[a-z0-9.*:[\]-]+(\/[a-z0-9._*-]+)*$/,
    'write it in lower case like registry.example/ops/*, with no scheme, tag or digest',
  )
  .refine((text) => text.includes('/') || text.includes('*'), 'name the repositories too, as in registry.example/*')
  .refine(
    (text) => /^(localhost\/|[^/]*[.:*])/.test(text) && !text.startsWith('index.docker.io'),
    "start it with the registry's host. For Docker Hub, that is docker.io",
  )
  .refine((text) => text.includes('/') || !/:[^*]*[a-z.]/.test(text), 'write it with no tag')
  .refine((text) => !/^docker\.io\/[^/*]+$/.test(text), "write Docker Hub's official images as docker.io/library/NAME");

// Refuse a key that was pasted in place of a path, because the error for an unreadable file would print it.
const keyFile = nonEmptyText.refine(
  (text) => !text.includes('-----'),
  "give a path here. A public key's text goes under key",
);

const fields = section({
  images,
  key: nonEmptyText.optional(),
  keyFile: keyFile.optional(),
  issuer: nonEmptyText.refine((text) => !text.includes('*'), 'write the issuer in full, with no *').optional(),
  /** The signer's identity, in which `*` matches anything. */
  subject: nonEmptyText.optional(),
  /** The text of trusted_root.json. */
  trustedRoot: nonEmptyText.optional(),
  trustedRootFile: nonEmptyText.optional(),
});

export type SignatureEntry = z.infer<typeof fields>;

function mistakeInEntry(entry: SignatureEntry): string | undefined {
  if (entry.key && entry.keyFile) return 'keep either key or keyFile';
  if (entry.trustedRoot && entry.trustedRootFile) return 'keep either trustedRoot or trustedRootFile';
  const keyless = [entry.issuer, entry.subject, entry.trustedRoot ?? entry.trustedRootFile].filter(Boolean).length;
  if (entry.key ?? entry.keyFile) return keyless > 0 ? 'keep either the key or the keyless identity' : undefined;
  return keyless === 3 ? undefined : 'give key or keyFile, or else all of issuer, subject and trustedRootFile';
}

export const signatureEntries = z
  .array(
    fields.superRefine((entry, context) => {
      const report = (message: string | undefined, ...path: string[]): void => {
        if (message) context.addIssue({ code: 'custom', path, message });
      };
      report(mistakeInEntry(entry));
      report(entry.key && mistakeInKey(entry.key), 'key');
      report(entry.trustedRoot && mistakeInRoot(entry.trustedRoot), 'trustedRoot');
    }),
    'list the rules here',
  )
  .optional();

const made = new WeakMap<SignatureEntry, SignatureRule>();

/**
 * Builds the rule for an entry whose files have been read. Reformatting the key or the trusted root doesn't change the
 * rule's id.
 */
export function signatureRuleOf(entry: SignatureEntry): SignatureRule {
  const rule = made.get(entry) ?? makeRule(entry);
  made.set(entry, rule);
  return rule;
}

function makeRule({ images, key, issuer = '', subject = '', trustedRoot = '' }: SignatureEntry): SignatureRule {
  if (key) {
    const der = createPublicKey(key).export({ type: 'spki', format: 'der' });
    return { images, id: `key ${shortDigest(digestOf(der))}`, trust: { key } };
  }
  const root = JSON.stringify(JSON.parse(trustedRoot));
  const id = `${subject} from ${issuer} (trusted root ${shortDigest(digestOf(root))})`;
  return { images, id, trust: { issuer, subject, trustedRoot: root } };
}

import { createHash, createHmac, timingSafeEqual } from 'node:crypto';
import type { JWTVerifyGetKey } from 'jose';
import { textOf } from '../../base/decode.ts';
import type { HookHead, Sender } from './sender.ts';

/**
 * Whether the request carries the secret. One match is enough, because a proxy may add an Authorization header of its
 * own.
 */
export function holdsSecret(head: HookHead, sender: Sender, secret: string): boolean {
  return offeredSecrets(head, sender)
    .map((offered) => same(offered, secret))
    .includes(true);
}

export function bearerToken({ headers }: HookHead): string | undefined {
  return credentials(headers.authorization, 'bearer');
}

function offeredSecrets(request: HookHead, { secretHeader }: Sender): string[] {
  const { headers, query } = request;
  const token = query.get('token');
  return [
    headers.authorization?.trim(),
    bearerToken(request),
    basicPassword(headers.authorization),
    token,
    // A base64 secret pasted into a URL has its plus signs read as spaces.
    token?.replaceAll(' ', '+'),
    secretHeader && headers[secretHeader],
  ].filter((offered) => typeof offered === 'string');
}

function credentials(authorization: string | undefined, scheme: string): string | undefined {
  const prefix = `${scheme} `;
  if (authorization?.slice(0, prefix.length).toLowerCase() !== prefix) return undefined;
  return authorization.slice(prefix.length).trim();
}

function basicPassword(authorization: string | undefined): string | undefined {
  const pair = textOf(Buffer.from(credentials(authorization, 'basic') ?? '', 'base64'));
  return pair?.includes(':') ? pair.slice(pair.indexOf(':') + 1) : undefined;
}

const HEX_DIGITS = { sha1: 40, sha256: 64 };

/**
 * Returns a function that verifies a body against the signature header. Undefined if the request has no plausible
 * signature.
 */
export function signatureCheck(
  { headers }: HookHead,
  { signature }: Sender,
  secret: string,
): ((body: Buffer) => boolean) | undefined {
  if (!signature) return undefined;
  const { header, algorithm, prefix = '' } = signature;
  const offered = headers[header]?.trim().toLowerCase();
  if (offered?.length !== prefix.length + HEX_DIGITS[algorithm]) return undefined;
  return (body) => same(offered, prefix + createHmac(algorithm, secret).update(body).digest('hex'));
}

/** Compares the hashes of the two texts in constant time, so that timing reveals neither the secret nor its length. */
function same(offered: string, expected: string): boolean {
  const hash = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(hash(offered), hash(expected));
}

export interface GoogleIdentity {
  audience: string;
  email: string;
}

export interface TokenSources {
  /** The keys that verify a token. The default is the set that Google publishes. */
  googleKeys?: JWTVerifyGetKey;
  now?: () => number;
}

const KEYS_URL = 'https://www.googleapis.com/oauth2/v3/certs';
const ISSUERS = ['https://accounts.google.com', 'accounts.google.com'];
const INVALID = "The OIDC token is not valid. Check that the subscription's audience is webhooks.google.audience.";
const NO_KEYS = "Google's signing keys could not be read. Let this host reach www.googleapis.com.";

/**
 * The key set is shared between requests. It caches the keys, and limits how often an unknown key id fetches them
 * again.
 */
let publishedKeys: JWTVerifyGetKey | undefined;

/** Why the token is refused, or undefined if it is good. */
export async function googleTokenProblem(
  token: string | undefined,
  { audience, email }: GoogleIdentity,
  { googleKeys, now = Date.now }: TokenSources,
): Promise<string | undefined> {
  if (!token) return 'An OIDC token is required. Turn on authentication in the Pub/Sub push subscription.';
  const { createRemoteJWKSet, errors, jwtVerify } = await import('jose');
  let keysFailed = false;
  const findKey: JWTVerifyGetKey = async (header, input) => {
    try {
      if (googleKeys) return await googleKeys(header, input);
      publishedKeys ??= createRemoteJWKSet(new URL(KEYS_URL));
      return await publishedKeys(header, input);
    } catch (error) {
      keysFailed = !(error instanceof errors.JWKSNoMatchingKey || error instanceof errors.JWKSMultipleMatchingKeys);
      throw error;
    }
  };
  try {
    const { payload } = await jwtVerify(token, findKey, {
      algorithms: ['RS256'],
      issuer: ISSUERS,
      audience,
      requiredClaims: ['exp', 'aud'],
      clockTolerance: 60,
      currentDate: new Date(now()),
    });
    // Any Google account can get a token for any audience, so the email is what proves the sender.
    if (payload.email === email && payload.email_verified === true) return undefined;
    return "The OIDC token is for another account. Set webhooks.google.email to the subscription's service account.";
  } catch {
    return keysFailed ? NO_KEYS : INVALID;
  }
}

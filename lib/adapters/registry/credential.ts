import { digestOf } from '../../domain/image/digest.ts';

export interface Credential {
  username: string;
  password: string;
  /** True if the password is an OAuth refresh token, which only a token service accepts. */
  identityToken?: boolean;
  /** Where the credential came from, for use in messages. An example is `secret olm/pull`. */
  origin: string;
}

/** The credentials to try for one image, in order. Anonymous access is tried after them. */
export interface Keychain {
  credentials: Credential[];
  /**
   * A clause for each source of credentials that couldn't be read. The error includes these if the registry refuses us.
   */
  problems: string[];
}

export const NO_CREDENTIALS: Keychain = { credentials: [], problems: [] };

/** Joins keychains in order, and drops credentials that are repeated. */
export function joinKeychains(keychains: Keychain[]): Keychain {
  const credentials = keychains.flatMap((keychain) => keychain.credentials);
  const same = (a: Credential, b: Credential): boolean => a.username === b.username && a.password === b.password;
  return {
    credentials: credentials.filter(
      (credential, index) => credentials.findIndex((other) => same(credential, other)) === index,
    ),
    problems: keychains.flatMap((keychain) => keychain.problems),
  };
}

/**
 * Identifies a credential in cache keys, so that an answer is shared only between callers that have the same
 * credential.
 */
export function credentialKey(credential: Credential | null): string {
  return credential ? digestOf(JSON.stringify([credential.username, credential.password])) : 'anonymous';
}

export function basicAuthorization({ username, password }: Credential): string {
  return `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;
}

import { readFile } from 'node:fs/promises';
import { unescape as percentDecoded } from 'node:querystring';
import { decodeText } from '../../base/decode.ts';
import type { VerifyCheck } from '../config/verify.ts';

/**
 * A value in a URL's query that is at least this long is treated as a secret. A shorter value is taken to be a setting,
 * such as `dedup=true`.
 */
const SHORTEST_KEY = 8;

export interface CheckLogin {
  /** The `verify` check's URL, with the user and password removed. */
  url: URL;
  authorization: string | undefined;
  /** Removes the credentials from text that a server sent, since a server may repeat its request. */
  redact(text: string): string;
}

export async function loginFor(check: VerifyCheck, env: NodeJS.ProcessEnv): Promise<CheckLogin> {
  const url = new URL(check.prometheus ?? check.url ?? '');
  const token = await readToken(check, env);
  const { username, password } = url;
  const basic = username || password ? Buffer.from(percentDecoded(`${username}:${password}`)).toString('base64') : '';
  url.username = '';
  url.password = '';
  const written = url.search.split('&').map((pair) => pair.slice(pair.indexOf('=') + 1));
  const keys = [...written, ...url.searchParams.values()].filter(({ length }) => length >= SHORTEST_KEY);
  const secrets = [token, basic, password || username, percentDecoded(password || username), ...keys]
    .filter(Boolean)
    .sort((a, b) => b.length - a.length);
  return {
    url,
    authorization: token ? `Bearer ${token}` : basic ? `Basic ${basic}` : undefined,
    redact: (text) => secrets.reduce((rest, secret) => rest.replaceAll(secret, '[hidden]'), text),
  };
}

/** Returns an empty string if the `verify` check names no token. */
async function readToken({ tokenEnv, tokenFile, tokenSecret }: VerifyCheck, env: NodeJS.ProcessEnv): Promise<string> {
  // The error doesn't name the variable, in case someone wrote the token itself in `tokenEnv`.
  if (tokenEnv) return usable(env[tokenEnv] ?? '', 'the variable that tokenEnv names');
  if (tokenFile) {
    const stored = await readFile(tokenFile).catch(({ code }: NodeJS.ErrnoException) => {
      throw new Error(`the token file ${tokenFile} can't be read (${code})`);
    });
    return usable(decodeText(stored, `The token file ${tokenFile}`), `the token file ${tokenFile}`);
  }
  if (!tokenSecret) return '';
  const { readSecret } = await import('../aws/secrets.ts');
  return usable(await readSecret(tokenSecret), `the secret ${tokenSecret}`);
}

function usable(stored: string, source: string): string {
  const token = stored.trim();
  if (!token) throw new Error(`${source} holds no token`);
  if (!/^[!#-~]+$/.test(token)) throw new Error(`${source} must hold the token alone, with no spaces or quotes`);
  return token;
}

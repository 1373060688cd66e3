import * as z from 'zod';
import { Expiring } from '../../base/cache.ts';
import type { Clock } from '../../base/clock.ts';
import { PollerError } from '../../base/errors.ts';
import { readJson } from '../../base/json.ts';
import { SECOND } from '../../base/time.ts';
import { basicAuthorization, type Credential, credentialKey } from './credential.ts';
import { statusError } from './status-error.ts';
import type { Response, Transport } from './transport.ts';

const tokenReply = z.object({
  token: z.string().nullish(),
  access_token: z.string().nullish(),
  expires_in: z.coerce.number().optional().catch(undefined),
});

const DEFAULT_LIFETIME_S = 60;
const EXPIRY_MARGIN = 5 * SECOND;

interface TokenRequest {
  registry: URL;
  repository: string;
  challenge: Challenge;
  credential: Credential | null;
}

/** Bearer tokens, reused until they expire. */
export class Tokens {
  readonly #clock: Clock;
  readonly #cache: Expiring<string>;

  constructor(clock: Clock) {
    this.#clock = clock;
    this.#cache = new Expiring(clock);
  }

  get(request: TokenRequest, transport: Transport): Promise<string> {
    const now = this.#clock.now();
    return this.#cache.get(cacheKey(request), async () => {
      const { token, lifetimeMs } = await fetchToken(request, transport);
      return { value: token, until: now + lifetimeMs - EXPIRY_MARGIN };
    });
  }

  forget(request: TokenRequest): void {
    this.#cache.forget(cacheKey(request));
  }
}

function cacheKey({ registry, repository, credential }: TokenRequest): string {
  return `${registry.host}/${repository} ${credentialKey(credential)}`;
}

async function fetchToken(request: TokenRequest, transport: Transport): Promise<{ token: string; lifetimeMs: number }> {
  const { repository } = request;
  const url = realmOf(request);
  const response = await askForToken(url, request, transport);
  // A 404 from the token service doesn't mean that the image is missing, so it is not reported as `not-found`.
  if (response.status !== 200 && response.status !== 404) throw statusError(response, `a token to pull ${repository}`);
  const reply = readJson(tokenReply, response.body);
  const token = reply?.token || reply?.access_token;
  if (!token || !/^[\x21-\x7e]+$/.test(token)) {
    throw new PollerError('bad-response', `The token service ${url.host} sent no token. Check the registry's login.`);
  }
  return { token, lifetimeMs: (reply.expires_in || DEFAULT_LIFETIME_S) * SECOND };
}

async function askForToken(realm: URL, request: TokenRequest, transport: Transport): Promise<Response> {
  const { repository, challenge, credential } = request;
  const service = challenge.parameters.get('service');
  // Build the scope here, because some challenges carry none, and the poller only ever needs to pull.
  const query = { ...(service && { service }), scope: `repository:${repository}:pull` };
  if (credential?.identityToken) {
    const grant = { grant_type: 'refresh_token', refresh_token: credential.password, client_id: 'catalog-poller' };
    const headers = { 'Content-Type': 'application/x-www-form-urlencoded' };
    const response = await transport({
      method: 'POST',
      url: realm,
      headers,
      body: `${new URLSearchParams({ ...grant, ...query })}`,
    });
    // Some token services refuse a POST. Those accept the refresh token as the password of a GET, which is tried next.
    if (![400, 401, 404, 405].includes(response.status)) return response;
  }
  const url = new URL(realm);
  for (const [key, value] of Object.entries(query)) url.searchParams.set(key, value);
  return transport({
    method: 'GET',
    url,
    headers: credential ? { Authorization: basicAuthorization(credential) } : {},
  });
}

function realmOf({ registry, challenge }: TokenRequest): URL {
  const realm = challenge.parameters.get('realm') ?? '';
  const url = URL.canParse(realm) ? new URL(realm) : null;
  if (url?.protocol === 'https:' || url?.protocol === registry.protocol) return url;
  throw new PollerError(
    'bad-response',
    `${registry.host} names a token service that is not HTTPS, so no credential was sent. Check the registry's login.`,
  );
}

export interface Challenge {
  /** The authentication scheme, in lower case. */
  scheme: string;
  parameters: Map<string, string>;
}

const ITEM = /([\w.~+-]+)(?:[ \t]*=[ \t]*(?:"((?:[^"\\]|\\.)*)"?|([^\s,]*)))?/g;

/** Parses a `WWW-Authenticate` header. Registries don't all follow its grammar, so anything unreadable is skipped. */
function parseChallenges(header: string): Challenge[] {
  const challenges: Challenge[] = [];
  for (const [, word = '', inQuotes, plain] of header.matchAll(ITEM)) {
    const value = inQuotes?.replace(/\\(.)/g, '$1') ?? plain;
    if (value === undefined) challenges.push({ scheme: word.toLowerCase(), parameters: new Map() });
    else challenges.at(-1)?.parameters.set(word.toLowerCase(), value);
  }
  return challenges;
}

export function preferredChallenge(header: string | undefined): Challenge | undefined {
  const challenges = parseChallenges(header ?? '');
  return (
    challenges.find(({ scheme, parameters }) => scheme === 'bearer' && parameters.get('realm')) ??
    challenges.find(({ scheme }) => scheme === 'basic')
  );
}

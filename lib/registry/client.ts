import { hasCode, PollerError } from '../errors.ts';
import type { Reference } from '../image/reference.ts';
import type { Clock } from '../time/clock.ts';
import { retryDelay } from '../time/retry-after.ts';
import { type Challenge, preferredChallenge } from './challenge.ts';
import { basicAuthorization, type Credential, credentialKey, type Keychain } from './credential.ts';
import { LIMITS } from './limits.ts';
import { DIRECT, type Network, onHost } from './network.ts';
import { isLoopback } from './proxy.ts';
import { withRetries } from './retry.ts';
import { statusError } from './status-error.ts';
import { Tokens } from './tokens.ts';
import { createTransport, type Request, type Response, type Transport } from './transport.ts';

export interface RegistryCall {
  reference: Reference;
  keychain: Keychain;
  method: 'GET' | 'HEAD';
  /** Below the repository: `manifests/latest`. */
  path: string;
  accept: string;
  signal?: AbortSignal | undefined;
}

/** Makes authenticated calls to registries. It lives as long as the process, to reuse connections and tokens. */
export class RegistryClient {
  readonly #transport: Transport;
  readonly #tokens: Tokens;
  readonly #clock: Clock;
  readonly #network: Network;
  /** Answers of 429 whose `Retry-After` has not passed, by host and credential. */
  readonly #pauses = new Map<string, { until: number; response: Response }>();
  readonly #challenges = new Map<string, Challenge>();
  readonly #plainHosts = new Set<string>();

  constructor(clock: Clock, transport: Transport = createTransport(), network: Network = DIRECT) {
    this.#clock = clock;
    this.#network = network;
    this.#transport = withRetries(transport, clock);
    this.#tokens = new Tokens(clock);
  }

  /** Tries each credential, then none: an expired one can be refused even for a public image. */
  async call(call: RegistryCall): Promise<Response> {
    let refusal: PollerError | undefined;
    for (const credential of [...call.keychain.credentials, null]) {
      try {
        const response = await this.#unlessPaused(call, credential);
        if (response.status !== 401 && response.status !== 403) return response;
        refusal ??= statusError(response, call.reference.repository);
      } catch (error) {
        if (!hasCode(error, 'unauthorized')) throw error;
        refusal ??= error;
      }
    }
    const { credentials, problems } = call.keychain;
    const origins = [...new Set(credentials.map((credential) => credential.origin))].join(', ');
    const tried = origins ? `with ${origins}` : 'with no credentials';
    throw new PollerError(
      'unauthorized',
      `${[`${refusal?.message} ${tried}`, ...problems].join('; ')}; check the image's name and the pull secret in spec.secrets.`,
    );
  }

  async #unlessPaused(call: RegistryCall, credential: Credential | null): Promise<Response> {
    // By method too, since Docker Hub limits only GET.
    const key = `${call.reference.registry} ${call.method} ${credentialKey(credential)}`;
    const pause = this.#pauses.get(key);
    if (pause && this.#clock.now() < pause.until) return pause.response;
    this.#pauses.delete(key);
    const response = await this.#callAs(call, credential);
    const retryAfter = response.status === 429 && response.headers['retry-after'];
    const now = this.#clock.now();
    if (retryAfter)
      this.#pauses.set(key, { response, until: now + Math.min(retryDelay(0, retryAfter, now), LIMITS.pauseMs) });
    return response;
  }

  async #callAs(call: RegistryCall, credential: Credential | null): Promise<Response> {
    const { registry, repository } = call.reference;
    const send: Transport = (request) => this.#transport({ ...request, signal: call.signal });
    const ask = async (challenge: Challenge | undefined): Promise<Response> => {
      const headers: Record<string, string> = { Accept: call.accept };
      if (challenge?.scheme === 'bearer') {
        const request = { registry: this.#base(registry), repository, challenge, credential };
        headers.Authorization = `Bearer ${await this.#tokens.get(request, send)}`;
      } else if (challenge && credential) {
        headers.Authorization = basicAuthorization(credential);
      }
      return this.#send(registry, `${repository}/${call.path}`, { method: call.method, headers }, send);
    };

    let known = this.#challenges.get(registry);
    const first = await ask(known).catch((error: unknown) => {
      // The token service may have moved, or be another one for this repository.
      if (known?.scheme !== 'bearer' || hasCode(error, 'rate-limited')) throw error;
      this.#challenges.delete(registry);
      known = undefined;
      return ask(undefined);
    });
    // A challenge from behind a redirect is another host's, and must not draw our credentials.
    if (first.status !== 401 || first.url.origin !== this.#base(registry).origin) return first;
    const challenge =
      preferredChallenge(first.headers['www-authenticate']) ??
      preferredChallenge((await this.#send(registry, '', { method: 'GET' }, send)).headers['www-authenticate']);
    if (!challenge) return first;
    this.#challenges.set(registry, challenge);
    if (challenge.scheme === 'basic' && (!credential || known?.scheme === 'basic')) return first;
    if (known) this.#tokens.forget({ registry: this.#base(registry), repository, challenge, credential });
    return ask(challenge);
  }

  async #send(registry: string, path: string, request: Omit<Request, 'url'>, send: Transport): Promise<Response> {
    const attempt = (): Promise<Response> =>
      send({ ...request, url: new URL(path ? `./${path}` : '', this.#base(registry)) });
    try {
      return await attempt();
    } catch (error) {
      // Like the runtimes, allow plain HTTP only where it can't leave the machine, or the cluster calls it insecure.
      const allowed = isLoopback(this.#base(registry).hostname) || onHost(this.#network.insecure, registry);
      if (!hasCode(error, 'no-tls') || !allowed) throw error;
      this.#plainHosts.add(registry);
      return attempt();
    }
  }

  #base(registry: string): URL {
    const host = registry === 'docker.io' ? 'registry-1.docker.io' : registry;
    const plain = this.#plainHosts.has(registry) || onHost(this.#network.plainHttp, registry);
    return new URL(`${plain ? 'http' : 'https'}://${host}/v2/`);
  }
}

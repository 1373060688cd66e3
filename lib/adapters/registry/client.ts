import { setTimeout as sleep } from 'node:timers/promises';
import type { Clock } from '../../base/clock.ts';
import { hasCode, PollerError } from '../../base/errors.ts';
import { capitalised } from '../../base/text.ts';
import type { Reference } from '../../domain/image/reference.ts';
import { basicAuthorization, type Credential, credentialKey, type Keychain } from './credential.ts';
import { LIMITS } from './limits.ts';
import { DIRECT, type Network, onHost } from './network.ts';
import { isLoopback } from './proxy.ts';
import { withRetries } from './retry.ts';
import { statusError } from './status-error.ts';
import { type Challenge, preferredChallenge, Tokens } from './tokens.ts';
import { createTransport, type Request, type Response, SilenceError, type Transport } from './transport.ts';

interface RegistryCall {
  reference: Reference;
  keychain: Keychain;
  method: 'GET' | 'HEAD';
  /** The path below the repository, such as `manifests/latest`. */
  path: string;
  accept: string;
  streamed?: boolean;
  signal?: AbortSignal | undefined;
}

const ignore = (): void => undefined;

/** Makes authenticated calls to registries. It lives as long as the process, to reuse connections and tokens. */
export class RegistryClient {
  readonly #transport: Transport;
  readonly #tokens: Tokens;
  readonly #network: Network;
  readonly #challenges = new Map<string, Challenge>();
  readonly #plainHosts = new Set<string>();
  readonly #firstCalls = new Map<string, Promise<void>>();

  constructor(clock: Clock, transport: Transport = createTransport(), network: Network = DIRECT) {
    this.#network = network;
    this.#transport = withRetries(transport, clock);
    this.#tokens = new Tokens(clock);
  }

  /**
   * The first call to a registry learns its URL scheme and its authentication challenge. Other calls wait briefly for
   * the first, so that they can reuse both.
   */
  async call(call: RegistryCall): Promise<Response> {
    const { registry } = call.reference;
    const first = this.#firstCalls.get(registry);
    if (first) return first.then(() => this.#callWithKeychain(call));
    const response = this.#callWithKeychain(call);
    const headStart = sleep(LIMITS.headStartMs, undefined, { ref: false });
    this.#firstCalls.set(registry, Promise.race([response, headStart]).then(ignore, ignore));
    return response;
  }

  /**
   * Tries each credential, and then anonymous access, because an expired credential can be refused even for a public
   * image.
   */
  async #callWithKeychain(call: RegistryCall): Promise<Response> {
    let refusal: PollerError | undefined;
    for (const credential of [...call.keychain.credentials, null]) {
      try {
        const response = await this.#callAs(call, credential);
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
      `${[`${refusal?.message} ${tried}`, ...problems.map(capitalised)].join('. ')}. Check the image's name and the pull secret in spec.secrets.`,
    );
  }

  async #callAs(call: RegistryCall, credential: Credential | null): Promise<Response> {
    const { registry, repository } = call.reference;
    const sender =
      (service: string): Transport =>
      (request) =>
        this.#transport({
          ...request,
          registry,
          repository,
          quota: `${service} ${credentialKey(credential)}`,
          signal: call.signal,
        });
    const send = sender('registry');
    const ask = async (challenge: Challenge | undefined): Promise<Response> => {
      const headers: Record<string, string> = { Accept: call.accept };
      if (challenge?.scheme === 'bearer') {
        const request = { registry: this.#base(registry), repository, challenge, credential };
        headers.Authorization = `Bearer ${await this.#tokens.get(request, sender('token'))}`;
      } else if (challenge && credential) {
        headers.Authorization = basicAuthorization(credential);
      }
      return this.#send(
        registry,
        `${repository}/${call.path}`,
        { method: call.method, headers, streamed: call.streamed },
        send,
      );
    };

    let known = this.#challenges.get(registry);
    const first = await ask(known).catch((error: unknown) => {
      // Try again without the cached challenge. The token service may have moved, or this repository may use another
      // one.
      const hangs = error instanceof SilenceError && error.host === this.#base(registry).host;
      if (known?.scheme !== 'bearer' || hangs || hasCode(error, 'rate-limited')) throw error;
      this.#challenges.delete(registry);
      known = undefined;
      return ask(undefined);
    });
    // A challenge that comes after a redirect is from another host, which must not be sent our credentials.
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
    const attempt = (base: URL): Promise<Response> => send({ ...request, url: new URL(path ? `./${path}` : '', base) });
    const base = this.#base(registry);
    try {
      return await attempt(base);
    } catch (error) {
      // Like the container runtimes, fall back to plain HTTP only on loopback, or if the cluster lists the registry as
      // insecure.
      const insecure = onHost(this.#network.insecure, registry);
      const noTls = hasCode(error, 'no-tls') && (insecure || isLoopback(base.hostname));
      // An HTTP registry with no port in its name listens on 80, so the HTTPS attempt finds port 443 closed.
      const closed = insecure && hasCode(error, 'unreachable') && !(error instanceof SilenceError);
      if (base.protocol === 'http:' || !(noTls || closed)) throw error;
      const response = await attempt(this.#base(registry, true));
      // A TLS port answers plain HTTP with a 400, so report the error of the HTTPS attempt.
      if (response.status === 400 && closed) throw error;
      if (noTls || response.status < 500) this.#plainHosts.add(registry);
      return response;
    }
  }

  #base(registry: string, plain = this.#plainHosts.has(registry) || onHost(this.#network.plainHttp, registry)): URL {
    const base = `${plain ? 'http' : 'https'}://${registry === 'docker.io' ? 'registry-1.docker.io' : registry}/v2/`;
    if (URL.canParse(base)) return new URL(base);
    throw new PollerError('invalid-reference', `${registry} is not a valid host and port. Correct the image.`);
  }
}

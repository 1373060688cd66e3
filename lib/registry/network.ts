import { readFileSync } from 'node:fs';
import { type ClientRequest, Agent as HttpAgent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import type { Socket } from 'node:net';
import { type ConnectionOptions, createSecureContext, rootCertificates } from 'node:tls';
import type { AxiosRequestConfig } from 'axios';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { coversHost } from '../image/scope.ts';
import { checkAddress, checkedLookup } from './address.ts';
import { type ProxySettings, proxyFor } from './proxy.ts';

/** How one cluster's registries are reached. Plain data, so that clusters which agree can share a client. */
export interface Network {
  /** PEM certificates that are trusted besides the usual ones. A null scope is every host. */
  authorities: { scope: string | null; pem: string }[];
  /** Scopes that speak only HTTP. */
  plainHttp: string[];
  /** Scopes whose certificate isn't checked, and that may speak HTTP. */
  insecure: string[];
  proxy: ProxySettings | null;
}

export const DIRECT: Network = { authorities: [], plainHttp: [], insecure: [], proxy: null };

export function onHost(scopes: string[], host: string): boolean {
  return scopes.some((scope) => coversHost(scope, host));
}

type Dialing = Pick<AxiosRequestConfig, 'httpAgent' | 'httpsAgent' | 'proxy'>;

/** Gives the keep-alive agent for a URL. Every request passes here, redirects and token services included. */
export function dialer(network: Network): (url: URL) => Dialing {
  const direct = { keepAlive: true, lookup: checkedLookup() };
  const httpAgent = new HttpAgent(direct);
  const httpsAgents = new Map<string, HttpAgent>();

  return (url) => {
    checkAddress(url.hostname);
    const proxy = proxyFor(url, network.proxy);
    if (url.protocol === 'http:') return { httpAgent, proxy: proxy ? forwardThrough(proxy) : false };

    const trusted = network.authorities.filter(({ scope }) => scope === null || coversHost(scope, url.host));
    const rejectUnauthorized = !onHost(network.insecure, url.host);
    const key = JSON.stringify([trusted.map(({ scope }) => scope), rejectUnauthorized, proxy]);
    let httpsAgent = httpsAgents.get(key);
    if (!httpsAgent) {
      const tls = { rejectUnauthorized, ...trusting(trusted.map(({ pem }) => pem)) };
      httpsAgent = proxy ? new Tunnel(proxy, tls) : new HttpsAgent({ ...direct, ...tls });
      httpsAgents.set(key, httpsAgent);
    }
    return { httpsAgent, proxy: false };
  };
}

// Naming any CA replaces Node's own list, so that list is named too.
function trusting(pems: string[]): ConnectionOptions {
  if (pems.length === 0) return {};
  return { secureContext: createSecureContext({ ca: [...rootCertificates, ...extraCertificates(), ...pems] }) };
}

function extraCertificates(): string[] {
  try {
    return [readFileSync(process.env.NODE_EXTRA_CA_CERTS ?? '', 'utf8')];
  } catch {
    // Unset, or unreadable, of which Node has already warned.
    return [];
  }
}

function forwardThrough({ protocol, hostname, port, username, password }: URL): AxiosRequestConfig['proxy'] {
  const auth = username
    ? { username: decodeURIComponent(username), password: decodeURIComponent(password) }
    : undefined;
  return { protocol, host: hostname, port: Number(port || (protocol === 'https:' ? 443 : 80)), auth };
}

/** The library applies its TLS options to the proxy alone; the registry behind it needs them too. */
class Tunnel extends HttpsProxyAgent<string> {
  readonly #tls: ConnectionOptions;

  constructor(proxy: URL, tls: ConnectionOptions) {
    super(proxy, { keepAlive: true, secureContext: tls.secureContext });
    this.#tls = tls;
  }

  override connect(
    request: ClientRequest,
    options: Parameters<HttpsProxyAgent<string>['connect']>[1],
  ): Promise<Socket> {
    return super.connect(request, { ...options, ...this.#tls } as typeof options);
  }
}

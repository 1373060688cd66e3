import { readFileSync } from 'node:fs';
import { Agent as HttpAgent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import { type ConnectionOptions, createSecureContext, rootCertificates } from 'node:tls';
import type { AxiosRequestConfig } from 'axios';
import { coversHost } from '../../domain/image/scope.ts';
import { checkAddress, checkedLookup } from './address.ts';
import { LIMITS } from './limits.ts';
import { type ProxySettings, proxyFor, Tunnel } from './proxy.ts';

/**
 * How one cluster's registries are reached. This is plain data, so that clusters with equal settings can share a
 * client.
 */
export interface Network {
  /** PEM certificates that are trusted besides the usual ones. A null scope is every host. */
  authorities: { scope: string | null; pem: string }[];
  /** The scopes (hosts or host patterns) that are reached only over plain HTTP. */
  plainHttp: string[];
  /** The scopes whose certificates aren't checked, and that may use plain HTTP. */
  insecure: string[];
  proxy: ProxySettings | null;
}

export const DIRECT: Network = { authorities: [], plainHttp: [], insecure: [], proxy: null };

export function onHost(scopes: string[], host: string): boolean {
  return scopes.some((scope) => coversHost(scope, host));
}

type Dialing = Pick<AxiosRequestConfig, 'httpAgent' | 'httpsAgent' | 'proxy'>;

/**
 * Returns a function that chooses the keep-alive agent for a URL. Every request uses it, including redirects and token
 * requests.
 */
export function dialer(
  network: Network,
  timeoutMs: number = LIMITS.requestMs,
): (url: URL, registry?: string) => Dialing {
  const direct = { keepAlive: true, lookup: checkedLookup() };
  const httpAgent = new HttpAgent(direct);
  const httpsAgents = new Map<string, HttpAgent>();

  return (url, registry = url.host) => {
    checkAddress(url.hostname);
    const proxy = proxyFor(url, network.proxy);
    if (url.protocol === 'http:') return { httpAgent, proxy: proxy ? forwardThrough(proxy) : false };

    // A registry's TLS settings also apply to its token service and its blob storage, as they do on a node.
    const hosts = [registry, url.host];
    const trusted = network.authorities.filter(
      ({ scope }) => scope === null || hosts.some((host) => coversHost(scope, host)),
    );
    const rejectUnauthorized = !onHost(network.insecure, registry);
    const key = JSON.stringify([trusted.map(({ scope }) => scope), rejectUnauthorized, proxy]);
    let httpsAgent = httpsAgents.get(key);
    if (!httpsAgent) {
      const tls = { rejectUnauthorized, ...trusting(trusted.map(({ pem }) => pem)) };
      httpsAgent = proxy ? new Tunnel(proxy, tls, timeoutMs) : new HttpsAgent({ ...direct, ...tls });
      httpsAgents.set(key, httpsAgent);
    }
    return { httpsAgent, proxy: false };
  };
}

// Passing any CA replaces Node's built-in list, so the built-in CAs are passed too.
function trusting(pems: string[]): ConnectionOptions {
  if (pems.length === 0) return {};
  return { secureContext: createSecureContext({ ca: [...rootCertificates, ...extraCertificates(), ...pems] }) };
}

function extraCertificates(): string[] {
  try {
    return [readFileSync(process.env.NODE_EXTRA_CA_CERTS ?? '', 'utf8')];
  } catch {
    // The variable is unset, or its file is unreadable. Node has already warned about an unreadable file.
    return [];
  }
}

function forwardThrough({ protocol, hostname, port, username, password }: URL): AxiosRequestConfig['proxy'] {
  const auth = username
    ? { username: decodeURIComponent(username), password: decodeURIComponent(password) }
    : undefined;
  const host = hostname.replace(/^\[|\]$/g, '');
  return { protocol, host, port: Number(port || (protocol === 'https:' ? 443 : 80)), auth };
}

import type { ClientRequest } from 'node:http';
import { BlockList, isIP, type Socket } from 'node:net';
import { type ConnectionOptions, checkServerIdentity } from 'node:tls';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { PollerError } from '../../base/errors.ts';
import { SECOND } from '../../base/time.ts';

export interface ProxySettings {
  https: string;
  http: string;
  noProxy: string;
}

export function proxyFromEnvironment(env: NodeJS.ProcessEnv): ProxySettings | null {
  const https = env.HTTPS_PROXY || env.https_proxy || '';
  const http = env.HTTP_PROXY || env.http_proxy || '';
  return https || http ? { https, http, noProxy: env.NO_PROXY || env.no_proxy || '' } : null;
}

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

/**
 * Chooses the proxy for a URL by Go's rules, as the node's container runtime does. Node's proxy libraries don't support
 * CIDR ranges in NO_PROXY, which OpenShift uses.
 */
export function proxyFor(url: URL, settings: ProxySettings | null): URL | null {
  const proxy = (url.protocol === 'https:' ? settings?.https : settings?.http)?.trim();
  if (!settings || !proxy || isLoopback(url.hostname)) return null;
  const entries = settings.noProxy.toLowerCase().split(/[\s,]+/);
  if (entries.some((entry) => entry && exempts(entry, url))) return null;

  const full = proxy.includes('://') ? proxy : `http://${proxy}`;
  if (/^https?:/i.test(full) && URL.canParse(full) && !/%(?![\da-f]{2})/i.test(full)) return new URL(full);
  // The proxy's URL may hold a password, so the message doesn't quote it.
  throw new PollerError(
    'invalid-proxy',
    'The proxy is not an http:// or https:// URL. Correct HTTPS_PROXY or HTTP_PROXY, and percent-encode any password in the URL.',
  );
}

function exempts(entry: string, url: URL): boolean {
  const host = url.hostname.replace(/^\[|\]$/g, '');
  if (entry === '*' || entry === host) return true;
  if (entry.includes('/')) return inRange(entry, host);
  const port = /:(\d+)$/.exec(entry)?.[1];
  if (port && port !== (url.port || (url.protocol === 'https:' ? '443' : '80'))) return false;
  const name = entry.replace(/:\d+$/, '').replace(/^\*\./, '.');
  return name.startsWith('.') ? host.endsWith(name) : url.hostname === name || host.endsWith(`.${name}`);
}

function inRange(range: string, address: string): boolean {
  const [network = '', bits] = range.split('/');
  const family = isIP(address);
  const prefix = Number(bits || Number.NaN);
  if (family === 0 || family !== isIP(network)) return false;
  if (!Number.isInteger(prefix) || prefix < 0 || prefix > (family === 6 ? 128 : 32)) return false;
  const type = family === 6 ? 'ipv6' : 'ipv4';
  const list = new BlockList();
  list.addSubnet(network, prefix, type);
  return list.check(address, type);
}

type Target = Parameters<HttpsProxyAgent<string>['connect']>[1];

/**
 * An agent for HTTPS through a proxy. The base class applies TLS options only to the proxy, so this class applies them
 * to the registry too.
 */
export class Tunnel extends HttpsProxyAgent<string> {
  readonly #tls: ConnectionOptions;
  readonly #timeoutMs: number;

  constructor(proxy: URL, tls: ConnectionOptions, timeoutMs: number) {
    super(proxy, { keepAlive: true, secureContext: tls.secureContext });
    this.#tls = tls;
    this.#timeoutMs = timeoutMs;
  }

  override async connect(request: ClientRequest, target: Target): Promise<Socket> {
    const host = target.host ?? '';
    let status = 0;
    request.once('proxyConnect', ({ statusCode }: { statusCode: number }) => {
      status = statusCode;
    });
    // The connection needs its own timer, because a request that times out can't close a socket that it hasn't been
    // given yet.
    const abandon = new AbortController();
    const timer = setTimeout(() => abandon.abort(), this.#timeoutMs + SECOND).unref();
    Object.assign(this.connectOpts, { signal: abandon.signal });
    // The library doesn't pass the host on. Without this, a registry that is named by IP address would have its
    // certificate checked against the proxy's name.
    const identity: ConnectionOptions = {
      checkServerIdentity: (_, certificate) => checkServerIdentity(host, certificate),
    };
    const socket = await super
      .connect(request, { ...target, ...this.#tls, ...identity } as Target)
      .finally(() => clearTimeout(timer));
    if (status === 200) return socket;

    // Throw here, because the library would present the proxy's refusal as a response from the registry.
    socket.destroy();
    const advice =
      status === 407
        ? "Put the user and password in the proxy's URL"
        : "Check the proxy's rules, or list the host in NO_PROXY";
    throw new PollerError(
      'unreachable',
      `The proxy ${this.proxy.host} answered ${status} for ${host}:${target.port}. ${advice}.`,
    );
  }
}

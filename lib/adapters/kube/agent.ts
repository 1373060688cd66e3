import type { Agent, RequestOptions } from 'node:https';
import { isIP } from 'node:net';
import { checkServerIdentity, createSecureContext, type PeerCertificate } from 'node:tls';
import { KubeConfig } from '@kubernetes/client-node/dist/config.js';
import { PollerError } from '../../base/errors.ts';
import { quoted } from '../../base/text.ts';
import { SECOND } from '../../base/time.ts';
import type { KubeCluster } from './kubeconfig.ts';

/**
 * The time limit for a proxy to open a tunnel. Aborting a request doesn't close a tunnel that is still being opened.
 */
const TUNNEL_LIMIT = 15 * SECOND;

export type Pems = Record<'ca' | 'cert' | 'key', Buffer | undefined>;

/** A keep-alive agent that reaches the server, and checks its certificate, as kubectl would. */
export async function agentFor(cluster: KubeCluster, pems: Pems): Promise<Agent> {
  const { href, protocol, hostname } = new URL(cluster.server);
  const name = cluster.tlsServerName ?? hostname.replace(/^\[|\]$/g, '');
  const proxyUrl = proxyOf(cluster);
  const config = new KubeConfig();
  // The Kubernetes client library refuses plain HTTP unless this flag is set.
  const skipTLSVerify = cluster.skipTLSVerify || protocol === 'http:';
  config.loadFromClusterAndUser({ name: 'cluster', server: href, skipTLSVerify, proxyUrl }, { name: 'user' });
  const options: RequestOptions = {};
  await config.applyToHTTPSOptions(options);

  const agent = options.agent as Agent;
  // kubectl trusts any certificate that it is given as the CA, even an intermediate one. `allowPartialTrustChain` does
  // the same here. The flag is set only when a CA is given, because otherwise Node 20 would ignore NODE_EXTRA_CA_CERTS.
  const trust = pems.ca && { ca: pems.ca, allowPartialTrustChain: true };
  Object.assign(agent.options, {
    secureContext: createSecureContext({ ...pems, ...trust }),
    servername: isIP(name) ? '' : name,
    // Without this, a server that is reached by IP address through a proxy would have its certificate checked against
    // the proxy's name.
    checkServerIdentity: (_: string, certificate: PeerCertificate) => checkServerIdentity(name, certificate),
    ...(proxyUrl?.startsWith('http') && { timeout: TUNNEL_LIMIT }),
  });
  if (proxyUrl?.startsWith('http') && hostname.startsWith('[')) {
    // The library would ask the proxy for an IPv6 address without its brackets.
    const tunnel = agent as unknown as { createConnection(target: object, done: unknown): void };
    const open = tunnel.createConnection.bind(agent);
    tunnel.createConnection = (target, done) => open({ ...target, host: hostname }, done);
  }
  // kubectl also uses the cluster's TLS settings to check the certificate of an https:// proxy.
  const proxyRequestOptions = { ...trust, ...(cluster.skipTLSVerify && { rejectUnauthorized: false }) };
  return Object.assign(agent, { keepAlive: true, proxyRequestOptions });
}

function proxyOf({ name, proxyUrl }: KubeCluster): string | undefined {
  if (!proxyUrl) return undefined;
  // In kubectl, socks5 means that the proxy resolves host names. The client library calls that scheme socks5h.
  if (/^(https?|socks\w*):\/\//i.test(proxyUrl) && URL.canParse(proxyUrl) && !/%(?![\da-f]{2})/i.test(proxyUrl))
    return new URL(proxyUrl).href.replace(/^socks5:/, 'socks5h:');
  // The URL may hold a password, so the message doesn't quote it.
  throw new PollerError(
    'no-kubeconfig',
    `The proxy-url of the cluster ${quoted(name)} is not an http://, https:// or socks5:// URL. Correct the kubeconfig.`,
  );
}

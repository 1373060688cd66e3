import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { connect } from 'node:net';
import { onTestFinished } from 'vitest';
import { parseConfig } from '../../../lib/adapters/config/load.ts';
import { registrySettings } from '../../../lib/adapters/registry/settings.ts';
import { OLM_RESOURCES } from '../../../lib/demo/cluster/resources.ts';
import { startRegistry } from '../../../lib/demo/embedded.ts';
import { buildImage } from '../../../lib/demo/images.ts';
import { inProcess } from '../../support/in-process.ts';
import { loopbackCertificate } from './certificate.ts';

export const V1 = buildImage({ version: '1' });
export const V2 = buildImage({ version: '2' });

const kind = (name, plural, group = 'config.openshift.io', version = 'v1') => ({
  group,
  version,
  plural,
  kind: name,
  clusterScoped: true,
  custom: true,
});
export const CLUSTER_CATALOG = kind('ClusterCatalog', 'clustercatalogs', 'olm.operatorframework.io');
export const OPENSHIFT = [
  ...OLM_RESOURCES,
  kind('Image', 'images'),
  kind('Proxy', 'proxies'),
  kind('ImageTagMirrorSet', 'imagetagmirrorsets'),
  kind('ImageDigestMirrorSet', 'imagedigestmirrorsets'),
  kind('ImageContentSourcePolicy', 'imagecontentsourcepolicies', 'operator.openshift.io', 'v1alpha1'),
];

export const NEVER = { mirrorSourcePolicy: 'NeverContactSource' };

/** Adds a mirror set with one rule. `by` is `tag`, `digest`, or `policy` for an ImageContentSourcePolicy. */
export function addMirrorSet(cluster, by, rule) {
  const [plural, field] = {
    tag: ['imagetagmirrorsets', 'imageTagMirrors'],
    digest: ['imagedigestmirrorsets', 'imageDigestMirrors'],
    policy: ['imagecontentsourcepolicies', 'repositoryDigestMirrors'],
  }[by];
  cluster.create(plural, { metadata: { name: `set-${cluster.list(plural).length}` }, spec: { [field]: [rule] } });
}

/** Does what the printed command for a digest mirror would do. */
export function applyMirrorRemedy(cluster, text) {
  const [, manifest] = /echo '(.*)' \| kubectl .*apply -f -$/m.exec(text);
  cluster.create('imagedigestmirrorsets', JSON.parse(manifest));
}

export const login = (username, password = 'right') => ({ auth: btoa(`${username}:${password}`) });

/** An embedded cluster, and pollers for it that each have an environment and a config file's `registries`. */
export async function site(options = {}) {
  const world = await inProcess(options);
  const poller = ({ env = {}, registries, cluster, ...rest } = {}) => {
    const config = parseConfig(
      JSON.stringify({ registries, clusters: [{ name: 'a', mode: 'roll', ...cluster }] }),
      'config',
    );
    return { ...world.adapters(rest), registrySettings: registrySettings(config, config.clusters[0], env) };
  };
  return {
    ...world,
    poller,
    /** A catalog that runs V1, wherever its image is said to be. */
    async catalog(image, more = {}) {
      world.cluster.node.sideLoad(image, V1);
      world.addCatalog({ namespace: 'olm', name: 'main', image, ...more });
      await world.advance();
    },
    secret(namespace, name, content, type = 'dockerconfigjson') {
      const data = {
        [`.${type}`]: Buffer.isBuffer(content) ? content.toString('base64') : btoa(JSON.stringify(content)),
      };
      world.cluster.create('secrets', { metadata: { namespace, name }, type: `kubernetes.io/${type}`, data });
    },
    status: async (settings) => (await world.pass({ write: false }, poller(settings))).records[0],
  };
}

export async function anotherRegistry(options) {
  const registry = await startRegistry(options);
  onTestFinished(() => registry.stop());
  return registry;
}

/** Starts a server on loopback, and keeps its open sockets. */
export async function listen(server) {
  const sockets = new Set();
  server.on('connection', (socket) => {
    sockets.add(socket);
    socket
      .on('error', () => undefined)
      .on('end', () => socket.end())
      .on('close', () => sockets.delete(socket));
  });
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  return { port, host: `127.0.0.1:${port}`, sockets };
}

export const serveV1 = (_, response) =>
  response.writeHead(200, { 'docker-content-digest': V1.digest }).end(V1.manifest);

export async function tlsServer(name, handler = serveV1, identity = loopbackCertificate(name)) {
  return { ...(await listen(createTlsServer(identity, handler))), ca: identity.cert };
}

/** A proxy that knows only these `name:port` pairs, each a loopback port. It resolves nothing. */
export async function startProxy(ports, refusal = 502) {
  const seen = [];
  const server = createServer((incoming, response) => {
    const { method, headers } = incoming;
    const url = new URL(incoming.url);
    seen.push({ target: url.origin, login: headers['proxy-authorization'] });
    const port = ports[`${url.hostname}:${url.port || 80}`];
    if (!port) return response.writeHead(refusal).end();
    const relay = (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    incoming.pipe(request({ host: '127.0.0.1', port, path: url.pathname + url.search, method, headers }, relay));
  }).on('connect', ({ url, headers }, socket) => {
    seen.push({ target: url, login: headers['proxy-authorization'] });
    if (ports[url] === 'hang') return socket.resume();
    if (!ports[url]) return socket.end(`HTTP/1.1 ${refusal} No\r\ncontent-length: 0\r\n\r\n`);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(connect(ports[url], '127.0.0.1').on('error', () => socket.destroy())).pipe(socket);
  });
  const { host, sockets } = await listen(server);
  return { url: `http://${host}`, host, seen, sockets };
}

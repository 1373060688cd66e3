import { startCluster, startRegistry } from '../../../lib/demo/embedded.ts';
import type { World } from './world.ts';

/** A registry and a cluster in this process, for one scenario alone. */
export async function openEmbeddedWorld(namespace: string): Promise<World> {
  const registries = [await startRegistry()];
  const cluster = await startCluster({ registries, autoTickMs: 50 });
  const clusters = [cluster];
  const access = ({ url }, token) => ({ url, token });
  const located = ({ host, url }) => ({ host, url });
  cluster.create('namespaces', { metadata: { name: namespace } });

  return {
    admin: access(cluster, cluster.token),
    poller: access(cluster, cluster.addUser('poller')),
    registry: located(registries[0]),
    env: {},
    architecture: cluster.node.architecture,
    imageBase: {},

    async startPrivateRegistry(auth) {
      const registry = await startRegistry({ auth: { scheme: 'basic', users: { [auth.username]: auth.password } } });
      registries.push(registry);
      return { ...located(registry), auth };
    },
    async askService(name) {
      const versions = cluster.probe(namespace, name);
      if (versions.length === 0) throw new Error(`the Service ${name} has no endpoint that answers`);
      // Any endpoint, as kube-proxy would choose.
      return versions[Math.floor(Math.random() * versions.length)];
    },
    apiRequests: async () =>
      cluster.requests.map(({ method, path, status, userAgent }) => ({ method, path, status, userAgent })),
    async registryRequests({ host }) {
      const { requests } = registries.find((registry) => registry.host === host);
      return requests.map(({ method, path, status, headers }) => ({
        method,
        path,
        status,
        userAgent: headers['user-agent'],
      }));
    },
    withoutRights: async () => access(cluster, cluster.addUser('nobody', [])),
    async withoutOlm() {
      const bare = await startCluster({ customResources: [] });
      clusters.push(bare);
      return access(bare, bare.token);
    },
    async close() {
      await Promise.all([...clusters, ...registries].map((server) => server.stop()));
    },
  };
}

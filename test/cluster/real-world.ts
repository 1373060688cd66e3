import { readFileSync } from 'node:fs';
import { connect } from 'node:http2';
import { gunzipSync } from 'node:zlib';
import { digestOf } from '../../lib/demo/images.ts';
import { kubeClient } from '../scenarios/world/kube-client.ts';
import type { World } from '../scenarios/world/world.ts';
import { adminAccess, clusterFile, REGISTRY_HOST } from './access.ts';
import { control, startRegistry } from './control.ts';
import { auditedRequests, registryRequests } from './logs.ts';

const BINDINGS = '/apis/rbac.authorization.k8s.io/v1/clusterrolebindings';
const mainRegistry = { name: 'registry', host: `${REGISTRY_HOST}:5000`, url: `https://${REGISTRY_HOST}:5000` };

let serverLayer: { bytes: Buffer; digest: string; diffId: string } | undefined;

function readServerLayer() {
  const bytes = readFileSync(clusterFile('opm-layer.tar.gz'));
  return { bytes, digest: digestOf(bytes), diffId: digestOf(gunzipSync(bytes)) };
}

/** A namespace on the cluster that `run` started. The poller gets its own account, which marks it in the audit log. */
export async function openRealWorld(namespace: string): Promise<World> {
  serverLayer ??= readServerLayer();
  const admin = adminAccess();
  const kube = kubeClient(admin);
  const base = `/api/v1/namespaces/${namespace}`;
  const started = [];
  const addresses = new Map();

  async function account(name) {
    await kube.create(`${base}/serviceaccounts`, { metadata: { name } });
    const { status } = await kube.create(`${base}/serviceaccounts/${name}/token`, { spec: {} });
    return { ...admin, token: status.token };
  }

  await kube.create('/api/v1/namespaces', { metadata: { name: namespace } });
  await kube.create(BINDINGS, {
    metadata: { name: namespace },
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'cluster-admin' },
    subjects: [{ kind: 'ServiceAccount', namespace, name: 'poller' }],
  });
  const poller = await account('poller');

  return {
    admin,
    poller,
    registry: mainRegistry,
    env: { NODE_EXTRA_CA_CERTS: clusterFile('etc/ca.crt') },
    architecture: process.arch === 'x64' ? 'amd64' : process.arch,
    imageBase: { baseLayers: [serverLayer], entrypoint: ['/bin/opm'] },

    async prepareRepository(registry, repository) {
      // Mounting the large layer saves uploading it for each scenario.
      if (registry !== mainRegistry) return;
      const query = `mount=${serverLayer.digest}&from=harness/opm`;
      await fetch(`${registry.url}/v2/${repository}/blobs/uploads/?${query}`, { method: 'POST' });
    },
    async startPrivateRegistry(auth) {
      const registry = await startRegistry({ auth });
      started.push(registry.name);
      return registry;
    },
    async askService(name) {
      if (!addresses.has(name)) addresses.set(name, (await kube.get(`${base}/services/${name}`)).spec.clusterIP);
      return askVersion(addresses.get(name));
    },
    apiRequests: () => auditedRequests(`system:serviceaccount:${namespace}:poller`, kubeClient(poller)),
    async registryRequests(registry) {
      return (await registryRequests(registry)).filter(({ path }) => path.startsWith(`/v2/${namespace}/`));
    },
    withoutRights: () => account('nobody'),
    async withoutOlm() {
      await control('start', 'bare-apiserver');
      started.push('bare-apiserver');
      return adminAccess(6444);
    },
    async close() {
      for (const name of [namespace, `${namespace}-state`]) await kube.request('DELETE', `/api/v1/namespaces/${name}`);
      await kube.request('DELETE', `${BINDINGS}/${namespace}`);
      for (const name of started) await control('stop', name);
    },
  };
}

/** A connection of its own each time, so that kube-proxy chooses a pod each time. */
function askVersion(address) {
  const session = connect(`http://${address}:50051`);
  return new Promise((resolve, reject) => {
    let version = '';
    session.on('error', reject);
    session
      .request({ ':path': '/version' }, { signal: AbortSignal.timeout(5000) })
      .on('data', (chunk) => {
        version += chunk;
      })
      .on('end', () => (version ? resolve(version) : reject(new Error('the connection closed with no answer'))))
      .on('error', reject);
  }).finally(() => session.destroy());
}

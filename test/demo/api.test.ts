import { CoreV1Api, KubeConfig } from '@kubernetes/client-node';
import { expect, onTestFinished, test } from 'vitest';
import { startEmbedded } from '../../lib/demo/embedded.ts';

const MAPS = '/api/v1/namespaces/default/configmaps';
const CATALOGS = '/apis/operators.coreos.com/v1alpha1/namespaces/olm/catalogsources';

async function start(options?) {
  const embedded = await startEmbedded(options);
  onTestFinished(embedded.stop);
  const call = async (method, path, body?, token = embedded.cluster.token) => {
    const type = method === 'PATCH' ? 'application/merge-patch+json' : 'application/json';
    const headers = { authorization: `Bearer ${token}`, 'content-type': type };
    const response = await fetch(embedded.cluster.url + path, { method, headers, body: JSON.stringify(body) });
    const json = response.headers.get('content-type') === 'application/json';
    return { status: response.status, body: await (json ? response.json() : response.text()) };
  };
  return { ...embedded, call };
}

test('the Kubernetes client pages through a selection', async () => {
  const { cluster, kubeconfigPath } = await start();
  for (const [name, tier] of Object.entries({ d: 'x', a: 'x', c: 'z', b: 'y' })) {
    cluster.create('configmaps', { metadata: { namespace: 'default', name, labels: { tier } } });
  }
  const config = new KubeConfig();
  config.loadFromFile(kubeconfigPath);
  const client = config.makeApiClient(CoreV1Api);
  const query = { labelSelector: 'tier in (x, y),!other', limit: 2 };
  const first = await client.listConfigMapForAllNamespaces(query);
  const second = await client.listConfigMapForAllNamespaces({ ...query, _continue: first.metadata._continue });
  expect([first, second].map(({ items }) => items.map((item) => item.metadata.name))).toEqual([['a', 'b'], ['d']]);
  expect(second.metadata._continue).toBeUndefined();
});

test('stale and repeated writes conflict, and a dry run changes nothing', async () => {
  const { call } = await start();
  const { body: created } = await call('POST', MAPS, { metadata: { name: 'a' } });
  expect((await call('POST', MAPS, { metadata: { name: 'a' } })).body.reason).toBe('AlreadyExists');
  await call('PATCH', `${MAPS}/a`, { data: { key: '1' } });
  expect((await call('PUT', `${MAPS}/a`, created)).body.reason).toBe('Conflict');
  expect((await call('PATCH', `${MAPS}/a`, { metadata: created.metadata })).status).toBe(409);
  expect((await call('DELETE', `${MAPS}/a`, { preconditions: { uid: 'other' } })).status).toBe(409);
  expect((await call('PATCH', `${MAPS}/a?dryRun=All`, { data: { key: '2' } })).body.data.key).toBe('2');
  expect((await call('DELETE', `${MAPS}/a?dryRun=All`)).status).toBe(200);
  expect((await call('GET', `${MAPS}/a`)).body.data).toEqual({ key: '1' });
});

test('status is a subresource, and only the spec moves the generation', async () => {
  const { call, addCatalog } = await start();
  addCatalog({ namespace: 'olm', name: 'a', image: 'one' });
  const patch = { spec: { image: 'two' }, status: { message: 'set' } };
  const { body } = await call('PATCH', `${CATALOGS}/a/status`, patch);
  expect(body).toMatchObject({ metadata: { generation: 1 }, spec: { image: 'one' }, status: { message: 'set' } });
  const changed = await call('PATCH', `${CATALOGS}/a`, { ...patch, status: null });
  expect(changed.body).toMatchObject({ metadata: { generation: 2 }, ...patch });
});

test('refusals name their cause', async () => {
  const { call, cluster } = await start({ customResources: [] });
  const token = cluster.addUser('viewer', [{ verbs: ['list'], namespaces: ['default'] }]);
  cluster.create('resourcequotas', { metadata: { namespace: 'default', name: 'none' }, spec: { hard: { pods: '0' } } });
  const pod = { metadata: { name: 'p' }, spec: { containers: [{ name: 'c', image: 'i' }] } };
  expect(await call('GET', CATALOGS)).toEqual({ status: 404, body: '404 page not found\n' });
  expect((await call('GET', MAPS, undefined, 'unknown')).status).toBe(401);
  expect((await call('GET', MAPS, undefined, token)).status).toBe(200);
  expect((await call('GET', '/api/v1/pods', undefined, token)).body.message).toBe(
    'pods is forbidden: User "viewer" cannot list resource "pods" in API group "" at the cluster scope',
  );
  expect((await call('POST', '/api/v1/namespaces/no/pods', pod)).body.message).toBe('namespaces "no" not found');
  expect((await call('POST', '/api/v1/namespaces/default/pods?dryRun=All', pod)).body.message).toBe(
    'pods "p" is forbidden: exceeded quota: none, requested: pods=1, used: pods=0, limited: pods=0',
  );
});

import { expect, onTestFinished, test } from 'vitest';
import { startEmbedded } from '../../lib/demo/embedded.ts';
import { buildImage, buildIndex } from '../../lib/demo/images.ts';

const [one, two] = [buildImage({ version: '1' }), buildImage({ version: '2' })];

async function start(content, catalog = {}, options = {}) {
  let now = Date.UTC(2026, 0, 1);
  const embedded = await startEmbedded({ clock: { now: () => now, sleep: async () => {} }, ...options });
  onTestFinished(embedded.stop);
  const { cluster, registry } = embedded;
  const publish = (next) => registry.put('index', 'latest', next);
  const image = publish(content);
  embedded.addCatalog({ namespace: 'olm', name: 'a', image, ...catalog });
  await cluster.settle();
  const pods = () => cluster.list('pods', 'olm');
  const wait = (seconds) => {
    now += seconds * 1000;
    return cluster.settle();
  };
  const evict = async () => {
    await cluster.request('POST', `/api/v1/namespaces/olm/pods/${pods()[0].metadata.name}/eviction`, {});
    await cluster.settle();
  };
  const server = () => pods()[0].status.containerStatuses[0];
  return { ...embedded, image, publish, pods, wait, evict, server, probe: () => cluster.probe('olm', 'a') };
}

test.each([false, true])("OLM's own poll swaps the pod (extractContent: %s)", async (extractContent) => {
  const { cluster, publish, wait, pods, probe } = await start(one, { extractContent, pollInterval: '10m' });
  publish(two);
  await wait(599);
  expect(probe()).toEqual(['1']);
  await wait(2);
  expect(probe()).toEqual(['2']);
  await wait(1);
  expect(pods()).toHaveLength(1);
  expect(cluster.get('catalogsources', 'olm', 'a').status).toMatchObject({
    latestImageRegistryPoll: '2026-01-01T00:10:01Z',
    connectionState: { lastObservedState: 'READY' },
  });
});

test('a fresh pod reports the first-sorted digest of equal content', async () => {
  const [low, high] = [one, buildImage({ version: '1', format: 'docker' })].sort((a, b) =>
    a.digest < b.digest ? -1 : 1,
  );
  const { cluster, registry, publish, evict, server } = await start(low);
  publish(high);
  await evict();
  const names = [low, high].map(({ digest }) => `${registry.host}/index@${digest}`);
  expect(server().imageID).toBe(names[0]);
  expect(cluster.list('nodes')[0].status.images[0].names.slice(0, 2)).toEqual(names);
});

const index = buildIndex([one]);
test.each([
  ['containerd', `HOST/index@${index.digest}`],
  ['cri-o', `HOST/index@${[index.digest, one.digest].sort()[0]}`],
  ['docker-pullable', `docker-pullable://HOST/index@${index.digest}`],
  ['bare-hex', one.configDigest.slice(7)],
  ['sha256', one.configDigest],
])('the %s form of imageID', async (imageIdForm, expected) => {
  const { registry, server } = await start(index, {}, { node: { imageIdForm } });
  expect(server().imageID).toBe(expected.replace('HOST', registry.host));
});

test('a crashing image loops, and heals when a restart pulls a good one', async () => {
  const { server, probe, publish, wait } = await start(buildImage({ version: '0', behaviour: 'crash' }));
  expect(server()).toMatchObject({
    restartCount: 1,
    state: { waiting: { reason: 'CrashLoopBackOff' } },
    lastState: { terminated: { exitCode: 1, message: expect.stringContaining('broken') } },
  });
  expect(probe()).toEqual([]);
  publish(one);
  await wait(10);
  expect(probe()).toEqual(['1']);
});

test.each([
  ['slow:30', [], ['1']],
  ['crash-after:30', ['1'], []],
])('%s takes effect on time', async (behaviour, before, after) => {
  const { probe, wait } = await start(buildImage({ version: '1', behaviour }));
  // The first restart is immediate, so only the second crash lasts.
  await wait(behaviour === 'slow:30' ? 0 : 30);
  await wait(29);
  expect(probe()).toEqual(before);
  await wait(1);
  expect(probe()).toEqual(after);
});

test('an unpullable image backs off', async () => {
  const { server } = await start(buildImage({ version: '1', unpullable: true }));
  expect(server().state.waiting).toEqual({ reason: 'ImagePullBackOff', message: expect.stringContaining('extract') });
});

test('a private image needs its pull secret', async () => {
  const registry = { auth: { scheme: 'basic', users: { reader: 'pw' } } };
  const { probe, wait, addPullSecret } = await start(one, { secrets: ['pull'] }, { registry });
  expect(probe()).toEqual([]);
  addPullSecret({ namespace: 'olm', name: 'pull', username: 'reader', password: 'pw' });
  await wait(10);
  expect(probe()).toEqual(['1']);
});

test('a stale mirror and a side-loaded image hide the registry from the node', async () => {
  const { cluster, image, publish, evict, probe, server } = await start(one);
  cluster.node.freeze(image);
  publish(two);
  await evict();
  expect(probe()).toEqual(['1']);
  cluster.node.sideLoad(image, buildImage({ version: 'local' }));
  await evict();
  expect(server().imageID).toMatch(/^docker.io\/library\/import-/);
  cluster.node.unfreeze(image);
  await evict();
  expect(probe()).toEqual(['2']);
});

test("a deleted catalog's objects are collected, its pod gracefully", async () => {
  const { cluster, pods, wait } = await start(one);
  await cluster.request('DELETE', '/apis/operators.coreos.com/v1alpha1/namespaces/olm/catalogsources/a');
  await cluster.settle();
  expect(pods()[0].metadata.deletionTimestamp).toBeDefined();
  await wait(1);
  expect(['pods', 'services', 'serviceaccounts', 'endpointslices'].flatMap((kind) => cluster.list(kind))).toEqual([]);
});

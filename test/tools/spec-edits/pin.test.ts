import { expect, test } from 'vitest';
import { buildImage, buildIndex } from '../../../lib/demo/images.ts';
import { controlled, stored, V1, V2, V3 } from './world.ts';

const refused = (text) => ({ status: 2, err: expect.stringContaining(text) });

test('pin freezes what runs although the tag has moved, and unpin restores the catalog', async () => {
  const world = await controlled();
  const before = stored(world.owned());
  world.push(V2);

  const pinned = await world.run('pin');
  expect(pinned).toMatchObject({
    status: 0,
    err: expect.stringMatching(/started candidate.*already upgraded.*each poll/s),
  });
  expect(world.get().spec.image).toBe(world.at(V1));
  expect(await world.served()).toEqual(['1']);
  expect((await world.run('pin', '-o', 'json')).items).toMatchObject([{ outcome: 'unchanged' }]);
  expect(world.writes(/catalogsources/)).toMatchObject([
    { body: { metadata: { annotations: { 'catalog-poller/request': expect.any(String) } } } },
    { body: { metadata: { resourceVersion: expect.any(String) }, spec: { image: world.at(V1) } } },
  ]);

  expect((await world.run('unpin')).status).toBe(0);
  expect(world.owned()).toEqual(before);
  expect(await world.served()).toEqual(['2']);
  expect((await world.run('unpin', '-o', 'json')).items).toMatchObject([{ outcome: 'unchanged' }]);
});

test('previous goes back one image however often it is repeated, and the tag stays saved', async () => {
  const world = await controlled();
  await world.roll(V2);
  await world.roll(V3);
  await world.run('pin');
  for (let time = 0; time < 2; time++) {
    expect((await world.run('pin', '--to', 'previous')).status).toBe(0);
    expect(await world.served()).toEqual(['2']);
  }
  await world.run('pin', '--to', V1.digest);
  expect(await world.served()).toEqual(['1']);
  await world.run('unpin');
  expect(world.get().spec.image).toBe(world.image);
});

test.each([[{ behaviour: 'crash' }], [{ unpullable: true }]])(
  'previous heals a pod that restarted into a bad image (%o) since the last check',
  async (fault) => {
    const world = await controlled();
    await world.roll(V2);
    world.push(buildImage({ version: 'bad', ...fault }));
    const [pod] = world.cluster.list('pods', 'olm');
    await world.cluster.request('DELETE', `/api/v1/namespaces/olm/pods/${pod.metadata.name}`);
    expect(await world.served()).toEqual([]);

    expect((await world.run('pin', '--to', 'previous')).status).toBe(0);
    expect(await world.served()).toEqual(['2']);
  },
);

test('an imageID that is a config digest is pinned by the manifest in the ledger', async () => {
  const world = await controlled();
  await world.pass();
  world.push(V2);
  world.cluster.paused.add('kubelet');
  const [pod] = world.cluster.list('pods', 'olm');
  const containerStatuses = [{ ...pod.status.containerStatuses[0], imageID: V1.configDigest }];
  const path = `/api/v1/namespaces/olm/pods/${pod.metadata.name}/status`;
  expect((await world.cluster.request('PATCH', path, { status: { containerStatuses } })).status).toBe(200);

  // Any sooner, and the kubelet would put its own imageID back.
  world.cluster.intercept = ({ verb, resource }) => {
    if (verb === 'create' && resource === 'pods') world.cluster.paused.clear();
  };
  await world.run('pin');
  expect(world.get().spec.image).toBe(world.at(V1));
});

test('a digest that the registry forgot is pinned by the tag, if that has the same content', async () => {
  const world = await controlled({ registry: { forgetOldDigests: true } });
  await world.pass();
  const index = buildIndex([
    buildImage({ version: '1', format: 'docker' }),
    buildImage({ version: '1', architecture: 'arm64' }),
  ]);
  world.push(index);
  await world.run('pin');
  expect(world.get().spec.image).toBe(world.at(index));
});

const ARM = buildImage({ version: '2', architecture: 'arm64' });
const put = (content) => (world) => world.registry.put('index', 'other', content);
test.each([
  ['an unknown digest', V2.digest, () => undefined, 'registry lacks'],
  ['an image for another platform', ARM.digest, put(ARM), 'no image for linux/amd64'],
  ['an index for another platform', buildIndex([ARM]).digest, put(buildIndex([ARM])), 'no image for linux/amd64'],
  ['a lost config', V1.digest, (world) => world.registry.content.blobs.delete(V1.configDigest), 'lacks the config'],
  [
    'a registry that refuses',
    V1.digest,
    (world) => Object.assign(world.registry, { intercept: () => ({ status: 403 }) }),
    'Could not check',
  ],
  ['previous with no history', 'previous', () => undefined, 'records no earlier image'],
  ['a tag', 'v1', () => undefined, 'a whole digest'],
])('pin refuses %s, even if forced', async (_, to, prepare, reason) => {
  const world = await controlled();
  prepare(world);
  expect(await world.run('pin', '--to', to, '--force')).toMatchObject(refused(reason));
  expect(world.writes()).toEqual([]);
});

test('unpin keeps an image that someone set meanwhile, unless forced', async () => {
  const world = await controlled();
  await world.run('pin');
  const other = world.registry.put('index', 'v2', V2);
  await world.edit({ spec: { image: other } });
  expect(await world.run('unpin')).toMatchObject(refused('was changed to'));
  expect(world.get().spec.image).toBe(other);
  await world.run('unpin', '--force');
  expect(world.get().spec.image).toBe(world.image);
});

test('an edit between the read and the write is seen, and not overwritten', async () => {
  const world = await controlled();
  await world.run('pin');
  world.cluster.intercept = async ({ method }) => {
    if (method === 'PATCH') await world.edit({ spec: { image: world.at(V2) } });
  };
  expect(await world.run('unpin')).toMatchObject(refused('was changed to'));
  expect(world.get().spec.image).toBe(world.at(V2));
});

test('unpin refuses a digest that pin did not set, and a saved original that it cannot read', async () => {
  const world = await controlled();
  await world.edit({ spec: { image: world.at(V1) } });
  expect(await world.run('unpin')).toMatchObject(refused('no tag was saved'));
  await world.edit({ metadata: { annotations: { 'catalog-poller/pinned': '{' } } });
  expect(await world.run('unpin', '--force')).toMatchObject(refused("can't be read"));
  expect(world.writes()).toEqual([]);
});

import { expect, test } from 'vitest';
import { MINUTE } from '../../lib/base/time.ts';
import { buildImage } from '../../lib/demo/images.ts';
import { CONTENTS_KEPT } from '../../lib/domain/state/bounds.ts';
import { episodesOf } from '../../lib/domain/state/events.ts';
import { oneCatalog, STATE_NAME } from './one-catalog.ts';

const CATALOG = '/apis/operators.coreos.com/v1alpha1/namespaces/olm/catalogsources/main';
const broken = (version, annotations = undefined) => buildImage({ version, behaviour: 'crash', annotations });
const stateOf = (world) => JSON.parse(world.stateObject().data['state.json']);
const overwrite = (world, text) =>
  world.cluster.request('PATCH', `/api/v1/namespaces/catalog-poller/configmaps/${STATE_NAME}`, {
    data: { 'state.json': text },
  });

test.each([
  ['crashed', 'new-content', (world) => world.push(broken('2'))],
  [
    'node-behind',
    'node-behind',
    (world) => {
      world.cluster.node.freeze(world.image);
      world.push(buildImage({ version: '2' }));
    },
  ],
])('after a %s candidate, each try waits twice as long, up to 4 hours', async (failure, reason, spoil) => {
  const world = await oneCatalog();
  spoil(world);
  for (const [tries, minutes] of [5, 10, 20, 40, 80, 160, 240, 240].entries()) {
    expect(await world.sync()).toMatchObject({ verdict: 'drifted', reason, action: 'failed', failure });
    await world.advance(minutes * MINUTE - 5000);
    expect(await world.sync()).toMatchObject({ action: 'backoff', failure });
    expect(world.started()).toHaveLength(tries + 1);
    await world.advance(5000);
  }
  expect(world.served()).toEqual(['1']);
});

test('back-off survives A→B→A, a good roll in between, and a new manifest over A', async () => {
  const world = await oneCatalog();
  const actions = [];
  for (const content of [
    broken('A'),
    broken('B'),
    broken('A'),
    buildImage({ version: 'C' }),
    broken('A', { n: '2' }),
  ]) {
    world.push(content);
    actions.push((await world.sync()).action);
  }
  expect(actions).toEqual(['failed', 'failed', 'backoff', 'rolled', 'backoff']);
  expect([world.served(), world.started().length]).toEqual([['C'], 3]);
});

test('the running image stays known through many pushes to a registry that forgets', async () => {
  const catalog = { annotations: { 'catalog-poller/mode': 'observe' } };
  const world = await oneCatalog({ registry: { forgetOldDigests: true }, catalog });
  await world.sync();
  for (let push = 2; push < CONTENTS_KEPT + 10; push++) {
    world.push(buildImage({ version: `${push}` }));
    expect(await world.sync()).toMatchObject({ verdict: 'drifted', comparison: { source: 'ledger' } });
  }
  expect(stateOf(world).digests.filter(({ images }) => images)).toHaveLength(CONTENTS_KEPT);
});

test.each(['', '{"format":1,"ledg', 'null', '{"format":1,"ledger":7}'])(
  'the corrupt state %j is replaced, and the roll goes on',
  async (text) => {
    const world = await oneCatalog();
    await world.sync();
    await overwrite(world, text);
    world.push(buildImage({ version: '2' }));
    expect(await world.sync()).toMatchObject({ action: 'rolled' });
    expect(world.warnings()).toEqual([expect.stringContaining('is corrupt')]);
    expect(episodesOf(stateOf(world))).toMatchObject([{ outcome: 'rolled' }]);
  },
);

test('state of a newer format is never written or removed, and proven drift still rolls', async () => {
  const world = await oneCatalog();
  await world.sync();
  await overwrite(world, JSON.stringify({ ...stateOf(world), format: 3 }));
  const before = world.stateObject();
  world.push(buildImage({ version: '2' }));
  expect(await world.sync()).toMatchObject({ action: 'rolled' });
  expect(world.warnings()).toEqual([expect.stringContaining('newer release')]);
  await world.cluster.request('DELETE', CATALOG);
  await world.sync();
  expect(world.stateObject()).toEqual(before);
});

test.each([
  ['read', []],
  ['written', ['get', 'list']],
])("with state that can't be %s, only proven drift rolls", async (_, verbs) => {
  const world = await oneCatalog();
  const rules = [
    { resources: ['configmaps'], verbs },
    { namespaces: ['olm'] },
    { verbs: ['list'], resources: ['pods', 'catalogsources'] },
  ];
  const poller = world.adapters({ token: world.cluster.addUser('tenant', rules) });
  world.push(buildImage({ version: '2' }));
  expect(await world.sync({}, poller)).toMatchObject({ action: 'rolled' });
  expect(world.warnings()).toEqual([expect.stringMatching(/--state-namespace.*tenant may not \w+ configmaps/)]);

  world.registry.settings.forgetOldDigests = true;
  world.push(buildImage({ version: '3' }));
  expect(await world.sync({}, poller)).toMatchObject({ verdict: 'unverified', action: 'held' });
  expect(world.started()).toHaveLength(1);
});

test('a catalog made again under the same name inherits no back-off', async () => {
  const world = await oneCatalog();
  world.push(broken('2'));
  await world.sync();
  world.push(buildImage({ version: '1' }));
  await world.cluster.request('DELETE', CATALOG);
  const { metadata } = world.addCatalog({ namespace: 'olm', name: 'main', image: world.image });
  await world.advance(5000);
  await world.advance(5000);
  await world.sync();
  expect(stateOf(world)).toMatchObject({ catalog: { uid: metadata.uid }, events: [] });
  expect(stateOf(world).digests.filter(({ failed }) => failed)).toEqual([]);
});

test.each([
  ['still exists', undefined, true],
  ['is forbidden', { status: 403, body: { kind: 'Status', message: 'forbidden' } }, true],
  ['gives a 500', { status: 500, body: { kind: 'Status', message: 'etcd is down' } }, true],
  ['gives a 404', { status: 404, body: { kind: 'Status', reason: 'NotFound', message: 'not found' } }, false],
])('state is pruned only after a direct 404: a catalog left out of the list %s', async (_, direct, kept) => {
  const world = await oneCatalog();
  await world.sync();
  world.cluster.intercept = ({ resource, verb }) => {
    if (resource !== 'catalogsources') return undefined;
    return verb === 'list' ? { status: 200, body: { items: [] } } : direct;
  };
  await world.sync({ write: false });
  expect(world.stateObject()).toBeDefined();
  await world.sync();
  expect(world.stateObject() !== undefined).toBe(kept);
});

test.each([
  ['long messages', (episode) => ({ ...episode, lastError: 'é'.repeat(10_000) })],
  ['long image names', (episode) => ({ ...episode, runningImageID: 'x'.repeat(20_000) })],
])('state that %s have filled is trimmed, and still backs off', async (_, grow) => {
  const world = await oneCatalog();
  world.push(buildImage({ version: '2' }));
  await world.sync();
  const state = stateOf(world);
  const rolled = state.events.find(({ episode }) => episode);
  const events = Array.from({ length: 50 }, (_, key) => ({ ...rolled, key: `${key}`, episode: grow(rolled.episode) }));
  const full = { ...state, events };
  events[0].message += 'x'.repeat(2 ** 20 - 100 - Buffer.byteLength(JSON.stringify(full)));
  expect((await overwrite(world, JSON.stringify(full))).status).toBe(200);
  world.push(broken('3'));
  expect([(await world.sync()).action, (await world.sync()).action]).toEqual(['failed', 'backoff']);
  expect(Buffer.byteLength(world.stateObject().data['state.json'])).toBeLessThan(800_000);
  expect(episodesOf(stateOf(world)).length).toBeGreaterThan(30);
  const { resourceVersion } = world.stateObject().metadata;
  await world.sync();
  expect(world.stateObject().metadata.resourceVersion).toBe(resourceVersion);
});

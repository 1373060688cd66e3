import { expect, test } from 'vitest';
import { MINUTE } from '../../../lib/base/time.ts';
import { catalogFiles } from '../checks/content.ts';
import { PATH, v1World } from './world.ts';

const BROKEN = { behaviour: 'crash' };
const KINDS = [
  ['by its status', { annotations: { mode: 'roll' } }],
  ['by its lock', { locked: true }],
];

async function started(options) {
  const world = await v1World(options);
  await world.sync();
  const told = [];
  const notifier = { driftAfterMs: 1e9, send: async (notification) => told.push(notification) };
  const history = async (...args) => (await world.run('history', ...args, '-o', 'json')).items;
  return { ...world, told, history, sync: (more = {}) => world.sync(more, { ...world.adapters(), notifier }) };
}

test('a ClusterCatalog is only observed until it opts in', async () => {
  const world = await started({});
  world.push('2');
  expect(await world.sync()).toMatchObject({ mode: 'observe', verdict: 'drifted', action: 'none' });
  const annotationsFor = () => [{ 'catalog-poller/mode': 'roll' }];
  expect((await world.sync({ annotationsFor, write: false })).action).toBe('would-roll');
  expect(world.patches()).toEqual([]);
  expect((await world.sync({ annotationsFor })).action).toBe('rolled');
  expect(world.patches()).toMatchObject([{ subresource: 'status', body: { status: { lastUnpacked: null } } }]);
  expect(world.catalog().metadata.generation).toBe(1);
});

test.each(KINDS)('a roll %s is served, recorded and told, and then nothing is written', async (_, options) => {
  const world = await started(options);
  const digest = world.push('2');
  expect(await world.sync()).toMatchObject({ verdict: 'in-sync', action: 'rolled' });
  expect(world.served()).toBe('2');
  expect(await world.history()).toMatchObject([{ outcome: 'rolled', registryDigest: digest, attempts: 1 }]);
  expect(await world.history('--served')).toMatchObject([{ digest: world.first }, { digest, cause: 'roll' }]);
  expect(world.told).toMatchObject([{ event: 'rolled', kind: 'ClusterCatalog' }]);
  expect(world.log.filter(({ event }) => event === 'roll.finished')).toMatchObject([{ registryDigest: digest }]);

  await world.advance(11 * MINUTE);
  await world.sync();
  world.cluster.requests.length = 0;
  expect((await world.sync()).action).toBe('none');
  expect(world.cluster.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
});

test.each(KINDS)(
  "content that catalogd refuses fails a roll %s, in catalogd's words, and a fix gets through",
  async (_, options) => {
    const world = await started(options);
    world.push('2', BROKEN);
    const words = expect.stringContaining('Retrying: error storing fbc');
    expect(await world.sync()).toMatchObject({ action: 'failed', failure: 'unpack-failed', message: words });
    expect(world.told).toMatchObject([{ event: 'roll-failed', message: words }]);
    const writes = world.patches().length;
    expect((await world.sync()).action).toBe('backoff');
    expect([world.served(), world.patches().length]).toEqual(['1', writes]);

    await world.advance(6 * MINUTE);
    expect((await world.sync()).action).toBe('failed');
    world.push('3');
    expect((await world.sync()).action).toBe('rolled');
    expect(world.served()).toBe('3');
  },
);

test('a locked catalog keeps its content through a restart of catalogd, after a failed roll too', async () => {
  const world = await started({ locked: true });
  world.push('2', BROKEN);
  await world.sync();
  world.cluster.catalogd.restart();
  await world.advance();
  expect([world.served(), world.catalog().spec.source.image.ref]).toEqual(['1', world.at(world.first)]);
});

test.each(KINDS)('a roll %s fails if catalogd never answers', async (_, options) => {
  const world = await started(options);
  const { ref } = world.catalog().spec.source.image;
  world.cluster.paused.add('catalogd');
  world.push('2');
  expect((await world.sync({ waitUntil: 0 })).action).toBe('rolling');
  await world.advance(16 * MINUTE);
  expect(await world.sync()).toMatchObject({ action: 'failed', failure: 'deadline' });
  expect(world.catalog().spec.source.image.ref).toBe(ref);
});

test('a stale mirror of catalogd is asked three times, and then backed off from', async () => {
  const world = await started(KINDS[0][1]);
  world.cluster.catalogd.stale.set(world.tag, world.at(world.first));
  world.push('2');
  expect(await world.sync()).toMatchObject({ action: 'failed', failure: 'node-behind' });
  expect((await world.sync()).action).toBe('backoff');
  expect(world.patches()).toHaveLength(3);
});

test.each(KINDS)("a roll %s goes on after another's write has won the race", async (_, options) => {
  const world = await started(options);
  world.push('2');
  world.cluster.intercept = async ({ verb, resource }) => {
    if (verb !== 'patch' || resource !== 'clustercatalogs') return;
    world.cluster.intercept = undefined;
    await world.cluster.request('PATCH', PATH, { metadata: { labels: { team: 'a' } } });
  };
  expect((await world.sync()).action).toBe('rolled');
});

test.each([
  [...KINDS[0], 'catalog-poller-roll-v1'],
  [...KINDS[1], 'catalog-poller-lock-v1'],
])('a roll %s that is refused names its role', async (_, options, role) => {
  const world = await started(options);
  world.push('2');
  world.cluster.intercept = ({ verb, resource }) =>
    verb === 'patch' && resource === 'clustercatalogs'
      ? { status: 403, body: { kind: 'Status', message: 'User "a" cannot patch resource' } }
      : undefined;
  expect(await world.sync()).toMatchObject({ action: 'failed', message: expect.stringContaining(role) });
  world.cluster.intercept = undefined;
  expect((await world.sync()).action).toBe('rolled');
});

test.each([
  ['a hold', { hold: 'incident' }, { hold: null }],
  ['a window', { window: '0 22 * * 6; 4h; UTC' }, { window: null }],
  ['a delay', { 'roll-after': '1h' }, { 'roll-after': null }],
  ['a gate', { gate: 'manual' }, { gate: null }],
])('%s holds both kinds of roll', async (_, annotations, lifted) => {
  for (const [, options] of KINDS) {
    const world = await started(options);
    await world.annotate(annotations);
    world.push('2');
    expect((await world.sync()).action).toBe('held');
    expect(world.patches()).toEqual([]);
    await world.annotate(lifted);
    expect((await world.sync()).action).toBe('rolled');
  }
});

test('a gate on an unlocked one says that it is not enforced, and a bypass is told', async () => {
  const world = await started({ annotations: { mode: 'roll', gate: 'manual' } });
  world.push('2');
  expect(await world.sync()).toMatchObject({
    enforced: false,
    message: expect.stringMatching(/restart of catalogd or OLM's own poll.*lock clustercatalog\/main/),
  });
  world.cluster.catalogd.restart();
  await world.advance();
  await world.sync();
  expect(world.told.map(({ event }) => event)).toEqual(['gate-held', 'bypassed']);
});

test('clustercatalog/NAME picks that kind', async () => {
  const world = await started({ v0: true });
  world.addCatalog({ namespace: 'olm', name: 'main', image: world.tag });
  await world.advance();
  const asKubectl = await world.run('status', 'clustercatalog.olm.operatorframework.io/main', '-o', 'json');
  expect(asKubectl.items).toMatchObject([{ kind: 'ClusterCatalog' }]);
  for (const kind of ['ClusterCatalog', 'CatalogSource'])
    expect((await world.run('status', `${kind.toLowerCase()}/main`, '-o', 'json')).items).toMatchObject([{ kind }]);
});

test.each(KINDS)(
  "what comes from outside during a roll %s is not credited to that roll's approval",
  async (_, options) => {
    const world = await started(options);
    await world.annotate({ gate: 'manual', approved: world.push('2') });
    world.cluster.paused.add('catalogd');
    await world.sync({ waitUntil: 0 });
    const sneaked = world.push('3');
    if (options.locked)
      await world.cluster.request('PATCH', PATH, { spec: { source: { image: { ref: world.at(sneaked) } } } });
    world.cluster.paused.clear();
    await world.advance();
    expect((await world.sync()).action).toBe('none');
    expect((await world.history('--served')).at(-1)).toMatchObject({
      digest: sneaked,
      cause: options.locked ? 'spec-edit' : 'external',
    });
    expect(world.told.map(({ event }) => event)).toEqual(['bypassed']);
  },
);

/** The spec names a digest that catalogd refuses, and no poller has seen that yet. */
async function failingUnseen() {
  const world = await started({ locked: true });
  const broken = world.push('2', BROKEN);
  await world.sync({ waitUntil: 0 });
  await world.advance();
  return { ...world, broken, ref: () => world.catalog().spec.source.image.ref };
}

test('pin during a failing roll freezes what serves', async () => {
  const world = await failingUnseen();
  world.cluster.intercept = () => world.cluster.tick().then(() => undefined);
  expect((await world.run('pin', 'main')).status).toBe(0);
  await world.sync();
  expect(world.ref()).toBe(world.at(world.first));
});

test('an observed cluster gets no write, and the next failure goes back to what serves', async () => {
  const world = await failingUnseen();
  expect(await world.sync({ maxMode: 'observe' })).toMatchObject({
    action: 'failed',
    message: expect.stringContaining(`Set spec.source.image.ref back to ${world.at(world.first)}`),
  });
  expect(world.ref()).toBe(world.at(world.broken));
  world.push('3', BROKEN);
  await world.sync();
  expect(world.ref()).toBe(world.at(world.first));
});

test('a roll ends unfinished when its catalog is switched off', async () => {
  const world = await started(KINDS[0][1]);
  world.push('2');
  await world.sync({ waitUntil: 0 });
  const switchedOff = { spec: { availabilityMode: 'Unavailable' } };
  await world.cluster.request('PATCH', PATH, switchedOff);
  await world.cluster.request('PATCH', `${PATH}/status`, { status: { resolvedSource: null } });
  expect(await world.sync()).toMatchObject({ action: 'none', reason: 'ignored' });
  expect(world.log.filter(({ event }) => event === 'roll.finished')).toEqual([]);
});

test('two gated catalogs that each drop a package in use do not both roll', async () => {
  const other = catalogFiles('1.0.0');
  const without = { ...other, files: { 'configs/c.json': Object.values(other.files)[0].replaceAll('demo', 'tool') } };
  const world = await started({ locked: true, annotations: { gate: 'impact' }, content: other });
  const { metadata, spec } = world.catalog();
  const second = { name: 'second', annotations: metadata.annotations };
  world.cluster.create('clustercatalogs', { metadata: second, spec: { ...spec, priority: 5 } });
  const source = { sourceType: 'Catalog', catalog: { packageName: 'demo' } };
  world.cluster.create('clusterextensions', { metadata: { name: 'demo' }, spec: { namespace: 'a', source } });
  await world.advance();
  world.push('2', without);
  // The catalog that waits its turn runs the virtual clock while the other's image is read, so the roll may take two passes.
  await world.pass();
  await world.pass();
  const { records } = await world.pass();
  expect(records.filter(({ heldBy }) => heldBy === 'gate')).toHaveLength(1);
  expect(['main', 'second'].flatMap((name) => world.cluster.probe('', name)).sort()).toEqual(['1', '2']);
});

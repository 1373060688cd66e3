import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { MINUTE } from '../../../lib/base/time.ts';
import { ImageReads } from '../../../lib/reconcile/content/image-reads.ts';
import { temporaryFile } from '../../support/command.ts';
import { gated, SAFE } from './gated.ts';

const refusal = (status, message = 'simulated') => ({ status, body: { kind: 'Status', message } });
const isHold = ({ resource, name }) => resource === 'configmaps' && name === 'cluster-hold';
const isStateList = ({ resource, verb }) => resource === 'configmaps' && verb === 'list';
const candidates = (world) =>
  world.cluster
    .list('pods', 'olm', 'catalog-poller/role=candidate')
    .filter(({ metadata }) => !metadata.deletionTimestamp);

/** A Ready candidate, which a pass with no time left has started. */
async function withCandidate(annotations) {
  const world = await gated(annotations);
  world.push('new', SAFE);
  await world.sync({ waitUntil: 0 });
  await world.advance(5000);
  await world.advance(5000);
  expect(candidates(world)).toHaveLength(1);
  return world;
}

test.each([1, Number.POSITIVE_INFINITY])(
  'a cluster hold binds although the state list is refused %s times',
  async (times) => {
    const world = await withCandidate({});
    await world.run('hold', '--all');
    let refused = 0;
    world.cluster.intercept = (request) => (isStateList(request) && refused++ < times ? refusal(403) : undefined);
    expect(await world.sync({}, world.adapters())).toMatchObject({
      action: 'held',
      message: expect.stringContaining('whole cluster'),
    });
    expect(world.served()).toBe('old');
  },
);

test.each([403, 503])('while the hold gives a %s nothing is promoted, and the candidate is kept', async (status) => {
  const world = await withCandidate({});
  world.cluster.intercept = (request) => (isHold(request) ? refusal(status) : undefined);
  expect(await world.sync({ waitUntil: 0 }, world.adapters())).toMatchObject({ action: 'rolling', unchecked: 'hold' });
  expect([world.served(), candidates(world).length]).toEqual(['old', 1]);
  world.cluster.intercept = undefined;
  expect(await world.sync()).toMatchObject({ action: 'rolled', unchecked: null });
  expect(world.podsStarted()).toBe(1);
});

test.each(['surge', 'recreate'])('an unreadable hold starts no %s roll, and exits with 2', async (strategy) => {
  const world = await gated({ strategy });
  world.push('new', SAFE);
  world.cluster.intercept = (request) => (isHold(request) ? refusal(403) : undefined);
  const { status, items } = await world.run('sync', '-o', 'json');
  expect(status).toBe(2);
  expect(items).toMatchObject([
    { verdict: 'drifted', action: 'none', message: expect.stringContaining("hold can't be read") },
  ]);
  expect(world.cluster.requests.filter((r) => r.resource === 'pods' && r.method !== 'GET')).toEqual([]);
});

test('an account that has read its state is not taken for one with no rights', async () => {
  const world = await withCandidate({});
  await world.run('hold', '--all');
  world.cluster.intercept = ({ resource }) => (resource === 'configmaps' ? refusal(403) : undefined);
  expect((await world.pass()).cluster).toMatchObject({ ok: false, reason: 'forbidden' });
  expect(world.served()).toBe('old');
});

test('a hold that is placed while the gate reads the image starts no pod', async () => {
  const world = await gated({ gate: 'impact' });
  world.push('new', SAFE);
  world.registry.intercept = async ({ path }) => void (path.includes('/blobs/') && (await world.run('hold', 'main')));
  expect((await world.sync()).action).toBe('held');
  expect(world.podsStarted()).toBe(0);
});

const EXPIRED = { hold: 'last year', holdUntil: '2020-01-01T00:00:00Z' };
test.each([
  ['the config', [EXPIRED], { hold: 'incident' }],
  ['an earlier entry', [EXPIRED, { hold: 'incident' }], {}],
  ['an annotation', [{ hold: 'incident' }], { 'hold-until': EXPIRED.holdUntil }],
])('a hold that has ended in %s lifts no other', async (_, entries, annotations) => {
  const world = await gated(annotations);
  const catalogs = entries.map((entry) => ({ name: 'main', ...entry }));
  const config = await temporaryFile(
    'fleet.json',
    JSON.stringify({ clusters: [{ name: 'one', mode: 'roll', catalogs }] }),
  );
  world.push('new', SAFE);
  const { items } = await world.run('sync', '--config', config, '--timeout', '0', '-o', 'json');
  expect(items).toMatchObject([{ action: 'held', message: expect.stringContaining('incident') }]);
  const { err } = await world.run('resume', 'main', '--config', config);
  expect(err.includes('By the config file, olm/main is on hold (incident)')).toBe(!annotations.hold);
});

test('a 503 on Subscriptions keeps a Ready candidate, however old, and tells nobody', async () => {
  const world = await withCandidate({ gate: 'impact' });
  const told = [];
  const poller = { ...world.adapters(), notifier: { driftAfterMs: 1e9, send: async ({ event }) => told.push(event) } };
  await world.advance(20 * MINUTE);
  world.cluster.intercept = ({ resource }) => (resource === 'subscriptions' ? refusal(503) : undefined);
  expect(await world.sync({ waitUntil: 0 }, poller)).toMatchObject({ action: 'rolling', unchecked: 'gate' });
  world.cluster.intercept = undefined;
  expect((await world.sync({}, poller)).action).toBe('rolled');
  expect([world.podsStarted(), told]).toEqual([1, ['rolled']]);
});

test('a candidate waits for an unknown check until its deadline, and its content is not blamed', async () => {
  const world = await withCandidate({ gate: 'impact' });
  world.cluster.intercept = ({ resource }) => (resource === 'subscriptions' ? refusal(403) : undefined);
  await world.sync({ waitUntil: 0 });
  await world.advance(16 * MINUTE);
  expect(await world.sync()).toMatchObject({ action: 'none', unchecked: 'gate', failure: null });
  await world.advance(5000);
  expect(candidates(world)).toEqual([]);
  world.cluster.intercept = undefined;
  expect((await world.sync()).action).toBe('rolled');
});

test.each([
  ['approved', 'rolled', ({ digest }) => ({ approved: digest })],
  ['on hold', 'held', () => ({ hold: 'incident' })],
])('an image that is %s is not downloaded', async (_, action, annotations) => {
  const world = await gated({ gate: 'impact' });
  await world.annotate(annotations(world.push('new', SAFE)));
  expect((await world.sync()).action).toBe(action);
  expect(world.blobReads()).toBe(0);
});

/** Sends the image's layers from a server that gives a byte now and then, until `finish`. */
async function drip(world, image) {
  const waiting = [];
  const server = createServer((request, response) => {
    const bytes = world.registry.content.blobs.get(request.url.slice(1));
    let sent = 0;
    const timer = setInterval(() => response.write(bytes.subarray(sent, ++sent)), 2000);
    response.flushHeaders();
    response.on('close', () => clearInterval(timer));
    waiting.push(() => response.end(bytes.subarray(sent)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const layers = JSON.parse(world.registry.content.manifest('index', image.digest).bytes).layers.map(
    ({ digest }) => digest,
  );
  world.registry.intercept = ({ path }) => {
    const layer = layers.find((digest) => path.endsWith(digest));
    return layer && { status: 307, headers: { location: `http://127.0.0.1:${server.address().port}/${layer}` } };
  };
  return {
    downloads: () => waiting.length,
    finish() {
      world.registry.intercept = undefined;
      for (const end of waiting) end();
    },
  };
}

test('sync returns although a layer drips, and approve releases the image', async () => {
  const world = await gated({ gate: 'impact' });
  await drip(world, world.push('new', SAFE));
  const { status, items } = await world.run('sync', '--timeout', '1s', '-o', 'json');
  expect([status, items]).toMatchObject([
    2,
    [{ unchecked: 'gate', message: expect.stringContaining('not read in time') }],
  ]);
  expect((await world.run('approve', 'main')).status).toBe(0);
  expect((await world.sync()).action).toBe('rolled');
});

test("the daemon's read goes on between passes, and the next tick takes its result", async () => {
  const world = await gated({ gate: 'impact' });
  const layers = await drip(world, world.push('new', SAFE));
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const daemon = { ...world.adapters(), reads: new ImageReads(stop.signal) };
  const tick = () => world.sync({ due: () => false }, daemon);
  expect(await world.sync({}, daemon)).toMatchObject({
    unchecked: 'gate',
    message: expect.stringContaining('still being read'),
  });
  expect((await tick()).unchecked).toBe('gate');
  expect(layers.downloads()).toBe(1);
  layers.finish();
  await vi.waitFor(async () => expect((await tick()).action).toBe('rolled'), 30_000);
});

test('a read is cut off after ten minutes', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const endless = (signal) => once(signal, 'abort').then(() => Promise.reject(new Error('aborted')));
  const read = new ImageReads().read({ who: 'main', key: 'key', source: 'a', waitMs: 60 * MINUTE }, endless);
  const refused = expect(read).rejects.toThrow('not read within 10m');
  await vi.advanceTimersByTimeAsync(10 * MINUTE);
  await refused;
});

test("a cluster hold whose end can't be read does not end", async () => {
  const world = await gated({});
  world.cluster.create('configmaps', {
    metadata: { namespace: 'catalog-poller', name: 'cluster-hold' },
    data: { until: 'Dec 31' },
  });
  world.push('new', SAFE);
  expect((await world.sync()).action).toBe('held');
});

test('a switchover does not wait for the download of the next push', async () => {
  const world = await withCandidate({ gate: 'impact' });
  await world.sync({ waitUntil: 0 });
  const layers = await drip(world, world.push('newer', SAFE));
  await world.advance(20_000);
  expect(await world.sync({ waitUntil: 0 })).toMatchObject({ action: 'rolling', unchecked: null });
  await world.advance();
  expect([world.served(), layers.downloads()]).toEqual(['new', 0]);
});

test('a failed check as its delay ends does not make a catalog wait for its interval', async () => {
  const world = await gated({ 'roll-after': '1h' });
  world.push('new', SAFE);
  await world.sync();
  await world.advance(60 * MINUTE);
  world.registry.intercept = () => ({ status: 503 });
  expect((await world.sync({ due: () => false })).verdict).toBe('error');
  world.registry.intercept = undefined;
  expect((await world.sync({ due: () => false })).action).toBe('rolled');
});

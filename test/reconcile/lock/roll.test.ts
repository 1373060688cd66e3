import { expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../../lib/base/time.ts';
import { jobCovers } from '../../../lib/reconcile/jobs.ts';
import { lockedCatalog } from './locked.ts';

const forbidden = { status: 403, body: { message: 'User "u" cannot patch resource "catalogsources"' } };

test.each([false, true])(
  'a push is proved, written to the spec and handed over (extractContent: %s)',
  async (extractContent) => {
    const world = await lockedCatalog({}, { catalog: { extractContent } });
    const digest = world.push('2');
    expect(await world.sync({ write: false })).toMatchObject({ action: 'would-roll', mode: 'roll', target: digest });
    expect(await world.sync()).toMatchObject({
      verdict: 'in-sync',
      action: 'rolled',
      follow: world.tag,
      target: digest,
      enforced: true,
    });
    expect([world.image(), world.served()]).toEqual([world.at(digest), '2']);
    expect(
      world.log.filter(({ event, step }) => event === 'roll.step' && step !== 'wait').map(({ step }) => step),
    ).toEqual([...['create', 'commit', 'promote', 'retire', 'delete', 'finish']]);
    await world.advance(MINUTE);
    expect(world.pods()).toMatchObject([{ metadata: { annotations: { 'catalog-poller/roll-digest': digest } } }]);
    expect(await world.sync()).toMatchObject({ health: 'healthy' });
    expect(world.told).toMatchObject([{ event: 'rolled' }]);

    world.cluster.requests.length = 0;
    await world.sync();
    expect(world.writes()).toEqual([]);
  },
);

test.each([
  ['held', { gate: 'manual' }, {}, 'held'],
  ['broken', {}, { behaviour: 'crash' }, 'failed'],
])('with a %s image at the tag, a restart brings back the same content', async (_, annotations, traits, action) => {
  const world = await lockedCatalog(annotations);
  world.push('2', traits);
  expect((await world.sync()).action).toBe(action);
  await world.restart();
  expect([world.served(), world.image()]).toEqual(['1', world.at(world.first)]);
});

test('a poller that dies after any write is followed by one that finishes', async () => {
  for (let last = 1, finished = false; !finished; last++) {
    const world = await lockedCatalog();
    const digest = world.push('2');
    const killer = new AbortController();
    let writes = 0;
    world.cluster.intercept = ({ method, dryRun }) => {
      if (writes >= last) killer.abort();
      if (killer.signal.aborted) return 'reset';
      writes += Number(method !== 'GET' && !dryRun);
    };
    await world.sync({ stopWaiting: killer.signal }, world.adapters({ signal: killer.signal }));
    finished = !killer.signal.aborted;
    world.cluster.intercept = undefined;
    await world.sync();
    await world.settle();
    expect([world.image(), world.served(), world.pods().length], `after write ${last}`).toEqual([
      world.at(digest),
      '2',
      1,
    ]);
    expect(world.stretches().map(({ cause }) => cause)).toEqual(['first-seen', 'roll']);
  }
});

test('three pollers start one pod and change the spec once', async () => {
  const world = await lockedCatalog();
  world.push('2');
  await Promise.all([1, 2, 3].map(() => world.sync({}, world.adapters())));
  const done = world.writes().filter(({ status }) => status < 300);
  expect(done.filter(({ resource, method }) => resource === 'pods' && method === 'POST')).toHaveLength(1);
  expect(done.filter(({ resource, body }) => resource === 'catalogsources' && body.spec)).toHaveLength(1);
  expect(world.served()).toBe('2');
});

test('a hold that comes between the last look and the change of the spec stops it', async () => {
  const world = await lockedCatalog();
  world.push('2');
  world.cluster.intercept = async ({ verb, resource, dryRun }) =>
    void (verb === 'patch' && resource === 'catalogsources' && !dryRun && (await world.annotate({ hold: 'stop' })));
  expect((await world.sync()).action).toBe('held');
  expect(world.image()).toBe(world.at(world.first));
});

test('without the right to patch the spec no pod is started, and the role is named', async () => {
  const world = await lockedCatalog();
  world.push('2');
  world.cluster.intercept = ({ verb, resource }) =>
    verb === 'patch' && resource === 'catalogsources' ? forbidden : undefined;
  expect(await world.sync()).toMatchObject({
    failure: 'forbidden',
    message: expect.stringContaining('catalog-poller-lock'),
  });
  expect(world.writes().filter(({ resource }) => resource === 'pods')).toEqual([]);
});

test('an API server that knows no sleeping hook gets a candidate without one', async () => {
  const world = await lockedCatalog();
  world.push('2');
  const invalid = { status: 422, body: { message: 'spec.containers[0].lifecycle.preStop: Required value' } };
  world.cluster.intercept = ({ body }) => (body?.spec?.containers?.[0].lifecycle ? invalid : undefined);
  expect((await world.sync()).action).toBe('rolled');
});

test('a push hook for the followed tag makes it due', async () => {
  const world = await lockedCatalog({ follow: 'latest' });
  world.push('2');
  const due =
    (tag) =>
    ({ image }) =>
      jobCovers({ kind: 'push', hints: [{ registry: null, repository: 'index', tag }] }, image, 0);
  expect(await world.sync({ due: due('other') })).toBeUndefined();
  expect((await world.sync({ due: due('latest') })).action).toBe('rolled');
});

test.each([
  ['no reference!', 'not an image reference'],
  ['elsewhere.test/index:latest', 'another repository'],
  [`r.test/index@sha256:${'a'.repeat(64)}`, 'names a digest'],
])('the follow %j is an error, and nothing rolls', async (follow, cause) => {
  const world = await lockedCatalog({ follow, mode: 'roll' });
  world.push('2');
  expect(await world.sync()).toMatchObject({
    verdict: 'error',
    reason: 'invalid-annotation',
    message: expect.stringContaining(cause),
  });
  expect(world.served()).toBe('1');
});

test.each([
  [{ 'olm.catalogImageTemplate': 'a.test/index:v1' }, 'OLM rewrites spec.image'],
  [{ 'catalog-poller/strategy': 'recreate' }, 'needs the surge strategy'],
])('with %j the lock does not move', async (annotations, cause) => {
  const world = await lockedCatalog();
  await world.edit({ metadata: { annotations } });
  world.push('2');
  expect(await world.sync()).toMatchObject({ action: 'held', waitingFor: expect.stringContaining(cause) });
});

test.each(['after', 'during'])(
  'a spec that is put back twice, %s the roll, is left alone until an approval',
  async (when) => {
    const world = await lockedCatalog();
    const digest = world.push('2');
    const putBack = () => world.edit({ spec: { image: world.at(world.first) } });
    world.cluster.intercept = async () =>
      void (when === 'during' && world.image() !== world.at(world.first) && (await putBack()));
    for (const _ of [1, 2, 3]) {
      await world.sync();
      await putBack();
      await world.settle();
    }
    expect(await world.sync()).toMatchObject({
      action: 'held',
      message: expect.stringContaining('reverted spec.image twice'),
    });
    expect(
      world
        .writes()
        .filter(({ resource, status, body }) => resource === 'catalogsources' && body.spec && status === 200),
    ).toHaveLength(2);
    expect(world.told.filter(({ event }) => event === 'put-back')).toHaveLength(1);

    world.cluster.intercept = undefined;
    await world.approve(digest);
    expect((await world.sync()).action).toBe('rolled');
  },
);

test('in mode observe, the change to commit is told once its checks pass', async () => {
  const world = await lockedCatalog({ mode: 'observe', gate: 'manual' });
  const digest = world.push('2');
  expect(await world.sync()).toMatchObject({
    action: 'none',
    target: digest,
    waitingFor: expect.stringContaining('manual gate'),
  });
  await world.approve(digest);
  await world.sync();
  expect(await world.sync()).toMatchObject({ action: 'none', target: digest, waitingFor: null });
  await world.edit({ spec: { image: world.at(digest) } });
  await world.settle();
  await world.sync();
  expect(world.told).toMatchObject([
    { event: 'gate-held' },
    { event: 'change-proposed', target: digest, message: expect.stringContaining(world.at(digest)) },
  ]);
  expect(world.writes().filter(({ resource }) => ['pods', 'catalogsources'].includes(resource))).toEqual([]);
});

test('a digest that the registry forgets is reported once, while the pod still serves', async () => {
  const world = await lockedCatalog({ gate: 'manual' }, { registry: { forgetOldDigests: true } });
  expect((await world.sync()).digestMissing).toBe(false);
  world.push('2');
  await world.sync();
  expect(await world.sync()).toMatchObject({
    digestMissing: true,
    serving: true,
    message: expect.stringContaining('no longer has'),
  });
  expect(world.told.filter(({ event }) => event === 'digest-missing')).toHaveLength(1);
  world.registry.intercept = () => ({ status: 503 });
  expect((await world.sync()).digestMissing).toBeNull();
});

test.each([
  [false, 'none'],
  [true, 'rolled'],
])(
  'a new manifest over the same content rolls only if the registry forgets the old (%s)',
  async (forgetOldDigests, action) => {
    const world = await lockedCatalog({ gate: 'manual' }, { registry: { forgetOldDigests } });
    world.push('1', { annotations: { signed: 'yes' } });
    expect(await world.sync()).toMatchObject({ verdict: 'in-sync', action, digestMissing: false });
  },
);

test('content that crashes after its roll is rolled back, past the gate and the window, and not tried again', async () => {
  const world = await lockedCatalog({ gate: 'manual', window: '0 0 * * *; 1m; UTC' });
  const bad = world.push('2', { behaviour: 'crash-after:90' });
  await world.approve(bad);
  expect((await world.sync()).action).toBe('rolled');
  await world.advance(2 * MINUTE);

  expect(await world.tick()).toMatchObject({ action: 'backoff', failure: 'rolled-back', serving: true });
  expect([world.image(), world.served()]).toEqual([world.at(world.first), '1']);
  expect(world.told.filter(({ event }) => event === 'rolled-back')).toMatchObject([
    { message: expect.stringContaining(bad) },
  ]);
  expect(world.stretches().map(({ cause }) => cause)).toEqual(['first-seen', 'approval', 'rollback']);
  await world.advance(48 * HOUR);
  expect((await world.sync()).action).toBe('backoff');

  await world.approve(bad, { now: true });
  expect((await world.sync()).action).toBe('rolled');
});

test('a rollback needs no registry, and waits for a hold', async () => {
  const world = await lockedCatalog();
  world.push('2', { behaviour: 'crash-after:25' });
  await world.sync();
  await world.annotate({ hold: 'hands off' });
  await world.advance(MINUTE);
  expect((await world.tick()).action).toBe('held');
  await world.advance(HOUR);
  await world.annotate({ hold: null });
  world.registry.intercept = () => ({ status: 404 });
  await world.tick();
  expect(world.served()).toBe('1');
});

test('neither a restart during the watch nor a crash after it is rolled back', async () => {
  const world = await lockedCatalog();
  const digest = world.push('2', { behaviour: 'crash-after:900' });
  await world.sync();
  await world.restart();
  await world.tick();
  await world.advance(10 * MINUTE);
  await world.tick();
  expect(await world.tick()).toBeUndefined();
  await world.advance(5 * MINUTE);
  await world.sync();
  expect(world.image()).toBe(world.at(digest));
});

test('a rollback to content that was replaced during its own watch goes further if that crashes too', async () => {
  const world = await lockedCatalog();
  for (const version of ['2', '3']) {
    world.push(version, { behaviour: 'crash-after:120' });
    await world.sync();
  }
  const served = [];
  for (const _ of [1, 2]) {
    await world.advance(130_000);
    await world.tick();
    served.push(world.served());
  }
  expect(served).toEqual(['2', '1']);
});

test.each([
  ['during the watch', MINUTE],
  ['at a first look days later', 72 * HOUR],
])('a lost node %s is not blamed on the content', async (_, after) => {
  const world = await lockedCatalog();
  const digest = world.push('2');
  await world.sync();
  await world.advance(after);
  await world.cluster.request('PATCH', `/api/v1/namespaces/olm/pods/${world.pods()[0].metadata.name}/status`, {
    status: { conditions: [{ type: 'Ready', status: 'False' }] },
  });
  expect((await world.tick()).serving).toBe(false);
  expect(world.image()).toBe(world.at(digest));
});

test('neither an observing poller nor a replaced catalog makes it forget a crash', async () => {
  const world = await lockedCatalog();
  world.push('2', { behaviour: 'crash-after:90' });
  await world.sync();
  await world.sync({ maxMode: 'observe' });
  await world.advance(2 * MINUTE);
  await world.tick();
  expect(world.served()).toBe('1');
  await world.remove();
  world.addCatalog(world.manifest);
  await world.settle();
  expect((await world.sync()).action).toBe('backoff');
});

import { expect, test } from 'vitest';
import { catalogFiles } from './content.ts';
import { gated, SAFE, STRANDING } from './gated.ts';

test('the impact gate lets an upgrade through, and records it in the episode', async () => {
  const world = await gated({ gate: 'impact' });
  world.push('new', SAFE);
  expect(await world.sync()).toMatchObject({ action: 'rolled', impact: { result: 'safe' } });
  const [episode] = (await world.run('history', '-o', 'json')).items;
  expect(episode.impact.summary).toMatch(/ops\/demo.*2\.0\.0/);
});

test('a push that strands a Subscription is held, read once, told once, and rolled after approve', async () => {
  const world = await gated({ gate: 'impact' });
  const told = [];
  const notifier = { driftAfterMs: 1e9, send: async (notification) => told.push(notification) };
  const sync = () => world.sync({}, { ...world.adapters(), notifier });
  const { digest } = world.push('new', STRANDING);

  expect(await sync()).toMatchObject({ action: 'held', impact: { result: 'harmful', digest } });
  const reads = world.blobReads();
  world.cluster.requests.length = 0;
  expect((await sync()).message).toMatch(/ops\/demo.*approve/);
  expect(world.cluster.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
  expect(told).toMatchObject([{ event: 'gate-held', message: expect.stringContaining('ops/demo') }]);

  expect(await world.run('approve', 'main')).toMatchObject({ status: 0, err: expect.stringContaining('restart') });
  expect((await sync()).action).toBe('rolled');
  expect(world.served()).toBe('new');
  expect(reads).toBeGreaterThan(0);
  expect(world.blobReads()).toBe(reads);
});

test.each([
  ['invalid content', catalogFiles('1.0.0', '1.0.0'), 'harmful', 'invalid'],
  ['an image with no catalog', {}, 'unknown', "can't be evaluated"],
])('the impact gate holds %s', async (_, content, result, words) => {
  const world = await gated({ gate: 'impact' });
  world.push('new', content);
  expect(await world.sync()).toMatchObject({
    action: 'held',
    impact: { result, summary: expect.stringContaining(words) },
  });
  expect(world.podsStarted()).toBe(0);
});

test("a manual gate gives the lack of approval as its reason, not an impact that can't be evaluated", async () => {
  const world = await gated({ gate: 'manual' });
  world.push('new', {});
  const { message, waitingFor } = await world.sync();
  expect(message).toContain('because its manual gate awaits an approval.');
  expect(waitingFor).toMatch(/^its manual gate awaits an approval.*for information only: it can't be evaluated/);
});

test("the impact gate waits while Subscriptions can't be listed", async () => {
  const world = await gated({ gate: 'impact' });
  world.push('new', SAFE);
  world.cluster.intercept = ({ resource }) => (resource === 'subscriptions' ? { status: 500 } : undefined);
  expect(await world.sync()).toMatchObject({ action: 'none', unchecked: 'gate', impact: { result: 'unknown' } });
  expect(world.podsStarted()).toBe(0);
  world.cluster.intercept = undefined;
  expect((await world.sync()).action).toBe('rolled');
});

test('a Subscription made while the candidate starts still stops the promotion', async () => {
  const world = await gated({ gate: 'impact' });
  await world.cluster.request('DELETE', '/apis/operators.coreos.com/v1alpha1/namespaces/ops/subscriptions/demo');
  world.push('new', STRANDING);
  world.onCandidate(() => world.subscribe('late', '1.0.0'));
  expect(await world.sync()).toMatchObject({ action: 'held', message: expect.stringContaining('late/demo') });
  expect(world.served()).toBe('old');
});

test.each([
  ['and stays there', false],
  ['and back, to a registry that forgets', true],
])('if the tag moves after approve %s, the candidate is not promoted', async (_, back) => {
  const world = await gated({ gate: 'manual' });
  world.registry.settings.forgetOldDigests = back;
  world.push('approved', SAFE);
  expect((await world.sync()).action).toBe('held');
  await world.run('approve', 'main');
  world.onCandidate(() => {
    world.push('sneaked', SAFE);
    if (!back) return;
    world.cluster.node.freeze(`${world.registry.host}/index:latest`);
    world.push('approved', SAFE);
  });

  expect(await world.sync()).toMatchObject(back ? { action: 'failed', failure: 'unapproved' } : { action: 'held' });
  expect(world.podsStarted()).toBe(1);
  expect(world.served()).toBe('old');
});

test('an approval covers a new manifest over the same content', async () => {
  const world = await gated({ gate: 'manual' });
  world.push('new', SAFE);
  await world.sync();
  await world.run('approve', 'main');
  world.push('new', SAFE, { annotations: { signed: 'yes' } });
  expect((await world.sync()).action).toBe('rolled');
});

test('approve refuses a digest that the tag has left, named or last reported', async () => {
  const world = await gated({ gate: 'manual' });
  const { digest } = world.push('reviewed', SAFE);
  await world.sync();
  const newer = world.push('newer', SAFE);

  for (const args of [[], [digest]]) {
    expect(await world.run('approve', 'main', ...args)).toMatchObject({
      status: 2,
      err: expect.stringContaining('Nothing was approved'),
    });
  }
  expect((await world.run('approve', 'main', newer.digest.slice(7, 19), '-o', 'json')).items[0].approved).toBe(
    newer.digest,
  );
});

test('a gate with another strategy holds, approved or not', async () => {
  const world = await gated({ gate: 'manual', strategy: 'recreate' });
  world.push('new', SAFE);
  await world.run('approve', 'main');
  expect(await world.sync()).toMatchObject({ action: 'held', message: expect.stringContaining('needs the surge') });
});

test('history shows new content that came from outside between two checks', async () => {
  const world = await gated({ gate: 'manual' });
  world.push('new', SAFE);
  const [{ metadata }] = world.cluster.list('pods', 'olm');
  await world.cluster.request('DELETE', `/api/v1/namespaces/olm/pods/${metadata.name}`);
  await world.advance();
  await world.advance(5000);
  await world.sync();
  await world.sync();
  expect((await world.run('history', '-o', 'json')).items).toMatchObject([{ outcome: 'rolled-externally' }]);
});

test('each digest that a gate holds is told, also one pushed after an approval', async () => {
  const world = await gated({ gate: 'manual' });
  const told = [];
  const notifier = { driftAfterMs: 1e9, send: async ({ message }) => told.push(message) };
  const sync = () => world.sync({}, { ...world.adapters(), notifier });
  const first = world.push('reviewed', SAFE);
  await sync();
  await world.run('approve', 'main');
  const second = world.push('newer', STRANDING);
  await sync();
  await sync();
  expect(told).toEqual([expect.stringContaining(first.digest), expect.stringContaining(second.digest)]);
});

test("a roll is not told with an earlier push's impact", async () => {
  const world = await gated({ gate: 'impact' });
  const told = [];
  const notifier = { driftAfterMs: 1e9, send: async (notification) => told.push(notification) };
  const sync = () => world.sync({}, { ...world.adapters(), notifier });
  world.push('bad', STRANDING);
  await sync();
  await world.cluster.request('PATCH', '/apis/operators.coreos.com/v1alpha1/namespaces/olm/catalogsources/main', {
    metadata: { annotations: { 'catalog-poller/gate': null } },
  });
  world.push('good', SAFE);
  await sync();
  expect(told.at(-1)).toMatchObject({ event: 'rolled', message: expect.not.stringContaining('Impact') });
});

test('a redirect loop in front of the layers is not remembered as the content being unreadable', async () => {
  const world = await gated({ gate: 'impact' });
  world.push('new', SAFE);
  world.registry.intercept = ({ path }) =>
    path.includes('/blobs/') ? { status: 307, headers: { location: path } } : undefined;
  expect((await world.sync()).impact).toMatchObject({
    result: 'unknown',
    summary: expect.stringContaining('redirected'),
  });
  world.registry.intercept = undefined;
  expect((await world.sync()).action).toBe('rolled');
});

test('approve promises no roll for a catalog that is only observed', async () => {
  const world = await gated({ gate: 'manual', mode: 'observe' });
  world.push('new', SAFE);
  expect((await world.run('approve', 'main')).out).toContain("The catalog's mode is observe, so it is not rolled");
});

import { expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../../lib/base/time.ts';
import { sightingsOf } from '../../../lib/domain/state/digests.ts';
import { advanceLock } from '../../../lib/domain/state/lock-state.ts';
import { lockedCatalog } from './locked.ts';

test('rollAfter delivers a tag that moves more often than the delay', async () => {
  const world = await lockedCatalog({ 'roll-after': '1h' });
  const served = [];
  for (let version = 2; version <= 7; version++) {
    world.push(`${version}`);
    await world.sync();
    served.push(world.served());
    await world.advance(25 * MINUTE);
  }
  expect(served).toEqual(['1', '1', '1', '2', '3', '4']);
});

test('a digest that waits is not the target, and its time wakes the catalog', async () => {
  const world = await lockedCatalog({ 'roll-after': '1h' });
  const digest = world.push('2');
  expect(await world.sync()).toMatchObject({
    action: 'held',
    target: world.first,
    registryDigest: digest,
    rollsAt: expect.any(String),
  });
  await world.advance(HOUR);
  expect(await world.tick()).toMatchObject({ action: 'rolled', target: digest });
});

test('a digest that the tag has gone back from is withdrawn', async () => {
  const world = await lockedCatalog({ 'roll-after': '1h' });
  for (const version of ['2', '3', '2']) {
    world.push(version);
    await world.sync();
  }
  await world.advance(2 * HOUR);
  await world.sync();
  expect(world.served()).toBe('2');
});

test('a ripe digest that the registry has lost is passed over', async () => {
  const world = await lockedCatalog({ 'roll-after': '1h' });
  world.push('2');
  await world.sync();
  const lost = world.push('3');
  await world.sync();
  await world.advance(HOUR);
  world.push('4');
  world.registry.content.delete('index', lost);
  await world.sync();
  expect(world.served()).toBe('2');
});

test('an approval takes a digest that the tag has left, once, and still waits for the delay', async () => {
  const world = await lockedCatalog({ gate: 'manual', 'roll-after': '10m' });
  const reviewed = world.push('2');
  await world.sync();
  world.push('3');
  await world.approve(reviewed);
  expect(await world.sync()).toMatchObject({ action: 'held', target: reviewed });
  await world.advance(10 * MINUTE);
  await world.sync();
  expect(world.served()).toBe('2');

  await world.annotate({ gate: null });
  await world.advance(10 * MINUTE);
  await world.sync();
  await world.sync();
  expect(world.served()).toBe('3');
});

test.each([true, false])(
  'approve --now passes the delay and the window, but not a hold (locked: %s)',
  async (locked) => {
    const world = await lockedCatalog(
      { 'roll-after': '24h', window: '0 3 * * *; 1h; UTC', hold: 'freeze' },
      { locked },
    );
    await world.approve(world.push('2'), { now: true, reason: 'CVE' });
    expect((await world.sync()).action).toBe('held');
    await world.annotate({ hold: null });
    expect((await world.sync()).action).toBe('rolled');
    expect(world.stretches().at(-1)).toMatchObject({ cause: 'emergency', by: 'admin', reason: 'CVE' });
  },
);

test.each(['latest', 'hotfix'])('a delay never leads back from an emergency fix at the tag %s', async (tag) => {
  const world = await lockedCatalog({ 'roll-after': '1h' });
  world.push('2');
  await world.sync();
  await world.approve(world.push('3', {}, tag), { now: true });
  await world.sync();
  await world.advance(2 * HOUR);
  await world.sync();
  expect(world.served()).toBe('3');
});

test('an approved digest that fails blocks no later push, and does not come back', async () => {
  const world = await lockedCatalog();
  await world.approve(world.push('2', { behaviour: 'crash' }));
  expect((await world.sync()).action).toBe('failed');
  world.push('3');
  expect((await world.sync()).action).toBe('rolled');
  await world.advance(5 * HOUR);
  expect(await world.sync()).toMatchObject({ verdict: 'in-sync', action: 'none' });
});

test('an old approval does not lead back after the state is lost', async () => {
  const world = await lockedCatalog();
  await world.approve(world.push('2'));
  await world.sync();
  await world.advance(2 * HOUR);
  world.push('3');
  await world.sync();
  await world.cluster.request('DELETE', '/api/v1/namespaces/catalog-poller/configmaps/catalogsource.olm.main');
  await world.sync();
  expect(world.served()).toBe('3');
});

test('a pin wins over an approval and the tag, and without it the checks apply again', async () => {
  const world = await lockedCatalog({ gate: 'manual' });
  const pinned = world.at(world.first);
  await world.annotate({ pinned: JSON.stringify({ original: pinned, pinned }) });
  await world.approve(world.push('2'), { now: true });
  expect(await world.sync()).toMatchObject({ reason: 'pinned', action: 'none', target: world.first });
  await world.annotate({ pinned: null, approved: null });
  expect((await world.sync()).action).toBe('held');
});

test('sightings are bounded, and the oldest that waits is kept', () => {
  const facts = { view: {}, lock: { digest: 'serving' }, policy: { approved: null }, deadlineMs: 0 };
  let state = advanceLock({ digests: [] }, { ...facts, tagDigest: 'serving', now: 0 });
  for (let push = 1; push <= 2000; push++)
    state = advanceLock(state, { ...facts, tagDigest: `${push}`, now: push * MINUTE });
  const pushes = sightingsOf(state.digests)
    .slice(1)
    .map(({ digest }) => Number(digest));
  expect([pushes.length, pushes.at(-1)]).toEqual([199, 2000]);
  expect(Math.max(...pushes.map((push, index) => push - (pushes[index - 1] ?? 0)))).toBeLessThan(30);
});

test('an approval is not spent by a roll that landed before it, unseen', async () => {
  const world = await lockedCatalog();
  const rolled = world.push('2');
  const killer = new AbortController();
  world.cluster.intercept = () => void (world.image() === world.at(rolled) && killer.abort());
  await world.sync({ stopWaiting: killer.signal }, world.adapters({ signal: killer.signal }));
  await world.approve(world.push('3', {}, 'hotfix'), { now: true });
  await world.sync();
  expect(world.stretches().map(({ cause }) => cause)).toContain('emergency');
});

test('a broken push does not keep an earlier ripe one from arriving', async () => {
  const world = await lockedCatalog({ 'roll-after': '1h' });
  world.push('2');
  await world.sync();
  world.push('3', { behaviour: 'crash' });
  await world.sync();
  await world.advance(2 * HOUR);
  await world.sync();
  await world.sync();
  expect(world.served()).toBe('2');
});

test('a tag that goes back to the serving content under a new digest withdraws what came between', async () => {
  const world = await lockedCatalog({ 'roll-after': '1h' });
  world.push('2');
  await world.sync();
  await world.advance(30 * MINUTE);
  world.push('1', { annotations: { rebuilt: 'yes' } });
  await world.sync();
  await world.advance(40 * MINUTE);
  await world.sync();
  expect(world.served()).toBe('1');
});

test('an approval that Git has overtaken is not proposed', async () => {
  const world = await lockedCatalog({ mode: 'observe' });
  await world.approve(world.push('2'));
  await world.sync();
  const newer = world.push('3');
  await world.edit({ spec: { image: world.at(newer) } });
  await world.settle();
  expect((await world.sync()).target).toBe(newer);
});

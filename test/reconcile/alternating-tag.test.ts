import { describe, expect, test } from 'vitest';
import { MINUTE } from '../../lib/base/time.ts';
import { checkSteady } from '../../lib/domain/checks/steady.ts';
import { commandOn } from '../support/command.ts';
import { lockedCatalog } from './lock/locked.ts';
import { v1World } from './v1/world.ts';

const FORBIDDEN = { status: 403, body: { kind: 'Status', message: 'User "a" cannot patch resource' } };

const withStrategy = (strategy) => lockedCatalog({ strategy }, { locked: false, catalog: { pollInterval: '240m' } });

const started = ({ cluster }) =>
  cluster.requests.filter(({ verb, resource, dryRun }) => verb === 'create' && resource === 'pods' && !dryRun).length;

/** Each request for the tag is answered with the next push, as by replicas that disagree. */
function alternate(world, pushes) {
  let asked = 0;
  world.registry.intercept = ({ path }) => {
    if (path.endsWith('/latest')) world.push(...[pushes[asked++ % pushes.length]].flat());
  };
}

/** Starts a candidate for version 2, and gives it up for the version that serves. */
async function pushAndRevert(world, times, pause = 0) {
  for (let time = 0; time < times; time++) {
    world.push('2');
    await world.sync({ waitUntil: 0 });
    world.push('1');
    await world.sync();
    await world.advance(pause);
  }
}

async function expectSeventhHeld(world) {
  const outcomes = [];
  for (const version of '2121212') {
    world.push(version);
    const { heldBy, action } = await world.sync();
    outcomes.push(heldBy ?? action);
  }
  expect(outcomes).toEqual([...Array(6).fill('rolled'), 'steady']);
}

test.each([
  ['21', false, 3],
  ['21', true, 3],
  ['23', false, 6],
  ['23', true, 6],
  ['2211', false, 6],
])('a tag that answers %s in turn (locked: %s) starts at most %i pods', async (versions, locked, most) => {
  const world = await lockedCatalog({}, { locked });
  alternate(world, [...versions]);
  for (let pass = 0; pass < 8; pass++) await world.sync();
  expect(started(world)).toBeGreaterThan(0);
  expect(started(world)).toBeLessThanOrEqual(most);
  expect(world.pods()).toHaveLength(1);
});

describe.each([false, true])('locked: %s', (locked) => {
  test('the fourth time is held and explained, and rolls at the tick after the time that it names', async () => {
    const world = await lockedCatalog({}, { locked });
    await pushAndRevert(world, 3);
    const digest = world.push('2');
    const record = await world.sync();
    expect(record).toMatchObject({ action: 'held', heldBy: 'steady', failure: null });
    expect(record.message).toContain(`3 rolls to ${digest.slice(7, 19)} began within 10m`);
    expect(started(world)).toBe(3);

    const writes = () => world.cluster.requests.filter(({ method }) => method !== 'GET').length;
    const before = writes();
    expect((await world.sync()).rollsAt).toBe(record.rollsAt);
    expect(writes()).toBe(before);

    await world.advance(Date.parse(record.rollsAt) - world.clock.now());
    expect((await world.tick()).action).toBe('rolled');
    expect(world.served()).toBe('2');
  });

  test('another image rolls at once', async () => {
    const world = await lockedCatalog({}, { locked });
    await pushAndRevert(world, 4);
    world.push('3');
    expect((await world.sync()).action).toBe('rolled');
  });

  test('an approval brings the held image in, even from a clock that is behind', async () => {
    const world = await lockedCatalog({}, { locked });
    await pushAndRevert(world, 4);
    await world.approve(world.push('2'), { at: new Date(world.clock.now() - 5 * MINUTE).toISOString() });
    await world.sync();
    expect(world.served()).toBe('2');
  });

  test('approve --now does not lift the limit for good', async () => {
    const world = await lockedCatalog({}, { locked });
    await world.approve(world.push('2'), { now: true });
    alternate(world, ['2', '1']);
    for (let pass = 0; pass < 4; pass++) await world.sync();
    expect(started(world)).toBeGreaterThan(0);
    expect(started(world)).toBeLessThanOrEqual(6);
  });

  test('a tag that alternated under a hold rolls once the hold ends', async () => {
    const world = await lockedCatalog({ hold: 'wait' }, { locked });
    await pushAndRevert(world, 5);
    world.push('2');
    await world.annotate({ hold: null });
    expect((await world.sync()).action).toBe('rolled');
  });

  test('reverts that are far apart hold nothing, and are forgotten', async () => {
    const world = await lockedCatalog({}, { locked });
    await pushAndRevert(world, 6, 4 * MINUTE);
    expect(started(world)).toBe(6);
    const { data } = world.cluster.get('configmaps', 'catalog-poller', 'catalogsource.olm.main');
    expect(JSON.parse(data['state.json']).digests.flatMap(({ attempts }) => attempts ?? [])).toHaveLength(3);
  });

  test('a ClusterCatalog has the same limit', async () => {
    await expectSeventhHeld(await v1World({ locked, annotations: { mode: 'roll' } }));
  });

  test('new manifests over one content hold nothing', async () => {
    const world = await lockedCatalog({}, { locked });
    for (const build of 'abcde') {
      world.push('2', { annotations: { build }, behaviour: 'slow:30' });
      await world.sync({ waitUntil: 0 });
    }
    expect((await world.sync()).action).toBe('rolled');
  });
});

test.each(['olm', 'recreate'])('the %s strategy has the same limit', async (strategy) => {
  await expectSeventhHeld(await withStrategy(strategy));
});

test.each([
  ['the olm strategy', () => withStrategy('olm')],
  ['the recreate strategy', () => withStrategy('recreate')],
  ['a ClusterCatalog', () => v1World({ annotations: { mode: 'roll' } })],
  ['a locked ClusterCatalog', () => v1World({ locked: true })],
])('with %s, a write that is refused counts as no roll', async (_, open) => {
  const world = await open();
  world.push('2');
  world.cluster.intercept = ({ method, resource }) =>
    method !== 'GET' && ['clustercatalogs', 'catalogsources', 'pods'].includes(resource) ? FORBIDDEN : undefined;
  for (let pass = 0; pass < 4; pass++) {
    expect(await world.sync()).toMatchObject({ action: 'failed', failure: 'forbidden' });
    await world.advance(MINUTE);
  }
  world.cluster.intercept = undefined;
  expect((await world.sync()).action).toBe('rolled');
});

test('approve does not call itself needless when it lifts the limit', async () => {
  const world = await lockedCatalog({}, { locked: false });
  await pushAndRevert(world, 3);
  world.push('2');
  expect((await world.sync()).heldBy).toBe('steady');
  const { err } = await commandOn(world, ['approve', 'olm/main'], { KUBECONFIG: world.kubeconfigPath });
  expect(err).not.toContain('needs no approval');
  expect((await world.sync()).action).toBe('rolled');
});

test('an unlocked catalog takes content whose two manifests alternate', async () => {
  const world = await lockedCatalog({}, { locked: false });
  alternate(
    world,
    ['a', 'b'].map((build) => ['2', { annotations: { build }, behaviour: 'slow:120' }]),
  );
  await world.sync();
  expect(world.served()).toBe('2');
  expect(started(world)).toBe(1);
});

test.each([
  ['roll', 'hold'],
  ['pin', 'pass'],
  ['rollback', 'pass'],
])('a fourth roll, for the cause %s, is a %s', (cause, kind) => {
  const at = '2030-01-01T00:00:00Z';
  const state = { digests: [{ digest: 'sha256:a', attempts: ['a', 'b', 'c'].map((id) => ({ id, at })) }] };
  const target = { kind: 'roll', digest: 'sha256:a', content: 'sha256:c', provenance: { cause }, locked: {} };
  expect(checkSteady({ view: {}, policy: {}, state, now: Date.parse(at) + MINUTE }, target).kind).toBe(kind);
});

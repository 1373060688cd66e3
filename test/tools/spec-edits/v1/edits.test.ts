import { expect, test } from 'vitest';
import { MINUTE } from '../../../../lib/base/time.ts';
import { PATH } from '../../../reconcile/v1/world.ts';
import { BROKEN, commanded } from './world.ts';

const refused = (text) => ({ status: 2, err: expect.stringContaining(text) });
const UNDO = { lock: 'unlock', pin: 'unpin', adopt: 'release' };
const orders = (list) =>
  list.length < 2
    ? [list]
    : list.flatMap((one) => orders(list.filter((other) => other !== one)).map((rest) => [one, ...rest]));

test('lock changes the ref and the poll in one write, a poller follows the tag, and unlock restores both', async () => {
  const world = await commanded();
  const before = world.owned();
  world.push('2');
  const { items } = await world.run('lock', '--dry-run', '-o', 'json');
  const spec = { source: { image: { ref: world.at(world.first), pollIntervalMinutes: null } } };
  expect(items).toMatchObject([{ kind: 'ClusterCatalog', name: 'main', outcome: 'would-change', change: { spec } }]);
  expect(items[0].change.metadata).toEqual({ name: 'main', annotations: { 'catalog-poller/follow': world.tag } });
  expect(world.owned()).toEqual(before);

  world.cluster.requests.length = 0;
  expect(await world.run('lock')).toMatchObject({
    status: 0,
    out: expect.stringMatching(/^clustercatalog\/main: The catalog is now locked/),
  });
  expect((await world.run('lock', '-o', 'json')).items[0].outcome).toBe('unchanged');
  expect(world.patches()).toMatchObject([{ body: { spec } }]);
  expect(world.served()).toBe('1');
  expect((await world.sync()).action).toBe('rolled');

  const third = world.push('3');
  expect(await world.run('unlock', '--reason', 'done')).toMatchObject({
    status: 0,
    err: expect.stringContaining('a hold or a gate'),
  });
  expect([world.owned(), world.served()]).toEqual([before, '3']);
  expect((await world.sync()).verdict).toBe('in-sync');
  expect((await world.record()).at(-1)).toMatchObject({
    digest: third,
    cause: 'unlock',
    reason: 'done',
    by: expect.any(String),
  });
});

test.each(orders(['lock', 'pin', 'adopt']))('%s, %s and %s are undone in any order', async (...done) => {
  const world = await commanded();
  await world.cluster.request('PATCH', PATH, { spec: { source: { image: { pollIntervalMinutes: 2 } } } });
  await world.advance();
  const before = world.owned();
  for (const undone of orders(done)) {
    for (const command of done) expect(await world.run(command)).toMatchObject({ status: 0 });
    expect(world.image()).toEqual({ ref: world.at(world.first) });
    for (const command of undone) {
      const { status, err } = await world.run(UNDO[command]);
      if (status !== 0)
        expect([command, err]).toEqual([
          'adopt',
          expect.stringContaining('First run: catalog-poller unlock clustercatalog/main'),
        ]);
      expect((await world.sync()).action).toBe('none');
    }
    await world.run('release');
    expect(world.owned()).toEqual(before);
  }
});

test('adopt hands the rolls to a poller, and release hands them back', async () => {
  const world = await commanded();
  const before = world.owned();
  expect(await world.run('adopt')).toMatchObject({ status: 0, err: expect.stringContaining('catalogd pulls the tag') });
  expect(world.image()).toEqual({ ref: world.tag });
  world.push('2');
  expect(await world.sync()).toMatchObject({ mode: 'roll', action: 'rolled' });
  await world.cluster.request('PATCH', PATH, { spec: { source: { image: { pollIntervalMinutes: 7 } } } });
  expect(await world.run('release')).toMatchObject(refused('spec.source.image.pollIntervalMinutes was changed'));
  expect((await world.run('release', '--force')).status).toBe(0);
  expect([world.owned(), (await world.sync()).mode]).toEqual([before, 'observe']);
});

test('release refuses to put a poll beside a digest that someone wrote', async () => {
  const world = await commanded();
  await world.run('adopt');
  await world.cluster.request('PATCH', PATH, { spec: { source: { image: { ref: world.at(world.first) } } } });
  expect(await world.run('release')).toMatchObject(refused('Write a tag in spec.source.image.ref'));
});

test.each([{ annotations: { mode: 'roll' } }, { locked: true }])(
  'pin --to previous goes back (%o), and a poller that watches takes no offence',
  async (options) => {
    const world = await commanded(options);
    await world.sync();
    const second = world.push('2');
    await world.sync();
    await world.run('hold');
    world.told.length = 0;
    expect((await world.runWatched('pin', '--to', 'previous', '--reason', 'bad')).status).toBe(0);
    expect((await world.sync()).action).toBe('none');
    expect([world.image(), world.served(), world.told]).toEqual([{ ref: world.at(world.first) }, '1', []]);
    await world.run('resume');
    expect((await world.runWatched('unpin')).status).toBe(0);
    await world.sync();
    expect(await world.record()).toMatchObject([
      { digest: world.first },
      { digest: second, cause: 'roll' },
      { digest: world.first, cause: 'pin', reason: 'bad', by: expect.any(String) },
      { digest: second, cause: options.locked ? 'roll' : 'unpin' },
    ]);
    expect((await world.run('history', '-o', 'json')).items.map(({ outcome }) => outcome)).toContain('pinned');
  },
);

test('commands between two looks are neither put back nor bypassed, but the same edit by hand is', async () => {
  const world = await commanded({ locked: true });
  await world.sync();
  const second = world.push('2');
  await world.sync();
  const events = async (goBack) => {
    world.told.length = 0;
    for (const _ of [1, 2]) {
      await world.run('hold');
      await goBack();
      await world.sync();
      await world.run('resume');
      await world.sync();
    }
    return world.told.map(({ event }) => event);
  };
  const byCommand = await events(async () => {
    await world.run('pin', '--to', world.first);
    await world.run('unpin');
  });
  expect([byCommand.filter((event) => event !== 'rolled'), world.image().ref]).toEqual([[], world.at(second)]);
  // Past the limit on repeated rolls to one image.
  await world.advance(10 * MINUTE);
  const byHand = await events(async () => {
    await world.cluster.request('PATCH', PATH, { spec: { source: { image: { ref: world.at(world.first) } } } });
    await world.advance(1000);
  });
  expect(byHand).toEqual(expect.arrayContaining(['bypassed', 'put-back']));
});

test.each([{}, { locked: true }])(
  "an image that catalogd refuses is taken back (%o), in catalogd's words",
  async (options) => {
    const world = await commanded(options);
    const broken = world.push('2', BROKEN);
    world.push('1');
    await world.sync();
    const before = world.owned();
    const { status, items } = await world.runWatched('pin', '--to', broken, '-o', 'json');
    expect([status, items[0].outcome]).toEqual([2, 'refused']);
    expect(items[0].message).toMatch(/Retrying: error storing fbc.*The spec goes back/);
    expect([world.owned(), world.served()]).toEqual([before, '1']);
    expect([(await world.sync()).verdict, world.told]).toEqual(['in-sync', []]);
    expect(await world.record()).toMatchObject([{ digest: world.first }]);

    const forced = await world.run('pin', '--to', broken, '--force');
    expect(forced).toMatchObject({ status: 0, err: expect.stringContaining('nothing to serve') });
    expect(world.image()).toEqual({ ref: world.at(broken) });
    expect(await world.run('pin', '--to', broken)).toMatchObject(refused('pin clustercatalog/main --to DIGEST'));
  },
);

test('an unlock whose tag is broken leaves the lock', async () => {
  const world = await commanded();
  await world.run('lock');
  const locked = world.owned();
  world.push('2', BROKEN);
  expect(await world.run('unlock')).toMatchObject(refused('does not parse'));
  expect(world.owned()).toEqual(locked);
});

test('with no answer from catalogd, the spec goes back after --timeout', async () => {
  const world = await commanded();
  const before = world.owned();
  let now = world.clock.now();
  const silent = { now: () => now, sleep: async (ms) => (now += ms) };
  expect(await world.runOn(silent, 'lock', '--timeout', '2s')).toMatchObject(refused('did not answer within 2s'));
  expect(world.owned()).toEqual(before);
});

test.each(['lock', 'pin'])('%s and its undoing never write repository:tag@digest', async (command) => {
  const world = await commanded();
  const image = { ref: `${world.tag}@${world.first}`, pollIntervalMinutes: null };
  await world.cluster.request('PATCH', PATH, { spec: { source: { image } } });
  await world.run(command);
  expect(world.image()).toEqual({ ref: world.at(world.first) });
  const { out } = await world.run(UNDO[command]);
  const ref = command === 'lock' ? world.tag : world.at(world.first);
  expect([world.image(), out]).toEqual([{ ref }, expect.stringContaining(`${ref}.`)]);
});

test("OpenShift's default catalogs are refused even by force, with the way out", async () => {
  const world = await commanded();
  const managedFields = [{ manager: 'CatalogdClusterCatalogOpenshiftRedhatOperators', operation: 'Apply' }];
  await world.cluster.request('PATCH', PATH, { metadata: { managedFields } });
  const before = world.owned();
  for (const command of ['lock', 'pin', 'adopt'])
    expect(await world.run(command, '--force')).toMatchObject(refused('catalog-poller/mode=roll'));
  expect(world.owned()).toEqual(before);
  expect((await world.run('hold')).status).toBe(0);
});

test('under Argo CD, the change to commit is in the terms of a ClusterCatalog', async () => {
  const world = await commanded();
  await world.cluster.request('PATCH', PATH, { metadata: { labels: { 'argocd.argoproj.io/instance': 'app' } } });
  const result = await world.run('lock');
  expect(result).toMatchObject(refused('this ClusterCatalog with jsonPointers [/spec/source/image/ref]'));
  expect(result.out).toMatch(/olm.operatorframework.io\/v1\nkind: ClusterCatalog.*pollIntervalMinutes: null/s);
  expect(await world.run('adopt')).toMatchObject(refused('would restore spec.source.image.pollIntervalMinutes'));
  expect((await world.run('lock', '--force')).status).toBe(0);
});

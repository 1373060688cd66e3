import { expect, test } from 'vitest';
import { MINUTE } from '../../../../lib/base/time.ts';
import { commanded } from './world.ts';

test('hold stops a roll, and resume lets it go', async () => {
  const world = await commanded({ annotations: { mode: 'roll' } });
  const held = await world.cli(['hold', 'main', '--reason', 'wait', '-o', 'json']);
  expect(held.items).toMatchObject([
    { kind: 'ClusterCatalog', message: 'clustercatalog/main on embedded is on hold (wait).' },
  ]);
  expect(held.err).toContain('a restart of catalogd');
  world.push('2');
  expect((await world.sync()).action).toBe('held');
  expect((await world.run('resume')).out).toContain('is resumed');
  expect((await world.sync()).action).toBe('rolled');
});

test.each([false, true])('approve lets one digest through the gate (locked: %s)', async (locked) => {
  const world = await commanded({ locked, annotations: { mode: 'roll', gate: 'manual' } });
  await world.sync();
  const digest = world.push('2');
  expect((await world.sync()).action).toBe('held');
  const { items, err } = await world.run('approve', '--reason', 'reviewed', '-o', 'json');
  expect(items).toMatchObject([
    { kind: 'ClusterCatalog', approved: digest, message: expect.stringContaining('may roll it') },
  ]);
  expect(err.includes('restart of catalogd')).toBe(!locked);
  expect((await world.sync()).action).toBe('rolled');
  expect((await world.record()).at(-1)).toMatchObject({ digest, cause: 'approval', reason: 'reviewed' });
});

test('a name of both kinds must say which, and then the other is left alone', async () => {
  const world = await commanded({ v0: true, annotations: { mode: 'roll' } });
  world.cluster.create('catalogsources', {
    metadata: { namespace: 'olm', name: 'main', annotations: { 'catalog-poller/mode': 'roll' } },
    spec: { sourceType: 'grpc', image: world.tag },
  });
  await world.advance(60_000);
  await world.sync();
  world.push('2');
  await world.sync();
  for (const command of ['lock', 'unlock', 'pin', 'unpin', 'adopt', 'release', 'hold', 'resume', 'approve']) {
    const err = expect.stringContaining('olm/main or clustercatalog/main');
    expect(await world.cli([command, 'main'])).toMatchObject({ status: 2, err });
  }
  expect((await world.run('lock')).status).toBe(0);
  expect(world.cluster.get('catalogsources', 'olm', 'main').spec.image).toBe(world.tag);

  for (const flags of [[], ['--served']]) {
    const kinds = async (name) =>
      [...new Set((await world.cli(['history', name, ...flags, '-o', 'json'])).items.map(({ kind }) => kind))].sort();
    expect(await kinds('clustercatalog/main')).toEqual(['ClusterCatalog']);
    expect(await kinds('catalogsource/main')).toEqual(['CatalogSource']);
    expect(await kinds('olm/main')).toEqual(['CatalogSource']);
    expect(await kinds('main')).toEqual(['CatalogSource', 'ClusterCatalog']);
  }
});

test.each([
  ['lock', 'unlock'],
  ['pin', 'unpin'],
])("after %s, %s passes a hold and says so, but only catalogd's next pull is a bypass", async (command, undo) => {
  const world = await commanded({ annotations: { mode: 'roll', hold: 'wait' } });
  await world.sync();
  await world.run(command);
  const digest = world.push('2');
  await world.sync();
  expect((await world.runWatched(undo, '--reason', 'go')).err).toContain('went past a hold (it is on hold (wait))');
  await world.sync();
  expect(world.served()).toBe('2');
  expect(world.told.splice(0)).toMatchObject([
    { event: 'rolled', message: expect.stringMatching(/admin un\w+ the catalog: go/) },
  ]);

  world.push('3');
  await world.advance(241 * MINUTE);
  await world.sync();
  expect(world.told).toMatchObject([{ event: 'bypassed' }]);
  expect((await world.record()).slice(1)).toMatchObject([{ digest, cause: undo, reason: 'go' }, { cause: 'external' }]);
});

test("a return to what the last pass saw is recorded, and a tag's later return is not the command's", async () => {
  const world = await commanded({ annotations: { mode: 'roll' } });
  await world.sync();
  for (const version of ['2', 'pin', '3', '2']) {
    if (version === 'pin') {
      await world.run('pin', '--to', 'previous');
      await world.run('unpin');
    } else world.push(version);
    await world.sync();
    await world.advance(MINUTE);
  }
  expect((await world.record()).map(({ cause }) => cause)).toEqual([
    'first-seen',
    'roll',
    'pin',
    'unpin',
    'roll',
    'roll',
  ]);
});

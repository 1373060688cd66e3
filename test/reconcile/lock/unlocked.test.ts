import { expect, test } from 'vitest';
import { MINUTE } from '../../../lib/base/time.ts';
import { command, temporaryFile } from '../../support/command.ts';
import { lockedCatalog } from './locked.ts';

const unlocked = (annotations) => lockedCatalog(annotations, { locked: false });

test.each([
  [{}, null],
  [{ gate: 'manual' }, false],
  [{ 'roll-after': '1h' }, false],
  [{ window: '0 3 * * *; 1h; UTC' }, false],
])('with %j, enforced is %s', async (annotations, enforced) => {
  const record = await (await unlocked(annotations)).sync();
  expect(record).toMatchObject({ enforced, follow: null, digestMissing: null });
  expect(record.message.includes('run `catalog-poller lock olm/main')).toBe(enforced === false);
});

test.each([
  ['a gate held', { gate: 'manual' }, {}, true, 'its gate held it'],
  ['a delay held', { 'roll-after': '1h' }, {}, true, 'its window or delay held it'],
  ['had failed', {}, { behaviour: 'crash' }, true, 'it had failed'],
  ['skipped its delay', { 'roll-after': '1h' }, {}, false, 'had not waited'],
  ['no check saw', { gate: 'manual' }, {}, false, 'nobody approved it'],
])('content that %s is reported once when a restart brings it in', async (_, annotations, traits, seen, why) => {
  const world = await unlocked(annotations);
  world.push('2', traits);
  if (seen) await world.sync();
  await world.restart();
  await world.sync();
  await world.sync();
  expect(world.told.filter(({ event }) => event === 'bypassed')).toMatchObject([
    { message: expect.stringContaining(why) },
  ]);
  expect(world.events()).toContain('Bypassed');
});

test('a restart that brings in content which nothing objected to is only recorded', async () => {
  const world = await unlocked();
  const digest = world.push('2');
  await world.restart();
  await world.sync();
  expect(world.told).toEqual([]);
  expect(world.stretches().at(-1)).toMatchObject({ digest, cause: 'external' });
});

test('a crash after a roll is told at the next tick', async () => {
  const world = await unlocked();
  world.push('2', { behaviour: 'crash-after:25' });
  await world.sync();
  await world.advance(MINUTE);
  await world.tick();
  expect(world.told.map(({ event }) => event)).toEqual(['rolled', 'crashed-after-roll']);
});

test('an outage, and its end, are each reported at the next tick', async () => {
  const world = await unlocked();
  expect(await world.tick()).toBeUndefined();
  world.cluster.paused.add('olm');
  await world.restart();
  expect((await world.tick()).serving).toBe(false);
  expect(await world.tick()).toBeUndefined();
  world.cluster.paused.clear();
  await world.settle();
  expect((await world.tick()).serving).toBe(true);
});

test('follow beside a tag is no lock, and says so', async () => {
  const world = await unlocked({ follow: 'latest' });
  expect(await world.sync()).toMatchObject({ follow: null, message: expect.stringContaining('is not locked') });
});

test.each([
  [{ mode: 'roll', gate: 'manual' }, 'held'],
  [{ mode: 'roll', catalogs: [{ name: 'main', hold: 'audit' }] }, 'held'],
  [{ mode: 'observe' }, 'none'],
])('a pass with no config file obeys %j, until --replace-controls lifts it', async (settings, action) => {
  const world = await unlocked();
  const sync = async (cluster, ...flags) => {
    const config =
      cluster && (await temporaryFile('fleet.json', JSON.stringify({ clusters: [{ name: 'one', ...cluster }] })));
    return command(['sync', '--timeout', '0', '-o', 'json', ...flags, ...(config ? ['--config', config] : [])], {
      KUBECONFIG: world.kubeconfigPath,
    });
  };
  world.push('2');
  expect((await sync(settings)).items[0].action).toBe(action);
  expect(await sync()).toMatchObject({
    items: [{ action, message: expect.stringContaining('obeys its recorded controls') }],
    err: expect.stringContaining('No config file was given'),
  });

  const { err } = await command(['resume', 'main'], { KUBECONFIG: world.kubeconfigPath });
  expect(err.includes('olm/main is on hold (audit)')).toBe('catalogs' in settings);

  await world.remove();
  world.addCatalog({ ...world.manifest, annotations: { 'catalog-poller/mode': 'roll' } });
  await world.settle();
  world.push('3');
  expect((await sync()).items[0].action).toBe(action);
  expect((await sync({ mode: 'roll' })).items[0].action).toBe(action);
  expect((await sync({ mode: 'roll' }, '--replace-controls')).items[0].action).toBe('rolling');
});

test('content that was approved since the last check is no bypass', async () => {
  const world = await unlocked({ gate: 'manual' });
  const digest = world.push('2');
  await world.sync();
  await world.approve(digest);
  await world.restart();
  await world.sync();
  expect(world.told.map(({ event }) => event)).toEqual(['gate-held']);
});

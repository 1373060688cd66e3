import { expect, test } from 'vitest';
import { MINUTE } from '../../../lib/base/time.ts';
import { lockedCatalog } from '../../reconcile/lock/locked.ts';
import { commandOn } from '../../support/command.ts';

const NOW = ['--now', '--reason', 'CVE fix'];

async function approveAndSync(world, digest, flags = []) {
  const { err } = await commandOn(world, ['approve', 'main', digest, ...flags], { KUBECONFIG: world.kubeconfigPath });
  await world.sync();
  return { warned: err.includes(`catalog-poller pin olm/main --to ${digest}`), served: world.served() };
}

test.each([
  ['an emergency', {}, NOW, false, '2'],
  ['no gate or delay, and no --now', {}, [], true, '3'],
  ['a manual gate', { gate: 'manual' }, NOW, false, '2'],
  ['a delay', { 'roll-after': '24h' }, NOW, false, '2'],
  ['mode observe', { mode: 'observe' }, NOW, false, '1'],
])('approve warns only if the tag will undo it: %s', async (_, annotations, flags, warned, served) => {
  const world = await lockedCatalog(annotations);
  const left = world.push('2');
  world.push('3');
  expect(await approveAndSync(world, left, flags)).toEqual({ warned, served });
});

test.each([{}, { annotations: { signed: 'yes' } }])(
  'a tag with the same content undoes nothing (%j)',
  async (traits) => {
    const world = await lockedCatalog();
    const digest = world.push('2');
    world.push('2', traits);
    expect(await approveAndSync(world, digest)).toEqual({ warned: false, served: '2' });
  },
);

test('nor does a tag whose content was rolled back', async () => {
  const world = await lockedCatalog();
  world.push('2', { behaviour: 'crash-after:90' });
  await world.sync();
  await world.advance(2 * MINUTE);
  await world.tick();
  expect(await approveAndSync(world, world.push('3', {}, 'fix'))).toEqual({ warned: false, served: '3' });
});

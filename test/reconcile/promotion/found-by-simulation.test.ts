import { expect, test } from 'vitest';
import { fleetOf, MINUTE } from './fleet.ts';

test('a cluster does not follow an upstream back to an older digest that was approved there', async () => {
  const fleet = await fleetOf({
    dev: {},
    staging: { after: ['dev'], soak: '10m' },
    prod: { after: ['staging'], soak: '10m' },
  });
  const soakThenSettle = async (cluster) => {
    await fleet.advance(11 * MINUTE);
    await fleet.settle(cluster);
  };
  const skipped = fleet.push('2');
  await fleet.settle('dev');
  fleet.push('3');
  await fleet.settle('dev');
  await soakThenSettle('staging');
  await soakThenSettle('prod');
  expect(fleet.served('prod')).toBe('3');

  fleet.push('4');
  await fleet.edit('staging', { metadata: { annotations: { 'catalog-poller/approved': skipped } } });
  await fleet.settle('staging');
  expect(fleet.served('staging')).toBe('2');
  await soakThenSettle('prod');
  expect(fleet.served('prod')).toBe('3');
});

test('a withdrawal is noticed after the promotion of a digest that this cluster never saw on the tag', async () => {
  const fleet = await fleetOf({ staging: {}, prod: { after: ['staging'], soak: '10m' } });
  fleet.push('2');
  await fleet.settle('staging');
  // Staging's poller misses version 3, so only prod can tell that the tag goes back.
  for (const version of ['3', '4']) {
    fleet.push(version);
    await fleet.sync('prod');
  }
  await fleet.settle('staging');
  await fleet.advance(8 * MINUTE + 30_000);
  await fleet.sync('prod');
  expect(fleet.served('prod')).toBe('2');

  fleet.push('3');
  await fleet.advance(11 * MINUTE);
  await fleet.settle('prod');
  expect(fleet.served('prod')).toBe('2');
});

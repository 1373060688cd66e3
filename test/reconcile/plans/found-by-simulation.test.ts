import { expect, test } from 'vitest';
import { manual, vendorEstate } from './vendors.ts';

async function listsWhileWaiting(size) {
  const names = Array.from({ length: size }, (_, n) => `widget${n}`);
  const channels = (...versions) => Object.fromEntries(names.map((name) => [name, versions]));
  const estate = await vendorEstate({ prod: { runs: names.map((name) => manual(name)) } }, channels('1.0.0'));
  await estate.offer(channels('1.0.0', '1.1.0'));
  await estate.check('prod');
  const { requests } = estate.worlds.prod.cluster;
  requests.length = 0;
  expect(await estate.check('prod')).toMatchObject({ heldBy: 'consent' });
  return requests.filter(({ verb }) => verb === 'list').length;
}

test('plans that only wait cost no list for each namespace', async () => {
  expect(await listsWhileWaiting(14)).toBe(await listsWhileWaiting(11));
});

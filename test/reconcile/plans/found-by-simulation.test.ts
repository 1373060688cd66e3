import { expect, test } from 'vitest';
import { vendorEstate } from './vendors.ts';

test('a plan that only waits costs no list of its own, so lists do not grow with the number of namespaces', async () => {
  const estate = await vendorEstate({ prod: {} });
  await estate.offer({ widget: ['1.0.0', '1.1.0'] });
  await estate.check('prod');
  const { requests } = estate.worlds.prod.cluster;
  requests.length = 0;

  expect(await estate.check('prod')).toMatchObject({ heldBy: 'consent' });
  expect(requests.map(({ path }) => path).filter((path) => path.includes('widget.v1.1.0'))).toEqual([]);
});

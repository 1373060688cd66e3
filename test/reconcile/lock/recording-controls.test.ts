import { expect, test } from 'vitest';
import { lockedCatalog } from './locked.ts';

const STATE = '/api/v1/namespaces/catalog-poller/configmaps/catalogsource.olm.main';
const GATED = { annotationsFor: () => [{ 'catalog-poller/gate': 'manual' }] };

test('a control that is added during a roll holds even if the state is then lost', async () => {
  const world = await lockedCatalog();
  await world.approve(world.push('2', { behaviour: 'slow:60' }));
  await world.sync({ waitUntil: world.clock.now() });
  expect(await world.sync({ ...GATED, waitUntil: world.clock.now() })).toMatchObject({ action: 'rolling' });

  await world.cluster.request('DELETE', STATE);
  await world.sync();
  world.push('3');
  expect(await world.sync()).toMatchObject({ action: 'held', heldBy: 'gate' });
  expect(world.served()).toBe('2');
});

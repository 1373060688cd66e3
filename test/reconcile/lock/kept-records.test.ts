import { expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../../lib/base/time.ts';
import { buildImage, buildIndex } from '../../../lib/demo/images.ts';
import { commandOn } from '../../support/command.ts';
import { lockedCatalog } from './locked.ts';

const CRASHES = { behaviour: 'crash-after:90' };
const run = (world, args, KUBECONFIG = world.kubeconfigPath) => commandOn(world, args, { KUBECONFIG });

async function rollBack(world) {
  await world.sync();
  await world.advance(2 * MINUTE);
  await world.tick();
  await world.settle();
  expect(world.served()).toBe('1');
}

test.each([
  ['the same index', {}],
  ['a new index of the same images', { annotations: { signed: 'yes' } }],
])("content that was rolled back stays out as %s, for an account that can't get nodes", async (_, traits) => {
  const world = await lockedCatalog();
  const images = ['amd64', 'arm64'].map((architecture) => buildImage({ version: '2', architecture, ...CRASHES }));
  world.registry.put('index', 'latest', buildIndex(images));
  await rollBack(world);
  world.registry.put('index', 'latest', buildIndex(images, traits));
  const token = world.cluster.addUser('dana', [{ namespaces: ['olm', 'catalog-poller'] }]);
  await world.advance(24 * HOUR);

  const { items } = await run(world, ['sync', '-n', 'olm', '-o', 'json'], await world.writeKubeconfig(token));
  expect(items).toMatchObject([{ action: 'backoff' }]);
  expect(world.image()).toBe(world.at(world.first));
});

test('a rollback is remembered after 25 later failures', async () => {
  const world = await lockedCatalog();
  world.push('2', CRASHES);
  await rollBack(world);
  for (let count = 0; count < 25; count++) {
    world.push(`broken-${count}`, { behaviour: 'crash' });
    expect(await world.sync()).toMatchObject({ action: 'failed' });
    await world.advance(HOUR);
  }
  world.push('2', CRASHES);
  expect(await world.sync()).toMatchObject({ action: 'backoff' });
  expect(world.image()).toBe(world.at(world.first));
});

test.each([
  ['has failed', 'crash', true],
  ['has failed', 'crash', false],
  ['is still starting', 'slow:99999', true],
  ['is still starting', 'slow:99999', false],
])('a restart while an image %s (%s) is no roll once the tag goes back (seen: %s)', async (_, behaviour, seen) => {
  const world = await lockedCatalog();
  world.push('2', { behaviour });
  await world.sync({ waitUntil: world.clock.now() + MINUTE });
  const [own] = world.pods().filter(({ spec }) => spec.containers[0].image === world.image());
  await world.cluster.request('DELETE', `/api/v1/namespaces/olm/pods/${own.metadata.name}`);
  await world.settle();
  if (seen) await world.sync({ waitUntil: 0 });
  world.push('1');
  await world.sync();
  await world.sync();

  const { items } = await run(world, ['history', 'main', '-o', 'json']);
  expect(items.map(({ outcome }) => outcome)).toEqual([expect.not.stringMatching(/^rolled/)]);
  expect(world.told.filter(({ event }) => event === 'rolled' || event === 'bypassed')).toEqual([]);
  expect(world.served()).toBe('1');
});

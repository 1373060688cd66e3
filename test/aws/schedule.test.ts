import { expect, test } from 'vitest';
import { scheduledPass } from '../../lib/aws/scheduled-pass.ts';
import { buildImage } from '../../lib/demo/images.ts';
import { inProcess } from '../support/in-process.ts';

test('a roll that outlasts one invocation is finished by the next tick, due or not', async () => {
  const world = await inProcess();
  const image = world.registry.put('index', 'latest', buildImage({ version: '1' }));
  world.addCatalog({ namespace: 'olm', name: 'demo', image, pollInterval: '240m' });
  await world.advance();
  world.registry.put('index', 'latest', buildImage({ version: '2', behaviour: 'slow:40' }));
  const handler = scheduledPass({ KUBECONFIG: world.kubeconfigPath }, world.clock, () => {});
  const tick = async (minute) => {
    const invocation = { awsRequestId: 'id', getRemainingTimeInMillis: () => 20_000 };
    const { records } = await handler({ scheduledTime: `2030-01-01T00:${minute}:00Z` }, invocation);
    return records.map(({ action }) => action);
  };

  expect(await tick('04')).toEqual([]);
  const before = world.clock.now();
  expect(await tick('05')).toEqual(['rolling']);
  expect(world.clock.now() - before).toBeLessThan(20_000);
  await world.advance(45_000);
  expect(await tick('06')).toEqual(['rolled']);
  expect(world.cluster.probe('olm', 'demo')).toEqual(['2']);
  expect(await tick('07')).toEqual([]);
});

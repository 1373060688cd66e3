import { expect, test } from 'vitest';
import { fleetOf, MINUTE } from '../../reconcile/promotion/fleet.ts';
import { until } from '../../scenarios/world/until.ts';
import { daemonOn } from './on-fleet.ts';

test('with nothing but ticks, a digest reaches the next cluster after its soak', async () => {
  const world = await fleetOf({ staging: {}, prod: { after: ['staging'], soak: '10m' } }, { checked: false });
  const { clock } = world;
  const { log, ...daemon } = await daemonOn(world);
  const passes = (count) =>
    until('the passes', () => log.filter(({ event }) => event === 'cluster.checked').length >= count);
  const tickUntil = async (done) => {
    for (let left = 20; left > 0 && !done(); left--) {
      await world.advance(MINUTE - (clock.now() % MINUTE));
      const before = log.filter(({ event }) => event === 'cluster.checked').length;
      daemon.tick(clock.now());
      await passes(before + 2);
    }
    return clock.now();
  };
  const second = world.push('2');

  const servedAt = await tickUntil(() => log.some((line) => line.servingDigest === second));
  await tickUntil(() => log.some(({ waitingFor }) => waitingFor?.endsWith('of soak left')));
  expect(await (await fetch(daemon.url)).text()).toMatch(/Waiting for:<\/b> staging, where \S+ has \S+ of soak left/);
  const arrivedAt = await tickUntil(() => world.served('prod') === '2');

  expect(world.served('prod')).toBe('2');
  expect(arrivedAt - servedAt).toBeGreaterThanOrEqual(10 * MINUTE);
  expect(arrivedAt - servedAt).toBeLessThan(12 * MINUTE);
});

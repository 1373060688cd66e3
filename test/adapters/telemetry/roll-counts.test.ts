import { expect, test } from 'vitest';
import { createMetrics } from '../../../lib/adapters/telemetry/prometheus.ts';
import { fleetOf, MINUTE } from '../../reconcile/promotion/fleet.ts';

test('each roll is counted once, however many passes and notices follow it', async () => {
  const world = await fleetOf({ prod: {} });
  const { fleet, clock } = world;
  const metrics = createMetrics(clock);
  const notices = [];
  const report = (record) => {
    metrics.report(record);
    if (record.notice) notices.push(record.notice);
  };
  const countsAfterPasses = async () => {
    for (let left = 3; left > 0; left--) {
      const job = { kind: 'all', cluster: 'prod', trigger: 'test' };
      metrics.passFinished(await fleet.run(job, { report, waitUntil: clock.now() + MINUTE }));
      await world.advance(5000);
    }
    const series = (await metrics.text()).matchAll(/^catalog_poller_rolls_total.*result="(\w+)".* (\d+)$/gm);
    return Object.fromEntries([...series].map(([, result, count]) => [result, Number(count)]));
  };

  world.push('2');
  expect(await countsAfterPasses()).toEqual({ finished: 1, failed: 0 });

  world.push('3', { behaviour: 'crash' });
  expect(await countsAfterPasses()).toEqual({ finished: 1, failed: 1 });

  const pinned = `${world.registry.host}/index@${world.first}`;
  const pin = JSON.stringify({ original: world.tag, pinned });
  await world.edit('prod', { metadata: { annotations: { 'catalog-poller/pinned': pin } } });
  expect(await countsAfterPasses()).toEqual({ finished: 2, failed: 1 });
  expect(notices).toContain('pinned');
});

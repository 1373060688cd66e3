import { expect, test } from 'vitest';
import { parseConfig } from '../../../lib/adapters/config/load.ts';
import { scheduleHandler } from '../../../lib/hosts/lambda/schedule.ts';
import { workerHandler } from '../../../lib/hosts/lambda/worker.ts';
import { DEAD_LETTERS, fakeAws, QUEUE } from '../../adapters/aws/fake-aws.ts';
import { AUTO, stagingAndProd } from '../../reconcile/plans/vendors.ts';
import { invocation } from './events.ts';

test('with nothing but ticks, a plan is approved after its soak, each job on a new instance', async () => {
  const pair = { staging: {}, prod: { after: ['staging'], soak: '10m' } };
  const estate = await stagingAndProd(pair.prod);
  const { clock } = estate;
  const aws = await fakeAws(clock);
  for (const [name, { kubeconfigText }] of Object.entries(estate.worlds)) aws.secrets.set(name, kubeconfigText);
  const clusters = Object.entries(pair).map(([name, keys]) => ({
    name,
    mode: 'roll',
    secret: name,
    operators: AUTO,
    ...keys,
  }));
  const log = [];
  const host = {
    config: parseConfig(JSON.stringify({ clusters }), 'test'),
    env: { CATALOG_POLLER_QUEUE_URL: QUEUE, CATALOG_POLLER_DEAD_LETTER_URL: DEAD_LETTERS },
    clock,
    write: (line) => log.push(JSON.parse(line)),
  };
  await estate.offer({ widget: ['1.0.0', '1.1.0'] });

  for (let left = 25; left > 0 && estate.versionOn('prod') === '1.0.0'; left--) {
    await scheduleHandler(host)({ scheduledTime: new Date(clock.now()).toISOString() }, invocation());
    for (const record of aws.queues[QUEUE].splice(0)) await workerHandler(host)({ Records: [record] }, invocation());
    await estate.pass(1);
  }

  expect(estate.versionOn('prod')).toBe('1.1.0');
  const [staging, prod] = log.filter(({ event, action }) => event === 'plan.checked' && action === 'approved');
  expect([staging.cluster, prod.cluster]).toEqual(['staging', 'prod']);
  expect(Date.parse(prod.time) - Date.parse(staging.time)).toBeGreaterThanOrEqual(10 * 60_000);
});

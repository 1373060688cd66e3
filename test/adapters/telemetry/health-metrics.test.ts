import { expect, test } from 'vitest';
import { withEmf } from '../../../lib/adapters/telemetry/emf.ts';
import { createMetrics } from '../../../lib/adapters/telemetry/prometheus.ts';
import { fleetOf, MINUTE } from '../../reconcile/promotion/fleet.ts';

const DAILY = { catalogs: [{ name: '*', interval: '24h' }] };
const refuse = (plural) => (request) => (request.resource === plural ? { status: 403 } : undefined);

/** A fleet whose passes feed both kinds of metrics. */
async function monitoredFleet(settings) {
  const world = await fleetOf(settings);
  const { clock } = world;
  const metrics = createMetrics(clock);
  const lines = [];
  const report = withEmf((line) => lines.push(JSON.parse(line)), 'run', clock);
  /** The pass's `cluster.checked` line, with the cluster's gauges. */
  async function run(job, waitMs = MINUTE) {
    metrics.passFinished(await world.fleet.run(job, { report, waitUntil: clock.now() + waitMs }));
    const series = (await metrics.text()).matchAll(/^catalog_poller_catalog_(\w+)\{cluster="(\w+)"(.*)\} (\d+)/gm);
    const gauges = [...series]
      .filter(([, , cluster]) => cluster === job.cluster)
      .map(([, name, , labels, value]) => [name, /health="(\w+)"/.exec(labels)?.[1] ?? Number(value)]);
    return { ...lines.at(-1), ...Object.fromEntries(gauges) };
  }
  return {
    ...world,
    check: (cluster, waitMs) => run({ kind: 'all', cluster, trigger: 'test' }, waitMs),
    async tick(cluster) {
      await world.advance(MINUTE);
      return run({ kind: 'tick', cluster, scheduledAt: clock.now(), periodMs: MINUTE });
    },
  };
}

const FAILED = { FailedOperatorCatalogs: 1, operator_failed: 1 };
const SOUND = { FailedOperatorCatalogs: 0, operator_failed: 0 };

test('a failed operator counts between daily checks, while it is unreadable and after a roll, until it runs', async () => {
  const fleet = await monitoredFleet({ a: DAILY });
  const { cluster } = fleet.worlds.a;
  expect(await fleet.check('a')).toMatchObject({ ...SOUND, health: 'healthy', UnknownHealthCatalogs: 0 });
  await fleet.fail('a');
  expect(await fleet.check('a')).toMatchObject({ ...FAILED, health: 'failed' });
  expect(await fleet.tick('a')).toMatchObject({ ...FAILED, checked: 0 });

  cluster.intercept = refuse('clusterserviceversions');
  const unknown = { ...FAILED, health: 'unknown', UnknownHealthCatalogs: 1 };
  expect(await fleet.check('a')).toMatchObject(unknown);
  expect(await fleet.tick('a')).toMatchObject({ ...unknown, checked: 0 });

  cluster.intercept = undefined;
  fleet.push('2');
  await fleet.settle('a');
  expect(await fleet.check('a')).toMatchObject({ ...FAILED, health: 'failed', UnknownHealthCatalogs: 0 });

  await fleet.operator('a', 'widget', { version: '2.0.0' });
  expect(await fleet.check('a')).toMatchObject(SOUND);
  expect(await fleet.tick('a')).toMatchObject(SOUND);
});

test('an ignored catalog stops counting, and a pass that reaches no cluster counts nothing', async () => {
  const fleet = await monitoredFleet({ a: DAILY });
  await fleet.fail('a');
  await fleet.check('a');
  await fleet.edit('a', { metadata: { annotations: { 'catalog-poller/mode': 'ignore' } } });
  expect(await fleet.tick('a')).toMatchObject({ FailedOperatorCatalogs: 0 });
  expect(await fleet.check('a')).not.toHaveProperty('operator_failed');

  fleet.worlds.a.cluster.intercept = refuse('catalogsources');
  expect(await fleet.check('a')).not.toHaveProperty('FailedOperatorCatalogs');
});

test('a long soak is never overdue, under a tag that keeps moving', async () => {
  const fleet = await monitoredFleet({ staging: {}, prod: { after: ['staging'], soak: '3h' } });
  const served = new Set();
  for (let hour = 0; hour < 6; hour++) {
    if (hour < 3) fleet.push(`${hour + 2}`);
    await fleet.settle('staging');
    await fleet.advance(61 * MINUTE);
    // The first leaves a roll under way.
    for (const waitMs of [0, MINUTE]) {
      const line = await fleet.check('prod', waitMs);
      expect([line.CatalogsOverdue ?? 0, line.roll_owed, line.CatalogsInError], `hour ${hour}`).toEqual([0, 0, 0]);
    }
    served.add(fleet.served('prod'));
  }
  expect([...served]).toEqual(['1', '2', '3', '4']);
});

test("a release that waits for a cluster that can't be read is a check error, and not overdue", async () => {
  const fleet = await monitoredFleet({ staging: {}, prod: { after: ['staging'], soak: '24h' } });
  fleet.push('2');
  await fleet.settle('staging');
  await fleet.check('prod');
  await fleet.advance(120 * MINUTE);

  fleet.worlds.staging.cluster.intercept = refuse('configmaps');
  const line = await fleet.check('prod');
  expect(line).toMatchObject({ CatalogsInError: 1, error: 1, roll_owed: 0 });
  expect(line).not.toHaveProperty('CatalogsOverdue');

  fleet.worlds.staging.cluster.intercept = undefined;
  await fleet.advance(MINUTE);
  expect(await fleet.check('prod')).toMatchObject({ CatalogsInError: 0, error: 0, CatalogsOverdue: 0 });
});

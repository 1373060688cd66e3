import { expect, test } from 'vitest';
import { manual, stagingAndProd } from './vendors.ts';

const NEXT = { widget: ['1.0.0', '1.1.0'] };
const TWO_STEPS = { widget: ['1.0.0', '1.1.0', '1.2.0'] };
const minuteOf = (time) => (Date.parse(time) - Date.parse('2030-01-01T00:00:00Z')) / 60_000;
const approvalsOn = (estate, cluster) => estate.about(cluster, 'plan-approved').map(({ at }) => minuteOf(at));

test('production waits out the soak in silence, and then takes the version', async () => {
  const estate = await stagingAndProd();
  await estate.offer(NEXT);
  await estate.check('prod');
  await estate.run(20);
  const record = await estate.check('prod');
  expect(record).toMatchObject({ heldBy: 'after', stuckSince: null });
  expect(record.waitingFor).toMatch(/^widget 1.1.0, which has \S+ of soak left on staging$/);
  const { items } = await estate.command('operators', '-o', 'json');
  expect(items).toMatchObject([
    { cluster: 'staging', pending: null, waitingFor: null },
    { cluster: 'prod', pending: '1.1.0', waitingFor: expect.stringContaining('soak left on staging') },
  ]);

  await estate.minutes(Math.ceil(minuteOf(record.approvesAt) - minuteOf(new Date(estate.clock.now()).toISOString())));
  expect(estate.pending('prod')).toEqual([]);
  expect(estate.about('prod', 'plan-waiting')).toEqual([]);
  expect(estate.about('prod', 'plan-approved')[0].message).toMatch(/has run healthy for 3\dm\S* on staging/);
});

test('production reaches exactly the proven version, through two steps, inside its window', async () => {
  const estate = await stagingAndProd({ window: '0 2 * * *; 20m; UTC' });
  await estate.offer(TWO_STEPS);
  await estate.run(90, { every: 5 });
  await estate.offer({ widget: [...TWO_STEPS.widget, '1.3.0'] });
  estate.pods['widget 1.3.0'] = 'crash';
  await estate.run(50);

  expect(estate.versionOn('prod')).toBe('1.2.0');
  expect(approvalsOn(estate, 'prod').map((minute) => minute >= 120 && minute < 140)).toEqual([true, true]);
  expect(estate.about('prod', 'plan-approved')[0].message).toContain('is a step on the way to 1.2.0, which has run');
});

test('a step waits for the next window if too little of this one is left', async () => {
  const estate = await stagingAndProd({ window: '0 1,2 * * *; 15m; UTC' });
  await estate.offer(TWO_STEPS);
  await estate.run(50, { on: ['staging'] });
  await estate.pass(67 - minuteOf(new Date(estate.clock.now()).toISOString()));
  expect(await estate.check('prod')).toMatchObject({ heldBy: 'timing', approvesAt: '2030-01-01T02:00:00.000Z' });
});

test('a window that is too short for the steps is named', async () => {
  const estate = await stagingAndProd({
    window: '* * * * *; 1m; UTC',
    operators: [{ package: '*', upgrade: 'auto', window: '0 * * * *; 3m; UTC' }],
  });
  await estate.offer(TWO_STEPS);
  await estate.run(70, { every: 5 });
  expect(estate.versionOn('prod')).toBe('1.0.0');
  expect((await estate.check('prod')).waitingFor).toContain('for the 10m that the 2 steps need');
});

test('one sync follows the steps to the proven version', async () => {
  const estate = await stagingAndProd();
  await estate.offer(TWO_STEPS);
  await estate.run(44, { on: ['staging'] });
  const { sleep } = estate.clock;
  estate.clock.sleep = () => estate.pass(0.1, 6000);
  await estate.check('prod', { waitUntil: estate.clock.now() + 300_000 });
  estate.clock.sleep = sleep;
  await estate.pass(1);
  expect(estate.versionOn('prod')).toBe('1.2.0');
});

test('a step is not taken if a neighbour would block the plan after it', async () => {
  const runs = [manual('widget', { namespace: 'shared' }), manual('gear', { namespace: 'shared' })];
  const estate = await stagingAndProd(
    {
      runs,
      operators: [
        { package: '*', upgrade: 'auto' },
        { package: 'gear', upTo: '1.1.0' },
      ],
    },
    {
      runs: [manual('widget'), manual('gear')],
      operators: [
        { package: '*', upgrade: 'auto' },
        { package: 'gear', upTo: '1.1.0' },
      ],
    },
    { widget: ['1.0.0'], gear: ['1.0.0'] },
  );
  await estate.offer({ ...TWO_STEPS, gear: ['1.0.0', '1.1.0', '1.2.0'] });
  await estate.run(60, { every: 5 });
  expect([estate.versionOn('staging'), estate.versionOn('staging', 'gear')]).toEqual(['1.2.0', '1.1.0']);
  expect([estate.versionOn('prod'), estate.versionOn('prod', 'gear')]).toEqual(['1.0.0', '1.0.0']);
});

test("one operator's crash on staging stops only that operator, and its own fix then arrives too", async () => {
  const estate = await stagingAndProd(
    {},
    { runs: [manual('widget'), manual('gear')] },
    { widget: ['1.0.0'], gear: ['1.0.0'] },
  );
  estate.pods['widget 1.1.0'] = 'crash';
  await estate.offer({ ...NEXT, gear: ['1.0.0', '1.0.1'] });
  await estate.run(60, { every: 5 });
  expect([estate.versionOn('prod'), estate.versionOn('prod', 'gear')]).toEqual(['1.0.0', '1.0.1']);
  expect(estate.about('prod', 'plan-waiting')).toMatchObject([
    { message: expect.stringMatching(/widget 1.1.0, which failed on staging/) },
  ]);

  await estate.command('approve', 'operator/widget', '1.1.0', '--cluster', 'prod');
  await estate.run(4);
  expect(estate.versionOn('prod')).toBe('1.0.0');

  await estate.offer({ widget: ['1.0.0', '1.1.0', { version: '1.1.1', skips: ['1.0.0'] }] });
  await estate.run(60, { every: 5 });
  expect(estate.versionOn('prod')).toBe('1.1.1');
  expect(estate.installed.prod).not.toContain('widget.v1.1.0');
  expect(estate.deletions('prod')).toBe(1);
});

test('a failure on staging is remembered when staging loses its evidence', async () => {
  const estate = await stagingAndProd();
  const restore = estate.backUp('staging');
  estate.pods['widget 1.1.0'] = 'crash';
  await estate.offer(NEXT);
  await estate.run(20, { every: 5 });
  await estate.uninstall('staging', 'widget');
  await restore();
  await estate.command('approve', 'operator/widget', '1.1.0', '--cluster', 'prod');
  expect((await estate.check('prod')).waitingFor).toContain('which failed on staging');
});

test('a plain approval accepts what is untested and waits for a soak, and only --now passes a soak and a window', async () => {
  const estate = await stagingAndProd(
    { runs: [manual('widget'), manual('gear')] },
    {},
    { widget: ['1.0.0'], gear: ['1.0.0'] },
  );
  await estate.offer({ ...NEXT, gear: ['1.0.0', '1.1.0', '1.2.0'] });
  await estate.run(6);
  expect(estate.about('prod', 'plan-waiting')).toMatchObject([
    { namespace: 'gear', message: expect.stringMatching(/no upstream cluster/) },
  ]);

  for (const words of [
    ['operator/gear', '1.2.0'],
    ['operator/widget', '1.1.0'],
  ])
    await estate.command('approve', ...words, '--cluster', 'prod');
  await estate.run(10);
  expect([estate.versionOn('prod'), estate.versionOn('prod', 'gear')]).toEqual(['1.0.0', '1.2.0']);

  await estate.annotate('prod', 'widget', { 'catalog-poller/window': '0 22 * * 6; 1h; UTC' });
  await estate.command('approve', 'operator/widget', '1.1.0', '--cluster', 'prod', '--now', '--reason', 'CVE');
  await estate.run(2);
  expect(estate.versionOn('prod')).toBe('1.1.0');
});

test('an upstream that is down is unknown, counts as stuck, and is notified once that lasts', async () => {
  const estate = await stagingAndProd();
  await estate.offer(NEXT);
  await estate.run(40, { every: 5, on: ['staging'] });
  estate.worlds.staging.cluster.intercept = () => ({ status: 403 });
  await estate.run(30, { every: 10, on: ['prod'] });
  expect(await estate.check('prod')).toMatchObject({ action: 'waiting', unchecked: 'after' });
  expect(estate.about('prod', 'plan-waiting')).toEqual([]);

  await estate.run(60, { every: 10, on: ['prod'] });
  const { cluster } = await estate.fleet.run(
    { kind: 'push', cluster: 'prod', hints: [], notBefore: 0, trigger: 'test' },
    { report() {}, waitUntil: 0 },
  );
  expect(cluster).toMatchObject({ pendingPlans: 1, stuckPlans: 1, stuckPlanSeconds: 5400 });
  expect(estate.about('prod', 'plan-waiting')).toHaveLength(1);
  expect(estate.versionOn('prod')).toBe('1.0.0');
});

test('the emergency command for a failed dependency names the operator that needs it, and runs as printed', async () => {
  const estate = await stagingAndProd();
  estate.pods['base 2.0.0'] = 'crash';
  await estate.offer({ widget: ['1.0.0', { version: '1.1.0', requires: ['base'] }], base: ['2.0.0'] });
  await estate.run(20, { every: 5 });
  const { message } = await estate.check('prod');
  expect(message).toMatch(/is not approved\. The plan waits for base 2.0.0, which failed on staging/);
  await estate.command(.../run catalog-poller (.*)$/.exec(message)[1].split(' '));
  expect(await estate.check('prod')).toMatchObject({ action: 'approved' });
});

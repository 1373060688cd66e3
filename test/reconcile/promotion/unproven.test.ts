import { expect, test } from 'vitest';
import { estateOf } from './estate.ts';

// No version that staging has not proven may reach production.

const PROD = { after: ['staging'], soak: '10m' };
const PAIR = { staging: {}, prod: PROD };
const TO_1_1 = { widget: ['1.0.0', '1.1.0'] };
const FIXED = { widget: ['1.0.0', '1.1.0', { version: '1.1.1', skips: ['1.0.0'] }] };

test('production skips a faulty version that staging ran for a minute, and takes the fix', async () => {
  const estate = await estateOf(PAIR);
  estate.release(TO_1_1);
  await estate.run(1, { every: 1 });
  estate.release(FIXED);
  await estate.run(14);

  expect([...estate.installed.prod]).toEqual(['widget.v1.0.0', 'widget.v1.1.1']);
  expect([...estate.everServed.prod]).toEqual(['1', '3']);
});

test('with a soak of 24 hours, a version that staging ran for 3 minutes is never taken', async () => {
  const estate = await estateOf({ staging: {}, prod: { ...PROD, soak: '24h' } });
  estate.release(TO_1_1);
  await estate.run(3, { every: 3 });
  await estate.pass(1);
  estate.release({ widget: ['1.0.0', '1.1.0', '1.2.0'] });
  estate.pods['widget 1.2.0'] = 'crash';
  await estate.run(2);

  expect(await estate.run(50 * 60, { every: 25 * 60 })).toMatchObject({ action: 'held' });
  expect([...estate.installed.prod]).toEqual(['widget.v1.0.0']);
});

test('a digest that failed on staging and left the tag goes no further when something else is pushed', async () => {
  const estate = await estateOf({ staging: {}, canary: PROD, prod: { ...PROD, after: ['canary'] } });
  estate.pods['widget 1.1.0'] = 'crash';
  const failed = estate.release(TO_1_1);
  await estate.run(8);
  estate.push('1');
  await estate.run(4);
  estate.release({ widget: ['1.0.0'], gear: ['1.0.0'] });
  await estate.run(40, { every: 5 });

  for (const name of ['canary', 'prod']) expect([...estate.everServed[name]], failed).toEqual(['1', '3']);
  expect([...estate.installed.prod]).toEqual(['widget.v1.0.0']);
});

test.each([
  ["staging's Subscription is deleted", (estate) => estate.uninstall('staging', 'widget')],
  ["staging's state is restored from a backup", (_, restore) => restore()],
  [
    'both happen',
    async (estate, restore) => {
      await estate.uninstall('staging', 'widget');
      await restore();
    },
  ],
])('a failed version stays failed after %s, even with an approval', async (_, forget) => {
  const estate = await estateOf(PAIR);
  const restore = estate.backUp('staging');
  estate.pods['widget 1.1.0'] = 'crash';
  const digest = estate.release(TO_1_1);
  await estate.run(8);
  await forget(estate, restore);
  await estate.command('approve', 'main', digest, '--cluster', 'prod');

  expect((await estate.run(30, { every: 10 })).waitingFor).toMatch(/^widget 1.1.0, which failed on staging/);
  expect(estate.versionOn('prod')).toBe('1.0.0');
});

test('a version that OLM silently declined on staging is untested', async () => {
  const estate = await estateOf(PAIR);
  estate.declined.push('widget 1.1.0 on staging');
  estate.release(TO_1_1);

  expect((await estate.run(30, { every: 10 })).waitingFor).toMatch(
    /^widget 1.1.0, which staging has not run \(it is on 1.0.0\)/,
  );
});

test('a step that staging never installed is held and named', async () => {
  const estate = await estateOf({ staging: { runs: [] }, prod: PROD });
  estate.release({ widget: ['1.0.0', '1.1.0', '1.2.0'] });
  await estate.sync('staging');
  estate.subscribe('staging', 'widget');

  const record = await estate.run(30, { every: 10 });

  expect([...estate.installed.staging]).toEqual(['widget.v1.2.0']);
  expect(record.waitingFor).toMatch(
    /^widget 1.1.0, a step on the way to 1.2.0 that no upstream cluster \(staging\) has/,
  );
});

test('an approval names the untested step that it accepts, and not the proven version after it', async () => {
  const estate = await estateOf({ staging: { runs: [] }, prod: PROD });
  const digest = estate.release({ widget: ['1.0.0', '1.1.0', '1.2.0'] });
  await estate.sync('staging');
  estate.subscribe('staging', 'widget');
  await estate.run(30, { every: 10 });

  const { err } = await estate.command('approve', 'main', digest, '--cluster', 'prod');

  expect(err).toContain('The approval accepts widget 1.1.0 on prod,');
});

test('steps that were too quick for a check to see count as installed', async () => {
  const estate = await estateOf(PAIR);
  estate.release({ widget: ['1.0.0', '1.1.0', '1.2.0', '1.3.0', '1.4.0'] });
  await estate.run(20, { every: 5 });

  expect(estate.versionOn('prod')).toBe('1.4.0');
});

test.each([
  ['counts as installed if staging had no way round it', [], '1.4.0'],
  ['is untested if staging could have gone round it', ['1.1.0'], '1.0.0'],
])('a quick step that staging came to from another version %s', async (_, skips, expected) => {
  const estate = await estateOf(PAIR);
  await estate.command('hold', 'main', '--reason', 'freeze', '--cluster', 'prod');
  estate.release(TO_1_1);
  await estate.run(4);
  const later = [{ version: '1.2.0', skips: ['1.0.0'] }, { version: '1.3.0', skips }, '1.4.0'];
  estate.release({ widget: ['1.0.0', '1.1.0', ...later] });
  await estate.sync('staging');
  await estate.pass(15);
  await estate.command('resume', 'main', '--cluster', 'prod');
  await estate.run(15, { every: 5 });

  expect(estate.installed.staging.has('widget.v1.2.0')).toBe(skips.length === 0);
  expect(estate.versionOn('prod')).toBe(expected);
});

test("a step is not taken as installed if staging's InstallPlans show a route without it", async () => {
  const estate = await estateOf(PAIR);
  const { cluster } = estate.worlds.staging;
  estate.release({ widget: ['1.0.0', '1.2.0', '1.3.0'] });
  await estate.sync('staging');
  await estate.pass(5);
  let replaces = '';
  for (const name of ['widget.v1.0.0', 'widget.v1.2.0', 'widget.v1.3.0']) {
    const spec = { clusterServiceVersionNames: [name] };
    cluster.create('installplans', { metadata: { namespace: 'widget', name }, spec });
    await cluster.request(
      'PATCH',
      `/apis/operators.coreos.com/v1alpha1/namespaces/widget/installplans/${name}/status`,
      {
        status: { phase: 'Complete', bundleLookups: [{ identifier: name, replaces }] },
      },
    );
    replaces = name;
  }
  estate.release({ widget: ['1.0.0', '1.1.0', '1.2.0', '1.3.0'] });
  await estate.sync('staging');
  await estate.pass(15);
  await estate.run(10, { every: 5 });

  expect([...estate.installed.prod]).toEqual(['widget.v1.0.0', 'widget.v1.2.0', 'widget.v1.3.0']);
});

test('a step that failed holds the upgrade, though the version after it is proven', async () => {
  const estate = await estateOf(PAIR);
  estate.pods['widget 1.1.0'] = 'crash';
  estate.release(TO_1_1);
  await estate.run(8);
  estate.release({ widget: ['1.0.0', '1.1.0', '1.2.0'] });

  expect((await estate.run(20, { every: 5 })).waitingFor).toMatch(
    /^widget 1.1.0, a step on the way to 1.2.0, which failed on staging.*[Gg]ive 1.2.0 an upgrade edge .* straight from widget.v1.0.0/,
  );
});

test('an upgrade of an operator that only production runs waits for an approval', async () => {
  const estate = await estateOf(
    { staging: {}, prod: { ...PROD, runs: ['widget', 'gear'] } },
    { widget: ['1.0.0'], gear: ['1.0.0'] },
  );
  const digest = estate.release({ gear: ['1.0.0', '2.0.0'] });
  expect(await estate.run(20, { every: 10 })).toMatchObject({
    action: 'held',
    untested: ['gear'],
    waitingFor: expect.stringMatching(/^gear 2.0.0, because no upstream cluster \(staging\) runs gear/),
  });

  const { out, err } = await estate.command('approve', 'main', digest, '--cluster', 'prod');
  await estate.run(2);
  expect(out + err).toContain('gear 2.0.0');
  expect(estate.versionOn('prod', 'gear')).toBe('2.0.0');
});

test('a plain approval still waits for a version that is soaking', async () => {
  const estate = await estateOf(PAIR);
  const digest = estate.release(TO_1_1);
  await estate.run(2);
  await estate.command('approve', 'main', digest, '--cluster', 'prod');

  expect((await estate.run(4)).waitingFor).toMatch(/^widget 1.1.0, which has \S+ of soak left on staging/);
  await estate.run(8);
  expect(estate.versionOn('prod')).toBe('1.1.0');
});

test('an approval of a digest whose version then fails does not hold up the fix', async () => {
  const estate = await estateOf(PAIR);
  const digest = estate.release(TO_1_1);
  await estate.run(2);
  await estate.command('approve', 'main', digest, '--cluster', 'prod');
  estate.pods['widget 1.1.0'] = 'crash';
  expect((await estate.run(6)).waitingFor).toMatch(/^widget 1.1.0, which failed on staging/);

  estate.pods = {};
  estate.release(FIXED);
  await estate.run(30);
  expect([...estate.everServed.prod]).toEqual(['1', '3']);
  expect([...estate.installed.prod]).toEqual(['widget.v1.0.0', 'widget.v1.1.1']);
});

test('an approval of a digest that fails and is then withdrawn does not hold up the fix', async () => {
  const estate = await estateOf(PAIR);
  const digest = estate.release(TO_1_1);
  await estate.run(2);
  await estate.command('approve', 'main', digest, '--cluster', 'prod');
  estate.pods['widget 1.1.0'] = 'crash';
  await estate.run(6);
  estate.push('1');
  await estate.run(2);
  estate.release(FIXED);
  await estate.run(30, { every: 5 });

  expect([...estate.installed.prod]).toEqual(['widget.v1.0.0', 'widget.v1.1.1']);
});

test('an approval of a failed digest that the canary passed over does not hold up the fix', async () => {
  const estate = await estateOf({ staging: {}, canary: PROD, prod: { ...PROD, after: ['canary'] } });
  const digest = estate.release(TO_1_1);
  await estate.run(2);
  await estate.command('approve', 'main', digest, '--cluster', 'prod');
  estate.pods['widget 1.1.0'] = 'crash';
  await estate.run(6);
  estate.release(FIXED);
  await estate.run(40, { every: 5 });

  expect([...estate.installed.prod]).toEqual(['widget.v1.0.0', 'widget.v1.1.1']);
});

test("a failure while staging's poller was down counts, and ends after a whole soak", async () => {
  const estate = await estateOf({ staging: {}, prod: { ...PROD, soak: '1h' } });
  estate.release(TO_1_1);
  await estate.run(2);
  estate.pods['widget 1.1.0'] = 'crash';
  await estate.pass(55);
  estate.pods = {};
  await estate.pass(10);

  expect((await estate.run(0)).waitingFor).toMatch(/^widget 1.1.0, which failed on staging.*runs there again/);
  expect((await estate.run(40, { every: 20 })).action).toBe('held');
  await estate.run(30, { every: 15 });
  expect(estate.versionOn('prod')).toBe('1.1.0');
});

test('a version that crashes every 11 minutes never completes its soak', async () => {
  const estate = await estateOf({ staging: {}, prod: { ...PROD, soak: '1h' } });
  estate.pods['widget 1.1.0'] = 'crash-after:660';
  estate.release(TO_1_1);

  expect((await estate.run(150, { every: 10 })).waitingFor).toMatch(/^widget 1.1.0, which failed on staging/);
  expect(estate.versionOn('prod')).toBe('1.0.0');
});

test('a failure two clusters up holds production, though its own upstream has proven the version', async () => {
  const estate = await estateOf({ dev: {}, staging: { ...PROD, after: ['dev'] }, prod: PROD });
  estate.release(TO_1_1);
  await estate.run(14);
  expect(estate.versionOn('staging')).toBe('1.1.0');
  estate.pods['widget on dev'] = 'crash';

  expect((await estate.run(20, { every: 4 })).waitingFor).toMatch(/^widget 1.1.0, which failed on dev/);
});

test('a version must be proven on every upstream that runs the package', async () => {
  const estate = await estateOf({ eu: {}, us: {}, lab: { runs: [] }, prod: { ...PROD, after: ['eu', 'us', 'lab'] } });
  estate.declined.push('widget 1.1.0 on us');
  estate.release(TO_1_1);
  expect((await estate.run(15, { every: 5 })).waitingFor).toMatch(/^widget 1.1.0, which us has not run/);

  estate.declined = [];
  await estate.run(20, { every: 5 });
  expect(estate.versionOn('prod')).toBe('1.1.0');
});

test('only an emergency passes a failed version', async () => {
  const estate = await estateOf(PAIR);
  estate.pods['widget on staging'] = 'crash';
  const digest = estate.release(TO_1_1);
  await estate.run(8);
  await estate.command('approve', 'main', digest, '--now', '--reason', 'staging has no quota', '--cluster', 'prod');
  await estate.run(2);

  expect(estate.versionOn('prod')).toBe('1.1.0');
});

import { expect, test } from 'vitest';
import { AUTO, manual, vendorEstate } from './vendors.ts';

const NEXT = { widget: ['1.0.0', '1.1.0'] };
const annotated = (annotations) => ({ prod: { runs: [manual('widget', { annotations })] } });

test.each([
  ['an annotation', annotated({ 'catalog-poller/upgrade': 'auto' })],
  ['the config', { prod: { operators: [{ package: 'wid*', namespace: 'w*', upgrade: 'auto' }] } }],
])('an operator that opts in by %s is upgraded, and the approval is notified once', async (_, clusters) => {
  const estate = await vendorEstate(clusters);
  const { spec } = estate.subscriptionOf('prod', 'widget');
  await estate.offer(NEXT);

  expect(await estate.check('prod', { dryRun: true })).toMatchObject({ action: 'would-approve' });
  expect(estate.pending('prod')).toEqual(['widget.v1.1.0']);
  await estate.run(10);

  expect(estate.versionOn('prod')).toBe('1.1.0');
  expect(estate.subscriptionOf('prod', 'widget').spec).toEqual(spec);
  expect(estate.news('plan')).toMatchObject([
    {
      event: 'plan-approved',
      kind: 'InstallPlan',
      namespace: 'widget',
      message: expect.stringMatching(/widget 1.1.0 has opted in/),
    },
  ]);
  expect(estate.worlds.prod.cluster.list('events', 'widget')).toMatchObject([{ reason: 'Approved' }]);
});

test('a plan that nobody opted in to waits, is notified once with a command that works, and costs no download', async () => {
  const estate = await vendorEstate({ prod: { operators: [{ package: 'widget', namespace: 'x', upgrade: 'auto' }] } });
  await estate.offer(NEXT);
  estate.registry.requests.length = 0;
  await estate.run(120, { every: 30 });

  expect(estate.pending('prod')).toEqual(['widget.v1.1.0']);
  expect(estate.registry.requests.filter(({ path }) => path.includes('/blobs/'))).toEqual([]);
  expect(await estate.check('prod')).toMatchObject({ heldBy: 'consent', stuckSince: null });
  expect((await estate.command('sync')).status).toBe(0);
  const [news, ...more] = estate.news('plan');
  expect(more).toEqual([]);
  const command = /run catalog-poller (.*)$/.exec(news.message)[1];
  expect(command).toBe('approve operator/widget 1.1.0 -n widget --cluster prod');

  expect((await estate.command(...command.split(' '), '--reason', 'CHG-1')).out).toContain('The next check');
  await estate.run(4);
  expect(estate.versionOn('prod')).toBe('1.1.0');
  expect(estate.about('prod', 'plan-approved')[0].message).toMatch(/widget 1.1.0 was approved by \S+ \(CHG-1\)/);

  await estate.offer({ widget: ['1.0.0', '1.1.0', '1.2.0'] });
  await estate.run(10);
  expect(estate.versionOn('prod')).toBe('1.1.0');
});

test('an approval with kubectl is notified as one that passed no check', async () => {
  const estate = await vendorEstate({ prod: {} });
  await estate.offer(NEXT);
  await estate.run(2);
  await estate.approveByHand('prod');
  await estate.pass(10);
  await estate.run(4);
  expect(estate.about('prod', 'plan-approved')).toHaveLength(1);
  expect(estate.about('prod', 'plan-approved')[0].message).toContain('not by the poller');
});

test('a cluster in the mode observe approves and deletes nothing', async () => {
  const estate = await vendorEstate({ prod: { mode: 'observe', operators: AUTO } });
  await estate.offer(NEXT);
  const before = estate.plans('prod');
  await estate.command('approve', 'operator/widget', '1.1.0', '--now', '--reason', 'test');
  await estate.run(4);
  estate.rollBack(1);
  await estate.run(6);
  expect(estate.plans('prod')).toEqual(before);
  expect(await estate.check('prod')).toMatchObject({ heldBy: 'mode' });
});

test('in a shared namespace, a neighbour that has not opted in holds the plan, and is named', async () => {
  const runs = [manual('widget', { namespace: 'shared' }), { name: 'gear', namespace: 'shared' }];
  const estate = await vendorEstate(
    { prod: { runs, operators: [{ package: 'widget', upgrade: 'auto' }] } },
    { widget: ['1.0.0'], gear: ['1.0.0'] },
  );
  await estate.offer(NEXT);
  await estate.run(6);
  expect(estate.versionOn('prod', 'widget')).toBe('1.1.0');

  await estate.offer({ widget: ['1.0.0', '1.1.0', '1.2.0'], gear: ['1.0.0', '2.0.0'] });
  await estate.run(10);
  expect([estate.versionOn('prod', 'widget'), estate.versionOn('prod', 'gear')]).toEqual(['1.1.0', '1.0.0']);
  const record = await estate.check('prod');
  expect(record.waitingFor).toContain("gear has not opted in, and OLM can't install widget 1.2.0 without");
  expect(record.stuckSince).not.toBeNull();

  await estate.command('approve', 'operator/gear', 'v2.0.0');
  await estate.run(4);
  expect([estate.versionOn('prod', 'widget'), estate.versionOn('prod', 'gear')]).toEqual(['1.2.0', '2.0.0']);
});

test('a new dependency goes with the operator that needs it', async () => {
  const estate = await vendorEstate(annotated({ 'catalog-poller/upgrade': 'auto' }));
  await estate.offer({ widget: ['1.0.0', { version: '1.1.0', requires: ['bolt'] }], bolt: ['3.0.0'] });
  await estate.run(6);
  expect([estate.versionOn('prod'), estate.versionOn('prod', 'bolt')]).toEqual(['1.1.0', '3.0.0']);
  expect(estate.about('prod', 'plan-approved')[0].message).toContain('bolt 3.0.0 is a new dependency');
});

test('up-to takes each step up to that version and no further, until it is raised', async () => {
  const estate = await vendorEstate(annotated({ 'catalog-poller/up-to': '1.2.0' }));
  await estate.offer({ widget: ['1.0.0', '1.1.0', '1.2.0', '1.10.0'] });
  await estate.run(20);
  expect(estate.versionOn('prod')).toBe('1.2.0');
  expect(await estate.check('prod')).toMatchObject({ heldBy: 'up-to', stuckSince: null });

  await estate.command('approve', 'operator/widget', '1.10.0', '--now', '--reason', 'test');
  await estate.run(4);
  expect(estate.versionOn('prod')).toBe('1.2.0');
  await estate.annotate('prod', 'widget', { 'catalog-poller/up-to': 'v1.10.0' });
  await estate.run(4);
  expect(estate.versionOn('prod')).toBe('1.10.0');
});

test('if OLM offers only a jump past up-to, the plan waits and says so', async () => {
  const estate = await vendorEstate({ prod: { operators: [{ package: 'widget', upTo: '1.1.0' }] } });
  await estate.offer({ widget: ['1.0.0', '1.1.0', { version: '1.2.0', skips: ['1.0.0'] }] });
  await estate.run(6);
  expect(estate.versionOn('prod')).toBe('1.0.0');
  expect(estate.news('plan')).toHaveLength(1);
  expect(estate.news('plan')[0].message).toContain(
    'above its up-to of 1.1.0, and OLM offers only that jump from 1.0.0',
  );
});

test('up-to governs a first install, and a startingCSV that is set later is picked up', async () => {
  const estate = await vendorEstate(
    annotated({ 'catalog-poller/up-to': '1.1.0' }),
    { widget: ['1.0.0', '1.1.0', '1.2.0'] },
    { approveFirst: false },
  );
  await estate.run(4);
  expect(estate.versionOn('prod')).toBeUndefined();
  expect((await estate.check('prod')).waitingFor).toContain('spec.startingCSV');

  await estate.patchSubscription('prod', 'widget', { spec: { startingCSV: 'widget.v1.0.0' } });
  await estate.run(16);
  expect(estate.versionOn('prod')).toBe('1.1.0');
});

test.each([
  ['up-to', '1.2', '"1.2" is not a whole version'],
  ['up-to', '', '"" is not a whole version'],
  ['upgrade', 'yes', '"yes" is not one of manual, auto'],
  ['window', 'weekends', 'is not a window'],
  ['hold-until', 'tomorrow', 'not an RFC 3339 time'],
  ['approval', '1.1.0', 'not what approve wrote'],
  ['after', 'staging', 'set after in the config file'],
])('the annotation %s: %j gets an error that names it, and nothing is approved', async (key, value, error) => {
  const estate = await vendorEstate({ prod: { operators: AUTO } });
  await estate.annotate('prod', 'widget', { [`catalog-poller/${key}`]: value });
  expect((await estate.command('operators')).err).toContain(error);
  await estate.offer(NEXT);
  const { status, out } = await estate.command('sync');
  expect(status).toBe(2);
  expect(out).toContain(`annotation catalog-poller/${key}`);
  expect(out).toContain(error);
  expect(estate.pending('prod')).toEqual(['widget.v1.1.0']);
});

test('a version that failed here is not installed again after someone has gone back, unless it is approved anew', async () => {
  const estate = await vendorEstate({ prod: { operators: AUTO } });
  estate.pods['widget 1.1.0'] = 'crash';
  await estate.offer(NEXT);
  await estate.run(20);
  await estate.uninstall('prod', 'widget');
  for (const { metadata } of estate.plans('prod'))
    await estate.worlds.prod.cluster.request(
      'DELETE',
      `/apis/operators.coreos.com/v1alpha1/namespaces/widget/installplans/${metadata.name}`,
    );
  estate.subscribe('prod', manual('widget', { startingVersion: '1.0.0' }));
  await estate.run(16);
  expect(estate.versionOn('prod')).toBe('1.0.0');
  expect(await estate.check('prod')).toMatchObject({ heldBy: 'failed' });

  await estate.command('approve', 'operator/widget', '1.1.0');
  await estate.run(4);
  expect(estate.versionOn('prod')).toBe('1.1.0');
});

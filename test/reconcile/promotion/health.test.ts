import { expect, test } from 'vitest';
import { takeDown } from '../../scenarios/world/loopback.ts';
import { fleetOf, MINUTE } from './fleet.ts';

const writes = ({ cluster }) => cluster.requests.filter(({ method }) => method !== 'GET');
const events = ({ cluster }) => cluster.list('events', 'olm').filter(({ reason }) => reason.startsWith('Health'));

test('a catalog settles for a minute after a roll, and the tick after that finds it healthy', async () => {
  const fleet = await fleetOf({ a: { catalogs: [{ name: '*', interval: '24h' }] } });
  expect(await fleet.sync('a')).toMatchObject({ health: 'healthy', servingDigest: fleet.first });
  const second = fleet.push('2');
  expect(await fleet.sync('a')).toMatchObject({ action: 'rolled', health: 'settling', servingDigest: second });

  await fleet.minutes(2);
  const { items } = await fleet.command('history', '--served', '-o', 'json');
  expect(items.map(({ health }) => health)).toEqual(['healthy', 'healthy']);
});

test('a failure is told once, with its root cause, and so is its end', async () => {
  const fleet = await fleetOf({ a: {} });
  const { cluster } = fleet.worlds.a;
  fleet.push('2');
  await fleet.settle('a');
  cluster.create('operatorgroups', { metadata: { namespace: 'operators', name: 'one' } });
  cluster.create('operatorgroups', { metadata: { namespace: 'operators', name: 'two' } });
  await fleet.fail('a');

  const record = await fleet.sync('a');
  await fleet.minutes(11);

  expect(record).toMatchObject({ health: 'failed', healthReason: 'widget failed', action: 'none' });
  expect(record.message).toMatch(
    /^The operator operators\/widget failed: .*OperatorGroups.*doctor widget -n operators/,
  );
  expect(fleet.news()).toMatchObject([
    { event: 'health-failed', message: expect.stringMatching(/^The operator .*OperatorGroups/) },
  ]);
  expect((await fleet.command('status')).status).toBe(0);

  await fleet.operator('a', 'widget', { version: '2.0.0' });
  await fleet.minutes(11);
  expect(fleet.news().map(({ event }) => event)).toEqual(['health-failed', 'health-recovered']);
  expect(
    events(fleet.worlds.a)
      .map(({ reason, type }) => `${type} ${reason}`)
      .sort(),
  ).toEqual(['Normal HealthRecovered', 'Warning HealthFailed']);
});

test('a failure from before the roll keeps the catalog failed, and is blamed on the earlier digest', async () => {
  const fleet = await fleetOf({ a: {} });
  await fleet.fail('a');
  fleet.push('2');

  const record = await fleet.settle('a');

  expect(record).toMatchObject({ health: 'failed', failedOperators: [{ name: 'widget', excused: true }] });
  expect(record.message).toMatch(/^The operator operators\/widget failed/);
  expect(fleet.news().map(({ event }) => event)).toEqual(['health-failed']);
  const { items } = await fleet.command('history', '--served', '-o', 'json');
  expect(items.map(({ health }) => health)).toEqual(['failed', 'healthy']);
});

const stretches = async (fleet) =>
  (await fleet.command('history', '--served', '-o', 'json')).items.map(({ health }) => health);

test('a failure that is declared after the fix has arrived marks the digest that brought it, for good', async () => {
  const fleet = await fleetOf({ a: {} });
  fleet.push('2');
  await fleet.settle('a');
  await fleet.operator('a', 'widget', { version: '2.0.0', phase: 'Installing' });
  await fleet.advance(MINUTE);
  for (const version of ['3', '4']) {
    fleet.push(version);
    await fleet.settle('a');
  }
  await fleet.fail('a');
  expect(await fleet.sync('a')).toMatchObject({ health: 'failed', failedOperators: [{ excused: true }] });
  expect(await stretches(fleet)).toEqual(['healthy', 'failed', 'settling', 'healthy']);

  await fleet.operator('a', 'widget', { version: '4.0.0' });
  expect(await fleet.sync('a')).toMatchObject({ health: 'healthy' });
  expect(await stretches(fleet)).toEqual(['healthy', 'failed', 'settling', 'healthy']);
});

test('a version that the serving digest brought marks that digest, and a mistyped Subscription marks none', async () => {
  const fleet = await fleetOf({ a: {} });
  fleet.push('2');
  await fleet.settle('a');
  const conditions = [{ type: 'ResolutionFailed', status: 'True', message: 'subscription typo exists' }];
  await fleet.operator('a', 'typo', { conditions });
  expect(await fleet.sync('a')).toMatchObject({ healthReason: 'typo failed' });
  expect(await stretches(fleet)).toEqual(['healthy', 'healthy']);

  await fleet.advance(MINUTE);
  await fleet.fail('a');
  expect((await fleet.sync('a')).failedOperators).toMatchObject([{ excused: false }, { excused: false }]);
  expect(await stretches(fleet)).toEqual(['healthy', 'failed']);
  expect(fleet.news().at(-1).message).toMatch(/^The operator operators\/widget failed/);
});

test('the operator that has crashed is named before one that is only upgrading', async () => {
  const fleet = await fleetOf({ a: {} });
  for (const name of ['gear', 'widget']) await fleet.operator('a', name, { version: '2.0.0', phase: 'Installing' });
  const { cluster } = fleet.worlds.a;
  cluster.intercept = ({ path }) => {
    if (!path.includes('/operators/pods')) return undefined;
    const terminated = { exitCode: 1, finishedAt: new Date(fleet.clock.now()).toISOString() };
    const pod = {
      metadata: { namespace: 'operators', name: 'widget-1' },
      spec: { containers: [{ env: [{ name: 'OPERATOR_CONDITION_NAME', value: 'widget.v2.0.0' }] }] },
      status: { containerStatuses: [{ restartCount: 1, lastState: { terminated } }] },
    };
    return { status: 200, body: { items: [pod] } };
  };

  expect(await fleet.sync('a')).toMatchObject({ health: 'settling', healthReason: 'widget has crashed' });
});

test('health is still judged without the right to list pods and InstallPlans', async () => {
  const fleet = await fleetOf({ a: {} });
  fleet.worlds.a.cluster.intercept = ({ path }) =>
    /operators\/(pods|installplans)/.test(path) ? { status: 403, body: { kind: 'Status', message: 'no' } } : undefined;
  await fleet.fail('a');

  expect(await fleet.sync('a')).toMatchObject({ health: 'failed', healthReason: 'widget failed' });
});

test("a culprit's neighbour is no news, and each culprit's recovery is", async () => {
  const fleet = await fleetOf({ a: {} });
  await fleet.fail('a');
  await fleet.sync('a');
  const conditions = [{ type: 'ResolutionFailed', status: 'True', message: 'subscription widget exists' }];
  await fleet.operator('a', 'neighbour', { conditions });
  await fleet.settle('a');
  await fleet.fail('a', 'gadget');
  await fleet.operator('a', 'neighbour');
  fleet.push('2');
  await fleet.settle('a');
  await fleet.operator('a', 'gadget', { version: '2.0.0' });
  await fleet.settle('a');
  await fleet.operator('a', 'widget', { version: '3.0.0', phase: 'Installing' });
  await fleet.settle('a');
  expect(fleet.news()).toHaveLength(3);
  await fleet.operator('a', 'widget', { version: '3.0.0' });
  await fleet.settle('a');

  expect(fleet.news().map(({ message }) => message)).toEqual([
    expect.stringContaining('operators/widget failed'),
    expect.stringContaining('operators/gadget failed'),
    expect.stringMatching(/^No longer failing, on \w+: operators\/gadget. Still not running: operators\/widget.$/),
    expect.stringMatching(/: operators\/widget.$/),
  ]);
});

test('a catalog that stops serving has failed', async () => {
  const fleet = await fleetOf({ a: {} });
  const { cluster } = fleet.worlds.a;
  cluster.paused.add('olm');
  await cluster.request('DELETE', `/api/v1/namespaces/olm/pods/${cluster.list('pods', 'olm')[0].metadata.name}`);
  await fleet.advance(6 * MINUTE);

  expect(await fleet.sync('a')).toMatchObject({ health: 'failed', healthReason: "the catalog doesn't serve" });
  expect(fleet.news()).toMatchObject([{ event: 'health-failed' }]);
});

test('a missing right gives unknown, and the roll goes on', async () => {
  const fleet = await fleetOf({ a: {} });
  fleet.worlds.a.cluster.intercept = ({ path }) =>
    path.includes('clusterserviceversions') ? { status: 403 } : undefined;
  fleet.push('2');

  const { status, items } = await fleet.command('sync', '-o', 'json');

  expect(status).toBe(0);
  expect((await fleet.command('status')).out).toContain(
    "\nolm/main: Health is unknown, because its operators can't be read",
  );
  expect(items).toMatchObject([
    { action: 'rolled', health: 'unknown', healthReason: expect.stringContaining('clusterserviceversions') },
  ]);
});

test.each([
  ['healthy', 2],
  ['failed', 4],
])('a pass over a %s catalog at rest writes nothing, and adds %i lists', async (health, count) => {
  const fleet = await fleetOf({ a: {} });
  const { cluster } = fleet.worlds.a;
  if (health === 'failed') await fleet.fail('a');
  await fleet.sync('a');
  await fleet.advance(60 * MINUTE);
  cluster.requests.length = 0;

  expect(await fleet.sync('a')).toMatchObject({ health });

  expect(writes(fleet.worlds.a)).toEqual([]);
  const reads = cluster.requests.filter(({ path }) =>
    /subscriptions|clusterserviceversions|installplans|operators\/pods/.test(path),
  );
  const lists = reads.filter(({ path }) => !path.includes('metadata.name'));
  expect(lists).toHaveLength(count);
  // Each CSV that is due is read by name.
  expect(reads).toHaveLength(count + cluster.list('clusterserviceversions').length);
  expect(lists[1].path).toContain('resourceVersion=0&includeObject=None');
  expect(JSON.stringify(lists[1])).toContain('olm.copiedFrom');
});

test('a hold shows on a catalog that is in sync', async () => {
  const fleet = await fleetOf({ a: {} });
  await fleet.command('hold', '--all', '--reason', 'freeze');

  expect((await fleet.command('status')).out).toMatch(/WAITING FOR\n.* the whole cluster is on hold \(freeze\)\n/);
  expect(await fleet.sync('a')).toMatchObject({ verdict: 'in-sync', hold: expect.stringContaining('freeze') });
});

test('a hold that someone else has just lifted is resumed', async () => {
  const fleet = await fleetOf({ a: {} });
  await fleet.command('hold', '--all', '--reason', 'freeze');
  const { cluster } = fleet.worlds.a;
  cluster.intercept = async ({ method }) => {
    if (method === 'DELETE') await cluster.request(method, '/api/v1/namespaces/catalog-poller/configmaps/cluster-hold');
  };

  expect(await fleet.command('resume', '--all')).toMatchObject({ status: 0, err: '' });
});

test('operators lists the whole fleet, and exits 1 if one has failed', async () => {
  const fleet = await fleetOf({ a: {}, b: {} });
  const conditions = [{ type: 'PackageDeprecated', status: 'True', message: 'use gizmo' }];
  await fleet.operator('a', 'gadget', { conditions });
  expect((await fleet.command('operators')).status).toBe(0);
  await fleet.fail('b');

  const { status, items } = await fleet.command('operators', '-o', 'json');

  expect(status).toBe(1);
  expect(
    items.map(({ cluster, name, health, deprecated }) => `${cluster} ${name} ${health} ${deprecated}`).sort(),
  ).toEqual(['a gadget healthy use gizmo', 'a widget healthy null', 'b widget failed null']);
  expect(items.at(-1)).toMatchObject({ catalog: 'olm/main', installed: { name: 'widget.v2.0.0', version: '2.0.0' } });
  expect((await fleet.command('operators')).out).toMatch(
    /operators\/widget on b: The operator failed: .* run: catalog-poller doctor widget -n operators .*--cluster=b/,
  );

  await takeDown(fleet.worlds.a.cluster);
  expect(await fleet.command('operators')).toMatchObject({ status: 2, out: expect.stringContaining('widget') });
});

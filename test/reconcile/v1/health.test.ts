import { expect, test } from 'vitest';
import { CLUSTER_CATALOGS } from '../../../lib/demo/cluster/resources.ts';
import { expandV1 } from '../../domain/catalog/extensions/content.ts';
import { commandOn } from '../../support/command.ts';
import { fleetOf, MINUTE } from '../promotion/fleet.ts';
import { install } from './operator-controller.ts';
import { v1World } from './world.ts';

const AWAY =
  'error walking catalogs: error getting package "widget" from catalog "main": cache for catalog "main" not found';
const unsafe = (version) =>
  `error for resolved bundle "widget.v${version}" with version "${version}": validating upgrade for CRD "widgets.example.com": size was removed`;
const asked = ({ cluster }, group) => cluster.requests.filter((one) => one.group === group && one.resource);

test("one failed fetch of a catalog is no failure, though Progressing's time is old", async () => {
  const fleet = await fleetOf({ staging: {} }, { v1: true });
  fleet.push('2');
  expect(await fleet.settle('staging')).toMatchObject({ health: 'healthy' });

  await fleet.advance(9 * MINUTE);
  fleet.widgets.staging.errorFor = () => AWAY;
  await fleet.advance(2 * MINUTE);
  expect(await fleet.sync('staging')).toMatchObject({
    health: 'settling',
    healthReason: expect.stringMatching(/^widget is retrying/),
  });
  fleet.widgets.staging.errorFor = () => undefined;
  await fleet.advance(MINUTE);
  expect(await fleet.sync('staging')).toMatchObject({ health: 'healthy' });
  expect(fleet.news()).toEqual([]);
  expect(
    asked(fleet.worlds.staging, 'operators.coreos.com').filter(({ resource }) => resource !== 'catalogsources'),
  ).toEqual([]);
});

test('a refused upgrade is announced once with its cause, and is not blamed on the next digest', async () => {
  const fleet = await fleetOf({ staging: {} }, { v1: true });
  const widget = fleet.widgets.staging;
  widget.errorFor = () => unsafe('2.0.0');
  fleet.push('2');
  expect(await fleet.settle('staging')).toMatchObject({
    health: 'failed',
    failedOperators: [
      {
        namespace: '',
        name: 'widget',
        message: expect.stringMatching(/^widget stays at 1.0.0 and can't be upgraded: the change to a CRD/),
      },
    ],
  });
  expect(fleet.news()).toMatchObject([
    { message: expect.stringContaining('Run `catalog-poller doctor clusterextension/widget --cluster staging`') },
  ]);

  await fleet.advance(MINUTE);
  fleet.push('3');
  widget.errorFor = () => AWAY;
  await fleet.settle('staging');
  widget.errorFor = () => unsafe('2.0.0');
  await fleet.advance(MINUTE);
  expect(await fleet.sync('staging')).toMatchObject({ health: 'failed', failedOperators: [{ excused: true }] });
  const { items } = await fleet.command('history', '--served', '-o', 'json');
  expect(items.map(({ health }) => health)).toEqual(['healthy', 'failed', 'healthy']);

  widget.errorFor = () => undefined;
  await fleet.advance(MINUTE);
  await fleet.sync('staging');
  expect(fleet.news().map(({ event }) => event)).toEqual(['health-failed', 'health-recovered']);
});

test('a mistyped extension with no selector has failed, and its catalogs have not', async () => {
  const fleet = await fleetOf({ a: {} }, { v1: true });
  const typo = install(fleet.worlds.a.cluster, 'wigdet');
  typo.errorFor = () => 'no bundles found for package "wigdet"';
  await typo.sweep(fleet.clock.now());
  await fleet.advance(20 * MINUTE);

  expect(await fleet.sync('a')).toMatchObject({ health: 'healthy', failedOperators: [] });
  expect(await fleet.command('operators')).toMatchObject({ status: 1, out: expect.stringContaining('wigdet') });
});

test('retries fail after 15 minutes, and so does a version that is Installed and never starts', async () => {
  const fleet = await fleetOf({ a: {}, b: {} }, { v1: true });
  fleet.widgets.a.errorFor = () => `${AWAY} at ${fleet.clock.now()}`;
  fleet.widgets.b.runs = (version) => version === '1.0.0';
  fleet.push('2');
  for (const name of ['a', 'b']) expect((await fleet.settle(name)).health).toBe('settling');
  await fleet.advance(12 * MINUTE);
  expect((await fleet.sync('a')).health).toBe('settling');
  expect((await fleet.sync('b')).failedOperators[0].message).toContain('Deployment operators/widget did not start');
  await fleet.advance(3 * MINUTE);
  expect((await fleet.sync('a')).failedOperators[0].message).toMatch(
    /over 15 minutes: ClusterCatalog main: .*catalogd/,
  );
});

async function withWidget(options, source) {
  const world = await v1World(options);
  const widget = install(world.cluster, 'widget', source);
  await widget.sweep(world.clock.now());
  await world.clock.sleep(3 * MINUTE);
  const run = async (args, rules) => {
    const KUBECONFIG = rules ? await world.writeKubeconfig(world.cluster.addUser('one', rules)) : world.kubeconfigPath;
    return commandOn(world, args, { KUBECONFIG });
  };
  return { ...world, widget, run };
}
const mayRead = (...apiGroups) => [
  { apiGroups: ['', 'apps', 'batch', ...apiGroups], resources: ['*'], verbs: ['get', 'list'] },
];

test('operators and doctor work with only v1, and list nothing of v0', async () => {
  const world = await withWidget({}, { channels: ['stable'] });
  world.cluster.requests.length = 0;
  expect(await world.run(['operators', '-o', 'json'])).toMatchObject({
    status: 0,
    err: '',
    items: [
      {
        kind: 'ClusterExtension',
        namespace: '',
        installNamespace: 'operators',
        channel: 'stable',
        catalog: 'clustercatalog/main',
        installed: { version: '1.0.0' },
        health: 'healthy',
      },
    ],
  });
  expect(await world.run(['doctor', '--skip-content'])).toMatchObject({ status: 0, out: 'Nothing is wrong.\n' });

  world.widget.errorFor = () => unsafe('2.0.0');
  await world.widget.sweep(world.clock.now());
  expect(await world.run(['operators'])).toMatchObject({
    status: 1,
    out: expect.stringContaining('run: catalog-poller doctor clusterextension/widget --context=embedded\n'),
  });
  for (const focus of [['widget'], ['clusterextension/widget'], ['clustercatalog/main'], ['-n', 'operators']])
    expect(await world.run(['doctor', ...focus, '-o', 'json'])).toMatchObject({
      status: 1,
      items: [{ code: 'unsafe-crd-upgrade' }],
    });
  for (const focus of [['clustercatalog/widget'], ['-n', 'elsewhere']])
    expect((await world.run(['doctor', ...focus])).status).toBe(2);
  expect((await world.run(['operators', '-n', 'elsewhere', '-o', 'json'])).items).toEqual([]);
  expect(asked(world, 'operators.coreos.com')).toEqual([]);
});

test.each(['operators', 'doctor'])('%s leaves out the OLM that the account is not meant for', async (name) => {
  const world = await withWidget({ v0: true });
  expect(await world.run([name], mayRead('operators.coreos.com'))).toMatchObject({
    status: 0,
    err: expect.stringMatching(/warning: .*clusterextensions/),
  });
  expect(await world.run([name], mayRead('olm.operatorframework.io'))).toMatchObject({
    status: 0,
    err: expect.stringMatching(/warning: .*subscriptions/),
  });
  expect((await world.run([name], mayRead())).status).toBe(2);
});

test('a catalog answers only for the extensions that select it, and is unknown if they are hidden', async () => {
  const world = await withWidget({}, { selector: { matchLabels: { team: 'other' } } });
  world.widget.errorFor = () => unsafe('2.0.0');
  await world.widget.sweep(world.clock.now());
  expect((await world.sync()).health).toBe('healthy');
  world.cluster.intercept = ({ resource }) =>
    resource === 'clusterextensions' ? { status: 403, body: { kind: 'Status', message: 'no' } } : undefined;
  expect(await world.sync()).toMatchObject({
    health: 'unknown',
    healthReason: expect.stringContaining('clusterextensions'),
  });
});

test("a CatalogSource's health lists no extension", async () => {
  const world = await withWidget({ v0: true, annotations: { mode: 'ignore' } });
  world.addCatalog({ namespace: 'olm', name: 'old', image: world.tag });
  await world.advance();
  world.cluster.requests.length = 0;
  await world.sync();
  const listed = world.cluster.requests.map(({ resource }) => resource);
  expect(listed).toContain('subscriptions');
  expect(listed).not.toContain('clusterextensions');
});

test.each([
  [['1.0.0'], []],
  [
    ['1.0.0', ['3.0.0', 'replaces 2.0.0']],
    [{ code: 'stranded', object: { kind: 'ClusterExtension', name: 'widget' } }],
  ],
])('doctor reads the catalog for an extension that says Succeeded: %j', async (stable, items) => {
  const file = expandV1({ widget: { stable } })
    .map((one) => JSON.stringify(one))
    .join('\n');
  const labels = { 'operators.operatorframework.io.index.configs.v1': '/configs' };
  const world = await withWidget({ content: { labels, files: { 'configs/catalog.json': file } } });
  for (const focus of [[], ['clustercatalog/main']])
    expect(await world.run(['doctor', ...focus, '-o', 'json'])).toMatchObject({ status: 0, err: '', items });
});

test('a catalog is healthy where catalogd runs without operator-controller', async () => {
  const world = await v1World({ customResources: [CLUSTER_CATALOGS] });
  expect((await world.sync()).health).toBe('healthy');
  expect((await world.run('doctor')).status).toBe(0);
});

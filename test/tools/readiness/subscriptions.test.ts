import { expect, test } from 'vitest';
import { anotherRegistry } from '../../adapters/registry/site.ts';
import { chain } from '../../domain/catalog/small-catalog.ts';
import { command, temporaryFile } from '../../support/command.ts';
import { buildIndexImage } from '../../support/index-image.ts';
import { indexOf, MARKETPLACE, openShift } from './world.ts';

const ONE = { stable: chain('1.0.0') };
const THREE = { stable: chain('1.0.0', '2.0.0', '3.0.0') };

/** Version 1.0.0 is installed from a default catalog on the tag v4.20. */
async function installed(max, channels = ONE, limits = {}) {
  const world = await openShift();
  await world.catalog(world.push('v4.20', channels, limits));
  world.push('v4.21', channels, limits);
  await world.install('a', '1.0.0', max);
  return world;
}

test('an operator is ready up to its limit, and a number keeps its text', async () => {
  const world = await installed('4.20');
  expect(await world.ready('4.20')).toMatchObject({ status: 0, items: [{ ready: true, maxOpenShiftVersion: '4.20' }] });
  expect(await world.ready('4.21')).toMatchObject({
    status: 1,
    items: [{ ready: false, liftedBy: null, readyMessage: expect.stringContaining('No version that OLM can reach') }],
  });
  expect(world.cluster.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
  const plain = await command(['operators', '-o', 'json', '--kubeconfig', world.kubeconfigPath]);
  expect(plain.items[0]).not.toHaveProperty('ready');
});

test.each([
  ['3.0.0', 'reaches it in 2 steps.', THREE, { '2.0.0': '4.20', '3.0.0': '4.21' }],
  ['2.0.0', 'would go on to 3.0.0, which blocks the upgrade again', THREE, { '3.0.0': '4.20' }],
  ['2.0.0', 'if you switch to channel fast', { ...ONE, fast: chain('1.0.0', '2.0.0') }, {}],
  [undefined, 'No version', { ...ONE, fast: chain('2.0.0') }, {}],
])('the block is lifted by %s: %s', async (version, words, channels, limits) => {
  const [item] = (await (await installed('"4.20"', channels, limits)).ready('4.21')).items;
  expect(item).toMatchObject({ ready: false, readyMessage: expect.stringContaining(words) });
  expect(item.liftedBy?.version).toBe(version);
});

test('a version that only the next catalog offers is named, but lifts nothing yet', async () => {
  const world = await installed('"4.20"');
  world.push('v4.21', { stable: chain('1.0.0', '2.0.0') });
  expect((await world.ready('4.21')).items).toMatchObject([
    { liftedBy: null, readyMessage: expect.stringContaining('The catalog for 4.21 offers 2.0.0') },
  ]);
});

test.each([
  ['package', [ONE, {}, 'other']],
  ['channel', [{ fast: chain('1.0.0') }]],
  ['edge', [{ stable: chain('2.0.0', '3.0.0') }]],
])('the next catalog lacks its %s', async (lacks, content) => {
  const world = await installed();
  world.push('v4.21', ...content);
  expect(await world.ready('4.21')).toMatchObject({ status: 1, items: [{ ready: false, lacks, catalogNotes: [] }] });
});

test('a next catalog that is missing or invalid is unknown, and a block stays a block', async () => {
  const world = await installed();
  await world.install('b', '1.0.0', '"4.21"');
  const unknown = (words) => ({
    status: 2,
    items: [{ ready: null, readyMessage: expect.stringContaining(words) }, { ready: false }],
  });
  expect(await world.ready('4.22')).toMatchObject(unknown('index:v4.22'));
  world.registry.put('index', 'v4.22', buildIndexImage({ version: '1', files: { 'configs/README': 'Hello' } }));
  expect(await world.ready('4.22')).toMatchObject(unknown('might not work as a catalog'));
});

test('every CSV but a copy counts, with or without a Subscription', async () => {
  const world = await installed('"4.20"');
  world.csv('a', '2.0.0', undefined, { replaces: 'demo.v1.0.0' });
  const status = { installedCSV: 'demo.v2.0.0', currentCSV: 'demo.v2.0.0' };
  await world.cluster.request('PATCH', '/apis/operators.coreos.com/v1alpha1/namespaces/a/subscriptions/demo/status', {
    status,
  });
  world.csv('copy', '1.0.0', '"4.20"', { labels: { 'olm.copiedFrom': 'a' } });
  world.csv('lone', '1.0.0', '""');
  expect((await world.ready('4.21')).items).toMatchObject([
    {
      kind: 'Subscription',
      ready: false,
      readyMessage: expect.stringMatching(/^demo.v1.0.0 allows.* demo.v2.0.0 is replacing that version/),
    },
    { kind: 'ClusterServiceVersion', namespace: 'lone', ready: false, readyMessage: expect.stringContaining('empty') },
  ]);
  expect((await world.ready('4.21', { flags: ['-n', 'lone', '-o', 'json'] })).items).toHaveLength(1);
});

test('what the account may not read is never ready', async () => {
  const world = await installed();
  const allBut = (resource) => [
    {
      resources: ['subscriptions', 'clusterserviceversions', 'catalogsources', 'clusterextensions', 'operatorgroups']
        .concat('pods', 'nodes', 'secrets', 'serviceaccounts', 'configmaps', 'installplans')
        .filter((one) => one !== resource),
    },
  ];
  expect(await world.ready('4.21', { rules: allBut() })).toMatchObject({ status: 0 });
  expect(await world.ready('4.21', { rules: allBut('catalogsources') })).toMatchObject({
    status: 2,
    items: [{ ready: null }],
  });
  expect(await world.ready('4.21', { rules: allBut('clusterextensions'), flags: [] })).toMatchObject({
    status: 2,
    out: expect.stringContaining('Other operators could not be listed'),
  });
});

test('a mistyped namespace is not ready, and what could not be listed is not said to be absent', async () => {
  const world = await openShift();
  expect(await world.ready('4.21')).toMatchObject({ status: 0 });
  expect(await world.ready('4.21', { flags: ['-n', 'typo'] })).toMatchObject({
    status: 2,
    err: expect.stringContaining('There is no namespace "typo"'),
  });
  const rules = [{ resources: ['subscriptions', 'clusterserviceversions'] }];
  const { status, err } = await world.ready('4.21', { rules, flags: [] });
  expect(status).toBe(2);
  expect(err).toContain('ClusterExtensions are left out');
  expect(err).not.toContain('There are no');
});

test('a locked catalog is read by the tag that it follows, with its pull secret', async () => {
  const world = await openShift({ registry: { auth: { scheme: 'basic', users: { robot: 'word' } } } });
  world.addPullSecret({ namespace: MARKETPLACE, name: 'login', username: 'robot', password: 'word' });
  const image = world.push('v4.20', ONE).replace(':v4.20', `@${indexOf(ONE).digest}`);
  await world.catalog(image, { 'catalog-poller/follow': 'v4.20' }, ['login']);
  world.push('v4.21', THREE);
  await world.install('a', '1.0.0');
  expect(await world.ready('4.21')).toMatchObject({
    status: 0,
    items: [{ ready: true, catalogNotes: [expect.stringMatching(/is locked, so it will stay on the tag v4.20/)] }],
  });
});

test('the next tag is read from the mirror, and one that the mirror lacks is noted', async () => {
  const world = await installed();
  const mirror = await anotherRegistry();
  const spec = { imageTagMirrors: [{ source: world.registry.host, mirrors: [mirror.host] }] };
  world.cluster.create('imagetagmirrorsets', { metadata: { name: 'set' }, spec });
  expect((await world.ready('4.21')).items).toMatchObject([
    { catalogNotes: [expect.stringContaining('Mirror that tag')] },
  ]);
  mirror.put('index', 'v4.21', indexOf(ONE, {}, 'other'));
  expect((await world.ready('4.21')).items).toMatchObject([{ lacks: 'package', catalogNotes: [] }]);
});

test('a fleet downloads each image once, and gives each reason once', async () => {
  const world = await openShift();
  const [now, next] = [{ stable: chain('1.0.0', '2.0.0') }, THREE];
  await world.catalog(world.push('v4.20', now), {});
  world.push('v4.21', next);
  await world.install('a', '1.0.0', '"4.20"');
  const clusters = ['x', 'y', 'z'].map((name) => ({ name, mode: 'observe', kubeconfig: world.kubeconfigPath }));
  const config = await temporaryFile('fleet.json', JSON.stringify({ clusters }));
  const { status, out } = await command(['operators', '--config', config, '--ready-for', '4.21']);
  expect(status).toBe(1);
  expect(out).toMatch(/^z +a +demo +demo +stable +1.0.0 +4.20 +no +2.0.0$/m);
  expect(out.match(/^a\/demo on x, y, z: demo.v1.0.0 allows OpenShift up to 4.20/gm)).toHaveLength(1);
  expect(out.match(/^Note on x, y, z: .* will stay on the tag v4.20/gm)).toHaveLength(1);
  expect(out).toContain('of 3 operators: 0 ready, 3 not ready, 0 unknown.');
  for (const channels of [now, next]) {
    const { digest } = JSON.parse(indexOf(channels).manifest).layers.at(-1);
    expect(world.registry.requests.filter(({ path }) => path.endsWith(digest))).toHaveLength(1);
  }
});

test.each(['4', '4.21.3', '4.021', '1.33', 'latest', ''])('--ready-for %j is refused', async (version) => {
  expect(await command(['operators', '--ready-for', version])).toMatchObject({
    status: 2,
    err: expect.stringContaining('Name a minor version of OpenShift'),
  });
});

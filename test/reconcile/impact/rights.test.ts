import { dump } from 'js-yaml';
import { expect, test } from 'vitest';
import { binding, csvSpec, EVERYTHING, inlined, manifestsOf, rule } from '../../support/bundles.ts';
import { subscribed } from './world.ts';

const app = (...stable) => ({ app: { stable } });
const PLAIN = app('1.0.0', '2.0.0');
const ADMIN = { cluster: [EVERYTHING] };
const BOUND = { beside: [binding('ClusterRoleBinding', 'cluster-admin')] };
const next = (asks) => ({ bundles: { 'app.v2.0.0': asks } });
const impact = (result, words) => ({ impact: { result, summary: expect.stringMatching(words) } });
const GRAB = { action: 'held', ...impact('harmful', /gains admin rights/) };
const diff = async (world, ...args) => {
  const { status, out } = await world.run('diff', 'main', '--fail-on', 'harm', '-o', 'json', ...args);
  return { status, ...JSON.parse(out) };
};

test('an admin grab is held, with no further download or write, until a person approves', async () => {
  const world = await subscribed();
  world.push(PLAIN, next(ADMIN));
  expect(await world.sync()).toMatchObject({
    action: 'held',
    ...impact('harmful', /app.v2.0.0 .* every resource of any API/),
  });
  const reads = world.blobReads('bundles');
  world.cluster.requests.length = 0;
  expect(await world.sync({}, world.adapters())).toMatchObject(GRAB);
  expect(world.blobReads('bundles')).toBe(reads);
  expect(world.cluster.requests.filter(({ method }) => method !== 'GET')).toEqual([]);

  expect((await world.run('approve', 'main')).status).toBe(0);
  expect((await world.sync()).action).toBe('rolled');
  // The Subscription has not moved yet, and the rights that were approved don't hold the next push.
  world.push(app('1.0.0', '2.0.0', '3.0.0'), { bundles: { 'app.v2.0.0': ADMIN, 'app.v3.0.0': ADMIN } });
  expect(await world.sync()).toMatchObject({ action: 'rolled', ...impact('safe', /no new harm, though/) });
});

const ELSEWHERE = {
  'metadata/annotations.yaml': dump({ annotations: { 'operators.operatorframework.io.bundle.manifests.v1': 'real/' } }),
  'manifests/csv.yaml': dump(manifestsOf()[0]),
  'real/all.yaml': manifestsOf(BOUND)
    .map((one) => dump(one))
    .join('---\n'),
};
test.each([
  ['a step on the way', app('1.0.0', '2.0.0', '3.0.0'), next(ADMIN)],
  [
    'a dependency',
    { ...app('1.0.0', ['2.0.0', 'needs lib >=1.0.0']), lib: { stable: ['1.0.0'] } },
    { bundles: { 'lib.v1.0.0': ADMIN } },
  ],
  ['permissions under AllNamespaces', PLAIN, next({ local: [rule('list', 'secrets')] })],
  ['a binding', PLAIN, next(BOUND)],
  ['the directory that the annotations name', PLAIN, next({ files: ELSEWHERE })],
  ['an inline bundle', PLAIN, { edit: (one) => inlined(one, one.name === 'app.v2.0.0' ? ADMIN : {}) }],
])('a grab through %s is held', async (_, content, options) => {
  const world = await subscribed();
  world.push(content, options);
  expect(await world.sync()).toMatchObject(GRAB);
});

test('rights that the installed CSV has are not new', async () => {
  const world = await subscribed({ ...app('1.0.0'), big: { stable: ['1.0.0'] } });
  await world.install('other', 'big', '1.0.0', [], csvSpec(ADMIN));
  world.push({ ...app('1.0.0'), big: { stable: ['1.0.0', '2.0.0'] } }, { bundles: { 'big.v2.0.0': ADMIN } });
  expect(await world.sync()).toMatchObject({ action: 'rolled', ...impact('safe', /no upgrade gains admin rights/) });
});

test("the installed bundle's manifests count, but only as the old content has them", async () => {
  const world = await subscribed();
  const edit = (one) => inlined(one, BOUND);
  world.push(PLAIN, { edit });
  expect(await world.sync()).toMatchObject(GRAB);
  world.push(app('1.0.0'), { edit });
  expect((await world.sync()).action).toBe('rolled');
  world.push(PLAIN, { edit });
  expect((await world.sync()).action).toBe('rolled');
});

test('a first install has its rights listed, and is not held', async () => {
  const world = await subscribed({ ...app('1.0.0'), tool: { stable: ['1.0.0'] } });
  const spec = { name: 'tool', channel: 'stable', source: 'main', sourceNamespace: 'olm' };
  world.cluster.create('subscriptions', { metadata: { namespace: 'ops', name: 'tool' }, spec });
  world.push({ ...app('1.0.0'), tool: { stable: ['1.0.0', '2.0.0'] } }, { bundles: { 'tool.v2.0.0': ADMIN } });
  const { subscriptions } = await diff(world, '--check-images');
  expect(subscriptions[1]).toMatchObject({ outcome: 'installs', newRights: [{ admin: 'wildcard' }] });
  expect((await world.sync()).action).toBe('rolled');
});

test("a bundle that can't be downloaded makes the gate wait until it can", async () => {
  const world = await subscribed();
  world.push(PLAIN);
  world.registry.intercept = ({ path }) => (path.includes('/bundles/blobs/') ? { status: 403 } : undefined);
  expect(await world.sync()).toMatchObject({ unchecked: 'gate', ...impact('unknown', /app.v2.0.0 were not checked/) });
  expect(await diff(world, '--check-images')).toMatchObject({
    status: 2,
    verdict: 'unknown',
    notChecked: expect.arrayContaining(['rights']),
  });
  world.registry.intercept = undefined;
  expect((await world.sync()).action).toBe('rolled');
});

test.each([
  [{ 'other/file': '' }, /no directory/],
  [{ 'manifests/readme.txt': 'text' }, /no ClusterServiceVersion/],
  [{ 'manifests/csv.yaml': 'a: [' }, /csv.yaml.* doesn't parse/],
  [{ 'metadata/annotations.yaml': '#'.repeat(2 ** 20) }, /over the cap/],
])('an image that is no usable bundle is held as unknown (%#)', async (files, why) => {
  const world = await subscribed();
  world.push(PLAIN, next({ files }));
  expect(await world.sync()).toMatchObject({ action: 'held', ...impact('unknown', why) });
});

test.each([
  [{ minKubeVersion: '1.99.0' }, /needs Kubernetes 1.99.0 or later, and the cluster runs v1.34/],
  [{ modes: ['OwnNamespace'] }, /doesn't support the install mode AllNamespaces/],
])('a bundle that OLM would never start is held: %j', async (asks, why) => {
  const world = await subscribed();
  world.push(PLAIN, next(asks));
  expect(await world.sync()).toMatchObject({ action: 'held', ...impact('harmful', why) });
});

test('diff lists the new rights in each format, and says what it has not checked', async () => {
  const world = await subscribed();
  world.push(PLAIN, next({ cluster: [rule('get', '@team`s'), rule('list', 'secrets')] }));
  const unasked = await world.run('diff', 'main');
  expect(unasked.out).toMatch(/Safe: .* Checked: upgrade paths.* Not checked: that the images exist, new rights/);
  expect(world.blobReads('bundles')).toBe(0);

  const newRights = [
    { bundle: 'app.v2.0.0', description: 'list secrets across the cluster', admin: 'secrets' },
    { bundle: 'app.v2.0.0', description: 'get @team`s across the cluster', admin: null },
  ];
  expect(await diff(world, '--check-images')).toMatchObject({
    ...{ status: 1, verdict: 'harmful', notChecked: ['crd-upgrades', 'behaviour'] },
    subscriptions: [{ outcome: 'gains-admin', harmful: true, newHarm: true, newRights }],
  });
  expect((await world.run('diff', 'main', '--check-images')).out).toMatch(
    /admin +ops.app +app.v2.0.0 may list secrets/,
  );
  const { out } = await world.run('diff', 'main', '--check-images', '-o', 'markdown');
  expect(out).toContain('- **other** `ops/app`: `` app.v2.0.0 may get @team`s across the cluster ``');
  expect(out).toContain('Not checked: CRD upgrades');
});

test.each([
  ['adds', undefined, '4.18', [{ bundle: 'app.v2.0.0', max: '4.18' }]],
  ['lowers', '4.10', '4.9', [{ bundle: 'app.v2.0.0', max: '4.9' }]],
  ['breaks', '4.18', 'next', [{ bundle: 'app.v2.0.0', max: null }]],
  ['keeps', '4.18', '4.18', []],
  ['raises', '4.9', '4.10', []],
])('an upgrade that %s olm.maxOpenShiftVersion', async (_, before, after, openShiftLimits) => {
  const world = await subscribed();
  const limit = (value) => (value ? [{ type: 'olm.maxOpenShiftVersion', value }] : []);
  const annotations = { 'operatorframework.io/properties': JSON.stringify({ properties: limit(before) }) };
  const path = '/apis/operators.coreos.com/v1alpha1/namespaces/ops/clusterserviceversions/app.v1.0.0';
  await world.cluster.request('PATCH', path, { metadata: { annotations } });
  world.push(PLAIN, { edit: (one) => ({ ...one, properties: [...one.properties, ...limit(after)] }) });
  expect(await diff(world)).toMatchObject({ status: 0, subscriptions: [{ outcome: 'upgrades', openShiftLimits }] });
  const { out } = await world.run('diff', 'main', '-o', 'markdown');
  for (const words of ['would newly limit the upgrades', '### New limits on OpenShift', 'app.v2.0.0 blocks'])
    expect(out.includes(words)).toBe(openShiftLimits.length > 0);
});

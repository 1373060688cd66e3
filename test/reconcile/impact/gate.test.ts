import { randomBytes } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { DIRECT } from '../../../lib/adapters/registry/network.ts';
import { bundleImage } from '../../support/bundles.ts';
import { subscribed } from './world.ts';

const PLAIN = { app: { stable: ['1.0.0', '2.0.0'] } };
const NEEDY = { app: { stable: ['1.0.0', ['2.0.0', 'needs lib >=1.0.0']] } };
const LIB = { lib: { stable: ['1.0.0'] } };
const impact = (result, words) => ({ impact: { result, summary: expect.stringMatching(words) } });

test('an upgrade that needs what nothing provides is held', async () => {
  const world = await subscribed();
  world.push(NEEDY);
  expect(await world.sync()).toMatchObject({ action: 'held', ...impact('harmful', /needs package lib >=1.0.0/) });
});

test('another catalog is read only for a dependency that the first lacks', async () => {
  const world = await subscribed();
  await world.addCatalog('other', world.push(LIB, { repository: 'other' }));
  await world.sync();
  const before = world.blobReads('other');
  world.push({ ...NEEDY, ...LIB });
  expect(await world.sync({ write: false })).toMatchObject(impact('safe', /lib 1.0.0 from catalog olm.main/));
  expect(world.blobReads('other')).toBe(before);
  world.push(NEEDY);
  expect(await world.sync()).toMatchObject({ action: 'rolled', ...impact('safe', /lib 1.0.0 from catalog olm.other/) });
});

test("a catalog that is needed and can't be read makes the gate wait", async () => {
  const world = await subscribed();
  await world.addCatalog('other', world.push(LIB, { repository: 'other' }));
  world.push(NEEDY);
  world.registry.intercept = ({ path }) => (path.includes('/other/') ? { status: 403 } : undefined);
  expect(await world.sync()).toMatchObject({ action: 'none', unchecked: 'gate', ...impact('unknown', /olm.other/) });
  world.registry.intercept = undefined;
  expect((await world.sync()).action).toBe('rolled');
});

test("what can't be evaluated holds only a push that could change it", async () => {
  const world = await subscribed(NEEDY);
  world.cluster.create('catalogsources', { metadata: { namespace: 'ops', name: 'dev' }, spec: { address: 'dev:1' } });
  world.push({ ...NEEDY, tool: { stable: ['1.0.0'] } });
  expect(await world.sync()).toMatchObject({ action: 'rolled', ...impact('safe', /no new harm.*can't be evaluated/) });
  world.push({ ...NEEDY, lib: { stable: ['0.1.0'] } });
  expect(await world.sync()).toMatchObject({ action: 'held', ...impact('unknown', /ops.dev/) });
});

test('a held catalog downloads neither its old content nor the other catalog again', async () => {
  const world = await subscribed();
  await world.addCatalog('other', world.push({ lib: { stable: ['0.1.0'] } }, { repository: 'other' }));
  world.push(NEEDY);
  expect((await world.sync()).action).toBe('held');
  const reads = [world.blobReads('main'), world.blobReads('other')];
  world.cluster.requests.length = 0;
  expect((await world.sync({}, world.adapters())).action).toBe('held');
  expect([world.blobReads('main'), world.blobReads('other')]).toEqual(reads);
  expect(world.cluster.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
});

test.each([
  ['in the layout of release 312d5f7 is used', ([first, ...more]) => ({ ...first, more }), false],
  ['with an incomplete graph is read again', (all) => all.map((one) => ({ ...one, graph: { packages: [] } })), true],
])('stored content %s', async (_, rewrite, downloads) => {
  const world = await subscribed();
  world.push(NEEDY);
  const { impact: before } = await world.sync();
  const [{ metadata, binaryData }] = world.cluster.list('configmaps', 'catalog-poller').filter((one) => one.binaryData);
  const entries = JSON.parse(`${gunzipSync(Buffer.from(binaryData['content.json.gz'], 'base64'))}`);
  expect(entries).toHaveLength(2);
  await world.cluster.request('PATCH', `/api/v1/namespaces/catalog-poller/configmaps/${metadata.name}`, {
    binaryData: { 'content.json.gz': gzipSync(JSON.stringify(rewrite(entries))).toString('base64') },
  });
  const reads = world.blobReads('main');
  expect(await world.sync({}, world.adapters())).toMatchObject({ action: 'held', impact: before });
  expect(world.blobReads('main') > reads).toBe(downloads);
});

test('a Subscription that was stranded already is reported, and holds no roll', async () => {
  const world = await subscribed();
  await world.install('old', 'app', '0.5.0');
  world.push(PLAIN);
  expect(await world.sync()).toMatchObject({ action: 'rolled', ...impact('safe', /no new harm.*old.app.*stays at/) });

  // The old content is now known only from the last roll.
  world.registry.settings.forgetOldDigests = true;
  world.push({ app: { stable: ['1.0.0', '2.0.0', '3.0.0'] } });
  expect((await world.sync()).action).toBe('rolled');
  world.push({ app: { beta: ['1.0.0'] } });
  expect(await world.sync()).toMatchObject({ action: 'held', ...impact('harmful', /old.app: Channel stable is gone/) });
});

test('if the old content is lost, old harm holds too, and says why', async () => {
  const world = await subscribed();
  await world.install('old', 'app', '0.5.0');
  world.registry.settings.forgetOldDigests = true;
  world.push(PLAIN);
  expect(await world.sync()).toMatchObject({ action: 'held', ...impact('harmful', /all harm counts as new/) });
});

test('a missing bundle image holds the roll until it is pushed', async () => {
  const world = await subscribed();
  world.push(PLAIN, { absent: ['app.v2.0.0'] });
  expect(await world.sync()).toMatchObject({ action: 'held', ...impact('harmful', /lack: .*bundles:app.v2.0.0/) });
  world.registry.put('bundles', 'app.v2.0.0', bundleImage('app.v2.0.0'));
  expect((await world.sync()).action).toBe('rolled');
});

test.each([
  ['is not found', 404, 'held', /lack: .*operand/],
  ['is refused', 403, 'rolled', /1 image could not be checked.*operand/],
])('a related image that %s', async (_, status, action, words) => {
  const world = await subscribed();
  const relatedImages = [{ image: `${world.registry.host}/operand@sha256:${'a'.repeat(64)}` }];
  world.push(PLAIN, { edit: (bundle) => (bundle.name === 'app.v2.0.0' ? { ...bundle, relatedImages } : bundle) });
  world.registry.intercept = ({ path }) => (path.includes('/operand/') ? { status } : undefined);
  expect(await world.sync()).toMatchObject({ action, impact: { summary: expect.stringMatching(words) } });
});

test.each([
  ['may not be left', true, 'held', /lack: /],
  ['may be left', false, 'rolled', /No mirror gave .*app.v2.0.0/],
])('an image that only its source has, behind a mirror that %s', async (_, neverContactSource, action, words) => {
  const world = await subscribed();
  const { host } = world.registry;
  const mirrors = [{ source: `${host}/bundles`, mirrors: [`${host}/mirror`], neverContactSource }];
  const registrySettings = { rules: { mirrors, blocked: [], allowLists: [] }, network: DIRECT, inCluster: false };
  world.push(PLAIN);
  expect(await world.sync({}, { ...world.adapters(), registrySettings })).toMatchObject({
    action,
    impact: { summary: expect.stringMatching(words) },
  });
});

test('an image outside the allowed registries is not asked for, so its rights are unknown', async () => {
  const world = await subscribed();
  const allowLists = [{ scopes: [`${world.registry.host}/main`], origin: 'registries.allowed' }];
  const registrySettings = { rules: { mirrors: [], blocked: [], allowLists }, network: DIRECT, inCluster: false };
  world.push(PLAIN, { absent: ['app.v2.0.0'] });
  expect(await world.sync({}, { ...world.adapters(), registrySettings })).toMatchObject(
    impact('unknown', /registries.allowed/),
  );
  expect(world.registry.requests.filter(({ path }) => path.includes('/bundles/'))).toEqual([]);
});

test('images that the store had no room for are read again when a new Subscription needs them', async () => {
  const world = await subscribed({ app: { stable: ['1.0.0'] }, ...LIB });
  const many = () =>
    Array.from({ length: 40_000 }, () => ({ image: `example.com/x@sha256:${randomBytes(32).toString('hex')}` }));
  const edit = (bundle) => (bundle.package === 'bulk' ? { ...bundle, relatedImages: many() } : bundle);
  const content = { app: { stable: ['3.0.0'] }, lib: { stable: ['1.0.0', '2.0.0'] }, bulk: { stable: ['1.0.0'] } };
  world.push(content, { edit, absent: ['lib.v2.0.0'] });
  expect((await world.sync()).action).toBe('held');
  const [{ binaryData }] = world.cluster.list('configmaps', 'catalog-poller').filter((one) => one.binaryData);
  expect(`${gunzipSync(Buffer.from(binaryData['content.json.gz'], 'base64'))}`).not.toContain('bundles:lib.v2.0.0');

  await world.install('late', 'lib', '1.0.0');
  expect(await world.sync({}, world.adapters())).toMatchObject(impact('harmful', /lack: .*lib.v2.0.0/));
  const reads = world.blobReads('main');
  expect(await world.sync({}, world.adapters())).toMatchObject(impact('harmful', /lack: .*lib.v2.0.0/));
  expect(world.blobReads('main')).toBe(reads);
});

test('twelve gated catalogs make the downloads of one', async () => {
  const counts = [];
  for (const more of [0, 11]) {
    const world = await subscribed();
    for (let index = 0; index < more; index++) await world.addGated(`copy-${index}`);
    await world.pass();
    world.push(PLAIN);
    const { records } = await world.pass({ write: false });
    expect(records.map((record) => record.impact.result)).toEqual(Array(more + 1).fill('safe'));
    counts.push(world.blobReads('main'));
  }
  expect(counts[1]).toBe(counts[0]);
});

test("an account that can't list CSVs judges plain upgrades, and no dependency", async () => {
  const world = await subscribed();
  world.cluster.intercept = ({ resource, verb }) =>
    resource === 'clusterserviceversions' && verb === 'list'
      ? { status: 403, body: { kind: 'Status', message: 'refused' } }
      : undefined;
  world.push({ ...NEEDY, ...LIB });
  expect(await world.sync({ write: false })).toMatchObject(impact('unknown', /clusterserviceversions/));
  world.push(PLAIN);
  expect(await world.sync({ write: false })).toMatchObject(impact('safe', /from 1.0.0 to 2.0.0/));
});

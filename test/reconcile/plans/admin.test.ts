import { expect, test } from 'vitest';
import { bundleImage, EVERYTHING, rule } from '../../support/bundles.ts';
import { AUTO, stagingAndProd, vendorEstate } from './vendors.ts';

const admin = (version) => ({ version, clusterRules: [EVERYTHING] });
const PROD = { prod: { operators: AUTO } };
const commandIn = (text) => /run catalog-poller (.*)$/.exec(text)[1].split(' ');

test('an admin grab waits, is notified once, downloads nothing again, and goes through after approve', async () => {
  const estate = await vendorEstate(PROD);
  const image = estate.registry.put('bundles', 'grab', bundleImage('grab', { cluster: [EVERYTHING] }));
  await estate.offer({ widget: ['1.0.0', { version: '1.1.0', image }] });
  expect(await estate.check('prod')).toMatchObject({
    ...{ action: 'waiting', heldBy: 'admin', stuckSince: expect.any(String) },
    waitingFor: expect.stringContaining('do anything with every resource of any API group across the cluster'),
  });
  estate.registry.requests.length = 0;
  await estate.run(60, { every: 20 });
  await estate.command('sync');
  expect(estate.registry.requests.filter(({ path }) => /\/bundles\/|\/blobs\//.test(path))).toEqual([]);
  expect(estate.versionOn('prod')).toBe('1.0.0');

  const [news, ...more] = estate.news('plan');
  expect(more).toEqual([]);
  await estate.command(...commandIn(news.message));
  await estate.run(4);
  expect(estate.versionOn('prod')).toBe('1.1.0');
});

test.each([
  ['rights that it has already', [admin('1.0.0')], admin('1.1.0')],
  ['modest new rights', ['1.0.0'], { version: '1.1.0', clusterRules: [rule('list', 'nodes')] }],
])('an upgrade with %s is approved', async (_, before, next) => {
  const estate = await vendorEstate(PROD, { widget: before });
  await estate.offer({ widget: [...before, next] });
  expect(await estate.check('prod')).toMatchObject({ action: 'approved' });
});

test('the image that the plan names is read, even once the catalog names a harmless one', async () => {
  const estate = await vendorEstate(PROD);
  estate.registry.put('bundles', 'grab', bundleImage('grab', { cluster: [EVERYTHING] }));
  const harmless = estate.registry.put('bundles', 'harmless', bundleImage('harmless'));
  for (const image of [`${estate.registry.host}/bundles:grab`, harmless]) {
    await estate.offer({ widget: ['1.0.0', { version: '1.1.0', image }] });
    expect(await estate.check('prod')).toMatchObject({ action: 'waiting', heldBy: 'admin' });
  }
});

test('a first install is approved whatever its rights', async () => {
  const estate = await vendorEstate(PROD, { widget: [admin('1.0.0')] }, { approveFirst: false });
  await estate.run(4);
  expect(estate.versionOn('prod')).toBe('1.0.0');
});

test('a new dependency with admin rights waits for the approval of the operator that needs it', async () => {
  const estate = await vendorEstate(PROD);
  await estate.offer({ widget: ['1.0.0', { version: '1.1.0', requires: ['base'] }], base: [admin('2.0.0')] });
  const { waitingFor } = await estate.check('prod');
  expect(waitingFor).toMatch(/the new dependency base 2.0.0 has admin rights.*approve operator.widget 1.1.0/);
  await estate.command(...commandIn(waitingFor));
  expect(await estate.check('prod')).toMatchObject({ action: 'approved' });
});

test('an approval of one version does not cover a grab in the next', async () => {
  const estate = await vendorEstate({ prod: {} });
  await estate.annotate('prod', 'widget', { 'catalog-poller/upgrade': 'auto' });
  await estate.offer({ widget: ['1.0.0', '1.1.0', admin('1.2.0')] });
  await estate.command('approve', 'operator/widget', '1.1.0');
  await estate.run(10);
  expect(estate.versionOn('prod')).toBe('1.1.0');
  expect(await estate.check('prod')).toMatchObject({ heldBy: 'admin' });
});

test('no step is taken towards a proven version that gains admin rights, until that version is approved', async () => {
  const estate = await stagingAndProd();
  await estate.offer({ widget: ['1.0.0', '1.1.0', admin('1.2.0')] });
  await estate.command('approve', 'operator/widget', '1.2.0', '--cluster', 'staging');
  await estate.run(60, { every: 4 });
  expect([estate.versionOn('staging'), estate.versionOn('prod')]).toEqual(['1.2.0', '1.0.0']);
  const { heldBy, waitingFor } = await estate.check('prod');
  expect([heldBy, waitingFor]).toEqual(['admin', expect.stringMatching(/^widget 1.2.0 has admin rights/)]);
  await estate.command(...commandIn(waitingFor));
  await estate.run(10);
  expect(estate.versionOn('prod')).toBe('1.2.0');
});

test.each([
  ['it can be read', (estate) => estate.registry.put('bundles', 'late', bundleImage('late')) && estate.pass(16)],
  ['a person approves', (estate) => estate.command('approve', 'operator/widget', '1.1.0')],
])("a bundle that can't be read is no pass, until %s", async (_, act) => {
  const estate = await vendorEstate(PROD);
  await estate.offer({ widget: ['1.0.0', { version: '1.1.0', image: `${estate.registry.host}/bundles:late` }] });
  expect(await estate.check('prod')).toMatchObject({ action: 'waiting', unchecked: 'admin' });
  await act(estate);
  expect(await estate.check('prod')).toMatchObject({ action: 'approved' });
});

test('a person who looks at or approves a plan that nobody opted in to is shown its admin rights', async () => {
  const estate = await vendorEstate({ prod: {} });
  await estate.offer({ widget: ['1.0.0', admin('1.1.0')] });
  expect((await estate.command('operators')).out).toContain('widget 1.1.0 gains admin rights (it may do anything');
  expect((await estate.command('approve', 'operator/widget', '1.1.0')).err).toContain('widget 1.1.0 may do anything');
});

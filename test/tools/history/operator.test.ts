import { load } from 'js-yaml';
import { expect, test, vi } from 'vitest';
import { KubeApi } from '../../../lib/adapters/kube/api.ts';
import { shardNameOf } from '../../../lib/adapters/kube/evidence-store.ts';
import { estateOf } from '../../reconcile/promotion/estate.ts';
import { fleetOf } from '../../reconcile/promotion/fleet.ts';

const history = (fleet, ...args) => fleet.command('history', 'operator/widget', ...args);
const itemsOf = async (fleet, ...args) => (await history(fleet, ...args, '-o', 'json')).items;

async function promoted() {
  const estate = await estateOf({ staging: {}, prod: { after: ['staging'], soak: '10m' } });
  estate.release({ widget: ['1.0.0', '1.1.0'] });
  await estate.run(24, { every: 4 });
  return estate;
}

test('it lists the versions of a fleet, and the one at any moment', async () => {
  const estate = await promoted();
  const all = await itemsOf(estate);
  expect(all.map(({ cluster, version }) => `${cluster} ${version}`)).toEqual([
    ...['staging 1.0.0', 'prod 1.0.0'],
    ...['staging 1.1.0', 'prod 1.1.0'],
  ]);
  expect(load((await history(estate, '-o', 'yaml')).out).items).toEqual(all);
  const [old, next] = all.filter(({ cluster }) => cluster === 'prod');
  expect(old).toMatchObject({ namespace: 'widget', name: 'widget', until: next.from, health: 'healthy' });

  const prod = (...args) => itemsOf(estate, '--cluster', 'prod', ...args);
  expect(await prod('--at', next.from)).toEqual([next]);
  expect(await prod('--at', new Date(Date.parse(next.from) - 1000).toISOString())).toEqual([old]);
  expect(await prod('--since', '1m', '-n', 'widget')).toEqual([next]);
  expect((await history(estate)).err).toContain('A version with no end time was installed at the last check.');
  expect(await history(estate, '--at', '2020-01-01T00:00:00Z')).toMatchObject({
    status: 0,
    out: '',
    err: expect.stringContaining(`doesn't reach back to that time for staging widget/widget (its record begins at`),
  });
});

test('a version that failed says why', async () => {
  const estate = await estateOf({ staging: {} });
  estate.pods['widget 1.1.0'] = 'crash';
  estate.release({ widget: ['1.0.0', '1.1.0'] });
  await estate.run(20, { every: 10 });
  expect((await history(estate)).out).toMatch(/1\.1\.0 .* failed .*\n\nwidget\/widget 1\.1\.0 failed: \S/);
});

test('plans are read when a version is new, and not by an idle pass', async () => {
  const fleet = await fleetOf({ prod: {} }, { checked: false });
  const list = vi.spyOn(KubeApi.prototype, 'list');
  const planLists = () => list.mock.calls.filter(([{ resource }]) => resource.plural === 'installplans').length;
  const stored = () => fleet.worlds.prod.cluster.get('configmaps', 'catalog-poller', shardNameOf('widget'));
  await fleet.sync('prod');
  const before = structuredClone(stored());
  expect(planLists()).toBe(1);
  await fleet.minutes(3);
  await fleet.sync('prod');
  expect(planLists()).toBe(1);
  expect(stored()).toEqual(before);
  list.mockRestore();
});

test('a ClusterExtension needs no approval', async () => {
  const fleet = await fleetOf({ prod: {} }, { v1: true });
  expect(await itemsOf(fleet)).toMatchObject([{ kind: 'ClusterExtension', namespace: '', cause: 'automatic' }]);
});

test.each([
  ['{', 'is corrupt'],
  ['{"format":99}', 'is from a newer release'],
])('the evidence %s leaves out its cluster, and exits with 2', async (text, said) => {
  const fleet = await fleetOf({ staging: {}, prod: {} });
  const path = `/api/v1/namespaces/catalog-poller/configmaps/${shardNameOf('widget')}`;
  await fleet.worlds.prod.cluster.request('PATCH', path, { data: { 'evidence.json': text } });
  expect(await history(fleet, '-o', 'json')).toMatchObject({
    status: 2,
    items: [{ cluster: 'staging' }],
    err: expect.stringContaining(`on prod ${said}`),
  });
});

test('bad input gets an error', async () => {
  const fleet = await fleetOf({ prod: {} });
  for (const [args, said] of [
    [['operator/gadget'], 'No version of the package "gadget" is recorded in any namespace'],
    [['operator/widget', '-n', 'other'], 'is recorded in namespace other'],
    [['operator/'], 'as operator/PACKAGE'],
    [['operator/widget', '--at', 'Tuesday'], '--at:'],
    [['operator/widget', '--served'], '--served is for catalogs'],
  ])
    expect(await fleet.command('history', ...args)).toMatchObject({ status: 2, err: expect.stringContaining(said) });
});

test("a version that a promotion brought has that promotion's evidence", async () => {
  const estate = await promoted();
  const [old, next] = await itemsOf(estate, '--cluster', 'prod');
  expect(old.evidence).toBeNull();
  expect(next).toMatchObject({ evidence: { version: '1.1.0', status: 'proven', ran: [{ cluster: 'staging' }] } });
  expect((await history(estate)).out).toMatch(/proven \(\S+ on staging\)/);
});

test('plans that were approved with kubectl between two checks are listed after OLM has deleted them', async () => {
  const estate = await estateOf({ prod: { runs: [{ name: 'widget', manual: true }] } });
  estate.release({ widget: ['1.0.0', '1.1.0', '1.2.0'] });
  await estate.run(4);
  for (const _ of [1, 2]) {
    await estate.approveByHand('prod');
    await estate.pass(2);
  }
  await estate.sync('prod');
  const plans = '/apis/operators.coreos.com/v1alpha1/namespaces/widget/installplans';
  for (const { metadata } of estate.plans('prod'))
    await estate.worlds.prod.cluster.request('DELETE', `${plans}/${metadata.name}`);
  await estate.run(2);

  const items = await itemsOf(estate);
  // The embedded cluster keeps no managedFields, so no program is known.
  const approved = { cause: 'manual', by: null };
  expect(items).toMatchObject([
    { version: '1.0.0', until: items[1].from, health: 'healthy', ...approved },
    { version: '1.1.0', until: items[2].from, health: 'unknown', ...approved },
    { version: '1.2.0', until: null, health: 'healthy', ...approved },
  ]);
});

import { expect, test } from 'vitest';
import { commandOn } from '../../support/command.ts';
import { callerWith } from '../promotion/caller.ts';
import { AUTO, manual, stagingAndProd, vendorEstate } from './vendors.ts';

const NEXT = { widget: ['1.0.0', '1.1.0'] };
const ANNOTATED = { operators: [], runs: [manual('widget', { annotations: { 'catalog-poller/upgrade': 'auto' } })] };
const noConfig = (estate, ...args) =>
  commandOn(estate, ['sync', '--kubeconfig', estate.worlds.prod.kubeconfigPath, ...args], {});
const isWrite = ({ method }) => method !== 'GET';

async function deleteState({ worlds: { prod } }) {
  for (const { metadata } of prod.cluster.list('configmaps', 'catalog-poller'))
    await prod.cluster.request('DELETE', `/api/v1/namespaces/catalog-poller/configmaps/${metadata.name}`);
}

test('with no config file anywhere, the annotation is enough', async () => {
  const estate = await vendorEstate({ prod: ANNOTATED });
  await deleteState(estate);
  await estate.offer(NEXT);
  const { err } = await noConfig(estate);
  expect(err).toContain('for widget 1.1.0 was approved');
  expect(estate.pending('prod')).toEqual([]);
});

test.each([
  ['no config file', (estate) => noConfig(estate)],
  ['another state namespace', (estate) => noConfig(estate, '--state-namespace', 'mine')],
  ['no config file, after the state was deleted', (estate) => deleteState(estate).then(() => noConfig(estate))],
  ['an old config file', async (estate) => (await callerWith(estate, { prod: {} }))('sync')],
])('a caller with %s approves nothing past after', async (_, sync) => {
  const estate = await stagingAndProd(ANNOTATED);
  estate.pods['widget 1.1.0'] = 'crash';
  await estate.offer(NEXT);
  await estate.run(2);
  for (const _ of [1, 2]) expect((await sync(estate)).status).toBe(2);
  expect(estate.pending('prod')).toEqual(['widget.v1.1.0']);
});

test("a Subscription that the team's poller has yet to see goes by its catalog's recorded controls", async () => {
  const estate = await stagingAndProd({ runs: [] });
  estate.subscribe('prod', ANNOTATED.runs[0]);
  await estate.pass(1);
  expect((await noConfig(estate)).out).toContain('which only the config file can find');
  expect(estate.pending('prod')).toEqual(['widget.v1.0.0']);
});

test.each([
  ['the mode observe', { mode: 'observe', operators: AUTO }],
  ['a window', { window: '0 22 * * 6; 1h; UTC', operators: AUTO }],
  ['a hold', { operators: [{ package: 'widget', upgrade: 'auto', hold: 'audit' }] }],
  ['upTo', { operators: [{ package: 'widget', upTo: '1.0.0' }] }],
  ['upgrade: manual', { operators: [{ package: 'widget', upgrade: 'manual' }] }],
])('a looser file obeys %s, until it replaces the controls', async (_, settings) => {
  const estate = await vendorEstate({ prod: settings });
  await estate.offer(NEXT);
  const looser = await callerWith(estate, { prod: { operators: AUTO } });
  expect((await looser('sync')).err).toContain('--replace-controls');
  expect(estate.pending('prod')).toEqual(['widget.v1.1.0']);
  await looser('sync', '--replace-controls');
  expect(estate.pending('prod')).toEqual([]);
  await estate.check('prod');
  expect(estate.about('prod', 'controls-changed').map(({ namespace }) => namespace)).toContain('widget');
});

test('an opt-in that the team has dropped is not brought back by an old file', async () => {
  const estate = await vendorEstate({ prod: { operators: AUTO } });
  await (await callerWith(estate, { prod: {} }))('sync');
  await estate.offer(NEXT);
  await estate.run(4);
  expect(estate.pending('prod')).toEqual(['widget.v1.1.0']);
});

test.each([
  [['operator/widget'], 'widget is on hold'],
  [['--all'], 'the whole cluster is on hold'],
])('hold %s stops even an emergency, and resume lets it go on', async (target, cause) => {
  const estate = await vendorEstate({ prod: { operators: AUTO } });
  await estate.command('hold', ...target, '--reason', 'freeze');
  await estate.offer(NEXT);
  await estate.command('approve', 'operator/widget', '1.1.0', '--now', '--reason', 'test');
  expect(await estate.check('prod')).toMatchObject({ heldBy: 'hold', waitingFor: `${cause} (freeze)` });
  await estate.command('resume', ...target);
  expect(await estate.check('prod')).toMatchObject({ action: 'approved' });
});

test('a hold that is set while the pass reads the catalog still stops the approval', async () => {
  const estate = await vendorEstate({ prod: { operators: AUTO } });
  await estate.offer(NEXT);
  estate.registry.intercept = ({ path }) => {
    if (path.includes('/blobs/')) void estate.annotate('prod', 'widget', { 'catalog-poller/hold': 'stop' });
  };
  expect(await estate.check('prod')).toMatchObject({ heldBy: 'hold' });
  expect(estate.pending('prod')).toEqual(['widget.v1.1.0']);
});

test('three pollers at once make one approval and one notification', async () => {
  const estate = await vendorEstate({ prod: { operators: AUTO } });
  await estate.offer(NEXT);
  const records = await Promise.all([1, 2, 3].map(() => estate.check('prod')));
  await estate.run(4);
  expect(records.filter((record) => record?.action === 'approved')).toHaveLength(1);
  expect(estate.news('plan')).toHaveLength(1);
});

test('an approval whose answer is lost is still notified', async () => {
  const estate = await vendorEstate({ prod: { operators: AUTO } });
  await estate.offer(NEXT);
  const { cluster } = estate.worlds.prod;
  const approved = () => estate.pending('prod').length === 0;
  cluster.intercept = () => (approved() ? { status: 403 } : undefined);
  await estate.check('prod');
  cluster.intercept = undefined;
  expect([approved(), estate.news('plan')]).toEqual([true, []]);
  await estate.pass(30);
  await estate.run(2);
  expect(estate.news('plan')).toMatchObject([{ event: 'plan-approved' }]);
});

test.each([
  ['patch the plan', ({ resource, method }) => resource === 'installplans' && method === 'PATCH', 'rights'],
  ['save its state', ({ resource, method }) => resource === 'configmaps' && method !== 'GET', 'controls'],
  ['read its state', ({ path }) => path.includes('plans%3Dtrue'), 'controls'],
  ["read the cluster's hold", ({ path }) => path.includes('cluster-hold'), 'hold'],
])('a poller that may not %s says so, and sync exits with 2', async (_, isRefused, unchecked) => {
  const estate = await vendorEstate({ prod: { operators: AUTO } });
  await estate.offer(NEXT);
  estate.worlds.prod.cluster.intercept = (request) => (isRefused(request) ? { status: 403 } : undefined);
  const { status, out } = await estate.command('sync', '-o', 'json');
  expect([status, JSON.parse(out).plans]).toMatchObject([2, [{ unchecked }]]);
  expect(estate.pending('prod')).toEqual(['widget.v1.1.0']);
});

test('state of a newer format is left alone, and nothing is approved', async () => {
  const estate = await vendorEstate({ prod: { operators: AUTO } });
  const path = '/api/v1/namespaces/catalog-poller/configmaps/plans.widget';
  const data = { 'state.json': '{"format":99}' };
  await estate.worlds.prod.cluster.request('PATCH', path, { data });
  await estate.offer(NEXT);
  expect((await estate.check('prod')).waitingFor).toContain('from a newer release');
  expect(estate.worlds.prod.cluster.get('configmaps', 'catalog-poller', 'plans.widget').data).toEqual(data);
});

test('while a plan waits for its window, a new process writes nothing and downloads nothing', async () => {
  const estate = await vendorEstate({ prod: { operators: AUTO, window: '0 22 * * 6; 1h; UTC' } });
  await estate.offer(NEXT);
  await estate.run(30, { every: 10 });
  const { cluster } = estate.worlds.prod;
  cluster.requests.length = 0;
  estate.registry.requests.length = 0;
  await estate.pass(5);
  expect((await estate.command('sync')).out).toContain('the window "0 22 * * 6; 1h; UTC", which is open from');
  expect(cluster.requests.filter(isWrite)).toEqual([]);
  expect(estate.registry.requests.filter(({ path }) => path.includes('/blobs/'))).toEqual([]);
});

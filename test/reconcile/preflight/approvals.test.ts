import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { manifests, shippedRules } from '../../support/roles.ts';
import { installed, LOCK, ROLL } from './world.ts';

const APPROVE = 'approve-binding.yaml';
const AUTO = { 'catalog-poller/upgrade': 'auto' };
const NOTE = JSON.stringify({ version: '1.1.0', at: '2030-01-01T00:00:00Z' });
const NO_ROLLS = { rollNamespaces: [] };
const MAKE_MANUAL = `kubectl -n team patch subscriptions.operators.coreos.com widget --type=merge -p '{"spec":{"installPlanApproval":"Manual"}}'`;

function subscribe({ cluster }, namespace, name, installPlanApproval, annotations = {}) {
  const spec = { name, source: 'a', sourceNamespace: 'olm', installPlanApproval };
  cluster.create('subscriptions', { metadata: { namespace, name, annotations }, spec });
}

async function withWidget(approval, annotations, catalog = {}) {
  const world = await installed();
  world.add('a', catalog);
  subscribe(world, 'team', 'widget', approval, annotations);
  return world;
}

/** `check` is of the later cluster. */
async function afterFirst(approval, annotations, catalog = {}) {
  const [first, later] = await Promise.all([installed(), withWidget(approval, annotations, catalog)]);
  first.add('a');
  await first.advance();
  const upstream = { name: 'first', kubeconfig: first.kubeconfigPath, mode: 'observe' };
  const check = (entry = {}) => later.check([upstream, { after: ['first'], ...entry }], '--cluster', 'here');
  return { first, later, check };
}

test.each([
  [AUTO, []],
  [{ 'catalog-poller/up-to': '1.2.0' }, []],
  [{ 'catalog-poller/approval': NOTE }, []],
  [{}, [{ package: 'wid*', upgrade: 'auto' }]],
])('with %j and the entries %j, the role is needed in that namespace alone', async (annotations, operators) => {
  const world = await withWidget('Manual', annotations);
  subscribe(world, 'other', 'gadget', 'Manual');
  const { status, summary, unmet } = await world.check({ ...NO_ROLLS, operators });

  expect([status, summary]).toEqual([1, ['fail rights approve in namespace team']]);
  expect(unmet[0].message).toMatch(
    /patch and delete installplans.*team\/widget can't be approved.*namespaces\.approve/,
  );
  expect(unmet[0].remedy).toMatch(
    /^kubectl -n team create rolebinding catalog-poller-approve-\w+ --clusterrole=catalog-poller-approve --serviceaccount=catalog-poller:catalog-poller$/,
  );
  world.bind('team', APPROVE);
  expect(await world.check({ ...NO_ROLLS, operators })).toMatchObject({ status: 0, summary: [] });
});

test('where the roles are older than approvals, the remedy makes one', async () => {
  const world = await withWidget('Manual', AUTO);
  await world.cluster.request('DELETE', '/apis/rbac.authorization.k8s.io/v1/clusterroles/catalog-poller-approve');
  const { status, unmet } = await world.check(NO_ROLLS);
  world.apply(unmet[0].remedy);
  expect([status, (await world.check(NO_ROLLS)).summary]).toEqual([1, []]);
});

test('an opt-in in an Automatic namespace is a warning, and takes the role once a neighbour is Manual', async () => {
  const world = await withWidget('Automatic', AUTO);
  const { status, summary, unmet } = await world.check(NO_ROLLS);
  expect([status, summary]).toEqual([0, ['warn approval Automatic in namespace team']]);
  expect(unmet[0].remedy).toBe(MAKE_MANUAL);

  subscribe(world, 'team', 'gadget', 'Manual');
  expect((await world.check(NO_ROLLS)).summary).toEqual(['fail rights approve in namespace team']);
});

test('an opt-in on an observed cluster is a warning, whose remedy starts no roll', async () => {
  const world = await withWidget('Manual', AUTO);
  const { status, summary, unmet } = await world.check({ mode: 'observe' });
  expect([status, summary]).toEqual([0, ['warn approval mode observe']]);
  world.bind('', 'approve-all-binding.yaml');
  expect((await world.check(load(unmet[0].remedy))).summary).toEqual([]);
});

test("an annotation that can't be read is named, and fails where it stops approvals", async () => {
  const world = await withWidget('Manual', { 'catalog-poller/up-to': 'latest' });
  const { status, summary, unmet } = await world.check(NO_ROLLS);
  expect([status, summary]).toEqual([1, ['fail approval team/widget']]);
  expect(unmet[0].message).toMatch(/catalog-poller\/up-to.*latest/);
  expect((await world.check({ mode: 'observe' })).summary).toEqual(['warn approval team/widget']);
});

test.each([
  ['installplans', 'fail rights observe in the cluster', 'no InstallPlan can be approved'],
  ['subscriptions', 'fail rights observe in the cluster', 'no InstallPlan can be approved'],
  ['configmaps', 'fail state state in namespace catalog-poller', 'no InstallPlan is approved'],
])('without %s, approvals fail', async (resource, item, effect) => {
  const world = await withWidget('Manual');
  world.allow([
    ...shippedRules('').map((rule) => ({ ...rule, resources: rule.resources.filter((one) => one !== resource) })),
    ...manifests('rbac/approve.yaml')[0].rules,
  ]);
  const { summary, unmet } = await world.check({ ...NO_ROLLS, operators: [{ package: '*', upTo: '1.2.0' }] });
  expect(summary).toEqual([item]);
  expect(unmet[0].message).toContain(effect);
});

test("Subscriptions that can't be listed are unknown, and no pass", async () => {
  const world = await withWidget('Manual', AUTO);
  world.cluster.intercept = ({ resource }) => (resource === 'subscriptions' ? { status: 400 } : undefined);
  expect(await world.check(NO_ROLLS)).toMatchObject({ status: 2, summary: ['unknown approval Subscriptions'] });
});

test("an unlocked catalog's upstream cluster must be readable for its approvals", async () => {
  const { first, later, check } = await afterFirst('Manual', AUTO);
  later.bind('team', APPROVE);
  expect((await check(NO_ROLLS)).summary).toEqual([]);
  first.deny('configmaps');
  expect((await check(NO_ROLLS)).summary).toEqual(['fail rights after first: state in namespace catalog-poller']);
});

test('approvals need no matching catalog upstream, but a locked catalog does', async () => {
  const [first, later] = await Promise.all([installed(), withWidget('Manual', AUTO)]);
  const upstream = { name: 'first', kubeconfig: first.kubeconfigPath, mode: 'observe' };
  const check = (entry = {}) => later.check([upstream, { after: ['first'], ...entry }], '--cluster', 'here');
  later.bind('team', APPROVE);
  later.bind('olm', ROLL, LOCK);
  for (const entry of [NO_ROLLS, {}]) {
    const { summary, items } = await check(entry);
    expect(summary).toEqual([]);
    expect(items.find(({ subject }) => subject === 'after first').message).toBe(
      'The upstream cluster can be read, for team/widget.',
    );
  }

  later.addLocked('b');
  const spec = { name: 'gadget', source: 'b', sourceNamespace: 'olm', installPlanApproval: 'Manual' };
  later.cluster.create('subscriptions', { metadata: { namespace: 'team', name: 'gadget' }, spec });
  expect((await check()).unmet).toMatchObject([
    { result: 'fail', message: expect.stringMatching(/^olm\/b would wait for first, which has no such catalog/) },
  ]);
});

test("the upstream's operators must be readable, also if namespaces leaves out the catalog", async () => {
  const { first, later, check } = await afterFirst('Manual', AUTO);
  later.bind('team', APPROVE);
  expect((await check({ namespaces: ['team'] })).summary).toEqual([]);
  first.cluster.intercept = ({ resource }) => (resource === 'subscriptions' ? { status: 400 } : undefined);
  expect((await check({ namespaces: ['team'] })).unmet).toMatchObject([
    { result: 'unknown', message: expect.stringMatching(/^The plans of team\/widget would wait for first/) },
  ]);
});

test('an entry of namespaces needs a catalog or a Subscription', async () => {
  const world = await withWidget('Manual');
  const { summary } = await world.check({ ...NO_ROLLS, namespaces: ['olm', 'team', 'taem'] });
  expect(summary).toEqual(['warn connection namespace taem']);
});

test('a wildcard that matches Automatic namespaces is silent, or with after is one warning', async () => {
  const { later, check } = await afterFirst('Automatic');
  const namespaces = ['team', 'u', 'v', 'w'];
  for (const namespace of namespaces.slice(1)) subscribe(later, namespace, 'gadget', 'Automatic');
  const entry = { namespaces, operators: [{ package: '*', upgrade: 'auto' }] };
  expect((await later.check(entry)).summary).toEqual([]);

  const { summary, unmet } = await check(entry);
  expect(summary).toEqual(['warn approval Automatic Subscriptions']);
  expect(unmet[0].message).toContain('team/widget, u/gadget, v/gadget and 1 more');

  for (const own of [
    { package: 'widget', upgrade: 'auto' },
    { package: 'wid*', upTo: '1.2.0' },
  ]) {
    const named = await later.check({ namespaces, operators: [...entry.operators, own] });
    expect(named.summary).toEqual(['warn approval Automatic in namespace team']);
  }
});

test('after needs no lock while every Subscription needs approval, and else has two ways out', async () => {
  const { later, check } = await afterFirst('Manual');
  later.bind('olm', ROLL);
  expect((await check()).summary).toEqual([]);

  later.bind('olm', LOCK);
  subscribe(later, 'other', 'gadget', 'Automatic');
  const { summary, unmet } = await check();
  expect(summary).toEqual(['warn admission olm/a']);
  expect(unmet[0].message).toMatch(/upgrades of other\/gadget, .*Manual, or lock the catalog/);
  expect(unmet[0].remedy).toMatch(/^kubectl -n other patch .*\n# Or instead: catalog-poller lock olm\/a/);
});

test.each([
  ['OLM rewrites its image', { annotations: { 'olm.catalogImageTemplate': 'registry.test/index:v1' } }],
  ['its strategy is olm', { annotations: { 'catalog-poller/strategy': 'olm' } }],
  ['Argo CD manages it', { annotations: { 'argocd.argoproj.io/tracking-id': 'app:olm/a' } }],
  ['it names a digest and no tag', { image: `registry.test/index@sha256:${'a'.repeat(64)}` }],
])('the command lock is not advised for a catalog if %s', async (_, catalog) => {
  const { later, check } = await afterFirst('Automatic', {}, catalog);
  later.bind('olm', ROLL, LOCK);
  const { unmet } = await check();
  expect(unmet.filter(({ subject }) => subject === 'olm/a').map(({ remedy }) => remedy)).toEqual([MAKE_MANUAL]);
});

test("catalogs that can't be locked and have no Subscription get one remedy for the config file", async () => {
  const { first, later, check } = await afterFirst('Manual');
  for (const world of [first, later])
    for (const name of ['b', 'c']) world.add(name, { annotations: { 'catalog-poller/strategy': 'olm' } });
  later.bind('olm', ROLL);
  const { summary, unmet } = await check();
  expect(summary).toEqual([expect.stringMatching(/^fail admission olm\/b.*olm\/c$/)]);
  expect((await check(load(unmet[0].remedy))).summary).toEqual([]);
});

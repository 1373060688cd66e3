import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { OLM_RESOURCES, OLM_V1_RESOURCES } from '../../../lib/demo/cluster/resources.ts';
import { shippedRules } from '../../support/roles.ts';
import { IMAGE, installed, LOCK, ROLL } from './world.ts';

const strategy = (name) => ({ annotations: { 'catalog-poller/strategy': name } });

test('observing takes no roll rights, and rolling fails until the role is bound in that namespace', async () => {
  const world = await installed();
  world.add('a');
  world.add('b', { namespace: 'other' });
  expect(await world.check({ mode: 'observe' })).toMatchObject({ status: 0, summary: [] });

  world.bind('other', ROLL, LOCK);
  const { status, unmet, summary } = await world.check({});

  expect([status, summary]).toEqual([1, ['fail rights roll in namespace olm', 'warn rights lock in namespace olm']]);
  expect(unmet[0].message).toMatch(/may not create, patch and delete pods.*olm\/a can't be rolled.*namespaces\.roll/);
  expect(unmet[0].remedy).toMatch(
    /^kubectl -n olm create rolebinding catalog-poller-roll-\w+ --clusterrole=catalog-poller-roll --serviceaccount=catalog-poller:catalog-poller$/,
  );
  world.bind('olm', ROLL, LOCK);
  expect(await world.check({})).toMatchObject({ status: 0, summary: [] });
});

test.each([
  ['surge', 'endpointslices', 1],
  ['surge', 'catalogsources/status', 0],
  ['olm', 'catalogsources/status', 1],
  ['olm', 'endpointslices', 0],
  ['recreate', 'endpointslices', 0],
  ['surge', 'events', 0],
])('the %s strategy without %s exits %i', async (name, resource, status) => {
  const world = await installed();
  world.add('a', strategy(name));
  world.bind('olm', ROLL, LOCK);
  world.deny(resource);
  expect((await world.check()).status).toBe(status);
});

test('a catalog that is not opted in gets warnings about its life once locked, and a locked one fails', async () => {
  const world = await installed();
  world.add('new', { pollInterval: undefined });
  world.add('observed', { namespace: 'other', annotations: { 'catalog-poller/mode': 'observe' } });
  const before = await world.check({});
  expect(before).toMatchObject({
    status: 0,
    summary: ['warn rights roll in namespace olm', 'warn rights lock in namespace olm'],
  });
  expect(before.unmet[1].message).toContain('olm/new could not be rolled once locked');

  world.bind('olm', ROLL);
  world.addLocked('locked');
  expect(await world.check({})).toMatchObject({ status: 1, summary: ['fail rights lock in namespace olm'] });
});

test('a shipped role that is absent or too old is not bound, and the manifest mends it', async () => {
  const world = await installed();
  world.addLocked('a');
  const roles = '/apis/rbac.authorization.k8s.io/v1/clusterroles';
  await world.cluster.request('DELETE', `${roles}/catalog-poller-lock`);
  await world.cluster.request('PATCH', `${roles}/catalog-poller-roll`, { rules: [] });

  const { unmet } = await world.check();
  for (const { remedy } of unmet) world.apply(remedy);

  expect(unmet).toHaveLength(2);
  expect(await world.check()).toMatchObject({ status: 0, summary: [] });
});

test('health is a warning, until a gate depends on it', async () => {
  const world = await installed();
  world.add('a');
  world.bind('olm', ROLL, LOCK);
  world.deny('subscriptions');
  expect(await world.check({})).toMatchObject({ status: 0, summary: ['warn rights observe in the cluster'] });
  const gated = await world.check({ gate: 'impact' });
  expect(gated).toMatchObject({ status: 1, summary: ['fail rights observe in the cluster'] });
  expect(gated.unmet[0].message).toContain('may make olm/a wait');
});

test('an account that may not list catalogs fails, and is told what is still to be checked', async () => {
  const world = await installed();
  world.add('a');
  world.deny('catalogsources');
  expect(await world.check()).toMatchObject({
    status: 1,
    summary: ['warn connection catalogs', 'fail rights observe in the cluster'],
  });
});

test('ClusterCatalogs take roll-v1 or lock-v1, which may be narrowed to their names', async () => {
  const world = await installed({ customResources: [...OLM_RESOURCES, ...OLM_V1_RESOURCES] });
  const add = (name, ref, annotations) =>
    world.cluster.create('clustercatalogs', {
      metadata: { name, annotations },
      spec: { source: { type: 'Image', image: { ref } } },
    });
  add('tagged', world.image, { 'catalog-poller/mode': 'roll' });
  add('locked', world.image.replace(':latest', `@${IMAGE.digest}`), { 'catalog-poller/follow': 'latest' });

  const { summary, unmet } = await world.check();
  expect(summary).toEqual(['fail rights roll-v1 in the cluster', 'fail rights lock-v1 in the cluster']);
  expect(unmet[0].remedy).toMatch(/create clusterrolebinding .*--clusterrole=catalog-poller-roll-v1/);

  world.bind('', 'roll-v1-binding.yaml');
  const only = (names) =>
    `apply -f - <<'EOF'\nrules: [{verbs: [patch], resources: [clustercatalogs], resourceNames: [${names}]}]\nEOF`;
  world.apply(only('tagged'));
  expect((await world.check()).status).toBe(1);
  world.apply(only('locked'));
  expect(await world.check()).toMatchObject({ status: 0, summary: [] });
  expect(world.cluster.requests.filter(({ verb }) => verb === 'patch').map(({ dryRun }) => dryRun)).not.toContain(
    false,
  );
});

test("on OpenShift, the nodes' registry settings are warnings that openshift.yaml clears", async () => {
  const images = { group: 'config.openshift.io', version: 'v1', plural: 'images', kind: 'Image', clusterScoped: true };
  const world = await installed({ customResources: [...OLM_RESOURCES, images] });
  world.add('a');
  expect(await world.check({ mode: 'observe' })).toMatchObject({
    status: 0,
    summary: ['config', 'config-managed'].map((name) => `warn rights openshift in namespace openshift-${name}`),
  });
  world.bind('', 'openshift.yaml');
  expect((await world.check({ mode: 'observe' })).summary).toEqual([]);
});

test('a cluster in after must be readable and have the catalog, also when only the later one is checked', async () => {
  const [first, later] = await Promise.all([installed(), installed()]);
  later.addLocked('a');
  later.bind('olm', ROLL, LOCK);
  const fleet = [{ name: 'first', kubeconfig: first.kubeconfigPath, mode: 'observe' }, { after: ['first'] }];
  const check = () => later.check(fleet, '--cluster', 'here');
  expect((await check()).unmet).toMatchObject([
    { result: 'fail', message: expect.stringContaining('no such catalog') },
  ]);

  first.add('a');
  await first.advance();
  expect(await check()).toMatchObject({ status: 0, summary: [] });

  first.deny('clusterserviceversions');
  const { summary, unmet } = await check();
  expect(summary).toEqual(['fail rights after first: observe in the cluster']);
  expect(unmet[0].remedy).toContain(`--kubeconfig=${first.kubeconfigPath}`);
  expect((await later.check(fleet, '--cluster', 'first')).summary).toEqual(['fail rights observe in the cluster']);
});

test('state fails where it rolls and warns where it observes, and its remedy makes the namespace', async () => {
  const world = await installed();
  world.add('a', { annotations: { 'catalog-poller/mode': 'observe' } });
  const subject = 'state state in namespace elsewhere';
  expect((await world.check({ mode: 'observe', stateNamespace: 'elsewhere' })).summary).toEqual([`warn ${subject}`]);
  const { summary, unmet } = await world.check({ stateNamespace: 'elsewhere' });
  expect(summary).toEqual([`fail ${subject}`]);
  expect(unmet[0].remedy).toContain('kubectl create namespace elsewhere');

  world.apply(unmet[0].remedy);
  expect((await world.check({ stateNamespace: 'elsewhere' })).unmet).toMatchObject([
    { result: 'fail', message: expect.stringContaining('There is no namespace elsewhere') },
  ]);
  world.cluster.create('namespaces', { metadata: { name: 'elsewhere' } });
  expect((await world.check({ stateNamespace: 'elsewhere' })).summary).toEqual([]);
});

test('only the clean-up deletes state, so the lack of that is a warning, which hides no failure', async () => {
  const world = await installed();
  world.add('a', { annotations: { 'catalog-poller/mode': 'observe' } });
  const rules = shippedRules('').map((rule) => ({ ...rule, verbs: rule.verbs.filter((verb) => verb !== 'delete') }));
  world.allow(rules);
  const { status, unmet } = await world.check({});
  expect([status, ...unmet.map(({ message }) => message)]).toEqual([
    0,
    'The account may not delete configmaps. So the state of deleted catalogs is never removed.',
  ]);

  world.cluster.intercept = ({ verb, resource }) =>
    verb === 'create' && resource === 'configmaps'
      ? { status: 403, body: { message: 'exceeded quota: q' } }
      : undefined;
  expect((await world.check({})).summary).toEqual(['fail state state in namespace catalog-poller']);
});

test('with only OLM v1, a pass still lists CatalogSources, so the lack of that fails and is mended', async () => {
  const world = await installed({ customResources: OLM_V1_RESOURCES });
  world.deny('catalogsources');
  const { status, unmet } = await world.check();
  expect([status, unmet.at(-1).message]).toEqual([1, expect.stringContaining('may not list catalogsources.')]);
  expect(unmet.at(-1).remedy).toContain('--clusterrole=catalog-poller-observe');
});

test('a locked catalog that rollNamespaces leaves out is a warning, and an unlocked one is not', async () => {
  const world = await installed();
  world.addLocked('a');
  world.add('b', { namespace: 'other' });
  world.bind('olm', ROLL, LOCK);
  const { status, summary, unmet } = await world.check({ rollNamespaces: ['typo'] });
  expect([status, summary]).toEqual([0, ['warn rights lock in namespace olm']]);
  expect(unmet[0].message).toMatch(/lock of olm\/a.*namespaces\.lock/);
  expect((await world.check(load(unmet[0].remedy))).summary).toEqual([]);
  expect((await world.check({ mode: 'observe', rollNamespaces: ['typo'] })).summary).toEqual([]);
});

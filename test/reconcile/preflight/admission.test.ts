import { expect, test } from 'vitest';
import { buildImage } from '../../../lib/demo/images.ts';
import { raiseQuota } from '../../../lib/domain/preflight/quota.ts';
import { Remedies } from '../../../lib/domain/preflight/remedies.ts';
import { installed, LOCK, ROLL } from './world.ts';

const CATALOGS = '/apis/operators.coreos.com/v1alpha1/namespaces/olm/catalogsources';
const quota = (pods) => ({ metadata: { namespace: 'olm', name: 'tight' }, spec: { hard: { pods } } });

async function bound(options) {
  const world = await installed(options);
  world.bind('olm', ROLL, LOCK);
  return world;
}

test('a full quota is one failure for all its catalogs, and a warning for those that only a lock would roll', async () => {
  const world = await bound();
  for (const name of ['a', 'b']) world.add(name);
  world.add('c', { pollInterval: undefined });
  await world.advance();
  world.cluster.create('resourcequotas', quota(3));

  const { status, summary, unmet } = await world.check();

  expect(status).toBe(1);
  expect(summary).toEqual(['fail admission in namespace olm', 'warn admission once locked, in namespace olm']);
  expect(unmet[0].message).toContain('olm/a, olm/b would be refused');
  expect(unmet[0].remedy).toContain(
    `-n olm patch resourcequota tight --type=merge -p '{"spec":{"hard":{"pods":"4"}}}'`,
  );
});

test.each(['surge', 'olm'])('a quota that a %s roll under way has filled is no failure', async (strategy) => {
  const world = await bound();
  world.add('a', { annotations: { 'catalog-poller/strategy': strategy } });
  await world.advance();
  world.cluster.create('resourcequotas', quota(2));
  world.registry.put('index', 'latest', buildImage({ version: '2', behaviour: 'slow:600' }));
  await world.pass({ waitUntil: world.clock.now() });
  expect(await world.check()).toMatchObject({ status: 2, summary: ['unknown admission in namespace olm'] });
});

test.each([
  ['requests.cpu=10m,requests.memory=50Mi', 'requests.cpu=2,requests.memory=1Gi', '2010m","requests.memory":"1074Mi'],
  ['requests.memory=50Mi', 'requests.memory=0', '"50Mi"'],
  ['requests.memory=50Mi', 'requests.memory=1G', '"1004Mi"'],
])('a quota is raised by %s over %s', (requested, used, hard) => {
  const refusal = `exceeded quota: q, requested: ${requested}, used: ${used}, limited: x=1`;
  const remedies = new Remedies({ kubectl: [], poller: [] }, { user: 'u', groups: [] });
  expect(raiseQuota(refusal, 'olm', remedies)).toContain(hard);
});

test('each kind of pod is tried: only the one with the anyuid SCC fails, until that role is bound', async () => {
  const world = await bound({ sccs: true });
  for (const name of ['a', 'b']) world.add(name);
  const spec = { grpcPodConfig: { securityContextConfig: 'restricted' } };
  await world.cluster.request('PATCH', `${CATALOGS}/a`, { spec });

  const { status, unmet } = await world.check();

  expect([status, unmet.length]).toEqual([1, 1]);
  expect(unmet[0].message).toMatch(
    /^A roll of olm\/b would be refused\. The catalog's pod has the SCC anyuid.*openshift\.anyuid/,
  );
  expect(unmet[0].remedy).toContain('--clusterrole=catalog-poller-anyuid');
  world.bind('olm', 'anyuid-binding.yaml');
  expect(await world.check()).toMatchObject({ status: 0, summary: [] });
});

test("one pod's own right to the SCC does not vouch for the next", async () => {
  const world = await bound({ sccs: true });
  for (const name of ['a', 'b']) world.add(name);
  world.cluster.addUser('system:serviceaccount:olm:a', [{ verbs: ['use'] }]);
  expect((await world.check()).unmet).toMatchObject([{ result: 'fail', message: expect.stringContaining('olm/b') }]);
});

test("a webhook's refusal fails, and a fault in the dry run is unknown", async () => {
  const world = await bound();
  world.add('a');
  const answer = (status, message) => {
    world.cluster.intercept = ({ verb, resource }) =>
      verb === 'create' && resource === 'pods' ? { status, body: { message } } : undefined;
    return world.check();
  };
  expect(await answer(400, 'admission webhook "policy" denied the request: no')).toMatchObject({
    status: 1,
    unmet: [{ remedy: expect.stringContaining('annotate catalogsource a --overwrite catalog-poller/strategy=olm') }],
  });
  expect(await answer(500, 'etcd is away')).toMatchObject({ status: 2, unmet: [{ result: 'unknown' }] });
});

test('a catalog with no pod to copy is unknown', async () => {
  const world = await bound();
  world.add('a');
  expect(await world.run(['-o', 'json'])).toMatchObject({ status: 2, summary: ['unknown admission in namespace olm'] });
});

test.each([
  [{ 'catalog-poller/strategy': 'olm' }, 'needs the surge strategy'],
  [{ 'catalog-poller/window': 'soon' }, 'Correct the annotation'],
])('a locked catalog with %j fails', async (annotations, why) => {
  const world = await bound();
  world.addLocked('a', { annotations });
  expect(await world.check()).toMatchObject({ status: 1, unmet: [{ message: expect.stringContaining(why) }] });
});

const FULL = 'exceeded quota: q, requested: pods=1, used: pods=1, limited: pods=1';
const AS_ROOT = 'violates PodSecurity "restricted:latest": runAsNonRoot != true';

test.each([
  ['olm', FULL, undefined, 'patch resourcequota q'],
  ['recreate', FULL, undefined, null],
  ['olm', AS_ROOT, 'legacy', 'securityContextConfig'],
  ['recreate', AS_ROOT, 'legacy', 'securityContextConfig'],
  ['recreate', AS_ROOT, undefined, null],
  ['olm', 'admission webhook "policy" denied the request: only OLM makes pods', 'legacy', null],
])("OLM's pod for the %s strategy, at %s and with the setting %s, needs %s", async (strategy, refusal, set, remedy) => {
  const world = await bound();
  world.add('a', { annotations: { 'catalog-poller/strategy': strategy } });
  await world.cluster.request('PATCH', `${CATALOGS}/a`, { spec: { grpcPodConfig: { securityContextConfig: set } } });
  const body = { message: `pods "a-1" is forbidden: ${refusal}` };
  world.cluster.intercept = ({ verb, resource }) =>
    verb === 'create' && resource === 'pods' ? { status: 403, body } : undefined;
  expect((await world.check()).unmet).toMatchObject(
    remedy ? [{ result: 'fail', check: 'admission', remedy: expect.stringContaining(remedy) }] : [],
  );
});

import { expect, test } from 'vitest';
import { mayHoldObjects, objectsIn } from '../../../lib/adapters/saved/documents.ts';
import { ObjectSnapshot } from '../../../lib/domain/diagnosis/snapshot.ts';
import { operatorsIn } from '../../../lib/domain/health/subscription.ts';
import { condition, EARLIER, examine, healthy, NOW, object, objectsOf, timedOut } from './objects.ts';
import { catalog, examine as examineV1, extension } from './v1-objects.ts';

const remove = (one, deletionTimestamp = EARLIER, finalizers = ['example.com/cleanup']) =>
  Object.assign(one.metadata, { deletionTimestamp, finalizers });
const clusterScoped = (apiVersion, kind, name, rest = {}) => ({
  apiVersion,
  kind,
  metadata: { name, deletionTimestamp: EARLIER },
  ...rest,
});
const crd = (name) => clusterScoped('apiextensions.k8s.io/v1', 'CustomResourceDefinition', name);

test.each(['catalog', 'group', 'subscription', 'plan', 'csv', 'deployment'])(
  'a deleted %s that stays is an error',
  (key) => {
    const findings = examine((world) => remove(world[key]), { focus: { name: 'demo' } });
    expect(findings).toMatchObject([
      { code: 'deletion-stuck', severity: 'error', object: { kind: healthy()[key].kind } },
    ]);
    expect(findings[0].remedy).toContain('example.com/cleanup');
    expect(examine((world) => remove(world[key], NOW))).toMatchObject([{ code: 'in-progress', severity: 'info' }]);
  },
);

test("a deletion is a warning in files that don't show its age, and still comes before what follows from it", () => {
  const findings = examine(
    (world) => {
      remove(world.group);
      world.csv.status = { phase: 'Failed', reason: 'UnsupportedOperatorGroup' };
    },
    { dump: true },
  );
  expect(findings).toMatchObject([{ code: 'deletion-stuck', severity: 'warning' }, { severity: 'error' }]);
});

test('a deleted CSV that is in the way is not to be deleted again', () => {
  const findings = examine((world) => {
    world.old = object('ClusterServiceVersion', 'ops/demo.v0', { status: { phase: 'Succeeded' } });
    remove(world.old, EARLIER, ['operators.coreos.com/csv-cleanup']);
    const message = 'clusterserviceversion demo.v0 exists and is not referenced by a subscription';
    world.subscription.status.conditions = [condition('ResolutionFailed', '', message)];
  });
  expect(findings).toMatchObject([{ code: 'deletion-stuck', symptoms: [expect.stringContaining('ResolutionFailed')] }]);
  expect(findings[0].remedy).toMatch(/olm-operator.*kubectl -n ops patch csv\/demo\.v0 /);
});

test("a namespace's deletion explains the trouble in it, and is an error only if OLM has a part", () => {
  const findings = examine((world) => {
    timedOut(world);
    world.namespace = clusterScoped('v1', 'Namespace', 'ops');
    world.unrelated = clusterScoped('v1', 'Namespace', 'shop');
  });
  expect(findings.filter(({ code }) => code !== 'noise')).toMatchObject([
    { code: 'deletion-stuck', severity: 'error', object: { name: 'ops' } },
    { code: 'deletion-stuck', severity: 'warning', object: { name: 'shop' } },
  ]);
  expect(findings[0].remedy).toContain('kubectl describe namespace/ops');

  const status = {
    conditions: [condition('NamespaceDeletionDiscoveryFailure', '', 'packages.operators.coreos.com/v1: stale')],
  };
  const blamed = examine((world) =>
    Object.assign(world, { other: clusterScoped('v1', 'Namespace', 'shop', { status }) }),
  );
  expect(blamed).toMatchObject([
    { object: { name: 'shop' }, evidence: [expect.anything(), expect.stringContaining('stale')] },
  ]);
});

test('a deleted CRD is an error if an operator uses it, and its finalizer is not to be removed', () => {
  const change = (world) => {
    world.csv.spec.customresourcedefinitions = { owned: [{ name: 'widgets.example.com' }] };
    world.crd = crd('widgets.example.com');
    world.crd.metadata.finalizers = ['customresourcecleanup.apiextensions.k8s.io'];
    world.unrelated = crd('gadgets.example.com');
  };
  const findings = examine(change);
  expect(findings).toMatchObject([
    { code: 'deletion-stuck', severity: 'error', object: { name: 'widgets.example.com' } },
    { code: 'deletion-stuck', severity: 'warning', object: { name: 'gadgets.example.com' } },
  ]);
  expect(findings[0].remedy).not.toContain('patch');
  expect(examine(change, { focus: { namespaces: ['olm'] } })).toEqual([]);
});

test("an operator's pod that lingers is a warning, and another program's is nothing", () => {
  expect(examine(({ pod }) => remove(pod, EARLIER, []))).toMatchObject([
    { code: 'deletion-stuck', severity: 'warning' },
  ]);
  expect(examine(({ pod }) => remove(pod, NOW, []))).toEqual([]);
  const stranger = object('Pod', 'ops/shop', { metadata: { deletionTimestamp: EARLIER } });
  expect(examine((world) => Object.assign(world, { stranger }))).toEqual([]);
});

test('a deleted ClusterExtension or ClusterCatalog that stays is an error', () => {
  for (const index of [0, 1]) {
    const objects = [catalog(), extension('', { installed: true })];
    remove(objects[index], EARLIER, ['olm.operatorframework.io/cleanup']);
    const findings = examineV1(objects);
    expect(findings).toMatchObject([
      { code: 'deletion-stuck', severity: 'error', object: { kind: objects[index].kind } },
    ]);
    expect(findings[0].remedy).toMatch(/kubectl patch cluster(catalog|extension)\//);
  }
});

test('namespaces and CRDs are parsed only if they are being deleted', () => {
  const [going, staying] = [crd('a.example.com'), { ...crd('b.example.com'), metadata: { name: 'b.example.com' } }];
  expect([going, staying].map((one) => mayHoldObjects(JSON.stringify(one)))).toEqual([true, false]);
  expect(objectsIn(JSON.stringify([going, staying]), 'test')).toMatchObject([{ metadata: { name: 'a.example.com' } }]);
});

test('a CSV that is being deleted gains no healthy time, and has not failed', () => {
  const world = healthy();
  remove(world.csv, '2030-01-01T00:10:00Z');
  const objects = objectsIn(JSON.stringify(objectsOf(world)), 'test');
  const [operator] = operatorsIn(new ObjectSnapshot(objects, { now: Date.parse(NOW), covers: () => true }));
  expect(operator).toMatchObject({ health: 'settling', doing: 'is being deleted' });
  expect(operator.versions).toMatchObject([
    { failure: undefined, healthy: [{ until: Date.parse('2030-01-01T00:10:00Z') }] },
  ]);
});

import { expect, test } from 'vitest';
import { SCHEMAS } from '../../../lib/domain/diagnosis/objects.ts';
import { extensionsIn } from '../../../lib/domain/health/extension.ts';
import { needsDetail } from '../../../lib/domain/health/operator.ts';
import { ago, at, NOW, period, pod, snapshotOf } from './objects.ts';

const written = (minutes) => [{ subresource: 'status', time: ago(minutes) }];
const holds = (type, reason, message) => ({
  type,
  status: 'True',
  reason,
  message,
  lastTransitionTime: ago(600),
  lastUpdateTime: ago(600),
});

function judged({ error, installed = true, selector, available = 1, changed = 600, rollout, pods }) {
  const extension = SCHEMAS.ClusterExtension.parse({
    metadata: { name: 'a', creationTimestamp: ago(900), managedFields: written(601) },
    spec: { namespace: 'n', source: { catalog: { packageName: 'a', selector } } },
    status: {
      conditions: [holds('Installed'), holds('Progressing', error ? 'Retrying' : 'Succeeded', error)],
      install: installed ? { bundle: { name: 'a.v1', version: '1' } } : null,
    },
  });
  const labels = {
    'olm.operatorframework.io/owner-kind': 'ClusterExtension',
    'olm.operatorframework.io/owner-name': 'a',
  };
  const progressing = rollout
    ? { ...holds('Progressing', 'ReplicaSetUpdated'), lastUpdateTime: ago(rollout) }
    : holds('Progressing', 'NewReplicaSetAvailable');
  const deployment = SCHEMAS.Deployment.parse({
    metadata: { namespace: 'n', name: 'a', labels, managedFields: written(changed) },
    spec: { replicas: 1 },
    status: { availableReplicas: available || undefined, conditions: [holds('Available'), progressing] },
  });
  const catalog = SCHEMAS.ClusterCatalog.parse({ metadata: { name: 'main', labels: { team: 'x' } }, spec: {} });
  const details = pods === undefined ? undefined : new Map([['clusterextension/a', { pods, plans: null }]]);
  return extensionsIn(snapshotOf([extension, catalog, ...(installed ? [deployment] : [])]), details)[0];
}

test('an extension that runs has been healthy since its rollout, and needs no detail', () => {
  const operator = judged({});
  expect(operator.versions).toMatchObject([
    { name: 'a.v1', phase: 'installed', since: at(601), healthy: [period(600, 0)] },
  ]);
  expect(needsDetail(operator, NOW)).toBe(false);
});

test('a pod that was replaced calls for detail, and starts a new healthy period', () => {
  expect(needsDetail(judged({ changed: 10 }), NOW)).toBe(true);
  const { versions } = judged({ changed: 10, pods: [pod({ created: 10, ready: true })] });
  expect(versions).toMatchObject([{ healthy: [period(10, 0)], failure: undefined }]);
});

test.each([
  ['a drain', 7, [pod({ created: 7 })], 'settling'],
  ['a long outage', 16, [pod({ created: 16 })], 'failed'],
  ['a crash', 3, [pod({ restarts: 1, crashed: 3 })], 'failed'],
  ['hidden pods', 3, null, 'failed'],
])('a Deployment that is Available with no available replica, and %s', (_, changed, pods, health) => {
  const operator = judged({ available: 0, changed, pods });
  expect(operator).toMatchObject({ health, versions: [{ healthy: [] }] });
  expect(operator.versions[0].failure?.at).toBe(health === 'failed' ? NOW : undefined);
});

test("a crash loop fails a rollout at once, unless it is the old version's", () => {
  const looping = { restarts: 2, crashed: 0, backOff: true };
  const during = (...pods) => judged({ rollout: 1, pods });
  expect(during(pod(), pod({ set: 'a-2', created: 1, ...looping }))).toMatchObject({
    health: 'failed',
    versions: [{ phase: 'installing', crashedAt: NOW, failure: { at: NOW } }],
  });
  expect(during(pod(looping), pod({ set: 'a-2', created: 1 })).health).toBe('settling');
  expect(during(pod(looping)).health).toBe('settling');
});

test('a failed upgrade is a waiting run of the wanted bundle', () => {
  expect(
    judged({ error: 'error for resolved bundle "a.v2" with version "2": validating upgrade for CRD' }),
  ).toMatchObject({
    health: 'failed',
    csv: 'a.v2',
    versions: [
      { name: 'a.v1', failure: undefined, healthy: [{ until: NOW }] },
      { name: 'a.v2', version: '2', phase: 'waiting', failure: { at: NOW } },
    ],
  });
});

const missing = 'no bundles found for package "a"';
const noAccount = 'error for resolved bundle "a.v1" with version "1": service account "x" not found';

test.each([
  ['a package that no catalog has', { error: missing, installed: false }, true],
  ['a service account that is missing', { error: noAccount, installed: false }, true],
  [
    'a package that its one catalog lacks',
    { error: missing, installed: false, selector: { matchLabels: { team: 'x' } } },
    false,
  ],
  ['a package that was dropped', { error: missing }, false],
])('an extension with %s has failed, though no version has', (_, facts, unrelated) => {
  const operator = judged(facts);
  expect(operator).toMatchObject({ health: 'failed', csv: '', unrelated });
  expect(operator.versions.filter(({ failure }) => failure)).toEqual([]);
});

// States that look like one cause and are another, or are none.
import { expect, test } from 'vitest';
import {
  codesOf,
  condition,
  EARLIER,
  event,
  examine,
  NOW,
  object,
  ownedPod,
  timedOut,
  unpackJob,
  unresolved,
} from './objects.ts';

const errorsOf = (findings) => codesOf(findings.filter(({ severity }) => severity === 'error'));
const failing = (message) => condition('ResolutionFailed', 'ConstraintsNotSatisfiable', message);
const unreferenced = (name) => `clusterserviceversion ${name} exists and is not referenced by a subscription`;

function restarted(world, since, state = { running: {} }) {
  world.deployment.status.unavailableReplicas = 1;
  world.pod.status = {
    phase: 'Running',
    conditions: [{ ...condition('Ready', 'ContainersNotReady', '', 'False'), lastTransitionTime: since }],
    containerStatuses: [{ name: 'main', state, lastState: { terminated: { exitCode: 255 } } }],
  };
}

test.each([
  [
    "OLM's caches lag",
    ({ subscription }) => {
      subscription.status.conditions = [failing('error using catalogsource ops/@existing: lister caches incoherent')];
    },
  ],
  [
    'an upgrade has just ended',
    ({ subscription }) => {
      const clash = '@existing/ops//demo.v0 and @existing/ops//demo.v1 originate from package demo';
      subscription.status.conditions = [failing(`${clash}, ${unreferenced('demo.v0')}`)];
    },
  ],
  [
    'a plan waits for an API that it has just created',
    ({ plan }) => {
      const message = 'retrying execution due to error: the server could not find the requested resource';
      plan.status = { phase: 'Installing', message };
    },
  ],
  ['the node of an operator has just rebooted', (world) => restarted(world, NOW)],
  [
    'an operator pod has just been drained',
    ({ csv }) => {
      csv.status = { phase: 'Failed', reason: 'ComponentUnhealthy', lastTransitionTime: NOW };
    },
  ],
  [
    "a bundle is being unpacked beside an older one's failed Job",
    (world) => {
      unresolved(world, { ...condition('BundleUnpacking'), lastTransitionTime: NOW });
      world.old = unpackJob('DeadlineExceeded');
      world.job = unpackJob(undefined, { name: 'b'.repeat(63), image: 'example.com/demo-bundle:2' });
    },
  ],
])('it is no error that %s', (_, change) => {
  const findings = examine(change);
  expect(errorsOf(findings)).toEqual([]);
  expect(findings).not.toEqual([]);
});

test('a restart is an error once it lasts or loops', () => {
  const looping = { waiting: { reason: 'CrashLoopBackOff' } };
  expect(errorsOf(examine((world) => restarted(world, EARLIER)))).toEqual(['operator-crashed']);
  expect(errorsOf(examine((world) => restarted(world, NOW, looping)))).toEqual(['operator-crashed']);
});

test('in a dump, a failed Job that none of its Subscriptions waits for is a warning', () => {
  const findings = examine((world) => Object.assign(world, { job: unpackJob('DeadlineExceeded') }), { dump: true });
  expect(findings).toMatchObject([{ code: 'unpack-deadline', severity: 'warning' }]);
});

test("a namespace with a stale condition is not given another tenant's failed Job", () => {
  const stale = (world) => {
    world.subscription.status.conditions = [condition('BundleUnpacking')];
    world.job = unpackJob('DeadlineExceeded', { image: 'example.com/etcd-bundle:1' });
  };
  expect(examine(stale, { focus: { namespaces: ['ops'] } })).toEqual([]);
});

test('an evicted pod does not hide why its successor waits', () => {
  const findings = examine((world) => {
    timedOut(world);
    const state = { terminated: { exitCode: 137, reason: 'ContainerStatusUnknown' } };
    world.pod.status = { phase: 'Failed', reason: 'Evicted', containerStatuses: [{ name: 'main', state }] };
    const conditions = [condition('PodScheduled', 'Unschedulable', 'disk-pressure', 'False')];
    world.next = ownedPod(world.set, { phase: 'Pending', conditions }, { a: 'b' });
  });
  expect(codesOf(findings)).toEqual(['operator-unschedulable']);
});

test('a dependency on another version of an installed operator is no duplicate Subscription', () => {
  const message =
    'bundle demo.v1 requires an operator with package: etcd and with version in range: >=2.0.0, subscription etcd requires @existing/ops//etcd.v1, main/olm/stable/etcd.v2 and @existing/ops//etcd.v1 originate from package etcd';
  const [finding] = examine((world) => unresolved(world, failing(message)));
  expect(finding.code).toBe('unmet-dependency');
  expect(finding.remedy).not.toMatch(/delete/i);
});

test('a catalog that is healthy but gives the resolver nothing is named', () => {
  const message = 'no operators found from catalog main in namespace olm referenced by subscription demo';
  expect(examine((world) => unresolved(world, failing(message)))).toMatchObject([
    { code: 'catalog-missing', remedy: expect.stringContaining('exclude-global-namespace-resolution') },
  ]);
});

test('the old CSV is no orphan when the new one, left out of the dump, has an upgrade of its own', () => {
  const wanted = 'subscription demo requires at least one of main/olm/stable/demo.v2 or @existing/ops//demo.v1';
  const upgrade = (world) => {
    world.subscription.status.conditions = [failing(`${wanted}, ${unreferenced('demo.v0')}`)];
    world.csv = object('ClusterServiceVersion', 'ops/demo.v0', { status: { phase: 'Succeeded' } });
  };
  expect(codesOf(examine(upgrade, { dump: true }))).toEqual(['cause-unknown']);
});

test('missing rights are mended by granting them, with no CSV deleted', () => {
  const [{ remedy }] = examine(({ csv }) => {
    csv.status = { phase: 'Failed', reason: 'InstallComponentFailedNoRetry', message: 'deployments is forbidden' };
  });
  expect(remedy).not.toMatch(/delete/i);
});

test("before OLM v0.25 the plan waits for the unpack, and the Job's trouble still comes first", () => {
  const findings = examine((world) => {
    Object.assign(world, { csv: null, deployment: null, set: null, pod: null });
    world.subscription.status.state = 'UpgradePending';
    const conditions = [condition('BundleLookupFailed', 'DeadlineExceeded')];
    world.plan.status = { phase: 'Failed', bundleLookups: [{ conditions }] };
    world.job = unpackJob('DeadlineExceeded');
    world.event = event(world.job, 'FailedCreate', 'exceeded quota: q');
  });
  expect(errorsOf(findings)).toEqual(['unpack-quota', 'plan-failed']);
});

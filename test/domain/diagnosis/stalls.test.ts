import { expect, test } from 'vitest';
import { codesOf, condition, examine, NOW, object, ownedPod, unpackJob, unresolved, waiting } from './objects.ts';

const planFails =
  (message, plan = []) =>
  (world) => {
    Object.assign(world, { csv: null, deployment: null, set: null, pod: null });
    Object.assign(world.subscription.status, { state: 'UpgradePending', installedCSV: '' });
    world.plan.status = { phase: 'Failed', plan, conditions: [condition('Installed', 'x', message, 'False')] };
  };
const requires =
  (...requirementStatus) =>
  (world) => {
    world.csv.status = { phase: 'Pending', reason: 'RequirementsNotMet', requirementStatus };
  };
const crd = (status, message = '') => ({ kind: 'CustomResourceDefinition', name: 'a.example.com', status, message });
const account = (status, dependents) => ({ kind: 'ServiceAccount', name: 'demo', status, dependents });
const step = (kind, status) => ({ status, resource: { kind, name: 'demo' } });
const olmPod = (namespace, app, status) =>
  object('Pod', `${namespace}/${app}-${status.phase}`, { metadata: { labels: { app } }, status });
const CRASHING = waiting('CrashLoopBackOff', '', { lastState: { terminated: { exitCode: 1 } } });
const WAITS = { phase: 'Installing', reason: 'InstallWaiting', message: 'apiServices not installed' };

function csvGoes(world) {
  Object.assign(world, { csv: null, deployment: null, set: null, pod: null });
  world.subscription.status.state = 'UpgradePending';
}
const unpackSays = (message) => (world) => {
  unresolved(world, condition('BundleUnpackFailed', 'BundleUnpackFailed'));
  world.job = unpackJob('BackoffLimitExceeded');
  const containerStatuses = [{ name: 'extract', state: { terminated: { exitCode: 1, message } } }];
  world.unpackPod = ownedPod(world.job, { phase: 'Failed', containerStatuses });
};

test.each([
  [
    'conversion-webhook-down',
    /spec.conversion/,
    planFails('error validating existing CRs against new CRD: conversion webhook for a/v2, Kind=A failed: EOF'),
  ],
  [
    'conversion-webhook-down',
    /serves no conversion/,
    planFails('conversion webhook for a/v2, Kind=A failed: the server could not find the requested resource'),
  ],
  [
    'plan-failed',
    /temporary fault in the cluster's etcd/,
    planFails('error creating role demo: etcdserver: leader changed'),
  ],
  [
    'requirements-not-met',
    /needs Kubernetes 1.40.0 or later, and the cluster reports 1.38.2\+k3s1\./,
    requires(crd('NotPresent'), {
      kind: 'ClusterServiceVersion',
      status: 'PresentNotSatisfied',
      message: 'CSV version requirement not met: minKubeVersion (1.40.0) > server version (1.38.2+k3s1)',
    }),
  ],
  [
    'invalid-bundle',
    /another version/,
    planFails('CustomResourceDefinition.apiextensions.k8s.io "a.example.com" is invalid: spec.names: Required value'),
  ],
  [
    'plan-failed',
    /Fix the fault that the evidence names/,
    planFails('CustomResourceDefinition.apiextensions.k8s.io "a.b" is invalid: spec.scope: field is immutable'),
  ],
  [
    'unsupported-resource',
    /first unfinished step: PrometheusRule demo/,
    planFails('the server could not find the requested resource', [
      step('Role', 'Created'),
      step('PrometheusRule', 'Unknown'),
      step('Service', 'Unknown'),
    ]),
  ],
  ['requirements-not-met', /doesn't serve a version/, requires(crd('NotPresent', 'CRD version not served'))],
  ['requirements-not-met', /doesn't serve a version/, requires(crd('NotPresent'), crd('Present'))],
  ['requirements-not-met', /The cluster lacks/, requires(crd('NotPresent'), account('NotPresent'))],
  ['requirements-not-met', /ServiceAccount demo is missing/, requires(account('NotPresent'))],
  [
    'requirements-not-met',
    /role or its binding/,
    requires(account('PresentNotSatisfied', [{ status: 'NotSatisfied' }])),
  ],
  ['bundle-too-large', /holds 1 MiB/, unpackSays('Error: bundle files exceeded 1048576 bytes limit')],
  [
    'plan-too-large',
    /bundle images/,
    (world) =>
      unresolved(world, condition('BundleUnpackFailed', 'EnsureInstallPlanFailed', 'Request entity too large')),
  ],
  ['csv-missing', /Delete the Subscription/, csvGoes],
  ['api-service-unreachable', /firewall/, (world) => Object.assign(world.csv, { status: WAITS })],
  [
    'api-service-unreachable',
    /apiServices not installed/,
    (world) => Object.assign(world.csv.status, { phase: 'Failed', reason: 'InstallCheckFailed', conditions: [WAITS] }),
  ],
  [
    'olm-down',
    /No CSV is installed/,
    (world) => Object.assign(world, { olm: olmPod('olm', 'olm-operator', CRASHING) }),
  ],
  [
    'needs-approval',
    /was Manual when OLM made the plan/,
    (world) => Object.assign(world.plan, { spec: { approved: false }, status: { phase: 'RequiresApproval' } }),
  ],
])('%s says %s, on a cluster and from files', (code, words, change) => {
  for (const dump of [false, true]) {
    const findings = examine(change, { dump });
    expect(codesOf(findings)).toEqual([code]);
    expect(JSON.stringify(findings[0])).toMatch(words);
  }
});

test('an APIService is not blamed while its pods are ailing, unseen or only just available', () => {
  const codesWith = (change, dump) =>
    codesOf(
      examine(
        (world) => {
          world.csv.status = WAITS;
          change(world);
        },
        { dump },
      ),
    );
  const codes = [
    codesWith((world) => Object.assign(world.deployment.status, { unavailableReplicas: 1 })),
    codesWith((world) => Object.assign(world, { deployment: null }), true),
    codesWith((world) => Object.assign(world.deployment.status.conditions[0], { lastTransitionTime: NOW })),
  ];
  expect(codes.flat()).not.toContain('api-service-unreachable');
});

test('a CSV that files merely leave out is not called missing', () => {
  const firstInstall = (world) => {
    csvGoes(world);
    world.subscription.status.installedCSV = '';
  };
  expect(codesOf(examine(firstInstall))).toEqual(['csv-missing']);
  expect(codesOf(examine(firstInstall, { dump: true }))).not.toContain('csv-missing');
});

test("OLM is not down for a tenant's lookalike, nor while another of its pods is Ready", () => {
  const findings = examine((world) => {
    world.lookalike = olmPod('ops', 'olm-operator', CRASHING);
    world.next = olmPod('olm', 'catalog-operator', CRASHING);
    world.old = olmPod('olm', 'catalog-operator', { phase: 'Running', conditions: [condition('Ready')] });
  });
  expect(findings).toEqual([]);
});

const RACE = 'error updating CRD: a.example.com: the object has been modified';
const RESUME =
  /-n ops patch installplan\/[\w-]+ --subresource=status --type=merge -p '\{"status":\{"phase":"Installing","startTime":null\}\}'$/;

test('a race is the cause of a plan that it has failed, and noise in one that goes on', () => {
  const findingsIn = (phase) =>
    examine((world) => {
      planFails(RACE)(world);
      Object.assign(world.plan.status, { phase, message: RACE });
    });
  expect(findingsIn('Failed')).toMatchObject([
    {
      code: 'plan-failed',
      message: expect.stringContaining('a race with another writer'),
      remedy: expect.stringMatching(RESUME),
    },
  ]);
  const codes = findingsIn('Installing').map(({ code }) => code);
  expect(codes).toContain('noise');
  expect(codes).not.toContain('plan-failed');
});

test.each([
  [RACE, RESUME, ['back']],
  ['error creating service demo: port is taken', /go back or forward with the commands below\.$/, ['back', 'forward']],
])('the ways out of an upgrade whose plan says "%s"', (message, cure, ways) => {
  const [{ remedy, recovery }] = examine((world) => {
    world.plan.status = { phase: 'Failed', message };
    world.plan.spec.clusterServiceVersionNames = ['demo.v2'];
    Object.assign(world.subscription.status, { state: 'UpgradePending', currentCSV: 'demo.v2' });
  });
  expect(remedy).toMatch(cure);
  expect(recovery.map(({ way }) => way)).toEqual(ways);
});

test('after a failed first install, the CSV goes too, and the new Subscription waits', () => {
  const [{ remedy }] = examine(planFails('error creating service demo: port is taken'));
  expect(remedy).toMatch(/any CSV that the plan left Pending, before you create the Subscription\. Wait half a minute/);
});

test("a cluster that is too old is the cause, whatever the CSV still says of the old version's account", () => {
  const unmet = (kind, name, message) => ({ kind, name, status: 'PresentNotSatisfied', message });
  const [{ message }] = examine(
    requires(
      unmet('ClusterServiceVersion', 'demo.v1', 'minKubeVersion (1.40.0) > server version (1.38.2)'),
      unmet('ServiceAccount', 'runner', 'Service account is owned by another ClusterServiceVersion'),
    ),
  );
  expect(message).toMatch(/needs Kubernetes 1.40.0 or later, and the cluster reports 1.38.2\./);
});

test('AtLatestKnown does not hide a failed plan unless the CSV is seen to be well', () => {
  const findingsWithout = (gone) =>
    examine(
      (world) => {
        world.subscription.status.conditions.push(
          condition('InstallPlanFailed', 'x', 'risk of data loss updating "a"'),
        );
        Object.assign(world, { plan: null }, gone);
      },
      { dump: true },
    );
  expect(findingsWithout({ csv: null, deployment: null, set: null, pod: null })).toMatchObject([
    { code: 'unsafe-crd-upgrade', severity: 'warning', remedy: expect.stringContaining('get csv,installplan') },
  ]);
  expect(findingsWithout({})).toEqual([]);
});

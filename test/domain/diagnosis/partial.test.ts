// Files that hold little more than a Subscription.
import { expect, test } from 'vitest';
import { diagnose } from '../../../lib/domain/diagnosis/diagnose.ts';
import { SCHEMAS } from '../../../lib/domain/diagnosis/objects.ts';
import { ObjectSnapshot } from '../../../lib/domain/diagnosis/snapshot.ts';
import { condition, EARLIER, examine, healthy, NOW, object, unresolved } from './objects.ts';

function alone(status, { spec = {}, beside = [] } = {}) {
  const { subscription } = healthy();
  const objects = [{ ...subscription, spec: { ...subscription.spec, ...spec }, status }, ...beside];
  return diagnose(new ObjectSnapshot(objects.map((one) => SCHEMAS[one.kind].parse(one))), { namespaces: [] }).findings;
}
const planned = (...conditions) => ({
  state: 'UpgradePending',
  installPlanRef: { name: 'install-7' },
  lastUpdated: EARLIER,
  conditions,
});
const unplanned = (...conditions) => ({ lastUpdated: EARLIER, conditions });
const pending = (message) => planned(condition('InstallPlanPending', 'Installing', message));
const OLD_DEADLINE = 'Bundle unpacking failed. Reason: DeadlineExceeded, and Message: too long';

test.each([
  [
    'needs-approval',
    'warning',
    /waiting won't help.*-n ops patch installplan\/install-7 /,
    planned(condition('InstallPlanPending', 'RequiresApproval')),
  ],
  ['no-operator-group', 'error', /Create one/, pending('no operator group found that is managing this namespace')],
  [
    'several-operator-groups',
    'error',
    /all but one/,
    pending('more than one operator group(s) are managing this namespace'),
  ],
  [
    'service-account-forbidden',
    'error',
    /Grant/,
    pending('roles is forbidden: User "system:serviceaccount:ops:x" cannot create'),
  ],
  [
    'unpack-image-pull',
    'error',
    /-n olm get job,pod,event/,
    pending('container(pull) is pending. Reason: ImagePullBackOff'),
  ],
  [
    'unpack-image-pull',
    'error',
    /spec.secrets/,
    unplanned(condition('BundleUnpacking', '', 'Bundle image pull failed.')),
  ],
  [
    'unpack-deadline',
    'error',
    /delete the failed Job.*create it again/,
    planned(condition('InstallPlanFailed', 'InstallCheckFailed', OLD_DEADLINE)),
  ],
  [
    'unpack-deadline',
    'error',
    /delete the failed Job/,
    unplanned(condition('BundleUnpackFailed', 'BundleUnpackFailed', OLD_DEADLINE)),
  ],
  [
    'unpack-crashed',
    'error',
    /five minutes/,
    unplanned(condition('BundleUnpackFailed', 'BundleUnpackFailed', 'Bundle unpacking failed - BackoffLimitExceeded')),
  ],
  [
    'catalog-unreachable',
    'error',
    /olm\/hub.*-n olm get catsrc,pod,event/,
    {
      ...unplanned(condition('CatalogSourcesUnhealthy')),
      catalogHealth: [{ catalogSourceRef: { namespace: 'olm', name: 'hub' }, healthy: false }],
    },
  ],
  [
    'cause-unknown',
    'error',
    /Don't delete the CSV.*-n ops get og,installplan,csv/,
    unplanned(
      condition('ResolutionFailed', '', 'clusterserviceversion demo.v0 exists and is not referenced by a subscription'),
    ),
  ],
  ['cause-unknown', 'warning', /no OperatorGroup, or several.*-n ops get og/, unplanned()],
  ['cause-unknown', 'warning', /no status/, undefined],
  ['cause-unknown', 'error', /-n ops get og,installplan/, { ...planned(), state: 'UpgradeFailed' }],
  ['cause-unknown', 'error', /has not finished/, { ...pending(''), lastUpdated: NOW }],
  ['in-progress', 'info', /-n olm get catsrc,job/, unplanned(condition('BundleUnpacking'))],
  ['csv-not-seen', 'info', /had failed.*-n ops get csv,deploy/, healthy().subscription.status],
])('a Subscription alone shows %s (%s): %s', (code, severity, words, status) => {
  const findings = alone(status);

  expect(findings).toMatchObject([{ code, severity }]);
  expect(`${findings[0].message} ${findings[0].remedy}`).toMatch(words);
});

test("an old OLM's failed plan names the Job to delete", () => {
  const lookup = {
    path: 'quay.io/example/foo-bundle:v1.0.0',
    conditions: [condition('BundleLookupFailed', 'DeadlineExceeded')],
  };
  const plan = object('InstallPlan', 'ops/install-7', { status: { phase: 'Failed', bundleLookups: [lookup] } });

  expect(alone(planned(), { beside: [plan] })).toMatchObject([
    {
      code: 'unpack-deadline',
      remedy: expect.stringContaining(
        '-n olm delete job,configmap 91b08fa38880cea598ddbbeb0351c069d106a00441b08f5c722ba31127b7704 ',
      ),
    },
  ]);
});

const manifest = (name, catalogSource, channels) =>
  object('PackageManifest', `ops/${name}`, {
    metadata: { uid: undefined },
    status: {
      catalogSource,
      catalogSourceNamespace: 'olm',
      defaultChannel: 'stable',
      channels: channels.map((channel) => ({ name: channel, currentCSV: `${name}.${channel}` })),
    },
  });
const MANIFESTS = [
  manifest('demo', 'other', ['alien']),
  manifest('etcd', 'main', ['stable']),
  manifest('demo', 'main', ['fast', 'stable']),
];

test.each([
  [
    'in channel beta of package demo',
    { channel: 'beta' },
    'Correct spec.channel: the channels of demo are stable (the default), fast.',
  ],
  ['in package demo-op in the catalog', { name: 'demo-op' }, 'the packages include demo, etcd.'],
  [
    'with name demo.v9 in channel fast',
    { channel: 'fast', startingCSV: 'demo.v9' },
    'the versions in fast include demo.fast.',
  ],
  ['in channel fast of package demo', { channel: 'fast' }, "OLM's cached copy of the catalog may be stale"],
])('no operators found %s: what there is comes from its own catalog', (rest, spec, words) => {
  const status = unplanned(
    condition('ResolutionFailed', '', `no operators found ${rest} referenced by subscription demo`),
  );

  expect(alone(status, { spec, beside: MANIFESTS })[0].remedy).toContain(words);
  expect(alone(status, { spec })[0].remedy).toContain('kubectl -n ops get packagemanifests -l catalog=main');
});

test('an unpack that OLM still waits for after half an hour is an error', () => {
  const unpacking = (world) => unresolved(world, condition('BundleUnpacking'));
  const severityAt = (minutes) => examine(unpacking, { now: `2030-01-01T00:${minutes}:00Z` })[0].severity;
  expect(['01', '10', '30'].map(severityAt)).toEqual(['info', 'warning', 'error']);
});

test.each([
  [{ state: 'UpgradeFailed', currentCSV: 'demo.v2' }, ['error']],
  [{ lastUpdated: EARLIER }, ['warning']],
  [undefined, []],
])('a Subscription with no UID is judged by its status %j', (status, severities) => {
  const pasted = { ...healthy().subscription, metadata: { name: 'demo', namespace: 'ops' }, status };
  const { findings } = diagnose(new ObjectSnapshot([SCHEMAS.Subscription.parse(pasted)]), { namespaces: [] });
  expect(findings.map(({ severity }) => severity)).toEqual(severities);
});

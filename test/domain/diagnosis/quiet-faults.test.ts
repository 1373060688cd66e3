// Faults that leave every status which doctor looks at first in good order.
import { expect, test } from 'vitest';
import { objectsIn } from '../../../lib/adapters/saved/documents.ts';
import { withoutShadowingManifests } from '../../../lib/domain/diagnosis/objects.ts';
import { codesOf, condition, EARLIER, examine, healthy, NOW, object, unresolved } from './objects.ts';
import { catalog, examine as examineV1, extension } from './v1-objects.ts';

const inFiles = (change) =>
  examine(
    (world) => {
      world.catalog.status.connectionState.lastConnect = NOW;
      change(world);
    },
    { dump: true },
  );

test.each(['UpgradeAvailable', 'UpgradePending', 'UpgradeFailed'])(
  'a Subscription that stays %s over a Succeeded CSV is a warning',
  (state) => {
    const since = (lastUpdated) => (world) => Object.assign(world.subscription.status, { state, lastUpdated });
    expect(examine(since(EARLIER))).toMatchObject([{ severity: 'warning', message: expect.stringContaining(state) }]);
    expect(examine(since(NOW))).toEqual([]);
  },
);

test('files that show a long unpack and no Job ask for the Jobs', () => {
  expect(inFiles((world) => world.subscription.status.conditions.push(condition('BundleUnpacking')))).toMatchObject([
    { severity: 'warning', remedy: expect.stringContaining('kubectl -n olm get job') },
  ]);
});

test('a Deployment that stays down under a Succeeded CSV is an error', () => {
  const since = (lastTransitionTime) => (world) => {
    world.deployment.status.conditions = [{ ...condition('Available', '', '', 'False'), lastTransitionTime }];
  };
  expect(examine(since(EARLIER))).toMatchObject([{ severity: 'error', object: { kind: 'Deployment' } }]);
  expect(examine(since(NOW))).toEqual([]);
});

test('an installed extension that stays unavailable is an error', () => {
  const one = extension('', { installed: true, conditions: [condition('Available', 'ProbeFailure', 'down', 'False')] });
  one.status.conditions[0] = condition('Progressing', 'Succeeded');
  expect(examineV1([catalog(), one])).toMatchObject([
    { severity: 'error', evidence: [expect.stringContaining('ProbeFailure')] },
  ]);
});

test('a Subscription on a copy is found while its upgrade awaits approval', () => {
  const findings = examine((world) => {
    Object.assign(world.subscription.status, { state: 'UpgradePending', currentCSV: 'demo.v2' });
    world.plan.spec = { approved: false, generation: 2, clusterServiceVersionNames: ['demo.v2'] };
    world.plan.status.phase = 'RequiresApproval';
    world.csv.status.reason = 'Copied';
  });
  expect(codesOf(findings)).toEqual(['subscription-on-copy', 'needs-approval']);
});

test('copies of a failed CSV give one finding, unless the original can speak for itself', () => {
  const copies = (home) => (world) => {
    for (const namespace of ['a', 'b'])
      world[namespace] = object('ClusterServiceVersion', `${namespace}/side.v1`, {
        metadata: { labels: { 'olm.copiedFrom': home } },
        status: { phase: 'Failed', reason: 'Copied', lastTransitionTime: EARLIER },
      });
  };
  expect(inFiles(copies('home'))).toMatchObject([{ severity: 'error', remedy: expect.stringContaining('-n home') }]);
  expect(inFiles(copies('ops'))).toEqual([]);
  expect(examine(copies('home'))).toEqual([]);
});

test('an unfinished plan is a finding without its Subscription', () => {
  const findings = inFiles((world) => {
    world.subscription = null;
    world.plan.status.phase = 'Installing';
  });
  expect(findings).toMatchObject([{ severity: 'warning', object: { kind: 'InstallPlan' } }]);
});

test('a pasted Subscription with no status and no UID is still an install', () => {
  const findings = inFiles((world) => {
    unresolved(world);
    world.subscription.status = undefined;
    world.subscription.metadata.uid = undefined;
  });
  expect(findings).toMatchObject([
    { severity: 'error', message: expect.stringContaining('The Subscription has no status') },
  ]);
});

test('a second Subscription to a package is told of the first', () => {
  const findings = examine((world) => {
    const { spec } = world.subscription;
    world.twin = object('Subscription', 'ops/twin', { spec, status: { lastUpdated: EARLIER } });
  });
  expect(findings).toMatchObject([{ message: expect.stringContaining('demo asks for the same package') }]);
});

test('a manifest gives way to the same object from a cluster', () => {
  const { subscription, csv, group, catalog: source } = healthy();
  const stored = [subscription, csv, group, source];
  const manifests = stored.map(({ apiVersion, kind, metadata: { name, namespace }, spec }) => {
    return { apiVersion, kind, metadata: { name, namespace }, spec };
  });
  const kept = (objects) => withoutShadowingManifests(objectsIn(JSON.stringify(objects), 'test'));
  const left = kept([...manifests, ...stored]).filter(({ metadata }) => !metadata.uid);
  expect(left).toMatchObject([{ kind: 'CatalogSource' }]);
  expect(kept(manifests)).toHaveLength(4);
});

test('Upgradeable=False is a warning at first', () => {
  const held = (lastTransitionTime) => (world) => {
    world.csv.status = { phase: 'Pending', reason: 'OperatorConditionNotUpgradeable', lastTransitionTime };
  };
  expect(examine(held(NOW))).toMatchObject([{ code: 'upgrade-blocked', severity: 'warning' }]);
  expect(examine(held(EARLIER))).toMatchObject([{ code: 'upgrade-blocked', severity: 'error' }]);
});

test('files that lack the CSV which OLM blames say what to do if it is gone', () => {
  const message = 'clusterserviceversion demo.v0 exists and is not referenced by a subscription';
  expect(inFiles((world) => unresolved(world, condition('ResolutionFailed', '', message)))).toMatchObject([
    { severity: 'error', message: expect.stringContaining('If the CSV has been deleted already') },
  ]);
});

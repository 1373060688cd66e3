import { expect, test } from 'vitest';
import { codesOf, condition, EARLIER, examine, NOW, object, unresolved } from './objects.ts';
import { catalog, examine as examineV1, extension } from './v1-objects.ts';

const minutesAgo = (minutes) => new Date(Date.parse(NOW) - minutes * 60_000).toISOString();
const errorsOf = (findings) => findings.filter(({ severity }) => severity === 'error');
/** Files don't say when they were saved, so something in them has to. */
const savedNow = (world) => {
  world.catalog.status.connectionState.lastConnect = NOW;
};

const STATES = ['', 'AtLatestKnown', 'UpgradePending', 'UpgradeAvailable', 'UpgradeFailed', 'SomethingNew'];
const CONDITIONS = ['', 'BundleUnpacking', 'InstallPlanPending', 'CatalogSourcesUnhealthy', 'SomethingNew'];
const PHASES = [
  null,
  '',
  'Pending',
  'InstallReady',
  'Installing',
  'Failed',
  'Replacing',
  'Deleting',
  'Unknown',
  'copy',
];
const PLANS = [null, '', 'Planning', 'Installing', 'Complete'];

// The oracle is the promise: without a Succeeded CSV of its own, an install that has stood for an hour is an error.
test.each([false, true])('no mix of statuses passes without a Succeeded CSV (from files: %s)', (dump) => {
  const passed = [];
  for (const state of STATES)
    for (const type of CONDITIONS)
      for (const phase of PHASES)
        for (const plan of PLANS) {
          const findings = examine(
            (world) => {
              savedNow(world);
              const conditions = type ? [condition(type)] : [];
              Object.assign(world.subscription.status, { state, conditions, lastUpdated: EARLIER });
              world.neighbour = object('ClusterServiceVersion', 'ops/other.v1', { status: { phase: 'Succeeded' } });
              world.csv.status = { phase, lastTransitionTime: EARLIER };
              if (phase === 'copy') world.csv.status = { phase: 'Succeeded', reason: 'Copied' };
              if (phase === null) world.csv = null;
              world.plan = plan === null ? null : { ...world.plan, status: { phase: plan } };
            },
            { dump, focus: { name: 'demo' } },
          );
          if (errorsOf(findings).length === 0) passed.push({ state, type, phase, plan });
        }
  expect(passed).toEqual([]);
});

test('an install becomes an error when health calls it failed, after 15 minutes', () => {
  const planned = (minutes) => (world) => {
    unresolved(world);
    world.plan = object('InstallPlan', 'ops/install-1', { spec: { approved: true }, status: { phase: 'Installing' } });
    const pending = { state: 'UpgradePending', currentCSV: 'demo.v1', installPlanRef: { name: 'install-1' } };
    Object.assign(world.subscription.status, pending, { lastUpdated: minutesAgo(minutes) });
  };
  expect(examine(planned(14))).toMatchObject([{ code: 'in-progress', severity: 'info' }]);
  expect(examine(planned(15))).toMatchObject([{ code: 'cause-unknown', severity: 'error' }]);
});

test("a neighbour's warning doesn't hide a stuck install", () => {
  const findings = examine((world) => {
    world.stuck = object('Subscription', 'ops/side', {
      spec: { name: 'side', source: 'main', sourceNamespace: 'olm' },
      status: { ...world.subscription.status, currentCSV: 'side.v1', installedCSV: 'side.v1', lastUpdated: EARLIER },
    });
    world.csv.status = { phase: 'Installing', lastTransitionTime: minutesAgo(6) };
    world.csv.metadata.creationTimestamp = minutesAgo(6);
  });
  expect(errorsOf(findings)).toMatchObject([{ code: 'csv-missing', object: { name: 'side' } }]);
});

test("files with a neighbour's CSV, and not the Subscription's own, say which object would settle it", () => {
  const findings = examine(
    (world) => {
      savedNow(world);
      world.csv = object('ClusterServiceVersion', 'ops/other.v1', { status: { phase: 'Succeeded' } });
    },
    { dump: true },
  );
  expect(findings).toMatchObject([{ code: 'csv-missing', severity: 'error' }]);
  expect(findings[0].message).toContain('not among the objects');
  expect(findings[0].remedy).toContain('kubectl -n ops get csv demo.v1 -o yaml');
});

test('files from just after an upgrade show no error, though OLM still blames the CSV that was replaced', () => {
  const blaming = (replaces) => (world) => {
    const message = 'clusterserviceversion demo.v0 exists and is not referenced by a subscription';
    world.subscription.status.conditions = [condition('ResolutionFailed', '', message)];
    world.csv.spec.replaces = replaces;
  };
  expect(errorsOf(examine(blaming('demo.v0'), { dump: true }))).toEqual([]);
  expect(errorsOf(examine(blaming(undefined), { dump: true }))).toHaveLength(1);
});

test('a wait for approval is no error at any age, unless the installed version is gone', () => {
  const waiting = (world) => {
    Object.assign(world.subscription.status, { state: 'UpgradePending', currentCSV: 'demo.v2' });
    world.plan.spec = { approved: false, generation: 2, clusterServiceVersionNames: ['demo.v2'] };
    world.plan.status.phase = 'RequiresApproval';
  };
  expect(codesOf(examine(waiting))).toEqual(['needs-approval']);
  const gone = (world) => {
    waiting(world);
    world.csv = null;
  };
  expect(codesOf(examine(gone))).toEqual(['csv-missing', 'needs-approval']);
});

const entry = (minutes, phase, reason, message = '') => ({
  phase,
  reason,
  message,
  lastTransitionTime: minutesAgo(minutes),
});
const withHistory =
  (...conditions) =>
  ({ csv }) => {
    csv.status = { ...conditions.at(-1), conditions };
  };

test('a loop of unknown failures is an error, though its last step is a moment old', () => {
  const loop = withHistory(entry(0.1, 'Failed', 'SomethingNew', 'it broke'), entry(0, 'Pending', 'NeedsReinstall'));
  const [finding] = examine(loop);
  expect(finding).toMatchObject({ code: 'cause-unknown', severity: 'error' });
  expect(finding.evidence.join()).toContain('SomethingNew: it broke');
});

test('a CSV that keeps falling out of Succeeded is a finding while it is Succeeded', () => {
  const falls = (reason, ...times) =>
    withHistory(
      entry(50, 'Succeeded', 'InstallSucceeded'),
      ...times.flatMap((at) => [entry(at, 'Failed', reason), entry(at - 0.5, 'Succeeded', 'InstallSucceeded')]),
    );
  expect(examine(falls('APIServiceResourceIssue', 9, 5, 1))).toMatchObject([
    { severity: 'error', evidence: [expect.stringContaining('3 times, with APIServiceResourceIssue')] },
  ]);
  expect(examine(falls('APIServiceResourceIssue', 5, 1))).toEqual([]);
  expect(examine(falls('APIServiceResourceIssue', 45, 40, 35))).toEqual([]);
  const drained = (world) => {
    falls('ComponentUnhealthy', 9, 5, 1)(world);
    world.pod.status.containerStatuses = [{ name: 'main', restartCount: 0 }];
  };
  expect(examine(drained)).toMatchObject([{ severity: 'warning' }]);
});

test('an extension with no status is an error once that has lasted, even if its spec has changed since', () => {
  const silent = (metadata) => [catalog(), { ...extension('', { metadata }), status: {} }];
  for (const generation of [1, 3])
    expect(examineV1(silent({ generation }))).toMatchObject([{ code: 'cause-unknown', severity: 'error' }]);
  expect(examineV1(silent({ creationTimestamp: NOW }))).toMatchObject([{ code: 'in-progress', severity: 'info' }]);
  expect(examineV1(silent({ uid: undefined, creationTimestamp: undefined }), { dump: true })).toEqual([]);
});

test.each(['RollingOut', 'RolloutInProgress'])(
  'a rollout (%s) is timed by its revision, whose probe is quoted',
  (reason) => {
    const rolling = (lastTransitionTime) => {
      const one = extension('', { installed: true });
      one.status.conditions[0] = condition('Progressing', reason);
      const probe = { ...condition('Available', 'ProbeFailure', 'demo is not updated', 'False'), lastTransitionTime };
      one.status.activeRevisions = [{ name: 'demo-1' }, { name: 'demo-2', conditions: [probe] }];
      return [catalog(), one];
    };
    expect(examineV1(rolling(EARLIER))).toMatchObject([
      { severity: 'error', evidence: [expect.stringContaining('demo-2: ProbeFailure: demo is not updated')] },
    ]);
    expect(examineV1(rolling(minutesAgo(1)))).toMatchObject([{ code: 'in-progress', severity: 'info' }]);
  },
);

test('an extension whose conditions say nothing good is an error', () => {
  const one = extension('');
  one.status.conditions = [condition('Installed', 'InstallationFailed', 'the release is broken', 'False')];
  expect(examineV1([catalog(), one])).toMatchObject([
    { severity: 'error', evidence: [expect.stringContaining('the release is broken')] },
  ]);
});

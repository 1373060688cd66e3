import { expect, test } from 'vitest';
import {
  ago,
  condition,
  csv,
  judged,
  NOW,
  period,
  plan,
  pod,
  ran,
  replacing,
  step,
  subscription,
  waiting,
} from './objects.ts';

const pending = { state: 'UpgradePending', currentCSV: 'a.v2' };
const upgraded = { currentCSV: 'a.v2', installedCSV: 'a.v2' };
const away = condition('ResolutionFailed', { message: 'error using catalogsource olm/main: code = Unavailable' });
const running = [csv('a.v1', [ran(2000)]), csv('b.v1', [ran(2000)])];
const healths = (...objects) => judged(objects).map(({ health }) => health);
const planFor = (reason, minutes) => condition('InstallPlanPending', { reason, lastTransitionTime: ago(minutes) });

test.each([
  ['was silently refused the next bundle', {}, 'healthy', ['installed']],
  [
    'has awaited approval for a day',
    { ...pending, ...planFor('RequiresApproval', 1440) },
    'settling',
    ['installed', 'waiting'],
  ],
  ["shares a neighbour's unapproved plan", planFor('RequiresApproval', 1440), 'healthy', ['installed']],
  ['has a plan that is stuck', { ...pending, ...planFor('Installing', 16) }, 'failed', ['installed', 'waiting failed']],
  ['has a failed plan', { ...pending, ...condition('InstallPlanFailed') }, 'failed', ['installed', 'waiting failed']],
  ['has outlived a failed plan', condition('InstallPlanFailed'), 'healthy', ['installed']],
  ['is unpacking the next bundle', condition('BundleUnpacking'), 'settling', ['installed']],
  ["can't unpack the next bundle", condition('BundleUnpackFailed'), 'failed', ['installed']],
  ["has just lost OLM's connection", { lastUpdated: ago(1), ...away }, 'settling', ['installed']],
  ["has long lost OLM's connection", { lastUpdated: ago(16), ...away }, 'failed', ['installed']],
])('a Subscription that %s', (_, status, health, runs) => {
  const [operator] = judged([subscription('a', status), ...running]);
  expect(operator.health).toBe(health);
  expect(operator.versions.map(({ phase, failure }) => (failure ? `${phase} failed` : phase))).toEqual(runs);
});

test("a failed plan with a Pending CSV is a failure at once, unless a neighbour's step stopped it", () => {
  const objects = [
    subscription('a', { ...upgraded, ...condition('InstallPlanFailed', { message: 'bad CRD' }) }),
    csv('a.v1', [ran(90), replacing(1)]),
    csv('a.v2', [step('Pending', 'RequirementsNotMet', 1)], 'a.v1'),
  ];
  const stoppedAt = (resolving) =>
    judged(objects, { plans: [plan('a.v2', 'a.v1', { phase: 'Failed', steps: [{ resolving, status: 'Unknown' }] })] });
  for (const operators of [judged(objects), stoppedAt('a.v2')])
    expect(operators).toMatchObject([
      { health: 'failed', csv: 'a.v2', versions: [{}, { phase: 'waiting', failure: { at: NOW, cause: 'bad CRD' } }] },
    ]);
  expect(stoppedAt('b.v2')).toMatchObject([{ health: 'settling', versions: [{}, { failure: undefined }] }]);
});

const clash = condition('ResolutionFailed', {
  message: 'clusterserviceversion a.v1 exists and is not referenced by a subscription, subscription a exists',
  lastTransitionTime: ago(3000),
});
const held = step('Pending', 'OperatorConditionNotUpgradeable', 3000);
const upgrade = (history) => [
  subscription('a', { ...upgraded, ...clash }),
  subscription('b', clash),
  csv('a.v1', [ran(9000), replacing(3000)]),
  csv('a.v2', history, 'a.v1'),
  running[1],
];

test('Upgradeable=False is a pause for as long as it lasts, in which the old version runs on', () => {
  expect(judged(upgrade([held]), { pods: [pod({ created: 100, ready: true })] })).toMatchObject([
    {
      health: 'settling',
      paused: true,
      installed: { name: 'a.v1' },
      versions: [
        { phase: 'installed', healthy: [period(9000, 3000), period(100, 0)] },
        { phase: 'waiting', failure: undefined },
      ],
    },
    { health: 'healthy' },
  ]);
});

test('a crash loop during that pause is blamed on the old version', () => {
  const [operator] = judged(upgrade([held]), { pods: [pod({ restarts: 3, crashed: 1 })] });
  expect(operator).toMatchObject({ health: 'failed', csv: 'a.v1' });
});

test("the upgrade's 15 minutes begin when the pause ends", () => {
  expect(healths(...upgrade([held, waiting(1)]))).toEqual(['settling', 'healthy']);
  expect(healths(...upgrade([held, waiting(16)]))).toEqual(['failed', 'healthy']);
  const done = upgrade([held, ran(1)]).filter(({ metadata }) => metadata.name !== 'a.v1');
  expect(healths(...done)).toEqual(['settling', 'healthy']);
});

test('a clash with a CSV that has been deleted is stale', () => {
  const message = '@existing/n//a.v1 and @existing/n//a.v2 provide A (g/v1)';
  const objects = [subscription('a', condition('ResolutionFailed', { message })), running[0]];
  expect([
    healths(subscription('a', condition('ResolutionFailed', { message })), csv('a.v1', [ran(9)])),
    healths(...objects, csv('a.v2', [ran(9)])),
  ]).toEqual([['settling'], ['failed']]);
});

test.each([
  ['names its Subscription', 'no operators found in package a, subscription a exists', ['failed', 'healthy']],
  ['names its catalog', 'error using catalogsource olm/main: gone', ['failed', 'healthy']],
  ['names nobody', 'constraints not satisfiable', ['failed', 'failed']],
])('a failure to resolve that %s is no failure of a version', (_, message, expected) => {
  const status = { lastUpdated: ago(20), ...condition('ResolutionFailed', { message }) };
  const operators = judged([subscription('a', status), subscription('b', status, 'other'), ...running]);
  expect(operators.map(({ health }) => health)).toEqual(expected);
  expect(operators[0]).toMatchObject({ csv: '', versions: [{ failure: undefined }] });
});

const fresh = { state: '', currentCSV: '', installedCSV: '' };

test.each([
  ['is a first install', 'BundleUnpacking', '', fresh, ['settling', 'healthy']],
  ['is a first install', 'BundleUnpackFailed', '', fresh, ['failed', 'healthy']],
  ['is named', 'BundleUnpackFailed', 'pulling example.com/a-bundle:2 failed', {}, ['failed', 'healthy']],
  ["could be anyone's", 'BundleUnpacking', '', {}, ['healthy', 'healthy']],
  ["could be anyone's", 'BundleUnpackFailed', 'DeadlineExceeded', {}, ['settling', 'settling']],
])('a bundle that %s, with %s on the whole namespace', (_, type, message, status, expected) => {
  const shared = condition(type, { message });
  expect(healths(subscription('a', { ...status, ...shared }), subscription('b', shared), ...running)).toEqual(expected);
});

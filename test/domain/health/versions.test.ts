import { expect, test } from 'vitest';
import { needsDetail } from '../../../lib/domain/health/operator.ts';
import {
  ago,
  at,
  csv,
  fell,
  judged,
  NOW,
  period,
  plan,
  pod,
  ran,
  replacing,
  step,
  subscription,
  timedOut,
  waiting,
} from './objects.ts';

const one = (history, pods, status) => judged([subscription('a'), csv('a.v1', history, '', status)], { pods })[0];
const upgraded = subscription('a', { currentCSV: 'a.v2', installedCSV: 'a.v2' });
const fresh = (created) => [pod({ created })];
const crashed = (minutes, more) => [pod({ restarts: 1, crashed: minutes, ...more })];
const thrice = [ran(600), fell(12), ran(11), fell(7), ran(6), fell(2), ran(1)];

test.each([
  ['runs', [waiting(61), ran(60)], [pod()], 'healthy'],
  ['is being installed', [waiting(4)], fresh(4), 'settling'],
  ['has waited for its requirements for 16 minutes', [step('Pending', 'RequirementsNotMet', 16)], [], 'failed', 0],
  ['is tried again after a timeout', [waiting(6), timedOut(1), waiting(1)], fresh(6), 'failed', 0],
  ['came up after a timeout', [waiting(60), timedOut(55), ran(50)], fresh(60), 'healthy', 50],
  ['was just reconfigured', [ran(900), step('Pending', 'NeedsReinstall', 1)], [pod()], 'settling'],
  ['is being drained', [ran(600), fell(3), waiting(3)], fresh(3), 'settling'],
  ["is drained for longer than OLM's timeout", [ran(600), fell(9), timedOut(4)], fresh(9), 'settling'],
  ['has timed out with its old pod', [ran(600), fell(9), timedOut(4)], [pod()], 'failed', 0],
  ['has had no pod for 16 minutes', [ran(600), fell(16), waiting(16)], fresh(16), 'failed', 0],
  ['was drained for 7 minutes', [ran(600), fell(60), timedOut(55), ran(53)], fresh(60), 'healthy'],
  ['was drained three times', thrice, fresh(2), 'healthy'],
  ['was Failed for 55 minutes', [ran(600), fell(100), timedOut(95), ran(45)], fresh(45), 'healthy', 45],
  ['has just crashed', [ran(600), fell(1)], crashed(1), 'settling'],
  ['crashed three minutes ago and is still down', [ran(600), fell(3)], crashed(3), 'failed', 0],
  ['was down for three minutes after a crash', [ran(600), fell(60), ran(57)], crashed(60), 'healthy', 57],
  ['crash-loops during its install', [waiting(1)], crashed(0, { restarts: 2, backOff: true }), 'failed', 0],
  ['has just gone down, with hidden pods', [ran(600), fell(1)], null, 'settling'],
  ['went down three minutes ago, with hidden pods', [ran(600), fell(3)], null, 'failed', 0],
  ['is up between crashes, with hidden pods', thrice, null, 'failed', 0],
  [
    'crash-looped long ago, with hidden pods',
    [ran(900), fell(92), ran(91), fell(87), ran(86), fell(82), ran(81)],
    null,
    'healthy',
    82,
  ],
  ['has a second OperatorGroup beside it', [step('Failed', 'TooManyOperatorGroups', 1)], [], 'failed'],
])('a version that %s', (_, history, pods, health, failedAt) => {
  const operator = one(history, pods);
  expect([operator.health, operator.versions[0].failure?.at]).toEqual([
    health,
    failedAt === undefined ? undefined : at(failedAt),
  ]);
});

test.each([
  ['every 11 minutes', { restarts: 3, crashed: 10, lived: 11 }, 'failed', true],
  ['twice', { restarts: 2 }, 'healthy', true],
  ['three times, a day apart', { restarts: 3, lived: 1440 }, 'healthy', true],
  ['often, until 31 minutes ago', { restarts: 9, crashed: 31 }, 'healthy', true],
  ['with exit code 0', { restarts: 9, exit: { exitCode: 0 } }, 'healthy', false],
  ["with its node's reboots", { restarts: 9, exit: { exitCode: 255, reason: 'Unknown' } }, 'healthy', false],
  ['in a pod that is being deleted', { restarts: 9, deletionTimestamp: ago(0) }, 'healthy', false],
  ["in another operator's pod", { restarts: 9, set: 'a-b-1' }, 'healthy', false],
])('a container that restarted %s', (_, traits, health, isCrash) => {
  const { crashed: minutes = 5 } = traits;
  expect(one([ran(600)], [pod(), pod({ crashed: 5, ...traits })])).toMatchObject({
    health,
    versions: [{ crashedAt: isCrash ? at(minutes) : undefined }],
  });
});

test('a drain interrupts the healthy periods, and a crash loop ends them', () => {
  const history = [waiting(61), ran(60), fell(30), waiting(30), ran(23)];
  expect(one(history, fresh(30)).versions).toMatchObject([
    { name: 'a.v1', version: '1', phase: 'installed', since: at(61), healthy: [period(60, 30), period(23, 0)] },
  ]);
  expect(one(history, crashed(4, { restarts: 3 })).versions[0].healthy.at(-1)).toEqual(period(23, 4));
});

test('a CSV with no conditions has run since its last transition, or else its creation', () => {
  const since = (lastTransitionTime) =>
    one([ran(60)], [], { conditions: [], created: ago(90), lastTransitionTime }).versions[0].healthy;
  expect([since(ago(60)), since('')]).toEqual([[period(60, 0)], [period(90, 0)]]);
});

test('a history that OLM has trimmed in the middle of a drain shows no failed install', () => {
  const later = Array.from({ length: 9 }, (_, index) => [fell(800 - index * 60), ran(799 - index * 60)]).flat();
  const [run] = one([timedOut(902), ran(900), ...later], [pod()], { created: ago(5000) }).versions;
  expect(run).toMatchObject({ phase: 'installed', failure: undefined });
});

test('a momentary failure to check minKubeVersion is nothing, and a lost CRD is an outage', () => {
  const lost = [ran(600), step('Failed', 'RequirementsNotMet', 1)];
  const unmet = (kind) => ({ requirementStatus: [{ kind, status: 'PresentNotSatisfied' }] });
  for (const operator of [one(lost, null, unmet('ClusterServiceVersion')), one([...lost, ran(0.5)], null)]) {
    expect(operator).toMatchObject({
      health: 'healthy',
      versions: [{ healthy: [period(600, 0)], failure: undefined }],
    });
    expect(needsDetail(operator, NOW)).toBe(false);
  }
  expect(one(lost, null, unmet('CustomResourceDefinition')).health).toBe('settling');
});

test('an operator needs detail for 30 minutes after it was down', () => {
  const after = (minutes) => judged([subscription('a'), csv('a.v1', [ran(600), fell(40), ran(minutes)])])[0];
  expect([needsDetail(after(29), NOW), needsDetail(after(31), NOW)]).toEqual([true, false]);
});

test.each([
  ['its CSV', { created: 1, of: 'a.v1' }],
  ['its age', { created: 50 }],
])("the old version's crashing pod, known by %s, doesn't fail the fix", (_, traits) => {
  const csvs = [csv('a.v1', [ran(60), replacing(2)]), csv('a.v2', [waiting(2)], 'a.v1')];
  expect(judged([upgraded, ...csvs], { pods: crashed(1, { restarts: 5, ...traits }) })).toMatchObject([
    {
      health: 'settling',
      csv: 'a.v2',
      versions: [
        { phase: 'replaced', failure: { at: NOW } },
        { phase: 'installing', failure: undefined, crashedAt: undefined, replaces: 'a.v1' },
      ],
    },
  ]);
});

test('a version that timed out stays failed until fail-forward replaces it', () => {
  const history = [waiting(20), timedOut(15)];
  expect(one(history, fresh(20)).health).toBe('failed');
  const csvs = [csv('a.v1', [...history, replacing(1)]), csv('a.v2', [waiting(1)], 'a.v1')];
  expect(judged([upgraded, ...csvs])).toMatchObject([
    { health: 'settling', csv: 'a.v2', versions: [{ healthy: [], failure: { at: at(1) } }, { failure: undefined }] },
  ]);
});

test.each([
  ['an upgrade', [plan('a.v1'), plan('a.v2', 'a.v1'), plan('a.v3', 'a.v2')], ['a.v1', 'a.v2']],
  ['a first install', [plan('a.v3', 'a.v2')], []],
  ['a step whose plan failed', [plan('a.v2', 'a.v1', { phase: 'Failed' }), plan('a.v3', 'a.v2')], []],
])('the steps after %s', (_, plans, steps) => {
  const objects = [subscription('a', { currentCSV: 'a.v3', installedCSV: 'a.v3' }), csv('a.v3', [ran(9)], 'a.v2')];
  expect(judged(objects, { plans })).toMatchObject([
    { broughtAt: at(100), versions: [{ steps, bundleDigest: 'sha256:ab12' }] },
  ]);
});

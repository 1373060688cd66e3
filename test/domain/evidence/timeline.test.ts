import { expect, test } from 'vitest';
import { operatorPlan } from '../../../lib/domain/approval/plan.ts';
import { advanceEvidence, isNews } from '../../../lib/domain/evidence/advance.ts';
import { evidenceSchema } from '../../../lib/domain/evidence/record.ts';
import { timelinesOf } from '../../../lib/domain/evidence/timeline.ts';
import { lacksOrigin } from '../../../lib/domain/evidence/track-stays.ts';
import { ago, at, csv, judged, ran, replacing, step, subscription, timedOut, waiting } from '../health/objects.ts';

const RULES = { namespaces: [], soakMs: 0, checksFor: () => [], ownsChecks: true };
const PROVEN = { package: 'a', version: '2', status: 'proven', ran: [{ cluster: 'staging', healthyMs: 600_000 }] };
const noted = (bundles) => JSON.stringify({ at: ago(50), bundles });

/** The plan for a version, which replaces the number before. OLM began to carry it out `started` minutes ago. */
function plan(version, started, { note, approval = 'Manual', phase = 'Complete', digest = 'ab12' } = {}) {
  const approved = phase !== 'RequiresApproval';
  const name = `a.v${version}`;
  const properties = [{ type: 'olm.package', value: { packageName: 'a', version: `${version}` } }];
  const lookup = { identifier: name, replaces: `a.v${version - 1}`, properties: JSON.stringify({ properties }) };
  return operatorPlan.parse({
    metadata: {
      creationTimestamp: ago(started + 1),
      annotations: note ? { 'catalog-poller/approval': note } : {},
      managedFields: [{ manager: 'kubectl-patch', fieldsV1: { 'f:spec': { 'f:approved': {} } } }],
    },
    spec: { approval, approved, clusterServiceVersionNames: [name] },
    status: {
      ...{ phase, startTime: approved ? ago(started) : '' },
      bundleLookups: [{ ...lookup, path: `example.com/a@sha256:${digest}` }],
    },
  });
}

const running = (version, since) => csv(`a.v${version}`, [ran(since)]);

/** Each check is the minutes before now, the CSVs with the newest last, and the plans if they were asked for. */
function recordsAfter(checks, records = []) {
  for (const [minutes, csvs, plans] of checks) {
    const name = csvs.at(-1)?.metadata.name;
    const objects = name ? [subscription('a', { currentCSV: name, installedCSV: name }), ...csvs] : [];
    const operators = judged(objects, plans === undefined ? undefined : { plans });
    const versions = advanceEvidence(records, { kind: 'Subscription', at: at(minutes), operators }, RULES);
    records = evidenceSchema.parse(JSON.parse(JSON.stringify({ format: 1, versions }))).versions;
  }
  return records;
}

const itemsAfter = (...checks) => timelinesOf(recordsAfter(checks), []).flat();
const spans = (items) => items.map(({ version, from, until }) => [version, from, until]);

test.each([
  [
    "the poller's note",
    [plan(2, 50, { note: noted({ 'a.v2': { cause: 'approval', by: 'ann', reason: 'CVE', evidence: PROVEN } }) })],
    { cause: 'approval', by: 'ann', reason: 'CVE', evidence: PROVEN },
  ],
  ['kubectl', [plan(2, 50)], { cause: 'manual', by: 'kubectl-patch (field manager)', evidence: null }],
  ['an Automatic plan', [plan(2, 50, { approval: 'Automatic' })], { cause: 'automatic', by: null }],
  ['a note that is not JSON', [plan(2, 50, { note: '{' })], { cause: 'unknown', by: null }],
  ['a note about another CSV', [plan(2, 50, { note: noted({ 'b.v2': { cause: 'auto' } }) })], { cause: 'unknown' }],
  ['no plan', [], { cause: 'unknown' }],
  ['plans that may not be listed', null, { cause: 'unknown' }],
  ['only a pending plan', [plan(2, 60, { phase: 'RequiresApproval' })], { cause: 'unknown' }],
  [
    'later plans with the same CSV',
    [
      plan(2, 50, { note: noted({ 'a.v2': { cause: 'auto' } }) }),
      plan(2, 45),
      plan(2, 42, { phase: 'RequiresApproval' }),
    ],
    { cause: 'auto' },
  ],
])('the cause with %s outlasts the plans', (_, plans, expected) => {
  const csvs = [running(2, 50)];
  expect(itemsAfter([40, csvs, plans], [30, csvs], [20, csvs, []])).toMatchObject([
    { version: '2', from: ago(50), until: null, health: 'healthy', ...expected },
  ]);
});

test('steps between two checks get items of their own, once', () => {
  const plans = [plan(1, 90), plan(2, 60), plan(3, 55, { note: noted({ 'a.v3': { cause: 'auto' } }) }), plan(4, 50)];
  const items = itemsAfter(
    [80, [running(1, 90)], plans.slice(0, 1)],
    [40, [running(4, 50)], plans],
    [20, [running(5, 30)], [...plans, plan(5, 30)]],
  );
  expect(spans(items)).toEqual([
    ['1', ago(90), ago(60)],
    ['2', ago(60), ago(55)],
    ['3', ago(55), ago(50)],
    ['4', ago(50), ago(30)],
    ['5', ago(30), null],
  ]);
  expect(items.slice(1, 3)).toMatchObject([
    { cause: 'manual', health: 'unknown' },
    { cause: 'auto', health: 'unknown' },
  ]);
});

test('a version that is installed again has an item, a cause and a health for each time', () => {
  const first = plan(1, 90, { approval: 'Automatic' });
  const items = itemsAfter(
    [80, [csv('a.v1', [waiting(90), timedOut(85)])], [first]],
    [60, [running(2, 70)], [first, plan(2, 70)]],
    [50, []],
    [30, [running(1, 40)], [first, plan(2, 70), plan(1, 40)]],
  );
  expect(items).toMatchObject([
    { version: '1', until: ago(70), cause: 'automatic', health: 'failed', failure: expect.stringContaining('a.v1') },
    { version: '2', until: ago(50) },
    { version: '1', from: ago(40), until: null, cause: 'manual', health: 'healthy', failure: null },
  ]);
});

test('an upgrade that was undone between two checks is listed', () => {
  const plans = [plan(1, 90), plan(2, 70), plan(1, 40)];
  expect(spans(itemsAfter([80, [running(1, 90)], plans.slice(0, 1)], [30, [running(1, 40)], plans]))).toEqual([
    ['1', ago(90), ago(70)],
    ['2', ago(70), ago(40)],
    ['1', ago(40), null],
  ]);
});

test('the plan of an earlier install does not explain a later one', () => {
  const items = itemsAfter([80, [running(1, 90)], [plan(1, 90)]], [30, [running(1, 40)], [plan(1, 90)]]);
  expect(items.map(({ cause }) => cause)).toEqual(['manual', 'unknown']);
});

test('a CSV takes over again when its successor is removed', () => {
  const upgrade = [csv('a.v1', [ran(90), replacing(70)]), csv('a.v2', [waiting(70)], 'a.v1')];
  const items = itemsAfter([65, upgrade, [plan(1, 90), plan(2, 70)]], [50, [running(1, 90)]]);
  expect(spans(items)).toEqual([
    ['1', ago(90), ago(70)],
    ['2', ago(70), ago(50)],
    ['1', ago(50), null],
  ]);
});

test('a version that was held back begins when OLM went on with it', () => {
  const held = csv('a.v2', [step('Pending', 'OperatorConditionNotUpgradeable', 70), waiting(30), ran(29)], 'a.v1');
  expect(itemsAfter([80, [running(1, 90)], []], [20, [held], [plan(2, 70)]])).toMatchObject([
    { version: '1', until: ago(30) },
    { version: '2', from: ago(30), cause: 'manual' },
  ]);
});

test('a return to the first build of a bundle settles, and asks for no more plans', () => {
  const records = recordsAfter([
    [80, [running(1, 90)], [plan(1, 90)]],
    [60, [running(1, 70)], [plan(1, 70, { digest: 'cd34' })]],
    [40, [running(1, 50)], [plan(1, 50)]],
  ]);
  const idle = recordsAfter([[30, [running(1, 50)]]], records);
  expect(idle.map((record, index) => isNews(records[index], record, 0))).toEqual([false, false]);
  const [same, later] = [50, 10].map((since) => judged([subscription('a'), running(1, since)])[0]);
  expect([lacksOrigin(same, idle), lacksOrigin(later, idle)]).toEqual([false, true]);
});

test.each([
  ['an Automatic plan', 'Automatic', '2', { by: 'ann', reason: 'CVE', evidence: PROVEN }],
  ['a Manual plan', 'Manual', '2', { by: 'kubectl-patch (field manager)', reason: null, evidence: PROVEN }],
  ['another version', 'Automatic', '3', { by: null, reason: null, evidence: null }],
])("what a catalog's promotion says of %s", (_, approval, version, expected) => {
  const stretches = [{ from: ago(55), by: 'ann', reason: 'CVE', evidence: [{ ...PROVEN, version }] }];
  const served = [{ catalog: { kind: 'CatalogSource', namespace: 'n', name: 'main' }, stretches }];
  const records = recordsAfter([[40, [running(2, 50)], [plan(2, 50, { approval })]]]);
  expect(timelinesOf(records, served)).toMatchObject([[expected]]);
});

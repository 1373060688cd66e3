// Older releases of OLM word the same faults differently, and a downgrade is worded like an upgrade.
import { expect, test } from 'vitest';
import { codesOf, EARLIER, examine, object, unresolved } from './objects.ts';
import { catalog, examine as examineV1, extension } from './v1-objects.ts';

const reported =
  (message, lastTimestamp = EARLIER) =>
  (world) => {
    unresolved(world);
    const involvedObject = { kind: 'Namespace', name: 'ops' };
    const event = { type: 'Warning', reason: 'ResolutionFailed', involvedObject, message, lastTimestamp };
    world.event = object('Event', 'default/ops.1', event);
    world.old = object('ClusterServiceVersion', 'ops/old.v0', { status: { phase: 'Succeeded' } });
  };

test.each([
  ['unmet-dependency', 'main/olm/stable/demo.v1 has a dependency without any candidates to satisfy it'],
  ['clashing-providers', 'gvkunique/example.com/v1/Widget permits at most 1 of a, b'],
  ['clashing-providers', 'there can be only one operator from package demo'],
  ['no-such-package', 'no operators found matching the criteria of subscription demo'],
  [
    'no-such-channel',
    'no operators found in channel fast of package demo in the catalog referenced by subscription demo',
  ],
  ['broken-channel-graph', 'found multiple channel heads: [demo.v1 demo.v2]'],
  ['orphan-csv', '@existing/ops//old.v0 is mandatory, subscription demo exists'],
])('before v0.19, only an Event shows %s', (code, message) => {
  const findings = examine(reported(`constraints not satisfiable: ${message}`), { dump: true });
  expect(codesOf(findings)).toEqual([code]);
  expect(findings[0].evidence[0]).toContain('Event on Namespace ops');
});

test('an Event from before the Subscription was made says nothing of it', () => {
  const findings = examine(reported('found multiple channel heads', '2029-01-01T00:00:00Z'), { dump: true });
  expect(codesOf(findings)).toEqual(['cause-unknown']);
});

test.each([
  ['unsafe-crd-upgrade', "error validating existing CRs agains new CRD's schema: widgets.example.com"],
  ['unsafe-crd-upgrade', 'checking CRD for potential data loss updating widgets.example.com'],
  ['api-owned-twice', 'pre-existing CRD owners found for owned CRD(s) of dependent CSV dep.v1'],
])('a failed plan is %s: %s', (code, message) => {
  const failed = ({ plan }) => Object.assign(plan, { status: { phase: 'Failed', message } });
  expect(codesOf(examine(failed))).toEqual([code]);
});

test('operator-controller before 1.0 says "no package"', () => {
  const one = extension('no package "demo" matching version "9.0.0" found', { version: '9.0.0' });
  expect(codesOf(examineV1([catalog(), one]))).toEqual(['no-such-version']);
});

test.each([
  ['0.9.0', true],
  ['0.9.x', true],
  ['<1.0.0', true],
  ['~0.9', true],
  ['>=0.5.0, <0.9.5', true],
  ['1.0.0-rc.1', true],
  ['1.1.0', false],
  ['1.1.0-rc.1', false],
  ['>1.0.0', false],
  ['!=1.0.0', false],
  ['0.9.x || 3.x', false],
])('from 1.0.0, the version %s is a downgrade: %s', (version, isDowngrade) => {
  const failure = 'error upgrading from currently installed version "1.0.0": no bundles found for package "demo"';
  const [finding] = examineV1([catalog(), extension(failure, { installed: true, version })]);
  expect(finding.code).toBe('no-upgrade-edge');
  expect(finding.message).toContain(isDowngrade ? "can't be downgraded" : "can't be upgraded");
  expect(finding.remedy.includes('upgrade through the versions in between')).toBe(!isDowngrade);
});

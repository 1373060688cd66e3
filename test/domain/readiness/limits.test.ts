import { expect, test } from 'vitest';
import { impactOf } from '../../../lib/domain/catalog/impact.ts';
import { ceilingOf } from '../../../lib/domain/catalog/max-openshift.ts';
import { readinessOf } from '../../../lib/domain/readiness/judge.ts';

const offer = (name, version, max) => ({
  name: `${name}.v${version}`,
  package: name,
  version,
  properties: max ? [['olm.maxOpenShiftVersion', `"${max}"`]] : [],
});
const OLD = offer('demo', '1.0.0', '4.20');
const pulling = (max) => ({
  outcome: 'upgrades',
  message: 'It upgrades.',
  path: [offer('demo', '2.0.0')],
  pulls: [offer('base', '1.0.0', max)],
});

function reasonWith(verdict) {
  const installed = [{ name: OLD.name, ceiling: ceilingOf(OLD) }];
  const facts = { kind: 'Subscription', installed, options: [{ verdict }], next: null, catalogNotes: [] };
  return readinessOf(facts, { major: 4, minor: 21 }).readyMessage;
}

test('a version that lifts the block may pull in another that blocks', () => {
  expect(reasonWith(pulling('4.20'))).toContain('pulls in base.v1.0.0, which blocks the upgrade too');
  expect(reasonWith(pulling('4.21'))).not.toContain('base');
});

test('an operator whose upgrades are stuck is told why, and not to uninstall', () => {
  const reason = reasonWith({ outcome: 'blocked', message: 'demo.v2.0.0 needs base.', path: [] });
  expect(reason).toContain('needs base');
  expect(reason).not.toContain('uninstall');
});

test("a dependency's limit is new, whatever limit the subscriber had", () => {
  const subscriber = { name: 'demo', package: 'demo', channel: 'stable', installed: OLD };
  const impact = impactOf({ kind: 'Subscription', namespace: 'a' }, subscriber, pulling('4.20'), undefined, new Set());
  expect(impact.openShiftLimits).toEqual([{ bundle: 'base.v1.0.0', max: '4.20' }]);
  expect(impact.message).toContain('base.v1.0.0 blocks upgrades of OpenShift past 4.20.');
});

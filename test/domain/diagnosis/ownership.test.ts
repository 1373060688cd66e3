import { expect, test } from 'vitest';
import { codesOf, EARLIER, examine, NOW, object, unresolved } from './objects.ts';

const owned = { customresourcedefinitions: { owned: [{ name: 'widgets.example.com' }] } };
const running = (path, version, metadata = { labels: { 'operators.coreos.com/demo.ops': '' } }) =>
  object('ClusterServiceVersion', path, { metadata, spec: { version, ...owned }, status: { phase: 'Succeeded' } });

test.each([
  ['its label', { labels: { 'olm.copiedFrom': 'global' }, annotations: { 'olm.operatorNamespace': 'global' } }],
  ['its annotation alone', { annotations: { 'olm.operatorNamespace': 'global' } }],
])('a Subscription that is bound to a copy, known by %s, runs nothing', (_, metadata) => {
  const findings = examine(({ csv }) => Object.assign(csv.metadata, metadata));
  expect(findings).toMatchObject([
    { code: 'subscription-on-copy', severity: 'error', object: { kind: 'Subscription' } },
  ]);
  expect(findings[0].message).toContain('installed in global');
  expect(findings[0].remedy).not.toMatch(/delete csv/);
});

const properties = JSON.stringify({ properties: [{ type: 'olm.package', value: { packageName: 'demo' } }] }, null, 1);

test.each([
  ['properties', { annotations: { 'operatorframework.io/properties': properties } }],
  ['label', undefined],
])("a CSV of an unresolved Subscription's package, by its %s, is an orphan with no condition", (_, metadata) => {
  const unbound = (world) => {
    unresolved(world);
    world.csv = running('ops/demo.v1', '1.0.0', metadata);
  };
  expect(examine(unbound)).toMatchObject([{ code: 'orphan-csv', object: { name: 'demo.v1' } }]);
  expect(codesOf(examine(unbound, { now: EARLIER }))).toEqual(['in-progress']);
});

test("another package's CSV is no orphan", () => {
  const beside = (world) => {
    unresolved(world);
    world.csv = running('ops/other.v1', '1.0.0', { labels: { 'operators.coreos.com/other.ops': '' } });
  };
  expect(codesOf(examine(beside))).toEqual(['cause-unknown']);
});

test.each([
  ['demo.v1.9.0', true],
  ['demo.v1.10.0', false],
  ['demo.v1.11.0', false],
])('deleting an orphan at 1.10.0 for %s is a downgrade: %s', (startingCSV, isDowngrade) => {
  const [{ remedy }] = examine((world) => {
    unresolved(world);
    world.subscription.spec.startingCSV = startingCSV;
    world.csv = running('ops/demo.v1.10.0', '1.10.0');
  });
  expect(remedy.includes('downgrade from 1.10.0')).toBe(isDowngrade);
});

const conflict = { phase: 'Failed', reason: 'OwnerConflict', message: 'conflicting CRD owner in namespace' };
const retry = { phase: 'Pending', reason: 'NeedsReinstall' };
const clashing =
  (...conditions) =>
  (world) => {
    Object.assign(world.csv.spec, owned);
    world.csv.status = { ...conditions.at(-1), lastTransitionTime: NOW, conditions };
    world.rival = running('ops/demo.v0', '0.1.0');
    world.elsewhere = running('shop/demo.v0', '0.1.0');
  };

test.each([[[conflict]], [[conflict, retry]]])(
  'an owner conflict names the other owner at each step of its loop',
  (steps) => {
    const findings = examine(clashing(...steps));
    expect(findings).toMatchObject([
      { code: 'api-owned-twice', severity: 'error', message: expect.stringContaining(', ops/demo.v0, ') },
    ]);
    expect(findings[0].remedy).toContain('kubectl -n ops delete csv demo.v0');
  },
);

test('an owner conflict is over once the other owner is gone, or the CSV has got further', () => {
  const alone = (world) => {
    clashing(conflict, retry)(world);
    world.rival = null;
  };
  expect(codesOf(examine(alone, { now: EARLIER }))).toEqual(['in-progress']);
  expect(codesOf(examine(clashing(conflict, retry, { phase: 'InstallReady' }), { now: EARLIER }))).toEqual([
    'in-progress',
  ]);
});

test('an owner that has a Subscription is not offered for deletion', () => {
  const [{ remedy }] = examine((world) => {
    clashing(conflict)(world);
    world.other = object('Subscription', 'ops/other', {
      spec: { name: 'other', source: 'main', sourceNamespace: 'olm' },
      status: { ...world.subscription.status, currentCSV: 'demo.v0', installedCSV: 'demo.v0' },
    });
  });
  expect(remedy).toBe('Uninstall one of the two operators.');
});

test('a conflict between OperatorGroups names the owner in the other namespace', () => {
  const [{ message }] = examine((world) => {
    clashing({ phase: 'Failed', reason: 'InterOperatorGroupOwnerConflict' })(world);
    world.rival = null;
  });
  expect(message).toContain('shop/demo.v0');
});

import { expect, test } from 'vitest';
import { allowsOpenShift, ceilingOf, lowersCeiling } from '../../../lib/domain/catalog/max-openshift.ts';
import { resolverCsv } from '../../../lib/domain/resolution/objects.ts';

const csvWith = (annotation) =>
  resolverCsv.parse({
    kind: 'ClusterServiceVersion',
    metadata: { namespace: 'n', name: 'a.v1', annotations: { 'operatorframework.io/properties': annotation } },
  });
/** Takes each value as JSON. */
function ceiling(...values) {
  const stated = values.map((value) => `{"type":"olm.maxOpenShiftVersion","value":${value}}`);
  const other = '{"type":"olm.label","value":{"label":"a \\" 1.50","weight":1.0}}';
  return ceilingOf(csvWith(`{"properties":[${[other, ...stated]}]}`).offer);
}

test.each([
  ['"4.20"', 4, 20],
  ['4.20', 4, 20],
  ['4.2', 4, 2],
  ['" v4.09 "', 4, 9],
  ['"4.20.0+build.1"', 4, 20],
  ['5', 5, 0],
])('%s is read as OLM reads it', (value, major, minor) => {
  expect(ceiling(value)).toEqual({ kind: 'max', version: { major, minor } });
});

test.each([
  [['"4.30"', '"4.30"'], 'it has 2'],
  [['""'], 'is empty'],
  [['null'], 'is empty'],
  [['"4.30.1"'], 'not MAJOR.MINOR'],
  [['"4.30.0-rc.1"'], 'not MAJOR.MINOR'],
  [['"4.x"'], 'not MAJOR.MINOR'],
  [['["4.30"]'], 'not MAJOR.MINOR'],
])('%j blocks every upgrade', (values, fault) => {
  expect(ceiling(...values)).toEqual({ kind: 'invalid', fault: expect.stringContaining(fault) });
  expect(allowsOpenShift(ceiling(...values), { major: 4, minor: 1 })).toBe(false);
});

test.each([
  [[], 9, 0, true],
  [['4.10'], 4, 10, true],
  [['4.10'], 4, 11, false],
  [['4.9'], 4, 10, false],
  [['4.23'], 5, 0, true],
  [['5.0'], 4, 23, true],
  [['4.22'], 5, 0, false],
  [['4.23'], 5, 1, false],
])('%j with OpenShift %i.%i: %s', (values, major, minor, allowed) => {
  expect(allowsOpenShift(ceiling(...values), { major, minor })).toBe(allowed);
});

test.each([
  [[], ['4.20'], true],
  [[], ['""'], true],
  [['4.20'], ['4.19'], true],
  [['4.20'], ['""'], true],
  [['4.20'], ['"4.20"'], false],
  [['5.0'], ['4.23'], false],
  [['4.9'], ['4.10'], false],
  [['4.20'], [], false],
  [['""'], ['4.1'], false],
])('from %j to %j lowers it: %s', (before, after, lowers) => {
  expect(lowersCeiling(ceiling(...before), ceiling(...after))).toBe(lowers);
});

test('an annotation that does not parse is told from none', () => {
  expect(['', '{"properties":', '{}'].map((one) => csvWith(one).hasBrokenProperties)).toEqual([true, true, false]);
  const metadata = { namespace: 'n', name: 'a.v1' };
  expect(resolverCsv.parse({ kind: 'ClusterServiceVersion', metadata }).hasBrokenProperties).toBe(false);
});

// Each answer here is the one that operator-framework/api's pkg/constraints gives, with cel-go 0.29.2.

import { expect, test } from 'vitest';
import { compileRule } from '../../../lib/domain/resolution/cel.ts';
import { Effort, Undecided } from '../../../lib/domain/resolution/effort.ts';

const OFFER = {
  name: 'lib.v1.2.0',
  package: 'lib',
  version: '1.2.0',
  properties: [
    ['example.tier', '{"level":3,"zones":["eu","us"],"certified":true}'],
    ['example.list', '[1]'],
  ],
};
const answer = (rule) => compileRule(rule)(OFFER, new Effort());

test.each([
  ['properties.exists(p, p.value.level == 3)', true],
  ['properties.exists(p, p.value.level > 2.5 && p.value.certified)', true],
  ['properties.exists(p, p.value.level == 4)', false],
  ['properties.exists(p, p.value == {"version": "1.2.0", "packageName": "lib"})', true],
  ['properties.exists(p, p.value == {"packageName": "lib"})', false],
  ['properties.all(p, p.value != {"packageName": "lib", "version": "2.0.0"})', true],
  // A missing key is an error, and so is its negation.
  ['!properties.exists(p, p.value.level == 4)', false],
  ['!properties.exists(p, p.type == "example.tier" && p.value.level == 4)', true],
  ['properties.all(p, p.value.level == 3)', false],
  ['properties.all(p, p.type.startsWith("example.") || p.type in ["olm.package"])', true],
  ['properties.exists(p, "eu" in p.value.zones && size(p.value["zones"]) == 2)', true],
  ['properties.exists(p, p.value.zones.all(z, z.endsWith("u")))', false],
  ['properties.exists(p, p.type == "example.tier" && !has(p.value.nope))', true],
  ['properties.exists(p, semver_compare(p.value.version, "v01.2") == 0)', true],
  ['properties.exists(p, semver_compare(p.value.version, "1.2-rc") != 0)', false],
])('%s is %s', (rule, expected) => {
  expect(answer(rule)).toBe(expected);
});

test.each([
  'size(properties) > 1.0',
  'properties.exists(p, size(p.type) > 1.0)',
  'properties.exists(p, p.value.exists(x, true))',
  'properties.exists(p, p.type)  == "a"',
  'properties.exists(p, p.value == 1 == true)',
  'properties.exists(p, p.type == "\\x61")',
  'properties.exists(p, p.value == {"a": "b", "a": "b"})',
  'properties.exists(p, p.value == {"level": 3})',
  'properties.exists(package, true)',
  'properties.exists_one(p, p.type == "olm.package")',
  'properties[0].type == "olm.package"',
  `${'('.repeat(300)}true${')'.repeat(300)}`,
])('a rule that is not of a listed shape is undecided before any operator is tried (%#)', (rule) => {
  expect(() => compileRule(rule)).toThrow(Undecided);
});

test.each([
  '!properties.exists(p, has(p.value.nope))',
  'properties.exists(p, semver_compare(p.value.level, "3") == 0)',
  'properties.exists(p, p.value.zones == p.value.zones)',
])('%s is undecided for these properties', (rule) => {
  const meets = compileRule(rule);
  expect(() => meets(OFFER, new Effort())).toThrow(Undecided);
});

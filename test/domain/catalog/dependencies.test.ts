import { expect, test } from 'vitest';
import { PollerError } from '../../../lib/base/errors.ts';
import { csv, graphFrom, predict, subscription } from './predict.ts';
import { expand, propertiesOf } from './resolution/content.ts';

const graph = (terse) => graphFrom(expand(terse));
const installed = (name, version, { facts = [], spec, ...rest } = {}) => [
  subscription(name, spec, `${name}.v${version}`),
  csv(`${name}.v${version}`, version, { properties: propertiesOf(name, version, facts), ...rest }),
];
const APP = installed('app', '1.0.0');
const needing = (...facts) => ({ app: { stable: ['1.0.0', ['2.0.0', ...facts]] } });
const cel = (rule) => ({ type: 'olm.constraint', value: { cel: { rule } } });
const first = async (terse, objects = APP, before = null) =>
  (await predict({ 'olm/main': graph(terse) }, objects, { before: before && graph(before) })).impacts[0];

test('a block names the requirement that is not met, however deep it lies', async () => {
  expect(await first({ ...needing('needs lib >=1.0.0'), lib: { stable: [['1.0.0', 'uses Widget']] } })).toMatchObject({
    outcome: 'blocked',
    harmful: true,
    next: null,
    unmet: ['API example.com/v1/Widget'],
    message: expect.stringContaining('lib.v1.0.0 needs API'),
  });
});

test('what is pulled in is listed where it ends', async () => {
  const content = { ...needing('needs lib >=1.0.0'), lib: { stable: ['1.0.0', ['2.0.0', 'needs base >=1.0.0']] } };
  expect((await first({ ...content, base: { stable: ['1.0.0'] } })).pulls).toEqual([
    { package: 'lib', name: 'lib.v2.0.0', version: '2.0.0', catalog: 'olm/main' },
    { package: 'base', name: 'base.v1.0.0', version: '1.0.0', catalog: 'olm/main' },
  ]);
});

test.each([
  ['no dependency', needing(), [], 'upgrades'],
  ['a dependency that is installed', needing('needs lib >=1.0.0'), [], 'upgrades'],
  ['a dependency that must move too', needing('needs lib >=2.0.0'), ['olm/other'], 'unknown'],
])("a neighbour's catalog, beside %s", async (_, content, read, outcome) => {
  const graphs = { 'olm/main': graph(content), 'olm/other': new PollerError('unauthorized', 'It answered 401.') };
  const objects = [...APP, ...installed('lib', '1.0.0', { spec: { source: 'other' } })];
  expect(await predict(graphs, objects)).toMatchObject({ read, impacts: [{ outcome }] });
});

const stuck = (phase) => [
  csv('app.v1.0.0', '1.0.0', { phase: 'Replacing' }),
  ...installed('app', '2.0.0', { phase, replaces: 'app.v1.0.0' }),
];
const MENDED = { app: { stable: ['1.0.0', '2.0.0', '3.0.0'] } };

test.each([
  ['Failed', 'has failed'],
  ['Installing', 'has not ended'],
])(
  'no upgrade is promised while the old CSV is Replacing and the new is %s; the content is not to blame',
  async (phase, words) => {
    expect(await first(MENDED, stuck(phase), needing())).toMatchObject({
      outcome: 'blocked',
      next: null,
      newHarm: false,
      message: expect.stringContaining(`the upgrade to app.v2.0.0 ${words}`),
    });
  },
);

test('a stuck upgrade hides no new harm', async () => {
  const dropped = await first({ app: { stable: ['5.0.0'] } }, stuck('Failed'), needing());
  expect(dropped).toMatchObject({ outcome: 'stranded', newHarm: true });
});

const STRANDING = { app: { stable: ['5.0.0'] } };
const BLOCKING = needing('needs lib >=1.0.0');
test.each([
  ['stranded, as before', STRANDING, { app: { stable: ['5.0.0', '6.0.0'] } }, false],
  ['blocked, as before', BLOCKING, BLOCKING, false],
  ['blocked, and now without a package', BLOCKING, { lib: { stable: ['1.0.0'] } }, true],
  ['without a package, and now only stranded', { lib: { stable: ['1.0.0'] } }, STRANDING, false],
  [
    'stranded, and now further on, at a block',
    STRANDING,
    { app: { stable: ['1.0.0', '2.0.0', ['3.0.0', 'uses Widget']] } },
    false,
  ],
  [
    'blocked after a step, and now before it',
    { app: { stable: ['1.0.0', '2.0.0', ['3.0.0', 'uses Widget']] } },
    BLOCKING,
    true,
  ],
])('whether harm is new: %s', async (_, before, after, newHarm) => {
  expect(await first(after, APP, before)).toMatchObject({ harmful: true, newHarm });
});

test('a package that is dropped is the new harm, and its neighbour is told why it waits', async () => {
  const before = { ...needing(), lib: { stable: ['1.0.0'] } };
  const objects = [...APP, ...installed('lib', '1.0.0')];
  expect((await predict({ 'olm/main': graph(needing()) }, objects, { before: graph(before) })).impacts).toMatchObject([
    { outcome: 'blocked', newHarm: false, message: expect.stringContaining("Subscription lib can't be resolved") },
    { outcome: 'package-removed', newHarm: true },
  ]);
});

test('saved objects that lack the installed CSV give no version', async () => {
  expect(await first(needing(), [APP[0]])).toMatchObject({
    outcome: 'unknown',
    message: expect.stringContaining('Save the CSVs'),
  });
});

const numbers = `[${Array.from({ length: 200 }, (_, index) => index)}]`;
const WIDE = { type: 'example.wide', value: { items: JSON.parse(numbers) } };
test.each([
  ['a regular expression', 'properties.exists(p, p.type.matches("(a+)+$"))', 'matches()'],
  ['a function that OLM lacks', 'properties.exists(p, p.type.lowerAscii() == "x")', 'lowerAscii()'],
  ['loops over literals', `${numbers}.all(a, ${numbers}.all(b, ${numbers}.all(c, a + b + c >= 0)))`, 'OLM may refuse'],
  [
    'loops within loops',
    'properties.all(p, p.value.items.all(a, p.value.items.all(b, p.value.items.all(c, a < c))))',
    'steps',
  ],
])('a CEL rule with %s is unknown', async (_, rule, words) => {
  expect(await first(needing(cel(rule), WIDE))).toMatchObject({
    outcome: 'unknown',
    harmful: false,
    message: expect.stringContaining(words),
  });
});

const versions = Array.from({ length: 20_000 }, (_, index) => `1.0.${index}`);

test('a channel of 20,000 entries is followed to its head', async () => {
  expect(await first({ app: { stable: versions } })).toMatchObject({ outcome: 'upgrades', hops: 19_999 });
});

test('the same, with a narrow skipRange on each, is refused by the limit', async () => {
  const entries = versions.map((version, index) => [version, `skipRange 0.0.${index}`]);
  expect(await first({ app: { stable: entries } })).toMatchObject({
    outcome: 'unknown',
    message: expect.stringContaining('over 1000000 steps'),
  });
});

test('one block among sixty operators that could each go two ways is found', async () => {
  const names = Array.from({ length: 60 }, (_, index) => `tool-${index}`);
  const tools = Object.fromEntries(names.map((name) => [name, { stable: ['1.0.0', '2.0.0'] }]));
  const objects = [...APP, ...names.flatMap((name) => installed(name, '1.0.0'))];
  const { impacts } = await predict({ 'olm/main': graph({ ...BLOCKING, ...tools }) }, objects);
  expect(impacts.map(({ outcome }) => outcome)).toEqual(['blocked', ...names.map(() => 'upgrades')]);
});

const DEPENDENT = [...installed('app', '1.0.0', { facts: ['needs lib >=1.0.0'] }), ...installed('lib', '1.0.0')];

test('an operator at the head is not called current if OLM may refuse what its dependency offers', async () => {
  const lib = { stable: ['1.0.0'], beta: [['2.0.0', cel('properties.exists(p, ')]] };
  expect((await first({ app: { stable: ['1.0.0'] }, lib }, DEPENDENT)).outcome).toBe('unknown');
});

test("a namespace that had no solution hides no package's removal", async () => {
  const objects = [...installed('app', '1.0.0', { facts: ['uses Widget'] }), ...installed('lib', '1.0.0')];
  const app = { stable: ['1.0.0'] };
  const before = graph({ app, lib: { stable: ['1.0.0'] } });
  expect((await predict({ 'olm/main': graph({ app }) }, objects, { before })).impacts).toMatchObject([
    { outcome: 'unresolvable', newHarm: false },
    { outcome: 'package-removed', newHarm: true },
  ]);
});

test('many rules over a large property are refused by the limit', async () => {
  const constraints = Array.from(
    { length: 1500 },
    (_, index) => cel(`properties.exists(p, p.type == "q${index}")`).value,
  );
  const lib = { stable: [['1.0.0', { type: 'example.notes', value: 'x'.repeat(8 * 2 ** 20) }]] };
  const content = { ...needing({ type: 'olm.constraint', value: { any: { constraints } } }), lib };
  expect(await first(content)).toMatchObject({ outcome: 'unknown', message: expect.stringContaining('steps') });
});

test('constraints of over 1 MiB in all are refused', async () => {
  const stable = versions.slice(0, 20).map((version) => [version, cel(`"${'x'.repeat(60_000)}" == "${version}"`)]);
  expect(await first({ ...needing(), lib: { stable } })).toMatchObject({
    outcome: 'unknown',
    message: expect.stringContaining('1 MiB'),
  });
});

test('a neighbour from another catalog that must move too is pulled in, images and all', async () => {
  const graphs = {
    'olm/main': graph(needing('needs lib >=2.0.0')),
    'olm/other': graph({ lib: { stable: ['1.0.0', '2.0.0'] } }),
  };
  const findImage = async ({ repository }) => {
    if (repository === 'lib-bundle') throw new PollerError('not-found', 'It answered 404.');
    return {};
  };
  const objects = [...APP, ...installed('lib', '1.0.0', { spec: { source: 'other' } })];
  expect((await predict(graphs, objects, { findImage })).impacts).toMatchObject([
    { outcome: 'images-missing', pulls: [{ name: 'lib.v2.0.0', catalog: 'olm/other' }] },
  ]);
});

test.each([
  ['another catalog', 'a/broken', 'blocked'],
  ['this one, which the new content may mend', 'olm/main', 'upgrades'],
])("while OLM can't reach %s", async (_, catalog, outcome) => {
  const [wanting, running] = APP;
  const message = `error using catalogsource ${catalog}: connection refused`;
  const status = { ...wanting.status, conditions: [{ type: 'ResolutionFailed', status: 'True', message }] };
  expect(await first(needing(), [{ ...wanting, status }, running], needing())).toMatchObject({
    outcome,
    newHarm: false,
  });
});

import { expect, test } from 'vitest';
import { catalogOf, chain, fileOf } from '../../domain/catalog/small-catalog.ts';
import { installed, subscription } from '../../reconcile/checks/content.ts';
import { command, temporaryFile } from '../../support/command.ts';
import { diff } from './world.ts';

const CATALOG = catalogOf({ stable: chain('1.0.0', '2.0.0'), beta: chain('1.0.0', '2.0.0') });
const lines = (objects) => objects.map((object) => JSON.stringify(object)).join('\n');
const beside = (...objects) => temporaryFile('catalog.json', `${fileOf(CATALOG)}\n${lines(objects)}`);
const deprecating = (...references) =>
  beside({
    schema: 'olm.deprecations',
    package: 'demo',
    entries: references.map(([kind, name]) => ({ reference: { schema: `olm.${kind}`, name }, message: 'Move on\n' })),
  });

function subscribed(channel) {
  const base = subscription('a', 'main', 'olm');
  const spec = { ...base.spec, channel };
  return [{ ...base, spec, status: { installedCSV: 'demo.v1.0.0' } }, installed('a', '1.0.0')];
}
const V1 = { apiVersion: 'olm.operatorframework.io/v1', metadata: { name: 'main' } };
const extension = (...channels) => [
  { ...V1, kind: 'ClusterCatalog', spec: { source: { image: { ref: 'registry.example.com/index:v1' } } } },
  {
    ...V1,
    kind: 'ClusterExtension',
    spec: { source: { catalog: { packageName: 'demo', channels } } },
    status: { install: { bundle: { name: 'demo.v1.0.0', version: '1.0.0' } } },
  },
];
const judging = async (objects) => [
  ...['-f', await temporaryFile('saved.json', lines(objects))],
  ...['--catalog', 'main', '--fail-on', 'harm'],
];
const [STABLE, BETA] = [
  ['channel', 'stable'],
  ['channel', 'beta'],
];

test.each([
  ['The package demo', subscribed('stable'), [['package']]],
  ['The channel beta', subscribed('beta'), [BETA]],
  ['The channel stable', subscribed(''), [STABLE]],
  ['The installed version demo.v1.0.0', subscribed('stable'), [['bundle', 'demo.v1.0.0']]],
  ['The final version, demo.v2.0.0,', subscribed('stable'), [['bundle', 'demo.v2.0.0']]],
  ['The channel beta', extension('stable', 'beta'), [BETA]],
  ['The channel stable', extension(), [STABLE, BETA]],
])('%s is now deprecated, in every format, and that is no harm (%#)', async (subject, objects, references) => {
  const args = [await beside(), await deprecating(...references), ...(await judging(objects))];
  const sentence = `${subject} is now deprecated: Move on.`;
  expect(await diff(args)).toMatchObject({
    status: 0,
    verdict: 'safe',
    subscriptions: [
      {
        outcome: 'upgrades',
        deprecations: references.map(([kind, name = '']) => ({ schema: `olm.${kind}`, name, isNew: true })),
        message: expect.stringContaining(sentence),
      },
    ],
  });
  for (const format of ['table', 'markdown']) {
    const { out } = await command(['diff', ...args, '-o', format]);
    expect(out.split('\n').find((line) => /^(- \*\*)?upgrades/.test(line))).toContain(sentence);
    expect(out).toContain('uses something that is now deprecated');
  }
});

test.each([
  ['a Subscription to another channel', subscribed('stable')],
  ['an extension that names no channel, and has a sound one', extension()],
])('%s is not told of a deprecated channel', async (_, objects) => {
  const { subscriptions } = await diff([await beside(), await deprecating(BETA), ...(await judging(objects))]);
  expect(subscriptions).toMatchObject([{ deprecations: [], message: expect.not.stringContaining('deprecated') }]);
});

test('a deprecation that was there before is not called new', async () => {
  const side = await deprecating(STABLE);
  expect((await diff([side, side, ...(await judging(subscribed('stable')))])).subscriptions).toMatchObject([
    { deprecations: [{ isNew: false }], message: expect.stringContaining('stable is deprecated') },
  ]);
});

const NOTE = { schema: 'example.note', package: 'demo', name: 'hours', properties: ['a', 'b'] };
const nameless = (text) => ({ schema: 'example.note', text });

test.each([
  ['added', [], [NOTE]],
  ['removed', [NOTE], []],
  ['changed', [NOTE], [{ ...NOTE, properties: ['b', 'a'] }]],
  ['changed', [nameless('a'), nameless('z')], [nameless('b'), nameless('z')]],
  ['changed', [nameless('a')], [nameless('a'), nameless('a')]],
])('a custom object that is %s is a difference (%#)', async (change, before, after) => {
  const sides = [await beside(...before), await beside(...after)];
  expect(await diff(sides)).toMatchObject({
    status: 1,
    verdict: 'valid',
    customObjects: { added: [], removed: [], changed: [], [change]: [{ schema: 'example.note' }] },
  });
  const { out } = await command(['diff', ...sides]);
  expect(out).toContain(`The content differs (custom objects: 1 ${change}).`);
  expect(out).toMatch(new RegExp(`^${change} +(demo/hours|\\(no name\\)) +example.note`, 'm'));
});

test('the order of custom objects, and of their keys, is no difference', async () => {
  const reordered = await beside({ text: 'b', schema: 'example.note' }, nameless('a'));
  expect((await diff([await beside(nameless('a'), nameless('b')), reordered])).status).toBe(0);
});

test("a basic template's custom objects are compared", async () => {
  const template = (...entries) =>
    temporaryFile(
      'template.json',
      lines([{ schema: 'olm.template.basic', entries: [{ schema: 'olm.package', name: 'demo' }, ...entries] }]),
    );
  expect((await diff([await template(), await template(NOTE)])).customObjects.added).toMatchObject([{ name: 'hours' }]);
});

import { expect, test } from 'vitest';
import { PollerError } from '../../../../lib/base/errors.ts';
import { predict } from './predict.ts';

const app = (...stable) => ({ app: { stable } });
const [one, two] = [app('1.0.0'), app('1.0.0', '2.0.0')];
const tool = { tool: { stable: ['1.0.0'] } };
const apart = (version) => [version, 'replaces 0.0.1'];
const needy = app('1.0.0', ['2.0.0', 'uses Widget']);
const other = (content, priority = 0, name = 'other') => ({ name, content, priority });
const change = (before, content, { others = [], findImage, from = '1.0.0', ...wanted } = {}) =>
  predict({ catalogs: [{ name: 'main', content }, ...others], wanted, from }, { before, findImage });

test.each([
  ['upgrades', false, one, two, {}],
  ['current', false, one, { app: { stable: ['1.0.0'], next: ['9.0.0'] } }, {}],
  ['current', false, one, two, { version: '1.x' }],
  ['package-removed', true, one, tool, {}],
  ['package-removed', true, needy, tool, {}],
  ['channel-removed', true, one, { app: { fast: ['1.0.0'] } }, { channels: ['stable'] }],
  ['stranded', true, one, app('1.0.0', apart('2.0.0')), {}],
  ['stranded', false, app('1.0.0', apart('2.0.0')), app('1.0.0', apart('2.0.0'), '3.0.0'), {}],
  ['stranded', true, app('1.0.0', apart('2.0.0')), app('2.0.0'), {}],
  ['stranded', false, app('2.0.0'), app('1.0.0', apart('2.0.0')), {}],
  ['blocked', true, one, needy, {}],
  ['blocked', false, needy, { ...needy, ...tool }, {}],
  ['blocked', false, one, two, { others: [other(null)] }],
  ['unresolvable', true, tool, one, { others: [other(one)] }],
  ['unresolvable', false, one, two, { others: [other(one)] }],
  ['unresolvable', true, one, app('2.0.0'), { version: '1.x' }],
  ['unresolvable', false, one, two, { version: 'newest' }],
  ['downgrades', true, two, one, { from: '2.0.0', upgradeConstraintPolicy: 'SelfCertified' }],
  ['unknown', false, one, two, { from: 'first' }],
])('%s, where new harm is %s (%#)', async (outcome, newHarm, before, next, more) => {
  expect(await change(before, next, more)).toMatchObject({ kind: 'ClusterExtension', namespace: '', outcome, newHarm });
});

test('another catalog is read only if it could win or tie, and one that is unreadable then gives unknown', async () => {
  const broken = new PollerError('unreachable', 'It timed out.');
  const others = [other(tool, 1, 'above'), other(tool, 0, 'beside'), other(broken, -1, 'below')];
  expect(await change(one, two, { others })).toMatchObject({ outcome: 'upgrades', read: ['above', 'beside'] });
  expect(await change(one, tool, { others })).toMatchObject({
    outcome: 'unknown',
    message: expect.stringMatching(/catalog below.*It timed out/),
  });
});

test('an unknown outcome is no doubt about a push that leaves its package alone', async () => {
  const others = [other(new PollerError('unreachable', 'It timed out.'))];
  expect((await change(one, { ...one, ...tool }, { others })).untouched).toMatchObject([{ outcome: 'unknown' }]);
  expect(await change(one, two, { others })).toMatchObject({ outcome: 'unknown', untouched: [] });
});

test("an extension that doesn't select the catalog, or whose package it never had, is left out", async () => {
  const others = [other(one)];
  expect(await change(tool, tool, { others })).toMatchObject({ impacts: [], read: [] });
  const selector = { matchLabels: { 'olm.operatorframework.io/metadata.name': 'other' } };
  expect(await change(one, tool, { others, selector })).toMatchObject({ impacts: [], read: [] });
  expect(await change(null, tool)).toMatchObject({ newHarm: true, notes: [expect.stringContaining('not known')] });
});

test('the images of every step are asked for', async () => {
  const findImage = async ({ tag }) => (tag === '2.0.0' ? Promise.reject(new PollerError('not-found', 'No.')) : {});
  expect(await change(one, app('1.0.0', '2.0.0', '3.0.0'), { findImage })).toMatchObject({
    outcome: 'images-missing',
    newHarm: true,
    missingImages: ['registry.example.com/app-bundle:2.0.0'],
  });
});

test('a channel of 20,000 entries is followed to its end', async () => {
  const versions = Array.from({ length: 20_000 }, (_, patch) => `1.0.${patch}`);
  expect(await change(one, app(...versions))).toMatchObject({ outcome: 'upgrades', hops: 19_999 });
}, 60_000);

test.each([
  ['its build metadata', app('1.0.0+1', ['1.0.0+2', 'replaces 0.0.1']), 'app.v1.0.0-1'],
  ['a property', app(['1.0.0+01', 'release 1'], ['1.0.0+02', 'release 2', 'replaces 0.0.1']), 'app.v1.0.0-01'],
])('a release that the status reports is matched with %s', async (_, content, name) => {
  const bundle = { name, version: '1.0.0', release: '1' };
  const { message } = await predict({ catalogs: [{ name: 'main', content }], bundle });
  expect(message).toContain(`The operator stays at ${name}: no path leads`);
});

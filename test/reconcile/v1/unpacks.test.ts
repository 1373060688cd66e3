import { describe, expect, test } from 'vitest';
import { HOUR } from '../../../lib/base/time.ts';
import { buildImage } from '../../../lib/demo/images.ts';
import { catalogOf } from '../../../lib/demo/operator-catalog.ts';
import { NO_STATE_WRITES, teamOf } from '../controls/team.ts';

const PROD = { prod: {} };
const UNPARSABLE = { behaviour: 'crash', files: { 'configs/catalog.json': '{"schema":' } };
const { configDigest } = buildImage({ version: '2', ...catalogOf({ widget: ['1.0.0'] }) });
const refuseLayers = ({ path }) =>
  path.includes('/blobs/') && !path.endsWith(configDigest) ? { status: 403 } : undefined;
const specWrites = (team) => team.writes().filter(({ resource, body }) => resource === 'clustercatalogs' && body.spec);

describe.each([
  ['JSON that is cut off', UNPARSABLE],
  ['no label', { labels: {} }],
])('an image with %s', (_, traits) => {
  test.each([
    ['a push', (team) => team.withFile(PROD, 'sync')],
    ["a sync that can't write state", (team) => team.withNoFile(NO_STATE_WRITES, 'sync')],
    ['an emergency', (team, digest) => team.withFile(PROD, 'approve', 'main', digest, '--now', '--reason', 'fix')],
    ['a pin', (team, digest) => team.withFile(PROD, 'pin', 'main', '--to', digest)],
    ['unlock', (team) => team.withFile(PROD, 'unlock', 'main')],
  ])("never reaches a locked ClusterCatalog's spec through %s", async (_, bring) => {
    const team = await teamOf(PROD, { v1: true });
    await bring(team, team.push('2', traits));
    await team.checks(2);
    expect(specWrites(team)).toEqual([]);
    expect(team.told('roll-failed')).toHaveLength(1);
    team.cluster.catalogd.restart();
    expect(await team.serves()).toBe('1');

    team.push('3');
    await team.checks(2, HOUR);
    expect(await team.serves()).toBe('3');
  });
});

test("content that can't be read leaves the spec alone, and rolls once it can be", async () => {
  const team = await teamOf(PROD, { v1: true });
  const digest = team.push('2');
  team.registry.intercept = refuseLayers;
  expect(await team.withFile(PROD, 'sync', '-o', 'json')).toMatchObject({
    status: 2,
    items: [{ unchecked: 'content' }],
  });
  expect(await team.withFile(PROD, 'pin', 'main', '--to', digest)).toMatchObject({ status: 2 });
  expect(specWrites(team)).toEqual([]);

  team.registry.intercept = undefined;
  await team.checks(1);
  expect(await team.serves()).toBe('2');
});

test('--force changes the spec without reading the content', async () => {
  const team = await teamOf(PROD, { v1: true });
  const digest = team.push('2');
  team.registry.intercept = refuseLayers;
  const { status, err } = await team.withFile(PROD, 'pin', 'main', '--to', digest, '--force');
  expect(status, err).toBe(0);
  expect(await team.serves()).toBe('2');
});

test.each([
  ['a sync', (team) => team.withFile(PROD, 'sync')],
  ["a sync that can't write state", (team) => team.withNoFile(NO_STATE_WRITES, 'sync')],
  [
    'a pin that is killed',
    async (team, digest) => {
      team.cluster.intercept = ({ user }) =>
        user === 'dana' && team.image().includes(digest) ? { status: 401 } : undefined;
      await team.withNoFile(undefined, 'pin', 'main', '--to', digest);
      expect(team.image()).toContain(digest);
    },
  ],
])('if only catalogd finds the fault, the spec is restored after %s', async (_, bring) => {
  const team = await teamOf(PROD, { v1: true });
  await bring(team, team.push('2', { behaviour: 'crash' }));
  await team.checks(2);
  team.cluster.catalogd.restart();
  expect([await team.serves(), team.annotation('pinned')]).toEqual(['1', undefined]);
});

import { expect, test } from 'vitest';
import { teamOf } from '../../reconcile/controls/team.ts';

const FLEET = { a: { gate: 'manual' }, b: { gate: 'manual' }, c: { gate: 'manual' } };
const CATALOG = '/apis/operators.coreos.com/v1alpha1/namespaces/olm/catalogsources/main';

const having = ({ worlds }, key) =>
  Object.keys(worlds).filter(
    (name) => worlds[name].cluster.get('catalogsources', 'olm', 'main')?.metadata.annotations[`catalog-poller/${key}`],
  );

test.each(['approve', 'pin', 'unpin', 'unlock'])('%s refuses a name that several clusters have', async (verb) => {
  const team = await teamOf(FLEET);
  team.push('2');
  await team.checks(1);
  const clusters = Object.values(team.worlds).map(({ cluster }) => cluster);
  for (const { requests } of clusters) requests.length = 0;

  const { status, err } = await team.withFile(FLEET, verb, 'main');
  expect([status, err]).toEqual([2, expect.stringMatching(/a, b.* c\b.*--cluster/)]);
  expect(clusters.flatMap(({ requests }) => requests.filter(({ method }) => method !== 'GET'))).toEqual([]);
});

test.each([
  [['--cluster', 'b'], ['b']],
  [
    ['--cluster', 'a', '--cluster', 'c'],
    ['a', 'c'],
  ],
  [
    ['--cluster', '*'],
    ['a', 'b', 'c'],
  ],
])('approve with %j reaches %j', async (flags, reached) => {
  const team = await teamOf(FLEET);
  expect(await team.withFile(FLEET, 'approve', 'main', team.push('2'), ...flags)).toMatchObject({ status: 0 });
  expect(having(team, 'approved')).toEqual(reached);
});

test("a name that one cluster has needs no --cluster, unless another cluster can't be checked", async () => {
  const team = await teamOf(FLEET);
  for (const name of ['a', 'b']) await team.worlds[name].cluster.request('DELETE', CATALOG);
  const approve = () => team.withFile(FLEET, 'approve', 'main', team.push('2'));
  team.worlds.a.cluster.intercept = () => ({ status: 401 });
  expect(await approve()).toMatchObject({ status: 2, err: expect.stringContaining('a (which could not be checked)') });
  expect(having(team, 'approved')).toEqual([]);

  team.worlds.a.cluster.intercept = undefined;
  expect(await approve()).toMatchObject({ status: 0 });
  expect(having(team, 'approved')).toEqual(['c']);
});

test('a dry run needs no --cluster', async () => {
  const team = await teamOf(FLEET);
  const { status, items } = await team.withFile(FLEET, 'pin', 'main', '--dry-run', '-o', 'json');
  expect([status, items.length, having(team, 'pinned')]).toEqual([0, 3, []]);
});

test('approve records the digest that a tag names now, and refuses a tag that is missing', async () => {
  const team = await teamOf(FLEET);
  const approve = (tag) => team.withFile(FLEET, 'approve', 'main', tag, '--cluster', 'c');
  expect(await approve('v2.0')).toMatchObject({ status: 2, err: expect.stringContaining('v2.0') });
  expect(having(team, 'approved')).toEqual([]);

  const digest = team.push('2', {}, 'v2.0');
  await approve('v2.0');
  team.push('other', {}, 'v2.0');
  await team.sync();
  expect([team.annotation('approved'), await team.serves()]).toEqual([digest, '2']);
});

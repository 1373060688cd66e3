import { expect, test } from 'vitest';
import { command, commandOn } from '../../support/command.ts';
import { lockedCatalog } from '../lock/locked.ts';
import { worldWith } from './catalogs.ts';

const pods = (world) => world.cluster.list('pods', 'olm').filter(({ metadata }) => !metadata.deletionTimestamp);

test.each([[['a']], [['--all']]])(
  'hold %s abandons a candidate, records drift, and ends with resume',
  async (which) => {
    const world = await worldWith('olm/a');
    world.push('2', 'slow:60');
    await world.pass({ waitUntil: 0 });
    expect(pods(world)).toHaveLength(2);

    const held = await command(['hold', ...which, '--reason', 'audit'], world.env);
    expect(held).toMatchObject({ status: 0, err: expect.stringMatching(/OLM's own poll.*restart/) });
    const { records } = await world.pass({ due: () => false });
    expect(records).toMatchObject([{ verdict: 'drifted', action: 'held', driftSince: expect.any(String) }]);
    expect(records[0].message).toContain('(audit)');
    expect(pods(world)).toHaveLength(1);

    expect((await command(['resume', ...which], world.env)).out).toContain('is resumed');
    await world.advance(5000);
    expect((await world.pass()).records[0].action).toBe('rolled');
  },
);

test.each([[['a']], [['--all']]])('hold %s ends by itself at its end', async (which) => {
  const world = await worldWith('olm/a');
  world.push('2');
  await command(['hold', ...which, '--until', '2030-01-01T02:00:00+01:00'], world.env);

  expect((await world.pass()).records[0].action).toBe('held');
  await world.advance(3_600_000);
  expect((await world.pass()).records[0].action).toBe('rolled');
});

test('a cluster hold set while a pass waits stops that pass from promoting', async () => {
  const world = await worldWith('olm/a');
  world.push('2', 'slow:5');
  world.cluster.intercept = async ({ method, path, dryRun }) => {
    if (method === 'POST' && path.includes('/pods') && !dryRun) await command(['hold', '--all'], world.env);
  };

  expect((await world.pass()).records[0].action).toBe('held');
  expect(world.cluster.probe('olm', 'a')).toEqual(['1']);
});

test('resuming one catalog says that its cluster is still held', async () => {
  const world = await worldWith('olm/a');
  await command(['hold', '--all'], world.env);
  expect((await command(['resume', 'a'], world.env)).err).toContain('resume --all');
});

test.each([
  [[], 'Name one catalog'],
  [['--all', '-n', 'olm'], 'no -n'],
  [['a'], 'each of olm, tenant. Pick one with -n'],
  [['missing'], 'There is no catalog "missing"'],
  [['olm/a', '--until', 'tomorrow'], 'not an RFC 3339 time'],
  [['olm/a', '--until', '2001-01-01T00:00:00Z'], 'has passed'],
])('hold %s is refused, and writes nothing', async (args, message) => {
  const world = await worldWith('olm/a', 'tenant/a');
  expect(await command(['hold', ...args], world.env)).toMatchObject({
    status: 2,
    err: expect.stringContaining(message),
  });
  expect(world.cluster.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
});

test('hold --all with another state namespace still stops a locked catalog, and resume lifts that', async () => {
  const world = await lockedCatalog();
  const run = (verb) =>
    commandOn(world, [verb, '--all', '--state-namespace', 'mine'], { KUBECONFIG: world.kubeconfigPath });
  world.push('2');
  expect((await run('hold')).out).toContain('state namespace mine and catalog-poller');
  expect((await world.sync()).heldBy).toBe('hold');
  await run('resume');
  expect((await world.sync()).action).toBe('rolled');
});

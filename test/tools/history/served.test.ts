import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { HOUR } from '../../../lib/base/time.ts';
import { serving } from '../../hosts/cli/locked.ts';
import { temporaryFile } from '../../support/command.ts';

const REASON = '1e3: \u001b[2J"yes"';

/** 1.0.0 served for two hours, and 2.0.0 has for the last two. */
async function rolledOnce() {
  const world = await serving({ gate: 'manual' });
  await world.advance(2 * HOUR);
  const second = world.push('2.0.0');
  const approval = {
    digest: second,
    at: new Date(world.clock.now()).toISOString(),
    by: 'release-team',
    reason: REASON,
  };
  await world.annotate({ approved: second, approval: JSON.stringify(approval) });
  await world.sync();
  await world.advance(2 * HOUR);
  const history = (...args) => world.run('history', ...args, '-o', 'json');
  const digests = async (...args) => (await history(...args)).items.map(({ digest }) => digest);
  return { ...world, second, history, digests };
}

test('each stretch ends where the next begins, in every format', async () => {
  const world = await rolledOnce();
  const { items } = await world.history('--served');
  const common = {
    cluster: 'embedded',
    kind: 'CatalogSource',
    namespace: 'olm',
    name: 'main',
    from: expect.any(String),
    evidence: null,
    signer: null,
  };
  expect(items).toEqual([
    {
      ...common,
      digest: world.first,
      until: items[1].from,
      cause: 'first-seen',
      by: null,
      reason: null,
      health: 'healthy',
    },
    {
      ...common,
      digest: world.second,
      until: null,
      health: 'settling',
      cause: 'approval',
      by: 'release-team',
      reason: '1e3: [2J"yes"',
    },
  ]);
  expect(load((await world.run('history', '--served', '-o', 'yaml')).out)).toEqual({ items });
  expect((await world.run('history', '--served')).out).toMatch(
    / 2h +approval +release-team +settling +1e3: \[2J"yes"\n$/,
  );
});

test('--at and --since pick stretches, and say where the record falls short', async () => {
  const { history, digests, first, second } = await rolledOnce();
  const [, { from }] = (await history('--served')).items;
  expect(await digests('--at', '2030-01-01T03:00:00+02:00')).toEqual([first]);
  expect(await digests('--at', from)).toEqual([second]);
  expect(await digests('--since', '1h')).toEqual([second]);
  expect(await digests('--since', '3h')).toEqual([first, second]);
  expect(await history('--at', '2029-01-01T00:00:00Z')).toMatchObject({
    items: [],
    err: expect.stringMatching(/reach back.*olm\/main \(its record begins at 2030/),
  });
  expect(await history('--at', 'noon')).toMatchObject({ status: 2, err: expect.stringContaining('RFC 3339') });
  expect((await history('--at', from, '--since', '1h')).status).toBe(2);
});

test('the record outlives its catalog', async () => {
  const world = await rolledOnce();
  await world.remove();
  expect((await world.history('main', '--served')).err).toContain('the deletion of olm/main');
  await world.sync();
  expect(await world.history('main', '--served')).toMatchObject({
    err: '',
    items: [{}, { until: expect.any(String) }],
  });
  expect(await world.history('mian', '--served')).toMatchObject({
    status: 2,
    err: expect.stringContaining('no catalog'),
  });
});

test('an unreadable record is named, even after the deletion, but only if it was asked for', async () => {
  const world = await serving();
  world.add('other');
  await world.overwrite('served.catalogsource.olm.main', { 'served.json': '{"format":2}' });
  await world.remove();
  expect((await world.run('history', 'main', '--served')).err).toContain('served.catalogsource.olm.main');
  expect((await world.run('history', 'other', '--served')).err).not.toContain('warning');
});

test("a fleet's stretches are merged by time", async () => {
  const world = await rolledOnce();
  const clusters = ['east', 'west'].map((name) => ({ name, mode: 'roll', context: 'embedded' }));
  const config = await temporaryFile('fleet.yaml', JSON.stringify({ clusters }));
  const { out } = await world.run('history', '--served', '--config', config);
  expect(out.match(/^\w+/gm)).toEqual(['CLUSTER', 'east', 'west', 'east', 'west']);
});

import { expect, test } from 'vitest';
import { parseConfig } from '../../../lib/adapters/config/load.ts';
import { catalogOf } from '../../../lib/demo/operator-catalog.ts';
import { takeDown } from '../../scenarios/world/loopback.ts';
import { command } from '../../support/command.ts';
import { fleetOf, MINUTE } from './fleet.ts';

const PAIR = { staging: {}, prod: { after: ['staging'], soak: '10m' } };
const SOAKING = /^staging, where \S+ has \S+ of soak left$/;
const WITHDRAWN = /^a newer digest, because the tag or a cluster went back past/;

test('a digest arrives within a tick of its soak, though the tag has moved on', async () => {
  const fleet = await fleetOf({ ...PAIR, prod: { ...PAIR.prod, catalogs: [{ name: '*', interval: '24h' }] } });
  const second = fleet.push('2');
  expect(await fleet.sync('prod')).toMatchObject({
    action: 'held',
    waitingFor: expect.stringMatching(/^staging, which has yet to serve/),
  });
  await fleet.settle('staging');
  await fleet.edit('staging', { metadata: { annotations: { 'catalog-poller/hold': 'x' } } });
  fleet.push('3');

  await fleet.minutes(8);
  expect(fleet.served('prod')).toBe('1');
  const { items, out } = await fleet.command('status', '--cluster', 'prod', '-o', 'json');
  expect(items, out).toMatchObject([
    { target: fleet.first, next: second, waitingFor: expect.stringMatching(SOAKING), after: ['staging'] },
  ]);

  await fleet.minutes(2);
  expect(fleet.served('prod')).toBe('2');
  expect(await fleet.sync('prod')).toMatchObject({ servingDigest: second, action: 'held' });
});

test('a tag that moves faster than the soak goes down a chain, in order', async () => {
  const fleet = await fleetOf({
    dev: {},
    staging: { after: 'dev', soak: '10m' },
    prod: { after: 'stag*', soak: '10m' },
  });
  const seen = [];
  for (let version = 2; version < 11; version++) {
    fleet.push(`${version}`);
    await fleet.minutes(5);
    seen.push(['dev', 'staging', 'prod'].map((name) => Number(fleet.served(name))));
  }
  expect(seen.at(-1)[2]).toBeGreaterThan(3);
  for (const [index, [dev, staging, prod]] of seen.entries()) {
    expect(staging).toBeLessThanOrEqual(Math.max(1, dev - 2));
    expect(prod).toBeLessThanOrEqual(Math.max(1, staging - 2));
    expect(prod).toBeGreaterThanOrEqual(seen[index - 1]?.[2] ?? 1);
  }
}, 180_000);

test('it takes the newest digest that is proven on all, and an unlocked upstream will do', async () => {
  const fleet = await fleetOf({ eu: {}, us: {}, prod: { after: ['*'], soak: '10m' } }, { unlocked: ['us'] });
  fleet.push('2');
  await fleet.settle('eu');
  await fleet.settle('us');
  fleet.push('3');
  await fleet.settle('eu');
  await fleet.advance(20 * MINUTE);

  expect(await fleet.sync('prod')).toMatchObject({
    action: 'rolled',
    waitingFor: expect.stringMatching(/^us, which has yet/),
  });
  expect(fleet.served('prod')).toBe('2');
});

test("nothing is promoted while the upstream's operators can't be read", async () => {
  const fleet = await fleetOf(PAIR);
  const { cluster } = fleet.worlds.staging;
  fleet.push('2');
  await fleet.settle('staging');
  cluster.intercept = ({ path }) => (path.includes('subscriptions') ? { status: 403 } : undefined);
  await fleet.sync('staging');
  await fleet.advance(30 * MINUTE);
  expect(await fleet.sync('prod')).toMatchObject({
    unchecked: 'after',
    waitingFor: expect.stringMatching(/^staging, whose operators can't be read/),
  });

  cluster.intercept = undefined;
  await fleet.advance(MINUTE);
  expect(await fleet.sync('prod')).toMatchObject({ action: 'rolled' });
});

test("an upstream that can't be read, or has no such catalog, is named, and nothing rolls", async () => {
  const fleet = await fleetOf(PAIR);
  fleet.push('2');
  await fleet.settle('staging');
  await fleet.advance(20 * MINUTE);
  await fleet.edit('staging', { metadata: { annotations: { 'catalog-poller/mode': 'ignore' } } });
  expect((await fleet.sync('prod')).waitingFor).toMatch(
    /^staging, which has no such catalog \(give that cluster a catalog that follows/,
  );

  await takeDown(fleet.worlds.staging.cluster);
  const { status, items } = await fleet.command('sync', '--cluster', 'prod', '-o', 'json');
  expect(status).toBe(2);
  expect(items[0].waitingFor).toMatch(/^staging, which can't be read \(Can't reach/);
  expect(fleet.served('prod')).toBe('1');
});

test('its own gate and hold still apply, and only approve --now passes after', async () => {
  const fleet = await fleetOf({ ...PAIR, prod: { ...PAIR.prod, gate: 'manual' } });
  const second = fleet.push('2');
  await fleet.settle('staging');
  await fleet.advance(20 * MINUTE);
  expect(await fleet.sync('prod')).toMatchObject({ target: second, waitingFor: expect.stringContaining('approv') });
  await fleet.command('approve', 'main', second, '--cluster', 'prod');
  expect(await fleet.sync('prod')).toMatchObject({ action: 'rolled' });

  const third = fleet.push('3');
  const approved = await fleet.command('approve', 'main', third, '--cluster', 'prod');
  expect(approved.out + approved.err).toContain('staging');
  expect(await fleet.sync('prod')).toMatchObject({ action: 'held', waitingFor: expect.stringMatching(/^staging/) });
  await takeDown(fleet.worlds.staging.cluster);
  await fleet.command('approve', 'main', third, '--now', '--reason', 'outage', '--cluster', 'prod');
  await fleet.sync('prod');
  expect(fleet.served('prod')).toBe('3');
});

test('it never goes back to what the upstream proved before an emergency', async () => {
  const fleet = await fleetOf(PAIR);
  fleet.push('2');
  await fleet.settle('staging');
  await fleet.command('approve', 'main', fleet.push('3'), '--now', '--reason', 'outage', '--cluster', 'prod');
  await fleet.sync('prod');
  fleet.push('4');
  await fleet.advance(20 * MINUTE);

  expect(await fleet.sync('prod')).toMatchObject({ action: 'held' });
  expect(fleet.served('prod')).toBe('3');
});

test('a digest that the upstream went back from is withdrawn', async () => {
  const fleet = await fleetOf(PAIR);
  fleet.push('2');
  await fleet.settle('staging');
  await fleet.command('pin', 'main', '--to', fleet.first, '--cluster', 'staging');
  await fleet.settle('staging');
  await fleet.advance(20 * MINUTE);

  expect((await fleet.sync('prod')).waitingFor).toMatch(WITHDRAWN);
  const fix = fleet.push('3');
  expect(await fleet.sync('prod')).toMatchObject({ next: fix });
});

test('going back before OLM calls an upgrade failed does not clear the release', async () => {
  const fleet = await fleetOf(PAIR);
  const second = fleet.push('2', catalogOf({ widget: ['1.0.0', '2.0.0'] }));
  await fleet.sync('staging');
  await fleet.operator('staging', 'widget', { version: '2.0.0', phase: 'Installing' });
  await fleet.command('pin', 'main', '--to', fleet.first, '--cluster', 'staging');
  await fleet.settle('staging');
  await fleet.fail('staging');
  await fleet.sync('staging');
  await fleet.command('unpin', 'main', '--cluster', 'staging');
  expect(await fleet.settle('staging')).toMatchObject({ health: 'failed', verdict: 'in-sync' });
  await fleet.advance(20 * MINUTE);
  await fleet.command('approve', 'main', second, '--cluster', 'prod');

  expect((await fleet.sync('prod')).waitingFor).toMatch(/^widget 2.0.0, which failed on staging/);
});

test('a digest that this cluster went back from returns only by approval', async () => {
  const fleet = await fleetOf(PAIR);
  const second = fleet.push('2');
  await fleet.settle('staging');
  await fleet.advance(20 * MINUTE);
  await fleet.settle('prod');
  await fleet.command('pin', 'main', '--to', fleet.first, '--cluster', 'prod');
  await fleet.command('unpin', 'main', '--cluster', 'prod');

  expect((await fleet.sync('prod')).waitingFor).toMatch(WITHDRAWN);
  await fleet.command('approve', 'main', second, '--cluster', 'prod');
  expect(await fleet.sync('prod')).toMatchObject({ action: 'rolled', servingDigest: second });
});

test('a pin upstream to a digest of unknown age withdraws the release, and is not promoted', async () => {
  const fleet = await fleetOf(PAIR);
  fleet.push('2');
  await fleet.settle('staging');
  await fleet.command('pin', 'main', '--to', fleet.push('0', {}, 'old'), '--cluster', 'staging');
  await fleet.settle('staging');
  await fleet.advance(20 * MINUTE);

  expect(await fleet.sync('prod')).toMatchObject({ action: 'held', servingDigest: fleet.first });
});

test('a digest that reaches the canary late does not undo an emergency in production', async () => {
  const fleet = await fleetOf({ staging: {}, canary: PAIR.prod, prod: { after: 'canary', soak: '10m' } });
  fleet.push('2');
  await fleet.settle('staging');
  await fleet.command('approve', 'main', fleet.push('3'), '--now', '--reason', 'outage', '--cluster', 'prod');
  await fleet.sync('prod');
  fleet.push('4');
  await fleet.advance(20 * MINUTE);
  await fleet.settle('canary');
  await fleet.advance(20 * MINUTE);
  await fleet.sync('prod');

  expect(['canary', 'prod'].map(fleet.served)).toEqual(['2', '3']);
  expect(await fleet.sync('canary')).toMatchObject({ waitingFor: expect.stringMatching(/^staging, which has yet/) });
});

test('a digest that the canary never saw on the tag goes on to production', async () => {
  const fleet = await fleetOf({ staging: {}, canary: PAIR.prod, prod: { after: 'canary', soak: '10m' } });
  fleet.push('2');
  await fleet.settle('staging');
  fleet.push('3');
  for (const cluster of ['canary', 'prod']) {
    await fleet.advance(20 * MINUTE);
    await fleet.settle(cluster);
  }

  expect(fleet.served('prod')).toBe('2');
});

test("a restart of the upstream's catalog pod is not told, and costs no soak", async () => {
  const fleet = await fleetOf(PAIR);
  const { cluster } = fleet.worlds.staging;
  fleet.push('2', { behaviour: 'slow:20' });
  await fleet.settle('staging');
  const { rollsAt } = await fleet.sync('prod');
  await fleet.advance(6 * MINUTE);
  await cluster.request('DELETE', `/api/v1/namespaces/olm/pods/${cluster.list('pods', 'olm')[0].metadata.name}`);
  expect(await fleet.sync('staging')).toMatchObject({ health: 'failed', pod: null });
  for (const _ of [1, 2]) await fleet.advance(5000);
  expect(await fleet.sync('staging')).toMatchObject({ serving: false, health: 'failed', pod: expect.any(String) });
  await fleet.minutes(2);

  expect(await fleet.sync('prod')).toMatchObject({ action: 'held', rollsAt });
  expect(fleet.news()).toEqual([]);
});

test("an operator that no upstream runs is named, and holds no digest that doesn't move it", async () => {
  const fleet = await fleetOf(PAIR, { packages: { widget: ['1.0.0'], gadget: ['1.0.0'] } });
  await fleet.operator('prod', 'gadget');
  fleet.push('2');
  await fleet.settle('staging');
  await fleet.advance(11 * MINUTE);

  expect(await fleet.sync('prod')).toMatchObject({ action: 'rolled', untested: ['gadget'] });
});

test('after on an unlocked catalog rolls nothing, and says to lock it', async () => {
  const fleet = await fleetOf(PAIR, { unlocked: ['prod'] });
  expect((await fleet.sync('prod')).message).toContain('run `catalog-poller lock olm/main');
  fleet.push('2');
  await fleet.settle('staging');
  await fleet.advance(20 * MINUTE);

  expect(await fleet.sync('prod')).toMatchObject({
    action: 'held',
    enforced: false,
    waitingFor: expect.stringMatching(/^the setting after is not enforced for the Automatic Subscription/),
  });
});

test('a sync that forgets the config file lifts nothing', async () => {
  const fleet = await fleetOf(PAIR);
  fleet.push('2');

  const { items } = await command(['sync', '-o', 'json'], { KUBECONFIG: fleet.worlds.prod.kubeconfigPath });

  expect(items).toMatchObject([{ unchecked: 'after', waitingFor: expect.stringContaining('pass --config') }]);
});

test('an annotation is no way to set or lift after', async () => {
  const fleet = await fleetOf(PAIR);
  fleet.push('2');
  await fleet.edit('prod', { metadata: { annotations: { 'catalog-poller/after': '' } } });

  expect(await fleet.sync('prod')).toMatchObject({ verdict: 'error', message: expect.stringContaining('config file') });
});

test('status follows a release across the fleet', async () => {
  const fleet = await fleetOf(PAIR);
  fleet.push('2');
  await fleet.settle('staging');

  const lines = (await fleet.command('status')).out
    .trimEnd()
    .split('\n')
    .map((line) => line.split(/ {2,}/));

  expect(lines).toMatchObject([
    ['CLUSTER', 'NAMESPACE', 'NAME', 'VERDICT', 'RUNNING', 'REGISTRY', 'ACTION', 'HEALTH', 'TARGET', 'WAITING FOR'],
    expect.arrayContaining(['staging', 'in-sync', 'healthy']),
    expect.arrayContaining(['prod', 'held', expect.stringMatching(SOAKING)]),
  ]);
});

const config = (clusters) => () =>
  parseConfig(
    JSON.stringify({ clusters: Object.entries(clusters).map(([name, keys]) => ({ name, mode: 'roll', ...keys })) }),
    'f',
  );

test.each([
  [{ a: { after: ['a'] } }, 'a is after a, so none of them could ever roll'],
  [{ a: { after: ['c'] }, b: { after: ['a'] }, c: { after: ['b'] } }, 'a is after c is after b is after a'],
  [
    { a: { catalogs: [{ name: 'x', after: ['b'] }] }, b: { after: ['*'] } },
    'a is after b is after a for the catalog x',
  ],
  [
    { staging: {}, prod: { after: ['stagin'] } },
    'clusters[1].after: "stagin" matches no other cluster. Add that cluster, or pick from staging',
  ],
  [
    { prod: { catalogs: [{ name: 'x', after: ['prod*'] }] } },
    'clusters[0].catalogs[0].after: "prod*" matches no other',
  ],
  [{ a: {}, b: { after: ['a, c'] } }, 'a cluster name has'],
  [{ a: {}, b: { after: ['a'], soak: '1d' } }, 'write 24h'],
])('the config %j is refused', (clusters, message) => {
  expect(config(clusters)).toThrow(message);
});

test('two catalogs may go through the clusters in opposite orders', () => {
  const clusters = {
    a: { catalogs: [{ name: 'x', after: ['b'] }] },
    b: { after: ['a'], catalogs: [{ name: 'x', after: [] }] },
  };
  expect(config(clusters)().clusters).toHaveLength(2);
});

import { expect, test } from 'vitest';
import { HOUR } from '../../lib/base/time.ts';
import { commandOn } from '../support/command.ts';
import { lockedCatalog } from './lock/locked.ts';
import { v1World } from './v1/world.ts';

const CRASH = 'container registry-server exited with code 1 (catalog 2 is broken: cannot load the catalog)';
const sentences = ({ message }) => message.split('. ');
const told = (world, event) => world.told.find((one) => one.event === event);

test.each([true, false])('a failed roll leads, with its time in another sentence (locked: %s)', async (locked) => {
  const world = await lockedCatalog({}, { locked });
  const digest = world.push('2', { behaviour: 'crash' });
  expect(sentences(await world.sync())[0]).toBe(`The roll failed: ${CRASH}`);
  expect(sentences(await world.sync())).toEqual([
    `The last roll failed: ${CRASH}`,
    'Push a working image',
    expect.stringMatching(/^The next try is at \S+Z, or at once on a new push$/),
    expect.stringContaining(`The tag has moved to ${digest.slice(7, 19)}`),
  ]);
});

test.each([
  [{ hold: 'audit' }, /^The catalog is not rolled, because it is on hold \(audit\)$/],
  [{ gate: 'manual' }, /^The catalog is not rolled, because its manual gate awaits an approval$/],
  [{ 'roll-after': '1h' }, /^The catalog is not rolled, because it waits out its rollAfter delay/],
  [{ mode: 'observe' }, /^The catalog is only observed/],
])('what holds a roll leads, and the digests follow: %j', async (annotations, cause) => {
  const world = await lockedCatalog(annotations);
  world.push('2');
  const [first, ...rest] = sentences(await world.sync());
  expect(first).toMatch(cause);
  expect(rest).toContainEqual(expect.stringMatching(/^The tag has moved to \w{12}, .* \w{12}/));
});

test('an outage comes before a hold, and before a check that failed', async () => {
  const world = await lockedCatalog({ hold: 'audit' }, { locked: false });
  world.push('2', { behaviour: 'crash' });
  await world.restart();
  world.push('3');
  const outage = `The catalog is not serving, because ${CRASH}`;
  expect(sentences(await world.sync()).slice(0, 2)).toEqual([
    outage,
    'The catalog is not rolled, because it is on hold (audit)',
  ]);
  await world.edit({ metadata: { annotations: { 'catalog-poller/interval': '5' } } });
  const record = await world.sync();
  expect(record.verdict).toBe('error');
  expect(record.message.split('. ')).toEqual([
    outage,
    expect.stringMatching(/^Correct the annotation.*write 5m$/),
    'The catalog is on hold (audit).',
  ]);
});

test('what catalogd says leads, and is said once', async () => {
  const world = await v1World();
  const ref = world.at(`sha256:${'0'.repeat(64)}`);
  world.cluster.create('clustercatalogs', {
    metadata: { name: 'lost' },
    spec: { source: { type: 'Image', image: { ref } } },
  });
  await world.cluster.request('PATCH', '/apis/olm.operatorframework.io/v1/clustercatalogs/main', {
    spec: { source: { image: { ref, pollIntervalMinutes: null } } },
  });
  await world.advance();
  const messages = Object.fromEntries((await world.pass()).records.map(({ name, message }) => [name, message]));
  expect(messages.lost).toMatch(/^The catalog is not serving, because catalogd says Retrying: /);
  expect(messages.main).toMatch(/^catalogd says Retrying: .*\. A restart of catalogd would leave the catalog nothing/);
  for (const message of Object.values(messages)) expect(message.match(/catalogd says/gi)).toHaveLength(1);
});

test('Events and notifications lead with the cause', async () => {
  const world = await lockedCatalog({ gate: 'manual' });
  const digest = world.push('2');
  await world.sync();
  await world.advance(2 * HOUR);
  await world.sync({}, { ...world.adapters(), notifier: { driftAfterMs: HOUR, send: (one) => world.told.push(one) } });
  const drift = world.cluster.list('events', 'olm').find(({ reason }) => reason === 'DriftDetected');
  expect(drift.message).toMatch(new RegExp(`^The tag has new content\\. .*${digest}`));
  expect(told(world, 'gate-held').message).toMatch(
    new RegExp(`^The catalog's gate makes the new content wait\\..*${digest}`),
  );
  expect(told(world, 'lasting-drift').message).toMatch(/^The catalog is not rolled, because .* Behind since \S+Z\.$/);
});

test("history marks an episode's error as past once it has rolled, and its JSON stays", async () => {
  const world = await lockedCatalog();
  const history = async (...args) =>
    (await commandOn(world, ['history', ...args], { KUBECONFIG: world.kubeconfigPath })).out;
  world.push('2', { behaviour: 'crash' });
  await world.sync();
  expect(await history()).toMatch(/ open +container registry-server exited/);
  world.push('3');
  await world.sync();
  expect(await history()).toMatch(/ rolled +before it rolled: container registry-server exited/);
  expect(JSON.parse(await history('-o', 'json')).items[0].lastError).toBe(`${CRASH}. Push a working image`);
});

test.each([
  [{ mode: 'observe' }, {}, 'annotate it with catalog-poller/mode=roll'],
  [
    { mode: undefined },
    { annotationsFor: () => [{ 'catalog-poller/mode': 'observe' }] },
    "the config file's rollNamespaces",
  ],
  [{}, { maxMode: 'observe' }, "set the cluster's mode to roll"],
])('an observed catalog with %j is told what keeps it so', async (annotations, options, advice) => {
  const world = await lockedCatalog(annotations, { locked: false });
  world.push('2');
  expect((await world.sync(options)).message).toContain(advice);
});

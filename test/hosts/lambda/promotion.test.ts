import { connect, createServer } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parseConfig } from '../../../lib/adapters/config/load.ts';
import { scheduleHandler } from '../../../lib/hosts/lambda/schedule.ts';
import { workerHandler } from '../../../lib/hosts/lambda/worker.ts';
import { DEAD_LETTERS, fakeAws, QUEUE } from '../../adapters/aws/fake-aws.ts';
import { fleetOf, MINUTE } from '../../reconcile/promotion/fleet.ts';
import { listen } from '../../scenarios/world/loopback.ts';
import { invocation } from './events.ts';

const PAIR = { staging: {}, prod: { after: ['staging'], soak: '10m' } };

async function stackOverPair() {
  const world = await fleetOf(PAIR);
  const aws = await fakeAws(world.clock);
  for (const [name, { kubeconfigText }] of Object.entries(world.worlds)) aws.secrets.set(name, kubeconfigText);
  const clusters = Object.entries(PAIR).map(([name, keys]) => ({ name, mode: 'roll', secret: name, ...keys }));
  const log = [];
  const host = {
    config: parseConfig(JSON.stringify({ clusters }), 'test'),
    env: { CATALOG_POLLER_QUEUE_URL: QUEUE, CATALOG_POLLER_DEAD_LETTER_URL: DEAD_LETTERS },
    clock: world.clock,
    write: (line) => log.push(JSON.parse(line)),
  };
  return { world, aws, host, log };
}

test('with nothing but ticks, a digest reaches the next cluster after its soak, each job on a new instance', async () => {
  const { world, aws, host, log } = await stackOverPair();
  const { clock } = world;
  const second = world.push('2');

  for (let left = 20; left > 0 && world.served('prod') === '1'; left--) {
    await world.advance(MINUTE - (clock.now() % MINUTE));
    await scheduleHandler(host)({ scheduledTime: new Date(clock.now()).toISOString() }, invocation());
    for (const record of aws.queues[QUEUE].splice(0)) await workerHandler(host)({ Records: [record] }, invocation());
  }

  expect(world.served('prod')).toBe('2');
  const served = log.find(({ servingDigest }) => servingDigest === second);
  const started = log.find(({ cluster, event }) => cluster === 'prod' && event === 'roll.step');
  const soaked = Date.parse(started.time) - Date.parse(served.time);
  expect(soaked).toBeGreaterThanOrEqual(10 * MINUTE);
  expect(soaked).toBeLessThan(12 * MINUTE);
});

test('a worker keeps no connection to an upstream that a job has read', async () => {
  const { world, aws, host, log } = await stackOverPair();
  const { cluster, kubeconfigText } = world.worlds.staging;
  const open = new Set();
  const relay = createServer((socket) => {
    open.add(socket);
    socket.on('close', () => open.delete(socket));
    // Unlike the cluster, it never closes an idle connection.
    socket.pipe(connect(Number(new URL(cluster.url).port), '127.0.0.1')).pipe(socket, { end: false });
    socket.on('end', () => socket.destroy());
  });
  onTestFinished(() => void relay.close());
  aws.secrets.set('staging', kubeconfigText.replace(cluster.url, `http://127.0.0.1:${await listen(relay)}`));
  world.push('2');

  const job = { kind: 'all', cluster: 'prod', trigger: 'manual' };
  await workerHandler(host)({ Records: [aws.record('prod', job)] }, invocation());

  expect(log).toContainEqual(expect.objectContaining({ waitingFor: expect.stringMatching(/^staging, which has yet/) }));
  await vi.waitFor(() => expect(open.size).toBe(0), { timeout: 10_000 });
});

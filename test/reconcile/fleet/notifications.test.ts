import { expect, onTestFinished, test } from 'vitest';
import { notifierFor, slackMessage } from '../../../lib/adapters/telemetry/notification.ts';
import { listenOnLoopback } from '../../../lib/demo/loopback.ts';
import { worldWith } from './catalogs.ts';

const HOUR = 3_600_000;

async function notifying() {
  const world = await worldWith('olm/a');
  const receiver = { status: 200, received: [] };
  const server = await listenOnLoopback(({ body }) => {
    if (receiver.status === 200) receiver.received.push(JSON.parse(body));
    return { entry: { status: 0 }, apply: () => ({ status: receiver.status }) };
  });
  onTestFinished(() => server.stop());
  const env = { CATALOG_POLLER_NOTIFY_URL: `${server.url}/secret-path` };
  const notifier = notifierFor({ format: 'json', driftAfter: HOUR }, env, world.clock);
  const pass = () => world.pass({}, { ...world.adapters(), notifier });
  return { world, receiver, pass, events: () => receiver.received.map(({ event }) => event) };
}

test('a failure, lasting drift and the roll are each told once an episode, by one of three pollers', async () => {
  const { world, receiver, pass, events } = await notifying();
  const passes = async (count) => {
    for (let turn = 0; turn < count; turn++) {
      await Promise.all([pass(), pass(), pass()]);
      await world.advance(HOUR / 2);
    }
  };
  world.push('2', 'crash');
  await passes(4);
  expect(events()).toEqual(['roll-failed', 'lasting-drift']);
  expect(receiver.received[0]).toMatchObject({ name: 'a', message: expect.stringContaining('exited with code 1') });

  world.push('3');
  await passes(2);
  expect(events()).toEqual(['roll-failed', 'lasting-drift', 'rolled']);
});

test('an undelivered notification is sent by a later pass, and its URL is never logged', async () => {
  const { world, receiver, pass, events } = await notifying();
  receiver.status = 500;
  world.push('2');
  expect((await pass()).records[0].action).toBe('rolled');
  expect(JSON.stringify(world.log)).toContain('the endpoint answered 500');
  expect(JSON.stringify(world.log)).not.toContain('secret-path');

  receiver.status = 200;
  await pass();
  await pass();
  expect(events()).toEqual(['rolled']);
});

test("a container's words can't ping a Slack channel", () => {
  const { text } = slackMessage({
    event: 'roll-failed',
    cluster: 'c',
    namespace: 'n',
    name: 'a',
    message: '<!channel> &',
  });
  expect(text).toBe('Catalog roll failed: n/a on c. &lt;!channel&gt; &amp;');
});

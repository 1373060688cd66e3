import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../../lib/base/time.ts';
import { NO_STATE_WRITES, teamOf } from '../controls/team.ts';

const PROD = { prod: {} };
const eventsOf = (notifications) => notifications.map(({ event }) => event);
const idsOf = (notifications) => new Set(notifications.map(({ id }) => id));

test.each([
  ['429 for 70 minutes', 429, 10 * MINUTE],
  ['500 for a day', 500, 3.4 * HOUR],
])('an endpoint that answers %s gets everything afterwards, once and in order', async (_, status, everyMs) => {
  const team = await teamOf(PROD);
  const { endpoint } = team;
  endpoint.answer = () => ({ status });
  team.push('2');
  await team.sync();
  await team.fail('prod');
  await team.checks(3, everyMs);
  await team.operator('prod', 'widget', { version: '2.0.0' });
  await team.checks(4, everyMs);
  expect(idsOf(endpoint.tried).size).toBe(1);

  endpoint.answer = () => undefined;
  await team.advance(15 * MINUTE);
  for (const _ of [1, 2]) await Promise.all([team.tick(), team.tick()]);
  expect(eventsOf(endpoint.told)).toEqual(['rolled', 'health-failed', 'health-recovered']);
  expect(idsOf(endpoint.told).size).toBe(3);
  expect(endpoint.told[0].id).toBe(endpoint.tried[0].id);
});

test.each([
  ['seconds', () => '1800'],
  ['a date', (now) => new Date(now + 30 * MINUTE).toUTCString()],
])('Retry-After in %s is honoured by later processes too', async (_, header) => {
  const team = await teamOf(PROD);
  const { endpoint } = team;
  endpoint.answer = () => ({ status: 429, headers: { 'retry-after': header(team.clock.now()) } });
  team.push('2');
  await team.sync();
  endpoint.answer = () => undefined;
  await team.checks(5, 5 * MINUTE);
  expect(endpoint.tried).toHaveLength(1);
  await team.checks(1, 6 * MINUTE);
  expect(eventsOf(endpoint.told)).toEqual(['rolled']);
});

test('an endpoint that answers after 3.5 s gets the message once, though another poller checks meanwhile', async () => {
  const team = await teamOf(PROD);
  team.endpoint.answer = async () => {
    team.endpoint.answer = () => undefined;
    await Promise.all([sleep(3500), team.sync()]);
  };
  team.push('2');
  await team.sync();
  await team.checks(3, 5 * MINUTE);
  expect(eventsOf(team.endpoint.tried)).toEqual(['rolled']);
});

test('a message whose answer is lost comes again with the same id', async () => {
  const team = await teamOf(PROD);
  team.endpoint.answer = () => (team.endpoint.tried.length === 1 ? 'lose-answer' : undefined);
  team.push('2');
  await team.checks(4);
  expect(eventsOf(team.endpoint.told)).toEqual(['rolled', 'rolled']);
  expect(idsOf(team.endpoint.told).size).toBe(1);
});

test("a poller that can't write state sends nothing, and leaves the message to one that can", async () => {
  const team = await teamOf(PROD);
  team.push('2');
  await team.withFile(PROD, 'sync');
  const kubeconfig = await team.worlds.prod.writeKubeconfig(team.cluster.addUser('poller', NO_STATE_WRITES));
  for (const _ of [1, 2]) await team.sync('prod', { prod: { kubeconfig } });
  expect(team.endpoint.tried).toEqual([]);
  await team.tick();
  expect(eventsOf(team.endpoint.told)).toEqual(['rolled']);
});

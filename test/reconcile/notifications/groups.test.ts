import { expect, test } from 'vitest';
import { notifierFor } from '../../../lib/adapters/telemetry/notification.ts';
import { HOUR, MINUTE, SECOND } from '../../../lib/base/time.ts';
import { endpointOn } from '../controls/team.ts';
import { worldWith } from '../fleet/catalogs.ts';

const MANY = 36;
const CONFLICT = { status: 409, body: { kind: 'Status', reason: 'Conflict', code: 409, message: 'modified' } };

async function notifying(count, format = 'json') {
  const world = await worldWith(...Array.from({ length: count }, (_, index) => `olm/c${index}`));
  const endpoint = await endpointOn(world.clock);
  const pass = (overrides = {}) => {
    const notifier = notifierFor({ format, driftAfter: HOUR }, endpoint.env, world.clock);
    return world.pass(overrides, { ...world.adapters(), notifier });
  };
  /** Leaves every catalog behind for long enough that the next pass announces it. */
  const fallBehind = async () => {
    world.push('2');
    await pass(OBSERVE);
    await world.advance(2 * HOUR);
  };
  return { ...world, endpoint, pass, fallBehind };
}

const OBSERVE = { maxMode: 'observe' };
const namesIn = (notifications) => notifications.flatMap((one) => one.catalogs ?? one).map(({ name }) => name);

test('one cause across many catalogs is one notification, which lists them all', async () => {
  const { endpoint, pass, fallBehind } = await notifying(MANY);
  await fallBehind();
  await pass(OBSERVE);
  await pass(OBSERVE);
  expect(endpoint.tried).toMatchObject([{ event: 'lasting-drift' }]);
  expect(new Set(namesIn(endpoint.tried)).size).toBe(MANY);
});

test('a group keeps its id and its catalogs when it is retried', async () => {
  const { endpoint, pass, fallBehind, advance } = await notifying(MANY);
  await fallBehind();
  endpoint.answer = () => (endpoint.tried.length < 3 ? { status: 503 } : undefined);
  for (const _ of [1, 2, 3, 4]) {
    await pass(OBSERVE);
    await advance(5 * MINUTE);
  }
  const [{ id }] = endpoint.tried;
  expect(endpoint.tried.map((one) => [one.id, one.catalogs.length])).toEqual(Array(3).fill([id, MANY]));
});

test('two pollers name each catalog once between them, and never use one id for two messages', async () => {
  const { endpoint, pass, fallBehind, cluster, advance } = await notifying(MANY);
  await fallBehind();
  // The first poller loses half of its claims, as it would to a rival's writes.
  cluster.intercept = ({ body, name }) =>
    JSON.stringify(body ?? '').includes('sending') && Number(name.at(-1)) % 2 ? CONFLICT : undefined;
  await pass(OBSERVE);
  expect(namesIn(endpoint.told)).toHaveLength(MANY / 2);
  cluster.intercept = undefined;
  // The rest have the same cause, and so are collected first.
  await advance(15 * MINUTE);
  for (const _ of [1, 2]) await Promise.all([pass(OBSERVE), pass(OBSERVE)]);

  expect(namesIn(endpoint.told)).toHaveLength(MANY);
  expect(new Set(namesIn(endpoint.told)).size).toBe(MANY);
  expect(new Set(endpoint.told.map(({ id }) => id)).size).toBe(endpoint.told.length);
});

test('a group is one Slack message, which counts its catalogs', async () => {
  const { endpoint, pass, fallBehind } = await notifying(12, 'slack');
  await fallBehind();
  await pass(OBSERVE);
  expect(endpoint.tried).toMatchObject([{ text: expect.stringMatching(/^Catalog is still behind: 12 catalogs/) }]);
});

test('three catalogs get a Slack message each, a second apart on the virtual clock', async () => {
  const { endpoint, pass, fallBehind } = await notifying(3, 'slack');
  await fallBehind();
  await pass(OBSERVE);
  const times = endpoint.tried.map(({ triedAt }) => triedAt - endpoint.tried[0].triedAt);
  expect(times).toEqual([0, SECOND, 2 * SECOND]);
});

test('rolls that fail one pass after another share a notification, once three have been announced', async () => {
  const { endpoint, pass, push, advance } = await notifying(12);
  push('2', 'crash');
  for (let index = 0; index < 12; index++) await pass({ due: ({ name }) => name === `c${index}` });
  await advance(16 * MINUTE);
  await pass(OBSERVE);
  const failed = endpoint.told.filter(({ event }) => event === 'roll-failed');
  expect(new Set(namesIn(failed)).size).toBe(12);
  expect(failed.map(({ catalogs }) => catalogs?.length ?? 1)).toEqual([1, 1, 1, 9]);
});

test('a group whose events differ in age is retried whole, so that a receiver which drops duplicates misses none', async () => {
  const { endpoint, pass, push, advance } = await notifying(12);
  push('2', 'crash');
  for (let index = 0; index < 12; index++) {
    await pass({ due: ({ name }) => name === `c${index}` });
    await advance(MINUTE);
  }
  const before = endpoint.tried.length;
  endpoint.answer = () => (endpoint.tried.length === before + 1 ? { status: 503 } : undefined);
  for (let minute = 0; minute < 20; minute++) {
    await pass({ due: () => false });
    await advance(MINUTE);
  }
  const tries = endpoint.tried.slice(before);
  expect(tries.map(({ id, catalogs }) => [id, catalogs?.length])).toEqual(Array(2).fill([tries[0].id, 9]));
});

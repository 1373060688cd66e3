test('credentials that expire while the catalog is in sync are announced after driftAfter, and then daily', async () => {
  const team = await teamOf({ prod: {} });
  await team.checks(1, HOUR);
  team.registry.intercept = () => ({ status: 401 });
  team.push('2');
  await team.checks(2, HOUR / 4);
  expect(team.told('check-failing')).toEqual([]);
  await team.checks(4, HOUR);
  expect(team.told('check-failing')).toMatchObject([{ message: expect.stringMatching(/Checks have failed since/) }]);
  await team.checks(3, 24 * HOUR);
  expect(team.told('check-failing')).toHaveLength(4);
});

test('short outages of the registry are not announced, however many there are', async () => {
  const team = await teamOf({ prod: {} });
  for (const _ of [1, 2, 3]) {
    team.registry.intercept = undefined;
    await team.checks(1, HOUR / 2);
    team.registry.intercept = () => ({ status: 401 });
    await team.checks(1, HOUR / 2);
  }
  expect(team.told('check-failing')).toEqual([]);
});

import { expect, test } from 'vitest';
import { HOUR } from '../../../lib/base/time.ts';
import { teamOf } from '../controls/team.ts';

const messages = (team) => team.told('lasting-drift').map(({ message }) => message);

test('a release that stays stuck is announced once a day, and the checks between write nothing', async () => {
  const team = await teamOf({ prod: { gate: 'manual' } });
  team.push('2');
  await team.checks(2, 2 * HOUR);
  team.cluster.requests.length = 0;
  await team.checks(5, 4 * HOUR);
  expect([messages(team).length, team.writes()]).toEqual([1, []]);
  await team.checks(13, 4 * HOUR);
  expect(messages(team)).toHaveLength(4);
});

test.each([
  ["the registry's", (team) => team.registry, /401|credential|log/i],
  ["the upstream cluster's", (team) => team.worlds.staging.cluster, /staging.*(401|credential|log)/i],
])('when %s credentials expire under a stuck release, that is announced, and again daily', async (_, server, cause) => {
  const team = await teamOf({ staging: { gate: 'manual' }, prod: { after: ['staging'] } });
  const ofProd = () => team.told('lasting-drift').filter(({ cluster }) => cluster === 'prod');
  team.push('2');
  await team.checks(2, 2 * HOUR);
  expect(ofProd()).toHaveLength(1);

  server(team).intercept = () => ({ status: 401 });
  await team.checks(2, HOUR);
  expect(ofProd().slice(1)).toMatchObject([{ message: expect.stringMatching(cause) }]);
  await team.checks(7, 24 * HOUR);
  expect(ofProd()).toHaveLength(9);
});

test('a roll that keeps failing is announced once for each cause, and then daily', async () => {
  const team = await teamOf({ prod: {} });
  team.push('2', { behaviour: 'crash' });
  await team.checks(6, 2 * HOUR);
  expect([team.told('roll-failed').length, messages(team).length]).toEqual([1, 1]);
  await team.checks(6, 8 * HOUR);
  expect([team.told('roll-failed').length, messages(team).length]).toEqual([1, 3]);
  team.push('3', { unpullable: true });
  await team.checks(3, HOUR);
  expect(team.told('roll-failed')).toHaveLength(2);
});

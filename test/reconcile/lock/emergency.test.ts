import { describe, expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../../lib/base/time.ts';
import { KINDS, NO_STATE_WRITES, teamOf } from '../controls/team.ts';

const PROD = { prod: {} };
const PAIR = { staging: {}, prod: { after: ['staging'], soak: '1h' } };

async function approveFix(team) {
  const digest = team.push('fix', {}, 'hotfix');
  const result = await team.withNoFile(undefined, 'approve', 'main', 'hotfix', '--now', '--reason', 'CVE-1');
  expect(result).toMatchObject({ status: 0, out: expect.stringContaining(digest) });
  return digest;
}

describe.each(KINDS)('on a locked %s', (_, kind) => {
  test.each([
    ['the sync that rolled it', async () => undefined],
    ['two pollers', (team) => Promise.all([team.sync(), team.sync()])],
    ['the loss of the state', (team) => team.deleteState()],
    [
      'the loss of the state, hours later',
      async (team) => {
        await team.advance(3 * HOUR);
        await team.deleteState();
      },
    ],
    ["a sync that can't write state", (team) => team.withNoFile(NO_STATE_WRITES, 'sync')],
  ])('a fix that is approved by its tag outlasts %s, until the next push', async (_, upset) => {
    const team = await teamOf(PROD, kind);
    team.push('2');
    await team.checks(1);
    await approveFix(team);
    await team.withFile(PROD, 'sync');
    expect(await team.serves()).toBe('fix');
    await upset(team);
    await team.checks(2, 2 * HOUR);
    expect(await team.serves()).toBe('fix');
    team.cluster.requests.length = 0;
    await team.checks(2, HOUR);
    expect(team.writes()).toEqual([]);

    team.push('3');
    await team.checks(1);
    expect(await team.serves()).toBe('3');
  });

  test("a fix stays when the sync that rolls it can't write state", async () => {
    const team = await teamOf(PROD, kind);
    await approveFix(team);
    await team.withNoFile(NO_STATE_WRITES, 'sync');
    await team.checks(3);
    expect(await team.serves()).toBe('fix');
  });

  test.each(['kept', 'deleted'])(
    'with after, a push from before the fix never replaces it (state %s)',
    async (state) => {
      const team = await teamOf(PAIR, kind);
      team.push('2');
      await team.checks(2);
      await approveFix(team);
      await team.sync();
      if (state === 'deleted') await team.deleteState();
      await team.checks(5, 20 * MINUTE);
      expect([await team.serves('staging'), await team.serves()]).toEqual(['2', 'fix']);

      team.push('3');
      await team.checks(2, 10 * MINUTE);
      expect(await team.serves()).toBe('fix');
      await team.checks(5, 20 * MINUTE);
      expect(await team.serves()).toBe('3');
    },
  );

  test('with after, an earlier push stays out when the state is lost after a later push', async () => {
    const team = await teamOf(PAIR, kind);
    team.push('2');
    await team.checks(2);
    await approveFix(team);
    await team.checks(5, 20 * MINUTE);
    team.push('3');
    await team.deleteState();
    await team.checks(2, 10 * MINUTE);
    expect(await team.serves()).toBe('fix');
  });

  test('with after, a fix that is pushed to the tag is not replaced by the push before it', async () => {
    const team = await teamOf(PAIR, kind);
    team.push('2');
    await team.checks(2);
    await team.withFile(PAIR, 'hold', 'main', '--cluster', 'staging');
    team.push('fix');
    await team.withNoFile(undefined, 'approve', 'main', 'latest', '--now', '--reason', 'CVE-1');
    await team.checks(5, 20 * MINUTE);
    expect([await team.serves('staging'), await team.serves()]).toEqual(['2', 'fix']);
  });

  test('an emergency that is over does not come back when the state is lost', async () => {
    const team = await teamOf(PROD, kind);
    await approveFix(team);
    await team.checks(1);
    team.push('2');
    await team.checks(2);
    await team.deleteState();
    team.cluster.requests.length = 0;
    await team.checks(2);
    expect(team.writes().filter(({ resource }) => resource !== 'configmaps')).toHaveLength(0);
    expect(await team.serves()).toBe('2');
  });

  test('a later approval ends the emergency', async () => {
    const team = await teamOf(PROD, kind);
    await approveFix(team);
    await team.checks(1);
    await team.withFile(PROD, 'approve', 'main', 'latest');
    await team.checks(2);
    expect(await team.serves()).toBe('1');
  });

  test('a later pin ends the emergency, so that unpin follows the tag', async () => {
    const team = await teamOf(PROD, kind);
    await approveFix(team);
    await team.checks(1);
    await team.withFile(PROD, 'pin', 'main', '--to', team.push('other', {}, 'other'));
    await team.withFile(PROD, 'unpin', 'main');
    await team.checks(2);
    expect(await team.serves()).toBe('1');
  });

  test('an emergency waits for a hold', async () => {
    const team = await teamOf(PROD, kind);
    await team.withFile(PROD, 'hold', '--all');
    await approveFix(team);
    expect(await team.sync()).toMatchObject({ heldBy: 'hold' });
    expect(await team.serves()).toBe('1');
  });

  test('the notification says who approved the fix and why, and not that the tag moved', async () => {
    const team = await teamOf(PROD, kind);
    await approveFix(team);
    await team.checks(2);
    const messages = team.endpoint.told.map(({ message }) => message);
    expect(messages).toEqual([expect.stringContaining('dana approved it as an emergency: CVE-1.')]);
    expect([...messages, ...team.events('DriftDetected').map(({ message }) => message)].join()).not.toMatch(
      /:latest|The tag has new/,
    );
  });

  test('an emergency does not wait for its own candidate that never starts', async () => {
    const team = await teamOf(PROD, kind);
    team.push('2', { behaviour: 'slow:99999' });
    await team.sync();
    await approveFix(team);
    await team.tick();
    expect(await team.serves()).toBe('fix');
  });
});

describe.each([
  ['never starts', 'crash'],
  ['is rolled back', 'crash-after:200'],
])('when a second fix %s', (_, behaviour) => {
  async function failedSecondFix() {
    const team = await teamOf(PROD);
    team.push('2');
    await team.checks(1);
    await approveFix(team);
    await team.checks(3, 10 * MINUTE);
    team.push('second', { behaviour }, 'second');
    await team.withNoFile(undefined, 'approve', 'main', 'second', '--now', '--reason', 'CVE-2');
    await team.checks(5, 2 * MINUTE);
    await team.checks(3, 20 * MINUTE);
    return team;
  }

  test('the first fix stays until the next push', async () => {
    const team = await failedSecondFix();
    expect(await team.serves()).toBe('fix');
    team.push('3');
    await team.checks(1);
    expect(await team.serves()).toBe('3');
  });

  test('a pin ends the emergency, so that unpin follows the tag', async () => {
    const team = await failedSecondFix();
    await team.withFile(PROD, 'pin', 'main', '--to', team.push('other', {}, 'other'));
    await team.withFile(PROD, 'unpin', 'main');
    await team.checks(2);
    expect(await team.serves()).toBe('2');
  });
});

describe('beside three catalogs whose candidates never start', () => {
  async function jam(team) {
    const tag = team.tag.replace(':latest', ':stuck');
    const image = team.tag.replace(':latest', `@${team.push('1', {}, 'stuck')}`);
    for (const name of ['x', 'y', 'z'])
      team.worlds.prod.addCatalog({ namespace: 'olm', name, image, annotations: { 'catalog-poller/follow': tag } });
    await team.advance(1000);
    team.push('stuck', { behaviour: 'slow:99999' }, 'stuck');
    await team.sync();
    expect(team.cluster.list('pods', 'olm')).toHaveLength(7);
  }

  test('an ordinary push queues, and an emergency rolls at the next tick', async () => {
    const team = await teamOf(PROD);
    await jam(team);
    team.push('2');
    await team.sync();
    expect(await team.serves()).toBe('1');
    await approveFix(team);
    await team.tick();
    expect(await team.serves()).toBe('fix');
  });

  test('a rollback does not queue', async () => {
    const team = await teamOf(PROD);
    team.push('2', { behaviour: 'crash-after:200' });
    await team.sync();
    await jam(team);
    expect(await team.serves()).toBe('2');
    await team.advance(4 * MINUTE);
    await team.tick();
    expect(await team.serves()).toBe('1');
  });
});

test('a pin ends an emergency approval whose digest has failed', async () => {
  const team = await teamOf({ prod: { gate: 'manual' } });
  const bad = team.push('bad', { behaviour: 'crash' }, 'hotfix');
  await team.withNoFile(undefined, 'approve', 'main', 'hotfix', '--now', '--reason', 'CVE-1');
  await team.checks(3);
  for (const command of ['pin', 'unpin']) {
    expect(await team.withNoFile(undefined, command, 'main')).toMatchObject({ status: 0 });
    await team.checks(1);
  }
  await team.advance(3 * HOUR);
  expect(await team.sync()).toMatchObject({ action: 'none', target: expect.not.stringContaining(bad) });
});

test('a pin warns that it ends an emergency approval that a hold has kept waiting, and a later pin does not', async () => {
  const team = await teamOf(PROD);
  await team.checks(1);
  const second = team.push('2');
  await team.checks(1);
  await team.withNoFile(undefined, 'hold', 'main', '--reason', 'audit');
  const fix = await approveFix(team);
  await team.checks(1);

  const first = await team.withNoFile(undefined, 'pin', 'main', '--to', 'previous');
  expect(first).toMatchObject({ status: 0 });
  expect(first.err).toContain(`The pin ends the emergency approval of ${fix.slice(7, 19)}, which has not rolled.`);
  await team.checks(1);
  const later = await team.withNoFile(undefined, 'pin', 'main', '--to', second);
  expect(later).toMatchObject({ status: 0, err: expect.not.stringContaining('emergency approval') });
});

import { describe, expect, test } from 'vitest';
import { KINDS, NO_STATE_WRITES, teamOf } from './team.ts';

const PROD = { prod: {} };

describe.each(KINDS)('a %s', (_, kind) => {
  test.each([
    ['an administrator', undefined],
    ["an account that can't write state", NO_STATE_WRITES],
  ])('is locked, pinned, unpinned and unlocked by %s, with no poller', async (_, rules) => {
    const team = await teamOf(PROD, { ...kind, unlocked: ['prod'], checked: false });
    const run = async (verb, ...args) => {
      const { status, err } = await team.withNoFile(rules, verb, 'main', ...args);
      expect(status, err).toBe(0);
      expect(team.annotation('request')).toBeUndefined();
      return [team.image().split('@').at(-1), await team.serves()];
    };
    expect(await run('lock')).toEqual([team.first, '1']);
    const second = team.push('2', {}, 'other');
    expect(await run('pin', '--to', second)).toEqual([second, '2']);
    team.push('3');
    expect(await run('unpin')).toEqual([second, '2']);
    expect(await run('unlock')).toEqual([team.tag, '3']);
    expect(team.annotation('controls')).toBeUndefined();
    const pods = team.cluster.list('pods', 'olm').filter(({ metadata }) => !metadata.deletionTimestamp);
    expect(pods).toHaveLength(kind.v1 ? 0 : 1);
  });

  test.each([
    ['an administrator', undefined],
    ["an account that can't write state", NO_STATE_WRITES],
  ])('is pinned to a broken image by %s only with --force', async (_, rules) => {
    const team = await teamOf(PROD, kind);
    const broken = team.push('2', { behaviour: 'crash' }, 'other');
    const pin = (...flags) => team.withNoFile(rules, 'pin', 'main', '--to', broken, ...flags);
    expect(await pin()).toMatchObject({ status: 2, err: expect.stringContaining('--force') });
    await team.checks(2);
    expect([await team.serves(), team.annotation('pinned')]).toEqual(['1', undefined]);
    expect(team.image()).toContain(team.first);

    expect(await pin('--force')).toMatchObject({ status: 0, err: expect.stringContaining('warning') });
    await team.checks(3);
    expect(team.image()).toContain(broken);
  });

  test('keeps its gate through unlock, with no file', async () => {
    const team = await teamOf({ prod: { gate: 'manual' } }, kind);
    await team.annotate('mode', 'roll');
    expect(await team.withNoFile(undefined, 'unlock', 'main')).toMatchObject({ status: 0 });
    team.push('2');
    expect((await team.withNoFile(undefined, 'sync', '-o', 'json')).items).toMatchObject([{ heldBy: 'gate' }]);
  });

  test.each(['a command', 'an annotation'])('passes a hold when %s pins it, and says so', async (how) => {
    const team = await teamOf(PROD, kind);
    const second = team.push('2', {}, 'other');
    await team.withFile(PROD, 'hold', 'main', '--reason', 'freeze');
    const pin = (...flags) => team.withFile(PROD, 'pin', 'main', '--to', second, ...flags);
    if (how === 'an annotation') {
      const [{ change }] = (await pin('--dry-run', '-o', 'json')).items;
      await team.annotate('pinned', change.metadata.annotations['catalog-poller/pinned']);
    }
    const { err } = await (how === 'a command' ? pin() : team.withFile(PROD, 'sync'));
    await team.checks(2);
    expect(await team.serves()).toBe('2');
    expect(err).toMatch(/went past a hold.*freeze/);
    if (!kind.v1)
      expect(team.events('Pinned')).toMatchObject([{ message: expect.stringMatching(/went past a hold.*freeze/) }]);
    expect(team.told('bypassed')).toEqual([]);
  });

  /** The command's connection dies for good right after it has written its request. */
  async function killedPin(team, digest) {
    team.cluster.intercept = ({ user }) =>
      user === 'dana' && team.annotation('request') ? { status: 401 } : undefined;
    expect(await team.withNoFile(undefined, 'pin', 'main', '--to', digest)).toMatchObject({ status: 2 });
    team.cluster.intercept = undefined;
    expect(team.annotation('request')).toContain(digest);
  }

  test('gets the pin of a command that was killed, at the next tick', async () => {
    const team = await teamOf(PROD, kind);
    await killedPin(team, team.push('2', {}, 'other'));
    await team.advance(15_000);
    await Promise.all([team.tick(), team.tick()]);
    expect([await team.serves(), team.annotation('request')]).toEqual(['2', undefined]);
  });

  test.each(['unpin', 'pin'])('drops a killed pin after a later %s that leaves the image alone', async (verb) => {
    const team = await teamOf(PROD, kind);
    await killedPin(team, team.push('2', {}, 'other'));
    expect(await team.withFile(PROD, verb, 'main')).toMatchObject({ status: 0 });
    await team.checks(2);
    expect([await team.serves(), team.annotation('request')]).toEqual(['1', undefined]);
  });

  test('keeps a killed pin after a lock that changes nothing', async () => {
    const team = await teamOf(PROD, kind);
    await killedPin(team, team.push('2', {}, 'other'));
    expect(await team.withFile(PROD, 'lock', 'main')).toMatchObject({ status: 0 });
    await team.checks(2);
    expect(await team.serves()).toBe('2');
  });

  test('stays locked behind its gate when lock follows a killed unlock', async () => {
    const gated = { prod: { gate: 'manual' } };
    const team = await teamOf(gated, kind);
    team.push('2');
    team.cluster.intercept = ({ user }) =>
      user === 'dana' && team.annotation('request') ? { status: 401 } : undefined;
    expect(await team.withNoFile(undefined, 'unlock', 'main')).toMatchObject({ status: 2 });
    team.cluster.intercept = undefined;
    expect(await team.withFile(gated, 'lock', 'main')).toMatchObject({ status: 0 });
    await team.checks(2);
    expect([await team.serves(), team.annotation('follow')]).toEqual(['1', team.tag]);
  });

  test.each([
    ['an emergency', ['approve', 'main'], ['--now', '--reason', 'fix']],
    ['another pin', ['pin', 'main', '--to'], []],
  ])('takes %s at once, although a killed pin waits for an image that never starts', async (_, verb, flags) => {
    const team = await teamOf(PROD, kind);
    await killedPin(team, team.push('2', { behaviour: 'slow:99999' }, 'other'));
    await team.advance(15_000);
    if (!kind.v1) await team.tick();
    expect(await team.withFile(PROD, ...verb, team.push('fix', {}, 'hotfix'), ...flags)).toMatchObject({ status: 0 });
    await team.tick();
    expect(await team.serves()).toBe('fix');
    await team.checks(3);
    expect(await team.serves()).toBe('fix');
  });
});

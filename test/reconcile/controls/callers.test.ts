import { describe, expect, test } from 'vitest';
import { HOUR } from '../../../lib/base/time.ts';
import { KINDS, NO_STATE_WRITES, teamOf } from './team.ts';

const GUARDED = { staging: {}, prod: { after: ['staging'], soak: '10m', gate: 'manual' } };
const OLD = { staging: {}, prod: {} };
const SYNC = ['sync', '-o', 'json'];
const NAMESPACE_ADMIN = [{ namespaces: ['olm'] }, { resources: ['clustercatalogs', 'selfsubjectreviews'] }];

describe.each(KINDS)('a locked %s', (_, kind) => {
  const laptops = [
    ['an old config file', (team) => team.withFile(OLD, ...SYNC, '--cluster', 'prod')],
    ['a file with no upstream cluster', (team) => team.withFile({ prod: {} }, ...SYNC)],
    ['no config file', (team) => team.withNoFile(undefined, ...SYNC)],
    [
      'no right to read state',
      (team) => team.withNoFile(NAMESPACE_ADMIN, ...SYNC, kind.v1 ? 'clustercatalog/main' : 'olm/main'),
    ],
    ['no right to write state', (team) => team.withNoFile(NO_STATE_WRITES, ...SYNC)],
    ['another state namespace', (team) => team.withNoFile(undefined, ...SYNC, '--state-namespace', 'default')],
  ];

  describe.each(laptops)('and a sync with %s', (_, laptop) => {
    test.each(['kept', 'deleted'])('stays behind its gate and a failing upstream (state %s)', async (state) => {
      const team = await teamOf(GUARDED, kind);
      const controls = team.annotation('controls');
      team.push('2');
      await team.sync('staging');
      if (!kind.v1) await team.fail('staging');
      await team.checks(1);
      if (state === 'deleted') await team.deleteState();

      // The first run must not record anything that lets the second one through.
      for (const _ of [1, 2]) {
        const { status, items } = await laptop(team);
        expect(items).toHaveLength(1);
        expect(status, items[0].message).not.toBe(0);
      }
      expect(await team.serves()).toBe('1');
      expect(JSON.parse(team.annotation('controls'))).toEqual(JSON.parse(controls));
      expect(await team.sync()).toMatchObject({ action: 'held' });
      expect(team.told('controls-changed')).toEqual([]);
    });

    test('obeys hold --all', async () => {
      const team = await teamOf({ staging: {}, prod: {} }, kind);
      await team.withFile(OLD, 'hold', '--all', '--reason', 'freeze');
      team.push('2');
      const { items } = await laptop(team);
      expect(await team.serves()).toBe('1');
      expect(items[0].heldBy ?? items[0].unchecked).toMatch(/^(hold|controls)$/);
    });
  });

  test("a caller that can't read the recorded state exits 2 and writes nothing", async () => {
    const team = await teamOf({ prod: {} }, kind);
    team.push('2');
    team.cluster.requests.length = 0;
    expect(await laptops[3][1](team)).toMatchObject({ status: 2, items: [{ unchecked: 'controls' }] });
    expect(team.writes()).toEqual([]);
  });

  test('a caller that lacks an upstream cluster exits 2, even for an approved digest', async () => {
    const team = await teamOf(GUARDED, kind);
    await team.withFile(GUARDED, 'approve', 'main', team.push('2'), '--cluster', 'prod');
    for (const result of [await team.withFile({ prod: {} }, ...SYNC), await team.withNoFile(undefined, ...SYNC)])
      expect(result).toMatchObject({ status: 2, items: [{ unchecked: 'after' }] });
    expect(await team.serves()).toBe('1');
  });

  test.each([
    ['gate manual', { gate: 'manual' }],
    ['rollAfter 2h', { rollAfter: '2h' }],
    ['a hold (audit)', { catalogs: [{ name: 'main', hold: 'audit' }] }],
    ['mode observe', { catalogs: [{ name: 'main', mode: 'observe' }] }],
    ['mode ignore', { catalogs: [{ name: 'main', mode: 'ignore' }] }],
  ])('a looser file obeys %s and says so, though the state was deleted', async (named, controls) => {
    const team = await teamOf({ prod: controls }, kind);
    team.push('2');
    await team.deleteState();
    const { out, err } = await team.withFile({ prod: {} }, 'sync');
    expect(await team.serves()).toBe('1');
    expect(out + err).toContain(named);
  });

  test('any sync may tighten the controls, and a caller with no file then obeys them', async () => {
    const team = await teamOf({ prod: {} }, kind);
    await team.withFile({ prod: { gate: 'manual' } }, 'sync');
    team.push('2');
    expect((await team.withNoFile(undefined, ...SYNC)).items).toMatchObject([{ heldBy: 'gate' }]);
  });

  test('an old file cannot approve a digest', async () => {
    const team = await teamOf({ prod: { gate: 'manual' } }, kind);
    const old = { prod: { gate: 'manual', catalogs: [{ name: 'main', approved: team.push('2') }] } };
    expect((await team.withFile(old, ...SYNC)).items).toMatchObject([{ heldBy: 'gate' }]);
    expect(await team.serves()).toBe('1');
  });

  test('idle passes write nothing, whoever makes them', async () => {
    const team = await teamOf(GUARDED, kind);
    await team.checks(3, HOUR);
    team.cluster.requests.length = 0;
    for (const [, laptop] of laptops) {
      await laptop(team);
      await team.checks(1, HOUR);
    }
    expect(team.writes().map(({ method, path }) => `${method} ${path}`)).toEqual([]);
  });
});

describe.each(KINDS)('a %s that is not locked', (_, kind) => {
  async function polled(prod) {
    const team = await teamOf({ prod }, { ...kind, unlocked: ['prod'], checked: false });
    const poll = kind.v1
      ? { source: { image: { pollIntervalMinutes: 240 } } }
      : { updateStrategy: { registryPoll: { interval: '240m' } } };
    await team.annotate('mode', null);
    await team.edit({ spec: poll });
    await team.checks(1);
    return team;
  }

  test.each([
    ['its own', { catalogs: [{ name: 'main', mode: 'ignore' }] }, 'ignore'],
    ["its cluster's", { mode: 'observe' }, 'observe'],
  ])('keeps %s mode when --config is forgotten', async (_, prod, mode) => {
    const team = await polled(prod);
    team.push('2');
    for (const _ of [1, 2]) expect((await team.withNoFile(undefined, ...SYNC)).items).toMatchObject([{ mode }]);
    expect(await team.serves()).toBe('1');
  });

  test.each([
    ['an administrator', undefined, /observe/],
    ["an account that can't read state", NAMESPACE_ADMIN, /--force/],
  ])("keeps OLM's poll on an observed cluster when %s runs adopt with no file", async (_, rules, why) => {
    const team = await polled({ mode: 'observe' });
    const { spec } = team.catalog();
    const result = await team.withNoFile(rules, 'adopt', kind.v1 ? 'clustercatalog/main' : 'olm/main');
    expect(result).toMatchObject({ status: 2, err: expect.stringMatching(why) });
    expect(team.catalog().spec).toEqual(spec);
  });

  test('carries the recorded gate into its lock, when lock has no file', async () => {
    const team = await teamOf({ prod: { gate: 'manual' } }, { ...kind, unlocked: ['prod'] });
    expect(await team.withNoFile(undefined, 'lock', 'main')).toMatchObject({ status: 0 });
    await team.deleteState();
    team.push('2');
    expect((await team.withNoFile(undefined, ...SYNC)).items).toMatchObject([{ heldBy: 'gate' }]);
  });
});

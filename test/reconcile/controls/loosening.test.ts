import { describe, expect, test } from 'vitest';
import { parseConfig } from '../../../lib/adapters/config/load.ts';
import { catalogOf } from '../../../lib/demo/operator-catalog.ts';
import { connect } from '../../../lib/hosts/cli/connect.ts';
import { workerHandler } from '../../../lib/hosts/lambda/worker.ts';
import { DEAD_LETTERS, fakeAws, QUEUE } from '../../adapters/aws/fake-aws.ts';
import { RARELY } from '../../hosts/daemon/daemon-process.ts';
import { daemonOn } from '../../hosts/daemon/on-fleet.ts';
import { invocation } from '../../hosts/lambda/events.ts';
import { temporaryFile } from '../../support/command.ts';
import { KINDS, NO_STATE_WRITES, teamOf } from './team.ts';

const GATED = { prod: { gate: 'manual' } };
const OPEN = { prod: {} };
const REPLACE = ['sync', '--replace-controls', '--log-format', 'json', '-o', 'json'];

const linesOf = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
const noticesIn = (log) => log.filter(({ notice }) => notice === 'controls-changed');

async function daemon(team, flags) {
  const fleet = connect({ schedule: RARELY[1], ...flags }, team.endpoint.env, team.clock);
  const { log, stop } = await daemonOn({ fleet, clock: team.clock });
  await stop();
  return log;
}

const CALLERS = {
  'the daemon': async (team) => daemon(team, { config: await temporaryFile('fleet.json', team.textOf(OPEN)) }),
  async Lambda(team) {
    const aws = await fakeAws(team.clock);
    aws.secrets.set('prod', team.worlds.prod.kubeconfigText);
    const text = JSON.stringify({
      clusters: [{ name: 'prod', mode: 'roll', secret: 'prod' }],
      notifications: { format: 'json' },
    });
    const log = [];
    const host = {
      config: parseConfig(text, 'test'),
      env: { CATALOG_POLLER_QUEUE_URL: QUEUE, CATALOG_POLLER_DEAD_LETTER_URL: DEAD_LETTERS, ...team.endpoint.env },
      clock: team.clock,
      write: (line) => log.push(JSON.parse(line)),
    };
    const job = { kind: 'all', cluster: 'prod', trigger: 'manual' };
    await workerHandler(host)({ Records: [aws.record('prod', job)] }, invocation());
    return log;
  },
  async 'sync --replace-controls'(team) {
    const { err } = await team.withFile(OPEN, ...REPLACE);
    return linesOf(err);
  },
};

describe.each(KINDS)('a %s', (_, kind) => {
  describe.each([
    ['locked', []],
    ['not locked', ['prod']],
  ])('that is %s', (_, unlocked) => {
    test.each(Object.keys(CALLERS))('loses its gate to %s, which is announced once', async (name) => {
      const team = await teamOf(GATED, { ...kind, unlocked });
      team.push('2');
      const log = await CALLERS[name](team);
      await team.advance(60_000);
      await team.sync('prod', OPEN);

      const announced = [{ message: expect.stringContaining('gate manual') }];
      expect(await team.serves()).toBe('2');
      expect(noticesIn(log)).toMatchObject(announced);
      expect(team.events('ControlsChanged')).toMatchObject(kind.v1 ? [] : announced);
      expect(team.told('controls-changed')).toMatchObject(announced);

      team.push('3');
      await team.withNoFile(undefined, 'sync');
      expect(await team.serves()).toBe('3');
    });
  });

  test.each([
    ['a daemon with no file', (team) => daemon(team, { kubeconfig: team.worlds.prod.kubeconfigPath })],
    ['--replace-controls with no file', (team) => team.withNoFile(undefined, 'sync', '--replace-controls')],
    ['a dry run of --replace-controls', (team) => team.withFile(OPEN, 'sync', '--replace-controls', '--dry-run')],
  ])('keeps its gate after %s', async (_, caller) => {
    const team = await teamOf(GATED, kind);
    team.push('2');
    await caller(team);
    expect((await team.withFile(OPEN, 'sync', '-o', 'json')).items).toMatchObject([{ heldBy: 'gate' }]);
    await team.sync();
    expect(team.told('controls-changed')).toEqual([]);
  });

  test.each(['kept', 'deleted'])(
    'is loosened by two pollers at once, with one announcement (state %s)',
    async (state) => {
      const team = await teamOf(GATED, kind);
      if (state === 'deleted') await team.deleteState();
      for (const _ of [1, 2]) await Promise.all([team.sync('prod', OPEN), team.sync('prod', OPEN)]);
      expect(team.told('controls-changed')).toHaveLength(1);
      expect(team.annotation('controls')).not.toContain('gate');
    },
  );

  test("is not loosened in silence by a caller that can't write state", async () => {
    const team = await teamOf(GATED, kind);
    const kubeconfig = await team.worlds.prod.writeKubeconfig(team.cluster.addUser('dana', NO_STATE_WRITES));
    team.push('2');
    const { err } = await team.withFile({ prod: { kubeconfig } }, ...REPLACE);
    expect(noticesIn(linesOf(err))).toHaveLength(1);
    await team.advance(60_000);
    await team.withFile({ prod: { kubeconfig } }, ...REPLACE);
    expect(team.annotation('controls')).not.toContain('gate');
    expect(team.events('ControlsChanged')).toHaveLength(kind.v1 ? 0 : 1);
  });

  test('announces a loosening that a state restored from a backup knows nothing of', async () => {
    const team = await teamOf(OPEN, kind);
    const backup = team.states().map(({ metadata: { name }, data }) => ({ name, data: { ...data } }));
    await team.sync('prod', GATED);
    for (const { name, data } of backup)
      await team.cluster.request('PATCH', `/api/v1/namespaces/catalog-poller/configmaps/${name}`, { data });
    await team.checks(2);
    expect(team.told('controls-changed')).toMatchObject([{ message: expect.stringContaining('gate') }]);
  });

  test('announces once, though the poller may not update the annotation', async () => {
    const team = await teamOf(GATED, kind);
    const rules = [{ verbs: ['get', 'list'] }, { resources: ['configmaps', 'events'] }];
    const kubeconfig = await team.worlds.prod.writeKubeconfig(team.cluster.addUser('poller', rules));
    for (const _ of [1, 2, 3]) {
      await team.sync('prod', { prod: { kubeconfig } });
      await team.advance(60_000);
    }
    expect(team.told('controls-changed')).toHaveLength(1);
  });

  test('whose state namespace is replaced announces that once', async () => {
    const team = await teamOf(GATED, kind);
    team.cluster.create('configmaps', { metadata: { namespace: 'elsewhere', name: 'other' } });
    for (const _ of [1, 2]) await team.sync('prod', { prod: { gate: 'manual', stateNamespace: 'elsewhere' } });
    expect(JSON.parse(team.annotation('controls'))).toEqual({ gate: 'manual', stateNamespace: 'elsewhere' });
    expect(team.told('controls-changed')).toMatchObject([{ message: expect.stringContaining('state namespace') }]);
  });
});

describe('a failing cluster that is renamed out of a pattern in after', () => {
  const prod = { after: ['staging-*'], soak: '10m' };
  const RENAMED = { 'staging-a': {}, 'qa-b': { on: 'staging-b' }, prod };

  async function failing() {
    const team = await teamOf({ 'staging-a': {}, 'staging-b': {}, prod });
    team.push('2', catalogOf({ widget: ['1.0.0', '2.0.0'] }));
    await team.checks(1);
    await team.operator('staging-a', 'widget', { version: '2.0.0' });
    await team.fail('staging-b');
    await team.checks(4, 5 * 60_000);
    return team;
  }

  test('still stops a sync, which names it', async () => {
    const team = await failing();
    expect(await team.withFile(RENAMED, 'sync', '--cluster', 'prod', '-o', 'json')).toMatchObject({
      status: 2,
      items: [{ unchecked: 'after', waitingFor: expect.stringContaining('staging-b') }],
    });
    expect(await team.serves()).toBe('1');
  });

  test('is announced by the poller', async () => {
    const team = await failing();
    for (const _ of [1, 2]) await team.sync('prod', RENAMED);
    expect(team.told('controls-changed')).toMatchObject([{ message: expect.stringContaining('after staging-b') }]);
  });
});

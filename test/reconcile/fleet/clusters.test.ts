import { expect, test } from 'vitest';
import { parseConfig } from '../../../lib/adapters/config/load.ts';
import { Fleet } from '../../../lib/reconcile/fleet.ts';
import { takeDown } from '../../scenarios/world/loopback.ts';
import { command, temporaryFile } from '../../support/command.ts';
import { worldWith } from './catalogs.ts';

const configFile = (...clusters) => temporaryFile('fleet.json', JSON.stringify({ clusters }));
const names = (items) => items.map(({ cluster, namespace, name }) => `${cluster} ${namespace}/${name}`);

test("a cluster's mode caps its catalogs', and drift is still recorded", async () => {
  const world = await worldWith('olm/a');
  world.push('2');
  const config = await configFile({ name: 'prod', mode: 'observe', kubeconfig: world.kubeconfigPath });

  const { status, items } = await command(['sync', '--config', config, '-o', 'json']);

  expect(status).toBe(1);
  expect(items).toMatchObject([
    { mode: 'observe', verdict: 'drifted', action: 'none', driftSince: expect.any(String) },
  ]);
  expect(world.cluster.list('pods', 'olm')).toHaveLength(1);
});

test('selectors choose catalogs, and -n never widens them', async () => {
  const world = await worldWith('olm/team-a', 'olm/team-b', 'olm/other', 'tenant/team-c');
  const selectors = { namespaces: ['olm'], names: ['team-*'], excludeNames: ['*-b'] };
  const env = { ...world.env, CATALOG_POLLER_CONFIG: await configFile({ name: 'prod', mode: 'roll', ...selectors }) };

  expect(names((await command(['status', '-o', 'json'], env)).items)).toEqual(['prod olm/team-a']);
  expect((await command(['status', '-n', 'tenant', '-o', 'json'], env)).items).toEqual([]);
});

test('a cluster that is down is named, and the others are still reported', async () => {
  const [up, down] = await Promise.all([worldWith('olm/a'), worldWith()]);
  await takeDown(down.cluster);
  const config = await configFile(
    { name: 'down', mode: 'roll', kubeconfig: down.kubeconfigPath },
    { name: 'up', mode: 'roll', kubeconfig: up.kubeconfigPath },
  );

  const all = await command(['status', '--config', config]);
  expect(all).toMatchObject({ status: 2, err: expect.stringMatching(/^error: down: Can't reach the cluster.*\n$/) });
  expect(all.out).toMatch(/^CLUSTER .*\nup +olm +a /);
  expect((await command(['status', '--config', config, '--cluster', 'up'])).status).toBe(0);
  expect((await command(['status', '--config', config, '--cluster', 'upp'])).err).toContain('Pick from down, up');
});

test('a push job checks only the catalogs that it names', async () => {
  const world = await worldWith('olm/a');
  const fleet = new Fleet(parseConfig('clusters: [{ name: c, mode: roll }]', 'f'), world.env, world.clock);
  const run = async (repository) => {
    const hints = [{ registry: null, repository, tag: 'latest' }];
    const job = { kind: 'push', cluster: 'c', trigger: 'webhook:generic', hints, notBefore: 0 };
    return names((await fleet.run(job, { report() {}, waitUntil: 0 })).records);
  };

  expect(await run('unrelated')).toEqual([]);
  expect(world.registry.requests).toEqual([]);
  expect(await run('index')).toEqual(['c olm/a']);
});

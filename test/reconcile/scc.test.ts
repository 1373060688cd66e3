import { expect, test, vi } from 'vitest';
import { systemClock } from '../../lib/base/clock.ts';
import { runProgram } from '../../lib/hosts/cli/program.ts';
import { commandOn } from '../support/command.ts';
import { shippedRules } from '../support/roles.ts';
import { controlled, V2 } from '../tools/spec-edits/world.ts';

const NAMESPACE = 'openshift-marketplace';
const POLLER = 'system:serviceaccount:catalog-poller:catalog-poller';
const ROLL = ['roll-binding.yaml', 'lock-binding.yaml'];
const ANYUID = [...ROLL, 'anyuid-binding.yaml'];
const WAYS_OUT = new RegExp(
  `catalog-poller-anyuid .*-n ${NAMESPACE} .*anyuid-binding.yaml.*grpcPodConfig.securityContextConfig: restricted`,
);

async function openShift(files = ROLL, annotations = {}) {
  const catalog = { namespace: NAMESPACE, annotations: { 'catalog-poller/mode': 'roll', ...annotations } };
  const world = await controlled({ sccs: true, catalog });
  world.cluster.create('namespaces', { metadata: { name: 'catalog-poller' } });
  let token = '';
  const bind = (applied) => {
    token = world.cluster.addUser(POLLER, shippedRules(NAMESPACE, ...applied));
  };
  bind(files);
  return {
    ...world,
    bind,
    sync: async (overrides = {}) => (await world.pass(overrides, world.adapters({ token }))).records[0],
    sccs: () => world.cluster.list('pods', NAMESPACE).map(({ metadata }) => metadata.annotations['openshift.io/scc']),
    async restrict() {
      await world.edit({ spec: { grpcPodConfig: { securityContextConfig: 'restricted' } } });
      await world.served();
    },
    async runAs(rules, ...args) {
      const KUBECONFIG = await world.writeKubeconfig(world.cluster.addUser('person', rules));
      return commandOn(world, [...args, 'a', '-n', NAMESPACE], { KUBECONFIG });
    },
  };
}

test.each(['adopt', 'lock'])(
  'after %s, a roll is refused with both ways out, until the role is bound',
  async (verb) => {
    const world = await openShift();
    await world.run(verb);
    await world.served();
    world.push(V2);
    const before = world.writes(/pods/).length;
    expect(await world.sync()).toMatchObject({ failure: 'admission', message: expect.stringMatching(WAYS_OUT) });
    expect(world.writes(/pods/)).toHaveLength(before);

    world.bind(ANYUID);
    expect(await world.sync()).toMatchObject({ action: 'rolled' });
    expect([await world.served(), world.sccs()]).toEqual([['2'], ['anyuid']]);
  },
);

test('a restricted catalog rolls without the role, and gets no warning', async () => {
  const world = await openShift();
  await world.restrict();
  expect((await world.run('adopt')).err).not.toContain('poll off');
  world.push(V2);
  expect(await world.sync()).toMatchObject({ action: 'rolled' });
  expect([await world.served(), world.sccs()]).toEqual([['2'], ['restricted-v2']]);
});

test('a change of labels that is refused names both ways out too, and the old pod serves on', async () => {
  const world = await openShift(ANYUID);
  world.push(V2);
  await world.sync({ waitUntil: world.clock.now() });
  await world.advance(1000);
  world.bind(ROLL);
  expect(await world.sync()).toMatchObject({ failure: 'admission', message: expect.stringMatching(WAYS_OUT) });
  expect(world.writes(/pods/).filter(({ status }) => status === 403)).toMatchObject([{ verb: 'patch' }]);
  expect([await world.served(), world.sccs()]).toEqual([['1'], ['anyuid']]);
});

test.each(['adopt', 'lock'])("%s warns an administrator once, while OLM's poll is still on", async (verb) => {
  const world = await openShift();
  const warnings = [];
  const err = (text) => WAYS_OUT.test(text) && warnings.push([text, 'updateStrategy' in world.get().spec]);
  const spies = ['now', 'sleep'].map((name) => vi.spyOn(systemClock, name).mockImplementation(world.clock[name]));
  const status = await runProgram([verb, 'a'], { env: { KUBECONFIG: world.kubeconfigPath }, out() {}, err });
  for (const spy of spies) spy.mockRestore();
  expect(warnings).toEqual([[expect.stringMatching(/^warning: .*nothing will update the catalog.*may not use/), true]]);
  expect([status, world.get().spec.updateStrategy]).toEqual([0, undefined]);
});

test.each([
  ['the poller has the role', (world) => world.bind(ANYUID)],
  ["the pod's account may use the SCC", (world) => world.cluster.addUser(`system:serviceaccount:${NAMESPACE}:a`)],
  [
    'no candidate is used',
    (world) => world.edit({ metadata: { annotations: { 'catalog-poller/strategy': 'recreate' } } }),
  ],
])('a dry run shows the warning, but not once %s', async (_, mend) => {
  const world = await openShift();
  const warnings = async () => (await world.run('adopt', '--dry-run', '-o', 'json')).items[0].warnings.join('\n');
  expect(await warnings()).toMatch(WAYS_OUT);
  await mend(world);
  expect(await warnings()).not.toContain('SCC');
  expect(world.writes(/pods|catalogsources/)).toEqual([]);
});

test("someone who may not ask about the poller's rights is told that they were not checked", async () => {
  const world = await openShift(ANYUID);
  const { status, err } = await world.runAs([{ apiGroups: ['', 'operators.coreos.com'] }], 'adopt');
  expect([status, err]).toEqual([0, expect.stringContaining('could not be checked')]);
  expect(err).toMatch(WAYS_OUT);
  expect(err).not.toContain('nothing will update the catalog');
});

test("a command's own candidate that is refused names both ways out", async () => {
  const world = await openShift();
  const { err } = await world.runAs([{ apiGroups: ['', 'operators.coreos.com', 'discovery.k8s.io'] }], 'pin');
  expect(err.split('\n').find((line) => line.includes('No candidate'))).toMatch(WAYS_OUT);
});

test('on any cluster, adopt warns of a quota that leaves no room for a candidate', async () => {
  const world = await controlled();
  world.cluster.create('resourcequotas', { metadata: { namespace: 'olm', name: 'one' }, spec: { hard: { pods: 1 } } });
  expect((await world.run('adopt')).err).toMatch(/nothing will update the catalog.*exceeded quota.*strategy=recreate/);
});

import { readFileSync } from 'node:fs';
import { load, loadAll } from 'js-yaml';
import { expect, test } from 'vitest';
import { commandOn, temporaryFile } from '../../support/command.ts';
import { fleetOf, MINUTE } from './fleet.ts';

const read = (name) => readFileSync(new URL(`../../../infra/kubernetes/${name}`, import.meta.url), 'utf8');
const manifests = load(read('rbac/kustomization.yaml')).resources.flatMap((name) => loadAll(read(`rbac/${name}`)));

/** What the kustomization grants the poller, with these bindings applied in olm. */
function shippedRules(...bindings) {
  return [...manifests, ...bindings.map((name) => load(read(`${name}-binding.yaml`)))]
    .filter(({ roleRef }) => roleRef)
    .flatMap(({ kind, metadata, roleRef }) => {
      const role = manifests.find((one) => one.kind === roleRef.kind && one.metadata.name === roleRef.name);
      const namespaces = kind === 'RoleBinding' ? [metadata.namespace ?? 'olm'] : undefined;
      return role.rules.map((rule) => ({ ...rule, namespaces }));
    });
}

/** Syncs one cluster, with a config whose users have only their `rules`. */
async function syncAs({ worlds, clock }, name, settings) {
  const clusters = [];
  for (const [name, { rules, ...keys }] of Object.entries(settings)) {
    const kubeconfig = await worlds[name].writeKubeconfig(worlds[name].cluster.addUser('poller', rules));
    clusters.push({ name, mode: 'roll', kubeconfig, ...keys });
  }
  const path = await temporaryFile('rights.json', JSON.stringify({ clusters }));
  const { items } = await commandOn({ clock }, ['sync', '--cluster', name, '--config', path, '-o', 'json'], {});
  return items[0];
}

/** The operator's pod has a container that waits, and perhaps a warning. */
async function stall({ cluster }, waiting, warning) {
  const put = async (group, plural, name, owner, status) => {
    const ownerReferences = [{ kind: owner.kind, name: owner.metadata.name, uid: owner.metadata.uid }];
    const metadata = { namespace: 'operators', name, labels: { 'olm.owner': 'widget.v2.0.0' }, ownerReferences };
    const made = cluster.create(plural, { metadata, spec: { containers: [{ name: 'main', image: 'widget' }] } });
    await cluster.request('PATCH', `${group}/namespaces/operators/${plural}/${name}/status`, { status });
    return made;
  };
  cluster.paused.add('kubelet');
  const csv = cluster.get('clusterserviceversions', 'operators', 'widget.v2.0.0');
  const deployment = await put('/apis/apps/v1', 'deployments', 'widget', csv, { unavailableReplicas: 1 });
  const set = await put('/apis/apps/v1', 'replicasets', 'widget-5d8f', deployment, { replicas: 1 });
  const containerStatuses = [{ name: 'main', state: { waiting } }];
  const pod = await put('/api/v1', 'pods', 'widget-5d8f-x', set, { phase: 'Pending', containerStatuses });
  if (!warning) return;
  const { name, uid } = pod.metadata;
  cluster.create('events', {
    metadata: { namespace: 'operators', name },
    type: 'Warning',
    involvedObject: { kind: 'Pod', name, uid },
    ...warning,
  });
}

test.each([
  ['its pod', { reason: 'ImagePullBackOff', message: 'manifest unknown' }, undefined, /can't run.*manifest unknown/],
  [
    'a warning',
    { reason: 'ContainerCreating' },
    { reason: 'FailedMount', message: 'secret "tls" not found' },
    /can't run.*secret "tls" not found/,
  ],
])('the shipped roles give health, and a root cause that only %s shows', async (_, waiting, warning, cause) => {
  const fleet = await fleetOf({ a: {} });
  const { cluster } = fleet.worlds.a;
  const sync = () => syncAs(fleet, 'a', { a: { rules: shippedRules() } });
  expect(await sync()).toMatchObject({ health: 'healthy' });
  await fleet.fail('a');
  await stall(fleet.worlds.a, waiting, warning);
  await fleet.advance(10 * MINUTE);
  cluster.requests.length = 0;

  expect(await sync()).toMatchObject({ health: 'failed', message: expect.stringMatching(cause) });
  const lists = cluster.requests.filter(({ verb }) => verb === 'list');
  expect(lists.map(({ resource }) => resource)).toContain('jobs');
  expect(lists.filter(({ status }) => status === 403)).toEqual([]);
});

test('the shipped roles read an upstream, and reach no Secret until a namespace is bound', async () => {
  const prod = { after: ['staging'], soak: '10m' };
  const fleet = await fleetOf({ staging: {}, prod });
  const sync = (rules) =>
    syncAs(fleet, 'prod', { staging: { rules }, prod: { ...prod, rules: shippedRules('roll', 'lock') } });
  fleet.push('2');
  await fleet.settle('staging');
  await fleet.advance(11 * MINUTE);

  const stateless = shippedRules().filter(({ resources }) => !resources.includes('configmaps'));
  expect(await sync(stateless)).toMatchObject({
    unchecked: 'after',
    waitingFor: expect.stringMatching(/^staging.*configmaps/),
  });
  expect(await sync(shippedRules())).toMatchObject({ action: 'rolled' });
  expect(shippedRules().flatMap(({ resources }) => resources)).not.toContain('secrets');
});

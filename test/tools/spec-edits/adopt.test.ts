import { expect, test } from 'vitest';
import { temporaryFile } from '../../support/command.ts';
import { controlled, stored, V2 } from './world.ts';

const MODE = 'catalog-poller/mode';
const updatePods = (world) =>
  world.cluster
    .list('pods', 'olm', 'catalogsource.operators.coreos.com/update=a')
    .filter(({ metadata }) => !metadata.deletionTimestamp);

test.each([
  [{}, undefined],
  [{ pollInterval: undefined }, undefined],
  [{ pollInterval: '90s', annotations: { [MODE]: 'observe' } }, '90s'],
  [{ pollInterval: '2m', annotations: { 'catalog-poller/interval': '1h' } }, '1h'],
])('an adopted catalog (%o) keeps its interval and rolls, and release restores it', async (catalog, interval) => {
  const world = await controlled({ catalog });
  const before = stored(world.owned());

  expect((await world.run('adopt')).status).toBe(0);
  expect((await world.run('adopt', '-o', 'json')).items).toMatchObject([{ outcome: 'unchanged' }]);
  expect(world.writes()).toHaveLength(1);
  expect(world.get().spec.updateStrategy).toBeUndefined();
  expect(world.get().metadata.annotations['catalog-poller/interval']).toBe(interval);
  await world.roll(V2);
  expect(await world.served()).toEqual(['2']);

  for (const outcome of ['changed', 'unchanged']) {
    expect((await world.run('release', '-o', 'json')).items).toMatchObject([{ outcome }]);
    expect(world.owned()).toEqual(before);
  }
});

async function withUpdatePod() {
  const world = await controlled();
  world.push(V2);
  world.cluster.paused.add('kubelet');
  await world.advance(241 * 60_000);
  expect(updatePods(world)).toHaveLength(1);
  return world;
}

test.each(['adopt', 'pin'])("%s removes OLM's update pod by UID; a dry run does neither", async (verb) => {
  const world = await withUpdatePod();
  const { uid, name } = updatePods(world)[0].metadata;
  const { items } = await world.run(verb, '--dry-run', '-o', 'json');
  expect(items).toMatchObject([{ outcome: 'would-change', removedPods: [name] }]);
  expect(world.writes()).toEqual([]);

  world.cluster.paused.clear();
  await world.run(verb);
  const writes = world.writes().filter((write) => (write.name === 'a' && write.body.spec) || write.name === name);
  // A pin's handover takes seconds, in which OLM could promote that pod.
  const inOrder = verb === 'pin' ? writes.toReversed() : writes;
  expect(inOrder).toMatchObject([{ method: 'PATCH' }, { method: 'DELETE', body: { preconditions: { uid } } }]);
  expect(updatePods(world)).toEqual([]);
});

test('a pod that adopt could not remove is reported, and release removes it', async () => {
  const world = await withUpdatePod();
  world.cluster.intercept = ({ method }) => (method === 'DELETE' ? { status: 403 } : undefined);
  expect(await world.run('adopt', '-o', 'json')).toMatchObject({ status: 2, items: [{ outcome: 'incomplete' }] });
  world.cluster.intercept = undefined;
  await world.run('release');
  expect(updatePods(world)).toEqual([]);
});

test('release turns the poll back on only once the leftover pod is gone', async () => {
  const world = await withUpdatePod();
  const { name } = updatePods(world)[0].metadata;
  world.cluster.intercept = ({ method }) => (method === 'DELETE' ? { status: 403 } : undefined);
  await world.run('adopt');
  expect((await world.run('release')).status).toBe(2);
  expect(world.get().spec.updateStrategy).toBeUndefined();

  world.cluster.intercept = undefined;
  world.cluster.requests.length = 0;
  expect((await world.run('release', '-o', 'json')).items).toMatchObject([{ outcome: 'changed', removedPods: [name] }]);
  expect(world.writes().map(({ method }) => method)).toEqual(['DELETE', 'PATCH']);
});

test('an update pod that OLM promotes meanwhile is left alone', async () => {
  const world = await withUpdatePod();
  const { name } = updatePods(world)[0].metadata;
  const labels = { 'olm.catalogSource': 'a', 'catalogsource.operators.coreos.com/update': '' };
  world.cluster.intercept = async ({ method, path }) => {
    if (method === 'DELETE') await world.cluster.request('PATCH', path, { metadata: { labels } });
  };
  expect((await world.run('adopt', '-o', 'json')).items).toMatchObject([{ outcome: 'changed', removedPods: [] }]);
  expect(world.cluster.get('pods', 'olm', name).metadata.deletionTimestamp).toBeUndefined();
});

test.each([
  [{ spec: { updateStrategy: { registryPoll: { interval: '1h' } } } }],
  [{ metadata: { annotations: { [MODE]: 'ignore' } } }],
])('release overwrites a later edit (%j) only if forced', async (patch) => {
  const world = await controlled();
  await world.edit({ spec: { updateStrategy: { registryPoll: { interval: null } } } });
  const before = stored(world.owned());
  await world.run('adopt');
  await world.edit(patch);
  expect(await world.run('release')).toMatchObject({ status: 2, err: expect.stringContaining('was changed since') });
  expect(world.writes()).toHaveLength(1);
  await world.run('release', '--force');
  expect(world.owned()).toEqual(before);
});

test('release never writes an empty updateStrategy', async () => {
  const annotations = { 'catalog-poller/adopted': '{"updateStrategy":{},"mode":null}', [MODE]: 'roll' };
  const world = await controlled({ catalog: { annotations, pollInterval: undefined } });
  expect((await world.run('release')).status).toBe(0);
  expect(world.get().spec.updateStrategy).toBeUndefined();
});

test('adopt refuses where nothing would update the catalog afterwards', async () => {
  const world = await controlled();
  const config = await temporaryFile('fleet.yaml', 'clusters: [{name: one, mode: observe}]');
  expect(await world.run('adopt', '--config', config)).toMatchObject({
    status: 2,
    err: expect.stringContaining('mode observe'),
  });
  await world.edit({ metadata: { annotations: { 'catalog-poller/strategy': 'olm' } } });
  expect(await world.run('adopt', '--force')).toMatchObject({
    status: 2,
    err: expect.stringContaining('strategy is olm'),
  });
  expect(world.writes()).toEqual([]);
});

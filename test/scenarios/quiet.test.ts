import { expect } from 'vitest';
import { expectUntouched, scenario } from './world/scenario.ts';

const LOGIN = { username: 'reader', password: 'correct-horse-battery' };

/** Runs a pass, and returns what it sent to the API server and the registry. */
async function traffic(stage, registry) {
  const before = [await stage.apiRequests(), await stage.registryRequests(registry)];
  const sync = await stage.sync();
  const api = (await stage.apiRequests()).slice(before[0].length);
  expect(api).not.toEqual([]); // or the log would prove nothing
  return {
    sync,
    writes: api.filter(({ method }) => method !== 'GET'),
    asked: (await stage.registryRequests(registry)).slice(before[1].length),
  };
}

const lines = (requests) => requests.map(({ method, path }) => `${method} ${path}`).sort();
const head = (stage, tag) => `HEAD /v2/${stage.namespace}/index/manifests/${tag}`;

function createPullSecret(stage, name, { host }) {
  const config = { auths: { [host]: { auth: btoa(`${LOGIN.username}:${LOGIN.password}`) } } };
  return stage.kube.create(`${stage.core}/secrets`, {
    metadata: { name },
    type: 'kubernetes.io/dockerconfigjson',
    data: { '.dockerconfigjson': btoa(JSON.stringify(config)) },
  });
}

scenario('a pass with nothing new writes nothing, and sends one HEAD for each image', async (stage) => {
  await stage.push(stage.image('v1'));
  await stage.push(stage.image('s1'), { tag: 'stable' });
  await Promise.all([
    stage.serve(),
    stage.serve({ name: 'twin', extractContent: true }),
    stage.serve({ name: 'stable', image: stage.reference({ tag: 'stable' }) }),
  ]);
  await stage.push(stage.image('s1', { format: 'docker' }), { tag: 'stable' });
  await stage.sync();
  expect(await stage.stateObjects()).toHaveLength(3);

  const { sync, writes, asked } = await traffic(stage);

  expect(sync.code).toBe(0);
  expect(sync.items.map(({ reason }) => reason).sort()).toEqual(['same-content', 'same-digest', 'same-digest']);
  expect(writes).toEqual([]);
  expect(lines(asked)).toEqual([head(stage, 'latest'), head(stage, 'stable')]);
});

scenario('the pass after a roll writes nothing', async (stage) => {
  await stage.serveV1();
  await stage.push(stage.image('v2'));
  expect((await stage.sync()).of('main').action).toBe('rolled');

  const { writes, asked } = await traffic(stage);

  expect(writes).toEqual([]);
  expect(lines(asked)).toEqual([head(stage, 'latest')]);
});

scenario('status, history and --dry-run never write, even when there is drift', async (stage) => {
  const { pod } = await stage.serveV1();
  await stage.push(stage.image('v2'));

  const [status, dryRun, history] = await Promise.all([stage.status(), stage.sync('--dry-run'), stage.history()]);

  expect([status.code, dryRun.code]).toEqual([1, 1]);
  expect(status.of('main').verdict).toBe('drifted');
  expect(dryRun.of('main')).toMatchObject({ verdict: 'drifted', action: 'would-roll' });
  expect(history).toEqual([]);
  expect(await stage.apiRequests()).not.toEqual([]);
  expect(await stage.writes()).toEqual([]);
  await expectUntouched(stage, pod);
});

scenario('a pull secret is used to check and to roll, and is never shown', async (stage) => {
  const registry = await stage.world.startPrivateRegistry(LOGIN);
  await createPullSecret(stage, 'login', registry);
  await stage.push(stage.image('v1'), { registry });
  await stage.serve({ image: stage.reference({ registry }), spec: { secrets: ['login'] } });
  await stage.push(stage.image('v2'), { registry });

  expect((await stage.sync()).of('main')).toMatchObject({ verdict: 'in-sync', action: 'rolled' });
  expect(await stage.world.askService('main')).toBe('v2');

  const shown = JSON.stringify([stage.transcript, await stage.stateObjects(), await stage.events('Rolled')]);
  expect(shown).not.toContain(LOGIN.password);
  expect(shown).not.toContain(btoa(`${LOGIN.username}:${LOGIN.password}`));
});

scenario('catalogs with one credential share a HEAD, and a catalog without it does not', async (stage) => {
  const registry = await stage.world.startPrivateRegistry(LOGIN);
  const image = stage.reference({ registry });
  await stage.push(stage.image('v1'), { registry });
  await Promise.all(
    ['first', 'second'].map(async (name) => {
      await createPullSecret(stage, name, registry);
      await stage.serve({ name, image, spec: { secrets: [name] } });
    }),
  );
  await stage.createCatalog({ name: 'anonymous', image });
  await stage.sync();

  const { sync, writes, asked } = await traffic(stage, registry);

  expect([sync.of('first').verdict, sync.of('second').verdict]).toEqual(['in-sync', 'in-sync']);
  expect(sync.of('anonymous')).toMatchObject({ verdict: 'error', reason: 'unauthorized' });
  expect(writes).toEqual([]);
  // A 401 is how a registry says which login it wants.
  expect(lines(asked.filter(({ status }) => status !== 401))).toEqual([head(stage, 'latest')]);
});

import { expect } from 'vitest';
import { scenario } from './world/scenario.ts';
import { catalogStatusOf } from './world/stage.ts';

const OBSERVED = { annotations: { 'catalog-poller/mode': 'observe' } };
const TIME = expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z$/);

scenario('a roll leaves a closed episode, and an Event each for the drift and the roll', async (stage) => {
  const { pod } = await stage.serveV1();
  const v2 = await stage.push(stage.image('v2'));

  const { cluster } = (await stage.sync()).of('main');

  expect(await stage.history()).toEqual([
    {
      cluster,
      kind: 'CatalogSource',
      namespace: stage.namespace,
      name: 'main',
      openedAt: TIME,
      closedAt: TIME,
      runningImageID: catalogStatusOf(pod).imageID,
      registryDigest: v2.digest,
      trigger: expect.stringMatching(/\w/),
      reason: 'new-content',
      outcome: 'rolled',
      attempts: 1,
      lastError: null,
      impact: null,
    },
  ]);
  const involvedObject = { name: 'main', namespace: stage.namespace, uid: pod.metadata.ownerReferences[0].uid };
  expect(await stage.events('DriftDetected')).toMatchObject([{ involvedObject }]);
  expect(await stage.events('Rolled')).toMatchObject([{ involvedObject, type: 'Normal' }]);
  expect(await stage.events('RollFailed')).toEqual([]);
});

scenario('a failed roll keeps its episode open with the error, until the push is reverted', async (stage) => {
  const { image } = await stage.serveV1();
  await stage.push(stage.image('bad', { behaviour: 'crash' }));
  await stage.sync();
  const lastError = expect.stringMatching(/load (the )?catalog/);
  expect(await stage.history()).toMatchObject([{ outcome: 'open', closedAt: null, attempts: 1, lastError }]);

  await stage.push(image);

  expect((await stage.sync()).of('main')).toMatchObject({ verdict: 'in-sync', action: 'none', driftSince: null });
  expect(await stage.history()).toMatchObject([{ outcome: 'reverted', closedAt: TIME }]);
});

scenario('lasting drift is one episode and one Event, closed when someone else replaces the pod', async (stage) => {
  const { pod } = await stage.serveV1(OBSERVED);
  await stage.push(stage.image('v2'));
  const { driftSince } = (await stage.sync()).of('main');
  const writes = await stage.writes();

  expect((await stage.sync()).of('main')).toMatchObject({ verdict: 'drifted', driftSince });
  expect(await stage.writes()).toEqual(writes);
  expect(await stage.events('DriftDetected')).toHaveLength(1);

  await stage.kube.remove(`${stage.core}/pods/${pod.metadata.name}`);
  await stage.untilAnswer('v2');
  await stage.sync();

  expect(await stage.history()).toMatchObject([{ openedAt: driftSince, outcome: 'rolled-externally', attempts: 0 }]);
  expect(await stage.events('Rolled')).toEqual([]);
});

scenario('state goes with its catalog, and not when a pass merely leaves the catalog out', async (stage) => {
  await stage.push(stage.image('v1'));
  await Promise.all([stage.serve(), stage.serve({ name: 'other' })]);
  await stage.sync();
  await stage.sync('main');
  expect(await stage.stateObjects()).toHaveLength(2);

  await stage.kube.remove(`${stage.catalogs}/other`);
  await stage.sync();

  expect(await stage.stateObjects()).toHaveLength(1);
});

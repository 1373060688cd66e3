import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { chain } from '../../domain/catalog/small-catalog.ts';
import { listWith, OBJECT_SETS, openShift } from './world.ts';

const PREFIX = 'olm.operatorframework.io';
const TWO = { stable: chain('1.0.0', '2.0.0') };

async function installed(options, wanted) {
  const world = await openShift(options);
  const source = { type: 'Image', image: { ref: world.push('v4.20', TWO) } };
  world.push('v4.21', TWO);
  world.cluster.create('clustercatalogs', { metadata: { name: 'main' }, spec: { source } });
  await world.advance();
  await world.extension('demo', '1.0.0', wanted);
  return world;
}

/** As operator-controller stores it, here in two chunks. */
function deploy({ cluster }, max, { bundle = 'demo.v1.0.0', whole = true } = {}) {
  const chart = { metadata: { annotations: { 'olm.properties': listWith(max) } } };
  const bytes = gzipSync(JSON.stringify({ labels: { [`${PREFIX}/bundle-name`]: bundle }, chart }));
  const namespace = 'openshift-operator-controller';
  const labels = { owner: 'operator-controller', type: 'index', status: 'deployed', name: 'demo', version: '1' };
  const data = { chunk: bytes.subarray(0, 40).toString('base64'), extraChunks: btoa('["rest"]') };
  cluster.create('secrets', { metadata: { namespace, name: 'first', labels }, data });
  const rest = { chunk: bytes.subarray(40).toString('base64') };
  if (whole) cluster.create('secrets', { metadata: { namespace, name: 'rest' }, data: rest });
}

test.each([
  [undefined, true, 'sets no limit'],
  ['"4.21"', true, 'up to 4.21.'],
  ['4.20', false, 'Version 2.0.0 lifts the block'],
  ['"4.21.0"', false, 'OLM v1 takes only MAJOR.MINOR'],
])('a Helm release with the limit %s', async (max, ready, words) => {
  const world = await installed();
  deploy(world, max);
  expect((await world.ready('4.21')).items).toMatchObject([{ ready, readyMessage: expect.stringContaining(words) }]);
});

test('the latest active ClusterObjectSet counts, and a version range may keep the block', async () => {
  const world = await installed({ more: [OBJECT_SETS] }, { version: '1.0.0' });
  const labels = { [`${PREFIX}/owner-kind`]: 'ClusterExtension', [`${PREFIX}/owner-name`]: 'demo' };
  for (const [revision, lifecycleState, max] of [
    [1, 'Active', '4.30'],
    [2, 'Active', '4.20'],
    [3, 'Archived', '4.30'],
  ]) {
    const metadata = { name: `demo-${revision}`, labels, annotations: { 'olm.properties': listWith(max) } };
    world.cluster.create('clusterobjectsets', { metadata, spec: { revision, lifecycleState } });
  }
  expect((await world.ready('4.21')).items).toMatchObject([
    { ready: false, maxOpenShiftVersion: '4.20', readyMessage: expect.stringContaining('if you widen') },
  ]);
});

test.each([
  ['no release', undefined],
  ['a release that lacks a chunk', { whole: false }],
  ["another bundle's release", { bundle: 'demo.v0.1.0' }],
])('%s is unknown', async (_, release) => {
  const world = await installed();
  if (release) deploy(world, undefined, release);
  expect(await world.ready('4.21')).toMatchObject({ status: 2, items: [{ ready: null }] });
});

test('the next ClusterCatalog lacks the edge', async () => {
  const world = await installed();
  deploy(world);
  world.push('v4.21', { stable: chain('3.0.0') });
  expect(await world.ready('4.21')).toMatchObject({ status: 1, items: [{ ready: false, lacks: 'edge' }] });
});

import { expect, test } from 'vitest';
import { ImageSources } from '../../../lib/adapters/registry/image-sources.ts';
import { buildImage, buildIndex } from '../../../lib/demo/images.ts';
import { ImageReads } from '../../../lib/reconcile/content/image-reads.ts';
import { CatalogReader } from '../../../lib/reconcile/content/reader.ts';
import { CONFIGS } from '../../adapters/content/pushed.ts';
import { inProcess } from '../../support/in-process.ts';
import { deleteManifest } from '../../support/push.ts';

const imageWith = (name, more = {}) => {
  const files = { 'configs/catalog.json': JSON.stringify({ schema: 'olm.package', name }) };
  return buildImage({ version: name, labels: CONFIGS, files, ...more });
};

/** olm/main runs `image`. `served` gives the package that the reader finds, and whether that is exact. */
async function running(image) {
  const world = await inProcess();
  const push = (next) => world.registry.put('index', 'latest', next);
  world.addCatalog({ namespace: 'olm', name: 'main', image: push(image) });
  await world.advance();
  const served = async () => {
    const { api, openRepository } = world.adapters();
    const sources = new ImageSources(api, openRepository, () => undefined);
    const reader = new CatalogReader({ api, sources, reads: new ImageReads(), who: 'test' });
    const { graph, exact } = await reader.served('olm/main');
    return [graph.packages[0].name, exact];
  };
  return { ...world, push, served, forget: () => deleteManifest(world.registry.url, 'index', image.digest) };
}

test('a catalog serves what it pulled, and its tag stands in only once that image is gone', async () => {
  const world = await running(imageWith('old'));
  world.push(imageWith('new'));
  expect(await world.served()).toEqual(['old', true]);
  await world.forget();
  expect(await world.served()).toEqual(['new', false]);
});

test('the tag does not stand in for an image that the registry refuses to give', async () => {
  const old = imageWith('old');
  const world = await running(old);
  world.push(imageWith('new'));
  world.registry.intercept = ({ path }) => (path.endsWith(old.digest) ? { status: 403 } : undefined);
  await expect(world.served()).rejects.toThrow('403');
});

test("a config digest as the imageID is found among the tag's manifests", async () => {
  const image = imageWith('old');
  const world = await running(image);
  const { metadata, status } = structuredClone(world.cluster.list('pods', 'olm')[0]);
  status.containerStatuses[0].imageID = image.configDigest;
  await world.cluster.request('PATCH', `/api/v1/namespaces/olm/pods/${metadata.name}/status`, { status });
  expect(await world.served()).toEqual(['old', true]);
});

test("an index is read for the node's platform", async () => {
  const world = await running(buildIndex([imageWith('intel'), imageWith('arm', { architecture: 'arm64' })]));
  const body = { status: { nodeInfo: { operatingSystem: 'linux', architecture: 'arm64' } } };
  world.cluster.intercept = ({ resource }) => (resource === 'nodes' ? { status: 200, body } : undefined);
  expect(await world.served()).toEqual(['arm', true]);
});

import { describe, expect, test } from 'vitest';
import { buildImage, buildIndex } from '../../lib/demo/images.ts';
import { oneCatalog } from './one-catalog.ts';

const index = (amd64, arm64, annotations = undefined) =>
  buildIndex([buildImage({ version: amd64 }), buildImage({ version: arm64, architecture: 'arm64' })], { annotations });
const FIRST = index('1', '1');
const LOOK = { write: false };
const NAMED = ['containerd', 'cri-o', 'docker-pullable'];
const BARE = ['sha256', 'bare-hex', 'docker'];
const layouts = (forms) => forms.flatMap((form) => [false, true].map((extractContent) => ({ form, extractContent })));
const start = ({ form, extractContent }, options = {}) =>
  oneCatalog({ first: FIRST, node: { imageIdForm: form }, catalog: { extractContent }, ...options });

/** The registry loses the first push, config blobs included. */
function forgetFirst({ registry }) {
  registry.settings.forgetOldDigests = true;
  for (const { configDigest } of FIRST.images) registry.content.blobs.delete(configDigest);
}

describe.each(layouts([...NAMED, ...BARE]))('$form, extractContent $extractContent', (layout) => {
  test("the tag's index, manifest or config is in sync, also after another architecture is rebuilt", async () => {
    const world = await start(layout);
    const record = await world.sync(LOOK);
    const reason = record.runningImageID.endsWith(FIRST.digest) ? 'same-digest' : 'same-content';
    expect(record).toMatchObject({ verdict: 'in-sync', reason, registryDigest: FIRST.digest, serving: true });
    expect(record.comparison.source).toBe('tag');
    world.push(index('1', '2'));
    expect(await world.sync()).toMatchObject({ verdict: 'in-sync', reason: 'same-content', action: 'none' });
    expect(world.started()).toEqual([]);
  });

  test.each(['registry', 'ledger'])('drift is proved from the %s, and rolled once', async (source) => {
    const world = await start(layout);
    if (source === 'ledger') await world.sync();
    const next = index('2', '1');
    world.push(next);
    if (source === 'ledger') forgetFirst(world);
    expect(await world.sync(LOOK)).toMatchObject({
      verdict: 'drifted',
      reason: 'new-content',
      action: 'would-roll',
      comparison: { source, target: next.images[0].configDigest, runningConfigs: [FIRST.images[0].configDigest] },
    });
    expect(await world.sync()).toMatchObject({ verdict: 'in-sync', action: 'rolled' });
    expect(await world.sync()).toMatchObject({ verdict: 'in-sync', action: 'none' });
    expect([world.served(), world.started().length]).toEqual([['2'], 1]);
  });

  test('a forgotten image is unverified, and the candidate that pulls something else is promoted', async () => {
    const world = await start(layout);
    world.push(index('2', '2'));
    forgetFirst(world);
    expect(await world.sync(LOOK)).toMatchObject({ verdict: 'unverified', reason: 'unknown-image' });
    expect(await world.sync()).toMatchObject({ verdict: 'in-sync', action: 'rolled' });
    expect(world.served()).toEqual(['2']);
  });

  test('a side-loaded image costs one candidate for each new content of the tag', async () => {
    const before = ({ cluster }, image) => cluster.node.sideLoad(image, buildImage({ version: 'local' }));
    const world = await start(layout, { before });
    const { pod } = await world.sync(LOOK);
    for (const [content, candidates] of [
      [FIRST, 1],
      [FIRST, 1],
      [index('1', '2'), 1],
      [index('2', '2'), 2],
    ]) {
      world.push(content);
      await world.advance(86_400_000);
      expect(await world.sync()).toMatchObject({ verdict: 'unverified', reason: 'node-agrees', action: 'none', pod });
      expect(world.started()).toHaveLength(candidates);
    }
    expect(world.registry.requests.filter(({ path }) => !path.startsWith('/v2/catalog/'))).toEqual([]);
  });

  test('a failed look-up of the running digest is an error, and starts no pod', async () => {
    const world = await start(layout);
    const running = (await world.sync(LOOK)).comparison.runningDigest;
    world.push(index('2', '2'));
    for (const [status, reason] of [
      [429, 'rate-limited'],
      [503, 'unreachable'],
      [403, 'unauthorized'],
    ]) {
      world.registry.intercept = ({ path }) => (path.endsWith(running) ? { status } : undefined);
      expect(await world.sync()).toMatchObject({ verdict: 'error', reason, action: 'none' });
    }
    expect(world.started()).toEqual([]);
  });

  test('with nodes off limits, drift needs every platform to differ', async () => {
    const world = await start(layout);
    const resources = ['catalogsources', 'pods', 'configmaps'];
    const poller = world.adapters({ token: world.cluster.addUser('tenant', [{ resources }]) });
    world.push(index('1', '2'));
    expect(await world.sync(LOOK, poller)).toMatchObject({ verdict: 'in-sync', comparison: { platform: null } });
    world.push(index('2', '2'));
    expect(await world.sync(LOOK, poller)).toMatchObject({ verdict: 'drifted', comparison: { platform: null } });
  });
});

describe.each(layouts(NAMED))('$form, extractContent $extractContent', (layout) => {
  test.each([
    ['1', 'in-sync'],
    ['2', 'drifted'],
  ])("the node's aliases explain a foreign digest: version %s is %s", async (version, verdict) => {
    // Both its name and its digest sort first, so every runtime reports this copy.
    const copies = Array.from({ length: 40 }, (_, n) => buildImage({ version: '1', annotations: { copy: `${n}` } }));
    const [copy] = copies.sort((a, b) => (a.digest < b.digest ? -1 : 1));
    const before = ({ cluster, registry }) => cluster.node.pull(registry.put('a-copy', 'latest', copy));
    const world = await start(layout, { first: buildImage({ version: '1' }), before });
    world.push(buildImage({ version }));
    expect(await world.sync(LOOK)).toMatchObject({
      verdict,
      comparison: { runningDigest: copy.digest, source: 'node' },
    });
  });
});

test("a tag with no image for the node's platform is an error", async () => {
  const world = await oneCatalog();
  world.push(buildIndex([buildImage({ version: '2', architecture: 'arm64' })]));
  const record = await world.sync();
  expect(record).toMatchObject({ verdict: 'error', reason: 'no-platform', action: 'none' });
  expect(record.message).toMatch(/linux\/amd64.*offers linux\/arm64/);
});

test('an arm64 node ignores an amd64 rebuild, and follows its own', async () => {
  const world = await oneCatalog({ first: FIRST, node: { architecture: 'arm64' } });
  world.push(index('2', '1'));
  expect(await world.sync()).toMatchObject({ reason: 'same-content', action: 'none' });
  world.push(index('2', '3'));
  await world.sync();
  expect(world.served()).toEqual(['3']);
});

test('a catalog with no pod, or no imageID, is pending', async () => {
  const world = await oneCatalog({ node: { pullMs: 60_000 } });
  expect(await world.sync()).toMatchObject({ verdict: 'pending', reason: 'no-image-id', serving: false });
  await world.cluster.request('DELETE', `/api/v1/namespaces/olm/pods/${world.pods()[0].metadata.name}`);
  expect(await world.sync()).toMatchObject({ verdict: 'pending', reason: 'no-pod', serving: false });
});

test("a password pasted into spec.image is in no record, even by way of the kubelet's message", async () => {
  const world = await oneCatalog({ catalog: { image: 'robot:hunter2@127.0.0.1:1/catalog:latest' } });
  expect(await world.sync()).toMatchObject({ verdict: 'error', reason: 'invalid-reference', serving: false });
  expect(JSON.stringify(world.log)).not.toContain('hunter2');
});

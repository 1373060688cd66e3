import { expect, test } from 'vitest';
import { addMirrorSet, anotherRegistry, applyMirrorRemedy, NEVER, OPENSHIFT } from '../../adapters/registry/site.ts';
import { IMAGE, installed, LOCK, ROLL } from './world.ts';

async function behindTagMirror(policy) {
  const world = await installed({ customResources: OPENSHIFT });
  world.bind('olm', ROLL, LOCK);
  const mirror = await anotherRegistry();
  mirror.put('index', 'latest', IMAGE);
  const rule = { source: world.registry.host, mirrors: [mirror.host] };
  addMirrorSet(world.cluster, 'tag', { ...rule, ...policy });
  const doubts = async (entry) =>
    (await world.check(entry)).items.filter(({ subject }) => subject === 'digest mirrors');
  return { ...world, rule, doubts };
}

test.each([
  ['addLocked', NEVER, 'fail'],
  ['addLocked', {}, 'warn'],
  ['add', NEVER, 'warn'],
])('%s with only a tag mirror and %j: %s, once for all catalogs, and the remedy works', async (add, policy, result) => {
  const world = await behindTagMirror(policy);
  for (const name of ['a', 'b']) world[add](name);
  const items = await world.doubts();
  expect(items).toMatchObject([{ check: 'registry', result, message: expect.stringContaining('olm/a, olm/b') }]);
  applyMirrorRemedy(world.cluster, items[0].remedy);
  expect(await world.doubts()).toEqual([]);
});

test('a catalog on a tag that is only observed needs no digest mirror', async () => {
  const world = await behindTagMirror(NEVER);
  world.add('a');
  expect(await world.doubts({ mode: 'observe' })).toEqual([]);
});

test("a digest mirror that doesn't repeat the source policy may not have reached the nodes", async () => {
  const world = await behindTagMirror(NEVER);
  world.addLocked('a');
  addMirrorSet(world.cluster, 'digest', world.rule);
  expect(await world.doubts()).toMatchObject([{ result: 'unknown', message: expect.stringContaining('differ in') }]);
});

test.each(['imagetagmirrorsets', 'imagedigestmirrorsets', 'imagecontentsourcepolicies'])(
  'without the right to list %s, the check is unknown',
  async (plural) => {
    const world = await behindTagMirror();
    world.addLocked('a');
    world.deny(plural);
    expect(await world.doubts()).toMatchObject([{ result: 'unknown', message: expect.stringContaining(plural) }]);
  },
);

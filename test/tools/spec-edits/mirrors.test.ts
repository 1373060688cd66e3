import { expect, test } from 'vitest';
import { addMirrorSet, anotherRegistry, applyMirrorRemedy, NEVER, OPENSHIFT } from '../../adapters/registry/site.ts';
import { temporaryFile } from '../../support/command.ts';
import { controlled, V1, V2 } from './world.ts';

test.each([
  ['imagedigestmirrorsets', 'imageDigestMirrors', 'would-change'],
  ['imagetagmirrorsets', 'imageTagMirrors', 'refused'],
])('a digest that only a mirror from %s holds', async (plural, field, outcome) => {
  const world = await controlled({ customResources: OPENSHIFT });
  const mirror = await anotherRegistry();
  mirror.put('index', 'latest', V2);
  const spec = { [field]: [{ source: world.registry.host, mirrors: [mirror.host] }] };
  world.cluster.create(plural, { metadata: { name: 'set' }, spec });
  // The embedded node knows no mirrors, so a candidate could not pull it.
  expect((await world.run('pin', '--to', V2.digest, '--dry-run', '-o', 'json')).items).toMatchObject([{ outcome }]);
});

test('a catalog whose tag was deleted can still be pinned', async () => {
  const world = await controlled();
  world.registry.content.delete('index', 'latest');
  expect((await world.run('pin')).status).toBe(0);
  expect(world.get().spec.image).toBe(world.at(V1));
});

async function behindTagMirror(policy) {
  const world = await controlled({ customResources: OPENSHIFT });
  const mirror = await anotherRegistry();
  mirror.put('index', 'latest', V1);
  const rule = { source: world.registry.host, mirrors: [mirror.host] };
  addMirrorSet(world.cluster, 'tag', { ...rule, ...policy });
  return { ...world, rule };
}

test.each([
  ['may contact the source', {}, []],
  ['may never contact the source, even with --force', NEVER, ['--force']],
])('lock refuses a catalog with only a tag mirror where nodes %s, and its remedy works', async (_, policy, flags) => {
  const world = await behindTagMirror(policy);
  const before = world.writes().length;
  const { status, err } = await world.run('lock', ...flags);
  expect([status, world.writes().length]).toEqual([2, before]);
  expect(err).toContain('Add an ImageDigestMirrorSet');
  expect(err.includes('--force')).toBe(policy !== NEVER);

  applyMirrorRemedy(world.cluster, err);
  expect(world.cluster.list('imagedigestmirrorsets')[0].spec.imageDigestMirrors).toEqual([
    { ...world.rule, ...policy },
  ]);
  const again = await world.run('lock');
  expect([again.status, world.get().spec.image]).toEqual([0, world.at(V1)]);
  expect(again.err).not.toContain('MirrorSet');
});

test('--force locks where nodes may contact the source, and a lock that is in place gets a warning', async () => {
  const world = await behindTagMirror();
  for (const flags of [['--force'], []]) {
    const { status, items } = await world.run('lock', '-o', 'json', ...flags);
    expect([status, items[0].warnings[0]]).toEqual([0, expect.stringContaining('Add an ImageDigestMirrorSet')]);
  }
});

test('an ImageContentSourcePolicy is a digest mirror too', async () => {
  const world = await behindTagMirror();
  addMirrorSet(world.cluster, 'policy', world.rule);
  const { status, err } = await world.run('lock', '--dry-run');
  expect([status, err.includes('MirrorSet')]).toEqual([0, false]);
});

test('a digest mirror for a broader source is hidden by the tag mirror', async () => {
  const world = await behindTagMirror();
  addMirrorSet(world.cluster, 'digest', world.rule);
  const source = `${world.rule.source}/index`;
  addMirrorSet(world.cluster, 'tag', { source, mirrors: [`${world.rule.mirrors[0]}/index`] });
  expect(await world.run('lock')).toMatchObject({ status: 2, err: expect.stringContaining(`"source":"${source}"`) });
});

test("a mirror in the config file doesn't stand in for a digest mirror on the nodes", async () => {
  const world = await behindTagMirror();
  const config = { registries: { mirrors: [world.rule] }, clusters: [{ name: 'here', mode: 'roll' }] };
  const { status, err } = await world.run('lock', '--config', await temporaryFile('c.yaml', JSON.stringify(config)));
  expect([status, err]).toEqual([2, expect.stringContaining('Add an ImageDigestMirrorSet')]);
});

test('pin warns and goes on where nodes may contact the source', async () => {
  const world = await behindTagMirror();
  const { status, err } = await world.run('pin');
  expect([status, err]).toEqual([0, expect.stringMatching(/^warning: .*Add an ImageDigestMirrorSet/)]);
});

test('where nodes may never contact the source, pin advises a digest mirror and no tag mirror', async () => {
  const world = await behindTagMirror(NEVER);
  const { status, err } = await world.run('pin');
  expect([status, err]).toEqual([2, expect.stringMatching(/^error: .*Add an ImageDigestMirrorSet/m)]);
  expect(err).not.toMatch(/add an ImageTagMirrorSet/i);
  applyMirrorRemedy(world.cluster, err);
  expect((await world.run('pin')).status).toBe(0);
});

test('without the right to list the mirror sets, lock says first that it could not check', async () => {
  const world = await behindTagMirror();
  const groups = ['', 'operators.coreos.com', 'discovery.k8s.io', 'authentication.k8s.io', 'authorization.k8s.io'];
  const token = world.cluster.addUser('ops', [{ apiGroups: groups }]);
  const { status, err } = await world.run('lock', '--kubeconfig', await world.writeKubeconfig(token));
  expect([status, err]).toEqual([0, expect.stringMatching(/^warning: .*Could not check whether a pull by digest/)]);
});

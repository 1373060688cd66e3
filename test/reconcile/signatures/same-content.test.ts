import { describe, expect, test } from 'vitest';
import { buildImage, buildIndex, digestOf } from '../../../lib/demo/images.ts';
import { catalogOf } from '../../../lib/demo/operator-catalog.ts';
import { KINDS } from '../controls/team.ts';
import { KEY, signedTeam } from './signed-team.ts';

const imageOf = (version, traits = {}) => buildImage({ version, ...catalogOf({ widget: ['1.0.0'] }), ...traits });
const UNSIGNED = { status: 2, err: expect.stringContaining('is not signed') };

/** Pushes a manifest with the config of version 1 and the layers of another version. */
function pushOtherLayers({ registry }, tag) {
  const other = imageOf('2');
  registry.put('index', 'layers', other);
  const { config } = JSON.parse(imageOf('1').manifest);
  const manifest = Buffer.from(JSON.stringify({ ...JSON.parse(other.manifest), config }));
  registry.content.putManifest('index', tag, other.mediaType, manifest);
  return digestOf(manifest);
}

describe.each(KINDS)('a locked %s', (_, kind) => {
  test('that has lost its digest is not rolled to other layers under the same config', async () => {
    const team = await signedTeam(kind);
    pushOtherLayers(team, 'latest');
    team.registry.content.delete('index', team.first);
    await team.checks(2);
    expect(await team.sync()).toMatchObject({ heldBy: 'signature' });
    expect(team.image()).toContain(team.first);
  });

  test('that has lost its digest is rolled to an unsigned index of the very same manifest', async () => {
    const team = await signedTeam(kind);
    const [old, again] = ['a', 'b'].map((build) => buildIndex([imageOf('2')], { annotations: { build } }));
    team.sign(KEY, team.registry.content.put('index', 'latest', old));
    await team.checks(2);
    team.registry.put('index', 'latest', again);
    team.registry.content.delete('index', old.digest);
    await team.checks(2);
    expect(team.image()).toContain(again.digest);
  });

  test('is not pinned to other layers under the same config', async () => {
    const team = await signedTeam(kind);
    const digest = pushOtherLayers(team, 'other');
    expect(await team.run('pin', 'main', '--to', digest, '--force')).toMatchObject(UNSIGNED);
    expect(team.image()).toContain(team.first);
  });

  test('is not pinned to an unsigned index that adds an image for another platform', async () => {
    const team = await signedTeam(kind);
    const index = buildIndex([imageOf('1'), imageOf('2', { architecture: 'arm64' })]);
    team.registry.put('index', 'other', index);
    expect(await team.run('pin', 'main', '--to', index.digest)).toMatchObject(UNSIGNED);
    expect(team.image()).toContain(team.first);
  });
});

test.each(KINDS)('a %s that serves a signed tag is not pinned to an unsigned index around it', async (_, kind) => {
  const team = await signedTeam({ ...kind, unlocked: ['prod'] });
  const index = buildIndex([imageOf('1'), imageOf('2', { architecture: 'arm64' })]);
  team.registry.put('index', 'latest', index);
  expect(await team.run('pin', 'main', '--to', index.digest)).toMatchObject(UNSIGNED);
  await team.run('lock', 'main');
  expect(team.image()).not.toContain(index.digest);
});

import { describe, expect, test } from 'vitest';
import { choiceOf, rulesCovering, strictestChoices } from '../../../lib/domain/signatures/rules.ts';
import { KINDS } from '../controls/team.ts';
import { KEY, OTHER_KEY, signedTeam, trusting } from './signed-team.ts';

const refusal = (text) => ({ status: 2, err: expect.stringContaining(text) });

describe.each(KINDS)('a %s', (_, kind) => {
  test.each([[[]], [['prod']]])('obeys its recorded rule with an old file or none (unlocked: %j)', async (unlocked) => {
    const team = await signedTeam({ ...kind, unlocked });
    team.sign(OTHER_KEY, team.push('2'));
    const unknown = { status: 2, items: [{ unchecked: 'signature' }], err: expect.stringContaining(KEY.id) };
    expect(await team.withNoFile(undefined, 'sync', '-o', 'json')).toMatchObject(unknown);
    for (const prod of [{}, trusting(OTHER_KEY)])
      expect(await team.withFile({ prod }, 'sync', '-o', 'json')).toMatchObject(unknown);
    expect(await team.serves()).toBe('1');
  });

  test("gains a key only through the team's poller, which announces that", async () => {
    const team = await signedTeam(kind);
    const wider = { prod: trusting(KEY, OTHER_KEY) };
    team.sign(OTHER_KEY, team.push('2'));
    expect((await team.withFile(wider, 'sync', '-o', 'json')).items).toMatchObject([{ heldBy: 'signature' }]);
    expect(await team.sync('prod', wider)).toMatchObject({ action: 'rolled' });
    await team.sync();
    expect(team.told('controls-changed')).toMatchObject([{ message: expect.stringContaining(`by ${KEY.id}.`) }]);
  });

  test('is pinned only to a signed digest, even by force or by an annotation', async () => {
    const team = await signedTeam(kind);
    const digest = team.push('2', {}, 'other');
    const pin = (...flags) => team.run('pin', 'main', '--to', digest, ...flags);
    const refused = await pin();
    expect(refused).toMatchObject(refusal('is not signed'));
    expect(refused.err).not.toContain('--force');
    expect(await pin('--force')).toMatchObject(refusal('is not signed'));
    expect(await team.withNoFile(undefined, 'pin', 'main', '--to', digest)).toMatchObject(refusal('--config'));

    const [{ change }] = (await pin('--dry-run', '-o', 'json')).items;
    await team.annotate('pinned', change.metadata.annotations['catalog-poller/pinned']);
    expect(await team.sync()).toMatchObject({ heldBy: 'signature' });
    await team.annotate('pinned', null);
    expect(await team.serves()).toBe('1');

    team.sign(KEY, digest);
    expect(await pin()).toMatchObject({ status: 0 });
    expect(await team.serves()).toBe('2');
  });

  test('goes back to a digest that was verified when it served, with no signature, key or file', async () => {
    const team = await signedTeam(kind);
    team.pushSigned('2');
    await team.checks(2);
    team.remove(team.first);
    await team.sync('prod', { prod: trusting(OTHER_KEY) });
    expect(await team.withNoFile(undefined, 'pin', 'main', '--to', 'previous')).toMatchObject({ status: 0 });
    expect(await team.serves()).toBe('1');
  });

  test('does not follow the tag back to a digest whose key has been removed', async () => {
    const team = await signedTeam(kind);
    team.pushSigned('2');
    await team.checks(2);
    const { content } = team.registry;
    const { mediaType, bytes } = content.manifest('index', team.first);
    content.putManifest('index', 'latest', mediaType, bytes);
    expect(await team.sync('prod', { prod: trusting(OTHER_KEY) })).toMatchObject({ heldBy: 'signature' });
    expect(await team.serves()).toBe('2');
  });

  test.each([
    ['lock', 'unlock'],
    ['pin', 'unpin'],
  ])('stays on unsigned content through %s, and %s needs the tag to be signed', async (stay, leave) => {
    const team = await signedTeam({ ...kind, unlocked: ['prod'], signed: false });
    const digest = team.push('2');
    expect(await team.run(stay, 'main')).toMatchObject({ status: 0 });
    expect(await team.run(leave, 'main', '--force')).toMatchObject(refusal('is not signed'));
    expect([team.image(), await team.serves()]).toEqual([expect.stringContaining(team.first), '1']);
    team.sign(KEY, digest);
    expect(await team.run(leave, 'main')).toMatchObject({ status: 0 });
    expect([team.image(), await team.serves()]).toEqual([team.tag, '2']);
  });
});

test('unlock gives up a candidate that pulled another digest than the verified one', async () => {
  const team = await signedTeam();
  const { content } = team.registry;
  const moveTag = (digest) => {
    const { mediaType, bytes } = content.manifest('index', digest);
    content.putManifest('index', 'latest', mediaType, bytes);
  };
  const unsigned = team.push('2', {}, 'other');
  team.registry.intercept = () => void moveTag(team.first);
  team.cluster.intercept = () => void moveTag(unsigned);
  expect(await team.run('unlock', 'main', '--force')).toMatchObject(refusal('nothing shows that the candidate pulled'));
  expect(await team.serves()).toBe('1');
});

test('preflight names the catalogs of each rule, a rule that covers none, and a root that is broken', async () => {
  const team = await signedTeam({ unlocked: ['prod'] });
  const trustedRoot = JSON.stringify({ certificateAuthorities: [{}] });
  const signatures = [
    ...trusting(KEY).signatures,
    { images: 'registry.example/*', key: KEY.pem },
    { images: 'other.example/*', issuer: 'https://issuer.example', subject: '*', trustedRoot },
  ];
  const { status, items } = await team.withFile({ prod: { signatures } }, 'preflight', '-o', 'json');
  expect([status, items.filter(({ check }) => check === 'signature')]).toMatchObject([
    1,
    [
      { subject: '*/index', result: 'pass', message: expect.stringContaining('olm/main') },
      { subject: 'registry.example/*', result: 'warn' },
      { subject: 'other.example/*', result: 'fail' },
      { subject: 'olm/main', result: 'warn', message: expect.stringContaining('lock') },
    ],
  ]);
});

test("a cluster's rules replace the file's only for the images that they cover", () => {
  const rule = (id, images) => ({ id, images });
  const lists = [[rule('own', 'quay.io/ops/*')], [rule('b', 'quay.io/*'), rule('a', '*')]];
  const choiceFor = (image) => choiceOf(rulesCovering(lists, image));
  expect(['quay.io/ops/index:1', 'Quay.io/dev/index', 'index'].map(choiceFor)).toEqual([['own'], ['a', 'b'], ['a']]);
  expect(strictestChoices([['a', 'b'], ['a'], ['c'], ['a'], []])).toEqual([['a'], ['c']]);
});

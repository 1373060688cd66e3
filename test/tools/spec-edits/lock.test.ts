import { expect, test } from 'vitest';
import { controlled, stored, V1, V2, V3 } from './world.ts';

const [FOLLOW, PINNED, APPROVED] = ['follow', 'pinned', 'approved'].map((key) => `catalog-poller/${key}`);
const refused = (text) => ({ status: 2, err: expect.stringContaining(text) });
const outcomeOf = async (world, ...args) => (await world.run(...args, '-o', 'json')).items[0].outcome;

test.each([
  [{}, undefined],
  [{ pollInterval: undefined }, undefined],
  [{ pollInterval: '90s', extractContent: true }, '90s'],
])('lock (%o) keeps what runs, a poller then follows the tag, and unlock restores it', async (catalog, interval) => {
  const world = await controlled({ catalog });
  const before = stored(world.owned());
  world.push(V2);
  expect(await outcomeOf(world, 'lock', '--dry-run')).toBe('would-change');
  expect(world.writes()).toEqual([]);

  expect(await outcomeOf(world, 'lock')).toBe('changed');
  expect(await outcomeOf(world, 'lock')).toBe('unchanged');
  const { spec, annotations } = world.owned();
  expect([spec.image, spec.updateStrategy]).toEqual([world.at(V1), undefined]);
  expect([annotations[FOLLOW], annotations['catalog-poller/interval']]).toEqual([world.image, interval]);
  expect(await world.served()).toEqual(['1']);
  await world.pass();
  expect(world.get().spec.image).toBe(world.at(V2));

  world.push(V3);
  expect(await world.run('unlock')).toMatchObject({ status: 0, err: expect.stringContaining('a hold or a gate') });
  expect(world.owned()).toEqual(before);
  expect(await world.served()).toEqual(['3']);
  expect(await outcomeOf(world, 'unlock')).toBe('unchanged');
});

test('an adopted catalog is adopted again after unlock, and adopt and release leave the lock alone', async () => {
  const world = await controlled({ catalog: { pollInterval: '2m' } });
  await world.run('adopt');
  const adopted = stored(world.owned());
  await world.run('lock');
  const locked = stored(world.owned());
  expect(await outcomeOf(world, 'adopt')).toBe('unchanged');
  expect(await world.run('release', '--force')).toMatchObject(refused('First run: catalog-poller unlock olm/a'));
  expect(world.owned()).toEqual(locked);
  await world.run('unlock');
  expect(world.owned()).toEqual(adopted);
});

test('a pinned catalog stays pinned through lock and unlock', async () => {
  const world = await controlled();
  await world.run('pin');
  const pinned = stored(world.owned());
  world.push(V2);
  await world.run('lock');
  expect(world.owned().annotations[FOLLOW]).toBe(world.image);
  expect(JSON.parse(world.owned().annotations[PINNED]).original).toBe(world.image);
  await world.pass();
  expect(await world.served()).toEqual(['1']);
  expect((await world.run('unlock')).err).toContain('stays pinned');
  expect(world.owned()).toEqual(pinned);
});

test('a pin that the spec has left does not come back to life', async () => {
  const world = await controlled();
  await world.run('pin');
  await world.edit({ spec: { image: world.push(V2) } });
  await world.served();
  expect((await world.run('lock')).err).toContain('pin is dropped');
  await world.pass();
  expect(await world.served()).toEqual(['2']);
});

test('a digest needs a tag to follow; with one, lock only ends the poll, and unlock goes to that tag', async () => {
  const world = await controlled();
  await world.edit({ spec: { image: world.at(V1) } });
  expect(await world.run('lock')).toMatchObject(refused('which tag to follow'));
  await world.edit({ metadata: { annotations: { [FOLLOW]: 'elsewhere.test/index:latest' } } });
  for (const verb of ['lock', 'unlock']) expect(await world.run(verb)).toMatchObject(refused('another repository'));

  await world.edit({ metadata: { annotations: { [FOLLOW]: 'latest' } } });
  await world.served();
  await world.run('lock');
  expect(world.writes(/^(pods|catalogsources)$/).flatMap(({ body }) => body.spec ?? [])).toEqual([
    { updateStrategy: null },
  ]);
  await world.run('unlock');
  expect(world.get().spec).toMatchObject({
    image: world.image,
    updateStrategy: { registryPoll: { interval: '240m' } },
  });
  expect(world.owned().annotations).toEqual({});
});

test('a tag beside the digest is followed, and leaves the spec', async () => {
  const world = await controlled();
  await world.edit({ spec: { image: `${world.image}@${V1.digest}` } });
  await world.served();
  await world.run('lock');
  expect(world.owned()).toMatchObject({ spec: { image: world.at(V1) }, annotations: { [FOLLOW]: world.image } });
});

test('two tags that disagree stop lock, and unlock goes to the tag that was followed last', async () => {
  const world = await controlled({ catalog: { annotations: { [FOLLOW]: 'next' } } });
  expect(await world.run('lock')).toMatchObject(refused('Make the two agree'));
  await world.run('lock', '--force');
  const next = world.registry.put('index', 'next', V2);
  await world.edit({ metadata: { annotations: { [FOLLOW]: next } } });
  await world.run('unlock');
  expect(world.get().spec.image).toBe(next);
});

test.each([
  ['drops an approval that the tag has left', V3, undefined],
  ["keeps an approval of the tag's digest", V2, V2.digest],
])('lock %s, and a repeat drops none', async (_, tagged, kept) => {
  const world = await controlled({ catalog: { annotations: { [APPROVED]: V2.digest } } });
  world.push(tagged);
  await world.run('lock');
  expect(world.owned().annotations[APPROVED]).toBe(kept);
  await world.edit({ metadata: { annotations: { [APPROVED]: V1.digest } } });
  expect(await outcomeOf(world, 'lock')).toBe('unchanged');
});

test('lock needs the surge strategy, and warns of mode observe', async () => {
  const world = await controlled({ catalog: { annotations: { 'catalog-poller/strategy': 'recreate' } } });
  expect(await world.run('lock', '--force')).toMatchObject(refused('needs surge'));
  await world.edit({
    metadata: { annotations: { 'catalog-poller/strategy': null, 'catalog-poller/mode': 'observe' } },
  });
  expect(await world.run('lock')).toMatchObject({ status: 0, err: expect.stringContaining('mode is observe') });
});

test('on a locked catalog a pin binds until unpin, which goes back to following through the checks', async () => {
  const world = await controlled();
  await world.run('lock');
  await world.roll(V2);
  expect(await outcomeOf(world, 'pin')).toBe('changed');
  expect(await outcomeOf(world, 'pin')).toBe('unchanged');
  await world.run('pin', '--to', 'previous', '--reason', 'bad bundle');
  const pin = { original: world.at(V2), pinned: world.at(V1), by: 'admin', reason: 'bad bundle' };
  expect(JSON.parse(world.owned().annotations[PINNED])).toMatchObject(pin);
  await world.roll(V3);
  expect(await world.served()).toEqual(['1']);

  await world.run('hold');
  expect((await world.run('unpin')).out).toContain('as its controls allow');
  expect(await outcomeOf(world, 'unpin')).toBe('unchanged');
  await world.pass();
  expect(await world.served()).toEqual(['1']);
  await world.run('resume');
  await world.pass();
  expect(await world.served()).toEqual(['3']);
});

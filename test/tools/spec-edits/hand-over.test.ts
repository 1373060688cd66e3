import { expect, test } from 'vitest';
import { buildImage } from '../../../lib/demo/images.ts';
import { controlled, stored, V1, V2 } from './world.ts';

const ROLE = 'catalog-poller/role';
const pods = (world) => world.cluster.list('pods', 'olm').filter(({ metadata }) => !metadata.deletionTimestamp);
const creates = (world) => world.writes(/^pods$/).filter(({ verb }) => verb === 'create');
const stretches = (world) =>
  JSON.parse(world.cluster.get('configmaps', 'catalog-poller', 'served.catalogsource.olm.a').data['served.json'])
    .stretches;

function expectHandedOver(world, image) {
  expect(world.get().spec.image).toBe(image);
  expect(creates(world)).toHaveLength(1);
  expect(pods(world).map(({ metadata }) => [metadata.name, metadata.labels[ROLE]])).toEqual([
    [creates(world)[0].body.metadata.name, undefined],
  ]);
}

const STEPS = {
  commit: ({ resource, body }) => resource === 'catalogsources' && body?.spec?.image !== undefined,
  promote: ({ body }) => body?.metadata?.labels?.[ROLE] === 'promoted',
  retire: ({ body }) => body?.metadata?.labels?.[ROLE] === 'retiring',
  delete: ({ method }) => method === 'DELETE',
};

/** As if the command were killed just before that step: the cluster takes nothing more from it. */
async function killedAt(world, step, ...args) {
  let dead = false;
  world.cluster.intercept = (request) => {
    dead ||= !request.dryRun && STEPS[step](request);
    return dead ? { status: 401 } : undefined;
  };
  expect((await world.run(...args)).status).toBe(2);
  world.cluster.intercept = undefined;
}

test('the candidate is what serves after each command, and each stretch is filed with no poller', async () => {
  const world = await controlled({ catalog: { pollInterval: undefined } });
  world.push(V2);
  for (const [image, ...args] of [
    [world.at(V1), 'lock'],
    [world.image, 'unlock'],
    [world.at(V1), 'pin', '--to', V1.digest, '--reason', 'bad bundle'],
    [world.image, 'unpin'],
  ]) {
    await world.advance(60_000);
    world.cluster.requests.length = 0;
    expect(await world.run(...args)).toMatchObject({ status: 0, err: expect.not.stringContaining('unreachable') });
    expectHandedOver(world, image);
  }
  const filed = stretches(world);
  expect(filed).toMatchObject([
    { digest: V1.digest, cause: 'first-seen' },
    { digest: V2.digest, cause: 'unlock', by: 'admin' },
    { digest: V1.digest, cause: 'pin', by: 'admin', reason: 'bad bundle' },
    { digest: V2.digest, cause: 'unpin', by: 'admin' },
  ]);
  await world.pass();
  expect(stretches(world)).toEqual(filed);
});

test.each(Object.keys(STEPS))('a rerun ends a pin that was killed before its %s', async (step) => {
  const world = await controlled();
  world.push(V2);
  await killedAt(world, step, 'pin', '--to', V2.digest);
  expect((await world.run('pin', '--to', V2.digest)).status).toBe(0);
  expectHandedOver(world, world.at(V2));
  expect(stretches(world).map(({ cause }) => cause)).toEqual(['first-seen', 'pin']);
});

test.each(['promote', 'retire', 'delete'])('a pass ends a lock that was killed before its %s', async (step) => {
  const world = await controlled();
  await killedAt(world, step, 'lock');
  await world.pass();
  expectHandedOver(world, world.at(V1));
});

test('the candidate of a killed command gives way to another command, and a poller then finishes that one', async () => {
  const world = await controlled();
  world.push(V2);
  await killedAt(world, 'commit', 'pin', '--to', V2.digest);
  await killedAt(world, 'commit', 'lock');
  expect(
    pods(world)
      .map(({ spec }) => spec.containers[0].image)
      .sort(),
  ).toEqual([world.image, world.at(V1)]);
  world.push(V1);
  await world.pass({ due: () => false });
  expect(pods(world)).toHaveLength(1);
  expect(world.get().spec.image).toBe(world.at(V1));
  expect(world.get().metadata.annotations).not.toHaveProperty('catalog-poller/request');
});

test('a request that no poller has seen within its --timeout is dropped, with its candidate', async () => {
  const world = await controlled();
  await killedAt(world, 'commit', 'lock');
  await world.advance(17 * 60_000);
  await world.pass();
  expect([pods(world).length, world.get().spec.image]).toEqual([1, world.image]);
});

test('a poller that may not change the spec gives a killed pin up within a minute, and rolls on', async () => {
  const world = await controlled();
  await killedAt(world, 'commit', 'pin');
  world.push(V2);
  const rules = [{ verbs: ['get', 'list'] }, { resources: ['pods', 'configmaps', 'events', 'namespaces'] }];
  const poller = world.adapters({ token: world.cluster.addUser('poller', rules) });
  await world.pass({ waitUntil: world.clock.now() + 60_000 }, poller);
  expect([await world.served(), pods(world).length, world.get().spec.image]).toEqual([['2'], 1, world.image]);
});

test('a poller on an observed cluster leaves a request and its candidate alone', async () => {
  const world = await controlled();
  await killedAt(world, 'commit', 'pin');
  await world.advance(60_000);
  world.cluster.requests.length = 0;
  await world.pass({ maxMode: 'observe' });
  expect(world.writes(/^(pods|catalogsources)$/)).toEqual([]);
});

test.each(Object.keys(STEPS))('lock ends well although a poller comes just before its %s', async (step) => {
  const world = await controlled();
  world.cluster.intercept = async (request) => {
    if (request.dryRun || !STEPS[step](request)) return;
    world.cluster.intercept = undefined;
    await world.pass({ waitUntil: world.clock.now() + 10_000 });
  };
  expect((await world.run('lock')).status).toBe(0);
  expectHandedOver(world, world.at(V1));
});

test('an image that crashes changes nothing, unless forced', async () => {
  const world = await controlled();
  const before = stored(world.owned());
  const broken = buildImage({ version: 'bad', behaviour: 'crash' });
  world.push(broken);
  const args = ['pin', '--to', broken.digest];
  expect(await world.run(...args)).toMatchObject({ status: 2, err: expect.stringContaining('exited with code') });
  expect([world.owned(), pods(world).length, await world.served()]).toEqual([before, 1, ['1']]);

  expect(await world.run(...args, '--force')).toMatchObject({ status: 0, err: expect.stringContaining('not serving') });
  expect(world.get().spec.image).toBe(world.at(broken));
});

test('a candidate that outlasts --timeout is removed', async () => {
  const world = await controlled();
  world.cluster.paused.add('kubelet');
  expect(await world.run('lock', '--timeout', '2s')).toMatchObject({
    status: 2,
    err: expect.stringContaining('within 2s'),
  });
  expect([world.get().spec.image, pods(world).length]).toEqual([world.image, 1]);
});

test('a write that admission refuses leaves no candidate', async () => {
  const world = await controlled();
  const denial = { status: 403, body: { message: 'admission webhook "policy" denied the request' } };
  world.cluster.intercept = (request) => (!request.dryRun && STEPS.commit(request) ? denial : undefined);
  expect(await world.run('lock')).toMatchObject({ status: 2, err: expect.stringContaining('denied') });
  expect([creates(world).length, pods(world).length]).toEqual([1, 1]);
});

test('with a quota that is full, the spec is edited plainly, and the stretch is still filed', async () => {
  const world = await controlled();
  world.push(V2);
  const full = { status: 403, body: { message: 'exceeded quota: pods' } };
  world.cluster.intercept = ({ verb, resource }) => (verb === 'create' && resource === 'pods' ? full : undefined);
  const result = await world.run('pin', '--to', V2.digest);
  expect(result).toMatchObject({ status: 0, err: expect.stringMatching(/exceeded quota.*unreachable/s) });
  expect(stretches(world).at(-1)).toMatchObject({ digest: V2.digest, cause: 'pin', by: 'admin' });
});

test('a user who may not write pods or the record gets warnings', async () => {
  const world = await controlled();
  const token = world.cluster.addUser('ops', [{ verbs: ['get', 'list'] }, { resources: ['catalogsources'] }]);
  const result = await world.run('lock', '--kubeconfig', await world.writeKubeconfig(token));
  expect(result).toMatchObject({
    status: 0,
    err: expect.stringMatching(/no history.*may not create pods.*unreachable/s),
  });
  expect(world.get().spec.image).toBe(world.at(V1));
});

import { createServer } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { expand } from '../../../lib/adapters/registry/expand.ts';
import { LIMITS } from '../../../lib/adapters/registry/limits.ts';
import { createTransport } from '../../../lib/adapters/registry/transport.ts';
import { digestOf } from '../../../lib/domain/image/digest.ts';
import { anotherRegistry, listen, site, V1, V2 } from './site.ts';

async function many(count, host, options) {
  const world = await site(options);
  for (let index = 0; index < count; index++) {
    world.registry.put(`catalog-${index}`, 'latest', V1);
    const image = `${host ?? world.registry.host}/catalog-${index}:latest`;
    world.cluster.node.sideLoad(image, V1);
    world.addCatalog({ namespace: 'olm', name: `catalog-${index}`, image });
  }
  await world.advance();
  const reasons = async (poller) => (await world.pass({ write: false }, poller)).records.map(({ reason }) => reason);
  return { ...world, reasons };
}

async function deadHost() {
  const dead = { connections: 0 };
  return Object.assign(dead, await listen(createServer(() => dead.connections++)));
}

test('a dead host costs 100 catalogs one round of connections, and one to ask if it is alive', async () => {
  const dead = await deadHost();
  const world = await many(100, dead.host);
  expect(await world.reasons(world.poller({ timeoutMs: 3000 }))).toEqual(Array(100).fill('unreachable'));
  expect(dead.connections).toBe(LIMITS.requestsPerHost + 1);
});

test('a dead mirror is waited for once in a roll', async () => {
  const [dead, world] = [await deadHost(), await site()];
  const image = world.registry.put('catalog', 'latest', V1);
  world.addCatalog({ namespace: 'olm', name: 'main', image, annotations: { 'catalog-poller/mode': 'roll' } });
  await world.advance();
  world.registry.put('catalog', 'latest', V2);
  world.registry.intercept = () => world.clock.sleep(LIMITS.silenceMs);
  const registries = { mirrors: [{ source: world.registry.host, mirrors: [dead.host] }] };
  expect((await world.pass({}, world.poller({ registries, timeoutMs: 2000 }))).records[0].action).toBe('rolled');
  // The request, and the question whether the host is alive.
  expect(dead.connections).toBe(2);
});

test('a host gets a limited number of requests at once', async () => {
  const world = await many(30);
  let [open, most] = [0, 0];
  world.registry.intercept = async () => {
    most = Math.max(most, ++open);
    await delay(100);
    open--;
  };
  expect(await world.reasons()).toEqual(Array(30).fill('same-digest'));
  expect(most).toBeGreaterThan(1);
  expect(most).toBeLessThanOrEqual(LIMITS.requestsPerHost);
});

test.each(['/v2/', '/token'])('a long Retry-After from %s holds back the queue and later passes', async (prefix) => {
  const world = await many(30, undefined, { registry: { auth: { scheme: 'bearer', users: {}, anonymous: true } } });
  const refused = () => world.registry.requests.filter(({ status }) => status === 429).length;
  world.registry.intercept = ({ path }) =>
    path.startsWith(prefix) ? { status: 429, headers: { 'retry-after': '600' } } : undefined;
  expect(await world.reasons()).toEqual(Array(30).fill('rate-limited'));
  // Until the third refusal, each one lets another request start.
  expect(refused()).toBeLessThanOrEqual(LIMITS.requestsPerHost + LIMITS.refusedRepositories - 1);
  world.registry.intercept = undefined;
  await world.advance(500_000);
  expect(await world.reasons()).toEqual(Array(30).fill('rate-limited'));
  await world.advance(100_000);
  expect(await world.reasons()).toEqual(Array(30).fill('same-digest'));
});

test.each([1, 9, 20])('%i hanging repositories leave the others on their host alone', async (count) => {
  const world = await many(count + 1);
  const last = (await world.pass({ write: false })).records.at(-1).name;
  world.registry.intercept = ({ path }) => (path === '/v2/' || path.includes(`/${last}/`) ? undefined : 'hang');
  const poller = world.poller({ timeoutMs: 2500 });
  expect(await world.reasons(poller)).toEqual([...Array(count).fill('unreachable'), 'same-digest']);
  // Straight after their timeouts, the host is still asked.
  world.registry.intercept = undefined;
  expect(await world.reasons(poller)).toEqual(Array(count + 1).fill('same-digest'));
});

const limiting = (pattern) => (request) =>
  pattern.test(request.path) ? { status: 429, headers: { 'retry-after': '86400' } } : undefined;

test("one repository's 429 binds that repository alone, and for an hour at most", async () => {
  const world = await many(12);
  world.registry.intercept = limiting(/catalog-0\//);
  const others = Array(11).fill('same-digest');
  expect(await world.reasons()).toEqual(['rate-limited', ...others]);
  world.registry.intercept = undefined;
  await world.advance(LIMITS.pauseMs - 60_000);
  const { records } = await world.pass({ write: false });
  expect(records.map(({ reason }) => reason)).toEqual(['rate-limited', ...others]);
  expect(records[0].message).toMatch(
    /answered 429 for catalog-0 earlier, so the poller won't ask again for another \d/,
  );
  await world.advance(60_000);
  expect(await world.reasons()).toEqual(['same-digest', ...others]);
});

test('quick refusals of three repositories cost the slower answers of the others nothing, then or later', async () => {
  const world = await many(30);
  const limit = limiting(/catalog-(0|1|10)\//);
  world.registry.intercept = (request) => limit(request) ?? delay(100);
  const counts = async () => (await world.reasons()).filter((reason) => reason === 'same-digest').length;
  expect(await counts()).toBe(27);
  await world.advance(LIMITS.pauseMs);
  // A pass in which only those three are due.
  await world.pass({ write: false, due: ({ name }) => /-(0|1|10)$/.test(name) });
  expect(await counts()).toBe(27);
});

test('a repository that is not asked, since the host refuses others, is not blamed', async () => {
  const world = await many(30);
  world.registry.requests.length = 0;
  world.registry.intercept = limiting(/./);
  const { records } = await world.pass({ write: false });
  const asked = ({ name }) => world.registry.requests.some(({ path }) => path.includes(`/${name}/`));
  const spared = records.filter((record) => !asked(record));
  expect(spared.length).toBeGreaterThanOrEqual(30 - LIMITS.requestsPerHost - LIMITS.refusedRepositories);
  for (const { message } of spared)
    expect(message).toContain("for several other repositories, so the poller won't ask");
  world.registry.intercept = undefined;
  await world.advance(LIMITS.hostPauseMs);
  expect((await world.reasons()).filter((reason) => reason === 'same-digest')).toHaveLength(spared.length);
});

test('size and redirects are allowed up to their limits', async () => {
  const registry = await anotherRegistry();
  registry.intercept = ({ path }) => {
    const [, what, count] = path.split('/');
    if (what === 'bytes') return { status: 200, body: Buffer.alloc(Number(count)) };
    return count === '0' ? { status: 200 } : { status: 302, headers: { location: `/hops/${count - 1}` } };
  };
  const get = (path) => createTransport()({ method: 'GET', url: new URL(path, registry.url) });
  expect((await get(`/bytes/${LIMITS.manifestBytes}`)).status).toBe(200);
  await expect(get(`/bytes/${LIMITS.manifestBytes + 1}`)).rejects.toThrow('over 4 MiB');
  expect((await get('/hops/5')).status).toBe(200);
  await expect(get('/hops/6')).rejects.toThrow('more than 5 times');
});

test.each([
  [3, 1, null],
  [4, 1, 'more than 3 deep'],
  [1, 64, null],
  [1, 65, 'more than 64 manifests'],
  [2, 8, 'more than 64 manifests'],
])('an index %i deep and %i wide is refused as: %s', async (depth, width, refusal) => {
  const manifests = new Map([[V1.digest, Buffer.from(V1.manifest)]]);
  let digest = V1.digest;
  for (let level = 0; level < depth; level++) {
    const bytes = Buffer.from(JSON.stringify({ manifests: Array(width).fill({ digest }) }));
    digest = digestOf(bytes);
    manifests.set(digest, bytes);
  }
  const expanding = expand({ name: 'catalog', manifest: async (key) => manifests.get(key) }, digest);
  if (refusal) await expect(expanding).rejects.toThrow(refusal);
  else expect((await expanding).images).toHaveLength(width);
});

test('a new process is challenged once by a registry, not once for each image', async () => {
  const world = await many(30, undefined, { registry: { auth: { scheme: 'bearer', users: {}, anonymous: true } } });
  world.registry.requests.length = 0;
  expect(await world.reasons(world.poller())).toEqual(Array(30).fill('same-digest'));
  expect(world.registry.requests.filter(({ status }) => status === 401)).toHaveLength(1);
});

import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { KubeApi } from '../../../lib/adapters/kube/api.ts';
import { Connection } from '../../../lib/adapters/kube/connection.ts';
import { parseKubeconfig } from '../../../lib/adapters/kube/kubeconfig.ts';
import { CONFIG_MAPS } from '../../../lib/adapters/kube/resources.ts';
import { inProcess } from '../../support/in-process.ts';

const ADDRESS = { resource: CONFIG_MAPS, namespace: 'default' };
const named = z.object({ metadata: z.object({ name: z.string() }) }).transform(({ metadata }) => metadata.name);
const refusal = (status, message, headers = {}) => ({ status, headers, body: { kind: 'Status', message } });
const calls = {
  list: (api) => api.list(ADDRESS, named),
  create: (api) => api.create(ADDRESS, { metadata: { name: 'new' } }),
};

test.each([
  ['in pages', undefined, 3],
  ['from the start if a page has expired', refusal(410, 'too old'), 5],
])('a long list is read %s', async (_, secondAnswer, requests) => {
  const { cluster, adapters } = await inProcess();
  const names = Array.from({ length: 1200 }, (_, n) => `map-${1000 + n}`);
  for (const name of names) cluster.create('configmaps', { metadata: { namespace: 'default', name } });
  cluster.intercept = () => (cluster.requests.length === 2 ? secondAnswer : undefined);
  expect(await calls.list(adapters().api)).toEqual(names);
  expect(cluster.requests).toHaveLength(requests);
});

test.each(['list', 'listCached'])('%s reads a compressed answer', async (method) => {
  const { cluster, adapters } = await inProcess();
  const body = gzipSync(JSON.stringify({ items: [{ metadata: { name: 'packed' } }] }));
  cluster.intercept = () => ({ status: 200, headers: { 'content-encoding': 'gzip' }, body });
  expect(await adapters().api[method](ADDRESS, named, {})).toEqual(['packed']);
});

test.each(['list', 'create'])('a %s waits as long as a 429 asks', async (verb) => {
  const { cluster, clock, adapters } = await inProcess();
  const start = clock.now();
  cluster.intercept = () => (cluster.requests.length <= 2 ? refusal(429, 'busy', { 'retry-after': '2' }) : undefined);
  await calls[verb](adapters().api);
  expect([clock.now() - start, cluster.requests.length]).toEqual([4000, 3]);
});

test.each([
  ['list', 'endless 429s', refusal(429, 'busy'), 'rate-limited', 4],
  ['list', 'a 429 with a long wait', refusal(429, 'busy', { 'retry-after': '600' }), 'rate-limited', 1],
  ['list', 'a 503', refusal(503, 'no leader'), 'unreachable', 4],
  ['list', 'a reset', 'reset', 'unreachable', 4],
  ['list', 'a 401', refusal(401, 'Unauthorized'), 'unauthorized', 2],
  ['list', 'a login page', { status: 200, body: '<html>' }, 'bad-response', 1],
  ['list', 'a redirect', { status: 302, headers: { location: '/login' } }, 'bad-response', 1],
  ['list', 'items of another shape', { status: 200, body: { items: [{}] } }, 'bad-response', 1],
  ['create', 'a 503', refusal(503, 'no leader'), 'unreachable', 1],
  ['create', 'a lost answer', 'lose-answer', 'unreachable', 1],
  ['create', 'a quota', refusal(403, 'exceeded quota: small'), 'quota', 1],
])('a %s that meets %s fails, after no more tries than are safe', async (verb, _, fault, code, requests) => {
  const { cluster, adapters } = await inProcess();
  cluster.intercept = () => fault;
  await expect(calls[verb](adapters().api)).rejects.toMatchObject({ code });
  expect(cluster.requests).toHaveLength(requests);
});

test('a server that hangs times out', async () => {
  const { cluster, adapters } = await inProcess();
  cluster.intercept = () => 'hang';
  await expect(calls.list(adapters({ timeoutMs: 200 }).api)).rejects.toThrow(`${cluster.url} (no answer in time)`);
});

test('requests that get a 401 together cause one new login, and then succeed', async () => {
  const { cluster, clock, kubeconfigText } = await inProcess();
  const logins = [];
  const connection = new Connection((refused) => {
    logins.push(refused);
    return parseKubeconfig(refused ? kubeconfigText : kubeconfigText.replace(cluster.token, 'expired'), 'test');
  }, clock);
  const api = new KubeApi(connection, clock);
  expect(await Promise.all([calls.list(api), calls.list(api), calls.list(api)])).toEqual([[], [], []]);
  expect(logins).toEqual([false, true]);
});

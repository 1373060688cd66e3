import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { listOriginalCsvs } from '../../../lib/adapters/kube/csvs.ts';
import { listPieces } from '../../../lib/adapters/kube/list-pieces.ts';
import { turns } from '../../../lib/adapters/kube/turns.ts';
import { MINUTE } from '../../../lib/base/time.ts';
import { inProcess } from '../../support/in-process.ts';
import { copyOf, csvsIn, original, store } from '../../tools/copies/objects.ts';

const CRASH = { conditions: [{ phase: 'Failed', reason: 'ComponentUnhealthy' }] };

/** Twelve operators that have long been Succeeded, and a process that has read them once. */
async function settled() {
  const { cluster, adapters, advance } = await inProcess();
  for (const name of ['ops', 'other']) cluster.create('namespaces', { metadata: { name } });
  const add = async (name) => {
    const csv = original('ops', name);
    await store(cluster.request, { ...csv, status: { ...csv.status, lastTransitionTime: '2020-01-01T00:00:00Z' } });
    await store(cluster.request, copyOf(csv, 'other'));
  };
  for (const name of 'abcdefghijkl') await add(name);
  const { api } = adapters();
  const read = async (subscriptions = [], options = {}) => {
    const csvs = await listOriginalCsvs(api, subscriptions, undefined, options);
    return Object.fromEntries(csvs.map(({ metadata, status }) => [metadata.name, status]));
  };
  await read();
  const setStatus = (name, status) => cluster.request('PATCH', `${csvsIn('ops')}/${name}/status`, { status });
  /** From now on the server's cache gives the table of this moment. */
  const freezeCache = () => {
    const rows = [...'abcdefghijkl'].map((name) => ({ cells: [name, 'Succeeded'] }));
    const body = { columnDefinitions: [{ name: 'Name' }, { name: 'Phase' }], rows };
    cluster.intercept = ({ path }) => (path.includes('resourceVersion=0') ? { status: 200, body } : undefined);
  };
  return { cluster, advance, add, read, setStatus, freezeCache };
}

test('an idle check makes one list from the cache, and reads its share of CSVs by name', async () => {
  const { cluster, advance, read } = await settled();
  await advance(5 * MINUTE);
  expect(Object.keys(await read())).toHaveLength(12);
  expect(cluster.requests.map(({ path }) => /resourceVersion=0.*|metadata.name/.exec(path)?.[0])).toEqual([
    'resourceVersion=0',
    'metadata.name',
    'metadata.name',
    'resourceVersion=0&includeObject=None',
  ]);
});

test('a failure, a new CSV and a deletion show at the next check', async () => {
  const { cluster, add, read, setStatus } = await settled();
  await setStatus('l', { phase: 'Failed' });
  expect((await read()).l.phase).toBe('Failed');
  await add('m');
  await cluster.request('DELETE', `${csvsIn('ops')}/a`);
  expect(Object.keys(await read()).join('')).toBe('bcdefghijklm');
});

test('a crash between two checks shows at once to an exact check', async () => {
  const { read, setStatus } = await settled();
  await setStatus('l', CRASH);
  expect((await read([], { exact: true })).l.conditions).toMatchObject(CRASH.conditions);
});

test('a cache that is stuck hides a failure for at most half an hour, and never again', async () => {
  const { cluster, advance, read, setStatus, freezeCache } = await settled();
  freezeCache();
  const table = cluster.intercept;
  const items = cluster.list('clusterserviceversions', 'ops');
  cluster.intercept = (request) =>
    request.path.endsWith('resourceVersion=0') ? { status: 200, body: { items } } : table(request);
  await setStatus('l', { phase: 'Failed' });
  const phases = [];
  for (let check = 0; check < 8; check++) {
    await advance(5 * MINUTE);
    phases.push((await read()).l.phase);
  }
  expect(phases.slice(5)).toEqual(['Failed', 'Failed', 'Failed']);
});

test('a CSV that a Subscription names is found before the cache has it', async () => {
  const { cluster, add, read } = await settled();
  const items = cluster.list('clusterserviceversions', 'ops');
  cluster.intercept = ({ path }) => (path.includes('resourceVersion=0') ? { status: 200, body: { items } } : undefined);
  await add('m');
  const subscription = {
    metadata: { namespace: 'ops' },
    status: { installedCSV: 'm', currentCSV: 'not,a=name', conditions: [] },
  };
  expect((await read([subscription])).m.phase).toBe('Succeeded');
});

test.each([
  ['cut short', 'cut-body', 'unreachable'],
  ['not JSON', { status: 200, body: '<html>' }, 'bad-response'],
  ['refused', { status: 403, body: { kind: 'Status', message: 'no' } }, 'forbidden'],
  ['never sent', 'hang', 'unreachable'],
])('a list that is %s is an error', async (_, fault, code) => {
  const { cluster, adapters } = await inProcess();
  cluster.intercept = () => fault;
  const { api } = adapters(fault === 'hang' ? { timeoutMs: 200 } : {});
  await expect(listOriginalCsvs(api, [])).rejects.toMatchObject({ code });
});

test.each([997, 65_536])('a long list that arrives %i bytes at a time is parsed in pieces', async (step) => {
  const owners = [{ apiVersion: 'v1' }, { apiVersion: 'v1' }];
  const text = 'é},{"apiVersion":'.repeat(200);
  const items = Array.from({ length: 400 }, (_, n) => ({ apiVersion: 'v1', n, text, ...(n % 5 === 0 && { owners }) }));
  const bytes = Buffer.from(JSON.stringify({ apiVersion: 'v1', items, kind: 'List' }));
  const chunks = Array.from({ length: Math.ceil(bytes.length / step) }, (_, n) =>
    bytes.subarray(n * step, (n + 1) * step),
  );
  const pieces = await Readable.from(listPieces(Readable.from(chunks))).toArray();
  expect(pieces.length).toBeGreaterThan(3);
  expect(pieces.flatMap((piece) => piece.items)).toEqual(items);
});

test('four clusters are read at once, and those that hang give up their places', async () => {
  const inTurn = turns();
  let begun = 0;
  for (let n = 0; n < 4; n++) inTurn(() => new Promise(() => begun++));
  const fifth = inTurn(async () => ++begun);
  await new Promise(setImmediate);
  expect(begun).toBe(4);
  expect(await fifth).toBe(5);
});

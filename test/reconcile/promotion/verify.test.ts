import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryFile } from '../../support/command.ts';
import { callerWith } from './caller.ts';
import { estateOf } from './estate.ts';

const PROD = { after: ['staging'], soak: '10m' };
const TO_1_1 = { widget: ['1.0.0', '1.1.0'] };
const TOKEN = 'token-that-must-stay-hidden';
const KEY = 'key-that-must-stay-hidden';

/** Staging has the check `smoke`, which answers with `smoke.status` about widget 1.1.0 and repeats its request. */
async function verifiedEstate(staging = {}) {
  const smoke = { status: 200, asked: [] };
  const server = createServer(async (request, response) => {
    const subject = await json(request);
    smoke.asked.push(subject);
    response.statusCode = subject.version === '1.1.0' ? smoke.status : 200;
    response.end(`no orders for ${request.headers.authorization} at ${request.url}`);
  }).listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}/?key=${KEY}`;
  const verify = [{ name: 'smoke', url, tokenFile: await temporaryFile('token', TOKEN) }];
  return { smoke, estate: await estateOf({ staging: { verify, ...staging }, prod: PROD }) };
}

test('a version that passes for the whole soak is promoted, and is then asked about no more', async () => {
  const { smoke, estate } = await verifiedEstate();
  estate.release(TO_1_1);
  await estate.run(18, { every: 3 });

  expect(estate.versionOn('prod')).toBe('1.1.0');
  expect(smoke.asked).toContainEqual({ cluster: 'staging', namespace: 'widget', package: 'widget', version: '1.1.0' });
  smoke.asked.length = 0;
  await estate.run(2);
  expect(smoke.asked).toEqual([]);
});

test('a version that fails a check is not taken, even with an approval, and no secret is shown', async () => {
  const { smoke, estate } = await verifiedEstate();
  smoke.status = 422;
  const digest = estate.release(TO_1_1);
  await estate.run(4);
  const shown = [await estate.command('approve', 'main', digest, '--cluster', 'prod')];
  const record = await estate.run(30, { every: 10 });

  expect(record.waitingFor).toMatch(
    /^widget 1.1.0, which failed on staging \(.*smoke: no orders for Bearer \[hidden\]/,
  );
  expect([...estate.everServed.prod]).toEqual(['1']);
  expect(estate.news().map(({ event }) => event)).toEqual(['health-failed']);
  for (const args of [['status'], ['status', '-o', 'json'], ['history'], ['operators'], ['preflight']])
    shown.push(await estate.command(...args));
  const stored = Object.values(estate.worlds).flatMap(({ cluster }) =>
    ['configmaps', 'events', 'catalogsources'].map((plural) => cluster.list(plural)),
  );
  expect(JSON.stringify([record, shown, stored, estate.told])).not.toContain('must-stay-hidden');
});

test('a failure of a check ends after a whole soak of passes', async () => {
  const { smoke, estate } = await verifiedEstate();
  smoke.status = 422;
  estate.release(TO_1_1);
  await estate.run(20, { every: 10 });
  smoke.status = 200;

  expect((await estate.run(8)).waitingFor).toMatch(/^widget 1.1.0, which failed on staging.*2m of soak left/);
  await estate.run(6);
  expect(estate.versionOn('prod')).toBe('1.1.0');
});

test('a version waits while a check has no answer, and that time does not count', async () => {
  const { smoke, estate } = await verifiedEstate();
  smoke.status = 503;
  estate.release(TO_1_1);

  expect((await estate.run(30, { every: 10 })).waitingFor).toMatch(
    /^widget 1.1.0, which has 10m of soak left on staging, where the poller has no answer from the check smoke: \S+ answered 503/,
  );
  smoke.status = 200;
  expect((await estate.run(8)).action).toBe('held');
  await estate.run(6);
  expect(estate.versionOn('prod')).toBe('1.1.0');
});

test('a check that stops answering after a failure is no recovery', async () => {
  const { smoke, estate } = await verifiedEstate();
  smoke.status = 422;
  estate.release(TO_1_1);
  await estate.run(6);
  smoke.status = 503;
  await estate.run(6);

  expect((await estate.sync('staging')).health).toBe('failed');
  expect(estate.news().map(({ event }) => event)).toEqual(['health-failed']);
});

test('a failure of a check is not forgotten while the evidence cannot be read', async () => {
  const { smoke, estate } = await verifiedEstate();
  smoke.status = 422;
  estate.release(TO_1_1);
  await estate.run(6);
  const { cluster } = estate.worlds.staging;
  const shard = cluster.list('configmaps', 'catalog-poller').find(({ metadata }) => metadata.name.startsWith('evid'));
  await cluster.request('PATCH', `/api/v1/namespaces/catalog-poller/configmaps/${shard.metadata.name}`, {
    data: { 'evidence.json': '{"format":99}' },
  });

  expect((await estate.sync('staging')).health).toBe('unknown');
  expect(estate.news().map(({ event }) => event)).toEqual(['health-failed']);
});

test("a config file without the checks can't prove a version that no check was asked about", async () => {
  const { smoke, estate } = await verifiedEstate();
  const laptop = await callerWith(estate, { staging: {}, prod: PROD });
  smoke.status = 422;
  estate.release(TO_1_1);
  await estate.sync('staging');
  await estate.pass(2);
  await laptop('sync');
  await estate.pass(20);
  const { out, err } = await laptop('sync');
  await estate.pass(2);

  expect(estate.versionOn('prod')).toBe('1.0.0');
  expect(out + err).toMatch(/lacks the verify check smoke.*--replace-controls/);

  await laptop('sync', '--replace-controls');
  await estate.pass(12);
  await laptop('sync');
  await estate.pass(2);
  expect(estate.versionOn('prod')).toBe('1.1.0');
});

test("a config file with another state namespace for staging doesn't miss staging's evidence", async () => {
  const { smoke, estate } = await verifiedEstate({ stateNamespace: 'team' });
  const laptop = await callerWith(estate, { staging: {}, prod: PROD });
  smoke.status = 422;
  estate.release(TO_1_1);
  await estate.run(20, { every: 10, on: ['staging'] });
  const { items } = await laptop('sync', '--cluster', 'prod', '-o', 'json');
  await estate.pass(2);

  expect(estate.versionOn('prod')).toBe('1.0.0');
  expect(items[0].waitingFor).toMatch(/^staging, which keeps its evidence in the namespace team/);
});

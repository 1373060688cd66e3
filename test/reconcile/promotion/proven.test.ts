import { expect, test } from 'vitest';
import { buildImage } from '../../../lib/demo/images.ts';
import { catalogOf } from '../../../lib/demo/operator-catalog.ts';
import { estateOf } from './estate.ts';

// Nothing but a doubt about its own upgrades may stall production.

const PROD = { after: ['staging'], soak: '10m' };
const PAIR = { staging: {}, prod: PROD };
const TO_1_1 = { widget: ['1.0.0', '1.1.0'] };
const BOTH = { widget: ['1.0.0'], gear: ['1.0.0'] };
const writes = ({ worlds }) =>
  Object.values(worlds).flatMap(({ cluster }) => cluster.requests.filter(({ method }) => method !== 'GET'));
const forgetRequests = ({ worlds, registry }) => {
  for (const { requests } of [registry, ...Object.values(worlds).map(({ cluster }) => cluster)]) requests.length = 0;
};

test("the outages of an operator that production doesn't run cost no time", async () => {
  const estate = await estateOf({ staging: { runs: ['widget', 'gear'] }, prod: { ...PROD, soak: '20m' } }, BOTH);
  estate.release(TO_1_1);
  for (const behaviour of ['ok', 'crash', 'ok', null]) {
    estate.pods['gear on staging'] = behaviour;
    await estate.run(6, { every: 3 });
  }

  expect(estate.versionOn('prod')).toBe('1.1.0');
});

test("a plan that awaits approval on staging, for a package that production doesn't run, holds nothing", async () => {
  const estate = await estateOf(PAIR, BOTH);
  const conditions = [{ type: 'InstallPlanPending', status: 'True', reason: 'RequiresApproval' }];
  await estate.operator('staging', 'gear', { conditions });
  const path = '/apis/operators.coreos.com/v1alpha1/namespaces/operators/subscriptions/gear/status';
  await estate.worlds.staging.cluster.request('PATCH', path, { status: { currentCSV: 'gear.v2.0.0' } });
  estate.release({ ...TO_1_1, gear: ['1.0.0', '2.0.0'] });
  await estate.run(14, { every: 12 });

  expect((await estate.sync('staging')).healthReason).toBe('gear awaits approval');
  expect(estate.versionOn('prod')).toBe('1.1.0');
});

test("an operator that has long been failing holds no push that doesn't touch it", async () => {
  const runs = ['widget', 'gear'];
  const estate = await estateOf({ staging: { runs }, prod: { ...PROD, runs } }, BOTH);
  estate.pods['gear 1.0.0'] = 'crash';
  await estate.run(20, { every: 10 });
  estate.release(TO_1_1);
  await estate.run(14, { every: 12 });

  expect((await estate.sync('staging')).health).toBe('failed');
  expect(estate.versionOn('prod')).toBe('1.1.0');
});

test('a drain on staging pauses the soak, and does not start it again', async () => {
  const estate = await estateOf({ staging: {}, prod: { ...PROD, soak: '20m' } });
  estate.release(TO_1_1);
  await estate.run(14);
  estate.pods['widget on staging'] = null;
  expect((await estate.run(8)).waitingFor).toMatch(/^widget 1.1.0, which has \S+ of soak left on staging, where it is/);
  estate.pods = {};
  await estate.run(10);

  expect(estate.versionOn('prod')).toBe('1.1.0');
  expect(estate.news()).toEqual([]);
});

test("the time in which staging's poller is down counts, if the CSV shows that it was healthy", async () => {
  const estate = await estateOf({ staging: {}, prod: { ...PROD, soak: '1h' } });
  estate.release(TO_1_1);
  await estate.run(2);
  await estate.run(80, { every: 20, on: ['prod'] });

  expect(estate.versionOn('prod')).toBe('1.1.0');
});

test('versions that replace each other faster than the soak are named, with what to change', async () => {
  const estate = await estateOf(PAIR);
  const widget = ['1.0.0'];
  let record = null;
  for (let minor = 1; minor <= 5; minor++) {
    widget.push(`1.${minor}.0`);
    estate.release({ widget: [...widget] });
    record = await estate.run(4, { every: 4 });
  }

  expect(record.waitingFor).toMatch(/replace each other on staging faster than the soak.*shorten the soak/);
  await estate.run(14, { every: 12 });
  expect(estate.versionOn('prod')).toBe('1.5.0');
});

test('a promotion keeps the evidence that allowed it', async () => {
  const estate = await estateOf(PAIR);
  estate.release(TO_1_1);
  await estate.run(14, { every: 12 });

  const { items } = await estate.command('history', '--served', '--cluster', 'prod', '-o', 'json');
  const { evidence } = items.find((item) => item.evidence?.length);
  expect(evidence).toMatchObject([
    { package: 'widget', version: '1.1.0', status: 'proven', ran: [{ cluster: 'staging' }] },
  ]);
  expect(evidence[0].ran[0].healthyMs).toBeGreaterThanOrEqual(600_000);
});

test('an image is downloaded once, and with nothing soaking a pass writes nothing', async () => {
  const estate = await estateOf(PAIR);
  const layers = () => estate.registry.requests.filter(({ path }) => path.includes('/blobs/'));
  estate.release(TO_1_1);
  await estate.run(2);
  forgetRequests(estate);
  await estate.run(6);
  expect(layers()).toEqual([]);

  await estate.run(30, { every: 10 });
  forgetRequests(estate);
  await estate.pass(60);
  forgetRequests(estate);
  for (const name of ['staging', 'prod']) await estate.sync(name);
  expect([estate.versionOn('prod'), writes(estate)]).toEqual(['1.1.0', []]);
});

test('no layer is downloaded if nothing here draws on the catalog', async () => {
  const estate = await estateOf({ staging: {}, prod: { ...PROD, runs: [] } });
  estate.release(TO_1_1);
  await estate.run(14, { every: 12 });

  const { layers } = JSON.parse(buildImage({ version: '2', ...catalogOf(TO_1_1) }).manifest);
  expect(estate.served('prod')).toBe('2');
  expect(estate.registry.requests.filter(({ path }) => path.includes(layers[0].digest))).toEqual([]);
});

test("a failure two clusters up ends after production's soak, though the cluster between asks for a shorter one", async () => {
  const estate = await estateOf({
    dev: {},
    staging: { after: ['dev'], soak: '10m' },
    prod: { after: ['staging'], soak: '1h' },
  });
  estate.pods['widget on dev'] = 'crash';
  estate.release({ widget: ['1.0.0', '1.1.0'] });
  await estate.run(8);
  estate.pods = {};
  await estate.run(70, { every: 5 });
  estate.release({ widget: ['1.0.0', '1.1.0', '1.2.0'] });
  await estate.run(120, { every: 10 });

  expect(estate.versionOn('prod')).toBe('1.2.0');
});

test("a failure two clusters up that has ended does not come back when that cluster can't be read", async () => {
  const estate = await estateOf({
    staging: { after: ['dev'], soak: '10m' },
    dev: {},
    prod: { after: ['staging'], soak: '30m' },
  });
  estate.release({ widget: ['1.0.0', '1.1.0'] });
  await estate.run(14);
  estate.pods['widget on dev'] = 'crash';
  expect((await estate.run(8)).waitingFor).toMatch(/^widget 1.1.0, which failed on dev/);
  estate.pods = {};
  await estate.command('hold', 'main', '--reason', 'freeze', '--cluster', 'prod');
  await estate.run(50, { every: 10 });
  await estate.worlds.dev.stop();
  await estate.pass(1);
  await estate.command('resume', 'main', '--cluster', 'prod');
  await estate.run(2, { on: ['prod'] });

  expect(estate.versionOn('prod')).toBe('1.1.0');
});

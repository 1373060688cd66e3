import { expect, test } from 'vitest';
import { estateOf } from './estate.ts';

const PROD = { after: ['staging'], soak: '10m' };
const PAIR = { staging: {}, prod: PROD };
const TO_1_1 = { widget: ['1.0.0', '1.1.0'] };
const evidenceOn = ({ worlds }, on) =>
  worlds[on].cluster
    .list('configmaps', 'catalog-poller')
    .filter(({ metadata }) => metadata.name.startsWith('evidence.'));

test('the time between the crashes of a loop does not count once the pod is replaced', async () => {
  const estate = await estateOf({ staging: {}, prod: { ...PROD, soak: '30m' } });
  estate.pods['widget 1.1.0'] = 'crash-after:660';
  estate.release(TO_1_1);
  await estate.run(120, { every: 10 });
  // Another image, so that a new pod with no restarts takes over.
  estate.pods['widget 1.1.0'] = 'crash-after:661';
  await estate.pass(2);

  expect((await estate.run(4)).waitingFor).toMatch(/^widget 1.1.0, which failed on staging/);
  expect(estate.versionOn('prod')).toBe('1.0.0');
});

test('an operator that keeps failing costs no write of the evidence', async () => {
  const estate = await estateOf(PAIR);
  estate.pods['widget 1.1.0'] = 'crash';
  estate.release(TO_1_1);
  await estate.run(20, { every: 10 });
  const before = structuredClone(evidenceOn(estate, 'staging'));
  await estate.run(20, { every: 10 });

  expect(evidenceOn(estate, 'staging')).toEqual(before);
});

test('the steps of one release are not taken for versions that outpace the soak', async () => {
  const estate = await estateOf(PAIR);
  await estate.run(10, { every: 10 });
  const later = ['1.4.0', '1.3.0', '1.2.0'];
  estate.release({ widget: ['1.0.0', '1.1.0', ...later.toReversed()] });
  // OLM takes one step between two checks.
  for (estate.declined = later.map((one) => `widget ${one} on staging`); estate.declined[0]; estate.declined.pop())
    await estate.run(2, { every: 1 });

  expect((await estate.run(2)).waitingFor).toMatch(/^widget 1.4.0, which has \S+ of soak left on staging$/);
});

test('evidence outlives its catalog, whose state is removed', async () => {
  const estate = await estateOf(PAIR);
  const { cluster } = estate.worlds.staging;
  const before = structuredClone(evidenceOn(estate, 'staging'));
  await cluster.request('DELETE', '/apis/operators.coreos.com/v1alpha1/namespaces/olm/catalogsources/main');
  await estate.advance(200 * 24 * 3_600_000);
  await estate.sync('staging');

  expect(cluster.get('configmaps', 'catalog-poller', 'catalogsource.olm.main')).toBeUndefined();
  expect(before).toHaveLength(1);
  // The operator still runs, so its clock goes on.
  const versionsIn = ([{ data }]) =>
    JSON.parse(data['evidence.json']).versions.map(({ healthyMs, countedUntil, ...facts }) => facts);
  expect(versionsIn(evidenceOn(estate, 'staging'))).toEqual(versionsIn(before));
});

/** Replaces all that staging has stored with what release 312d5f7 would have. */
async function storeAsFormat1({ worlds }, health) {
  const { cluster } = worlds.staging;
  const saved = cluster.get('configmaps', 'catalog-poller', 'catalogsource.olm.main');
  for (const { metadata } of cluster.list('configmaps', 'catalog-poller'))
    await cluster.request('DELETE', `/api/v1/namespaces/catalog-poller/configmaps/${metadata.name}`);
  const { catalog } = JSON.parse(saved.data['state.json']);
  const empty = { ledger: [], backoff: [], settled: [], episodes: [], handover: null, queued: false };
  const { namespace, name, labels } = saved.metadata;
  const data = { 'state.json': JSON.stringify({ format: 1, catalog, ...empty, health }) };
  cluster.create('configmaps', { metadata: { namespace, name, labels }, data });
}

test('a digest that release 312d5f7 had not found healthy on staging is not promoted after the upgrade', async () => {
  const estate = await estateOf({ staging: {}, prod: { ...PROD, soak: '1h' } });
  const stamp = () => new Date(estate.clock.now()).toISOString();
  const releases = [{ digest: estate.first, servedAt: stamp() }];
  for (const minutes of [90, 4]) {
    releases.push({ digest: estate.release(), servedAt: stamp(), offeredAt: stamp() });
    await estate.run(minutes, { every: minutes, on: ['staging'] });
  }
  const last = Object.assign(releases[2], { healthyAt: stamp() });
  await storeAsFormat1(estate, { status: 'healthy', at: stamp(), digest: last.digest, failing: [], releases });
  await estate.run(70, { every: 10 });

  expect([...estate.everServed.prod]).toEqual(['1', '3']);
});

test('a version that release 312d5f7 knew to be failing stays failed after the upgrade', async () => {
  const estate = await estateOf(PAIR);
  const at = new Date(estate.clock.now()).toISOString();
  estate.pods['widget 1.1.0'] = 'crash';
  const digest = estate.release(TO_1_1);
  await estate.run(8, { on: ['staging'] });
  const failing = [{ operator: 'widget/widget', csv: 'widget.v1.1.0', under: digest, since: at }];
  const releases = [
    { digest: estate.first, servedAt: '2030-01-01T00:00:00.000Z' },
    { digest, servedAt: at, offeredAt: at },
  ];
  await storeAsFormat1(estate, { status: 'failed', at, digest, failing, releases });
  await estate.sync('staging');
  await estate.uninstall('staging', 'widget');
  await estate.command('approve', 'main', digest, '--cluster', 'prod');

  expect((await estate.run(20, { every: 10 })).waitingFor).toMatch(/^widget 1.1.0, which failed on staging/);
});

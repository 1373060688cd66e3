import { expect, test } from 'vitest';
import { catalogOf } from '../../../lib/demo/operator-catalog.ts';
import { install } from '../v1/operator-controller.ts';
import { fleetOf, MINUTE } from './fleet.ts';

// Under catalog version N, the stand-in for operator-controller installs widget N.0.0.

const PAIR = { staging: {}, prod: { after: ['staging'], soak: '10m' } };

async function extensionFleet(settings = PAIR) {
  const fleet = await fleetOf(settings, { v1: true });
  return {
    ...fleet,
    release(number) {
      const widget = Array.from({ length: number }, (_, index) => `${index + 1}.0.0`);
      return fleet.push(`${number}`, catalogOf({ widget }));
    },
    /** Checks both clusters every three minutes, and returns production's last record. */
    async run(minutes) {
      let record = null;
      for (let left = minutes; left > 0; left -= 3) {
        await fleet.sync('staging');
        record = await fleet.sync('prod');
        for (const ms of [0, 3 * MINUTE]) await fleet.advance(ms);
      }
      return record;
    },
    versionOn: (on) =>
      fleet.worlds[on].cluster.get('clusterextensions', undefined, 'widget').status.install.bundle.version,
  };
}

test('a ClusterCatalog takes a release once its extension is proven, and keeps the evidence', async () => {
  const fleet = await extensionFleet();
  fleet.release(2);

  expect((await fleet.run(9)).waitingFor).toMatch(/^widget 2.0.0, which has \S+ of soak left on staging$/);
  await fleet.run(12);
  expect(fleet.versionOn('prod')).toBe('2.0.0');
  const { items } = await fleet.command('history', '--served', '--cluster', 'prod', '-o', 'json');
  expect(items.at(-1).evidence).toMatchObject([{ package: 'widget', version: '2.0.0', status: 'proven' }]);
});

test.each([
  ['never starts', { runs: (version) => version !== '2.0.0' }],
  [
    'is refused',
    {
      errorFor: (version) =>
        version === '2.0.0' &&
        'error for resolved bundle "widget.v2.0.0" with version "2.0.0": validating upgrade for CRD "widgets.example.com": NoStoredVersionRemoved: stored version "v1" removed',
    },
  ],
])('a version that %s on staging is not taken, nor passed through', async (_, fault) => {
  const fleet = await extensionFleet();
  Object.assign(fleet.widgets.staging, fault);
  fleet.release(2);
  expect((await fleet.run(24)).waitingFor).toMatch(/^widget 2.0.0, which failed on staging/);

  fleet.release(3);
  expect((await fleet.run(21)).waitingFor).toMatch(
    /^widget 2.0.0, a step on the way to 3.0.0, which failed on staging/,
  );
  expect([fleet.served('prod'), fleet.versionOn('prod')]).toEqual(['1', '1.0.0']);
});

test.each(['staging', 'prod'])('a mistyped extension with no selector on %s stalls nothing', async (on) => {
  const fleet = await extensionFleet();
  fleet.widgets.typo = install(fleet.worlds[on].cluster, 'widgte');
  fleet.widgets.typo.errorFor = () => 'no bundles found for package "widgte"';
  await fleet.run(6);
  fleet.release(2);
  const record = await fleet.run(24);

  expect(fleet.versionOn('prod')).toBe('2.0.0');
  expect(record).toMatchObject({ health: 'healthy', untested: [] });
});

test('steps that were too quick for a check to see count as installed', async () => {
  const fleet = await extensionFleet();
  fleet.release(3);
  await fleet.run(21);

  expect(fleet.versionOn('prod')).toBe('3.0.0');
});

test('a step that a SelfCertified extension jumped over is untested', async () => {
  const fleet = await extensionFleet();
  await fleet.worlds.staging.cluster.request('PATCH', '/apis/olm.operatorframework.io/v1/clusterextensions/widget', {
    spec: { source: { catalog: { upgradeConstraintPolicy: 'SelfCertified' } } },
  });
  fleet.release(3);

  expect((await fleet.run(21)).waitingFor).toMatch(
    /^widget 2.0.0, a step on the way to 3.0.0 that no upstream cluster/,
  );
});

import { HOUR, MINUTE } from '../base/time.ts';
import type { Embedded } from './embedded.ts';
import type { EmbeddedFleet } from './embedded-fleet.ts';
import { buildImage } from './images.ts';
import { catalogOf } from './operator-catalog.ts';
import { subscribe } from './operator-stand-in.ts';
import type { StandInSubscription } from './plan-steps.ts';
import type { Stage } from './stage.ts';

const CATALOG = { namespace: 'olm', name: 'vendor' };
const REPOSITORY = 'catalogs/vendor';
/** Each operator's version at the start, and its upgrade. */
const CHANNELS = { database: ['2.0.0', '2.1.0'], gateway: ['1.4.0', '1.4.1'] };
const BROKEN = 'database 2.1.0';

/** Plays two upgrades from a vendor's catalog, of which one reaches production. False if the scenes' claims are untrue. */
export async function playApprovals(fleet: EmbeddedFleet, { say, run }: Stage): Promise<boolean> {
  const { staging, production, clock } = fleet;
  const { registry } = staging;
  const image = registry.put(REPOSITORY, 'latest', buildImage({ version: '1', ...catalogOf(CHANNELS) }));
  const annotations = { 'catalog-poller/upgrade': 'auto' };
  for (const [name, versions] of Object.entries(CHANNELS))
    for (const version of versions)
      registry.put(name, version, buildImage({ version, behaviour: `${name} ${version}` === BROKEN ? 'crash' : 'ok' }));

  const sweeps = [staging, production].flatMap(({ cluster, addCatalog }) => {
    addCatalog({ ...CATALOG, image, annotations: { 'olm.catalogImageTemplate': image } });
    return Object.entries(CHANNELS).map(([name, channel]) => {
      const sweep = subscribe(cluster, {
        ...{ namespace: name, name, catalog: CATALOG, manual: true, annotations },
        startingVersion: channel[0],
        offeredBy: () => channel,
        imageOf: (version) => `${registry.host}/${name}:${version}`,
      });
      return () => cluster.settle().then(() => sweep(clock.now()));
    });
  });
  const skip = (ms: number): Promise<void> => fleet.skip(ms, sweeps);
  const runningOn = ({ cluster }: Embedded): string =>
    cluster
      .list<StandInSubscription>('subscriptions')
      .map(({ status }) => status?.installedCSV?.replace('.v', ' '))
      .join(' and ');

  // Someone approved the first installs with kubectl, before the poller came.
  await skip(MINUTE);
  for (const { cluster } of [staging, production])
    for (const { metadata } of cluster.list('installplans')) {
      const path = `/apis/operators.coreos.com/v1alpha1/namespaces/${metadata.namespace}/installplans/${metadata.name}`;
      await cluster.request('PATCH', `${path}?fieldManager=kubectl-patch`, { spec: { approved: true } });
    }
  await skip(HOUR);

  say(
    'The last scenes have two new clusters with the same config file. Their operators, database and gateway,',
    "come from a vendor's catalog that can't be locked. Instead, each Subscription is Manual, so OLM waits",
    'until each upgrade\'s InstallPlan is approved. The annotation "catalog-poller/upgrade: auto" on each',
    'Subscription lets the poller approve those InstallPlans.',
  );
  say(
    '9. The vendor offers database 2.1.0 and gateway 1.4.1. The poller approves both InstallPlans on staging.',
    '   Production waits, because neither version is proven yet.',
  );
  await run('sync');
  await skip(10 * MINUTE);
  say('   Ten minutes later, gateway runs well on staging, and database has never started.');
  await run('sync');
  const waited =
    runningOn(staging) === 'database 2.1.0 and gateway 1.4.1' &&
    runningOn(production) === 'database 2.0.0 and gateway 1.4.0';

  say(
    '10. An hour later, gateway 1.4.1 is proven, so the poller approves its InstallPlan on production. The',
    '   InstallPlan for database 2.1.0 still waits, because that version has failed on staging.',
  );
  await skip(HOUR);
  await run('sync');
  await skip(2 * MINUTE);
  await run('sync', '--cluster', 'production');
  const operators = await run('operators');
  const history = await run('history', 'operator/gateway', '--cluster', 'production');
  say(`   Production runs ${runningOn(production)}.`);
  const fixed = runningOn(production) === 'database 2.0.0 and gateway 1.4.1';
  const explained =
    operators.output.includes('database 2.1.0, which failed on staging') &&
    /1\.4\.1 .* auto .* proven \(\S+ on staging\)/.test(history.output);
  return waited && fixed && explained;
}

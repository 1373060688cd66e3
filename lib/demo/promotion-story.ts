import { HOUR, MINUTE } from '../base/time.ts';
import type { Embedded } from './embedded.ts';
import type { EmbeddedFleet } from './embedded-fleet.ts';
import { buildImage } from './images.ts';
import type { CatalogSource } from './objects.ts';
import { catalogOf } from './operator-catalog.ts';
import { subscribe } from './operator-stand-in.ts';
import type { Stage } from './stage.ts';

const CATALOG = { namespace: 'olm', name: 'platform' };
const REPOSITORY = 'catalogs/platform';
const VERSIONS = ['1.0.0', '1.1.0', '1.2.0'];
const BROKEN = '1.2.0';

/** Each version of the catalog adds one version of widget. */
function channelIn(catalogVersion: string): string[] {
  return VERSIONS.slice(0, VERSIONS.indexOf(`${catalogVersion}.0`) + 1);
}

/** Plays one release that is promoted, and one that is stopped. False if what happened is not what the scenes claim. */
export async function playPromotion(fleet: EmbeddedFleet, { say, run }: Stage): Promise<boolean> {
  const { staging, production, clock } = fleet;
  const { registry } = staging;
  const push = (version: string): string => {
    const image = buildImage({ version, ...catalogOf({ widget: channelIn(version) }) });
    registry.put(REPOSITORY, 'latest', image);
    return `${registry.host}/${REPOSITORY}@${image.digest}`;
  };
  const served = ({ cluster }: Embedded): string =>
    cluster.probe(CATALOG.namespace, CATALOG.name).join(' and ') || 'nothing';
  const lockedOn = ({ cluster }: Embedded): string | undefined =>
    cluster.get<CatalogSource>('catalogsources', CATALOG.namespace, CATALOG.name)?.spec.image;

  for (const version of VERSIONS)
    registry.put('widget', version, buildImage({ version, behaviour: version === BROKEN ? 'crash' : 'ok' }));
  const image = push('1.0');
  const annotations = { 'catalog-poller/follow': `${registry.host}/${REPOSITORY}:latest` };
  const sweeps = [staging, production].map(({ cluster, addCatalog }) => {
    addCatalog({ ...CATALOG, image, annotations });
    const sweep = subscribe(cluster, {
      namespace: 'operators',
      name: 'widget',
      catalog: CATALOG,
      offeredBy: channelIn,
      imageOf: (version) => `${registry.host}/widget:${version}`,
    });
    return () => cluster.settle().then(() => sweep(clock.now()));
  });
  const skip = (ms: number): Promise<void> => fleet.skip(ms, sweeps);
  await skip(MINUTE);

  say(
    'The next scenes have two clusters, staging and production. On both, the operator widget comes from the',
    'locked catalog "platform". The config file, named in CATALOG_POLLER_CONFIG, gives production the setting',
    '"after: [staging]". That makes staging an upstream cluster: production takes a version of an operator',
    'only once it has run healthy on staging for an hour. That hour is called the soak. From here on, the',
    'demo skips every wait by moving a clock that the clusters and the commands share.',
  );
  say('6. Version 1.1 of the catalog is pushed, with widget 1.1.0. Staging rolls, and production waits.');
  const good = push('1.1');
  await run('sync');
  await skip(2 * MINUTE);
  say(
    '   Two minutes later, OLM has upgraded widget on staging. The next check records that widget 1.1.0 runs',
    '   there. That record is called evidence, and production reads it to see how much of the soak is left.',
  );
  await run('sync', '--cluster', 'staging');
  const soaking = await run('status');
  const waited =
    served(staging) === '1.1' &&
    served(production) === '1.0' &&
    /widget 1.1.0, which has \S+ of soak left on staging/.test(soaking.output);

  say(
    '7. An hour later, the soak is over, so widget 1.1.0 is proven. The tag has moved on to version 1.2 of',
    '   the catalog. Production rolls to the digest of 1.1, because that is the one that staging has tested.',
  );
  await skip(HOUR);
  push('1.2');
  await run('sync', '--cluster', 'production');
  const promoted = served(production) === '1.1' && lockedOn(production) === good && lockedOn(staging) === good;
  say(`   Production's catalog answers with ${served(production)}.`);

  say("8. Staging rolls to version 1.2 of the catalog. The catalog's pod runs well, but widget 1.2.0 crashes.");
  await run('sync', '--cluster', 'staging');
  await skip(10 * MINUTE);
  say('   Ten minutes later, a check finds that widget 1.2.0 has failed on staging.');
  await run('sync');
  await skip(2 * HOUR);
  say('   Two hours later, production still waits, and says why.');
  await run('sync', '--cluster', 'production');
  const held = await run('status');
  const operators = await run('operators');
  say(`   Staging answers with ${served(staging)}, and production with ${served(production)}.`);
  const stopped = served(staging) === '1.2' && served(production) === '1.1' && lockedOn(production) === good;
  const explained = held.output.includes('widget 1.2.0, which failed on staging') && operators.status === 1;
  return waited && promoted && stopped && explained;
}

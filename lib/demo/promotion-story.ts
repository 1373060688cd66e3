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
    'Now two clusters, whose locked catalog "platform" supplies the operator widget. The config file, named in CATALOG_POLLER_CONFIG, puts production "after: [staging]". A soak takes an hour, so from here the demo skips every wait, on a clock that the clusters and commands share.',
  );
  say('6. Version 1.1 is pushed. Staging takes it, and production waits.');
  const good = push('1.1');
  await run('sync');
  await skip(2 * MINUTE);
  say('   Two minutes later, widget has upgraded on staging. A sync records that widget 1.1.0 runs there.');
  await run('sync', '--cluster', 'staging');
  const soaking = await run('status');
  const waited =
    served(staging) === '1.1' &&
    served(production) === '1.0' &&
    /widget 1.1.0, which has \S+ of soak left on staging/.test(soaking.output);

  say('7. An hour later, the tag has moved on to 1.2. Production takes the digest that staging proved.');
  await skip(HOUR);
  push('1.2');
  await run('sync', '--cluster', 'production');
  const promoted = served(production) === '1.1' && lockedOn(production) === good && lockedOn(staging) === good;
  say(`   Its Service answers with ${served(production)}.`);

  say('8. Staging takes 1.2. That catalog serves well, but its version of widget never starts.');
  await run('sync', '--cluster', 'staging');
  await skip(10 * MINUTE);
  say('   Ten minutes later:');
  await run('sync');
  await skip(2 * HOUR);
  say('   Two hours later, production still waits, and says why.');
  await run('sync', '--cluster', 'production');
  const held = await run('status');
  const operators = await run('operators');
  say(`   Staging answers with ${served(staging)}, and production with ${served(production)}.`);
  const stopped = served(staging) === '1.2' && served(production) === '1.1' && lockedOn(production) === good;
  const told = held.output.includes('widget 1.2.0, which failed on staging') && operators.status === 1;
  return waited && promoted && stopped && told;
}

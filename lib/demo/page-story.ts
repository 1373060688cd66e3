import { HOUR, MINUTE } from '../base/time.ts';
import type { Embedded } from './embedded.ts';
import { type EmbeddedFleet, startFleet } from './embedded-fleet.ts';
import { buildImage } from './images.ts';
import { type Channel, catalogOf, entriesOf } from './operator-catalog.ts';
import { subscribe } from './operator-stand-in.ts';

const PLATFORM = { namespace: 'olm', name: 'platform' };
const VENDOR = { namespace: 'olm', name: 'vendor' };
const readsConfig = [{ apiGroups: [''], resources: ['configmaps'], verbs: ['get', 'list', 'watch'] }];
const bindsRoles = [{ apiGroups: ['rbac.authorization.k8s.io'], resources: ['clusterroles'], verbs: ['escalate'] }];

/** The platform catalog's packages, by the catalog's version. The second drops a package that only production runs. */
const RELEASES: Record<string, Record<string, Channel>> = {
  1: { widget: ['1.0.0'], database: ['2.3.0'], reports: ['0.9.0'] },
  2: { widget: ['1.0.0', { version: '1.1.0', clusterRules: readsConfig }], database: ['2.3.0', '3.0.0'] },
};
const GATEWAY: Channel = ['1.4.0', { version: '1.5.0', clusterRules: bindsRoles }];
/**
 * The total time that the story skips. The story begins this long ago and ends now, so that commands run by the user
 * agree with its clock.
 */
const STORY_TAKES = 3 * HOUR + 15 * MINUTE;

export interface PageFleet extends EmbeddedFleet {
  /** One turn of OLM's work on every cluster. */
  sweep(): Promise<void>;
}

/** A fleet on which a catalog's release and an InstallPlan await approval. `sync` runs the real command on it. */
export async function startPageFleet(sync: (fleet: EmbeddedFleet) => Promise<unknown>): Promise<PageFleet> {
  const fleet = await startFleet({ productions: ['prod-eu', 'prod-us'], agoMs: STORY_TAKES });
  try {
    return await play(fleet, () => sync(fleet));
  } catch (error) {
    await fleet.stop();
    throw error;
  }
}

async function play(fleet: EmbeddedFleet, sync: () => Promise<unknown>): Promise<PageFleet> {
  const { staging, production, productions, clock } = fleet;
  const { registry } = staging;
  const push = (version: string): string => {
    const image = buildImage({ version, ...catalogOf(RELEASES[version] ?? {}) });
    registry.put('catalogs/platform', 'latest', image);
    return `${registry.host}/catalogs/platform@${image.digest}`;
  };
  for (const [name, channel] of [...Object.values(RELEASES).flatMap(Object.entries), ['gateway', GATEWAY] as const])
    for (const { version } of entriesOf(channel)) registry.put(name, version, buildImage({ version }));
  const install = ({ cluster }: Embedded, name: string, more: object = {}): (() => Promise<void>) => {
    const sweep = subscribe(cluster, {
      ...{ namespace: name, name, catalog: PLATFORM, planned: true },
      offeredBy: (version) => RELEASES[version]?.[name] ?? [],
      imageOf: (version) => `${registry.host}/${name}:${version}`,
      ...more,
    });
    return () => cluster.settle().then(() => sweep(clock.now()));
  };

  const image = push('1');
  const follow = { 'catalog-poller/follow': `${registry.host}/catalogs/platform:latest` };
  const sweeps = [staging, ...productions].flatMap((world) => {
    const isStaging = world === staging;
    world.addCatalog({
      ...PLATFORM,
      image,
      annotations: { ...follow, ...(!isStaging && { 'catalog-poller/gate': 'manual' }) },
    });
    return ['widget', 'database', ...(isStaging ? [] : ['reports'])].map((name) => install(world, name));
  });
  const vendor = registry.put(
    'catalogs/vendor',
    'latest',
    buildImage({ version: '1', ...catalogOf({ gateway: GATEWAY }) }),
  );
  production.addCatalog({ ...VENDOR, image: vendor, annotations: { 'catalog-poller/interval': '1m' } });
  sweeps.push(
    install(production, 'gateway', {
      catalog: VENDOR,
      manual: true,
      startingVersion: '1.4.0',
      offeredBy: () => GATEWAY,
    }),
  );

  await fleet.skip(5 * MINUTE, sweeps);
  for (const { metadata } of production.cluster.list('installplans', 'gateway')) {
    const path = `/apis/operators.coreos.com/v1alpha1/namespaces/${metadata.namespace}/installplans/${metadata.name}`;
    await production.cluster.request('PATCH', `${path}?fieldManager=kubectl-patch`, { spec: { approved: true } });
  }
  await fleet.skip(5 * MINUTE, sweeps);
  await sync();
  await fleet.skip(HOUR, sweeps);
  push('2');
  await sync();
  await fleet.skip(5 * MINUTE, sweeps);
  await sync();
  await fleet.skip(2 * HOUR, sweeps);
  await sync();
  return {
    ...fleet,
    async sweep() {
      for (const sweep of sweeps) await sweep();
    },
  };
}

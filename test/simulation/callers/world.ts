import { startCluster, startRegistry } from '../../../lib/demo/embedded.ts';
import { Images } from '../world/images.ts';
import { createNetwork } from '../world/network.ts';
import { digestIn, NAMESPACE, STATE_NAMESPACE } from '../world/objects.ts';

export const CATALOG = 'platform';
export const UPSTREAMS = ['staging-a', 'staging-b'];
export const OTHER_STATE_NAMESPACE = 'elsewhere';
const CATALOG_PATH = `/apis/operators.coreos.com/v1alpha1/namespaces/${NAMESPACE}/catalogsources/${CATALOG}`;
const CONFIG_MAPS = `/api/v1/namespaces/${STATE_NAMESPACE}/configmaps`;

/** Two staging clusters and prod, whose locked catalogs follow one tag of two-platform images. */
export async function createCallersWorld({ scheduler, random, count, trace }) {
  const clock = { now: scheduler.now, sleep: scheduler.sleep };
  const network = createNetwork(scheduler, random, [CATALOG]);
  const registry = await startRegistry({}, network.listenAs('registry'));
  const images = new Images();
  /** What the followed tag has had, oldest first, as `{ traits, digest, at }`. */
  const pushes = [];
  let serial = 0;

  function publish(tag, traits) {
    const index = images.build(traits, clock.now());
    trace(`${tag} is ${JSON.stringify(traits)}, ${index.digest}`);
    return { traits, digest: index.digest, at: clock.now(), image: registry.put(CATALOG, tag, index) };
  }
  const newTraits = (more) => ({
    version: `v${++serial}`,
    arm: `arm-${serial}`,
    note: '',
    bundles: ['1.0.0'],
    ...more,
  });
  const push = (traits) => pushes.push(publish('latest', traits));
  push(newTraits());

  function createSite(name, cluster) {
    cluster.create('catalogsources', {
      metadata: { namespace: NAMESPACE, name: CATALOG, annotations: { 'catalog-poller/follow': pushes[0].image } },
      spec: { sourceType: 'grpc', image: `${registry.host}/${CATALOG}@${pushes[0].digest}` },
    });
    for (const name of [STATE_NAMESPACE, OTHER_STATE_NAMESPACE]) cluster.create('namespaces', { metadata: { name } });
    const catalog = () => cluster.get('catalogsources', NAMESPACE, CATALOG);
    const state = () =>
      cluster.list('configmaps', STATE_NAMESPACE).filter(({ metadata }) => metadata.name.endsWith(CATALOG));
    return {
      name,
      cluster,
      catalog,
      digest: () => digestIn(catalog().spec.image),
      annotation: (key) => catalog().metadata.annotations[`catalog-poller/${key}`],
      annotate(values) {
        trace(`${name} gets ${JSON.stringify(values)}`);
        const entries = Object.entries(values).map(([key, value]) => [`catalog-poller/${key}`, value]);
        return cluster.request('PATCH', CATALOG_PATH, { metadata: { annotations: Object.fromEntries(entries) } });
      },
      copyState: () => structuredClone(state()),
      async replaceState(configMaps) {
        for (const { metadata } of state()) await cluster.request('DELETE', `${CONFIG_MAPS}/${metadata.name}`);
        for (const { metadata, data } of structuredClone(configMaps)) {
          const { uid: _uid, resourceVersion: _version, ...kept } = metadata;
          cluster.create('configmaps', { metadata: kept, data });
        }
      },
    };
  }

  const sites = {};
  for (const name of [...UPSTREAMS, 'prod']) {
    const listen = network.listenAs('api', name);
    sites[name] = createSite(name, await startCluster({ clock, registries: [registry], listen }));
  }
  const world = {
    ...{ clock, random, count, trace, network, registry, images, pushes, sites },
    pushNew: (more) => push(newTraits(more)),
    pushAgain: ({ traits }) => push(traits),
    /** The tag gets a new digest, with the same image for the nodes' platform. */
    rebuildOtherPlatform: () => push({ ...pushes.at(-1).traits, arm: `arm-${++serial}` }),
    /** An image that the followed tag never has. */
    publishFix: () => publish('fix', newTraits()),
    /** Called whenever a cluster's controllers have run. */
    ticked(_site) {},
    /** Moves time on, and lets the clusters come to rest. */
    async advance(ms, moving = Object.values(sites)) {
      await clock.sleep(ms);
      for (const site of moving) {
        await site.cluster.settle();
        world.ticked(site);
      }
    },
  };
  await world.advance(0);
  return world;
}

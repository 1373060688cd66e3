import { OLM_V1_RESOURCES } from '../../../lib/demo/cluster/resources.ts';
import { startCluster, startRegistry } from '../../../lib/demo/embedded.ts';
import { buildImage } from '../../../lib/demo/images.ts';
import { buildIndexImage } from '../../support/index-image.ts';
import { uncompressed } from '../world/images.ts';
import { createNetwork } from '../world/network.ts';

/** `tagged` is rolled by its status. The others are locked, and `gated` has a manual gate. */
const CATALOGS = { tagged: { mode: 'roll' }, locked: {}, gated: { gate: 'manual' } };

const files = { 'configs/catalog.json': '{"schema":"olm.package","name":"demo"}' };
/** The stand-in for catalogd reads no content, and refuses an image by this behaviour. */
const behaviour = 'crash';
/** How to build each kind of release. Nothing in a `refused` image shows that catalogd will fail on it. */
const BUILDS = {
  good: (version) => buildIndexImage({ version, files }),
  refused: (version) => buildIndexImage({ version, files, behaviour }),
  unlabelled: (version) => buildImage({ version, files, behaviour }),
  unparsable: (version) => buildIndexImage({ version, files: { 'configs/catalog.json': '{"schema":' }, behaviour }),
};

/** A cluster with only OLM v1, and a ClusterCatalog of each sort, each with a repository of its own. */
export async function createV1World({ scheduler, random, count, trace }) {
  const clock = { now: scheduler.now, sleep: scheduler.sleep };
  const network = createNetwork(scheduler, random, Object.keys(CATALOGS));
  const registry = await startRegistry({}, network.listenAs('registry'));
  const listen = network.listenAs('api');
  const cluster = await startCluster({ clock, registries: [registry], listen, customResources: OLM_V1_RESOURCES });
  let versions = 0;

  function createCatalog([name, controls]) {
    const path = `/apis/olm.operatorframework.io/v1/clustercatalogs/${name}`;
    const prefixed = (values) =>
      Object.fromEntries(Object.entries(values).map(([key, value]) => [`catalog-poller/${key}`, value]));
    const catalog = {
      name,
      locked: name !== 'tagged',
      /** Oldest first. */
      pushed: [],
      object: () => cluster.get('clustercatalogs', undefined, name),
      named: () => catalog.pushed.find(({ digest }) => catalog.object().spec.source.image.ref.endsWith(digest)),
      serving: () => catalog.pushed.find(({ version }) => version === cluster.catalogd.serves(name)),
      edit: (metadata) => cluster.request('PATCH', path, { metadata }),
      annotate: (values) => catalog.edit({ annotations: prefixed(values) }),
      push(quality, earlier) {
        const version = `${++versions}`;
        const release = earlier ?? { version, quality, ...uncompressed(BUILDS[quality](version)) };
        catalog.pushed.push(release);
        trace(`${name} gets ${release.digest}, which is ${release.quality}`);
        return registry.put(name, 'latest', release);
      },
      approve() {
        const { digest } = catalog.pushed.at(-1);
        const approval = JSON.stringify({ digest, at: new Date(clock.now()).toISOString() });
        return catalog.annotate({ approved: digest, approval });
      },
    };
    const tag = catalog.push('good');
    const ref = catalog.locked ? `${registry.host}/${name}@${catalog.pushed[0].digest}` : tag;
    const annotations = prefixed({ ...controls, ...(catalog.locked && { follow: tag }) });
    cluster.create('clustercatalogs', {
      metadata: { name, annotations },
      spec: { source: { type: 'Image', image: { ref } } },
    });
    return catalog;
  }

  const catalogs = Object.entries(CATALOGS).map(createCatalog);
  await cluster.settle();
  return {
    ...{ clock, random, count, trace, network, cluster, catalogs, config: { catalogs: [] } },
    images: { named: () => true },
    async advance(ms, tickMs = 5000) {
      for (let left = ms; left > 0; left -= tickMs) {
        await clock.sleep(Math.min(left, tickMs));
        await cluster.tick();
      }
    },
  };
}

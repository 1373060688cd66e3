import { startCluster, startRegistry } from '../../../lib/demo/embedded.ts';
import { MINUTE } from '../world/controls.ts';
import { createNetwork } from '../world/network.ts';
import { NAMESPACE, STATE_NAMESPACE } from '../world/objects.ts';
import { AFTER, CATALOG, MANUAL, RUNS_ON, VENDOR } from './estate.ts';
import { createOperator } from './operator.ts';
import { createReleases } from './releases.ts';
import { addVendor } from './vendor.ts';

const CATALOG_PATH = `/apis/operators.coreos.com/v1alpha1/namespaces/${NAMESPACE}/catalogsources/${CATALOG}`;
const CONFIG_MAPS = `/api/v1/namespaces/${STATE_NAMESPACE}/configmaps`;
/** How far a poller's clock may be off, by seed. Most seeds have little skew, since the oracle must allow for it. */
const SKEWS = [2 * MINUTE, 0, 2000, 0, 40_000];

/** A registry, and clusters that each have a locked catalog, a vendor's catalog and operators from both, all in virtual time. */
export async function createFleetWorld({ seed, scheduler, random, count, trace }) {
  const clock = { now: scheduler.now, sleep: scheduler.sleep };
  const network = createNetwork(scheduler, random, [CATALOG]);
  const registry = await startRegistry({}, network.listenAs('registry'));
  const releases = createReleases(registry, CATALOG, Object.keys(RUNS_ON), { random, count, trace, clock });
  const vendorReleases = createReleases(registry, VENDOR, Object.keys(MANUAL), { random, count, trace, clock });

  async function createSite(name, after) {
    const cluster = await startCluster({ clock, registries: [registry], listen: network.listenAs('api', name) });
    cluster.create('catalogsources', {
      metadata: { namespace: NAMESPACE, name: CATALOG, annotations: { 'catalog-poller/follow': releases.follow } },
      spec: { sourceType: 'grpc', image: `${registry.host}/${CATALOG}@${releases.tagged.digest}` },
    });
    const catalog = () => cluster.get('catalogsources', NAMESPACE, CATALOG);
    const state = () => cluster.list('configmaps', STATE_NAMESPACE);
    const annotate = (approved, approval) => {
      const annotations = { 'catalog-poller/approved': approved, 'catalog-poller/approval': approval };
      return cluster.request('PATCH', CATALOG_PATH, { metadata: { annotations } });
    };
    const operators = Object.keys(RUNS_ON)
      .filter((one) => RUNS_ON[one].includes(name))
      .map((one) => createOperator(one, { name, cluster }, { releases, clock }));
    for (const operator of operators) await operator.subscribe();
    const vendor = await addVendor({ name, cluster }, { releases: vendorReleases, clock });

    const site = {
      name,
      after,
      cluster,
      /** Those of the locked catalog. */
      operators,
      vendor,
      allOperators: [...operators, ...vendor.operators],
      /** For other clusters' pollers, and with `everyone` for its own too. */
      unreachable: { from: 0, until: 0, everyone: false },
      pollersDownUntil: 0,
      /** When it last got an approval with `--now`. */
      emergencyAt: 0,
      catalog,
      named: () => releases.of(catalog().spec.image),
      serving: () => cluster.probe(NAMESPACE, CATALOG).map((number) => releases.all[number]),
      approve({ digest, number }, now) {
        const at = new Date(clock.now()).toISOString();
        if (now) site.emergencyAt = clock.now();
        trace(`${name} gets an approval of release ${number}${now ? ', with --now' : ''}`);
        return annotate(digest, JSON.stringify({ digest, at, by: 'admin', now, tagDigest: releases.tagged.digest }));
      },
      revoke: () => annotate(null, null),
      copyState: state,
      async replaceState(configMaps) {
        for (const { metadata } of state()) await cluster.request('DELETE', `${CONFIG_MAPS}/${metadata.name}`);
        for (const { metadata, ...content } of structuredClone(configMaps)) {
          const { uid: _uid, resourceVersion: _version, ...kept } = metadata;
          cluster.create('configmaps', { ...content, metadata: kept });
        }
      },
      async tick() {
        await cluster.tick();
        for (const operator of operators) await operator.tick();
        await vendor.tick();
      },
    };
    await cluster.settle();
    return site;
  }

  const sites = {};
  for (const [name, after] of Object.entries(AFTER)) sites[name] = await createSite(name, after);
  const world = {
    ...{ clock, random, count, trace, network, registry, releases, vendorReleases, sites },
    skew: SKEWS[seed % SKEWS.length],
    /** Called whenever the clusters' controllers have run. */
    ticked() {},
    async advance(ms, tickMs = 20_000) {
      for (let left = ms; left > 0; left -= tickMs) {
        await clock.sleep(Math.min(left, tickMs));
        for (const site of Object.values(sites)) await site.tick();
        world.ticked();
      }
    },
  };
  return world;
}

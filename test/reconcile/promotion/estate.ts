import { buildImage } from '../../../lib/demo/images.ts';
import { catalogOf } from '../../../lib/demo/operator-catalog.ts';
import { subscribe } from '../../../lib/demo/operator-stand-in.ts';
import { fleetOf, MINUTE } from './fleet.ts';

const OLM = '/apis/operators.coreos.com/v1alpha1/namespaces';

/**
 * A fleet whose operators follow the catalog as under OLM, and have pods. Each cluster's `runs` names its operators, and
 * is widget by default. Each operator has a namespace of its own name.
 */
export async function estateOf(clusters, packages = { widget: ['1.0.0'] }) {
  const settings = Object.fromEntries(Object.entries(clusters).map(([name, { runs, ...keys }]) => [name, keys]));
  const fleet = await fleetOf(settings, { packages, subscribed: false, checked: false });
  const { worlds, registry, clock } = fleet;
  const releases = { 1: packages };
  const sweeps = [];
  const images = new Map();
  const imageFor = (behaviour) =>
    images.get(behaviour) ??
    images
      .set(behaviour, registry.put('operator', `v${images.size}`, buildImage({ version: '1', behaviour })))
      .get(behaviour);

  const estate = {
    ...fleet,
    /** How a version's pod behaves, by "widget 1.1.0" or "widget on staging". Null keeps the pod away, as a drain does. */
    pods: {},
    /** The versions that OLM will not install, as "widget 1.1.0 on staging". */
    declined: [],
    /** Every version that has been installed on each cluster, and every catalog version that has served there. */
    installed: Object.fromEntries(Object.keys(worlds).map((name) => [name, new Set()])),
    everServed: Object.fromEntries(Object.keys(worlds).map((name) => [name, new Set()])),

    subscribe(on, name) {
      const behaviourOf = (version) =>
        [estate.pods[`${name} on ${on}`], estate.pods[`${name} ${version}`], 'ok'].find((one) => one !== undefined);
      const sweep = subscribe(worlds[on].cluster, {
        ...{ namespace: name, name, catalog: { namespace: 'olm', name: 'main' } },
        offeredBy: (version) =>
          (releases[version][name] ?? []).filter((one) => !estate.declined.includes(`${name} ${one} on ${on}`)),
        imageOf: (version) => behaviourOf(version) && imageFor(behaviourOf(version)),
      });
      sweeps.push(sweep);
    },
    async uninstall(on, name) {
      const { cluster } = worlds[on];
      for (const plural of ['subscriptions', 'clusterserviceversions'])
        for (const { metadata } of cluster.list(plural, name))
          await cluster.request('DELETE', `${OLM}/${name}/${plural}/${metadata.name}`);
    },
    /** Pushes the next version of the catalog, with these channels changed. */
    release(changes = {}) {
      const number = Object.keys(releases).length + 1;
      releases[number] = { ...releases[number - 1], ...changes };
      return fleet.push(`${number}`, catalogOf(releases[number]));
    },
    /** Lets the time pass, with OLM at work and no poller. */
    async pass(minutes, stepMs = Math.max(30_000, (minutes * MINUTE) / 20)) {
      for (const until = clock.now() + minutes * MINUTE; clock.now() < until; ) {
        await fleet.advance(Math.min(stepMs, until - clock.now()));
        for (const _ of [1, 2, 3]) {
          for (const sweep of sweeps) await sweep(clock.now());
          await fleet.advance(0);
        }
        for (const [name, { cluster }] of Object.entries(worlds)) {
          for (const { metadata } of cluster.list('clusterserviceversions')) estate.installed[name].add(metadata.name);
          estate.everServed[name].add(fleet.served(name));
        }
      }
    },
    /** Lets the time pass, and checks these clusters at each interval. Returns the last record. */
    async run(minutes, { every = 2, on = Object.keys(worlds) } = {}) {
      let record = null;
      for (let left = minutes; left > 0; left -= every) {
        for (const name of on) await fleet.sync(name);
        await estate.pass(every);
      }
      for (const name of on) record = await fleet.sync(name);
      return record;
    },
    versionOn: (on, name = 'widget') =>
      worlds[on].cluster.get('subscriptions', name, name)?.status.installedCSV.replace(`${name}.v`, ''),
    /** Returns a function that puts the cluster's state namespace back as it is now. */
    backUp(on) {
      const { cluster } = worlds[on];
      const saved = structuredClone(cluster.list('configmaps', 'catalog-poller'));
      return async () => {
        for (const { metadata } of cluster.list('configmaps', 'catalog-poller'))
          await cluster.request('DELETE', `/api/v1/namespaces/catalog-poller/configmaps/${metadata.name}`);
        for (const { metadata, data } of saved) {
          const { uid: _uid, resourceVersion: _version, ...kept } = metadata;
          cluster.create('configmaps', { metadata: kept, data });
        }
      };
    },
  };
  for (const [name, { runs = ['widget'] }] of Object.entries(clusters))
    for (const one of runs) estate.subscribe(name, one);
  await estate.pass(2);
  await estate.run(0);
  return estate;
}

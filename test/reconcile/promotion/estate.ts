import { buildImage } from '../../../lib/demo/images.ts';
import { catalogOf } from '../../../lib/demo/operator-catalog.ts';
import { subscribe } from '../../../lib/demo/operator-stand-in.ts';
import { fleetOf, MINUTE } from './fleet.ts';

const OLM = '/apis/operators.coreos.com/v1alpha1/namespaces';

/**
 * A fleet whose operators follow the catalog as under OLM, and have pods. Each cluster's `runs` names its operators, and
 * is widget by default. An operator is a name, or { name, namespace, manual, startingVersion, annotations }; its namespace
 * has its name by default. The catalogs of the `vendor` clusters stay on their tag, cannot be locked, are only observed,
 * and pick up each push by themselves. Other options go to `fleetOf`.
 */
export async function estateOf(clusters, packages = { widget: ['1.0.0'] }, options = {}) {
  const { vendor = [], approveFirst = true, unlocked = [], ...rest } = options;
  const settings = Object.fromEntries(
    Object.entries(clusters).map(([name, { runs, ...keys }]) => [
      name,
      { ...(vendor.includes(name) && { mode: 'observe' }), ...keys },
    ]),
  );
  const fleet = await fleetOf(settings, {
    ...{ packages, subscribed: false, checked: false, unlocked: [...unlocked, ...vendor] },
    ...rest,
  });
  for (const name of vendor) {
    const annotations = { 'catalog-poller/mode': null, 'olm.catalogImageTemplate': fleet.tag };
    await fleet.edit(name, { metadata: { annotations } });
  }
  const { worlds, registry, clock } = fleet;
  const releases = { 1: packages };
  const sweeps = [];
  const images = new Map();
  const imageFor = (behaviour) =>
    images.get(behaviour) ??
    images
      .set(behaviour, registry.put('operator', `v${images.size}`, buildImage({ version: '1', behaviour })))
      .get(behaviour);

  let tagged = '1';
  const subscriptionOf = (on, name, namespace) =>
    worlds[on].cluster.list('subscriptions', namespace).find(({ spec }) => spec.name === name);
  /** A new pod pulls the tag again. */
  async function pickUp(on) {
    const { cluster } = worlds[on];
    if (estate.pickUpPaused.has(on) || ['', tagged].includes(fleet.served(on))) return;
    for (const { metadata } of cluster.list('pods', 'olm', 'olm.catalogSource=main'))
      await cluster.request('DELETE', `/api/v1/namespaces/olm/pods/${metadata.name}`, { gracePeriodSeconds: 0 });
  }

  const estate = {
    ...fleet,
    /** How a version's pod behaves, by "widget 1.1.0" or "widget on staging". Null keeps the pod away, as a drain does. */
    pods: {},
    /** The versions that OLM will not install, as "widget 1.1.0 on staging". */
    declined: [],
    /** Every version that has been installed on each cluster, and every catalog version that has served there. */
    installed: Object.fromEntries(Object.keys(worlds).map((name) => [name, new Set()])),
    everServed: Object.fromEntries(Object.keys(worlds).map((name) => [name, new Set()])),

    /** The vendor clusters that don't pick up pushes for now. */
    pickUpPaused: new Set(),

    subscribe(on, entry) {
      const { name, namespace = name, ...keys } = typeof entry === 'string' ? { name: entry } : entry;
      const factsOf = (name) => {
        const behaviourOf = (version) =>
          [estate.pods[`${name} on ${on}`], estate.pods[`${name} ${version}`], 'ok'].find((one) => one !== undefined);
        return {
          offeredBy: (version) =>
            (releases[version][name] ?? []).filter((one) => !estate.declined.includes(`${name} ${one} on ${on}`)),
          imageOf: (version) => behaviourOf(version) && imageFor(behaviourOf(version)),
        };
      };
      const catalog = { namespace: 'olm', name: 'main' };
      sweeps.push(
        subscribe(worlds[on].cluster, { namespace, name, catalog, ...keys, ...factsOf(name), dependency: factsOf }),
      );
    },
    async uninstall(on, name) {
      const { cluster } = worlds[on];
      for (const plural of ['subscriptions', 'clusterserviceversions'])
        for (const { metadata } of cluster.list(plural, name))
          await cluster.request('DELETE', `${OLM}/${name}/${plural}/${metadata.name}`);
    },
    /** The namespace's InstallPlans, oldest first. */
    plans: (on, namespace = 'widget') =>
      worlds[on].cluster.list('installplans', namespace).sort((a, b) => a.spec.generation - b.spec.generation),
    /** Approves as kubectl would: that plan, or the newest that waits. OLM acts at the next `pass`. */
    async approveByHand(on, namespace = 'widget', planName = undefined) {
      const name = planName ?? estate.plans(on, namespace).findLast(({ spec }) => !spec.approved)?.metadata.name;
      const path = `${OLM}/${namespace}/installplans/${name}?fieldManager=kubectl-patch`;
      const { status } = await worlds[on].cluster.request('PATCH', path, { spec: { approved: true } });
      if (status !== 200) throw new Error(`${namespace} on ${on} has no plan ${planName ?? 'that waits'}.`);
      return name;
    },
    /** Merges the patch into the package's Subscription. */
    patchSubscription(on, name, patch, namespace = undefined) {
      const { metadata } = subscriptionOf(on, name, namespace);
      return worlds[on].cluster.request('PATCH', `${OLM}/${metadata.namespace}/subscriptions/${metadata.name}`, patch);
    },
    annotate: (on, name, annotations, namespace = undefined) =>
      estate.patchSubscription(on, name, { metadata: { annotations } }, namespace),
    subscriptionOf,
    push(version, traits = {}, tag = 'latest') {
      if (tag === 'latest') tagged = version;
      return fleet.push(version, traits, tag);
    },
    /** Puts the tag back on an earlier release. The first is 1. */
    rollBack: (number) => estate.push(`${number}`, catalogOf(releases[number])),
    /** Pushes the next version of the catalog, with these channels changed. */
    release(changes = {}) {
      const number = Object.keys(releases).length + 1;
      releases[number] = { ...releases[number - 1], ...changes };
      return estate.push(`${number}`, catalogOf(releases[number]));
    },
    /** Lets the time pass, with OLM at work and no poller. */
    async pass(minutes, stepMs = Math.max(30_000, (minutes * MINUTE) / 20)) {
      for (const until = clock.now() + minutes * MINUTE; clock.now() < until; ) {
        for (const name of vendor) await pickUp(name);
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
    versionOn: (on, name = 'widget', namespace = undefined) =>
      subscriptionOf(on, name, namespace)?.status?.installedCSV?.replace(`${name}.v`, ''),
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
  const firstPlans = Object.entries(worlds).flatMap(([on, { cluster }]) =>
    cluster.list('installplans').map(({ metadata }) => [on, metadata.namespace, metadata.name]),
  );
  if (approveFirst && firstPlans.length > 0) {
    for (const plan of firstPlans) await estate.approveByHand(...plan);
    await estate.pass(2);
  }
  await estate.run(0);
  return estate;
}

import { onTestFinished } from 'vitest';
import { parseConfig } from '../../../lib/adapters/config/load.ts';
import { listenOnLoopback } from '../../../lib/demo/loopback.ts';
import { Fleet } from '../../../lib/reconcile/fleet.ts';
import { commandOn, temporaryFile } from '../../support/command.ts';
import { fleetOf, MINUTE } from '../promotion/fleet.ts';

export const KINDS = [
  ['CatalogSource', { v1: false }],
  ['ClusterCatalog', { v1: true }],
];

/** An account that may do everything but write state. */
export const NO_STATE_WRITES = [
  { verbs: ['get', 'list'] },
  { resources: ['catalogsources', 'clustercatalogs', 'pods', 'pods/eviction', 'events', 'selfsubjectreviews'] },
];

/** A notification endpoint. Set `answer` to make it fail or wait. */
export async function endpointOn(clock) {
  const endpoint = { answer: () => undefined, tried: [], told: [] };
  const server = await listenOnLoopback(({ body }) => {
    const notification = JSON.parse(body);
    endpoint.tried.push({ ...notification, triedAt: clock.now() });
    const apply = () => {
      endpoint.told.push(notification);
      return { status: 200 };
    };
    return { entry: { status: 0 }, fault: endpoint.answer(notification), apply };
  });
  onTestFinished(() => server.stop());
  return Object.assign(endpoint, { env: { CATALOG_POLLER_NOTIFY_URL: server.url } });
}

/**
 * A fleet whose own poller has checked every cluster with `settings`. Each pass and each command is a new process.
 * In other settings, `on` names the cluster that an entry connects to.
 */
export async function teamOf(settings, { checked = true, ...options } = {}) {
  const world = await fleetOf(settings, { ...options, checked: false });
  const { worlds, clock } = world;
  const endpoint = await endpointOn(clock);
  const last = Object.keys(settings).at(-1);
  const { cluster } = worlds[last];
  const [group, plural, namespace] = options.v1
    ? ['olm.operatorframework.io/v1', 'clustercatalogs', undefined]
    : ['operators.coreos.com/v1alpha1/namespaces/olm', 'catalogsources', 'olm'];

  const textOf = (entries) =>
    JSON.stringify({
      clusters: Object.entries(entries).map(([name, { on = name, ...keys }]) => ({
        ...{ name, mode: 'roll', kubeconfig: worlds[on].kubeconfigPath },
        ...keys,
      })),
      notifications: { format: 'json' },
    });
  const fleetWith = (entries, more = {}) => new Fleet(parseConfig(textOf(entries), 'test'), endpoint.env, clock, more);
  const pass = async (job, entries = settings) => {
    const fleet = fleetWith(entries, { replacesControls: true });
    const { records } = await fleet.run(job, { report() {}, waitUntil: clock.now() + MINUTE });
    fleet.hangUp(job.cluster);
    return records[0];
  };
  const sync = (name = last, entries = settings) => pass({ kind: 'all', cluster: name, trigger: 'test' }, entries);
  const catalog = () => cluster.get(plural, namespace, 'main');
  const edit = (patch) => cluster.request('PATCH', `/apis/${group}/${plural}/main`, patch);
  const states = () => cluster.list('configmaps', 'catalog-poller');
  if (checked) for (const name of Object.keys(settings)) await sync(name);

  // What takes no cluster's name is about the last cluster.
  return {
    ...world,
    ...{ endpoint, cluster, textOf, fleetWith, sync, catalog, edit, states },
    told: (type) => endpoint.told.filter(({ event }) => event === type),
    tick: () => pass({ kind: 'tick', cluster: last, scheduledAt: clock.now(), periodMs: 1 }),
    /** The poller checks every cluster, `count` times. */
    async checks(count, everyMs = MINUTE) {
      for (let left = count; left > 0; left--) {
        await world.advance(everyMs);
        for (const name of Object.keys(settings)) await sync(name);
      }
    },
    /** Runs a command with a config file. */
    async withFile(entries, ...args) {
      const path = await temporaryFile('fleet.json', textOf(entries));
      return commandOn(world, [...args, '--config', path], {});
    },
    /** Runs a command with no config file, as an account with these rules, or as an administrator. */
    async withNoFile(rules, ...args) {
      return commandOn(world, args, { KUBECONFIG: await worlds[last].writeKubeconfig(cluster.addUser('dana', rules)) });
    },
    async serves(name = last) {
      await world.advance(5000);
      return world.served(name);
    },
    image: () => catalog().spec.image ?? catalog().spec.source.image.ref,
    annotation: (key) => catalog().metadata.annotations?.[`catalog-poller/${key}`],
    annotate: (key, value) => edit({ metadata: { annotations: { [`catalog-poller/${key}`]: value } } }),
    /** A ClusterCatalog has none. */
    events: (reason) => cluster.list('events').filter((event) => event.reason === reason),
    writes: () => cluster.requests.filter(({ method, resource }) => method !== 'GET' && !/^selfsubject/.test(resource)),
    async deleteState() {
      for (const { metadata } of states())
        await cluster.request('DELETE', `/api/v1/namespaces/catalog-poller/configmaps/${metadata.name}`);
    },
  };
}

import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { parseConfig } from '../../../lib/adapters/config/load.ts';
import { OLM_V1_RESOURCES } from '../../../lib/demo/cluster/resources.ts';
import { startEmbedded } from '../../../lib/demo/embedded.ts';
import { buildImage } from '../../../lib/demo/images.ts';
import { catalogOf } from '../../../lib/demo/operator-catalog.ts';
import { Fleet } from '../../../lib/reconcile/fleet.ts';
import { commandOn, temporaryFile } from '../../support/command.ts';
import { install } from '../v1/operator-controller.ts';

export const MINUTE = 60_000;
const OLM = '/apis/operators.coreos.com/v1alpha1/namespaces';

/**
 * Clusters on one clock and one registry. Each serves olm/main, locked on version 1, and runs the operator widget.
 * A push offers `packages` unless its traits have other files. With `v1` they have only OLM v1, and `widgets` steers each one's ClusterExtension.
 */
export async function fleetOf(
  settings,
  { unlocked = [], checked = true, v1 = false, packages = { widget: ['1.0.0'] }, subscribed = true } = {},
) {
  let now = Date.parse('2030-01-01T00:00:00Z');
  const worlds = {};
  const widgets = {};
  const each = (work) => Promise.all(Object.values(worlds).map(work));
  const clock = {
    now: () => now,
    async sleep(ms) {
      now += ms;
      await each(({ cluster }) => cluster.tick());
    },
  };
  let registry = null;
  for (const name of Object.keys(settings)) {
    worlds[name] = await startEmbedded({
      clock,
      registries: registry ? [registry] : [],
      ...(v1 && { customResources: OLM_V1_RESOURCES }),
    });
    registry ??= worlds[name].registry;
    onTestFinished(() => worlds[name].stop());
  }
  const push = (version, traits = {}, tag = 'latest') => {
    const image = buildImage({ version, ...catalogOf(packages), ...traits });
    registry.put('index', tag, image);
    return image.digest;
  };
  const first = push('1');
  const tag = `${registry.host}/index:latest`;
  const stamp = () => new Date(now).toISOString();

  /** Sets an operator as OLM would show it. */
  async function operator(on, name, { version = '1.0.0', phase = 'Succeeded', reason, conditions = [] } = {}) {
    const { cluster } = worlds[on];
    const csv = `${name}.v${version}`;
    const put = async (plural, object, status) => {
      const { namespace, name: own } = object.metadata;
      if (!cluster.get(plural, namespace, own)) cluster.create(plural, object);
      await cluster.request('PATCH', `${OLM}/${namespace}/${plural}/${own}/status`, { status });
    };
    if (cluster.list('operatorgroups', 'operators').length === 0)
      cluster.create('operatorgroups', { metadata: { namespace: 'operators', name: 'operators' }, spec: {} });
    await put(
      'clusterserviceversions',
      { metadata: { namespace: 'operators', name: csv }, spec: { version } },
      { phase, reason: reason ?? null, lastTransitionTime: stamp() },
    );
    await put(
      'subscriptions',
      {
        metadata: { namespace: 'operators', name },
        spec: { name, channel: 'stable', source: 'main', sourceNamespace: 'olm' },
      },
      { state: 'AtLatestKnown', currentCSV: csv, installedCSV: csv, conditions, lastUpdated: stamp() },
    );
  }

  for (const [name, world] of Object.entries(worlds)) {
    const locked = !unlocked.includes(name);
    const image = locked ? `${registry.host}/index@${first}` : tag;
    const annotations = locked ? { 'catalog-poller/follow': tag } : { 'catalog-poller/mode': 'roll' };
    if (v1) {
      const spec = { source: { type: 'Image', image: { ref: image } } };
      world.cluster.create('clustercatalogs', { metadata: { name: 'main', annotations }, spec });
      widgets[name] = install(world.cluster, 'widget');
    } else {
      world.addCatalog({ namespace: 'olm', name: 'main', image, annotations });
      if (subscribed) await operator(name, 'widget');
    }
    await world.cluster.settle();
  }
  const advance = async (ms) => {
    now += ms;
    await each(({ cluster }) => cluster.settle());
    for (const widget of Object.values(widgets)) await widget.sweep(now);
  };
  if (v1) for (const ms of [0, 5 * MINUTE]) await advance(ms);
  const clusters = Object.entries(settings).map(([name, keys]) => ({
    name,
    mode: 'roll',
    kubeconfig: worlds[name].kubeconfigPath,
    ...keys,
  }));
  const text = JSON.stringify({ clusters, notifications: { format: 'json' } });
  const path = await temporaryFile('fleet.json', text);
  const { url, told } = await notifications();
  const env = { CATALOG_POLLER_NOTIFY_URL: url };
  const fleet = new Fleet(parseConfig(text, 'fleet.json'), env, clock);

  const run = async (job) => (await fleet.run(job, { report() {}, waitUntil: now + MINUTE })).records[0];
  const sync = (cluster) => run({ kind: 'all', cluster, trigger: 'test' });
  /** The schedule: every cluster gets a tick each minute. */
  async function minutes(count) {
    for (let left = count; left > 0; left--) {
      await advance(MINUTE - (now % MINUTE));
      const scheduledAt = now;
      for (const cluster of Object.keys(worlds)) await run({ kind: 'tick', cluster, scheduledAt, periodMs: MINUTE });
    }
  }
  if (checked) for (const name of Object.keys(worlds)) await sync(name);
  return {
    ...{ worlds, widgets, registry, clock, first, tag, push, operator, sync, advance, minutes, told, fleet },
    fail: (on, name = 'widget', version = '2.0.0') =>
      operator(on, name, { version, phase: 'Failed', reason: 'InstallCheckFailed' }),
    /** Rolls the cluster, and lets it settle. */
    async settle(cluster) {
      await sync(cluster);
      await advance(MINUTE);
      return sync(cluster);
    },
    served: (name) => worlds[name].cluster.probe(v1 ? '' : 'olm', 'main').join(),
    edit: (name, patch) => worlds[name].cluster.request('PATCH', `${OLM}/olm/catalogsources/main`, patch),
    command: (...args) => commandOn({ clock }, [...args, '--config', path], env),
    news: (prefix = 'health') => told.filter(({ event }) => event.startsWith(prefix)),
  };
}

async function notifications() {
  const told = [];
  const server = createServer(async (request, response) => {
    told.push(await json(request));
    response.end();
  }).listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/`, told };
}

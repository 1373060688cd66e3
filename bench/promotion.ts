// How requests grow with the number of clusters that come after the same two. They are counted, on a virtual clock.
import { strictEqual } from 'node:assert';
import { parseConfig } from '../lib/adapters/config/load.ts';
import { startEmbedded } from '../lib/demo/embedded.ts';
import { buildImage } from '../lib/demo/images.ts';
import { catalogOf } from '../lib/demo/operator-catalog.ts';
import { subscribe } from '../lib/demo/operator-stand-in.ts';
import { Fleet } from '../lib/reconcile/fleet.ts';
import { row, times } from './support/report.ts';

const SIZES = [50, 100, 200];
const UPSTREAMS = ['staging-eu', 'staging-us'];
const MINUTE = 60_000;
const CATALOG = { namespace: 'olm', name: 'main' };

const channelIn = (version) => ['1.0.0', '2.0.0'].slice(0, Number(version));
const release = (version) => buildImage({ version, ...catalogOf({ widget: channelIn(version) }) });

async function startFleet(size) {
  let now = Date.parse('2030-01-01T00:00:00Z');
  const clockOf = (site) => ({
    now: () => now,
    async sleep(ms) {
      now += ms;
      await site?.cluster.tick();
    },
  });
  const names = [...UPSTREAMS, ...Array.from({ length: size }, (_, n) => `prod-${n}`)];
  const sites = [];
  for (const name of names) {
    const registries = sites.slice(0, 1).map(({ registry }) => registry);
    sites.push({ name, ...(await startEmbedded({ clock: clockOf(), registries })) });
  }
  const [{ registry }] = sites;
  const push = (image) => registry.put('index', 'latest', image);
  const first = release('1');
  const operatorImage = registry.put('widget', 'latest', buildImage({ version: 'widget' }));
  const annotations = { 'catalog-poller/follow': push(first) };
  const install = { namespace: 'operators', name: 'widget', catalog: CATALOG, offeredBy: channelIn };
  for (const site of sites) {
    site.addCatalog({ ...CATALOG, image: `${registry.host}/index@${first.digest}`, annotations });
    site.sweep = subscribe(site.cluster, { ...install, imageOf: () => operatorImage });
  }
  const clusters = sites.map(({ name, kubeconfigPath: kubeconfig }) => ({
    ...{ name, kubeconfig, mode: 'roll' },
    ...(!UPSTREAMS.includes(name) && { after: ['staging-*'] }),
  }));
  const config = parseConfig(JSON.stringify({ clusters }), 'config');
  const poller = (site) => new Fleet(config, {}, clockOf(site));

  return {
    upstreams: sites.slice(0, UPSTREAMS.length),
    others: sites.slice(UPSTREAMS.length),
    registry,
    push,
    poller,
    /** With a poller of its own unless one is given, as when each job meets another Lambda worker. */
    async check(site, action, fleet = poller(site)) {
      const job = { kind: 'all', cluster: site.name, trigger: 'bench' };
      const { records } = await fleet.run(job, { report() {}, waitUntil: now + MINUTE });
      strictEqual(records[0].action, action, records[0].message);
      for (const name of [site.name, ...UPSTREAMS]) fleet.hangUp(name);
    },
    async advance(ms) {
      for (const { cluster, sweep } of sites) for (const _ of [1, 2]) await cluster.settle().then(() => sweep(now));
      now += ms;
    },
    stop: () => Promise.all(sites.map((site) => site.stop())),
  };
}

async function measure(size) {
  const { upstreams, others, registry, push, poller, check, advance, stop } = await startFleet(size);
  const checkAll = async (sites, ...rest) => {
    for (const site of sites) await check(site, ...rest);
  };
  const taken = (servers) => servers.reduce((sum, { requests }) => sum + requests.splice(0).length, 0);
  const counts = () => {
    const upstream = taken(upstreams.map(({ cluster }) => cluster));
    return { upstream, all: upstream + taken([registry, ...others.map(({ cluster }) => cluster)]) };
  };
  const count = (...args) => {
    counts();
    return checkAll(others, ...args).then(counts);
  };

  await advance(MINUTE);
  await checkAll(upstreams, 'none');
  push(release('2'));
  await checkAll(upstreams, 'rolled');
  await advance(2 * MINUTE);
  await checkAll(upstreams, 'none');
  await checkAll(others, 'held', poller());
  const shared = await count('held', poller());
  const apart = await count('held');
  await advance(60 * MINUTE);
  const promoted = await count('rolled');
  await stop();
  return { shared, apart, promoted };
}

const results = [];
for (const size of SIZES) results.push(await measure(size));
for (const [key, work] of Object.entries({
  shared: 'requests of 50, 100 and 200 clusters that wait for the same 2, in one process',
  apart: 'the same, with a process for each',
  promoted: 'the same, as each takes the proven digest',
})) {
  const figures = results.map((result) => result[key]);
  const listed = (what) => figures.map((one) => one[what].toLocaleString('en')).join('; ');
  const growth = (what, index) => figures[index][what] / figures[0][what];
  const isLinear = (what) => SIZES.every((size, index) => growth(what, index) <= size / SIZES[0]);
  row({
    work,
    measured: `${listed('all')}, of which the 2 get ${listed('upstream')}`,
    result: `${times(growth('all', 2))}, and ${times(growth('upstream', 2))} for the 2`,
    target: '4×',
    met: isLinear('all') && isLinear('upstream'),
  });
}

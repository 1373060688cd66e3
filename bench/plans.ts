// What InstallPlans cost a pass, as the number of Manual namespaces grows. Requests are counted, on a virtual clock.
import { strictEqual } from 'node:assert';
import { parseConfig } from '../lib/adapters/config/load.ts';
import { startEmbedded } from '../lib/demo/embedded.ts';
import { buildImage } from '../lib/demo/images.ts';
import { catalogOf } from '../lib/demo/operator-catalog.ts';
import { subscribe } from '../lib/demo/operator-stand-in.ts';
import { Fleet } from '../lib/reconcile/fleet.ts';
import { row } from './support/report.ts';

const MINUTE = 60_000;
const CATALOG = { namespace: 'olm', name: 'vendor' };
const AUTO = { package: '*', upgrade: 'auto' };
const CLOSED_WINDOW = '0 22 * * 6; 1h; UTC';

const channelIn = (version) => ['1.0.0', '1.1.0'].slice(0, Number(version));

async function measure(size) {
  let now = Date.parse('2030-01-01T00:00:00Z');
  const clock = {
    now: () => now,
    async sleep(ms) {
      now += ms;
    },
  };
  const { cluster, registry, addCatalog, kubeconfigPath: kubeconfig, stop } = await startEmbedded({ clock });
  const names = Array.from({ length: size }, (_, n) => `operator-${n}`);
  const push = (version) => {
    const packages = Object.fromEntries(names.map((name) => [name, channelIn(version)]));
    return registry.put('index', 'latest', buildImage({ version, ...catalogOf(packages) }));
  };
  const image = push('1');
  addCatalog({ ...CATALOG, image, annotations: { 'olm.catalogImageTemplate': image } });
  const operatorImage = registry.put('operator', 'latest', buildImage({ version: 'operator' }));
  const install = { catalog: CATALOG, manual: true, offeredBy: channelIn, imageOf: () => operatorImage };
  const sweeps = names.map((name) => subscribe(cluster, { ...install, namespace: name, name }));

  async function advance(ms) {
    now += ms;
    for (const _ of [1, 2, 3]) {
      await cluster.settle();
      for (const sweep of sweeps) await sweep(now);
    }
  }

  /** One pass by a new process, as on Lambda, so that nothing is remembered but the state. */
  async function pass(operators, action, expected = size) {
    const clusters = [{ name: 'prod', mode: 'roll', kubeconfig, operators }];
    const fleet = new Fleet(parseConfig(JSON.stringify({ clusters }), 'config'), {}, clock, { replacesControls: true });
    for (const { requests } of [cluster, registry]) requests.length = 0;
    const { plans } = await fleet.run(
      { kind: 'all', cluster: 'prod', trigger: 'bench' },
      { report() {}, waitUntil: now },
    );
    fleet.hangUp('prod');
    strictEqual(plans.filter((one) => one.action === action).length, expected, plans[0]?.message);
    const having = (test) => cluster.requests.filter(test).length;
    return {
      // A list's later pages carry a token.
      lists: having(({ verb, path }) => verb === 'list' && !path.includes('continue=')),
      gets: having(({ verb, method }) => method === 'GET' && verb !== 'list'),
      writes: having(({ method }) => method !== 'GET'),
      blobs: registry.requests.filter(({ path }) => path.includes('/blobs/')).length,
    };
  }

  /** The first two passes record what is new. */
  async function idle(...args) {
    for (const _ of [1, 2]) await pass(...args).then(() => advance(5 * MINUTE));
    return pass(...args);
  }

  await advance(MINUTE);
  await pass([AUTO], 'approved');
  for (const ms of [MINUTE, 120 * MINUTE]) await advance(ms);
  const atRest = await idle([AUTO], 'waiting', 0);

  push('2');
  for (const { metadata } of cluster.list('pods', CATALOG.namespace))
    await cluster.request('DELETE', `/api/v1/namespaces/olm/pods/${metadata.name}`, { gracePeriodSeconds: 0 });
  for (const _ of [1, 2]) await advance(MINUTE);
  const forPerson = await idle([], 'waiting');
  const forWindow = await idle([{ ...AUTO, window: CLOSED_WINDOW }], 'waiting');
  const approving = await pass([AUTO], 'approved');
  await stop();
  return { atRest, forPerson, forWindow, approving };
}

const [small, large] = [await measure(10), await measure(200)];
const text = ({ lists, gets, writes, blobs }) => `${lists} lists, ${gets} gets, ${writes} writes, ${blobs} blobs`;
for (const [key, work] of Object.entries({
  atRest: 'a pass over 200 Manual namespaces, with no plan pending',
  forPerson: 'the same, while every plan waits for a person',
  forWindow: 'the same, while every plan waits for a window',
  approving: 'the pass that approves all 200',
})) {
  const [few, many] = [small[key], large[key]];
  // Before and after each write, a pass reads that namespace again, so the last row has no target.
  const verdict = key !== 'approving' && {
    target: 'no more lists; no write or blob',
    // Up to 10 namespaces are listed one by one, so the larger cluster may need fewer lists.
    met: many.lists <= few.lists && [few, many].every(({ writes, blobs }) => writes + blobs === 0),
  };
  row({ work, measured: text(many), baseline: `10 namespaces: ${text(few)}`, ...verdict });
}

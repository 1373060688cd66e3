import { createHash } from 'node:crypto';
import { startWorld } from '../support/virtual-world.ts';
import { simulatedCatalog } from './changes.ts';
import { NAMESPACE, watchWrites } from './invariants.ts';

const MINUTE = 60_000;
const ROUND = 100;
const status = (code, message) => ({ status: code, body: { kind: 'Status', code, message } });
const BROKEN = [
  [0.2, 'hang'],
  [2, 'reset'],
  [2, 'cut-body'],
  [3, 'lose-answer'],
];
const API_FAULTS = [...BROKEN, ...[401, 409, 410, 429, 500, 503].map((code) => [1, status(code, 'simulated')])];
const REGISTRY_FAULTS = [...BROKEN, ...[401, 429, 500, 503].map((code) => [1, { status: code }])];

/**
 * Runs pollers against a changing, failing world. Every 100 steps the faults stop, and each catalog must converge
 * and then stay quiet. The seed fixes the choices; the order of concurrent requests is the machine's.
 */
export async function simulate({ seed, steps }) {
  const random = seededRandom(seed);
  const world = await startWorld({
    registry: { forgetOldDigests: random.chance(0.5) },
    node: { imageIdForm: random.pick(['containerd', 'containerd', 'cri-o', 'bare-hex']) },
  });
  const { cluster, registry, clock } = world;
  const catalogs = [
    simulatedCatalog(world, random, 'plain', {}),
    simulatedCatalog(world, random, 'extracted', { extractContent: true }),
    simulatedCatalog(world, random, 'polled', { pollInterval: '240m' }),
  ];
  const watch = watchWrites(world, (name) => catalogs.find((catalog) => catalog.name === name).history);
  const counts = Object.assign(watch.counts, { passes: 0, faults: 0, deaths: 0, changes: 0 });
  let storm = null;

  const change = () => {
    counts.changes++;
    return random.pick(catalogs).change();
  };
  const fault = (faults) => {
    if (!storm || !random.chance(storm.faultRate)) return undefined;
    counts.faults++;
    return random.weighted(faults);
  };
  registry.intercept = () => fault(REGISTRY_FAULTS);
  cluster.intercept = async (request) => {
    if (storm && random.chance(0.01)) await change();
    if (storm && random.chance(0.004)) {
      counts.deaths++;
      random.pick(storm.processes).abort();
    }
    const chosen = fault(API_FAULTS);
    if (chosen === undefined || chosen === 'cut-body' || chosen === 'lose-answer') watch.inspect(request);
    return chosen;
  };

  async function passes(pollers, waitMs) {
    for (const catalog of catalogs) catalog.startPass();
    counts.passes += pollers.length;
    await Promise.all(pollers.map((poller) => world.pass({ waitUntil: clock.now() + waitMs }, poller)));
    for (const record of world.log.splice(0)) {
      if (record.reason === 'internal') watch.violations.push(record.message);
    }
    cluster.requests.length = 0;
    registry.requests.length = 0;
  }

  async function stormyPasses() {
    const processes = Array.from({ length: random.pick([1, 1, 3]) }, () => new AbortController());
    storm = { processes, faultRate: random.pick([0, 0.02, 0.15]) };
    const pollers = processes.map(({ signal }) => world.adapters({ signal, timeoutMs: 150 }));
    await passes(pollers, random.pick([0, 300, 2000, 8000]));
    storm = null;
  }

  async function evict() {
    const pod = random.pick(cluster.list('pods', NAMESPACE));
    if (pod) await cluster.request('DELETE', `/api/v1/namespaces/${NAMESPACE}/pods/${pod.metadata.name}`);
  }

  async function calm() {
    const versions = await Promise.all(catalogs.map((catalog) => catalog.calm()));
    const rest = async (times) => {
      for (let count = 0; count < times; count++) {
        // Longer than the longest back-off.
        await world.advance(241 * MINUTE);
        await passes([undefined], MINUTE);
      }
      await world.advance(MINUTE);
    };
    await rest(3);
    const before = counts.candidates;
    await rest(2);
    if (counts.candidates > before) watch.violations.push('the poller still starts pods with nothing new');
    for (const [index, { name }] of catalogs.entries()) watch.checkAtRest(name, versions[index]);
  }

  try {
    await world.advance();
    for (let step = 1; step <= steps && watch.violations.length === 0; step++) {
      const wait = () => world.advance(random.pick([1000, MINUTE, 20 * MINUTE]));
      await random.weighted([
        [4, change],
        [4, stormyPasses],
        [2, wait],
        [0.3, evict],
      ])();
      if (step % ROUND === 0 || step === steps) await calm();
    }
    return { violations: watch.violations, counts };
  } finally {
    await world.stop();
  }
}

function seededRandom(seed) {
  let drawn = 0;
  const next = () => createHash('sha256').update(`${seed} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
  return {
    chance: (probability) => next() < probability,
    pick: (items) => items[Math.floor(next() * items.length)],
    weighted(entries) {
      let left = next() * entries.reduce((sum, [weight]) => sum + weight, 0);
      for (const [weight, value] of entries) {
        left -= weight;
        if (left < 0) return value;
      }
      return entries.at(-1)[1];
    },
  };
}

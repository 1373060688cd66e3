import { setImmediate as nextTurn } from 'node:timers/promises';
import { startWorld } from '../support/virtual-world.ts';
import { simulatedCatalog } from './changes.ts';
import { watchWrites } from './invariants.ts';
import { isRolling, NAMESPACE, ROLE } from './pods.ts';
import { seededRandom } from './random.ts';

const MINUTE = 60_000;
const ROUND = 100;
const OLM_UPDATE = 'catalogsource.operators.coreos.com/update';
const APPLIED = ['cut-body', 'lose-answer'];
const MID_ROLL = ['push', 'pushEarlier', 'olmPolls', 'olmPolls', 'editSpec', 'changeImage', 'recreate'];
const status = (code, message) => ({ status: code, body: { kind: 'Status', code, message } });
const BROKEN = [
  [0.4, 'hang'],
  [2, 'reset'],
  [2, 'cut-body'],
  [3, 'lose-answer'],
];
const API_FAULTS = [...BROKEN, ...[401, 409, 410, 429, 500, 503].map((code) => [1, status(code, 'simulated')])];
const REGISTRY_FAULTS = [
  ...BROKEN.slice(1),
  [1.5, 'hang'],
  ...[401, 429, 500, 503].map((code) => [1, { status: code }]),
];

/** A run that met none of one of these has not shown that the poller survives it. */
export const MUST_OCCUR = [
  ...API_FAULTS.map(([, fault]) => `api ${fault.status ?? fault}`),
  ...REGISTRY_FAULTS.map(([, fault]) => `registry ${fault.status ?? fault}`),
  ...['push', 'editSpec', 'changeImage', 'recreate'].map((kind) => `mid-roll ${kind}`),
  'A to B to A',
  'digest deleted',
  'write with its answer lost',
  "OLM's update pod mid-roll",
  'process death',
  'three pollers at once',
  'promotion',
  'crash after confirmation',
  'old pod put back',
];

/**
 * Runs pollers against a changing, failing world. Every 100 steps the faults stop, and each catalog must converge
 * and then stay quiet. What occurred is added to `counts`. The seed fixes the choices; the order of concurrent requests is the machine's.
 */
export async function simulate({ seed, steps, counts = {} }) {
  const count = (what) => {
    counts[what] = (counts[what] ?? 0) + 1;
  };
  const random = seededRandom(seed);
  const world = await startWorld({
    registry: { forgetOldDigests: random.chance(0.5) },
    node: { imageIdForm: random.pick(['containerd', 'containerd', 'cri-o', 'bare-hex']) },
  });
  const { cluster, registry, clock } = world;
  const catalogs = [
    simulatedCatalog(world, random, count, 'plain', {}),
    simulatedCatalog(world, random, count, 'extracted', { extractContent: true }),
    simulatedCatalog(world, random, count, 'polled', { pollInterval: '240m' }),
  ];
  const watch = watchWrites(world, count, (name) => catalogs.find((catalog) => catalog.name === name).history);
  const olmRivals = new Set();
  let storm = null;

  const change = (catalog = random.pick(catalogs), kind = undefined) => catalog.change(kind);
  const fault = (server, faults, isWrite = false) => {
    if (!storm || !random.chance(storm.faultRate)) return undefined;
    const chosen = random.weighted(faults);
    count(`${server} ${chosen.status ?? chosen}`);
    if (isWrite && APPLIED.includes(chosen)) count('write with its answer lost');
    return chosen;
  };

  /** What may happen between the poller's decision and its request's arrival. */
  async function interfere(request) {
    const labels = request.resource === 'pods' && !request.dryRun ? request.body?.metadata?.labels : undefined;
    const rolling = catalogs.find(({ name }) => name === labels?.['catalog-poller/catalog']);
    if (random.chance(0.01)) await change();
    if (rolling && random.chance(0.15)) await change(rolling, random.pick(MID_ROLL));
    // Long enough for a replacement that was read as Ready to crash.
    if (labels?.[ROLE] === 'retiring' && random.chance(0.5)) await clock.sleep(30_000);
    const victim = storm && random.chance(rolling ? 0.04 : 0.003) && random.pick(storm.processes);
    if (victim && !victim.signal.aborted) {
      count('process death');
      victim.abort();
    }
  }

  function noteOlmRivals() {
    for (const { metadata } of cluster.list('pods', NAMESPACE, `${OLM_UPDATE}=polled`)) {
      if (olmRivals.has(metadata.uid) || !isRolling(cluster, 'polled')) continue;
      olmRivals.add(metadata.uid);
      count("OLM's update pod mid-roll");
    }
  }

  registry.intercept = () => fault('registry', REGISTRY_FAULTS);
  cluster.intercept = async (request) => {
    if (storm) await interfere(request);
    noteOlmRivals();
    const chosen = fault('api', API_FAULTS, request.method !== 'GET' && !request.dryRun);
    if (chosen === undefined || APPLIED.includes(chosen)) watch.inspect(request);
    return chosen;
  };

  async function passes(pollers, waitMs) {
    for (const catalog of catalogs) catalog.startPass();
    watch.startPass();
    for (const _ of pollers) count('pass');
    if (pollers.length === 3) count('three pollers at once');
    await Promise.all(pollers.map((poller) => world.pass({ waitUntil: clock.now() + waitMs }, poller)));
    // A request that its sender gave up on may still be on its way, and belongs to this pass.
    for (let turn = 0; turn < 3; turn++) await nextTurn();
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
    if (!catalogs.some(({ name }) => watch.isStranded(name))) return;
    // Time stands still in this pass, so only the poller can end the outage.
    await passes([undefined], 0);
    for (const { name } of catalogs) {
      if (watch.isStranded(name)) watch.violations.push(`${name}: the old pod was not put back`);
    }
  }

  async function evict() {
    const pod = random.pick(cluster.list('pods', NAMESPACE));
    if (!pod) return;
    count('eviction');
    await cluster.request('DELETE', `/api/v1/namespaces/${NAMESPACE}/pods/${pod.metadata.name}`);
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
    const before = counts.candidate;
    await rest(2);
    if (counts.candidate !== before) watch.violations.push('the poller still starts pods with nothing new');
    count('convergence check');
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
      count('step');
      if (step % ROUND === 0 || step === steps) await calm();
    }
    return { violations: watch.violations, counts };
  } finally {
    await world.stop();
  }
}

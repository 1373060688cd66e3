import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { HOUR, MINUTE, resumeCluster } from '../world/controls.ts';
import { NAMESPACE, STATE_NAMESPACE } from '../world/objects.ts';
import { CALLERS, createCallers } from './callers.ts';
import { NO_CONTROLS, RENAMINGS, SETTINGS } from './config.ts';
import { createCallersOracle } from './oracle.ts';
import { createCallerPasses } from './passes.ts';
import { CATALOG, createCallersWorld, UPSTREAMS } from './world.ts';

const ROUND = 100;
const LAPTOPS = Object.keys(CALLERS).filter((name) => name !== 'daemon');

/** Callers with different configs and rights on one locked catalog. Each step changes something, and runs a pass. */
export async function simulateCallers(setting, steps, writes) {
  const directory = mkdtempSync(join(tmpdir(), 'catalog-poller-callers-'));
  try {
    const world = await createCallersWorld(setting);
    const { random, count, trace } = world;
    /** The versions of the team's config file, oldest first. */
    const files = [NO_CONTROLS];
    const oracle = createCallersOracle(world);
    const passes = createCallerPasses(world, oracle, createCallers(world, files, directory), writes);
    const moves = movesIn(world, files, oracle, passes);
    await passes(['daemon']);
    for (let step = 1; step <= steps && oracle.violations.length === 0; step++) {
      const move = random.weighted(Object.entries(moves).map(([name, [weight]]) => [weight, name]));
      trace(`step ${step}: ${move}`);
      count('step');
      count(`move ${move}`);
      await moves[move][1]();
      await world.advance(random.pick([1000, 1000, MINUTE, 6 * MINUTE, 11 * MINUTE]));
      const laptop = random.pick(LAPTOPS);
      const callers = random.weighted([
        [6, [laptop]],
        [2, ['daemon']],
        [1, ['daemon', laptop]],
      ]);
      await passes(callers, { stormy: random.chance(0.2), waitMs: random.pick([0, 4000, 4000, 4000]) });
      if (oracle.violations.length === 0 && (step % ROUND === 0 || step === steps))
        await calm(world, files, oracle, passes);
    }
    return oracle.violations;
  } finally {
    rmSync(directory, { recursive: true });
  }
}

/** What a step can be, as `{ name: [weight, act] }`. */
function movesIn(world, files, oracle, passes) {
  const { sites, pushes, registry, clock, random, trace } = world;
  const { prod } = sites;
  const recent = () => random.pick(pushes.slice(-3));
  const at = (digest) => `${registry.host}/${CATALOG}@${digest}`;
  const backups = [];

  async function editFile(change) {
    files.push({ ...files.at(-1), ...change });
    trace(`the team's file is ${JSON.stringify(files.at(-1))}`);
    if (random.chance(0.8)) await passes(['daemon'], { waitMs: 0 });
  }

  /** Few controls at a time, since one control hides a fault in another. */
  function editControls() {
    const drawn = random.pick([0, 1, 1, 1, 2]);
    const controls = Array.from({ length: drawn }, () => random.pick([...Object.keys(SETTINGS), 'after', 'after']));
    return editFile({ settings: Object.fromEntries(controls.map((one) => [one, random.pick(SETTINGS[one])])) });
  }

  function approve(digest, more) {
    const approval = { digest, at: new Date(clock.now()).toISOString(), tagDigest: pushes.at(-1).digest, ...more };
    return prod.annotate({ approved: digest, approval: JSON.stringify(approval) });
  }

  /** A staging cluster that is left out falls behind, so prod must wait for it. */
  async function syncStaging() {
    for (const name of UPSTREAMS) if (random.chance(0.8)) await passes(['daemon'], { site: sites[name], waitMs: 4000 });
  }

  async function push() {
    world.pushNew();
    if (files.at(-1).settings.after) await syncStaging();
  }

  /** New content that breaks once it serves, and the passes that should take it back. */
  async function breakAfterRoll() {
    world.pushNew({ behaviour: 'crash-after:25' });
    await passes(['daemon'], { waitMs: 4000 });
    await world.advance(30_000);
    await passes([random.pick(['daemon', 'daemon', 'no-nodes'])], { waitMs: 4000 });
    if (random.chance(0.3)) world.rebuildOtherPlatform();
    await passes([random.pick(['no-nodes', 'no-config'])], { waitMs: 4000 });
  }

  async function emergency() {
    if (random.chance(0.5)) await push();
    await world.advance(1000);
    await approve(random.chance(0.7) ? world.publishFix().digest : recent().digest, { now: true });
  }

  async function holdCluster() {
    await resumeCluster(prod);
    const metadata = { namespace: STATE_NAMESPACE, name: 'cluster-hold' };
    prod.cluster.create('configmaps', { metadata, data: { reason: 'incident' } });
  }

  function replaceState({ configMaps, knowledge }) {
    oracle.stateReplaced(knowledge);
    return prod.replaceState(configMaps);
  }

  const pin = () => JSON.stringify({ original: at(prod.digest()), pinned: at(recent().digest), by: 'admin' });
  return {
    wait: [2, () => undefined],
    push: [5, push],
    pushEarlier: [0.5, () => world.pushAgain(recent())],
    rebuildOtherPlatform: [0.5, world.rebuildOtherPlatform],
    breakAfterRoll: [1, breakAfterRoll],
    syncStaging: [1, syncStaging],
    editControls: [3, editControls],
    renameCluster: [1, () => editFile({ names: random.pick(RENAMINGS) })],
    approve: [1, () => approve(recent().digest)],
    emergency: [1, emergency],
    pin: [0.4, () => prod.annotate({ pinned: pin() })],
    hold: [0.5, () => prod.annotate({ hold: 'incident' })],
    holdCluster: [0.7, holdCluster],
    resume: [4, () => resume(prod)],
    backUpState: [1, () => backups.push({ configMaps: prod.copyState(), knowledge: oracle.knowledge() })],
    restoreState: [0.8, () => backups.length > 0 && replaceState(random.pick(backups.slice(-3)))],
    deleteState: [0.8, () => replaceState({ configMaps: [], knowledge: [] })],
  };
}

async function resume(site) {
  await resumeCluster(site);
  await site.annotate({ hold: null, pinned: null });
}

/** Whatever the other callers have recorded, the daemon can lift every control, and then a push arrives. */
async function calm(world, files, { violate }, passes) {
  const { prod } = world.sites;
  world.trace('calm');
  files.push(NO_CONTROLS);
  await resume(prod);
  world.pushNew();
  const { version } = world.pushes.at(-1).traits;
  const serving = () => prod.cluster.probe(NAMESPACE, CATALOG).join();
  // An approval or a rollback that was held goes first.
  for (let times = 0; times < 4 && serving() !== version; times++) {
    await world.advance(HOUR);
    await passes(['daemon']);
  }
  if (serving() !== version) violate(`with no controls, prod serves "${serving()}" and not ${version}`);
  world.count('arrival check');
}

import { simulateCallers } from './callers/simulate-callers.ts';
import { calm } from './calm.ts';
import { calmLocked } from './calm-locked.ts';
import { simulateFleet } from './fleet/simulate-fleet.ts';
import { watchPollers } from './invariants/watch.ts';
import { createPasses } from './passes.ts';
import { createStorms } from './storm.ts';
import { simulateV1 } from './v1/simulate-v1.ts';
import { HOUR, holdCluster, MINUTE, resumeCluster } from './world/controls.ts';
import { NAMESPACE, podPath } from './world/objects.ts';
import { seededRandom } from './world/random.ts';
import { Scheduler } from './world/scheduler.ts';
import { takeOverThreads } from './world/threads.ts';
import { createWorld } from './world/world.ts';

const ROUND = 100;

/**
 * Runs pollers against a changing, failing world. Every 100 steps the faults stop, and each catalog must converge
 * and then stay quiet. `locked` chooses the catalogs, `fleet` runs several clusters instead, `v1` ClusterCatalogs,
 * and `callers` callers with different configs and rights. The seed fixes everything else.
 * `print` gets a line for each change, request and record.
 *
 * It takes over the timers of its thread, and loading a module takes real time, so run it bundled, in a thread or
 * process of its own.
 */
export async function simulate(
  { seed, steps, locked = false, fleet = false, v1 = false, callers = false },
  print = undefined,
) {
  const counts = {};
  const writes = [];
  const random = seededRandom(seed);
  const scheduler = new Scheduler();
  const count = (what) => {
    counts[what] = (counts[what] ?? 0) + 1;
  };
  const trace = (line) => print?.(`${new Date(scheduler.now()).toISOString()} ${line}`);
  scheduler.takeOver(random);
  takeOverThreads();

  return scheduler.run(async () => {
    const other = (fleet && simulateFleet) || (v1 && simulateV1) || (callers && simulateCallers);
    const setting = { seed, scheduler, random, count, trace };
    if (other) return { violations: await other(setting, steps, writes), counts, writes };
    const world = await createWorld({ scheduler, random, count, trace, locked });
    const watch = watchPollers(world);
    const passes = createPasses(world, watch, writes);
    const moves = movesIn(world, createStorms(world, watch, passes));
    for (let step = 1; step <= steps && watch.violations.length === 0; step++) {
      const move = random.weighted(Object.entries(moves).map(([name, [weight]]) => [weight, name]));
      trace(`step ${step}: ${move}`);
      await moves[move][1]();
      count('step');
      if (watch.violations.length > 0 || (step % ROUND > 0 && step < steps)) continue;
      trace('calm');
      await (locked ? calmLocked(world, watch, passes, writes) : calm(world, watch, passes, counts));
      if (!locked && step === ROUND && seed % 2 === 1) await fillHistory(world, passes);
    }
    return { violations: watch.violations, counts, writes };
  });
}

/** What a step can be, as `{ name: [weight, act] }`. */
function movesIn(world, storm) {
  const { cluster, catalogs, clock, random, count } = world;
  const untilWindowsClose = () => HOUR - ((clock.now() + 30 * MINUTE + random.pick([300, 1000, 3000])) % HOUR);

  async function change() {
    for (let times = 0; times < 3; times++) await random.pick(catalogs).change();
    // A gate has the most ways to go.
    await world.catalog('gated').change('push', 'push', 'approve', 'gate', 'subscribe', 'unsubscribe', 'unsubscribe');
  }

  async function evict() {
    const pod = random.pick(cluster.list('pods', NAMESPACE));
    if (!pod) return;
    count('eviction');
    await cluster.request('DELETE', podPath(pod));
  }

  /** A push, and time enough for the whole of its roll. */
  async function pushAndRoll() {
    if (!world.locked && random.chance(0.5))
      await world.catalog(random.pick(['plain', 'extracted'])).change('pushCrashingOnceServing');
    else await random.pick([...catalogs, world.catalog('gated')]).change('push');
    await storm(8000);
  }

  /** A roll that is held, and then wanted again while its candidate may be stuck. */
  async function holdAndResume() {
    const catalog = random.pick(catalogs);
    for (const kinds of [['push'], ['stickPod', 'hold'], ['resume']]) {
      for (const kind of kinds) await catalog.change(kind);
      await storm(0);
    }
  }

  /** New content that breaks, and the passes that should take it back. */
  async function breakAfterRoll() {
    const catalog = random.pick(catalogs);
    for (const kind of ['resume', 'unpin', 'pushCrashingLater']) await catalog.change(kind);
    await catalog.change('approve', 'approveNow');
    for (const wait of [MINUTE, 1000]) {
      await storm(8000);
      await world.advance(wait);
    }
  }

  /** The tag has moved on, perhaps to something broken, by the time that a pod restarts and the first push is due. */
  async function overtake() {
    const catalog = random.pick(catalogs);
    for (const kinds of [['push'], ['push', 'pushCrashing', 'pushUnpullable', 'pushEarlier']]) {
      await catalog.change(...kinds);
      await storm(0);
      await catalog.change('restart', 'resume', 'pin', 'unpin');
      await world.advance(6 * MINUTE);
    }
    await storm(8000);
  }

  /** Something else owns the spec, and undoes each roll. */
  async function fight() {
    const catalog = random.pick(catalogs);
    for (const kind of ['resume', 'push', 'putBack', 'putBack']) {
      await catalog.change(kind);
      await storm(8000);
      await world.advance(random.pick([MINUTE, 20 * MINUTE]));
    }
  }

  return {
    ...(world.locked && { breakAfterRoll: [0.4, breakAfterRoll], overtake: [0.4, overtake], fight: [0.15, fight] }),
    change: [4, change],
    storm: [3, storm],
    pushAndRoll: [0.7, pushAndRoll],
    holdAndResume: [0.3, holdAndResume],
    wait: [2, () => world.advance(random.pick([1000, MINUTE, 20 * MINUTE, untilWindowsClose()]))],
    evict: [0.3, evict],
    holdCluster: [0.2, () => holdCluster(world)],
    resumeCluster: [1.2, () => resumeCluster(world)],
  };
}

/** More rebuilds of the same content than a history holds. It is dear, so only every other seed does it, once. */
async function fillHistory(world, passes) {
  const catalog = world.random.pick(world.catalogs);
  for (let times = 0; times < 52; times++) {
    await catalog.change('annotate');
    await passes({ waitMs: 0 });
    await world.advance(1000);
  }
}

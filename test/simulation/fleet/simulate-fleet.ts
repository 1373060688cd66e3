import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MINUTE } from '../world/controls.ts';
import { calm } from './calm.ts';
import { movesIn } from './moves.ts';
import { createOracle } from './oracle.ts';
import { planMovesIn } from './plan-moves.ts';
import { createRounds } from './rounds.ts';
import { createFleetWorld } from './world.ts';

const CALM_EVERY = 250;
/** A calm costs as much as this many steps, so a shorter run ends without one. */
const FEWEST_FOR_A_CALM = 50;

/** Promotion over several clusters. Each step changes something, and runs a round of passes among faults. */
export async function simulateFleet(setting, steps, writes) {
  const directory = mkdtempSync(join(tmpdir(), 'catalog-poller-fleet-'));
  try {
    const world = await createFleetWorld(setting);
    const { random, count, trace } = world;
    const oracle = createOracle(world);
    const round = createRounds(world, oracle, writes, directory);
    const moves = { ...movesIn(world, oracle), ...planMovesIn(world) };
    await world.advance(MINUTE);
    for (const { vendor } of Object.values(world.sites)) await vendor.approveByHand();
    await world.advance(2 * MINUTE);
    await round({ stormy: false });
    for (let step = 1; step <= steps && oracle.violations.length === 0; step++) {
      const move = random.weighted(Object.entries(moves).map(([name, [weight]]) => [weight, name]));
      oracle.step = step;
      trace(`step ${step}: ${move}`);
      await moves[move][1]();
      await world.advance(1000);
      await round({ stormy: true });
      await world.advance(random.pick([5000, 20_000, MINUTE, MINUTE, 3 * MINUTE]));
      count('step');
      count(`move ${move}`);
      const calms = step % CALM_EVERY === 0 || (step === steps && steps >= FEWEST_FOR_A_CALM);
      if (calms && oracle.violations.length === 0) await calm(world, oracle, round);
    }
    return oracle.violations;
  } finally {
    rmSync(directory, { recursive: true });
  }
}

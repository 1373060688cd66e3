// The long seeded fault run:
// npm run bench:faults -- [--steps 10000] [--seed 1] [--locked | --fleet | --v1 | --callers] [--trace]
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import pLimit from 'p-limit';
import {
  MUST_OCCUR,
  MUST_OCCUR_CALLERS,
  MUST_OCCUR_FLEET,
  MUST_OCCUR_LOCKED,
  MUST_OCCUR_V1,
} from '../test/simulation/must-occur.ts';
import { simulate } from '../test/simulation/simulate.ts';

/** Each seed draws its own runtime and kind of registry, so a run is split over several. */
const STEPS_A_SEED = 500;
/** A step of the fleet is short, so its seeds run for longer. */
const FLEET_STEPS_A_SEED = 1000;

async function main() {
  const { values } = parseArgs({
    options: {
      steps: { type: 'string', default: '10000' },
      seed: { type: 'string', default: '1' },
      locked: { type: 'boolean' },
      fleet: { type: 'boolean' },
      v1: { type: 'boolean' },
      callers: { type: 'boolean' },
      trace: { type: 'boolean' },
    },
  });
  if (!/^[1-9]\d*$/.test(values.steps) || !/^\d+$/.test(values.seed)) {
    console.error('--steps and --seed take whole numbers, such as --steps 10000 --seed 1.');
    return 2;
  }
  if ([values.locked, values.fleet, values.v1, values.callers].filter(Boolean).length > 1) {
    console.error('--locked, --fleet, --v1 and --callers are different runs; pick one.');
    return 2;
  }
  const steps = Number(values.steps);
  const stepsASeed = values.fleet ? FLEET_STEPS_A_SEED : STEPS_A_SEED;
  const runs = Array.from({ length: Math.ceil(steps / stepsASeed) }, (_, index) => ({
    seed: Number(values.seed) + index,
    steps: Math.min(stepsASeed, steps - index * stepsASeed),
    locked: values.locked,
    fleet: values.fleet,
    v1: values.v1,
    callers: values.callers,
  }));

  if (values.trace) {
    const { violations } = await simulate(runs[0], console.log);
    return violations.length > 0 ? 1 : 0;
  }

  const counts = {};
  const violations = [];
  const progress = () => `${counts.step} steps and ${Math.round(process.uptime())} s`;
  await pLimit(availableParallelism()).map(runs, async (run) => {
    const [result] = await once(new Worker(new URL(import.meta.url), { workerData: run }), 'message');
    for (const [kind, count] of Object.entries(result.counts)) counts[kind] = (counts[kind] ?? 0) + count;
    violations.push(...result.violations.map((violation) => `seed ${run.seed}: ${violation}`));
    const writes = `${result.writes.length} writes, ${createHash('sha256').update(result.writes.join('\n')).digest('hex').slice(0, 12)}`;
    console.error(`seed ${run.seed}: ${result.violations.join('; ') || 'no violation'} (${writes}; ${progress()})`);
  });

  for (const kind of Object.keys(counts).sort()) console.log(`${String(counts[kind]).padStart(7)}  ${kind}`);
  const kinds =
    (values.fleet && MUST_OCCUR_FLEET) ||
    (values.locked && MUST_OCCUR_LOCKED) ||
    (values.v1 && MUST_OCCUR_V1) ||
    (values.callers && MUST_OCCUR_CALLERS) ||
    MUST_OCCUR;
  const missing = kinds.filter((kind) => !counts[kind]);
  if (missing.length > 0) console.log(`Never occurred, so run more steps: ${missing.join(', ')}`);
  console.log([`${violations.length} violations in ${progress()}`, ...violations].join('\n'));
  return violations.length > 0 || missing.length > 0 ? 1 : 0;
}

if (isMainThread) process.exitCode = await main();
else parentPort.postMessage(await simulate(workerData));

// The long seeded fault run: npm run bench:faults -- [--steps 10000] [--seed 1]
import { parseArgs } from 'node:util';
import { MUST_OCCUR, simulate } from '../test/simulation/simulate.ts';

/** Each seed draws its own runtime and kind of registry, so a run is split over several. */
const STEPS_A_SEED = 500;

const { values } = parseArgs({
  options: { steps: { type: 'string', default: '10000' }, seed: { type: 'string', default: '1' } },
});
if (!/^[1-9]\d*$/.test(values.steps) || !/^\d+$/.test(values.seed)) {
  console.error('--steps and --seed take whole numbers, such as --steps 10000 --seed 1.');
  process.exit(2);
}

const began = performance.now();
const seconds = () => Math.round((performance.now() - began) / 1000);
const counts = {};
const violations = [];
for (let left = Number(values.steps), seed = Number(values.seed); left > 0; left -= STEPS_A_SEED, seed++) {
  const result = await simulate({ seed, steps: Math.min(left, STEPS_A_SEED), counts });
  violations.push(...result.violations.map((violation) => `seed ${seed}: ${violation}`));
  console.error(
    `seed ${seed}: ${result.violations.join('; ') || 'no violation'} (${counts.step} steps, ${seconds()} s)`,
  );
}

for (const kind of Object.keys(counts).sort()) console.log(`${String(counts[kind]).padStart(7)}  ${kind}`);
const missing = MUST_OCCUR.filter((kind) => !counts[kind]);
if (missing.length > 0) console.log(`Never occurred, so run more steps: ${missing.join(', ')}`);
console.log([`${violations.length} violations in ${counts.step} steps and ${seconds()} s`, ...violations].join('\n'));
process.exitCode = violations.length > 0 || missing.length > 0 ? 1 : 0;

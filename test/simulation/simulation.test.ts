import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { bundle } from '../../scripts/bundle.mjs';
import { CALLER_ESSENTIALS, FLEET_ESSENTIALS, LOCK_ESSENTIALS, MUST_OCCUR, MUST_OCCUR_V1 } from './must-occur.ts';

const LIMIT_MS = 900_000;
/** With no optimising compiler the same run is slower, and its garbage is collected at other moments. */
const SLOWLY = { nodeFlags: ['--no-opt', '--max-semi-space-size=1'] };
let directory = '';

beforeAll(async () => {
  directory = await mkdtemp(join(tmpdir(), 'catalog-poller-simulation-'));
  await bundle({ entryPoints: ['test/simulation/child.ts'], outfile: join(directory, 'child.mjs'), keepNames: false });
});
afterAll(() => rm(directory, { recursive: true }));

/**
 * To see what led to a violation:
 * npm run bench:faults -- --seed SEED --steps STEPS [--locked | --fleet | --v1 | --callers] --trace
 */
async function simulate(seed, steps, { nodeFlags = [], kind = '' } = {}) {
  const args = [...nodeFlags, join(directory, 'child.mjs'), seed, steps, kind];
  const { stdout } = await promisify(execFile)(process.execPath, args, { maxBuffer: 2 ** 28 });
  return JSON.parse(stdout);
}

test(
  'a seed gives the same writes at the same times in any process, however fast, and another seed gives others',
  async () => {
    const [first, again, other] = await Promise.all([simulate(1, 40), simulate(1, 40, SLOWLY), simulate(2, 40)]);
    expect(first.writes.length).toBeGreaterThan(50);
    expect(again).toEqual(first);
    expect(other.writes).not.toEqual(first.writes);
  },
  LIMIT_MS,
);

/** Any change to the poller changes what a seed meets, so it goes on until every kind has occurred. */
async function runUntilMet(kinds, steps, { atOnce = 2, ...options } = {}) {
  const missing = new Set(kinds);
  for (let seed = 1; missing.size > 0 && seed <= 30; seed += atOnce) {
    const runs = await Promise.all(
      Array.from({ length: atOnce }, (_, index) => simulate(seed + index, steps, options)),
    );
    for (const [index, { violations, counts }] of runs.entries()) {
      expect(violations, `seed ${seed + index}`).toEqual([]);
      for (const kind of Object.keys(counts)) missing.delete(kind);
    }
  }
  expect([...missing]).toEqual([]);
}

test(
  'no mix of pushes, controls, errors and restarts makes the poller roll against a hold, loop, leak or tell untruths',
  () => runUntilMet(MUST_OCCUR, 200),
  LIMIT_MS,
);

test(
  'a locked catalog never serves a digest that did not pass',
  () => runUntilMet(LOCK_ESSENTIALS, 100, { kind: 'locked' }),
  LIMIT_MS,
);

test(
  'a cluster installs only operator versions that truly ran upstream or were approved, only sound plans are approved or deleted, and a proven release arrives',
  () => runUntilMet(FLEET_ESSENTIALS, 80, { kind: 'fleet', atOnce: 1 }),
  LIMIT_MS,
);

test(
  'a seed gives the same writes in a fleet too',
  async () => {
    const [first, again] = await Promise.all([
      simulate(1, 20, { kind: 'fleet' }),
      simulate(1, 20, { kind: 'fleet', ...SLOWLY }),
    ]);
    expect(first.writes.length).toBeGreaterThan(50);
    expect(again).toEqual(first);
  },
  LIMIT_MS,
);

test(
  'a ClusterCatalog is never rolled past a hold or a gate, and a locked one is left safe to restart',
  () => runUntilMet(MUST_OCCUR_V1, 100, { kind: 'v1' }),
  LIMIT_MS,
);

test(
  'no caller takes a locked catalog past its controls, whatever its config and rights, and though the state is lost',
  () => runUntilMet(CALLER_ESSENTIALS, 100, { kind: 'callers' }),
  LIMIT_MS,
);

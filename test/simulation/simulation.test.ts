import { expect, test } from 'vitest';
import { MUST_OCCUR, simulate } from './simulate.ts';

test('no sequence of pushes, errors and restarts makes the poller loop, leak or leave a catalog unserved', async () => {
  const counts = {};
  const missing = () => MUST_OCCUR.filter((kind) => !counts[kind]);
  // Concurrent requests draw their faults in the machine's order, so it goes on until every kind has occurred.
  for (let seed = 1; seed <= 3 || (missing().length > 0 && seed <= 60); seed++) {
    const { violations } = await simulate({ seed, steps: 100, counts });
    expect(violations, `seed ${seed}`).toEqual([]);
  }
  expect(missing()).toEqual([]);
}, 900_000);

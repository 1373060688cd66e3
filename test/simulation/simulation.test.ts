import fc from 'fast-check';
import { expect, test } from 'vitest';
import { simulate } from './simulate.ts';

test('no sequence of pushes, errors and restarts makes the poller loop, leak or leave a catalog unserved', async () => {
  let promotions = 0;
  const property = fc.asyncProperty(fc.noShrink(fc.nat()), async (seed) => {
    const { violations, counts } = await simulate({ seed, steps: 60 });
    expect(violations).toEqual([]);
    promotions += counts.promotions;
  });
  await fc.assert(property, { seed: 1, numRuns: 5 });
  expect(promotions).toBeGreaterThan(5);
}, 180_000);

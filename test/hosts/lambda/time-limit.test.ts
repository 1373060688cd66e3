import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { TimeLimit } from '../../../lib/hosts/lambda/time-limit.ts';
import { ImageReads } from '../../../lib/reconcile/content/image-reads.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const content = { graph: null, problems: [] };
const asking = (who) => ({ who, key: 'digest', source: 'registry', waitMs: 1000 });

test("only a cluster that reads an image gets more than a minute of the function's time", async () => {
  const shared = new ImageReads();
  const limits = [new TimeLimit(shared, 180_000), new TimeLimit(shared, 180_000), new TimeLimit(shared, 30_000)];
  expect(await limits[1].read(asking('a'), async () => content)).toBe(content);
  const cutOffAfter = (ms) => {
    vi.advanceTimersByTime(ms);
    return limits.map(({ signal }) => signal.aborted);
  };
  expect(cutOffAfter(29_000)).toEqual([false, false, true]);
  expect(cutOffAfter(30_000)).toEqual([true, false, true]);
  expect(cutOffAfter(119_000)).toEqual([true, false, true]);
  expect(cutOffAfter(1000)).toEqual([true, true, true]);
});

test('the clusters of a batch still share one read', async () => {
  const shared = new ImageReads();
  const start = vi.fn(async () => content);
  await Promise.all(['a', 'b'].map((who) => new TimeLimit(shared, 180_000).read(asking(who), start)));
  expect(start).toHaveBeenCalledTimes(1);
});

import { expect, test } from 'vitest';
import { ImageReads } from '../../../lib/reconcile/content/image-reads.ts';

const CONTENT = { graph: { packages: [] }, problems: [] };
const asking = (who, key, more = {}) => ({ who, key, source: 'registry', waitMs: 60_000, ...more });
const settled = () => new Promise((resolve) => setImmediate(resolve));

/** Reads that end when the test says. */
function downloads() {
  const started = [];
  const start = (signal) =>
    new Promise((resolve, reject) => {
      started.push({ signal, finish: () => resolve(CONTENT), fail: () => reject(new Error('refused')) });
      signal.addEventListener('abort', () => reject(signal.reason));
    });
  return { started, start, reads: new ImageReads() };
}

test('two images are read at a time', async () => {
  const { started, start, reads } = downloads();
  const all = Promise.all(['a', 'b', 'c'].map((key) => reads.read(asking(key, key), start)));
  await settled();
  expect(started).toHaveLength(2);
  for (const index of [0, 1, 2]) {
    started[index].finish();
    await settled();
  }
  expect(await all).toEqual([CONTENT, CONTENT, CONTENT]);
});

test('a cluster that asks later gets what was read', async () => {
  const { started, start, reads } = downloads();
  await reads.read(asking('east', 'a'), async () => CONTENT);
  expect(await reads.read(asking('west', 'a', { source: 'mirror' }), start)).toBe(CONTENT);
  expect(started).toEqual([]);
});

test("one registry's failure is not passed to a catalog that has another", async () => {
  const { started, start, reads } = downloads();
  const results = Promise.allSettled([
    reads.read(asking('east', 'a'), start),
    reads.read(asking('twin', 'a'), start),
    reads.read(asking('west', 'a', { source: 'mirror' }), start),
  ]);
  await settled();
  started[0].fail();
  await settled();
  started[1].finish();
  expect((await results).map(({ status }) => status)).toEqual(['rejected', 'rejected', 'fulfilled']);
});

test('a read ends with the last pass that wants it, not the first', async () => {
  const { started, start, reads } = downloads();
  const passes = [new AbortController(), new AbortController()];
  const results = Promise.allSettled(
    passes.map(({ signal }, who) => reads.read(asking(`${who}`, 'a', { ended: signal }), start)),
  );
  await settled();
  passes[0].abort();
  expect(started.map(({ signal }) => signal.aborted)).toEqual([false]);
  passes[1].abort();
  expect(started.map(({ signal }) => signal.aborted)).toEqual([true]);
  await results;
});

import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { parseFiles } from '../../../lib/adapters/content/catalog/file-parser.ts';
import { readImageCatalog } from '../../../lib/adapters/content/catalog/image.ts';
import { Budget } from '../../../lib/adapters/content/catalog/limits.ts';
import { SharedParses } from '../../../lib/adapters/content/catalog/shared-parses.ts';
import { threadsFor } from '../../../lib/adapters/content/threads/capacity.ts';
import { onThread, Threads, threadCount } from '../../../lib/adapters/content/threads/pool.ts';
import { PollerError } from '../../../lib/base/errors.ts';
import { pushed } from './pushed.ts';

const MIB = 2 ** 20;
const subject = 'the test';

function batchOf(text) {
  const bytes = new TextEncoder().encode(text);
  return { bytes, documents: [{ kind: 'yaml', line: 1, length: bytes.length }] };
}
const SMALL = batchOf('schema: x');
const READ = [
  { found: expect.stringMatching(/^\{"customObjects":\[\{"schema":"x",.*\],"problems":\[\]\}$/), aliasBytes: 0 },
];
/** Matching this takes for ever. */
const ENDLESS = {
  paths: [`${'a/'.repeat(1000)}a`],
  files: [['.indexignore', new TextEncoder().encode(`${'**/*a/'.repeat(20)}b`)]],
};

test.each([
  [64, 'max 100000', 512, 2],
  [64, '50000 100000', 4096, 1],
  [64, '250000 100000', 4096, 3],
  [4, '-1\n 100000\n', 4096, 4],
  [64, ' ', 65_536, 8],
  [2, ' ', 128, 1],
])('%i cores, a CPU limit of %j and %i MiB give %i threads', (cores, cpuLimit, memory, count) => {
  expect(threadsFor({ cores, cpuLimit, memoryBytes: memory * MIB })).toBe(count);
});

test('a thread that runs out of memory fails its own task, and not the one behind it', async () => {
  const threads = new Threads(1, 16);
  const [large, small] = await Promise.allSettled([
    threads.run('readBatch', batchOf(`a: [${'{},'.repeat(490_000)}]`), { subject }),
    threads.run('readBatch', SMALL, { subject }),
  ]);
  expect(large.reason).toBeInstanceOf(PollerError);
  expect(large.reason).toMatchObject({ code: 'limit-exceeded', message: expect.stringContaining('over 16 MiB') });
  expect(small.value).toEqual(READ);
});

test('a signal or a deadline ends a task that is running, and the next one runs', async () => {
  const threads = new Threads(1);
  const error = new PollerError('limit-exceeded', 'Too slow.');
  await expect(threads.run('notIgnored', ENDLESS, { subject, deadline: { ms: 500, error } })).rejects.toBe(error);
  const aborted = threads.run('notIgnored', ENDLESS, { subject, signal: AbortSignal.timeout(500) });
  const next = threads.run('readBatch', SMALL, { subject });
  await expect(aborted).rejects.toMatchObject({ code: 'out-of-time' });
  expect(await next).toEqual(READ);
});

test('an aborted read fails, and leaves another of the same image alone', async () => {
  const { repository, digest } = await pushed({ files: { 'configs/a': 'schema: olm.package\nname: a' } });
  const [aborted, other] = await Promise.allSettled([
    readImageCatalog(repository, digest, { signal: AbortSignal.abort() }),
    readImageCatalog(repository, digest),
  ]);
  expect(aborted.reason).toMatchObject({ code: 'out-of-time' });
  expect(other.value.packages).toMatchObject([{ name: 'a' }]);
});

test('a file is not read ahead while the threads are busy', async () => {
  const busy = new AbortController();
  for (let n = 0; n < threadCount(); n++)
    onThread('notIgnored', ENDLESS, { subject, signal: busy.signal }).catch(() => {});
  let taken = 0;
  async function* file() {
    for (; taken < 30; taken++) yield Buffer.from(`schema: olm.package\nname: p${taken}\na: ${'x'.repeat(MIB)}\n---\n`);
  }
  const added = parseFiles(new Budget(), undefined, (add) => add(file()));
  await sleep(500);
  expect(taken).toBeLessThanOrEqual(2 * threadCount() + 1);
  busy.abort();
  const { objects } = await added;
  expect(objects).toHaveLength(30);
});

test('idle threads end', async () => {
  const started = once(process, 'worker');
  expect(await new Threads(1).run('readBatch', SMALL, { subject })).toEqual(READ);
  const [worker] = await started;
  await once(worker, 'exit');
});

test("reads that run at once parse a document once, but never take each other's faults or failures", async () => {
  const shared = new SharedParses();
  const parsed = [];
  const parse = async (sources) =>
    sources.map(({ bytes, line }) => {
      parsed.push(`${bytes}`);
      return { found: `${bytes}` === 'bad' ? { line } : `${bytes}` };
    });
  const read = async (texts, use = parse) => {
    const sources = texts.map((text, line) => ({ kind: 'yaml', line, bytes: Buffer.from(text) }));
    return (await shared.during(() => shared.parse(sources, use))).map(({ found }) => found);
  };
  await shared.during(async () => {
    const failing = read(['c'], () => Promise.reject(new Error('aborted'))).catch(({ message }) => message);
    expect(await Promise.all([failing, read(['bad', 'a', 'b']), read(['b', 'c', 'd', 'bad', 'a'])])).toEqual([
      'aborted',
      [{ line: 0 }, 'a', 'b'],
      ['b', 'c', 'd', { line: 3 }, 'a'],
    ]);
  });
  expect(parsed.splice(0).sort()).toEqual(['a', 'b', 'bad', 'bad', 'c', 'd']);
  await read(['a']);
  expect(parsed).toEqual(['a']);
});

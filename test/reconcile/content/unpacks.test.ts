import { expect, onTestFinished, test, vi } from 'vitest';
import { ImageSources } from '../../../lib/adapters/registry/image-sources.ts';
import { buildImage, digestOf } from '../../../lib/demo/images.ts';
import { ImageReads } from '../../../lib/reconcile/content/image-reads.ts';
import { readerFor } from '../../../lib/reconcile/content/reader.ts';
import { CONFIGS, DATABASE, tar } from '../../adapters/content/pushed.ts';
import { inProcess } from '../../support/in-process.ts';

const PACKAGE = '{"schema":"olm.package","name":"app"}\n';
const XZ = Buffer.from('fd377a585a00', 'hex');
const file = (content, name = 'catalog.json') => ({ files: { [`configs/${name}`]: content } });
const link = (linkname, type = 'symlink') => ({ type, linkname });
const entries = async (all) => ({ baseLayers: [await tar(all)] });

async function checking(reads = new ImageReads()) {
  const world = await inProcess();
  const { registry } = world;
  const push = (options) => {
    const image = buildImage({ version: '1', labels: CONFIGS, ...options });
    registry.put('index', 'latest', image);
    return `${registry.host}/index@${image.digest}`;
  };
  /** Each call has a reader of its own, as each pass does. */
  const reader = () => {
    const adapters = world.adapters();
    const sources = new ImageSources(adapters.api, adapters.openRepository, () => undefined);
    return readerFor({ ...adapters, sources, reads, options: { waitUntil: adapters.clock.now() + 60_000 } }, 'uid');
  };
  const blobReads = () => registry.requests.filter(({ path }) => path.includes('/blobs/')).length;
  return { registry, push, reader, blobReads, check: (image) => reader().checkUnpacks(image) };
}

test.each([
  ['a package with no channel', file(PACKAGE)],
  ['a channel whose entries are no list', file('{"schema":"olm.channel","package":"app","entries":1}')],
  ['an object with no schema', file('{"name":"app"}')],
  ['an empty YAML document', file('schema: olm.package\n---\n# nothing\n---\nschema: x\n', 'catalog.yaml')],
  ['an ignored file that does not parse', { files: { 'configs/.indexignore': '*.md', 'configs/a.md': 'Hello' } }],
  ['an image that lacks the labelled directory', {}],
  ['a relative label', { ...file(PACKAGE), labels: { [Object.keys(CONFIGS)[0]]: 'configs' } }],
  ['a relative link within the directory', entries({ 'configs/a.json': PACKAGE, 'configs/b/c': link('../a.json') })],
])('catalogd serves %s', async (_, options) => {
  const { push, check } = await checking();
  expect(await check(push(await options))).toEqual({ kind: 'unpacks' });
});

test.each([
  ['no label', { ...file(PACKAGE), labels: {} }, /lacks the label/],
  ['a SQLite catalog', { labels: DATABASE }, /lacks the label/],
  ['JSON that is cut off', file(`${PACKAGE}${PACKAGE}{"schema":`), /catalog.json, line 3: invalid JSON/],
  ['a README', file('Hello', 'README.md'), /README.md, line 1: this is not a catalog object/],
  ['a binary file', file(Buffer.from([0x89, 0x50, 0xff]), 'icon.png'), /icon.png.*not UTF-8/],
  ['a name that is a number', file('{"schema":"olm.package","name":1}'), /name must be a string/],
  ['keys that differ only in case', file('{"schema":"a","Schema":"a"}'), /differ only in case/],
  ['a fault after many harmless problems', file(`${'{}\n'.repeat(150)}{"name":1}`), /line 151/],
  ['a layer that is no archive', { ...file(PACKAGE), unpullable: true }, /not a tar archive/],
  ['a link to nothing', entries({ 'configs/a': link('b') }), /not a file/],
  ['a link out of the directory', entries({ 'a.json': PACKAGE, 'configs/b': link('../a.json') }), /"b" is a link/],
  ['an absolute link', entries({ 'configs/a.json': PACKAGE, 'configs/b': link('/configs/a.json') }), /"b" is a link/],
  ['a hard link out of the directory', entries({ a: PACKAGE, 'configs/b': link('a', 'link') }), /"b" is a link/],
  ['a directory that is a link', entries({ 'real/a.json': PACKAGE, configs: link('real') }), /configs" is a link/],
])('catalogd fails on %s', async (_, options, words) => {
  const { push, check } = await checking();
  expect(await check(push(await options))).toEqual({ kind: 'broken', cause: expect.stringMatching(words) });
});

test.each([
  ['JSON that is not UTF-8', file(Buffer.from('{"schema":"caf\xe9"}', 'latin1')), /not UTF-8/],
  ['an xz layer', { baseLayers: [{ bytes: XZ, digest: digestOf(XZ), diffId: digestOf('') }] }, /bzip2 or xz/],
  ['a label that names a file', { files: { configs: PACKAGE } }, /has no directory/],
])('%s, which only catalogd can read, is unknown', async (_, options, words) => {
  const { push, check } = await checking();
  expect(await check(push(options))).toEqual({ kind: 'unknown', cause: expect.stringMatching(words) });
});

test("a registry's failure is unknown, and is not cached", async () => {
  const { registry, push, check } = await checking();
  const image = push(file(PACKAGE));
  for (const part of ['/manifests/', '/blobs/']) {
    registry.intercept = ({ path }) => (path.includes(part) ? { status: 403 } : undefined);
    expect(await check(image)).toEqual({ kind: 'unknown', cause: expect.stringContaining('403') });
  }
  registry.intercept = undefined;
  expect(await check(image)).toEqual({ kind: 'unpacks' });
  expect((await check(`${registry.host}/index:latest`)).kind).toBe('unknown');
});

test('a digest is downloaded once for all checks, and for a read of its content', async () => {
  const { push, check, reader, blobReads } = await checking();
  const ref = push(file(PACKAGE));
  await check(ref);
  const before = blobReads();
  await check(ref);
  const catalog = { kind: 'ClusterCatalog', metadata: { name: 'main' }, spec: { source: { image: { ref } } } };
  expect(await reader().servedBy(catalog)).toMatchObject({ exact: true, graph: { packages: [{ name: 'app' }] } });
  expect(blobReads()).toBe(before);
});

test("the daemon's check says that it is still reading, and a later pass gets the answer", async () => {
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const reads = new ImageReads(stop.signal);
  const { push, check } = await checking(reads);
  const image = push(file(PACKAGE));
  // Two other reads take both of the daemon's slots.
  const finishers = [];
  const slow = () => new Promise((resolve) => finishers.push(() => resolve({ graph: null, problems: [] })));
  for (const key of ['a', 'b']) void reads.read({ who: key, key, source: key, waitMs: 0 }, slow);
  expect(await check(image)).toMatchObject({ kind: 'unknown', stillReading: true });
  for (const finish of finishers) finish();
  await vi.waitFor(async () => expect(await check(image)).toEqual({ kind: 'unpacks' }), 10_000);
});

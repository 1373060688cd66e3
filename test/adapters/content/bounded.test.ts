import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import ignore from 'ignore';
import { dump } from 'js-yaml';
import { expect, onTestFinished, test } from 'vitest';
import { hashOf } from '../../../lib/adapters/content/catalog/hash.ts';
import { notIgnored } from '../../../lib/adapters/content/catalog/ignore-patterns.ts';
import { readImageCatalog } from '../../../lib/adapters/content/catalog/image.ts';
import { readPathCatalog } from '../../../lib/adapters/content/catalog/path.ts';
import { objectEnd } from '../../../lib/adapters/content/catalog/scan.ts';
import { pushed, tar } from './pushed.ts';

const repeat = (length, make) => Array.from({ length }, (_, index) => make(index));
const declaration = (n) => ({ schema: 'olm.package', name: `p${n}`, description: 'x'.repeat(1000) });
const refusal = (words) => ({ code: 'limit-exceeded', message: expect.stringContaining(words) });

function read(content) {
  const directory = mkdtempSync(join(tmpdir(), 'catalog-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  writeFileSync(join(directory, 'file'), content);
  return readPathCatalog(join(directory, 'file'));
}
async function readImage(files) {
  const { repository, digest } = await pushed({ files });
  return readImageCatalog(repository, digest);
}

test.each([
  ['JSON', (object) => `${JSON.stringify(object)}\n`, '{"a":}\n', 1501],
  ['YAML', (object) => `${dump(object, { flowLevel: 1, lineWidth: -1 })}---\n`, 'a: ]\n---\n', 6001],
])('a %s file of many batches keeps its order, and ends at its first fault', async (_, write, fault, line) => {
  const texts = repeat(3000, (n) => write(declaration(n)));
  const [whole, broken] = await Promise.all([read(texts.join('')), read(texts.toSpliced(1500, 0, fault).join(''))]);
  expect(whole.packages.map(({ name }) => name)).toEqual(repeat(3000, (n) => `p${n}`));
  expect(whole.problems).toEqual([]);
  expect(broken.packages).toEqual(whole.packages.slice(0, 1500));
  expect(broken.problems).toMatchObject([{ message: expect.stringContaining(`line ${line}:`) }]);
});

test.each([10, 100_000])('a file that starts like JSON may be YAML, with a first object of %i bytes', async (size) => {
  const flow = `{schema: olm.package, name: a, description: ${'x'.repeat(size)}}`;
  const { packages, problems } = await read(`${flow}\n---\nschema: olm.package\nname: b\n`);
  expect([packages.map(({ name }) => name), problems]).toEqual([['a', 'b'], []]);
});

const EMPTIES = `[${'{},'.repeat(600_000)}{}]`;

test.each([
  ['JSON', `{"schema":"x","a":${EMPTIES}}`],
  ['later JSON', `{"schema":"x"}{"schema":"x"}{"schema":"x","a":${EMPTIES}}`],
  ['nested JSON', `{"a":${'['.repeat(600_000)}${']'.repeat(600_000)}}`],
  ['YAML', `schema: x\na: ${EMPTIES}`],
  ['block YAML', `schema: x\na:\n${'-\n'.repeat(600_000)}`],
])('an object of too many values is refused, unless its file is ignored: %s', async (_, content) => {
  await expect(read(content)).rejects.toMatchObject(refusal('file, line 1: one object holds over 500000 keys'));
  expect((await readImage({ 'configs/a': content, 'configs/.indexignore': 'a' })).problems).toEqual([]);
});

test('what is in a string counts as one value', async () => {
  const { packages } = await read(JSON.stringify({ ...declaration(0), description: `"${EMPTIES}` }));
  expect(packages).toHaveLength(1);
});

const aliased = (levels) =>
  `schema: olm.package\nl0: &l0 [a]\n${repeat(levels, (n) => `l${n + 1}: &l${n + 1} [${repeat(10, () => `*l${n}`)}]\n`).join('')}`;

test('aliases are limited in each document, and in all together', async () => {
  expect(await read(aliased(5))).toMatchObject({ packages: [{}], problems: [] });
  expect((await read(aliased(12))).problems).toMatchObject([{ message: expect.stringContaining('expand too far') }]);
  const many = repeat(200, () => aliased(5));
  await expect(read(many.join('---\n'))).rejects.toMatchObject(refusal('aliases expand to over 64 MiB'));
  const files = Object.fromEntries(many.map((text, n) => [`configs/${n}`, text]));
  await expect(readImage(files)).rejects.toMatchObject(refusal('aliases expand to over 64 MiB'));
  const longText = `schema: x\na: &a ${'x'.repeat(100_000)}\nb: [${repeat(1000, () => '*a')}]`;
  expect((await read(longText)).problems).toMatchObject([{ message: expect.stringContaining('expand too far') }]);
});

test.each([
  'a: &x {k: [1]}\nb: *x\n',
  'a: &x\n  k: [1]\nb:\n  <<: *x\n',
  'a:\n  &x\n  k: &y\n  - 1\nb:\n  k:\n    *y\n',
  'a: &x\n  &key k: [1]\nb:\n  *x\n',
  'a: !tagged &x\n  k: [&one 1]\nb: {k: [*one]}\n',
])('an alias reads as what it stands for (%#)', async (fields) => {
  const plain = JSON.stringify({ schema: 'olm.package', a: { k: [1] }, b: { k: [1] } });
  expect(await read(`schema: olm.package\n${fields}`)).toEqual(await read(plain));
});

test('a hash ignores the order of keys and of properties, and nothing else', () => {
  const reversed = (value) => {
    if (Array.isArray(value)) return value.map(reversed);
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(
      Object.entries(value)
        .toReversed()
        .map(([key, item]) => [key, reversed(item)]),
    );
  };
  fc.assert(
    fc.property(fc.jsonValue(), fc.string(), (value, other) => {
      const hash = hashOf({ a: [value, { other }], properties: [value, other] });
      expect(hashOf({ properties: [other, reversed(value)], a: [reversed(value), { other }] })).toBe(hash);
      expect(hashOf({ a: [value, { other: `${other}.` }], properties: [value, other] })).not.toBe(hash);
    }),
    { seed: 1 },
  );
  expect(hashOf({ a: [1, 2] })).not.toBe(hashOf({ a: [2, 1] }));
});

test('thousands of plain ignore patterns are read, and as many wildcards refused', async () => {
  const ignoring = (pattern) => ({
    ...Object.fromEntries(repeat(4001, (n) => [`configs/notes/${n}.md`, 'Hello'])),
    'configs/.indexignore': repeat(4000, pattern).join('\n'),
  });
  const { problems } = await readImage(ignoring((n) => `notes/${n}.md`));
  expect(problems).toMatchObject([{ message: expect.stringMatching(/^notes\/4000.md/) }]);
  await expect(readImage(ignoring((n) => `${n}.m*`))).rejects.toMatchObject(refusal('over 2000000'));
});

test('the last pattern that matches decides, in the nearest ignore file that has one', () => {
  const joined = (names) =>
    fc.array(fc.constantFrom(...names), { minLength: 1, maxLength: 3 }).map((all) => all.join('/'));
  const pattern = fc
    .tuple(
      fc.constantFrom('', '!'),
      fc.constantFrom('', '/'),
      joined(['a', 'b', 'a.b', 'a', 'b', '*']),
      fc.constantFrom('', '/'),
    )
    .map((parts) => parts.join(''));
  const last = (lines, path) => lines.findLast((line) => ignore().add(line.replace('!', '')).ignores(path));
  fc.assert(
    fc.property(fc.array(pattern), fc.array(pattern), fc.array(joined(['a', 'b', 'a.b'])), (top, inner, paths) => {
      const files = Object.entries({ 'a/.indexignore': inner, '.indexignore': top });
      const expected = paths.filter(
        (path) => ((path.startsWith('a/') && last(inner, path.slice(2))) || last(top, path) || '!')[0] === '!',
      );
      expect(notIgnored({ paths, files: files.map(([path, lines]) => [path, Buffer.from(lines.join('\n'))]) })).toEqual(
        expected,
      );
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('a catalog of too many objects is refused, though nothing of them is kept', async () => {
  await expect(read('{"schema":"x"}'.repeat(250_001))).rejects.toMatchObject(refusal('over 250000 objects'));
});

const link = (linkname) => ({ type: 'symlink', linkname });

test.each([
  [
    'long links',
    [['configs/far', link(`${'./'.repeat(2000)}far`)], ...repeat(100, (n) => [`configs/${n}`, link('far')])],
    'steps',
  ],
  [
    'whiteouts',
    repeat(3000, (n) => [
      [`configs/d/${n}`, ''],
      [`configs/${n}/../.wh.d`, ''],
    ]).flat(),
    'steps',
  ],
  ['long paths', repeat(4500, (n) => [`configs/${'d'.repeat(4000)}/${n}`, '']), '16 MiB of paths'],
])('an image of too many %s is refused', async (_, entries, words) => {
  const { repository, digest } = await pushed({ baseLayers: [await tar(Object.fromEntries(entries))] });
  await expect(readImageCatalog(repository, digest)).rejects.toMatchObject(refusal(words));
});

test("a JSON object's end is found wherever its chunks end, whatever its strings hold", () => {
  const text = fc
    .array(fc.constantFrom('x'.repeat(127), 'x', '\\', '"', '}', '{', '\n'))
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(fc.dictionary(text, text), fc.integer({ min: 1, max: 700 }), (object, chunk) => {
      const json = JSON.stringify(object);
      const [bytes, scan] = [Buffer.from(`${json}{"a":"}"}`), objectEnd()];
      let end = null;
      for (let held = 0; end === null && held < bytes.length; held += chunk)
        end = scan(bytes.subarray(0, held + chunk));
      expect(end).toBe(json.length);
    }),
    { seed: 1, numRuns: 500 },
  );
});

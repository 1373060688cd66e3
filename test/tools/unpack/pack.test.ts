import fc from 'fast-check';
import { expect, test } from 'vitest';
import { configMapName } from '../../../lib/domain/olm/unpack-name.ts';
import { decodesTo, encodeValue, keysFor, packBundle } from '../../../lib/tools/unpack/pack.ts';
import { csv, SERVICE } from './bundles.ts';

const pack = (files) =>
  packBundle({
    annotations: {},
    manifests: new Map(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)])),
  });

test("the ConfigMap has OLM's name for the image", () => {
  expect(configMapName('quay.io/example/foo-bundle:v1.0.0')).toBe(
    '91b08fa38880cea598ddbbeb0351c069d106a00441b08f5c722ba31127b7704',
  );
});

test('a legal name keeps its key, and names that would collide with it get others', () => {
  expect(Object.fromEntries(keysFor(['a:b', 'a b', 'a-b', 'a-b-2', '..data', 'é.yaml']))).toEqual({
    'a-b': 'a-b',
    'a-b-2': 'a-b-2',
    'a b': 'a-b-3',
    'a:b': 'a-b-4',
    '..data': '-.data',
    'é.yaml': '-.yaml',
  });
});

test('any names get legal, unique keys, whatever their order', () => {
  const name = fc
    .tuple(fc.constantFrom('', 'x'.repeat(252)), fc.string({ unit: fc.constantFrom(...'.-:2é😀'), minLength: 1 }))
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(fc.uniqueArray(name), (names) => {
      const keys = keysFor(names);
      expect(new Set(keys.values()).size).toBe(names.length);
      for (const key of keys.values()) expect(key).toMatch(/^(?!\.$|\.\.)[\w.-]{1,253}$/);
      expect(keysFor(names.toReversed())).toEqual(keys);
    }),
    { seed: 1 },
  );
});

test('a value counts as the file only if Go would decode it', () => {
  const content = Buffer.from(SERVICE);
  const value = encodeValue(content);
  const padded = Buffer.concat([Buffer.from(value, 'base64'), Buffer.alloc(3)]).toString('base64');
  expect(decodesTo(value, content)).toBe(true);
  for (const other of [`!${value}`, value.slice(0, -8), padded, '', encodeValue(Buffer.from(`${SERVICE} `))]) {
    expect(decodesTo(other, content)).toBe(false);
  }
});

// Each is as OLM's own loader treats it.
test.each([
  ['a leading separator', `---\n${csv('a')}`],
  ['a byte order mark and CRLF', `\ufeff---\n${csv('a')}`.replaceAll('\n', '\r\n')],
  ['JSON', '{"apiVersion": "v1", "kind": "ClusterServiceVersion", "metadata": {"name": "a"}}'],
  ['a repeated key', `${csv('a')}kind: ClusterServiceVersion\n`],
  ['a trailing separator', `${csv('a')}---\n# the end\n`],
])('a CSV with %s is read', (_, content) => {
  expect(pack({ 'csv.yaml': content })).toMatchObject({ csv: 'a', problems: [], warnings: [] });
});

test.each([
  ['a comment before the separator', `# licence\n---\n${csv('a')}`, 'before its first "---"'],
  ['UTF-16', Buffer.from(`\ufeff${csv('a')}`, 'utf16le'), 'not saved as UTF-8'],
  ['broken YAML', `${csv('a')} b: [`, 'not valid YAML or JSON at line 5'],
  ['no kind', 'name: a', 'not a Kubernetes object'],
  ['another object first', `${SERVICE}---\n${csv('a')}`, 'only the first'],
])('a CSV with %s is lost to OLM, and the report says why', (_, content, why) => {
  expect(pack({ 'csv.yaml': content })).toMatchObject({
    problems: [expect.stringContaining('no ClusterServiceVersion')],
    warnings: [expect.stringContaining(why)],
  });
});

test('a CSV needs its apiVersion, and of several the last one counts', () => {
  expect(pack({ a: csv('a').replace(/.*\n/, '') }).problems).toEqual([expect.stringContaining('no apiVersion')]);
  expect(pack({ z: csv('last'), a: csv('first') })).toMatchObject({
    csv: 'last',
    warnings: [expect.stringContaining('2 ClusterServiceVersions')],
  });
});

test('exactly the limit passes, and the next size does not', () => {
  const sizeOf = (content) => encodeValue(Buffer.from(content)).length;
  const room = 2 ** 20 - sizeOf(csv('a'));
  const noise = Buffer.concat(Array.from({ length: 13 }, () => crypto.getRandomValues(Buffer.alloc(65_536))));
  let length = Math.floor(room * 0.75) - 1000;
  const gap = () => room - sizeOf(noise.subarray(0, length));
  for (let left = gap(); left > 0; left = gap()) length += Math.max(1, left * 0.75 - 3);
  const withNoise = (bytes) => pack({ a: csv('a'), b: noise.subarray(0, bytes) });
  expect(withNoise(length)).toMatchObject({ storedBytes: 2 ** 20, problems: [] });
  expect(withNoise(length + 3).problems).toEqual([expect.stringContaining("4 over OLM's limit")]);
});

test('a manifest in Latin-1 is named, and stored byte for byte', () => {
  const content = Buffer.from(`${SERVICE}# café\n`, 'latin1');
  const { files, warnings } = pack({ 'csv.yaml': csv('a'), 'service.yaml': content });
  expect(warnings).toEqual([expect.stringMatching(/^"service.yaml" is not saved as UTF-8.*Save it as UTF-8/)]);
  expect(decodesTo(files[1].value, content)).toBe(true);
});

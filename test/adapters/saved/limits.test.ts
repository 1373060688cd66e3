import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { Budget } from '../../../lib/adapters/content/catalog/limits.ts';
import { documentsIn, holdingsOf } from '../../../lib/adapters/saved/documents.ts';
import { readDump } from '../../../lib/adapters/saved/files.ts';
import { ListMeter } from '../../../lib/adapters/saved/list-meter.ts';
import { temporaryFile } from '../../support/command.ts';
import { tarOf } from './archive.ts';
import { catalog, examine } from './doctor.ts';

const many = (count, item = '{}') => `[${`${item},`.repeat(count - 1)}${item}]`;
const json = (count) => `{"kind":"Subscription","metadata":{"name":"a\\\\"},"status":{"conditions":${many(count)}}}`;
const yaml = (count) => `kind: Subscription\n  status:\n    conditions: ${many(count)}\n`;
const TOO_DENSE = 'holds over 500000 keys and values, which is the limit for one object. Remove that object';

test('a dense object is refused by name, and the other files still count', async () => {
  const archive = await tarOf({ 'dense.json': json(500_001), 'good.json': JSON.stringify(catalog()) });
  expect(await examine(archive)).toMatchObject({
    status: 2,
    err: expect.stringContaining(`dense.json: object number 1 ${TOO_DENSE}`),
    codes: ['empty-update-strategy'],
  });
});

test('a small archive that unpacks to millions of values ends the run, and is read once it is unpacked', async () => {
  const dumpOf = async (bytes) =>
    readDump([await temporaryFile('saved', bytes)], { pick: ({ raw }) => raw, logs: false });
  const filler = `{"kind":"ConfigMap","data":${many(400_000, '0')}}`;
  const fillers = Array.from({ length: 4 }, (_, n) => [`${n}.json`, filler]);
  const archive = await tarOf({ ...Object.fromEntries(fillers), 'good.json': JSON.stringify(catalog()) });
  await expect(dumpOf(gzipSync(archive))).rejects.toThrow(/far more values than its size suggests.*:2\.json/);
  expect((await dumpOf(archive)).objects).toHaveLength(1);
});

test.each([
  ['a JSON List', (...sizes) => `{"kind":"List","items":[${sizes.map(json)}]}`],
  ['an array of JSON Lists', (...sizes) => `[{"kind":"List","items":[${sizes.map(json)}]}]`],
  ['a YAML List', (...sizes) => `kind: List\nitems:\n${sizes.map((size) => `- ${yaml(size)}`).join('')}`],
  ['a YAML List of JSON', (...sizes) => `items:\n${sizes.map((size) => `- ${json(size)}\n`).join('')}`],
  ['YAML documents', (...sizes) => sizes.map((size) => `---\n  ${yaml(size)}`).join('')],
])('in %s, the limit applies to each object', (_, file) => {
  expect(documentsIn(file(260_000, 260_000), 'f')).not.toEqual([]);
  expect(() => documentsIn(file(1, 500_001), 'f')).toThrow(`f: object number 2 ${TOO_DENSE}`);
});

test.each([
  ['many objects in JSON', () => many(250_001), 'f holds over 250000 objects'],
  ['many objects in YAML', () => `items: ${many(250_001)}`, 'f holds over 250000 objects'],
  ['a long string in JSON', () => `{"a":"${'x'.repeat(2 ** 25)}"}`, 'is over 32 MiB'],
  ['deep JSON', () => '['.repeat(501), 'is nested over 500 levels deep'],
  ['aliases', () => `a: &a ${many(2000)}\nb: ${many(2000, '*a')}`, 'its aliases expand too far'],
])('%s: refused', (_, text, message) => {
  expect(() => documentsIn(text(), 'f')).toThrow(message);
});

test('objects that are each within the limit add up', () => {
  const text = many(41, `{"a":${many(499_000, '0')}}`);
  expect(() => new ListMeter('f').checkJson(text)).toThrow('f holds over 20000000 keys and values');
});

test('what is kept of each file is spent from one budget', () => {
  const budget = new Budget({ bytes: 2, refusal: 'Too much.', weigh: () => 1 });
  const read = () => holdingsOf(JSON.stringify(catalog()), 'f', budget).found;
  expect([...read(), ...read()]).toHaveLength(2);
  expect(read).toThrow('Too much.');
});

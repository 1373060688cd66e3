import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { dump } from 'js-yaml';
import sqlite from 'node-sqlite3-wasm';
import { expect, onTestFinished, test } from 'vitest';
import { readImageCatalog } from '../../../lib/adapters/content/catalog/image.ts';
import { readPathCatalog } from '../../../lib/adapters/content/catalog/path.ts';
import { buildImage, buildIndex, digestOf } from '../../../lib/demo/images.ts';
import { CONFIGS, DATABASE, pushed, tar } from './pushed.ts';

const identity = { type: 'olm.package', value: { packageName: 'a', version: '1.0.0' } };
const BUNDLE = { schema: 'olm.bundle', package: 'a', name: 'a.v1', image: 'example.com/a:1', properties: [identity] };
const OBJECTS = [{ schema: 'olm.package', name: 'a', defaultChannel: 's', description: '}"é' }, BUNDLE];
const JSON_TEXT = OBJECTS.map((object) => JSON.stringify(object, null, 2)).join('\n');
const YAML_TEXT = OBJECTS.map((object) => `---\n${dump(object, { sortKeys: true })}`).join('');
const bundle = (fields) => JSON.stringify({ ...BUNDLE, ...fields });

function saved(content) {
  const directory = mkdtempSync(join(tmpdir(), 'catalog-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  writeFileSync(join(directory, 'file'), content);
  return join(directory, 'file');
}
const read = (content) => readPathCatalog(saved(content));
async function readImage(image, options) {
  const { repository, digest } = await pushed(image);
  return readImageCatalog(repository, digest, options);
}

test.each([
  [YAML_TEXT, []],
  [`\uFEFF${YAML_TEXT.replaceAll('\n', '\r\n')}`, []],
  [`\uFEFF${JSON_TEXT}`, ['wrong-encoding']],
  [Buffer.from(`\uFEFF${YAML_TEXT}`, 'utf16le'), ['wrong-encoding']],
])('saved form %# reads like clean JSON', async (content, codes) => {
  const catalog = await read(content);
  expect(catalog.bundles).toMatchObject([{ name: 'a.v1', version: '1.0.0' }]);
  expect({ ...catalog, problems: [] }).toEqual(await read(JSON_TEXT));
  expect(catalog.problems.map(({ code }) => code)).toEqual(codes);
});

test.each([
  ['unparsable-file', 3, '{"schema":"x"}\n{"schema":\nx]\n}'],
  ['unparsable-file', 4, 'schema: x\n---\na: 1\n b: 2\n'],
  ['unparsable-file', 1, 'schema: olm.package\nloop: &a [*a]\n'],
  ['no-schema', 1, '# comment\n---\nschema: x\n'],
  ['duplicate-key', 1, 'schema: x\nSchema: x\n'],
  ['wrong-type', 1, 'schema: olm.channel\nname: 4.10\n'],
  ['wrong-type', 1, 'schema: olm.package\ndefaultChannel: on\n'],
  ['invalid-custom-schema', 1, 'schema: a/b\n'],
  ['package-property', 1, bundle({ properties: [] })],
  ['package-mismatch', 1, bundle({ package: 'b' })],
  ['malformed-property', 1, bundle({ properties: [identity, { type: 'olm.gvk', value: 'x' }] })],
  ['no-image', 1, bundle({ image: '' })],
  ['invalid-image', 1, bundle({ image: 'a b' })],
  ['invalid-related-image', 1, bundle({ relatedImages: [{ image: 'a b' }] })],
])('%s at line %i (%#)', async (code, line, content) => {
  expect((await read(content)).problems).toMatchObject([{ code, message: expect.stringContaining(`line ${line}:`) }]);
});

test('an ignore file counts whichever layer it is in', async () => {
  const baseLayers = [await tar({ 'configs/d/README': 'Hello', 'configs/d/a.json': JSON_TEXT })];
  expect((await readImage({ baseLayers })).problems).toHaveLength(1);
  const files = { 'configs/.indexignore': 'd/\r\n!*.json\r\n' };
  expect(await readImage({ baseLayers, files })).toEqual(await read(JSON_TEXT));
});

test('the platform and catalogDir choose the content', async () => {
  const image = (architecture) =>
    buildImage({
      version: '1',
      architecture,
      labels: CONFIGS,
      files: { 'configs/a': bundle({ name: architecture }), 'other/a': bundle({}) },
    });
  const index = buildIndex([image('arm64'), image('amd64')]);
  const nameFor = async (options) => (await readImage(index, options)).bundles[0].name;
  expect(await nameFor({})).toBe('amd64');
  expect(await nameFor({ platform: 'linux/arm64' })).toBe('arm64');
  expect(await nameFor({ catalogDir: '/other' })).toBe('a.v1');
  await expect(nameFor({ catalogDir: '/none' })).rejects.toMatchObject({ code: 'not-a-catalog' });
  await expect(readImage({ labels: {} })).rejects.toMatchObject({ code: 'not-a-catalog' });
  const { repository } = await pushed(index);
  await expect(readImageCatalog(repository, digestOf('gone'), {})).rejects.toMatchObject({ code: 'not-found' });
});

test('SQLite rows become replaces and skips', async () => {
  const path = saved('');
  const database = new sqlite.Database(path);
  database.exec(`
    CREATE TABLE package AS SELECT 'a' name, 's' default_channel;
    CREATE TABLE channel AS SELECT 's' name, 'a' package_name, 'v3' head_operatorbundle_name;
    CREATE TABLE operatorbundle (name, csv);
    INSERT INTO operatorbundle VALUES ('v1', NULL), ('v3', '{"spec":{"version":"3.0.0"}}');
    CREATE TABLE channel_entry (entry_id, channel_name, package_name, operatorbundle_name, replaces, depth);
    INSERT INTO channel_entry VALUES
      (1,'s','a','v3',4,0), (2,'s','a','v2',NULL,1), (3,'s','a','v3',2,1), (4,'s','a','v1',NULL,2)`);
  database.close();
  const catalog = await readPathCatalog(path);
  expect(catalog.channels[0].entries).toEqual([{ name: 'v3', replaces: 'v1', skips: ['v2'] }, { name: 'v1' }]);
  expect(catalog.bundles[0].version).toBe('3.0.0');
  expect(await readImage({ labels: DATABASE, files: { 'database/index.db': readFileSync(path) } })).toEqual(catalog);
  expect((await read(readFileSync(path).subarray(0, 5000))).problems).toMatchObject([{ code: 'unparsable-file' }]);
});

test('SQLite rows become what a bundle provides, needs and pulls', async () => {
  const path = saved('');
  const database = new sqlite.Database(path);
  database.exec(`
    CREATE TABLE package AS SELECT 'a' name, 's' default_channel;
    CREATE TABLE channel AS SELECT 's' name, 'a' package_name, 'v2' head_operatorbundle_name;
    CREATE TABLE operatorbundle AS SELECT 'v1' name UNION SELECT 'v2';
    CREATE TABLE channel_entry (entry_id, channel_name, package_name, operatorbundle_name, replaces, depth);
    INSERT INTO channel_entry VALUES (1,'s','a','v2',2,0), (2,'s','a','v1',NULL,1);
    CREATE TABLE api_provider AS SELECT 'g' group_name, 'v1' version, 'Own' kind, 2 channel_entry_id;
    CREATE TABLE api_requirer AS SELECT 'g' group_name, 'v1' version, 'Other' kind, 2 channel_entry_id;
    CREATE TABLE dependencies AS SELECT 'olm.package' type, '{"packageName":"b","version":">1.0.0"}' value, 'v2' operatorbundle_name;
    CREATE TABLE related_image AS SELECT 'example.com/operand:2' image, 'v2' operatorbundle_name`);
  database.close();
  expect((await readPathCatalog(path)).bundles).toMatchObject([
    {
      properties: [['olm.package.required', '{"packageName":"b","versionRange":">1.0.0"}']],
      relatedImages: ['example.com/operand:2'],
    },
    { apis: ['g/v1/Own'], properties: [['olm.gvk.required', '{"group":"g","version":"v1","kind":"Other"}']] },
  ]);
});

test('a number in a property is kept as the server gives it to OLM', async () => {
  const max = (text) => [['olm.maxOpenShiftVersion', text]];
  const json = (text) => bundle({ properties: [identity, { type: max()[0][0], value: '?' }] }).replace('"?"', text);
  // opm parses the numbers of a file-based catalog, in JSON as in YAML.
  expect((await read(json('4.20'))).bundles[0].properties).toEqual(max('4.2'));
  expect((await read(`---\n${json('4.20')}`)).bundles[0].properties).toEqual(max('4.2'));
  expect((await read(json('"4.20"'))).bundles[0].properties).toEqual(max('"4.20"'));

  const path = saved('');
  const database = new sqlite.Database(path);
  database.exec(`
    CREATE TABLE package AS SELECT 'a' name, 's' default_channel;
    CREATE TABLE channel AS SELECT 's' name, 'a' package_name, 'v1' head_operatorbundle_name;
    CREATE TABLE operatorbundle AS SELECT 'v1' name;
    CREATE TABLE channel_entry AS SELECT 1 entry_id, 's' channel_name, 'a' package_name, 'v1' operatorbundle_name, 0 depth;
    CREATE TABLE properties AS SELECT 'olm.maxOpenShiftVersion' type, '4.20' value, 'v1' operatorbundle_name`);
  database.close();
  expect((await readPathCatalog(path)).bundles[0].properties).toEqual(max('4.20'));
});

test("a password in a bundle's image is not repeated", async () => {
  const image = 'user:secret@example.com/a:1';
  const { problems } = await read(bundle({ image, relatedImages: [{ image }] }));
  expect(problems.map(({ code }) => code)).toEqual(['invalid-image', 'invalid-related-image']);
  expect(JSON.stringify(problems)).not.toContain('secret');
});

test.each([
  ['Latin-1 JSON', Buffer.from(JSON_TEXT, 'latin1')],
  ['Latin-1 YAML', Buffer.from(YAML_TEXT, 'latin1')],
  ['UTF-16LE with no BOM', Buffer.from(JSON_TEXT, 'utf16le')],
  ['UTF-16BE with no BOM', Buffer.from(YAML_TEXT, 'utf16le').swap16()],
  ['UTF-16 that is cut off', Buffer.from(`\uFEFF${YAML_TEXT}`, 'utf16le').subarray(0, -1)],
])('%s is a problem, unless the file is ignored', async (_, content) => {
  const { problems } = await read(content);
  expect(problems.at(-1).message).toMatch(/^file, line 1: .* not UTF-8 text\. Save it as UTF-8/);
  expect((await readImage({ files: { 'configs/a': content, 'configs/.indexignore': 'a' } })).problems).toEqual([]);
});

test('an ignore file is read as the server reads it, and refused if it is not text', async () => {
  const ignoring = (content) => ({ 'configs/a': 'Hello', 'configs/b': 'Hello', 'configs/.indexignore': content });
  const unignored = async (image) => (await readImage(image)).problems.map(({ message }) => message[0]);
  expect(await unignored({ files: ignoring('\uFEFFa\nb') })).toEqual(['a']);
  expect(await unignored({ files: ignoring(Buffer.from('\uFEFFa\nb', 'utf16le')) })).toEqual(['a', 'b']);
  const latin = ignoring(Buffer.from('é', 'latin1'));
  await expect(readImage({ files: latin })).rejects.toThrow(/^\.indexignore is not valid UTF-8/);
  expect(await unignored({ baseLayers: [await tar(latin)], files: ignoring('a\nb') })).toEqual([]);
});

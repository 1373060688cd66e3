import { mkdir, readdir, rm, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LAYER_LIMITS } from '../../../lib/adapters/content/layers/limits.ts';
import { buildImage, buildIndex, digestOf } from '../../../lib/demo/images.ts';
import { LocalContent } from '../../../lib/tools/diff/local-content.ts';
import { fileOf } from '../../domain/catalog/small-catalog.ts';
import { command, temporaryFile } from '../../support/command.ts';
import { diff, directoryOf, NEW, OLD, servingOld } from '../../tools/diff/world.ts';
import { bundleFiles } from '../../tools/unpack/bundles.ts';
import { CONFIGS, tar } from './pushed.ts';

const imageOf = (catalog, architecture = 'amd64') =>
  buildImage({ version: '1', architecture, labels: CONFIGS, files: { 'configs/catalog.json': fileOf(catalog) } });
const [OLDER, NEWER, ARM] = [imageOf(OLD), imageOf(NEW), imageOf(OLD, 'arm64')];
const [, LAYER] = NEWER.blobs.keys();
const hex = (digest) => digest.slice(7);
const blob = (digest) => `blobs/sha256/${hex(digest)}`;
const named = (image, name) => ({ ...image, annotations: { 'org.opencontainers.image.ref.name': name } });
const placed = (image) => ({ ...image, platform: { os: 'linux', architecture: image.architecture } });
const blobsOf = (one) => [[one.digest, one.manifest], ...(one.blobs ?? one.images.flatMap(blobsOf))];
const without = (files, name) => Object.fromEntries(Object.entries(files).filter(([key]) => key !== name));
const below = (top, files) => Object.fromEntries(Object.entries(files).map(([name, file]) => [top + name, file]));

const layoutOf = (...images) => ({
  'oci-layout': '{"imageLayoutVersion":"1.0.0"}',
  'index.json': JSON.stringify({
    schemaVersion: 2,
    manifests: images.map(({ digest, annotations, platform }) => ({ digest, annotations, platform })),
  }),
  ...Object.fromEntries(images.flatMap(blobsOf).map(([digest, bytes]) => [blob(digest), bytes])),
});

/** As `podman save` writes it: plain layers, and no manifest of the image's own. */
function dockerArchiveOf(images) {
  const files = {};
  const listing = Object.entries(images).map(([name, { blobs }]) => {
    const [[config, configBytes], [layer, layerBytes]] = blobs;
    files[`${hex(config)}.json`] = configBytes;
    files[`${hex(layer)}.tar`] = gunzipSync(layerBytes);
    files[`${hex(layer)}/layer.tar`] = { type: 'symlink', linkname: `../${hex(layer)}.tar` };
    return { Config: `${hex(config)}.json`, RepoTags: [name], Layers: [`${hex(layer)}/layer.tar`] };
  });
  return { ...files, 'manifest.json': JSON.stringify(listing) };
}

async function written(files) {
  const root = join(dirname(await temporaryFile('outside', NEWER.blobs.get(LAYER))), 'layout');
  for (const [name, file] of Object.entries(files)) {
    await mkdir(dirname(join(root, name)), { recursive: true });
    await (file.linkname ? symlink(file.linkname, join(root, name)) : writeFile(join(root, name), file));
  }
  return root;
}
const archived = async (files) => temporaryFile('image.tar', await tar(files));
const gzipped = async (files) => temporaryFile('image.tgz', gzipSync(await tar(files)));
const against = async (to) => diff([await directoryOf(OLD), to]);
const ADDS = { status: 1, verdict: 'valid', bundles: { added: [{ name: 'demo.v2.0.0' }] } };
const refused = (words) => ({ status: 2, err: expect.stringContaining(words) });
const ONE = layoutOf(NEWER);

test.each([
  ['a layout', () => written(ONE)],
  ["oc-mirror's prefix", async () => `oci://${await written(ONE)}`],
  ["skopeo's prefix", async () => `oci-archive:${await archived(ONE)}`],
  ['a gzipped archive', () => gzipped(below('./', ONE))],
  ['an archive of the directory, from macOS', () => gzipped({ '._top': 'x', ...below(`${'top'.repeat(40)}/`, ONE) })],
  ['a nested index', () => written(layoutOf(buildIndex([ARM, NEWER])))],
  ['platforms in index.json itself', () => written(layoutOf(placed(ARM), placed(NEWER)))],
  [
    'an index of which only arm64 was saved',
    () => archived(without(layoutOf(buildIndex([OLDER, imageOf(NEW, 'arm64')])), blob(OLDER.digest))),
  ],
  ['an image under two tags', () => written(layoutOf(named(NEWER, 'v2'), named(NEWER, 'latest')))],
  ['an image and its signature', () => written(layoutOf(named(OLDER, `sha256-${hex(NEWER.digest)}.sig`), NEWER))],
  ["Docker's older archive", () => archived(dockerArchiveOf({ 'localhost/index:v2': NEWER }))],
  [
    "skopeo's directory",
    () =>
      written({
        version: 'Directory Transport Version: 1.1\n',
        'manifest.json': NEWER.manifest,
        ...Object.fromEntries([...NEWER.blobs].map(([digest, bytes]) => [hex(digest), bytes])),
      }),
  ],
  [
    'a link within the layout',
    () => written({ ...ONE, kept: ONE[blob(LAYER)], [blob(LAYER)]: { linkname: '../../kept' } }),
  ],
])('%s is read as an image', async (_, path) => {
  expect(await against(await path())).toMatchObject(ADDS);
});

test('of several images none is guessed, and each choice that is printed works', async () => {
  const path = await written(layoutOf(OLDER, named(NEWER, 'example.com:5000/team/index:v2')));
  const { status, err } = await against(path);
  expect(status).toBe(2);
  const [older, newer] = err.trim().split('these: ')[1].split(', ');
  expect(await diff([older, newer])).toMatchObject({ ...ADDS, to: `${path}@${NEWER.digest}` });
  expect(await against(`oci:${path}:v2`)).toMatchObject(ADDS);
  expect(await against(`${path}:v3`)).toMatchObject(refused('no image named "v3"'));

  const saved = await archived(dockerArchiveOf({ 'localhost/index:v1': OLDER, 'localhost/index:v2': NEWER }));
  expect(await against(saved)).toMatchObject(refused(`${saved}:localhost/index:v2`));
  expect(await diff([`${saved}:v1`, `docker-archive:${saved}:index:v2`])).toMatchObject(ADDS);
});

test('two unnamed images of one platform are not taken for platforms of one image', async () => {
  expect(await against(await written(layoutOf(placed(OLDER), placed(NEWER))))).toMatchObject(refused('2 images'));
});

const outward = (linkname) => ({ ...ONE, [blob(LAYER)]: { type: 'symlink', linkname } });
test.each([
  ['a missing layer', without(ONE, blob(LAYER)), `lacks the layer ${LAYER}`],
  ['a missing manifest', without(ONE, blob(NEWER.digest)), `lacks the blob ${NEWER.digest}`],
  ['a missing index', without(ONE, 'index.json'), 'lacks its index.json'],
  ['a broken index', { ...ONE, 'index.json': '{' }, 'is not an image index'],
  ['an empty index', layoutOf(), 'lacks an image'],
  ['a changed manifest', { ...ONE, [blob(NEWER.digest)]: OLDER.manifest }, "doesn't match its digest. Copy or save"],
  ['a changed layer', { ...ONE, [blob(LAYER)]: Buffer.alloc(ONE[blob(LAYER)].length) }, "doesn't match its digest"],
  ['an empty layer', { ...ONE, [blob(LAYER)]: '' }, 'is cut off after 0'],
  ['a large manifest', { ...ONE, [blob(NEWER.digest)]: Buffer.alloc(5 * 2 ** 20) }, 'is over 4 MiB'],
  ['a link that leads out', outward('../../../outside'), 'leads out of the layout'],
  ['a link to itself', outward(hex(LAYER)), 'lacks the layer'],
  [
    'a path for a digest',
    { ...ONE, 'index.json': '{"manifests":[{"digest":"sha256:../../../outside"}]}' },
    'not a digest',
  ],
])('%s is an error, in a directory and in an archive', async (_, files, words) => {
  for (const save of [written, archived]) expect(await against(await save(files))).toMatchObject(refused(words));
});

test("the layers of Docker's older archive are checked, and may not lie outside it", async () => {
  const files = dockerArchiveOf({ 'index:v2': NEWER });
  const swapped = { ...files, [`${hex(LAYER)}.tar`]: gunzipSync([...OLDER.blobs.values()][1]) };
  expect(await against(await archived(swapped))).toMatchObject(refused("digest in the image's config"));
  const listing = files['manifest.json'].replace(`${hex(LAYER)}/layer.tar`, '../outside');
  const unpacked = await written({ ...files, repositories: '{}', 'manifest.json': listing });
  expect(await against(unpacked)).toMatchObject(refused('leads out of the layout'));
});

test('a sound copy of an image does not hide the damage in another', async () => {
  const damaged = await written(ONE);
  await rm(join(damaged, blob(LAYER)));
  expect(await diff([await written(ONE), damaged])).toMatchObject(refused('lacks the layer'));
});

test('what is no image says what to name instead', async () => {
  const workspace = { ...below('work/catalog-image/', ONE), 'work/notes': '' };
  expect(await against(await written(workspace))).toMatchObject(refused('layout/work/catalog-image'));
  expect(await against(await archived(workspace))).toMatchObject(refused('"work/catalog-image/"'));
  expect(await against(await gzipped({ 'catalog.json': fileOf(NEW) }))).toMatchObject(refused('not of an image'));
  expect(await against(await temporaryFile('cut.tar', (await tar(ONE)).subarray(0, 1600)))).toMatchObject(
    refused('is cut off'),
  );
  expect(await against(`${await directoryOf(NEW)}:v2`)).toMatchObject(refused('is not an OCI layout'));
  expect(await against('oci://no/such/layout')).toMatchObject(refused('There is no layout'));
});

test('an archive is held to the limits of a layer, and leaves no temporary file', async () => {
  const bomb = await gzipped({ ...ONE, filler: Buffer.alloc(4 * 2 ** 20) });
  const [sound, old, scratch] = [await gzipped(ONE), await directoryOf(OLD), await directoryOf(OLD)];
  const before = { ...LAYER_LIMITS };
  vi.stubEnv('TMPDIR', scratch);
  onTestFinished(() => {
    Object.assign(LAYER_LIMITS, before);
    vi.unstubAllEnvs();
  });
  Object.assign(LAYER_LIMITS, { freeBytes: 2 ** 20 });
  expect(await diff([old, sound])).toMatchObject(ADDS);
  expect(await diff([old, bomb])).toMatchObject(refused('would take over'));
  Object.assign(LAYER_LIMITS, { entries: 4 });
  expect(await diff([old, sound])).toMatchObject(refused('holds over 4 files'));
  expect(await readdir(scratch)).toEqual(['catalog.json']);
});

test("a node's platform is read, and no other stands in for it", async () => {
  const path = await written(layoutOf(buildIndex([ARM, NEWER])));
  const read = (platform) => new LocalContent(null, null).side(path, { platform });
  expect((await read('linux/arm64')).catalog.bundles).toHaveLength(1);
  await expect(read('linux/s390x')).rejects.toThrow('has no image for linux/s390x');
});

test('diff --to takes a layout', async () => {
  const { env } = await servingOld();
  expect(await diff(['main', '--to', `oci://${await written(ONE)}`], env)).toMatchObject({
    ...ADDS,
    verdict: 'harmful',
  });
});

test('unpack checks a bundle in an archive, but stores none from there', async () => {
  const bundle = buildImage({ version: '1', files: bundleFiles() });
  const path = await archived(layoutOf(bundle));
  expect(await command(['unpack', path, '--dry-run', '-o', 'json'])).toMatchObject({
    status: 0,
    items: [{ outcome: 'fits', digest: digestOf(bundle.manifest) }],
  });
  expect(await command(['unpack', path, '-n', 'olm'])).toMatchObject(refused('can only be checked'));
});

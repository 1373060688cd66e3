import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { buildImage, buildIndex } from '../../../lib/demo/images.ts';
import { CONFIGS, tar } from '../../adapters/content/pushed.ts';
import { command, temporaryFile } from '../../support/command.ts';
import { bulky, bundleFiles, csv, decoded, nameOf, PREFIX, SERVICE } from './bundles.ts';
import { bundleWorld } from './world.ts';

const NO_CLUSTER = { KUBECONFIG: '/nonexistent/kubeconfig' };
const FILES = { 'csv.yaml': csv('demo.v1.0.0'), 'service.yaml': SERVICE };

async function directoryOf(files) {
  const root = dirname(await temporaryFile('README.md', ''));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

test("the ConfigMap has OLM's label and annotations, and only the manifests", async () => {
  const world = await bundleWorld();
  const image = world.push();
  expect(await world.unpack(image, '-n', 'olm')).toMatchObject({
    status: 0,
    err: '',
    items: [{ outcome: 'created', image, package: 'demo', csv: 'demo.v1.0.0', configMap: nameOf(image) }],
  });
  const stored = world.stored(image);
  expect(decoded(stored)).toEqual(FILES);
  expect(stored.metadata.labels).toEqual({ 'olm.managed': 'true' });
  expect(stored.metadata.annotations).toEqual({
    'olm.sourceImage': image,
    'olm.contentEncoding': 'gzip+base64',
    [`${PREFIX}package.v1`]: 'demo',
    [`${PREFIX}manifests.v1`]: 'manifests/',
    [`${PREFIX}mediatype.v1`]: '',
    [`${PREFIX}metadata.v1`]: '',
    [`${PREFIX}channels.v1`]: '',
    [`${PREFIX}channel.default.v1`]: '',
  });
});

test('awkward file names all arrive, and a repeat writes nothing', async () => {
  const world = await bundleWorld();
  const odd = { 'a:b': `${SERVICE}# 1`, 'a b': `${SERVICE}# 2`, ['__proto__']: `${SERVICE}# 3` };
  const image = world.push(bundleFiles('demo', '1.0.0', odd));
  await world.unpack(image, '-n', 'olm');
  expect(Object.values(decoded(world.stored(image))).sort()).toEqual(Object.values({ ...FILES, ...odd }).sort());
  expect((await world.unpack(image, '-n', 'olm')).items[0].outcome).toBe('unchanged');
});

test('it follows an index, whiteouts, links, and annotations that point elsewhere', async () => {
  const world = await bundleWorld();
  const lower = await tar({
    'meta/annotations.yaml': `annotations: {${PREFIX}manifests.v1: deploy/}`,
    'deploy/old.yaml': csv('old'),
    'deploy/service.yaml': { type: 'symlink', linkname: '../shared/service.yaml' },
    'shared/service.yaml': SERVICE,
  });
  const files = { 'deploy/.wh.old.yaml': '', 'deploy/csv.yaml': FILES['csv.yaml'] };
  const image = world.registry.put('b', 'v1', buildIndex([buildImage({ version: '1', baseLayers: [lower], files })]));
  await world.unpack(image, '-n', 'olm');
  expect(decoded(world.stored(image))).toEqual(FILES);
});

test.each(['layer', 'config', 'manifest'])('a %s that is not what its digest says stops it', async (part) => {
  const world = await bundleWorld();
  const good = buildImage({ version: '1', files: bundleFiles() });
  const blobs = new Map(good.blobs);
  const layer = [...blobs.keys()].find((digest) => digest !== good.configDigest);
  // Byte 4 is in the gzip header's time, so the layer still unpacks to the same files.
  if (part === 'layer') blobs.set(layer, Buffer.from(blobs.get(layer)).fill(1, 4, 5));
  if (part === 'config') blobs.set(good.configDigest, Buffer.from(`${blobs.get(good.configDigest)} `));
  world.registry.put('bundle', 'v1', { ...good, blobs });
  if (part === 'manifest') world.registry.content.manifest('bundle', 'v1').bytes = Buffer.from(`${good.manifest} `);

  const { status, err } = await world.unpack(`${world.registry.host}/bundle@${good.digest}`, '-n', 'olm');
  expect([status, err]).toEqual([2, expect.stringMatching(/(doesn't|don't) match/)]);
  expect(world.writes()).toEqual([]);
});

test('a bundle over the limit is refused with its largest files, as a dry run of its directory is', async () => {
  const world = await bundleWorld();
  const files = bundleFiles('demo', '1.0.0', { 'big.yaml': bulky(400_000), 'bigger.yaml': bulky(700_000) });
  const { status, items } = await world.unpack(world.push(files), '-n', 'olm');
  expect([status, items[0].outcome, world.writes()]).toEqual([1, 'invalid', []]);
  expect(items[0].files.slice(0, 2).map(({ name }) => name)).toEqual(['bigger.yaml', 'big.yaml']);

  const alone = await command(['unpack', await directoryOf(files), '--dry-run'], NO_CLUSTER);
  expect(alone.status).toBe(1);
  expect(alone.out).toMatch(/LARGEST FILES.*\nbigger\.yaml .*\nbig\.yaml /);
  expect(alone.out).toContain(`error: The bundle takes ${items[0].storedBytes} bytes stored`);
});

test('a bundle that inflates past the cap is refused', async () => {
  const world = await bundleWorld();
  const image = world.push(bundleFiles('demo', '1.0.0', { 'zeros.yaml': Buffer.alloc(65 * 2 ** 20) }));
  expect(await world.unpack(image, '-n', 'olm')).toMatchObject({
    status: 2,
    err: expect.stringContaining('64 MiB unpacked'),
  });
});

test.each([
  ['a subdirectory', bundleFiles('demo', '1.0.0', { 'crds/a.yaml': SERVICE }), 1, 'not a file directly in'],
  ['no annotations', { 'manifests/csv.yaml': csv('a') }, 2, 'annotations.yaml'],
  ['broken annotations', { 'metadata/annotations.yaml': 'annotations:\n  a: [\n' }, 2, 'line 3'],
  ['annotations of another shape', { 'metadata/annotations.yaml': 'a: b' }, 2, 'under "annotations:"'],
  ['no manifests', { 'metadata/annotations.yaml': 'annotations: {}' }, 2, 'no directory "/manifests"'],
])('%s is named, in an image and in a directory', async (_, files, exit, why) => {
  const world = await bundleWorld();
  for (const source of [world.push(files), await directoryOf(files)]) {
    const { status, out, err } = await command(['unpack', source, '--dry-run'], NO_CLUSTER);
    expect([status, out + err]).toEqual([exit, expect.stringContaining(why)]);
  }
});

test('a catalog is told from a bundle', async () => {
  const world = await bundleWorld();
  const image = world.registry.put('index', 'v1', buildImage({ version: '1', labels: CONFIGS }));
  expect((await world.unpack(image, '-n', 'olm')).err).toContain('is a catalog, not a bundle');
});

test('a dry run needs no cluster, and with one writes nothing', async () => {
  const world = await bundleWorld();
  const image = world.push();
  for (const more of [[], ['-n', 'olm']]) {
    const { status, items } = await command(['unpack', image, '--dry-run', '-o', 'json', ...more], NO_CLUSTER);
    expect([status, items]).toMatchObject([0, [{ outcome: 'fits', configMap: nameOf(image) }]]);
  }
  expect((await world.unpack(image, '--dry-run')).items[0].outcome).toBe('fits');
  expect(world.cluster.requests).toEqual([]);
  expect((await world.unpack(image, '-n', 'olm', '--dry-run')).items[0].outcome).toBe('would-create');
  expect(world.stored(image)).toBeUndefined();
});

test("annotations as PowerShell saves them are read, and a file's name can't steer the terminal", async () => {
  const files = bundleFiles('demo', '1.0.0', { 'a\u001b[2Jb.yaml': SERVICE });
  const text = `\ufeff${files['metadata/annotations.yaml'].replaceAll('\n', '\r\n')}`;
  const root = await directoryOf({ ...files, 'metadata/annotations.yaml': Buffer.from(text, 'utf16le') });
  const { status, out } = await command(['unpack', root, '--dry-run'], NO_CLUSTER);
  expect([status, out]).toEqual([0, expect.stringMatching(/^Package: +demo$/m)]);
  expect(out).not.toContain('\u001b');
});

test("--catalog lends the catalog's pull secret", async () => {
  const world = await bundleWorld({ registry: { auth: { scheme: 'basic', users: { robot: 'hunter2' } } } });
  const image = world.push();
  world.addPullSecret({ namespace: 'olm', name: 'pull', username: 'robot', password: 'hunter2' });
  world.addCatalog({ namespace: 'olm', name: 'main', image, secrets: ['pull'] });
  expect((await world.unpack(image, '-n', 'olm')).status).toBe(2);
  expect((await world.unpack(image, '-n', 'olm', '--catalog', 'main')).status).toBe(0);
  expect((await world.unpack(image, '-n', 'olm', '--catalog', 'mian')).err).toContain('no catalog "mian"');
});

test("a mirror serves the bundle under the catalog's name for it, and other registries stay out of bounds", async () => {
  const world = await bundleWorld();
  const built = buildImage({ version: '1', files: bundleFiles() });
  const { host } = world.registry;
  world.registry.put('mirror/bundle', 'v1', built);
  const registries = { allowed: [`${host}/team`], mirrors: [{ source: `${host}/team`, mirrors: [`${host}/mirror`] }] };
  const config = await temporaryFile('c.json', JSON.stringify({ clusters: [{ name: 'a', mode: 'roll' }], registries }));
  const image = `${host}/team/bundle@${built.digest}`;
  expect(await world.unpack(image, '-n', 'olm', '--config', config)).toMatchObject({ status: 0, err: '' });
  expect(decoded(world.stored(image))).toEqual(FILES);
  expect((await world.unpack(world.push(), '-n', 'olm', '--config', config)).err).toContain('registries.allowed');
});

test('a moved tag does not change what an unfinished InstallPlan will apply', async () => {
  const world = await bundleWorld();
  const image = world.push();
  await world.unpack(image, '-n', 'olm');
  world.push(bundleFiles('demo', '2.0.0'));
  world.cluster.create('installplans', { metadata: { namespace: 'team', name: 'install-1' } });
  const manifest = JSON.stringify({ kind: 'ConfigMap', namespace: 'olm', name: nameOf(image) });
  const setPhase = (phase) =>
    world.cluster.request(
      'PATCH',
      '/apis/operators.coreos.com/v1alpha1/namespaces/team/installplans/install-1/status',
      {
        status: { phase, plan: [{ resource: { manifest } }] },
      },
    );

  await setPhase('RequiresApproval');
  expect((await world.unpack(image, '-n', 'olm')).err).toContain('InstallPlan team/install-1 has yet to apply');
  const local = await world.writeKubeconfig(world.cluster.addUser('local', [{ namespaces: ['olm'] }]));
  expect((await world.unpack(image, '-n', 'olm', '--kubeconfig', local)).err).toContain('list installplans');
  expect(decoded(world.stored(image))).toEqual(FILES);

  await setPhase('Complete');
  expect((await world.unpack(image, '-n', 'olm')).items).toMatchObject([{ outcome: 'updated', csv: 'demo.v2.0.0' }]);
});

test.each([
  ['', 'Name a bundle image'],
  ['registry.invalid/bundle:v1', 'with -n'],
  ['./nowhere --dry-run', 'no file or directory'],
  ['. -n olm', 'can only be checked'],
  ['--for-subscription demo', "Subscription's namespace"],
  ['--for-subscription demo -n a --catalog main', 'Leave out --catalog'],
  ['registry.invalid/bundle:v1 -n olm', 'No kubeconfig'],
])('unpack %s exits 2 with advice', async (line, advice) => {
  const result = await command(['unpack', ...line.split(' ').filter(Boolean)], NO_CLUSTER);
  expect(result).toMatchObject({ status: 2, out: '', err: expect.stringContaining(advice) });
});

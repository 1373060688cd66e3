// biome-ignore-all lint/suspicious/noTemplateCurlyInString: OpenShift's parameters are written so
import { dirname } from 'node:path';
import { gzipSync } from 'node:zlib';
import { dump } from 'js-yaml';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { tarOf } from '../../adapters/saved/archive.ts';
import { treeOf } from '../../adapters/saved/doctor.ts';
import { catalogOf, chain } from '../../domain/catalog/small-catalog.ts';
import { installed, subscription } from '../../reconcile/checks/content.ts';
import { command, temporaryFile } from '../../support/command.ts';
import { inProcess } from '../../support/in-process.ts';
import { diff, directoryOf, NEW, OLD } from './world.ts';

const SOURCE = {
  apiVersion: 'operators.coreos.com/v1alpha1',
  kind: 'CatalogSource',
  metadata: { namespace: 'olm', name: 'main' },
  spec: { sourceType: 'grpc', image: 'registry.example.com/index:latest' },
};
function subscribed(namespace, channel) {
  const base = subscription(namespace, 'main', 'olm');
  return [
    { ...base, spec: { ...base.spec, channel }, status: { installedCSV: 'demo.v1.0.0' } },
    installed(namespace, '1.0.0'),
  ];
}
const OBJECTS = [SOURCE, ...subscribed('a', 'stable'), ...subscribed('b', 'beta')];
const listOf = (items) => dump({ apiVersion: 'v1', kind: 'List', items });
const file = (content) => temporaryFile('saved.yaml', content);

async function argsFor(paths, to = NEW, catalog = 'main') {
  return [await directoryOf(OLD), await directoryOf(to), '-f', ...paths, '--catalog', catalog, '--fail-on', 'harm'];
}

test.each([
  ['a List', async () => [await file(listOf(OBJECTS))]],
  ['a directory', async () => [dirname(await file(listOf(OBJECTS)))]],
  ['JSON objects in a row', async () => [await file(OBJECTS.map((item) => JSON.stringify(item)).join('\n'))]],
  ['UTF-16', async () => [await file(Buffer.from(`\uFEFF${listOf(OBJECTS).replaceAll('\n', '\r\n')}`, 'utf16le'))]],
  ['a .tar.gz', async () => [await file(gzipSync(await tarOf({ 'gather/all.yaml': listOf(OBJECTS) })))]],
  ['the same objects twice', async () => [await file(listOf(OBJECTS)), '-f', await file(listOf(OBJECTS))]],
  [
    'typed lists in several files',
    () =>
      Promise.all(
        OBJECTS.map(({ kind, apiVersion, ...item }) => file(dump({ apiVersion, kind: `${kind}List`, items: [item] }))),
      ),
  ],
])('saved objects give the impact: %s', async (_, paths) => {
  expect(await diff(await argsFor(await paths()))).toMatchObject({
    status: 1,
    verdict: 'harmful',
    subscriptions: [
      { namespace: 'a', outcome: 'upgrades', next: { version: '2.0.0' } },
      { namespace: 'b', outcome: 'channel-removed', newHarm: true },
    ],
  });
});

test('a harmless change passes, unless a file is unreadable or the catalog is not in the files', async () => {
  const good = await file(listOf([SOURCE, ...subscribed('a', 'stable')]));
  expect(await diff(await argsFor([good], NEW, 'olm/main'))).toMatchObject({ status: 0, verdict: 'safe' });
  expect(await diff(await argsFor([good, await file('a: [')]))).toMatchObject({
    status: 2,
    verdict: 'unknown',
    notes: expect.arrayContaining([expect.stringContaining('saved.yaml, line')]),
  });
  for (const catalog of ['mian', 'other/main'])
    expect((await diff(await argsFor([good], NEW, catalog))).status).toBe(2);
  expect((await diff(await argsFor([await file('')]))).status).toBe(2);
  expect((await diff(await argsFor([await file('a: [')]))).err).toContain('saved.yaml, line');
});

test("a Template's Subscription counts, and one whose channel is not known is never safe", async () => {
  const { status: _, ...wanted } = subscribed('b', '${CHANNEL}')[0];
  const template = (value) =>
    file(dump({ kind: 'Template', parameters: [{ name: 'CHANNEL', value }], objects: [wanted, { kind: 'Secret' }] }));
  const good = await file(listOf([SOURCE, ...subscribed('a', 'stable')]));
  expect(await diff(await argsFor([good, await template('beta')]))).toMatchObject({
    verdict: 'harmful',
    notes: expect.arrayContaining(['Skipped: Objects of other kinds: 1 Secret.']),
  });
  expect(await diff(await argsFor([good, await template('')]))).toMatchObject({
    status: 2,
    verdict: 'unknown',
    notes: expect.arrayContaining([expect.stringContaining('takes spec.channel from a parameter')]),
  });
});

test('--check-images finds a bundle image that is missing', async () => {
  const { registry } = await inProcess();
  const to = { ...NEW, bundles: NEW.bundles.map((bundle) => ({ ...bundle, image: `${registry.host}/bundle:absent` })) };
  const args = await argsFor([await file(listOf([SOURCE, ...subscribed('a', 'stable')]))], to);
  expect((await diff(args)).status).toBe(0);
  expect(await diff([...args, '--check-images'])).toMatchObject({
    status: 1,
    subscriptions: [{ outcome: 'images-missing' }],
  });
});

test('a comment stays under the limit whatever the input, with the harm in sight and the rest folded', async () => {
  const awkward = `${'`'.repeat(300)}</details>@team${'語'.repeat(900)}`;
  const versions = Array.from({ length: 3000 }, (_, n) => `1.0.${n}`);
  const to = catalogOf({ stable: chain(...versions) });
  const entries = to.bundles.slice(0, 200).map(({ name }) => ({ schema: 'olm.bundle', name, message: awkward }));
  to.deprecations = [{ package: 'demo', entries }];
  const objects = [SOURCE, ...versions.slice(0, 600).flatMap((_, n) => subscribed(`team-${n}`, 'beta'))];
  const { status, out } = await command([
    'diff',
    ...(await argsFor([await file(listOf(objects))], to)),
    '-o',
    'markdown',
  ]);
  expect(status).toBe(1);
  expect(Buffer.byteLength(out)).toBeLessThanOrEqual(60_000);
  expect(out.split('<details>')[0]).toMatch(/600 Subscriptions are newly harmed.*### New harm.*team-0\/demo/s);
  expect(out).toMatch(/### Bundles\n\n<details><summary>2999 items.*- and \d+ more, which `-o json` lists/s);
  const html = marked.parse(out);
  expect(html.match(/<\/details>/g)).toHaveLength(html.match(/<details>/g).length);
  expect(html.replace(/<code>.*?<\/code>/gs, '')).not.toContain('@team');
});

test('files with no Subscription in them never pass', async () => {
  expect(await diff(await argsFor([await file(listOf([SOURCE]))]))).toMatchObject({
    status: 2,
    verdict: 'unknown',
  });
});

test('a directory that Kustomize has yet to render gets no verdict', async () => {
  const tree = await treeOf({ 'base/all.yaml': listOf(OBJECTS), 'prod/kustomization.yaml': 'resources: [../base]' });
  expect(await command(['diff', ...(await argsFor([tree], OLD))])).toMatchObject({
    status: 2,
    out: '',
    err: expect.stringContaining(`kubectl kustomize ${tree}/prod > rendered.yaml`),
  });
});

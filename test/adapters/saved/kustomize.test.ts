import { dump } from 'js-yaml';
import { expect, test } from 'vitest';
import { command, temporaryFile } from '../../support/command.ts';
import { tarOf, zipOf } from './archive.ts';
import { catalog, treeOf } from './doctor.ts';

const HEAD = 'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n';
const REPOSITORY = {
  'base/catalog.yaml': dump(catalog()),
  'base/kustomization.yaml': 'resources: [catalog.yaml]\n',
  'parts/tls/kustomization.yaml': 'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n',
  'sites/east coast/kustomization.yaml': `${HEAD}namespace: east\nresources: [../../base/]\n`,
};

async function refusal(path) {
  const { status, out, err } = await command(['doctor', '-f', path]);
  expect({ status, out }).toEqual({ status: 2, out: '' });
  return err;
}

test.each(['kustomization.yaml', 'kustomization.yml', 'Kustomization'])('a base with a %s is refused', async (name) => {
  const tree = await treeOf({ 'catalog.yaml': dump(catalog()), [name]: 'resources: [catalog.yaml]\n' });
  for (const path of [tree, `${tree}/${name}`])
    expect(await refusal(path)).toContain(`Run: kubectl kustomize ${tree} > rendered.yaml\n`);
});

test('the command renders an overlay, and the other overlays are named', async () => {
  const tree = await treeOf({ ...REPOSITORY, 'sites/west/kustomization.yaml': 'bases: [../../base]\n' });
  const err = await refusal(tree);
  expect(err).toContain(
    `too: ${tree}/sites/west/kustomization.yaml. Run: kubectl kustomize '${tree}/sites/east coast' >`,
  );
  expect(err).not.toMatch(/\/base|\/parts/);
});

const WEBSITE = {
  'olm/catalog.yaml': dump(catalog()),
  'web/base/service.yaml': 'apiVersion: v1\nkind: Service\nmetadata: {name: web}\n',
  'web/base/kustomization.yaml': 'resources: [service.yaml]\n',
  'web/prod/kustomization.yaml': 'resources: [../base]\n',
};

test("other software's kustomizations don't keep plain manifests from being judged", async () => {
  for (const path of [await treeOf(WEBSITE), await temporaryFile('repository', await tarOf(WEBSITE))]) {
    expect(await command(['doctor', '-f', path, '-o', 'json'])).toMatchObject({
      status: 1,
      err: '',
      items: [{ code: 'empty-update-strategy' }],
    });
  }
});

test.each([
  ['a remote base', 'web/base/kustomization.yaml', 'resources: [service.yaml, https://git.example/operator]'],
  ["one of OLM's objects from elsewhere", 'web/base/kustomization.yaml', 'resources: [../../olm/catalog.yaml]'],
  ['a plugin', 'web/base/kustomization.yaml', 'resources: [service.yaml]\ngenerators: [plugin.yaml]'],
  ['itself as a base', 'web/base/kustomization.yaml', 'resources: [.]'],
  ["one of OLM's objects that it leaves out", 'web/base/more/catalog.yaml', dump(catalog())],
])('a kustomization with %s is refused', async (_, file, text) => {
  expect(await refusal(await treeOf({ ...WEBSITE, [file]: text }))).toContain('web/prod/kustomization.yaml is a');
});

test('a chart needs a flag', async () => {
  const tree = await treeOf({ 'kustomization.yaml': 'helmCharts: [{name: tools}]\n' });
  expect(await refusal(tree)).toContain(`kubectl kustomize --enable-helm ${tree} >`);
});

test.each([
  ['tar -xf PATH -C', tarOf],
  ['unzip -q PATH -d', zipOf],
])('an archive is unpacked first: %s', async (unpack, archiveOf) => {
  const path = await temporaryFile('repository', await archiveOf(REPOSITORY));
  expect(await refusal(path)).toContain(
    `Run: mkdir unpacked && ${unpack.replace('PATH', path)} unpacked && kubectl kustomize 'unpacked/sites/east coast' > rendered.yaml\n`,
  );
});

test('a file of another name is known by its apiVersion', async () => {
  expect(await refusal(await temporaryFile('copy.txt', HEAD))).toContain('copy.txt is a kustomization');
});

test.each([
  ["Flux's Kustomization", { apiVersion: 'kustomize.toolkit.fluxcd.io/v1', kind: 'Kustomization' }],
  ['a ConfigMap that holds a kustomization', { apiVersion: 'v1', kind: 'ConfigMap', data: { file: HEAD } }],
])('%s is an ordinary object, whatever its file is called', async (_, object) => {
  const tree = await treeOf({
    'kustomization.yaml': dump(object),
    'all.yaml': dump({ kind: 'List', items: [object, catalog()] }),
  });
  for (const path of [tree, `${tree}/all.yaml`]) {
    expect(await command(['doctor', '-f', path, '-o', 'json'])).toMatchObject({
      status: 1,
      err: '',
      items: [{ code: 'empty-update-strategy' }],
    });
  }
});

import { dirname } from 'node:path';
import { dump } from 'js-yaml';
import { expect, test } from 'vitest';
import { buildImage } from '../../../lib/demo/images.ts';
import { expandV1 } from '../../domain/catalog/extensions/content.ts';
import { EVERYTHING, inlined } from '../../support/bundles.ts';
import { command, temporaryFile } from '../../support/command.ts';
import { v1World } from './world.ts';

const app = (...stable) => ({ app: { stable } });
const TOOL = { tool: { stable: ['1.0.0'] } };
const SIDE = ['0.5.0', 'replaces 0.0.1'];
const EXTENSION = {
  apiVersion: 'olm.operatorframework.io/v1',
  kind: 'ClusterExtension',
  metadata: { name: 'app' },
  spec: { source: { sourceType: 'Catalog', catalog: { packageName: 'app' } } },
  status: { install: { bundle: { name: 'app.v1.0.0', version: '1.0.0' } } },
};

/** The bundles are inline, so that the gate has no image to ask for. */
const fileOf = (content) =>
  expandV1(content)
    .map((object) =>
      JSON.stringify(
        object.image ? inlined(object, object.name === 'app.v9.0.0' ? { cluster: [EVERYTHING] } : {}) : object,
      ),
    )
    .join('\n');
const index = (content) => ({
  labels: { 'operators.operatorframework.io.index.configs.v1': '/configs' },
  files: { 'configs/catalog.json': fileOf(content) },
});
const directoryOf = async (content) => dirname(await temporaryFile('catalog.json', fileOf(content)));

async function gated(content = app('1.0.0')) {
  const world = await v1World({ locked: true, annotations: { gate: 'impact' }, content: index(content) });
  world.cluster.create('clusterextensions', EXTENSION);
  const path = '/apis/olm.operatorframework.io/v1/clusterextensions/app/status';
  await world.cluster.request('PATCH', path, { status: EXTENSION.status });
  await world.sync();
  const addOther = async (held) => {
    const ref = world.registry.put('other', 'latest', buildImage({ version: 'other', ...index(held) }));
    const spec = { source: { type: 'Image', image: { ref } } };
    world.cluster.create('clustercatalogs', { metadata: { name: 'other' }, spec });
    await world.advance();
  };
  return { ...world, addOther, offer: (version, next) => world.push(version, index(next)) };
}

const diff = async (run, ...args) => {
  const { status, out } = await run('diff', ...args, '--fail-on', 'harm', '-o', 'json');
  return { status, ...(out && JSON.parse(out)) };
};

test('the gate holds an image that drops a package in use, as diff explains, and lets a harmless one through', async () => {
  const world = await gated();
  world.offer('2', TOOL);
  expect((await world.sync()).message).toMatch(
    /gate refuses the digest \(ClusterExtension app: .*package app is in no catalog/,
  );
  expect(world.served()).toBe('1');
  const { out } = await world.run('diff', 'clustercatalog/main');
  expect(out).toMatch(/CLUSTEREXTENSION.*\npackage-removed +app +The operator stays at app.v1.0.0/);
  expect(out).toContain('Harmful: 1 ClusterExtension is newly harmed.');

  world.offer('3', app('1.0.0', '2.0.0', '3.0.0'));
  expect(await diff(world.run, 'main')).toMatchObject({
    status: 0,
    kind: 'ClusterCatalog',
    subscriptions: [{ kind: 'ClusterExtension', outcome: 'upgrades', final: { version: '3.0.0' }, hops: 2 }],
  });
  expect((await world.sync()).action).toBe('rolled');
  expect(world.served()).toBe('3');
});

test('a package that another catalog has too is a tie, in the cluster and from saved objects', async () => {
  const world = await gated(TOOL);
  await world.addOther(app('1.0.0'));
  const [from, to] = [await directoryOf(TOOL), await directoryOf({ ...TOOL, ...app('1.0.0') })];
  const tie = {
    status: 1,
    subscriptions: [{ outcome: 'unresolvable', message: expect.stringContaining('main, other') }],
  };
  expect(await diff(world.run, 'main', '--to', to)).toMatchObject(tie);

  const catalogs = ['main', 'other'].map((name) => world.cluster.get('clustercatalogs', undefined, name));
  const saved = async (items, catalog) =>
    diff(
      (...args) => command(args),
      from,
      to,
      '-f',
      await temporaryFile('saved.yaml', dump({ kind: 'List', items })),
      '--catalog',
      catalog,
    );
  expect(await saved([...catalogs, EXTENSION], 'clustercatalog/main')).toMatchObject(tie);
  expect(await saved(catalogs, 'main')).toMatchObject({ status: 2, verdict: 'unknown' });
});

test('a second head holds a roll only when it is new', async () => {
  const sound = await gated();
  sound.offer('2', app('1.0.0', SIDE));
  expect((await sound.sync()).message).toContain('the new content is invalid');

  const world = await gated(app(SIDE, ['1.0.0', 'replaces 0.9.0']));
  world.offer('2', app(SIDE, ['1.0.0', 'replaces 0.9.0'], '2.0.0'));
  expect(await diff(world.run, 'main')).toMatchObject({
    verdict: 'safe',
    problems: [],
    notes: [expect.stringContaining('catalogd already serves'), expect.stringContaining('--check-images')],
    subscriptions: [{ final: { version: '2.0.0' } }],
  });
  expect((await world.sync()).action).toBe('rolled');
});

test('the gate holds an upgrade of a ClusterExtension that gains admin rights', async () => {
  const world = await gated();
  world.offer('2', app('1.0.0', '9.0.0'));
  expect((await world.sync()).message).toMatch(
    /gate refuses the digest \(ClusterExtension app: With app.v9.0.0 the operator gains admin/,
  );
  expect(await diff(world.run, 'main', '--check-images')).toMatchObject({
    subscriptions: [{ outcome: 'gains-admin' }],
    notChecked: ['install-modes', 'kube-version', 'crd-upgrades', 'behaviour'],
  });
});

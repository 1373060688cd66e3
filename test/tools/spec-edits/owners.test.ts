import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { controlled, V1, V2 } from './world.ts';

test.each([
  ['Argo CD', { annotations: { 'argocd.argoproj.io/tracking-id': 'app:operators.coreos.com/CatalogSource:olm/a' } }],
  ['Argo CD', { managedFields: [{ manager: 'argocd-controller' }] }],
  ['Flux', { labels: { 'kustomize.toolkit.fluxcd.io/name': 'catalogs' } }],
  ['Flux', { managedFields: [{ manager: 'helm-controller' }] }],
])('under %s (%j), pin and adopt print the change to commit, unless forced', async (tool, metadata) => {
  const world = await controlled();
  await world.edit({ metadata });
  for (const [verb, spec] of [
    ['pin', { image: world.at(V1) }],
    ['adopt', { updateStrategy: null }],
  ]) {
    const { status, out, err } = await world.run(verb);
    expect([status, load(out).spec]).toEqual([2, spec]);
    expect(err).toContain(`${tool} manages it`);
  }
  expect(world.writes()).toEqual([]);
  expect((await world.run('pin', '--force')).status).toBe(0);
  expect(world.get().spec.image).toBe(world.at(V1));
});

test('the instance label alone gives a warning', async () => {
  const world = await controlled();
  await world.edit({ metadata: { labels: { 'app.kubernetes.io/instance': 'chart' } } });
  expect(await world.run('adopt')).toMatchObject({ status: 0, err: expect.stringContaining('If Argo CD or Helm') });
});

test.each(['lock', 'pin', 'adopt'])('%s refuses an OpenShift default catalog, even if forced', async (verb) => {
  const annotations = { 'operatorframework.io/managed-by': 'marketplace-operator' };
  const world = await controlled({ catalog: { namespace: 'openshift-marketplace', annotations } });
  expect(await world.run(verb, '--force')).toMatchObject({ status: 2, err: expect.stringContaining('OperatorHub') });
  expect(world.writes()).toEqual([]);
});

test('an image template stops lock and pin, but not adopt', async () => {
  const world = await controlled({ catalog: { annotations: { 'olm.catalogImageTemplate': 'a.test/index:v1' } } });
  for (const verb of ['lock', 'pin'])
    expect(await world.run(verb, '--force')).toMatchObject({
      status: 2,
      err: expect.stringContaining('ImageTemplate'),
    });
  expect((await world.run('adopt')).status).toBe(0);
});

test.each([
  ['argocd-controller', 'RespectIgnoreDifferences'],
  ['kustomize-controller', 'IfNotPresent'],
])('under %s, the follow annotation is the consent to change the image', async (manager, setting) => {
  const world = await controlled();
  await world.edit({ metadata: { managedFields: [{ manager }] } });
  const { status, out, err } = await world.run('lock');
  expect([status, err]).toEqual([2, expect.stringContaining(setting)]);
  const { metadata, spec } = load(out);
  expect(spec).toEqual({ image: world.at(V1), updateStrategy: null });
  expect(metadata.annotations).toEqual({ 'catalog-poller/follow': world.image });
  expect(world.writes()).toEqual([]);

  await world.edit({ metadata });
  world.push(V2);
  for (const args of [['lock'], ['pin', '--to', V2.digest], ['unpin']])
    expect((await world.run(...args)).status).toBe(0);
  expect((await world.run('unlock')).status).toBe(2);
  expect(world.get().spec.image).toBe(world.at(V2));
});

test.each([
  ['pin', 'unpin'],
  ['lock', 'unlock'],
  ['adopt', 'release'],
])('%s and %s print their patch in a dry run and in JSON, and not once they have succeeded', async (...verbs) => {
  const world = await controlled();
  for (const verb of verbs) {
    expect((await world.run(verb, '--force', '--dry-run')).out).toContain('kind: CatalogSource');
    const { status, out } = await world.run(verb, '--force');
    expect([status, out]).toEqual([0, expect.stringMatching(/^olm\/a: The catalog is now .*\n$/)]);
  }
  const { items } = JSON.parse((await world.run(verbs[0], '--force', '-o', 'json')).out);
  expect(items).toMatchObject([{ outcome: 'changed', change: { kind: 'CatalogSource' } }]);
});

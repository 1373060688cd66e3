import { expect, test } from 'vitest';
import { catalogSource } from '../../../lib/domain/olm/catalog-source.ts';
import { lockAdvice } from '../../../lib/domain/olm/lock-advice.ts';

const catalogWith = (metadata = {}, spec = { sourceType: 'grpc', image: 'registry.example/index:latest' }) =>
  catalogSource.parse({
    metadata: {
      namespace: 'olm',
      name: 'main',
      uid: '1',
      resourceVersion: '1',
      generation: 1,
      creationTimestamp: '2030-01-01T00:00:00Z',
      ...metadata,
    },
    spec,
  });

test('the command names the catalog and its cluster, after what it needs first', () => {
  expect(lockAdvice(catalogWith())).toBe('run `catalog-poller lock olm/main`');
  expect(lockAdvice(catalogWith(), { cluster: 'prod', strategy: 'olm' })).toBe(
    "set the catalog's strategy to surge and run `catalog-poller lock olm/main --cluster prod`",
  );
});

test.each([
  [{ namespace: 'openshift-marketplace', annotations: { 'operatorframework.io/managed-by': 'marketplace-operator' } }],
  [{ annotations: { 'olm.catalogImageTemplate': 'registry.example/index:v{kube_major_version}' } }],
  [{}, { sourceType: 'grpc', address: 'catalog.example:50051' }],
])('there is no advice where lock would refuse: %j', (metadata, spec = undefined) => {
  expect(lockAdvice(catalogWith(metadata, spec))).toBeNull();
});

test.each([
  ['Argo CD', 'argocd.argoproj.io/instance'],
  ['Flux', 'kustomize.toolkit.fluxcd.io/name'],
])('a catalog that %s manages is locked in Git', (tool, label) => {
  expect(lockAdvice(catalogWith({ labels: { [label]: 'ops' } }))).toMatch(
    `lock the catalog in Git, because ${tool} manages it`,
  );
});

import { expect, test } from 'vitest';
import { CATALOG_LIMITS } from '../lib/adapters/content/catalog/limits.ts';
import { manifests, shippedRules } from './support/roles.ts';

test("the Deployment's read-only root has a /tmp for two of the largest SQLite catalogs", () => {
  const { containers, volumes } = manifests('deployment.yaml')[0].spec.template.spec;
  const mount = containers[0].volumeMounts.find(({ mountPath, readOnly }) => mountPath === '/tmp' && !readOnly);
  const [, mebibytes] = /^(\d+)Mi$/.exec(volumes.find(({ name }) => name === mount.name).emptyDir.sizeLimit);
  expect(mebibytes * 2 ** 20).toBeGreaterThan(2 * CATALOG_LIMITS.databaseBytes);
});

test('the anyuid SCC is granted only where its own binding is applied', () => {
  const grants = (...files) => shippedRules('here', ...files).filter(({ verbs }) => verbs.includes('use'));
  expect(grants('openshift.yaml', 'roll-binding.yaml', 'lock-binding.yaml')).toEqual([]);
  expect(grants('anyuid-binding.yaml')).toMatchObject([{ resourceNames: ['anyuid'], namespaces: ['here'] }]);
});

test('InstallPlans can be changed only where the approve role is bound, and Subscriptions and CSVs nowhere', () => {
  const writes = (resource, ...files) =>
    shippedRules('here', 'roll-binding.yaml', 'lock-binding.yaml', ...files).filter(
      ({ resources, verbs }) => resources.includes(resource) && verbs.some((verb) => !['get', 'list'].includes(verb)),
    );
  const verbs = ['patch', 'delete'];
  expect(writes('installplans')).toEqual([]);
  expect(writes('installplans', 'approve-binding.yaml')).toMatchObject([{ verbs, namespaces: ['here'] }]);
  expect(writes('installplans', 'approve-all-binding.yaml')).toMatchObject([{ verbs, namespaces: undefined }]);
  for (const resource of ['subscriptions', 'clusterserviceversions'])
    expect(writes(resource, 'approve-binding.yaml', 'approve-all-binding.yaml')).toEqual([]);
});

test("the unpack role may delete ConfigMaps, which OpenShift asks of whoever changes one's owners", () => {
  const { rules } = manifests('rbac/unpack.yaml')[0];
  expect(rules.find(({ resources }) => resources.includes('configmaps')).verbs).toContain('delete');
});

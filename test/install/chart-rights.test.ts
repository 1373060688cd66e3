// The chart and the Kustomize files are two ways to one installation.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { loadAll } from 'js-yaml';
import { expect, test } from 'vitest';
import { manifests } from '../support/roles.ts';
import { ofKind, render } from './chart.ts';

const folder = fileURLToPath(new URL('../../infra/kubernetes', import.meta.url));
const base = loadAll(execFileSync('kubectl', ['kustomize', folder], { encoding: 'utf8' }));

/** As `kubectl apply -n NAMESPACE` would. */
const bound = (namespace, ...roles) =>
  roles
    .flatMap((role) => manifests(`${role}-binding.yaml`))
    .map((binding) => ({ ...binding, metadata: { ...binding.metadata, namespace } }));

/** A line for each thing that a subject may do, and where. */
function grants(objects) {
  const lines = objects.flatMap(({ metadata, roleRef, subjects = [] }) =>
    subjects.flatMap((subject) => {
      const { rules } = objects.find(
        (role) =>
          role.kind === roleRef.kind &&
          role.metadata.name === roleRef.name &&
          (role.kind === 'ClusterRole' || role.metadata.namespace === metadata.namespace),
      );
      const who = `${subject.kind} ${subject.namespace ?? ''}/${subject.name} in ${metadata.namespace ?? 'all'}:`;
      return rules.flatMap(({ verbs, apiGroups, resources, resourceNames = ['*'] }) =>
        [verbs, apiGroups, resources, resourceNames].reduce(
          (starts, words) => starts.flatMap((start) => words.map((word) => `${start} ${word}`)),
          [who],
        ),
      );
    }),
  );
  return [...new Set(lines)].sort();
}

const OPT_INS = [
  [{ namespaces: { roll: ['a', 'b'] } }, [...bound('a', 'roll'), ...bound('b', 'roll')]],
  [{ namespaces: { lock: ['a'] } }, bound('a', 'roll', 'lock')],
  [{ namespaces: { roll: ['a', 'b'], lock: ['b', 'b'] } }, [...bound('a', 'roll'), ...bound('b', 'roll', 'lock')]],
  [{ namespaces: { approve: ['a', 'b'] } }, [...bound('a', 'approve'), ...bound('b', 'approve')]],
  [{ allNamespaces: { approve: true } }, manifests('approve-all-binding.yaml')],
  [{ clusterCatalogs: { roll: true } }, manifests('roll-v1-binding.yaml')],
  [{ clusterCatalogs: { lock: true } }, manifests('lock-v1-binding.yaml')],
  [{ openshift: { enabled: true } }, manifests('openshift.yaml')],
  [{ openshift: { anyuid: ['a'] } }, bound('a', 'anyuid')],
];

test('by default, both give the same rights', async () => {
  expect(grants(base)).toContain('ServiceAccount catalog-poller/catalog-poller in all: list  pods *');
  expect(grants(await render())).toEqual(grants(base));
});

test.each(OPT_INS)('%j gives the rights of its manifests', async (values, applied) => {
  const objects = await render(values);
  const names = objects.map(({ kind, metadata }) => `${kind} ${metadata.namespace} ${metadata.name}`);

  expect(grants(objects)).toEqual(grants([...base, ...applied]));
  expect(grants(objects)).not.toEqual(grants(base));
  expect(names).toEqual([...new Set(names)]);
});

test('another release has the same rights, under names and in a namespace of its own', async () => {
  const objects = await render({ namespaces: { lock: ['a'] } }, { release: 'my', namespace: 'ops' });
  const moved = grants([...base, ...bound('a', 'roll', 'lock')]).map((line) =>
    line.replace('catalog-poller/catalog-poller', 'ops/my-catalog-poller').replace('in catalog-poller:', 'in ops:'),
  );

  expect(grants(objects)).toEqual(moved.sort());
  expect(objects.filter(({ metadata }) => !metadata.name.startsWith('my-catalog-poller'))).toEqual([]);
});

test('the state rights follow stateNamespace', async () => {
  const objects = await render({ config: { clusters: [{ stateNamespace: 'old' }] } });
  expect(grants(objects)).toEqual(
    grants(base)
      .map((line) => line.replace('in catalog-poller:', 'in old:'))
      .sort(),
  );
});

test('both run the same pod, behind the same ports', async () => {
  const objects = await render({ hooks: { secret: 'catalog-poller' }, notifications: { secret: 'catalog-poller' } });
  const pod = structuredClone(ofKind(base, 'Deployment').spec.template.spec);
  pod.containers[0].image += ':test';
  pod.volumes.find(({ configMap }) => configMap).configMap.name = ofKind(objects, 'ConfigMap').metadata.name;
  // A Secret that the values name must exist.
  for (const { valueFrom } of pod.containers[0].env) delete valueFrom?.secretKeyRef.optional;

  expect(ofKind(objects, 'Deployment').spec.template.spec).toEqual(pod);
  expect(ofKind(objects, 'Service').spec.ports).toEqual(ofKind(base, 'Service').spec.ports);
});

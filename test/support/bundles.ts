import { dump } from 'js-yaml';
import { buildImage } from '../../lib/demo/images.ts';

export const rule = (verbs, resources, group = '', more = {}) => ({
  verbs: verbs.split(' '),
  resources: resources.split(' '),
  apiGroups: [group],
  ...more,
});
export const EVERYTHING = rule('*', '*', '*');

/** `cluster` and `local` are the rules of its clusterPermissions and its permissions. */
export function csvSpec({ cluster = [], local = [], modes = ['OwnNamespace', 'AllNamespaces'], ...spec } = {}) {
  return {
    install: { spec: { clusterPermissions: [{ rules: cluster }], permissions: [{ rules: local }] } },
    installModes: modes.map((type) => ({ type, supported: true })),
    ...spec,
  };
}

export function manifestsOf({ beside = [], ...spec } = {}) {
  return [{ kind: 'ClusterServiceVersion', spec: csvSpec(spec) }, ...beside];
}

export const binding = (kind, name, roleKind = 'ClusterRole') => ({ kind, roleRef: { kind: roleKind, name } });
export const role = (kind, name, ...rules) => ({ kind, metadata: { name }, rules });

/** With `files`, the image holds those instead of the manifests. */
export function bundleImage(name, { files, ...asks } = {}) {
  const manifests = manifestsOf(asks).map((one, index) => [`manifests/${index}.yaml`, dump(one)]);
  return buildImage({
    version: name,
    files: { 'metadata/annotations.yaml': 'annotations: {}', ...(files ?? Object.fromEntries(manifests)) },
  });
}

/** An olm.bundle that has its manifests in the catalog, and no image. */
export function inlined(bundle, asks = {}) {
  const objects = manifestsOf(asks).map((one) => ({
    type: 'olm.bundle.object',
    value: { data: btoa(JSON.stringify(one)) },
  }));
  return { ...bundle, image: '', properties: [...bundle.properties, ...objects] };
}

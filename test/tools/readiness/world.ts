import { OLM_V1_RESOURCES } from '../../../lib/demo/cluster/resources.ts';
import { OPENSHIFT } from '../../adapters/registry/site.ts';
import { catalogOf, fileOf } from '../../domain/catalog/small-catalog.ts';
import { command } from '../../support/command.ts';
import { inProcess } from '../../support/in-process.ts';
import { buildIndexImage } from '../../support/index-image.ts';

const MAX = 'olm.maxOpenShiftVersion';
export const OBJECT_SETS = { ...OLM_V1_RESOURCES[1], plural: 'clusterobjectsets', kind: 'ClusterObjectSet' };
export const DEFAULT = { 'operatorframework.io/managed-by': 'marketplace-operator' };
export const MARKETPLACE = 'openshift-marketplace';

/** A list of properties as JSON. `max` is JSON too. */
export const listWith = (max) => (max === undefined ? '[]' : `[{"type":"${MAX}","value":${max}}]`);

/** Package `demo`, or another, with these channels. `limits` has the maxOpenShiftVersion of some versions. */
export function indexOf(channels, limits = {}, name = 'demo') {
  const objects = fileOf(catalogOf(channels))
    .split('\n')
    .map((line) => JSON.parse(line));
  for (const { properties } of objects) {
    const value = limits[properties?.[0].value.version];
    if (value) properties.push({ type: MAX, value });
  }
  const text = objects.map((object) => JSON.stringify(object).replaceAll('demo', name)).join('\n');
  return buildIndexImage({ version: '1', files: { 'configs/catalog.json': text } });
}

export async function openShift({ more = [], ...options } = {}) {
  const world = await inProcess({ customResources: [...OPENSHIFT, ...OLM_V1_RESOURCES, ...more], ...options });
  const { cluster } = world;
  const setStatus = (path, status) => cluster.request('PATCH', `/apis/${path}/status`, { status });
  const csv = (namespace, version, max, { labels, replaces } = {}) => {
    const annotations = { 'operatorframework.io/properties': `{"properties":${listWith(max)}}` };
    const metadata = { namespace, name: `demo.v${version}`, annotations, labels };
    cluster.create('clusterserviceversions', { metadata, spec: { version, replaces } });
  };
  return {
    ...world,
    csv,
    push: (tag, ...content) => world.registry.put('index', tag, indexOf(...content)),
    async catalog(image, annotations = DEFAULT, secrets = undefined) {
      world.addCatalog({ namespace: MARKETPLACE, name: 'main', image, annotations, secrets });
      await world.advance();
    },
    async install(namespace, version, max, channel = 'stable') {
      csv(namespace, version, max);
      const spec = { name: 'demo', channel, source: 'main', sourceNamespace: MARKETPLACE };
      cluster.create('subscriptions', { metadata: { namespace, name: 'demo' }, spec });
      const status = { installedCSV: `demo.v${version}`, currentCSV: `demo.v${version}` };
      await setStatus(`operators.coreos.com/v1alpha1/namespaces/${namespace}/subscriptions/demo`, status);
    },
    async extension(name, version, wanted = {}) {
      const source = { sourceType: 'Catalog', catalog: { packageName: 'demo', ...wanted } };
      cluster.create('clusterextensions', { metadata: { name }, spec: { namespace: 'operators', source } });
      const install = { bundle: { name: `demo.v${version}`, version } };
      await setStatus(`olm.operatorframework.io/v1/clusterextensions/${name}`, { install });
    },
    async ready(version, { rules, flags = ['-o', 'json'] } = {}) {
      const KUBECONFIG = rules ? await world.writeKubeconfig(cluster.addUser('one', rules)) : world.kubeconfigPath;
      return command(['operators', '--ready-for', version, ...flags], { KUBECONFIG });
    },
  };
}

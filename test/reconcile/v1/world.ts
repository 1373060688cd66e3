import { OLM_RESOURCES, OLM_V1_RESOURCES } from '../../../lib/demo/cluster/resources.ts';
import { command } from '../../support/command.ts';
import { inProcess } from '../../support/in-process.ts';
import { buildIndexImage } from '../../support/index-image.ts';

export const PATH = '/apis/olm.operatorframework.io/v1/clustercatalogs/main';

export const prefixed = (values) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [`catalog-poller/${key}`, value]));

/** A cluster with only OLM v1, unless `v0`, whose ClusterCatalog `main` serves version 1 of `content`. */
export async function v1World({ annotations = {}, locked = false, v0 = false, content = {}, ...options } = {}) {
  const world = await inProcess({ customResources: [...OLM_V1_RESOURCES, ...(v0 ? OLM_RESOURCES : [])], ...options });
  const { cluster, registry } = world;
  const tag = `${registry.host}/index:latest`;
  const at = (digest) => `${registry.host}/index@${digest}`;
  const push = (version, more = {}) => {
    const image = buildIndexImage({ version, ...more });
    registry.put('index', 'latest', image);
    return image.digest;
  };
  const first = push('1', content);
  cluster.create('clustercatalogs', {
    metadata: { name: 'main', annotations: prefixed({ ...(locked && { follow: tag }), ...annotations }) },
    spec: { source: { type: 'Image', image: locked ? { ref: at(first) } : { ref: tag, pollIntervalMinutes: 240 } } },
  });
  await world.advance();
  return {
    ...world,
    tag,
    at,
    first,
    push,
    catalog: () => cluster.get('clustercatalogs', undefined, 'main'),
    served: () => cluster.probe('', 'main').join(),
    annotate: (values) => cluster.request('PATCH', PATH, { metadata: { annotations: prefixed(values) } }),
    sync: async (...args) => (await world.pass(...args)).records.find(({ kind }) => kind === 'ClusterCatalog'),
    run: (...args) => command(args, { KUBECONFIG: world.kubeconfigPath }),
    /** The writes to the spec and the status. */
    patches: () =>
      cluster.requests.filter(
        ({ verb, resource, body }) => verb === 'patch' && resource === 'clustercatalogs' && (body.spec || body.status),
      ),
  };
}

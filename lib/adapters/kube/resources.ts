export interface KubeResource {
  /** Empty for the core API. */
  group: string;
  version: string;
  plural: string;
}

const core = (plural: string): KubeResource => ({ group: '', version: 'v1', plural });
const olm = (version: string, plural: string): KubeResource => ({ group: 'operators.coreos.com', version, plural });

export const PODS = core('pods');
export const NODES = core('nodes');
export const SECRETS = core('secrets');
export const CONFIG_MAPS = core('configmaps');
export const SERVICE_ACCOUNTS = core('serviceaccounts');
export const EVENTS = core('events');
export const NAMESPACES = core('namespaces');
export const ENDPOINT_SLICES: KubeResource = { group: 'discovery.k8s.io', version: 'v1', plural: 'endpointslices' };
export const DEPLOYMENTS: KubeResource = { group: 'apps', version: 'v1', plural: 'deployments' };
export const REPLICA_SETS: KubeResource = { group: 'apps', version: 'v1', plural: 'replicasets' };
export const JOBS: KubeResource = { group: 'batch', version: 'v1', plural: 'jobs' };
export const CATALOG_SOURCES = olm('v1alpha1', 'catalogsources');
export const SUBSCRIPTIONS = olm('v1alpha1', 'subscriptions');
export const INSTALL_PLANS = olm('v1alpha1', 'installplans');
export const CSVS = olm('v1alpha1', 'clusterserviceversions');
export const OPERATOR_GROUPS = olm('v1', 'operatorgroups');
export const OLM_CONFIGS = olm('v1', 'olmconfigs');
export const CLUSTER_CATALOGS: KubeResource = {
  group: 'olm.operatorframework.io',
  version: 'v1',
  plural: 'clustercatalogs',
};
export const CLUSTER_EXTENSIONS: KubeResource = { ...CLUSTER_CATALOGS, plural: 'clusterextensions' };

/**
 * The address of a collection, or of one object in it. No namespace means all namespaces, or a cluster-scoped resource.
 */
export interface KubeAddress {
  resource: KubeResource;
  namespace?: string | undefined;
  name?: string | undefined;
  subresource?: string;
}

/** Returns the URL path of an address. For a resource with no version, this is the group's discovery document. */
export function apiPathOf({ resource, namespace, name, subresource }: KubeAddress): string {
  if (!resource.version) return `/apis/${resource.group}`;
  const root = resource.group ? `/apis/${resource.group}/${resource.version}` : `/api/${resource.version}`;
  const parts = [...(namespace ? ['namespaces', namespace] : []), resource.plural, name, subresource];
  return [root, ...parts.flatMap((part) => (part ? encodeURIComponent(part) : []))].join('/');
}

/** Returns the resource's name in the form that `kubectl auth can-i` takes, such as `deployments.apps`. */
export function resourceName({ resource, subresource }: KubeAddress): string {
  return `${resource.plural}${resource.group ? `.${resource.group}` : ''}${subresource ? `/${subresource}` : ''}`;
}

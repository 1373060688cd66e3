import * as z from 'zod';
import { hasCode, PollerError } from '../../base/errors.ts';
import { OWNER_KIND } from '../../domain/diagnosis/extensions.ts';
import { type AnyObject, type Kind, type Of, SCHEMAS } from '../../domain/diagnosis/objects.ts';
import type { Cluster } from '../../domain/diagnosis/snapshot.ts';
import { COPIED_FROM } from '../../domain/olm/labels.ts';
import type { KubeApi, KubeListOptions } from './api.ts';
import {
  CATALOG_SOURCES,
  CLUSTER_CATALOGS,
  CLUSTER_EXTENSIONS,
  CSVS,
  DEPLOYMENTS,
  EVENTS,
  INSTALL_PLANS,
  JOBS,
  type KubeResource,
  NAMESPACES,
  OPERATOR_GROUPS,
  PODS,
  REPLICA_SETS,
  SUBSCRIPTIONS,
} from './resources.ts';

const LISTS: Record<Kind, [KubeResource, KubeListOptions?]> = {
  CatalogSource: [CATALOG_SOURCES],
  ClusterCatalog: [CLUSTER_CATALOGS],
  ClusterExtension: [CLUSTER_EXTENSIONS],
  OperatorGroup: [OPERATOR_GROUPS],
  Subscription: [SUBSCRIPTIONS],
  InstallPlan: [INSTALL_PLANS],
  ClusterServiceVersion: [CSVS, { labelSelector: `!${COPIED_FROM}` }],
  PackageManifest: [{ group: 'packages.operators.coreos.com', version: 'v1', plural: 'packagemanifests' }],
  Namespace: [NAMESPACES, { fieldSelector: 'status.phase=Terminating' }],
  CustomResourceDefinition: [
    { group: 'apiextensions.k8s.io', version: 'v1', plural: 'customresourcedefinitions' },
    { metadataOnly: true },
  ],
  Deployment: [DEPLOYMENTS, { labelSelector: 'olm.owner' }],
  Job: [JOBS],
  ReplicaSet: [REPLICA_SETS],
  Pod: [PODS],
  Event: [EVENTS, { fieldSelector: 'type=Warning' }],
};

const OF_V0: Kind[] = [
  'CatalogSource',
  'OperatorGroup',
  'Subscription',
  'InstallPlan',
  'ClusterServiceVersion',
  'Deployment',
];
const OF_V1: Kind[] = ['ClusterCatalog', 'ClusterExtension'];
const BESIDE_CATALOGS: Kind[] = ['CatalogSource', 'Job', 'Pod', 'Event'];
const BESIDE_OPERATORS: Kind[] = ['ReplicaSet', 'Pod', 'Event'];

export const OF_EXTENSIONS = { labelSelector: `${OWNER_KIND}=ClusterExtension` };

export interface Olms {
  v0: boolean;
  v1: boolean;
}

interface Reading {
  objects: AnyObject[];
  covers: Cluster['covers'];
  /** Lists that were refused. `inScope` is false for what lies outside the namespaces, or the OLM, that were meant. */
  gaps: { message: string; inScope: boolean }[];
}

/** By discovery, since a list would be refused before it was found missing. Without v1, v0's first list tells. */
export async function installedOlms(api: KubeApi): Promise<Olms> {
  const v1 = await api.serves(CLUSTER_EXTENSIONS.group);
  return { v1, v0: !v1 || (await api.serves(SUBSCRIPTIONS.group)) };
}

export function noOlm(kind: Kind): PollerError {
  return new PollerError('no-olm', `This cluster has no ${kind} API; install OLM, or pick another --context.`);
}

export function listOf<K extends Kind>(
  api: KubeApi,
  kind: K,
  namespace?: string,
  options = LISTS[kind][1],
): Promise<Of<K>[]> {
  const schema = SCHEMAS[kind] as z.ZodType as z.ZodType<Of<K>>;
  // Items that hold only metadata have the kind PartialObjectMetadata.
  const typed = options?.metadataOnly
    ? z
        .looseObject({})
        .transform((item): unknown => ({ ...item, kind }))
        .pipe(schema)
    : schema;
  return api.list({ resource: LISTS[kind][0], namespace }, typed, options);
}

/** Reads OLM's objects in the namespaces, or in all; then the pods and Events only where those objects are. */
export async function readCluster(api: KubeApi, namespaces: string[], { v0, v1 }: Olms): Promise<Reading> {
  const asked = new Set<string>();
  const listed = new Set<string>();
  const lists: AnyObject[][] = [];
  const gaps: (Reading['gaps'][number] & { kind: Kind })[] = [];
  const read = async (kind: Kind, namespace: string, options?: typeof OF_EXTENSIONS): Promise<void> => {
    const what = `${kind}${options?.labelSelector ?? ''}`;
    if (asked.has(`${what}/`) || asked.has(`${what}/${namespace}`)) return;
    asked.add(`${what}/${namespace}`);
    try {
      lists.push(await listOf(api, kind, namespace, options));
      listed.add(`${what}/${namespace}`);
    } catch (error) {
      // catalogd can be installed alone, and a refused discovery says that v1 is there.
      if (hasCode(error, 'not-found') && (kind === 'ClusterExtension' || (v0 && kind === 'ClusterCatalog'))) return;
      if (hasCode(error, 'not-found')) throw noOlm(kind);
      if (!hasCode(error, 'forbidden')) throw error;
      gaps.push({
        kind,
        message: error.message,
        inScope: !namespace || namespaces.length === 0 || namespaces.includes(namespace),
      });
    }
  };
  const readAll = (kinds: Kind[], where: string[]): Promise<unknown> =>
    Promise.all(where.flatMap((namespace) => kinds.map((kind) => read(kind, namespace))));

  const where = namespaces.length > 0 ? namespaces : [''];
  await Promise.all([readAll(v0 ? OF_V0 : [], where), readAll(v1 ? OF_V1 : [], [''])]);
  // An account may be meant for one OLM alone.
  const mayRead = (kind: Kind): boolean => [...listed].some((one) => one.startsWith(`${kind}/`));
  const meantForV0 = v0 && (mayRead('Subscription') || !mayRead('ClusterExtension'));
  const meantForV1 = !meantForV0 || mayRead('ClusterExtension');
  for (const gap of gaps) gap.inScope &&= OF_V1.includes(gap.kind) ? meantForV1 : meantForV0;

  const installs = lists.flat().flatMap((one) => (one.kind === 'ClusterExtension' ? one.spec.namespace : []));
  const withInstalls = where.filter((namespace) => installs.some((one) => !namespace || one === namespace));
  await Promise.all(withInstalls.map((namespace) => read('Deployment', namespace, OF_EXTENSIONS)));
  const first = lists.flat();
  const homesOf = (kind: Kind): string[] =>
    first.filter((one) => one.kind === kind).map((one) => one.metadata.namespace);
  const sources = first.flatMap((one) => (one.kind === 'Subscription' ? catalogNamespaces(one) : []));
  await Promise.all([
    readAll(BESIDE_CATALOGS, [...homesOf('CatalogSource'), ...sources]),
    readAll(BESIDE_OPERATORS, [...homesOf('Deployment'), ...homesOf('ClusterServiceVersion')]),
    ...lackingCsvs(first).map((namespace) => read('ClusterServiceVersion', namespace, { labelSelector: COPIED_FROM })),
  ]);
  const byName = (a: AnyObject, b: AnyObject): number => a.metadata.namespace.localeCompare(b.metadata.namespace);
  return {
    objects: lists.flat().sort(byName),
    covers: (kind, namespace) => listed.has(`${kind}/`) || listed.has(`${kind}/${namespace}`),
    gaps,
  };
}

/** The namespaces where a Subscription says that its CSV exists, and no original does. It may be bound to a copy. */
function lackingCsvs(objects: AnyObject[]): string[] {
  const csvs = objects.filter(({ kind }) => kind === 'ClusterServiceVersion');
  const originals = new Set(csvs.map(({ metadata }) => `${metadata.namespace}/${metadata.name}`));
  return objects.flatMap((one) => {
    if (one.kind !== 'Subscription' || one.status.state !== 'AtLatestKnown') return [];
    return originals.has(`${one.metadata.namespace}/${one.status.currentCSV}`) ? [] : one.metadata.namespace;
  });
}

function catalogNamespaces({ spec, status }: Of<'Subscription'>): string[] {
  const named = [
    spec.sourceNamespace,
    ...status.catalogHealth.map(({ catalogSourceRef }) => catalogSourceRef.namespace),
  ];
  // Tenants write sourceNamespace, and the API server takes any text there.
  return named.filter((name) => /^[a-z0-9-]{1,63}$/.test(name));
}

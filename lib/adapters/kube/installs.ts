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
  /**
   * The lists that were refused. `inScope` is false if a list lies outside the namespaces that were asked for, or
   * belongs to an OLM version that the account is not meant to read.
   */
  gaps: { message: string; inScope: boolean }[];
}

/**
 * Finds which versions of OLM are installed. This uses discovery, because a list could get a 403 even where the API
 * doesn't exist. Without OLM v1, v0 is assumed, and its first list fails if that is wrong.
 */
export async function installedOlms(api: KubeApi): Promise<Olms> {
  const v1 = await api.serves(CLUSTER_EXTENSIONS.group);
  return { v1, v0: !v1 || (await api.serves(SUBSCRIPTIONS.group)) };
}

export function noOlm(kind: Kind): PollerError {
  return new PollerError('no-olm', `This cluster has no ${kind} API. Install OLM, or pick another --context.`);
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

/**
 * Reads OLM's objects in `namespaces`, or in all namespaces if none is given. Pods and Events are then read only in the
 * namespaces where those objects are.
 */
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
      // A missing OLM v1 API is not always an error. catalogd can be installed alone, and v1 is assumed to be installed
      // when discovery is forbidden.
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
  // An account may be meant for only one version of OLM. Refusals for the other version are then out of scope.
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

/**
 * Returns the namespaces where a Subscription says that its CSV exists, but no original CSV does. Such a Subscription
 * may be bound to a copied CSV.
 */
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
  // Whoever creates a Subscription can put any text in sourceNamespace, so keep only valid namespace names.
  return named.filter((name) => /^[a-z0-9-]{1,63}$/.test(name));
}

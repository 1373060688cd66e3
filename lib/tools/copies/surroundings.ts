import * as z from 'zod';
import type { KubeApi } from '../../adapters/kube/api.ts';
import {
  DEPLOYMENTS,
  type KubeResource,
  NAMESPACES,
  OLM_CONFIGS,
  OPERATOR_GROUPS,
} from '../../adapters/kube/resources.ts';
import { hasCode, PollerError } from '../../base/errors.ts';
import { metadata } from '../../domain/olm/metadata.ts';
import { operatorGroup } from '../../domain/olm/operator-group.ts';
import { lastWriteTime, placeKey, timedMetadata } from './csv.ts';

const QUOTAS: KubeResource = { group: '', version: 'v1', plural: 'resourcequotas' };
const CSV_COUNT = 'count/clusterserviceversions.operators.coreos.com';

/** The cluster's facts and settings that decide which namespaces should have copies. */
export interface Surroundings {
  /** When each namespace was made, leaving out those that are being deleted. Null if we may not list them. */
  namespaces: Map<string, number> | null;
  /** Null if we may not read the OLMConfig. */
  config: { disabled: boolean; changedAt: number } | null;
  /** Null if olm-operator's Deployment can't be seen. */
  olm: { key: string; running: boolean; protectedNamespaces: string[] } | null;
  /** A sentence for each kind of missing copy that can't be looked for, because a cluster-wide right is lacking. */
  blindSpots: string[];
}

/** The things that may stop OLM from repairing a copy. */
export interface Obstacles {
  /** Each OperatorGroup's targets, as OLM writes them on a CSV. Null if we may not list them. */
  groups: Map<string, string> | null;
  /** Maps a namespace to the name of a ResourceQuota there that allows no more CSVs. */
  fullQuotas: Map<string, string>;
}

const strings = z.array(z.string()).nullish();
const counts = z.record(z.string(), z.string()).nullish();
const namespace = z.object({ metadata });
const olmConfig = z.object({
  metadata: timedMetadata,
  spec: z.object({ features: z.object({ disableCopiedCSVs: z.boolean().nullish() }).nullish() }).nullish(),
});
const containers = z.array(z.object({ command: strings, args: strings }));
const deployment = z.object({
  metadata,
  spec: z.object({ template: z.object({ spec: z.object({ containers }) }) }),
  status: z.object({ availableReplicas: z.number().nullish() }).nullish(),
});
const quota = z.object({ metadata, status: z.object({ hard: counts, used: counts }).nullish() });

export async function readSurroundings(api: KubeApi, scope: string[]): Promise<Surroundings> {
  const [namespaces, config, olm] = await Promise.all([
    ifAllowed(readNamespaces(api, scope)),
    ifAllowed(readConfig(api)),
    ifAllowed(readOlm(api)),
  ]);
  const without = (right: string, which = ''): string =>
    `Missing copies ${which}were not looked for. Finding them needs the right to ${right}.`;
  const blindSpots = [
    ...(namespaces ? [] : [without('list namespaces')]),
    ...(config ? [] : [without('get olmconfigs.operators.coreos.com', 'of all-namespaces operators ')]),
  ];
  return { namespaces, config, olm, blindSpots };
}

export async function readObstacles(api: KubeApi, scope: string[]): Promise<Obstacles> {
  const [groups, ...quotas] = await Promise.all([
    ifAllowed(api.list({ resource: OPERATOR_GROUPS }, operatorGroup)),
    ...(scope.length > 0 ? scope : [undefined]).map((namespace) =>
      ifAllowed(api.list({ resource: QUOTAS, namespace }, quota)),
    ),
  ]);
  const full = quotas
    .flatMap((list) => list ?? [])
    .filter(({ status }) => Number(status?.used?.[CSV_COUNT] ?? 0) >= Number(status?.hard?.[CSV_COUNT]));
  return {
    groups:
      groups &&
      new Map(groups.map((group) => [placeKey(group.metadata), group.status.namespaces.toSorted().join(',')])),
    fullQuotas: new Map(full.map(({ metadata }) => [metadata.namespace, metadata.name])),
  };
}

async function readNamespaces(api: KubeApi, scope: string[]): Promise<Map<string, number>> {
  const one = async (name: string): Promise<[string, number][]> => {
    // A user who names a namespace needs no right to read it. If the read is forbidden, the namespace is assumed to
    // exist.
    const found = await ifAllowed(api.get({ resource: NAMESPACES, name }, namespace).then((object) => ({ object })));
    if (!found) return [[name, 0]];
    if (!found.object) throw new PollerError('usage', `The cluster has no namespace ${name}. Check the name.`);
    return living(found.object);
  };
  if (scope.length > 0) return new Map((await Promise.all(scope.map(one))).flat());
  return new Map((await api.list({ resource: NAMESPACES }, namespace, { metadataOnly: true })).flatMap(living));
}

function living({ metadata }: z.infer<typeof namespace>): [string, number][] {
  return metadata.deletionTimestamp ? [] : [[metadata.name, Date.parse(metadata.creationTimestamp)]];
}

async function readConfig(api: KubeApi): Promise<Surroundings['config']> {
  // An OLM older than this API gives a bare 404.
  const found = await api.get({ resource: OLM_CONFIGS, name: 'cluster' }, olmConfig).catch((error) => {
    if (hasCode(error, 'bad-response') && error.status === 404) return null;
    throw error;
  });
  if (!found) return { disabled: false, changedAt: 0 };
  // OLM rewrites the status whenever a copy is missing, which is no change of the setting.
  const managedFields = found.metadata.managedFields?.filter(({ subresource }) => subresource !== 'status');
  return {
    disabled: found.spec?.features?.disableCopiedCSVs ?? false,
    changedAt: lastWriteTime({ ...found.metadata, managedFields }),
  };
}

async function readOlm(api: KubeApi): Promise<Surroundings['olm']> {
  const all = await api.list({ resource: DEPLOYMENTS }, deployment, { labelSelector: 'app=olm-operator' });
  // If there are several, for example on a cluster that hosts control planes, we can't tell which one serves this
  // cluster.
  const [found] = all;
  if (!found || all.length > 1) return null;
  const words = found.spec.template.spec.containers.flatMap(({ command, args }) => [
    ...(command ?? []),
    ...(args ?? []),
  ]);
  const flag = /--protectedCopiedCSVNamespaces[= ]([a-z0-9,-]+)/.exec(words.join(' '))?.[1];
  return {
    key: placeKey(found.metadata),
    running: Boolean(found.status?.availableReplicas),
    protectedNamespaces: flag?.split(',') ?? [],
  };
}

async function ifAllowed<T>(reading: Promise<T>): Promise<T | null> {
  try {
    return await reading;
  } catch (error) {
    if (hasCode(error, 'forbidden', 'not-found')) return null;
    throw error;
  }
}

import type * as z from 'zod';
import { hasCode } from '../../base/errors.ts';
import { NAMESPACE_NAME } from '../../domain/olm/labels.ts';
import { operatorGroup } from '../../domain/olm/operator-group.ts';
import { type Subscription, subscription } from '../../domain/olm/subscription.ts';
import { type ResolverCsv, resolverCatalogSource, resolverCsv } from '../../domain/resolution/objects.ts';
import { type OlmObjects, subscribedCatalogOf } from '../../domain/resolution/tenant.ts';
import type { KubeApi } from './api.ts';
import { annotationPatch } from './catalogs.ts';
import { listOriginals, readOriginal } from './csvs.ts';
import { CATALOG_SOURCES, CSVS, type KubeResource, OPERATOR_GROUPS, SUBSCRIPTIONS } from './resources.ts';

/** Beyond this many namespaces, one list of the whole cluster is cheaper. */
const FEW = 10;

/**
 * Reads the objects that OLM resolves from, in each namespace that subscribes to one of `catalogs`. If `within` names
 * namespaces, only those are searched. Throws if a Subscription can't be read, and never leaves one out.
 */
export async function readOlmObjects(api: KubeApi, catalogs: string[], within: string[] = []): Promise<OlmObjects> {
  const list = async <T>(resource: KubeResource, schema: z.ZodType<T>, where: string[]): Promise<T[]> =>
    (await Promise.all([...new Set(where)].map((namespace) => api.list({ resource, namespace }, schema)))).flat();
  const all = await list(SUBSCRIPTIONS, subscription, within.length > 0 ? within : ['']);
  const subscribedNamespaces = new Set(
    all.filter((one) => catalogs.includes(subscribedCatalogOf(one))).map(({ metadata }) => metadata.namespace),
  );
  const subscriptions = all.filter(({ metadata }) => subscribedNamespaces.has(metadata.namespace));
  const where = subscribedNamespaces.size > FEW && within.length === 0 ? [''] : [...subscribedNamespaces];
  // Whoever creates a Subscription can put any text in sourceNamespace, so keep only valid namespace names.
  const homes = subscriptions
    .flatMap(({ metadata, spec, status }) => [
      metadata.namespace,
      spec.sourceNamespace,
      ...status.catalogHealth.map(({ catalogSourceRef }) => catalogSourceRef.namespace),
    ])
    .filter((name) => NAMESPACE_NAME.test(name));

  const refusals: string[] = [];
  const refused = (error: unknown): null => {
    if (!hasCode(error, 'forbidden')) throw error;
    refusals.push(error.message.replace(/\.$/, ''));
    return null;
  };
  const [csvs, groups] = await Promise.all([
    originalCsvs(api, subscriptions, where).catch(refused),
    list(OPERATOR_GROUPS, operatorGroup, where).catch(refused),
  ]);
  const [unseen = null] = refusals.toSorted();
  const everywhere = within.length === 0 && subscribedNamespaces.size > 0;
  const sources = await list(CATALOG_SOURCES, resolverCatalogSource, everywhere ? [''] : homes).catch(refused);
  return {
    subscriptions,
    csvs: csvs ?? (await namedCsvs(api, subscriptions)),
    groups: groups ?? [],
    catalogs: sources ?? [],
    allCatalogs: sources !== null,
    saved: false,
    unseen: unseen && `not everything in its namespace can be read: ${unseen}`,
  };
}

/** Sets the poller's own annotations, or with null removes them. The spec is never changed. */
export async function annotateSubscription(
  api: KubeApi,
  { namespace, name }: { namespace: string; name: string },
  values: Record<string, string | null>,
): Promise<void> {
  await api.patch({ resource: SUBSCRIPTIONS, namespace, name }, annotationPatch(values));
}

/** The list comes from a cache, so a CSV that a Subscription names is read from etcd if the list lacks it. */
async function originalCsvs(api: KubeApi, all: Subscription[], where: string[]): Promise<ResolverCsv[]> {
  const listed = (await Promise.all(where.map((namespace) => listOriginals(api, namespace, resolverCsv)))).flat();
  const seen = new Set(listed.map(({ metadata }) => `${metadata.namespace}/${metadata.name}`));
  const missing = new Map(
    all
      .flatMap(({ metadata: { namespace }, status }) =>
        [status.installedCSV, status.currentCSV].map((name) => [`${namespace}/${name}`, { namespace, name }] as const),
      )
      .filter(([key]) => !seen.has(key)),
  );
  const late = await Promise.all([...missing.values()].map((named) => readOriginal(api, named, resolverCsv)));
  return [...listed, ...late.filter((csv) => csv !== undefined)];
}

/**
 * Reads CSVs by name, for an account that may get but not list them. Returns the installed CSVs and any that they are
 * replacing.
 */
async function namedCsvs(api: KubeApi, all: Subscription[]): Promise<ResolverCsv[]> {
  const get = async (namespace: string, name = ''): Promise<ResolverCsv | null> =>
    name ? api.get({ resource: CSVS, namespace, name }, resolverCsv) : null;
  const found = await Promise.all(
    all.map(async ({ metadata: { namespace }, status }) => {
      const csv = await get(namespace, status.installedCSV);
      return [csv, csv?.phase === 'Succeeded' ? null : await get(namespace, csv?.replaces)];
    }),
  );
  return found.flat().filter((csv) => csv !== null);
}

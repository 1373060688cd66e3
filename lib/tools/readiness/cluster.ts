import type { ClusterConfig } from '../../adapters/config/schema.ts';
import type { KubeApi } from '../../adapters/kube/api.ts';
import { listOriginals, readOriginal } from '../../adapters/kube/csvs.ts';
import { installedOlms } from '../../adapters/kube/installs.ts';
import { asPollerError, hasCode } from '../../base/errors.ts';
import { append } from '../../base/lists.ts';
import type { OpenShiftMinor } from '../../domain/catalog/max-openshift.ts';
import { isInScope } from '../../domain/evidence/record.ts';
import type { Operator } from '../../domain/health/operator.ts';
import { csvsOfSubscription, installedCsv } from '../../domain/readiness/installed.ts';
import { blockersIn, type Readiness, type ReadinessFacts, readinessOf } from '../../domain/readiness/judge.ts';
import { type ResolverCsv, resolverCsv } from '../../domain/resolution/objects.ts';
import type { Reads } from '../../reconcile/content/image-reads.ts';
import type { Fleet } from '../../reconcile/fleet.ts';
import { CatalogOutlooks } from './catalogs.ts';
import { readExtensionBundle } from './extension-bundle.ts';
import { catalogKeysOf, OperatorForecasts } from './forecasts.ts';

export interface ReadinessQuestion {
  target: OpenShiftMinor;
  namespace: string | undefined;
  /** The reader of catalog images, which all the clusters share. */
  reads: Reads;
}

export interface ClusterReadiness {
  operators: Map<Operator, Readiness>;
  /** The CSVs that no Subscription owns. They can block an OpenShift upgrade too. */
  unowned: { csv: ResolverCsv; readiness: Readiness }[];
  /** False if the CSVs could not be listed. */
  complete: boolean;
}

/**
 * Judges whether a cluster's operators are ready for the target version of OpenShift. `all` must hold every operator,
 * but only those in the cluster's scope are judged. Nothing is written.
 */
export async function readinessOn(
  fleet: Fleet,
  cluster: ClusterConfig,
  all: Operator[],
  { target, namespace, reads }: ReadinessQuestion,
  warn: (message: string) => void,
): Promise<ClusterReadiness> {
  const api = fleet.api(cluster.name);
  const scope = cluster.namespaces ?? [];
  const own = all.filter((operator) => isInScope(scope, operator));
  const sources = fleet.sources(cluster.name, warn);
  const catalogs = new CatalogOutlooks({ api, sources, reads, who: cluster.name }, target);
  const forecasts = new OperatorForecasts(api, own, namespace);
  const csvs = await csvsByNamespace(api, all, namespace).catch((error: unknown) => {
    if (!hasCode(error, 'forbidden')) throw error;
    warn(`ClusterServiceVersions are left out: ${error.message}`);
    return null;
  });
  const csvsOf = (operator: Operator): ResolverCsv[] =>
    csvsOfSubscription(operator, csvs?.get(operator.namespace) ?? []);

  const installedFor = async (operator: Operator): Promise<ReadinessFacts['installed']> => {
    if (operator.kind === 'Subscription')
      return csvs ? csvsOf(operator).map(installedCsv) : { unknown: "The operator's CSVs can't be listed." };
    return readExtensionBundle(api, operator).catch((error: unknown) => ({
      unknown: `The properties of the operator's bundle can't be read. ${asPollerError(error).message}`,
    }));
  };
  const judged = async (operator: Operator): Promise<[Operator, Readiness]> => {
    const installed = await installedFor(operator);
    const [outlooks, options] = await Promise.all([
      Promise.all(catalogKeysOf(operator).map(catalogs.outlook)),
      blockersIn(installed, target).length > 0 ? forecasts.options(operator, catalogs.now) : [],
    ]);
    const images = outlooks.flatMap(({ image }) => image ?? []);
    const changes = outlooks.some(({ content }) => content !== null);
    const next = changes ? { images, verdict: await forecasts.verdict(operator, catalogs.later) } : null;
    const catalogNotes = outlooks.flatMap(({ notes }) => notes);
    return [operator, readinessOf({ kind: operator.kind, installed, options, next, catalogNotes }, target)];
  };

  const owned = new Set(all.flatMap(csvsOf));
  const unowned = [...(csvs?.values() ?? [])]
    .flat()
    .filter((csv) => !owned.has(csv) && isInScope(scope, { installNamespace: csv.metadata.namespace, catalogs: [] }))
    .map((csv) => {
      const facts = { installed: [installedCsv(csv)], options: [], next: null, catalogNotes: [] };
      return { csv, readiness: readinessOf({ ...facts, kind: 'ClusterServiceVersion' }, target) };
    });
  return { operators: new Map(await Promise.all(own.map(judged))), unowned, complete: csvs !== null };
}

/** Lists every CSV that is not a copy, in any phase, grouped by namespace. */
async function csvsByNamespace(
  api: KubeApi,
  operators: Operator[],
  namespace: string | undefined,
): Promise<Map<string, ResolverCsv[]>> {
  const found = new Map<string, ResolverCsv[]>();
  if (!(await installedOlms(api)).v0) return found;
  const add = (csv: ResolverCsv | undefined): void => {
    if (csv && !csv.isCopy) append(found, csv.metadata.namespace, csv);
  };
  for (const csv of await listOriginals(api, namespace, resolverCsv)) add(csv);
  // The list of CSVs comes from a cache, which may lag behind the Subscriptions.
  for (const { namespace: home, planning } of operators) {
    for (const name of planning ? [planning.installedCSV, planning.currentCSV] : []) {
      if (found.get(home)?.some(({ metadata }) => metadata.name === name)) continue;
      add(await readOriginal(api, { namespace: home, name }, resolverCsv));
    }
  }
  return found;
}

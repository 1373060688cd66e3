import { readV1Objects } from '../../adapters/kube/extensions.ts';
import { readOlmObjects } from '../../adapters/kube/subscriptions.ts';
import { asPollerError } from '../../base/errors.ts';
import { MINUTE } from '../../base/time.ts';
import type { Impact } from '../../domain/catalog/impact.ts';
import { catalogsOf, isAvailable, isUnseen, progressTroubleOf } from '../../domain/diagnosis/extensions.ts';
import { type Finding, label, type ObjectName, objectNameOf } from '../../domain/diagnosis/finding.ts';
import type { Focus } from '../../domain/diagnosis/focus.ts';
import { pendingPlansIn } from '../../domain/diagnosis/pending-plans.ts';
import type { Cluster, ObjectSnapshot } from '../../domain/diagnosis/snapshot.ts';
import { subscribedCatalogOf } from '../../domain/resolution/tenant.ts';
import { CatalogReader } from '../../reconcile/content/reader.ts';
import type { Fleet } from '../../reconcile/fleet.ts';
import { assess, type ImpactAssessment } from '../../reconcile/impact/assess.ts';
import { assessExtensions } from '../../reconcile/impact/assess-extensions.ts';
import { readOffer, readServedOffer } from './offers.ts';

const PATIENCE = 2 * MINUTE;

/**
 * An operator that looks healthy, but whose upgrade may be silently blocked. In `catalogs`, a CatalogSource is
 * `namespace/name`, and a ClusterCatalog is its bare name.
 */
interface Quiet extends ObjectName {
  catalogs: string[];
  /**
   * True for a different case: OLM can't find what the Subscription names. Only the list of what its catalog offers is
   * needed then.
   */
  unresolved?: boolean;
}

const UNRESOLVED = ['no-such-package', 'no-such-channel', 'no-such-csv', 'stale-condition'];

export function quietAmong(snapshot: ObjectSnapshot, findings: Finding[], { namespaces, name, kind }: Focus): Quiet[] {
  const withErrors = new Set(
    findings.flatMap(({ severity, object }) => (severity === 'error' ? object.namespace : [])),
  );
  const subscriptions = snapshot
    .all('Subscription')
    .filter(({ metadata, status }) => status.installedCSV && !withErrors.has(metadata.namespace))
    .filter(({ metadata, spec, status }) =>
      [undefined, metadata.name, spec.name, spec.source, status.installedCSV].includes(name),
    )
    .map((one) => ({ ...objectNameOf(one), catalogs: [subscribedCatalogOf(one)] }));
  const extensions = snapshot.all('ClusterExtension').flatMap((one) => {
    const { metadata, spec, status } = one;
    const catalogs = catalogsOf(snapshot, one)
      .filter(isAvailable)
      .map((catalog) => catalog.metadata.name);
    const names = kind === 'ClusterCatalog' ? catalogs : [metadata.name, spec.source.catalog.packageName, ...catalogs];
    const asked =
      (name === undefined || names.includes(name)) && (namespaces.length === 0 || namespaces.includes(spec.namespace));
    return asked && status.install.bundle.name && !progressTroubleOf(one) && !isUnseen(one)
      ? { ...objectNameOf(one), catalogs }
      : [];
  });
  const unresolved = findings.flatMap(({ code, object }) => {
    const lost = object.kind === 'Subscription' && UNRESOLVED.includes(code);
    const one = lost ? snapshot.get('Subscription', object.namespace ?? '', object.name) : undefined;
    return one ? { ...objectNameOf(one), catalogs: [subscribedCatalogOf(one)], unresolved: true } : [];
  });
  return [...subscriptions, ...extensions, ...unresolved];
}

/**
 * The catalogs of the plans that need approval. Those catalogs must be read, because a plan is stale if its catalog no
 * longer offers the plan's CSV.
 */
export function catalogsOfPlans(snapshot: ObjectSnapshot, findings: Finding[]): string[] {
  const namespaces = new Set(
    findings.flatMap(({ code, object }) => (code === 'needs-approval' && object.namespace) || []),
  );
  const plans = [...namespaces].flatMap((namespace) => pendingPlansIn(snapshot, namespace));
  return plans.flatMap(({ stale, bundles }) => (stale ? [] : bundles.flatMap(({ catalog }) => catalog || [])));
}

/**
 * Reads the catalogs' content, to find the upgrades that OLM silently leaves undone, and the right names where a
 * Subscription has a wrong one.
 * `planned` lists the catalogs of pending plans, which are read to see whether they still offer the plans' CSVs.
 */
export async function consultCatalogs(
  fleet: Fleet,
  cluster: string,
  wanted: Quiet[],
  planned: string[],
  namespaces: string[],
): Promise<Required<Pick<Cluster, 'silent' | 'offers'>> & { gaps: string[] }> {
  if (wanted.length + planned.length === 0) return { silent: [], offers: [], gaps: [] };
  const quiet = wanted.filter(({ unresolved }) => !unresolved);
  const catalogs = [...new Set(quiet.flatMap((one) => one.catalogs))];
  const asked = new Set(quiet.map(label));
  const isAsked = (impact: Impact): boolean => asked.has(label(impact));
  const api = fleet.api(cluster);
  const over = new AbortController();
  const until = performance.now() + PATIENCE;
  const sources = fleet.sources(cluster, () => undefined);
  const waitMs = (): number => until - performance.now();
  const readerFor = (use: string): CatalogReader =>
    new CatalogReader({ api, sources, reads: fleet.reads, who: `${cluster} ${use}`, waitMs, ended: over.signal });
  const sourcesAsked = catalogs.filter((catalog) => catalog.includes('/'));
  let v0: ReturnType<typeof readOlmObjects> | undefined;
  let v1: ReturnType<typeof readV1Objects> | undefined;
  const assessOn = async (catalog: string): Promise<ImpactAssessment & { exact: boolean }> => {
    const { served } = readerFor(catalog);
    const { graph, exact } = await served(catalog);
    const site = { before: async () => graph, other: served };
    if (sourcesAsked.includes(catalog)) {
      v0 ??= readOlmObjects(api, sourcesAsked, namespaces);
      return { ...(await assess(catalog, graph, { ...site, before: async () => null, objects: await v0 })), exact };
    }
    v1 ??= readV1Objects(api);
    return { ...(await assessExtensions(catalog, graph, { ...site, objects: await v1 })), exact };
  };
  const gaps: string[] = [];
  const unresolved = new Set(wanted.flatMap((one) => (one.unresolved ? one.catalogs : [])));
  const offers = Promise.all(
    [...new Set([...unresolved, ...planned])].map((catalog) =>
      (planned.includes(catalog) ? readServedOffer : readOffer)(api, catalog, readerFor(`${catalog} offer`)).catch(
        (error: unknown) => {
          gaps.push(`doctor can't list what ${catalog} offers. ${asPollerError(error).message}`);
          return [];
        },
      ),
    ),
  );
  const found = await Promise.all(
    catalogs.map(async (catalog) => {
      try {
        const { silent, impacts, exact } = await assessOn(catalog);
        for (const impact of impacts.filter(isAsked))
          if (impact.outcome === 'unknown') gaps.push(`${label(impact)} may be silently blocked. ${impact.message}`);
        return silent.filter(isAsked).map((impact) => ({ ...impact, exact }));
      } catch (error) {
        gaps.push(
          `doctor can't tell whether an upgrade from ${catalog} is silently blocked. ${asPollerError(error).message}`,
        );
        return [];
      }
    }),
  );
  const offered = (await offers).flat();
  over.abort();
  // An extension is judged once for each catalog that offers its package, so remove the duplicates.
  const silent = new Map(found.flat().map((impact) => [label(impact), impact]));
  return { silent: [...silent.values()], offers: offered, gaps: [...new Set(gaps)].sort() };
}

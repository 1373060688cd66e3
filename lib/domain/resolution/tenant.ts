import { append } from '../../base/lists.ts';
import { oneLine } from '../../base/text.ts';
import type { OperatorGroup } from '../olm/operator-group.ts';
import type { Subscription } from '../olm/subscription.ts';
import { modesNeeded } from '../rights/fit.ts';
import type { ResolverCatalogSource, ResolverCsv } from './objects.ts';
import type { Offer } from './offer.ts';

export interface Subscriber {
  name: string;
  package: string;
  /** Empty means any channel. */
  channel: string;
  /** As `namespace/name`. */
  catalog: string;
  startingCSV: string | null;
  installed: Offer | null;
  /**
   * The name of a Manual Subscription in the same namespace, which may be this one. A Manual Subscription makes every
   * InstallPlan there manual.
   */
  manualBecauseOf: string | null;
  /** Why OLM won't upgrade this Subscription for now, whatever the catalog offers. */
  stall: string | null;
}

/** A namespace as OLM resolves it: all its operators at once. */
export interface Tenant {
  namespace: string;
  subscribers: Subscriber[];
  /** The CSVs that no Subscription owns. OLM leaves them installed. */
  freestanding: Offer[];
  /** The catalogs that the namespace can see, in the order in which OLM searches them for a dependency. */
  catalogs: string[];
  /** The install modes that the namespace's OperatorGroup needs. Null if they are not known. */
  installModes: string[] | null;
  /** OLM's message, if its last resolution here failed. */
  failure: string | null;
  /** Why some of the namespace's objects could not be read. Null if all were read. */
  unseen: string | null;
  /** The name of an installed CSV that the saved objects lack. */
  unsaved: string | null;
}

export interface OlmObjects {
  subscriptions: Subscription[];
  csvs: ResolverCsv[];
  groups: OperatorGroup[];
  catalogs: ResolverCatalogSource[];
  /** True if `catalogs` is complete. Otherwise a catalog may exist without being listed. */
  allCatalogs: boolean;
  /** True if the objects come from files. A CSV may then exist without being listed. */
  saved: boolean;
  unseen: string | null;
}

const EXCLUSION = 'olm.operatorframework.io/exclude-global-namespace-resolution';
const USUAL_GLOBALS = ['openshift-marketplace', 'olm'];

export function namespacedName({ namespace, name }: { namespace: string; name: string }): string {
  return `${namespace}/${name}`;
}

export function subscribedCatalogOf({ metadata, spec }: Pick<Subscription, 'metadata' | 'spec'>): string {
  return namespacedName({ namespace: spec.sourceNamespace || metadata.namespace, name: spec.source });
}

/** The namespaces that have a Subscription to the catalog. */
export function tenantsOf(catalog: string, objects: OlmObjects): Tenant[] {
  const csvs = byNamespace(objects.csvs.filter(({ isCopy }) => !isCopy));
  const groups = byNamespace(objects.groups);
  const catalogs = byNamespace(objects.catalogs);
  return [...byNamespace(objects.subscriptions)]
    .filter(([, subscriptions]) => subscriptions.some((one) => subscribedCatalogOf(one) === catalog))
    .map(([namespace, subscriptions]) => {
      const here = { ...objects, subscriptions, csvs: csvs.get(namespace) ?? [], groups: groups.get(namespace) ?? [] };
      return {
        namespace,
        ...operatorsOf(here),
        catalogs: visibleCatalogs(namespace, here, catalogs),
        installModes: modesNeeded(namespace, here.groups),
      };
    });
}

function byNamespace<T extends { metadata: { namespace: string } }>(items: T[]): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) append(groups, item.metadata.namespace, item);
  return groups;
}

function operatorsOf({
  subscriptions,
  csvs,
  groups,
  saved,
  unseen,
}: OlmObjects): Omit<Tenant, 'namespace' | 'catalogs' | 'installModes'> {
  const byName = new Map(csvs.map((csv) => [csv.metadata.name, csv]));
  const successors = new Map(csvs.map((csv) => [csv.replaces, csv]));
  const failsForward = groups.some(({ spec }) => spec.upgradeStrategy === 'TechPreviewUnsafeFailForward');
  const manual = subscriptions.findLast(({ spec }) => spec.installPlanApproval === 'Manual');
  // OLM takes the new CSV for the installed one as soon as it exists.
  const installedOf = ({ status }: Subscription): ResolverCsv | undefined =>
    byName.get(status.currentCSV) ?? byName.get(status.installedCSV);
  const owned = new Set(subscriptions.map(installedOf));

  const stalls = groups.length > 1 ? ['its namespace has several OperatorGroups'] : [];
  const freestanding: Offer[] = [];
  for (const csv of csvs.filter((one) => !owned.has(one))) {
    const next = successors.get(csv.metadata.name);
    if (!next) freestanding.push(csv.offer);
    else if (next.phase === 'Succeeded' || (failsForward && (next.hasFailed || next.phase === 'Replacing'))) continue;
    else {
      const upgrade = `the upgrade to ${next.metadata.name} ${next.hasFailed ? 'has failed' : 'has not ended'}`;
      stalls.push(`${upgrade}, and OLM makes no other in the namespace while ${csv.metadata.name} is Replacing`);
    }
  }

  const subscribers = subscriptions.map((subscription): Subscriber => {
    const { metadata, spec } = subscription;
    const offer = installedOf(subscription)?.offer;
    const planFailed = !failsForward && conditionOf(subscription, 'InstallPlanFailed') !== undefined;
    return {
      name: metadata.name,
      package: spec.name,
      channel: spec.channel,
      catalog: subscribedCatalogOf(subscription),
      startingCSV: spec.startingCSV || null,
      installed: offer ? { ...offer, package: offer.package || spec.name } : null,
      manualBecauseOf: spec.installPlanApproval === 'Manual' ? metadata.name : (manual?.metadata.name ?? null),
      stall: stalls[0] ?? (planFailed ? 'its InstallPlan has failed, and OLM makes no other for it' : null),
    };
  });
  const failure = subscriptions.map((one) => conditionOf(one, 'ResolutionFailed')).find((text) => text !== undefined);
  const unsaved = saved ? subscriptions.find((one) => one.status.installedCSV && !installedOf(one)) : undefined;
  return {
    subscribers,
    freestanding,
    failure: failure === undefined ? null : oneLine(failure, 200),
    unseen,
    unsaved: unsaved?.status.installedCSV ?? null,
  };
}

function conditionOf({ status }: Subscription, type: string): string | undefined {
  return status.conditions.find((condition) => condition.type === type && condition.status === 'True')?.message;
}

/**
 * Lists the catalogs that a namespace can see: its own, and those of the global namespace. Only a flag of OLM's names
 * the global namespace, so it is inferred from the Subscriptions.
 */
function visibleCatalogs(
  namespace: string,
  { subscriptions, groups, allCatalogs }: OlmObjects,
  catalogs: Map<string, ResolverCatalogSource[]>,
): string[] {
  const named = subscriptions.flatMap(({ status }) => status.catalogHealth.map((one) => one.catalogSourceRef));
  const asked = subscriptions.map(({ spec }) => ({ namespace: spec.sourceNamespace || namespace, name: spec.source }));
  const guesses = named.length > 0 ? [] : USUAL_GLOBALS.filter((one) => catalogs.has(one));
  const elsewhere = [...named, ...asked].map((one) => one.namespace).filter((one) => one !== namespace);
  const excluded = groups.some(({ metadata }) => metadata.annotations[EXCLUSION] === 'true');
  // If OLM's status names no other namespace, treat every `sourceNamespace` of the Subscriptions as global.
  const globals = named.some((one) => one.namespace !== namespace) ? elsewhere.slice(0, 1) : elsewhere;
  const homes = new Set([namespace, ...(excluded ? [] : globals.length > 0 ? globals : guesses.slice(0, 1))]);

  const listed = [...homes].flatMap((home) => catalogs.get(home) ?? []);
  const priorities = new Map(listed.map(({ metadata, spec }) => [namespacedName(metadata), spec.priority ?? 0]));
  const priority = (one: { namespace: string; name: string }): number => priorities.get(namespacedName(one)) ?? 0;
  const isLocal = (one: { namespace: string }): number => Number(one.namespace === namespace);
  const all = [...listed.map(({ metadata }) => metadata), ...(allCatalogs ? [] : [...named, ...asked])]
    .filter((one) => homes.has(one.namespace))
    .sort((a, b) => priority(b) - priority(a) || isLocal(b) - isLocal(a) || (a.name < b.name ? -1 : 1));
  return [...new Set(all.map(namespacedName))];
}

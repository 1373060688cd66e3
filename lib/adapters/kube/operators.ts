import { hasCode, type PollerError } from '../../base/errors.ts';
import { ObjectSnapshot } from '../../domain/diagnosis/snapshot.ts';
import { extensionsIn } from '../../domain/health/extension.ts';
import { needsDetail, type Operator } from '../../domain/health/operator.ts';
import { operatorsIn } from '../../domain/health/subscription.ts';
import type { Subscription } from '../../domain/olm/subscription.ts';
import type { KubeApi } from './api.ts';
import { listOriginalCsvs } from './csvs.ts';
import { installedOlms, listOf, noOlm, OF_EXTENSIONS } from './installs.ts';
import { readDetails } from './operator-details.ts';

/**
 * Reads the CSVs and judges the operators. The CSVs are read after the Subscriptions, so that no CSV is staler than the
 * Subscription that names it.
 */
async function withCsvs(
  api: KubeApi,
  subscriptions: Subscription[],
  now: number,
  namespace?: string,
  { wantsDetail, exact }: Scrutiny = {},
): Promise<Operator[]> {
  if (subscriptions.length === 0) return [];
  const csvs = await listOriginalCsvs(api, subscriptions, namespace, { exact });
  const snapshot = new ObjectSnapshot([...subscriptions, ...csvs], { now, covers: () => true });
  return judged(api, operatorsIn, snapshot, wantsDetail);
}

/** How closely to look at operators with which nothing seems wrong. */
export interface Scrutiny {
  /** Chooses the operators whose pods and InstallPlans are read. */
  wantsDetail?: (operator: Operator) => boolean;
  /** If true, every change of a CSV is noticed at once, and not only a change of its phase. */
  exact?: boolean;
}

/** Judges the operators. If some need a closer look, reads their pods and InstallPlans, and judges again. */
async function judged(
  api: KubeApi,
  judge: typeof operatorsIn,
  snapshot: ObjectSnapshot,
  wantsDetail: Scrutiny['wantsDetail'],
): Promise<Operator[]> {
  const operators = judge(snapshot);
  const chosen = operators.filter((one) => needsDetail(one, snapshot.now) || wantsDetail?.(one));
  return chosen.length === 0 ? operators : judge(snapshot, await readDetails(api, chosen));
}

/** Lists the operator of every Subscription. This takes two list requests if all the operators are plainly healthy. */
export async function listSubscribed(api: KubeApi, now: number, scrutiny?: Scrutiny): Promise<Operator[]> {
  return withCsvs(api, await listOf(api, 'Subscription'), now, undefined, scrutiny);
}

/** The operators of one namespace's Subscriptions. */
export async function listSubscribedIn(api: KubeApi, namespace: string, now: number): Promise<Operator[]> {
  return withCsvs(api, await listOf(api, 'Subscription', namespace), now, namespace, { exact: true });
}

/**
 * Lists the operators of one package. The other Subscriptions in their namespaces are read too, because one Manual
 * Subscription makes the whole namespace need approval.
 */
export async function listSubscriptionsOf(
  api: KubeApi,
  packageName: string,
  namespace: string | undefined,
  now: number,
): Promise<Operator[]> {
  const all = await listOf(api, 'Subscription', namespace);
  const homes = new Set(all.filter(({ spec }) => spec.name === packageName).map(({ metadata }) => metadata.namespace));
  const beside = all.filter(({ metadata }) => homes.has(metadata.namespace));
  const operators = await withCsvs(api, beside, now, homes.size === 1 ? [...homes][0] : namespace);
  return operators.filter((one) => one.package === packageName);
}

/**
 * Lists the operator of every ClusterExtension, or of those that install into `namespace`. This takes three list
 * requests if all the operators are plainly healthy.
 */
export async function listExtensions(
  api: KubeApi,
  now: number,
  { wantsDetail }: Scrutiny = {},
  namespace?: string,
): Promise<Operator[]> {
  const extensions = (await listOf(api, 'ClusterExtension')).filter(
    ({ spec }) => !namespace || spec.namespace === namespace,
  );
  if (extensions.length === 0) return [];
  const others = await Promise.all([
    listOf(api, 'ClusterCatalog'),
    listOf(api, 'Deployment', namespace, OF_EXTENSIONS),
  ]);
  const snapshot = new ObjectSnapshot([...extensions, ...others.flat()], { now, covers: () => true });
  return judged(api, extensionsIn, snapshot, wantsDetail);
}

/**
 * Lists the operators of both OLM v0 and OLM v1. An account may be meant for only one of the two, so a refusal by the
 * other is only a warning.
 */
export async function listOperators(
  api: KubeApi,
  now: number,
  namespace: string | undefined,
  warn: (message: string) => void,
): Promise<Operator[]> {
  const refusals = new Map<string, PollerError>();
  const leftOut =
    (what: string) =>
    (error: unknown): null => {
      if (hasCode(error, 'forbidden')) refusals.set(what, error);
      else if (!hasCode(error, 'not-found')) throw error;
      return null;
    };
  const { v0, v1 } = await installedOlms(api);
  const subscriptions = v0 ? await listOf(api, 'Subscription', namespace).catch(leftOut('Subscriptions')) : null;
  const extensions = v1
    ? await listExtensions(api, now, undefined, namespace).catch(leftOut('ClusterExtensions'))
    : null;
  if (!subscriptions && !extensions) throw [...refusals.values()][0] ?? noOlm('Subscription');
  for (const [what, { message }] of refusals) warn(`${what} are left out: ${message}`);
  return [...(await withCsvs(api, subscriptions ?? [], now, namespace)), ...(extensions ?? [])];
}

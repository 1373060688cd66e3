import type { EmbeddedCluster } from './cluster/server.ts';
import { type Condition, type KubeObject, timestamp } from './objects.ts';
import {
  type BundleStep,
  type ChannelLookup,
  resolveStep,
  type StandInCsv,
  type StandInSubscription,
} from './plan-steps.ts';

interface Plan extends KubeObject {
  spec: { approved: boolean; generation: number };
  status?: { phase: string };
}

/** A namespace whose Subscriptions OLM resolves together. */
export interface PlannedNamespace {
  cluster: EmbeddedCluster;
  namespace: string;
  offers: ChannelLookup;
  /** What each plan installs, by its uid. */
  steps: Map<string | undefined, BundleStep[]>;
  install(step: BundleStep, at: string): Promise<void>;
}

const API_VERSION = 'operators.coreos.com/v1alpha1';
const GENERATED_BY = 'olm.generated-by';
const PLANS_KEPT = 5;

/** One sweep of OLM's catalog operator: it carries out approved plans, updates Subscriptions, and makes the next plan. */
export async function sweepPlans(place: PlannedNamespace, now: number): Promise<void> {
  const { cluster, namespace } = place;
  const at = timestamp(now);
  for (const plan of plansIn(place))
    if (plan.spec.approved && plan.status?.phase !== 'Complete') await carryOut(place, plan, at);
  for (const one of subscriptionsIn(place)) await follow(place, one, at);
  await resolve(place, at);
  for (const plan of plansIn(place).slice(0, -PLANS_KEPT))
    await cluster.request('DELETE', pathOf(namespace, 'installplans', plan));
}

/** As in OLM, nothing checks that the plan is the newest, or that a catalog still has its bundles. */
async function carryOut(place: PlannedNamespace, plan: Plan, at: string): Promise<void> {
  const { cluster, namespace } = place;
  const steps = place.steps.get(plan.metadata.uid);
  if (!steps) return;
  for (const step of steps) {
    if (!cluster.get('clusterserviceversions', namespace, step.csv)) await place.install(step, at);
    if (!step.dependency || subscriptionsIn(place).some(({ spec }) => spec.name === step.name)) continue;
    const { name: source, namespace: sourceNamespace } = step.catalog;
    const name = `${step.name}-stable-${source}-${sourceNamespace}`;
    const created = cluster.create('subscriptions', {
      metadata: { namespace, name, annotations: { [GENERATED_BY]: plan.metadata.name } },
      spec: {
        ...{ name: step.name, channel: 'stable', source, sourceNamespace },
        ...{ installPlanApproval: 'Automatic', startingCSV: step.csv },
      },
    });
    await setStatus(place, 'subscriptions', created, awaiting(plan, step, at));
  }
  await setStatus(place, 'installplans', plan, {
    phase: 'Complete',
    startTime: at,
    conditions: [{ type: 'Installed', status: 'True', lastTransitionTime: at, lastUpdateTime: at }],
    plan: steps.map((step) => stepOf(step, 'Created')),
  });
}

/** Brings a Subscription's status in line with its CSV, and with the plan that it refers to. */
async function follow(place: PlannedNamespace, subscription: StandInSubscription, at: string): Promise<void> {
  const { cluster, namespace } = place;
  const { currentCSV, installPlanRef, state: before } = subscription.status ?? {};
  const arrived = currentCSV && cluster.get('clusterserviceversions', namespace, currentCSV);
  const state = currentCSV ? (arrived ? 'AtLatestKnown' : 'UpgradePending') : before;
  const plan = installPlanRef && cluster.get<Plan>('installplans', namespace, installPlanRef.name);
  const gone = installPlanRef && !plan;
  const cleared = gone && state === 'UpgradePending';
  await setStatus(place, 'subscriptions', subscription, {
    ...(state !== before && { state, lastUpdated: at }),
    ...(arrived && { installedCSV: currentCSV }),
    ...(cleared && { installPlanRef: null, installplan: null, currentCSV: null, state: null, lastUpdated: at }),
    conditions: conditionsWith(subscription, at, {
      InstallPlanPending: plan?.status && plan.status.phase !== 'Complete' ? { reason: plan.status.phase } : null,
      InstallPlanMissing: gone && !cleared ? { reason: 'ReferencedInstallPlanNotFound' } : null,
    }),
  });
}

async function resolve(place: PlannedNamespace, at: string): Promise<void> {
  const { cluster, namespace } = place;
  const subscriptions = subscriptionsIn(place);
  if (subscriptions.every(({ status }) => status?.installPlanRef && status.state === 'UpgradePending')) return;
  const result = resolveStep(
    subscriptions,
    cluster.list<StandInCsv>('clusterserviceversions', namespace),
    place.offers,
  );
  if (!result) return;
  const failure = 'failure' in result ? { reason: 'ConstraintsNotSatisfiable', message: result.failure } : null;
  for (const one of subscriptions)
    await setStatus(place, 'subscriptions', one, {
      conditions: conditionsWith(one, at, { ResolutionFailed: failure }),
    });
  if ('failure' in result) return;

  // A Subscription that already expects its step keeps its reference to the older plan.
  const moved = subscriptionsIn(place).flatMap((one) =>
    result.steps
      .filter(({ name, csv }) => name === one.spec.name && csv !== one.status?.currentCSV)
      .map((step) => ({ one, step })),
  );
  if (moved.length === 0) return;
  const plan = await createPlan(place, result.steps);
  const InstallPlanPending = { reason: plan.spec.approved ? 'Installing' : 'RequiresApproval' };
  for (const { one, step } of moved) {
    const conditions = conditionsWith(one, at, { InstallPlanPending, InstallPlanMissing: null });
    await setStatus(place, 'subscriptions', one, { ...awaiting(plan, step, at), conditions });
  }
}

async function createPlan(place: PlannedNamespace, steps: BundleStep[]): Promise<Plan> {
  const subscriptions = subscriptionsIn(place);
  const manual = subscriptions.some(({ spec }) => spec.installPlanApproval === 'Manual');
  const generations = [
    ...subscriptions.map(({ status }) => status?.installPlanGeneration ?? 0),
    ...plansIn(place).map(({ spec }) => spec.generation),
  ];
  const ownerReferences = subscriptions.map(({ metadata: { name, uid = '' } }) => ({
    ...{ apiVersion: API_VERSION, kind: 'Subscription', name, uid },
    ...{ controller: false, blockOwnerDeletion: false },
  }));
  const plan = place.cluster.create('installplans', {
    metadata: { namespace: place.namespace, generateName: 'install-', ownerReferences },
    spec: {
      approval: manual ? 'Manual' : 'Automatic',
      approved: !manual,
      generation: Math.max(...generations) + 1,
      clusterServiceVersionNames: steps.map(({ csv }) => csv),
    },
  }) as Plan;
  place.steps.set(plan.metadata.uid, steps);
  await setStatus(place, 'installplans', plan, {
    phase: manual ? 'RequiresApproval' : 'Installing',
    catalogSources: [...new Set(steps.map(({ catalog }) => catalog.name))],
    plan: steps.map((step) => stepOf(step, 'Unknown')),
    bundleLookups: steps.map(({ csv, image, replaces, catalog, properties }) => ({
      identifier: csv,
      path: image ?? '',
      replaces,
      properties: JSON.stringify({ properties }),
      catalogSourceRef: catalog,
    })),
  });
  return plan;
}

function stepOf({ csv, catalog }: BundleStep, status: string): object {
  const kind = { group: 'operators.coreos.com', version: 'v1alpha1', kind: 'ClusterServiceVersion' };
  const resource = { ...kind, name: csv, sourceName: catalog.name, sourceNamespace: catalog.namespace };
  return { resolving: csv, resource, status };
}

/** The status of a Subscription that expects this step of this plan. */
function awaiting({ metadata: { namespace, name, uid }, spec }: Plan, { csv }: BundleStep, at: string): object {
  const target = { apiVersion: API_VERSION, kind: 'InstallPlan', name };
  return {
    state: 'UpgradePending',
    currentCSV: csv,
    installPlanRef: { ...target, namespace, uid },
    installplan: { ...target, uuid: uid },
    installPlanGeneration: spec.generation,
    lastUpdated: at,
  };
}

/**
 * Returns a Subscription's conditions with these changes. Null removes a condition. A condition that stays keeps its
 * lastTransitionTime.
 */
function conditionsWith(
  { status }: StandInSubscription,
  at: string,
  changes: Record<string, { reason: string; message?: string } | null>,
): Condition[] {
  const before = status?.conditions ?? [];
  const kept = before.flatMap((one) => (changes[one.type] === null ? [] : { ...one, ...changes[one.type] }));
  const added = Object.entries(changes).flatMap(([type, why]): Condition[] =>
    why && !before.some((one) => one.type === type) ? [{ type, status: 'True', ...why, lastTransitionTime: at }] : [],
  );
  return [...kept, ...added];
}

function subscriptionsIn({ cluster, namespace }: PlannedNamespace): StandInSubscription[] {
  return cluster.list<StandInSubscription>('subscriptions', namespace);
}

function plansIn({ cluster, namespace }: PlannedNamespace): Plan[] {
  return cluster.list<Plan>('installplans', namespace).sort((a, b) => a.spec.generation - b.spec.generation);
}

function pathOf(namespace: string, plural: string, { metadata }: KubeObject): string {
  return `/apis/${API_VERSION}/namespaces/${namespace}/${plural}/${metadata.name}`;
}

function setStatus(place: PlannedNamespace, plural: string, object: KubeObject, status: object): Promise<unknown> {
  return place.cluster.request('PATCH', `${pathOf(place.namespace, plural, object)}/status`, { status });
}

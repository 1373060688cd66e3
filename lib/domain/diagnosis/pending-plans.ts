import { type PlanOutline, whyStale } from '../approval/stale.ts';
import { type InstallPlan, isUnapproved, type PlannedCsv, plannedCsvs } from '../olm/install-plan.ts';
import type { Subscription } from '../olm/subscription.ts';
import { subscribedCatalogOf } from '../resolution/tenant.ts';
import { conditionOf } from './objects.ts';
import { offerFrom, offersCsv } from './offers.ts';
import { planNameOf } from './rules/plans.ts';
import { BRIEF, type ObjectSnapshot } from './snapshot.ts';

export interface PendingCsv extends PlannedCsv {
  /** Undefined if the CSV is a new dependency, or if the files leave its Subscription out. */
  subscription: Subscription | undefined;
  /** Whether the CSV's catalog still offers the CSV. Undefined if that is not known. */
  offered: boolean | undefined;
}

/** An InstallPlan that awaits approval. */
export interface PendingPlan extends PlanOutline {
  namespace: string;
  /** The InstallPlan itself or, if the files leave the plan out, a Subscription that reports the plan. */
  subject: InstallPlan | Subscription;
  bundles: PendingCsv[];
  /** The Subscriptions that refer to the plan, and don't have their CSV yet. */
  waiting: Subscription[];
  /** Why the plan must not be approved, as a clause. Null if the plan is not known to be stale. */
  stale: string | null;
  /** True if OLM has only just made the plan, and no Subscription refers to it yet. */
  justMade: boolean;
}

type Unjudged = Omit<PendingPlan, 'stale' | 'justMade'>;

const stillWaits = ({ status }: Subscription): boolean => status.state !== 'AtLatestKnown';

/**
 * The CSV that the Subscription's status shows to be installed. If a CSV was deleted and waits to be installed again,
 * installedCSV still names it, and equals currentCSV.
 */
function installedBy({ status: { state, currentCSV, installedCSV } }: Subscription): string[] {
  if (state === 'AtLatestKnown') return [currentCSV];
  return installedCSV === currentCSV ? [] : [installedCSV];
}

export function pendingPlansIn(snapshot: ObjectSnapshot, namespace: string): PendingPlan[] {
  const subscriptions = snapshot.all('Subscription', namespace);
  const atHand = snapshot.all('InstallPlan', namespace);
  const pending = [
    ...atHand.filter(isUnapproved).map((plan) => seen(snapshot, plan)),
    ...reported(snapshot, namespace),
  ];
  if (pending.length === 0) return [];

  const plans = [
    ...atHand.map(({ metadata, spec }) => ({ name: metadata.name, generation: spec.generation ?? 0, bundles: [] })),
    ...subscriptions
      .filter((one) => isLeftOut(snapshot, one))
      .map((one) => ({ name: planNameOf(one), generation: one.status.installPlanGeneration ?? 0, bundles: [] })),
  ];
  const installed = [
    ...snapshot.all('ClusterServiceVersion', namespace).map(({ metadata }) => metadata.name),
    ...(snapshot.covers('ClusterServiceVersion', namespace) ? [] : subscriptions.flatMap(installedBy)),
  ];
  return pending.map((plan) => {
    const { subject, generation } = plan;
    const referred = knowsSubscriptions(snapshot, subject) ? subscriptions.map(planNameOf) : null;
    // Without its generation, a plan can't be compared with the other plans.
    const others = generation > 0 ? plans.filter(({ name }) => name !== plan.name) : [];
    const found = whyStale(plan, { plans: others, referred, installed });
    const created = subject.metadata.creationTimestamp;
    const justMade = found?.code === 'unreferenced' && created !== '' && !snapshot.hasLasted(created, BRIEF);
    const stale = (justMade ? null : found?.cause) ?? overtaken(plan, atHand, installed) ?? withdrawn(plan);
    return { ...plan, stale, justMade };
  });
}

function seen(snapshot: ObjectSnapshot, plan: InstallPlan): Unjudged {
  const { namespace, name } = plan.metadata;
  return {
    namespace,
    name,
    subject: plan,
    generation: plan.spec.generation ?? 0,
    bundles: plannedCsvs(plan).map((csv) => withOffer(snapshot, namespace, csv)),
    waiting: snapshot.all('Subscription', namespace).filter((one) => planNameOf(one) === name && stillWaits(one)),
  };
}

function isLeftOut(snapshot: ObjectSnapshot, subscription: Subscription): boolean {
  const { namespace } = subscription.metadata;
  return (
    !snapshot.covers('InstallPlan', namespace) && !snapshot.get('InstallPlan', namespace, planNameOf(subscription))
  );
}

/** The plans that are known only from the Subscriptions. Several Subscriptions may share one plan. */
function reported(snapshot: ObjectSnapshot, namespace: string): Unjudged[] {
  const reporting = snapshot
    .all('Subscription', namespace)
    .filter((one) => isLeftOut(snapshot, one) && conditionOf(one, 'InstallPlanPending')?.reason === 'RequiresApproval');
  return [...new Set(reporting.map(planNameOf))].flatMap((name) => {
    const referring = reporting.filter((one) => planNameOf(one) === name);
    const waiting = referring.filter(stillWaits);
    const concerned = waiting.length > 0 ? waiting : referring;
    const bundles = concerned
      .filter(({ status }) => status.currentCSV)
      .map(({ status }) => withOffer(snapshot, namespace, { name: status.currentCSV, catalog: '', replaces: '' }));
    const [subject] = concerned;
    return subject
      ? { namespace, name, subject, generation: subject.status.installPlanGeneration ?? 0, bundles, waiting }
      : [];
  });
}

function withOffer(snapshot: ObjectSnapshot, namespace: string, csv: PlannedCsv): PendingCsv {
  const subscription = snapshot
    .all('Subscription', namespace)
    .find(({ status }) => status.currentCSV === csv.name || (csv.replaces && status.installedCSV === csv.replaces));
  const catalog = csv.catalog || (subscription?.spec.source ? subscribedCatalogOf(subscription) : '');
  const offer = offerFrom(snapshot, catalog);
  return { ...csv, catalog, subscription, offered: offer && offersCsv(offer, csv.name, subscription?.spec.name) };
}

/**
 * Whether all Subscriptions of the plan's namespace are at hand. Each of them is an owner of the plan, so the
 * ownerReferences show whether the files leave one out.
 */
function knowsSubscriptions(snapshot: ObjectSnapshot, { metadata }: InstallPlan | Subscription): boolean {
  const { namespace, ownerReferences } = metadata;
  if (snapshot.covers('Subscription', namespace)) return true;
  return (
    !snapshot.lacks('Subscription', namespace) &&
    ownerReferences.every(({ kind, name }) => kind !== 'Subscription' || snapshot.get('Subscription', namespace, name))
  );
}

/**
 * Says why the plan is stale, if someone has approved an older plan since OLM made this one. This plan then upgrades
 * from a version that no longer runs.
 */
function overtaken(
  { subject, generation, bundles }: Unjudged,
  plans: InstallPlan[],
  installed: string[],
): string | null {
  const made = subject.kind === 'InstallPlan' ? Date.parse(subject.metadata.creationTimestamp) : Number.NaN;
  const isRival = ({ name, replaces }: PlannedCsv): boolean =>
    replaces !== '' && installed.includes(name) && bundles.some((one) => one.replaces === replaces);
  const earlier = plans
    .filter(({ spec }) => spec.approved && (spec.generation ?? 0) < generation)
    .find(
      (one) =>
        one.status.phase === 'RequiresApproval' ||
        Date.parse(one.status.startTime) > made ||
        plannedCsvs(one).some(isRival),
    );
  return earlier ? `the earlier plan ${earlier.metadata.name} was approved after OLM had made this one` : null;
}

function withdrawn({ bundles }: Unjudged): string | null {
  const gone = bundles.find(({ offered }) => offered === false);
  return gone ? `the catalog ${gone.catalog} no longer offers ${gone.name}` : null;
}

import { type DiagnosedCause, objectNameOf, quoteObject, type Rule } from '../finding.ts';
import { askFor, WAIT_TO_SUBSCRIBE } from '../next-steps.ts';
import { conditionOf, type Of } from '../objects.ts';
import { FAILURES, OTHER_FAILURE, otherFailure, type PlanFailure, stoppedAt } from '../plan-failures.ts';
import type { ObjectSnapshot } from '../snapshot.ts';
import { failedUnpack } from '../unpack-reports.ts';

type Plan = Of<'InstallPlan'>;

export const planNameOf = ({ status }: Of<'Subscription'>): string =>
  status.installPlanRef.name || status.installplan.name;

/**
 * The plans that Subscriptions refer to. OLM keeps up to five plans, and the others no longer matter. If the files hold
 * no Subscription, this is the newest plan.
 */
export function currentPlans(snapshot: ObjectSnapshot, namespace: string): Plan[] {
  const plans = snapshot.all('InstallPlan', namespace);
  const subscriptions = snapshot.all('Subscription', namespace);
  if (subscriptions.length > 0 || snapshot.covers('Subscription', namespace)) {
    return plans.filter(({ metadata }) => subscriptions.map(planNameOf).includes(metadata.name));
  }
  return plans.toSorted((a, b) => (b.spec.generation ?? 0) - (a.spec.generation ?? 0)).slice(0, 1);
}

export function planMessages({ status }: Plan): string[] {
  if (status.phase === 'Complete') return [];
  return [...new Set([...status.conditions.map(({ message }) => message), status.message])].filter(Boolean);
}

/**
 * The Subscription's InstallPlanPending condition, if the files leave the plan out. That condition repeats the
 * unfinished plan's message.
 */
export function pendingPlanOf(
  snapshot: ObjectSnapshot,
  subscription: Of<'Subscription'>,
): ReturnType<typeof conditionOf> {
  const { metadata, status } = subscription;
  const known =
    snapshot.covers('InstallPlan', metadata.namespace) ||
    snapshot.get('InstallPlan', metadata.namespace, planNameOf(subscription));
  return known || status.state === 'AtLatestKnown' ? undefined : conditionOf(subscription, 'InstallPlanPending');
}

function onPlans(
  read: (plan: Plan, snapshot: ObjectSnapshot) => Omit<DiagnosedCause, 'stage' | 'object' | 'blocks'> | undefined,
): Rule {
  return (snapshot) =>
    snapshot.namespacesWith('InstallPlan').flatMap((namespace) =>
      currentPlans(snapshot, namespace).flatMap((plan) => {
        const found = read(plan, snapshot);
        return found ? { stage: 'plan', object: objectNameOf(plan), blocks: [namespace], ...found } : [];
      }),
    );
}

function failedLookup(snapshot: ObjectSnapshot, plan: Plan): PlanFailure | undefined {
  const lookup = plan.status.bundleLookups.find((status) => conditionOf({ status }, 'BundleLookupFailed'));
  const reason = lookup && conditionOf({ status: lookup }, 'BundleLookupFailed')?.reason;
  const [subscription] = snapshot.all('Subscription', plan.metadata.namespace);
  const home = lookup?.catalogSourceRef.namespace || subscription?.spec.sourceNamespace;
  const report = reason ? `Bundle unpacking failed. Reason: ${reason}` : planMessages(plan).join();
  return unpackInPlan(snapshot, report, home ?? '', lookup?.path);
}

function unpackInPlan(snapshot: ObjectSnapshot, report: string, home: string, image?: string): PlanFailure | undefined {
  if (!/bundle unpacking failed/i.test(report)) return undefined;
  const { code, message, remedy, jobAtHand } = failedUnpack(snapshot, report, home, image);
  // A failed Job that is at hand has its own finding. The plan's finding then says only what is left to do.
  return jobAtHand
    ? {
        ...OTHER_FAILURE,
        message: 'The plan failed, because its bundle was not unpacked.',
        remedy: 'Fix the unpack failure and delete the failed Job first, or a new plan fails at once.',
      }
    : { code, message, remedy, needsNewPlan: true };
}

/**
 * Whether no Subscription needs this failed plan any more. A Subscription still refers to the plan after it has been
 * reverted to an earlier version.
 */
function isAbandoned(snapshot: ObjectSnapshot, { metadata, spec, status }: Plan): boolean {
  const isElsewhere = ({ status: { state, currentCSV } }: Of<'Subscription'>): boolean =>
    state === 'AtLatestKnown' && !spec.clusterServiceVersionNames.includes(currentCSV);
  const subscriptions = snapshot.all('Subscription', metadata.namespace);
  return status.phase === 'Failed' && subscriptions.length > 0 && subscriptions.every(isElsewhere);
}

const failingPlan = onPlans((plan, snapshot) => {
  if (isAbandoned(snapshot, plan)) return undefined;
  const { phase, plan: steps, bundleLookups } = plan.status;
  const messages = planMessages(plan);
  const unsupported = steps.filter(({ status }) => status === 'UnsupportedResource');
  const known = FAILURES.find(
    ({ code, pattern }) =>
      messages.some((message) => pattern.test(message)) || (code === 'unsupported-resource' && unsupported.length > 0),
  );
  // Before v0.25, OLM unpacked bundles as a step of the plan.
  const lookups = bundleLookups.flatMap(({ conditions }) => conditions).filter(({ status }) => status === 'True');
  const failure: PlanFailure | undefined =
    known ??
    (phase === 'Failed'
      ? (failedLookup(snapshot, plan) ?? otherFailure(snapshot, plan.metadata, messages.join()))
      : undefined);
  if (!failure) return undefined;
  // OLM retries a step for a minute before it fails the plan. It retries a forbidden step for ever.
  const retrying = phase === 'Installing' && failure.code === 'unsupported-resource' && unsupported.length === 0;
  return {
    code: failure.code,
    severity: retrying ? 'warning' : 'error',
    message: failure.message,
    evidence: [
      ...messages.map((message) => quoteObject(plan, phase, message)),
      ...unsupported.map(({ resource }) =>
        quoteObject(plan, 'UnsupportedResource', `${resource.kind} ${resource.name}`),
      ),
      ...(failure.code === 'unsupported-resource' && unsupported.length === 0 ? stoppedAt(plan) : []),
      ...lookups.map(({ type, message }) => quoteObject(plan, type, message)),
    ],
    remedy: retrying
      ? 'OLM is trying again, and the API may be about to appear. Run doctor again in a minute.'
      : failure.remedy,
    resumes: failure.resumes,
    needsNewPlan: !retrying && failure.needsNewPlan,
  };
});

/** Diagnoses a plan from its Subscription's conditions, if the plan is gone or the files leave it out. */
const lostPlan: Rule = (snapshot) =>
  snapshot.all('Subscription').flatMap((subscription) => {
    const { metadata, status } = subscription;
    const name = planNameOf(subscription);
    // An installed operator no longer needs its plan.
    const installed = status.state === 'AtLatestKnown';
    // A plan creates the CSV first, so a Subscription can say AtLatestKnown although its plan failed later. Only the
    // CSV shows whether that failure still matters.
    const unsettled =
      installed &&
      conditionOf(subscription, 'InstallPlanFailed') &&
      snapshot.lacks('ClusterServiceVersion', metadata.namespace);
    if ((installed && !unsettled) || snapshot.get('InstallPlan', metadata.namespace, name)) return [];
    const missing = !installed && conditionOf(subscription, 'InstallPlanMissing');
    const pending = pendingPlanOf(snapshot, subscription);
    const condition = missing || conditionOf(subscription, 'InstallPlanFailed') || pending;
    if (!condition) return [];
    const known = missing ? undefined : FAILURES.find(({ pattern }) => pattern.test(condition.message));
    // An error in a plan that has not failed may clear, because OLM retries the step. Only a forbidden step is reported
    // now, because OLM retries that for ever and never fails the plan.
    if (condition === pending && known?.code !== 'service-account-forbidden') return [];
    const { code, message, remedy, needsNewPlan }: PlanFailure = missing
      ? {
          code: 'plan-missing',
          message: `The InstallPlan ${name} was deleted before it finished, and OLM makes no other plan.`,
          remedy: `Delete the Subscription and create it again. ${WAIT_TO_SUBSCRIBE}`,
        }
      : (known ??
        unpackInPlan(snapshot, condition.message, subscription.spec.sourceNamespace) ??
        otherFailure(snapshot, { namespace: metadata.namespace, name }, condition.message));
    return {
      stage: 'plan',
      severity: unsettled ? 'warning' : 'error',
      object: objectNameOf(subscription),
      blocks: [metadata.namespace],
      code,
      message,
      evidence: [quoteObject(subscription, condition.type, condition.reason, condition.message)],
      remedy: unsettled
        ? `If the Subscription's CSV has Succeeded, this failure no longer matters. ${askFor(snapshot, [[metadata.namespace, ['ClusterServiceVersion', 'InstallPlan', 'OperatorGroup']]])}`
        : remedy,
      needsNewPlan: !unsettled && needsNewPlan,
    };
  });

export const PLAN_RULES = [failingPlan, lostPlan];

import { isUnseen, rolloutOf } from './extensions.ts';
import { type DiagnosedCause, objectNameOf, quoteObject, type Severity } from './finding.ts';
import { askFor, type WantedKinds, WORKLOAD } from './next-steps.ts';
import { type AnyObject, conditionOf, type Kind, type Of } from './objects.ts';
import { isDeleted, UNREFERENCED } from './rules/resolution.ts';
import type { ObjectSnapshot } from './snapshot.ts';
import type { Symptom } from './symptoms.ts';

const FURTHER: Partial<Record<Kind, string>> = {
  Subscription: "the namespace's OperatorGroup, and the catalog operator's log",
  ClusterServiceVersion: "the CSV's Deployment, ReplicaSets, Pods and Events",
  ClusterExtension: "operator-controller's pod and its log",
  Deployment: "the Deployment's ReplicaSets, Pods and Events",
};

function wantedFor(subject: AnyObject): WantedKinds[] {
  const { namespace } = subject.metadata;
  if (subject.kind === 'ClusterExtension')
    return rolloutOf(subject) || conditionOf(subject, 'Available', 'False') ? [[subject.spec.namespace, WORKLOAD]] : [];
  if (subject.kind === 'InstallPlan') return [[namespace, ['Subscription', 'OperatorGroup', 'ClusterServiceVersion']]];
  if (subject.kind !== 'Subscription') return [[namespace, WORKLOAD]];
  return [
    [namespace, ['OperatorGroup', 'InstallPlan', 'ClusterServiceVersion', ...WORKLOAD]],
    [subject.spec.sourceNamespace, ['CatalogSource', 'Job', 'Pod', 'Event']],
  ];
}

/** The likeliest cause, as far as the Subscription alone shows one. */
function suspicion(
  snapshot: ObjectSnapshot,
  subscription: Of<'Subscription'>,
  condition: Symptom['condition'],
): string | undefined {
  const { metadata, status } = subscription;
  const [, csv] = [...(condition?.message ?? '').matchAll(UNREFERENCED)][0] ?? [];
  if (csv && !isDeleted(snapshot, metadata.namespace, csv)) {
    // Files can't show that a CSV is gone: an empty list and a list that was left out look the same.
    const ifGone = snapshot.get('ClusterServiceVersion', metadata.namespace, csv)
      ? ''
      : ' If the CSV has been deleted already, make OLM resolve again by changing the Subscription, for example with a new annotation.';
    return `The CSV ${csv} is in the way. That CSV is either left over from an earlier install, or the working version of an operator whose upgrade is stuck. Don't delete the CSV on this message alone.${ifGone}`;
  }
  if (condition?.type === 'BundleUnpacking') return 'OLM still waits for the Job that unpacks the bundle.';
  if (condition?.type === 'InstallPlanPending') return 'The InstallPlan has not finished.';
  if (status.state || condition) return undefined;
  if (!status.lastUpdated && status.conditions.length === 0) {
    return "The Subscription has no status, so OLM's catalog operator may not be running.";
  }
  const twin = snapshot
    .all('Subscription', metadata.namespace)
    .find((other) => other.metadata.name !== metadata.name && other.spec.name === subscription.spec.name);
  if (twin)
    return `The Subscription ${twin.metadata.name} asks for the same package, and a namespace can have only one.`;
  return snapshot.lacks('OperatorGroup', metadata.namespace)
    ? 'OLM has seen the Subscription, but has neither resolved it nor given an error. Most often, the namespace has no OperatorGroup, or several.'
    : undefined;
}

/** Quotes the CSV's last failure, if OLM is retrying the CSV and it has not Succeeded since. */
function earlierFailure(subject: AnyObject): string[] {
  if (subject.kind !== 'ClusterServiceVersion' || ['Failed', 'Succeeded'].includes(subject.status.phase)) return [];
  const last = subject.status.conditions.findLast(({ phase }) => phase === 'Failed' || phase === 'Succeeded');
  return last?.phase === 'Failed' ? [quoteObject(subject, 'earlier', last.phase, last.reason, last.message)] : [];
}

function suspicionOf(
  snapshot: ObjectSnapshot,
  subject: AnyObject,
  condition: Symptom['condition'],
): string | undefined {
  if (subject.kind === 'Subscription') return suspicion(snapshot, subject, condition);
  if (subject.kind === 'ClusterServiceVersion') {
    if (!subject.status.phase) return "The CSV has no status, so OLM's olm-operator may not be running.";
    if (subject.status.phase === 'Succeeded')
      return 'The operator keeps going down, although its CSV has Succeeded for the moment.';
    if (earlierFailure(subject).length > 0)
      return 'The CSV has failed before and has not run since. OLM retries the CSV, so the present phase hides the failure.';
  }
  if (subject.kind === 'InstallPlan') return 'The plan is over 15 minutes old, and has not finished.';
  if (subject.kind !== 'ClusterExtension') return undefined;
  if (isUnseen(subject))
    return 'operator-controller has not answered the spec, so operator-controller may not be running.';
  return rolloutOf(subject) && 'The rollout does not finish, because the objects of the new revision are not ready.';
}

/** Turns a symptom that no rule explains into a finding, so that doctor is silent only when the install is healthy. */
export function asCause(
  snapshot: ObjectSnapshot,
  { subject, text, condition, extension }: Omit<Symptom, 'comesFrom' | 'alone'>,
  severity: Severity,
): DiagnosedCause {
  const { namespace, name } = subject.metadata;
  const isCsv = subject.kind === 'ClusterServiceVersion';
  const more = askFor(snapshot, wantedFor(subject));
  const suspected = suspicionOf(snapshot, subject, condition);
  return {
    stage: 'other',
    severity,
    object: objectNameOf(subject),
    ...(extension ? { blocks: [], extensions: [extension] } : { blocks: [namespace] }),
    ...(isCsv && { csv: name }),
    evidence: [text, ...earlierFailure(subject)],
    ...(severity === 'info'
      ? {
          code: 'in-progress',
          message: more
            ? `OLM was at work on this ${subject.kind}, and the objects at hand don't show that it is stuck.`
            : `OLM is still at work on this ${subject.kind}.`,
          remedy: more || 'Run doctor again in a few minutes.',
        }
      : {
          code: 'cause-unknown',
          message: suspected ?? `The ${subject.kind} is stuck, and the objects at hand don't show why.`,
          remedy: more || `Look at ${FURTHER[subject.kind]}.`,
        }),
  };
}

export function isUnexplained({ code }: DiagnosedCause): boolean {
  return code === 'cause-unknown' || code === 'in-progress';
}

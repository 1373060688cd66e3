import { type DiagnosedCause, objectNameOf, type Severity, said } from './finding.ts';
import { askFor, type WantedKinds } from './next-steps.ts';
import type { AnyObject, Kind, Of } from './objects.ts';
import { UNREFERENCED } from './rules/resolution.ts';
import type { ObjectSnapshot } from './snapshot.ts';
import type { Symptom } from './symptoms.ts';

const FURTHER: Partial<Record<Kind, string>> = {
  Subscription: "its OperatorGroup, and the catalog operator's log",
  ClusterServiceVersion: 'its Deployment, ReplicaSets, Pods and Events',
  ClusterExtension: "operator-controller's pod and its log",
  Deployment: 'its ReplicaSets, Pods and Events',
};
const WORKLOAD: WantedKinds[1] = ['Deployment', 'ReplicaSet', 'Pod', 'Event'];

function wantedFor(subject: AnyObject): WantedKinds[] {
  const { namespace } = subject.metadata;
  if (subject.kind === 'ClusterExtension') return [];
  if (subject.kind !== 'Subscription') return [[namespace, WORKLOAD]];
  return [
    [namespace, ['OperatorGroup', 'InstallPlan', 'ClusterServiceVersion', ...WORKLOAD]],
    [subject.spec.sourceNamespace, ['CatalogSource', 'Job', 'Pod', 'Event']],
  ];
}

/** The most that a Subscription shows by itself. */
function suspicion(
  snapshot: ObjectSnapshot,
  subscription: Of<'Subscription'>,
  condition: Symptom['condition'],
): string | undefined {
  const { metadata, status } = subscription;
  const [, csv] = [...(condition?.message ?? '').matchAll(UNREFERENCED)][0] ?? [];
  if (csv) {
    return `The CSV ${csv} is in the way. It is either left over from an earlier install, or the working version under a stuck upgrade, so don't delete it on this message alone.`;
  }
  if (condition?.type === 'BundleUnpacking') return 'OLM still waits for the Job that unpacks its bundle.';
  if (condition?.type === 'InstallPlanPending') return 'Its InstallPlan has not finished.';
  if (status.state || condition) return undefined;
  if (!status.lastUpdated && status.conditions.length === 0) {
    return "It has no status, so OLM's catalog operator may not be running.";
  }
  return snapshot.lacks('OperatorGroup', metadata.namespace)
    ? 'OLM has seen it, but neither resolved it nor given an error. Most often, its namespace has no OperatorGroup, or several.'
    : undefined;
}

/** A symptom that no rule explains still gets a finding, so that silence means health. */
export function asCause(
  snapshot: ObjectSnapshot,
  { subject, text, condition, extension }: Symptom,
  severity: Severity,
): DiagnosedCause {
  const { namespace, name } = subject.metadata;
  const isCsv = subject.kind === 'ClusterServiceVersion';
  const more = askFor(snapshot, wantedFor(subject));
  const suspected = subject.kind === 'Subscription' ? suspicion(snapshot, subject, condition) : undefined;
  return {
    stage: 'other',
    severity,
    object: objectNameOf(subject),
    ...(extension ? { blocks: [], extensions: [extension] } : { blocks: [namespace] }),
    ...(isCsv && { csv: name }),
    evidence: [text],
    ...(severity === 'info'
      ? {
          code: 'in-progress',
          message: more
            ? "OLM was at work on it, and the objects at hand don't show that it is stuck."
            : 'OLM is still at work on it.',
          remedy: more || 'Run doctor again in a few minutes.',
        }
      : {
          code: 'cause-unknown',
          message: suspected ?? "It is stuck, and the objects at hand don't show why.",
          remedy: more || `Look at ${FURTHER[subject.kind]}.`,
        }),
  };
}

/** A Subscription looks the same whether its CSV has Succeeded or Failed. */
export function unseenCsvs(snapshot: ObjectSnapshot, causes: DiagnosedCause[]): DiagnosedCause[] {
  const explained = new Set(causes.flatMap(({ blocks, stalePlan }) => (stalePlan === undefined ? blocks : [])));
  return snapshot.all('Subscription').flatMap((subscription) => {
    const { metadata, status } = subscription;
    const { namespace } = metadata;
    if (
      status.state !== 'AtLatestKnown' ||
      explained.has(namespace) ||
      !snapshot.lacks('ClusterServiceVersion', namespace)
    )
      return [];
    return {
      stage: 'other',
      code: 'csv-not-seen',
      severity: 'info',
      object: objectNameOf(subscription),
      blocks: [namespace],
      csv: status.currentCSV,
      message: 'It shows no fault, but says only that its CSV exists, and would say the same if that had failed.',
      evidence: [said(subscription, status.state, status.currentCSV)],
      remedy: askFor(snapshot, [[namespace, ['ClusterServiceVersion', ...WORKLOAD]]]),
    };
  });
}

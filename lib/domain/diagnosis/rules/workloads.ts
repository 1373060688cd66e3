import { extensionOf } from '../extensions.ts';
import { aboutOperator, quoteEvent, quoteObject, type Rule } from '../finding.ts';
import { kubectl, nameOr } from '../next-steps.ts';
import { conditionOf, hasOwner, type Of } from '../objects.ts';
import {
  betweenCrashes,
  firstObstacle,
  OBSTACLES,
  obstacleInEvent,
  type PodObstacle,
  ROOT_IMAGE,
  refusalObstacle,
} from '../obstacle.ts';
import { pullFailureIn } from '../pull-failures.ts';
import type { ObjectSnapshot } from '../snapshot.ts';

/** One Deployment of an operator. Files may hold the CSV, the Deployment, or both. */
interface Workload {
  namespace: string;
  name: string;
  /** The name of the operator's CSV or, in OLM v1, of its ClusterExtension. */
  csv: string;
  extension?: string | undefined;
  deployment: Of<'Deployment'> | undefined;
}

export function unhealthyWorkloads(snapshot: ObjectSnapshot): Workload[] {
  // A ReplicaSet is named after its Deployment, plus a hash.
  const flapping = new Set(
    snapshot
      .all('Pod')
      .filter((pod) => betweenCrashes(snapshot, pod))
      .flatMap(({ metadata }) =>
        metadata.ownerReferences.map(({ name }) => `${metadata.namespace}/${name.replace(/-[^-]+$/, '')}`),
      ),
  );
  const deployed = snapshot.all('Deployment').flatMap((deployment) => {
    const { namespace, name, labels, ownerReferences } = deployment.metadata;
    const extension = extensionOf(deployment);
    const csv =
      extension ?? ownerReferences.find(({ kind }) => kind === 'ClusterServiceVersion')?.name ?? labels['olm.owner'];
    const unhealthy =
      deployment.status.unavailableReplicas ||
      conditionOf(deployment, 'ReplicaFailure') ||
      conditionOf(deployment, 'Available', 'False') ||
      conditionOf(deployment, 'Progressing', 'False') ||
      flapping.has(`${namespace}/${name}`);
    return csv && unhealthy ? { namespace, name, csv, extension, deployment } : [];
  });
  const onlyNamed = snapshot
    .all('ClusterServiceVersion')
    .flatMap(({ metadata: { namespace, name: csv }, spec, status }) => {
      if (['', 'Succeeded', 'Replacing', 'Deleting'].includes(status.phase)) return [];
      if (snapshot.covers('Deployment', namespace)) return [];
      return spec.install.spec.deployments
        .filter(({ name }) => !snapshot.get('Deployment', namespace, name))
        .map(({ name }) => ({ namespace, name, csv, deployment: undefined }));
    });
  return [...deployed, ...onlyNamed];
}

function newestReplicaSet(snapshot: ObjectSnapshot, { namespace, name }: Workload): Of<'ReplicaSet'> | undefined {
  const revision = (set: Of<'ReplicaSet'>): number =>
    Number(set.metadata.annotations['deployment.kubernetes.io/revision'] ?? 0);
  return snapshot
    .all('ReplicaSet', namespace)
    .filter(({ metadata }) =>
      metadata.ownerReferences.some((owner) => owner.kind === 'Deployment' && owner.name === name),
    )
    .sort((a, b) => revision(b) - revision(a))[0];
}

// Finds what keeps the Deployment's pods from running. OLM never reads ReplicaFailure, so the CSV doesn't show that a
// pod was refused.
function obstacleTo(snapshot: ObjectSnapshot, workload: Workload): PodObstacle | undefined {
  const { namespace, name, deployment } = workload;
  const set = newestReplicaSet(snapshot, workload);
  const isItsSet = (other: { kind: string; name: string }): boolean =>
    other.kind === 'ReplicaSet' &&
    (set ? other.name === set.metadata.name : other.name.replace(/-[^-]+$/, '') === name);
  const event = snapshot.warnings(namespace).find(({ reason, about }) => reason === 'FailedCreate' && isItsSet(about));

  const refused = [set, deployment].find((object) => conditionOf(object, 'ReplicaFailure'));
  const failure = conditionOf(refused, 'ReplicaFailure');
  if (refused && failure) {
    return refusalObstacle(failure.message, [
      quoteObject(refused, failure.type, failure.message),
      ...(event ? [quoteEvent(event)] : []),
    ]);
  }

  const pods = snapshot
    .all('Pod', namespace)
    .filter((pod) => (set ? hasOwner(pod, set) : pod.metadata.ownerReferences.some(isItsSet)));
  // Events outlive their cause, so a FailedCreate Event counts only while pods are missing.
  const lacking = set ? (set.status.replicas ?? 0) < (set.spec.replicas ?? 1) : pods.length === 0;
  // Leave out failed pods, because an evicted pod stays beside the pod that replaces it.
  const live = pods.filter(({ status }) => status.phase !== 'Failed');
  return (
    firstObstacle(snapshot, live.length > 0 ? live : pods) ??
    live.flatMap((pod) => betweenCrashes(snapshot, pod) ?? [])[0] ??
    (event && lacking ? obstacleInEvent(event) : undefined)
  );
}

function remedyFor(
  snapshot: ObjectSnapshot,
  { kind, pod }: PodObstacle,
  { namespace, name, extension, deployment }: Workload,
): string {
  const config = extension
    ? "the ClusterExtension's spec.config.inline.deploymentConfig"
    : "the Subscription's spec.config";
  const account = deployment ? deployment.spec.template.spec.serviceAccountName || 'default' : '';
  // Name the failing pod if it is known. During an upgrade, `kubectl logs deployment/NAME` shows the old pod, which
  // works.
  const logs = kubectl(snapshot, namespace, 'logs', pod ? nameOr('POD', pod) : `deployment/${name}`);
  const remedies: Record<PodObstacle['kind'], string> = {
    scc: `Grant an SCC that allows what the pod asks for. Run oc adm policy add-scc-to-user SCC -z ${nameOr('SERVICE_ACCOUNT', account)} -n ${nameOr('NAMESPACE', namespace)}`,
    'pod-security': `Use a version whose pod meets the Pod Security level. Or, if you trust this version, lower the label pod-security.kubernetes.io/enforce on the namespace ${namespace}.`,
    webhook: `Exempt the operator from that policy, or meet the policy through ${config}.`,
    quota: `Raise the quota in ${namespace}, or set ${config}.resources.`,
    refused: "Fix what the API server's refusal names.",
    'image-pull': "Check the pull secret, the mirrors, and that the image exists for the node's architecture.",
    unschedulable: `Add capacity, or set resources, tolerations or nodeSelector in ${config}.`,
    config: 'Create the Secret, ConfigMap or volume that the evidence names.',
    'out-of-memory': `Raise the memory limit in ${config}.resources.`,
    crashed: `Read the pod's log. Run ${logs} --previous`,
    probes: `Read the pod's log. Run ${logs}`,
  };
  return remedies[kind];
}

/** Gives a more exact cause and remedy, where the kubelet's message says more than the kind of obstacle does. */
function explain(
  { kind, evidence }: PodObstacle,
  { extension }: Workload,
): { because: string; remedy?: string | undefined } {
  const words = evidence.join('\n');
  // The workaround edits the CSV, so it doesn't apply to OLM v1. The workaround edits the Deployment too, because OLM
  // v0 doesn't compare a Deployment with its CSV until the Deployment is ready.
  const meanwhile = (change: string): string =>
    extension
      ? ''
      : ` Meanwhile, ${change} in the CSV's spec.install. Then make the same change in the Deployment, because OLM doesn't update a Deployment that has timed out.`;
  if (kind === 'config' && ROOT_IMAGE.test(words)) {
    return {
      because: 'its pod sets runAsNonRoot, and its image runs as root or as a user with no number',
      remedy: `Use a version whose image has a numeric user, such as USER 1001.${meanwhile('set a securityContext.runAsUser that the namespace allows')}`,
    };
  }
  const pull = kind === 'image-pull' ? pullFailureIn(words) : undefined;
  if (!pull) return { because: OBSTACLES[kind] };
  const remedies: Record<string, string> = {
    missing: `Use a version whose images exist, or push or mirror the image that the evidence names.${meanwhile('name another copy of the image')}`,
    auth: "Check the repository's name. If the name is right, add the repository's credentials to the imagePullSecrets of the pod's service account, or to the nodes' pull secret. Then delete the pod.",
    tls: "Give the registry a valid certificate, and make the nodes' container runtime trust its CA.",
    signature: "Sign the image, or fix the nodes' signature policy.",
  };
  return { because: `${OBSTACLES[kind]}: ${pull.because}`, remedy: remedies[pull.kind] };
}

export const blockedOperator: Rule = (snapshot) =>
  unhealthyWorkloads(snapshot).flatMap((workload) => {
    const { namespace, name, csv, extension } = workload;
    const obstacle = obstacleTo(snapshot, workload);
    if (!obstacle) return [];
    const { because, remedy } = explain(obstacle, workload);
    return {
      stage: 'workload',
      code: `operator-${obstacle.kind}`,
      severity: obstacle.passing ? 'warning' : 'error',
      object: { kind: 'Deployment', namespace, name },
      ...(extension ? { blocks: [], extensions: [extension] } : { blocks: [namespace] }),
      csv,
      ...aboutOperator(`${csv} can't run, because ${because}`),
      evidence: obstacle.evidence,
      remedy: remedy ?? remedyFor(snapshot, obstacle, workload),
    };
  });

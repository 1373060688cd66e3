import { SECOND } from '../../base/time.ts';
import { conditionOf, type Of } from '../diagnosis/objects.ts';
import { type Crashes, crashesAssumed, crashesOf } from './crashes.ts';
import type { OperatorPod } from './details.ts';
import { failed, HEALTHY, type OperatorStanding, underWay } from './operator.ts';
import { hasCrashIn, isFailure, MOMENT } from './outage.ts';

type Deployment = Of<'Deployment'>;

/**
 * The status write that completes a rollout may be stamped up to this long after the rollout's Progressing condition.
 */
const SAME_WRITE = 5 * SECOND;

/** The health of one Deployment of a ClusterExtension. Times are milliseconds since the epoch. */
export interface Workload {
  standing: OperatorStanding;
  hasRun: boolean;
  /** Since when the Deployment has been running. Undefined if it is not running now. */
  upSince: number | undefined;
  /** When the Deployment last lost or regained a pod, other than in a rollout. */
  downAt: number | undefined;
  crashedAt: number | undefined;
  /** When the oldest pod of the Deployment's current pod template was created. */
  deployedAt: number | undefined;
}

/**
 * Judges one Deployment of an extension. The extension's own status is not enough, because operator-controller reports
 * Installed once it has applied the objects, whether or not their pods run.
 */
export function judgeWorkload(deployment: Deployment, all: OperatorPod[] | null | undefined, now: number): Workload {
  const { metadata, spec, status } = deployment;
  const name = `Deployment ${metadata.namespace}/${metadata.name}`;
  const progressing = status.conditions.find(({ type }) => type === 'Progressing');
  const progressedAt = timeOf(progressing?.lastUpdateTime);
  const unseen = (status.observedGeneration ?? Number.POSITIVE_INFINITY) < (metadata.generation ?? 0);
  const hasRun = !unseen && status.conditions.length > 0 && (!progressing || isComplete(progressing.reason));
  const pods = unseen ? [] : newestPods(deployment, all ?? [], hasRun ? 0 : (progressedAt ?? 0) - MOMENT);

  const available = status.conditions.find(({ type }) => type === 'Available');
  const changedAt = timeOf(available?.lastTransitionTime);
  const unavailable = available?.status === 'False';
  // With one replica and maxUnavailable 1, a Deployment is Available with no ready pod.
  const down = unavailable || (!status.availableReplicas && Boolean(spec.replicas || status.unavailableReplicas));
  const writes = metadata.managedFields.filter(({ subresource }) => subresource === 'status');
  const writtenAt = latest(writes.map(({ time }) => timeOf(time)));
  const movedAt = latest([changedAt, writtenAt]);
  const downAt = movedAt && progressedAt && movedAt > progressedAt + SAME_WRITE ? movedAt : undefined;
  const lostAt = unavailable ? changedAt : (latest(pods.map((pod) => pod.readinessChangedAt)) ?? writtenAt);
  const crashes =
    all === null ? crashesAssumed(name, hasRun && down && lostAt ? [lostAt] : [], now) : crashesOf(pods, now);

  const standing = ((): OperatorStanding => {
    if (crashes.loop) return failed(crashes.loop.cause);
    if (conditionOf(deployment, 'Progressing', 'False')) return failed(`${name} did not start in time`);
    if (!hasRun) {
      const since = status.conditions.length === 0 ? timeOf(metadata.creationTimestamp) : unseen ? now : progressedAt;
      return underWay(now - (since ?? now), 'starting', `${name} is not ready`);
    }
    if (down) return outageStanding(name, lostAt, crashes, pods.length > 0, now);
    // A Deployment in a crash loop is Available between its crashes, so wait a moment before calling it healthy.
    return now - (changedAt ?? 0) < MOMENT ? { health: 'settling', doing: 'has just started' } : HEALTHY;
  })();
  const ready = pods.filter((pod) => pod.ready).map((pod) => pod.readinessChangedAt);
  const runs = hasRun && !down && spec.replicas !== 0 && standing.health !== 'failed';
  return {
    standing,
    hasRun,
    upSince: runs
      ? (latest([changedAt, progressedAt, ready.length > 0 ? Math.min(...ready) : downAt]) ?? 0)
      : undefined,
    downAt,
    crashedAt: crashes.times.at(-1),
    deployedAt: pods[0]?.createdAt,
  };
}

function isComplete(reason: string): boolean {
  return reason === 'NewReplicaSetAvailable';
}

function outageStanding(
  name: string,
  from: number | undefined,
  crashes: Crashes,
  hasPods: boolean,
  now: number,
): OperatorStanding {
  if (from === undefined) return { health: 'settling', doing: 'is restarting', retrying: true };
  const outage = { from, until: now };
  if (isFailure(outage, crashes)) return failed(`${name} has no ready pod`);
  return { health: 'settling', doing: hasPods && hasCrashIn(outage, crashes) ? 'has crashed' : 'is restarting' };
}

/** The pods of its newest ReplicaSet, oldest first. Those made before `notBefore` are the previous version's. */
function newestPods({ metadata }: Deployment, all: OperatorPod[], notBefore: number): OperatorPod[] {
  const pods = all
    .filter((pod) => !pod.ended && pod.namespace === metadata.namespace && pod.deployment === metadata.name)
    .sort((a, b) => a.createdAt - b.createdAt);
  const newest = [...new Set(pods.map(({ replicaSet }) => replicaSet))].at(-1);
  return pods.filter(({ replicaSet, createdAt }) => replicaSet === newest && createdAt >= notBefore);
}

function timeOf(time: string | undefined): number | undefined {
  return Date.parse(time ?? '') || undefined;
}

export function latest(times: (number | undefined)[]): number | undefined {
  const known = times.filter((time) => time !== undefined);
  return known.length > 0 ? Math.max(...known) : undefined;
}

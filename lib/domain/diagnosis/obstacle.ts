import { MINUTE, SECOND } from '../../base/time.ts';
import { tellingLine, withoutHarmless } from '../olm/container-log.ts';
import { quoteEvent, quoteObject } from './finding.ts';
import { conditionOf, type Of } from './objects.ts';
import type { ObjectSnapshot } from './snapshot.ts';

/** What keeps a pod from running, whether it is a catalog's, an unpack Job's or an operator's. */
export const OBSTACLES = {
  scc: 'no SecurityContextConstraints admit its pod',
  'pod-security': 'Pod Security refuses its pod',
  webhook: 'an admission webhook or policy refuses its pod',
  quota: 'a ResourceQuota or LimitRange refuses its pod',
  refused: 'the API server refuses its pod',
  'image-pull': "its image can't be pulled",
  unschedulable: "its pod can't be scheduled",
  config: "its pod's volumes or configuration can't be set up",
  'out-of-memory': 'its pod runs out of memory',
  crashed: 'its pod crashes',
  probes: 'its pod fails its probes',
} as const;

export interface PodObstacle {
  kind: keyof typeof OBSTACLES;
  evidence: string[];
  /**
   * For a crash, the container's whole termination message. Rules match on it, while the evidence quotes only one line.
   */
  log?: string;
  /** For a crash, the container that exited. `silent` is true if its termination message gives no reason. */
  exit?: { container: string; code: number | null | undefined; silent: boolean };
  /** True if the obstacle has only just begun, and is of a kind that often clears by itself. */
  passing: boolean;
  /** The name of the pod that has the obstacle. */
  pod?: string;
  /** True if the container was running, and the kubelet seems to have stopped it for failing a probe. */
  killedByProbe?: boolean;
}

const REFUSALS: [PodObstacle['kind'], RegExp][] = [
  ['scc', /unable to validate against any security context constraint/],
  ['pod-security', /violates PodSecurity/],
  ['webhook', /admission webhook|failed calling webhook|ValidatingAdmissionPolicy/],
  ['quota', /(exceeded|failed) quota|usage per (Container|Pod) is|limit to request ratio/],
];
const PULL_FAILURE = /ErrImage|ImagePullBackOff|InvalidImageName|Failed to pull image|SignatureValidationFailed/;
export const ROOT_IMAGE = /has runAsNonRoot and image (will run as root|has non-numeric user)/;
/**
 * Only a pod younger than this is examined between its crashes. Later, the kubelet's back-off keeps a crashing pod down
 * nearly all the time.
 */
const LOOP_START = 15 * MINUTE;
const MOUNT_FAILURE = /^Failed(Mount|AttachVolume|CreatePodSandBox)$/;

/**
 * A container that ran for less than this is taken to have exited by itself, because a probe would not kill it so soon.
 */
const PROBE_PATIENCE = 20 * SECOND;

function isFatalProbe({ reason, message }: Of<'Event'>): boolean {
  return reason === 'Unhealthy' && /^(Startup|Liveness) probe/.test(message);
}

/**
 * Whether the exit looks as if the kubelet stopped the container. A failed probe alone doesn't show that, because
 * probes also fail on a program that crashes. Code 2 counts because a Go program that is process 1 exits with it on
 * SIGTERM.
 */
function wasStopped(exit: Of<'Pod'>['status']['containerStatuses'][number]['state']['terminated']): boolean {
  if (!exit) return false;
  const ranBriefly = Date.parse(exit.finishedAt) - Date.parse(exit.startedAt) < PROBE_PATIENCE;
  return [0, 2, 137, 143].includes(exit.exitCode ?? 0) && !ranBriefly && !/panic|fatal/.test(exit.message);
}

/** Classifies the message of a controller that could not create a pod. */
export function refusalObstacle(message: string, evidence: string[]): PodObstacle {
  return { kind: REFUSALS.find(([, pattern]) => pattern.test(message))?.[0] ?? 'refused', evidence, passing: false };
}

/** Reads an obstacle from an Event. The Event is used when the pod is gone, or the files leave the pod out. */
export function obstacleInEvent(event: Of<'Event'>): PodObstacle | undefined {
  const evidence = [quoteEvent(event)];
  if (event.reason === 'FailedCreate') return refusalObstacle(event.message, evidence);
  if (PULL_FAILURE.test(event.message)) return { kind: 'image-pull', evidence, passing: false };
  if (event.reason === 'FailedScheduling') return { kind: 'unschedulable', evidence, passing: false };
  return MOUNT_FAILURE.test(event.reason) ? { kind: 'config', evidence, passing: false } : undefined;
}

export function obstacleOf(snapshot: ObjectSnapshot, pod: Of<'Pod'>): PodObstacle | undefined {
  const { status, metadata } = pod;
  if (conditionOf(pod, 'Ready') || status.phase === 'Succeeded' || metadata.deletionTimestamp) return undefined;
  const young = snapshot.isBrief(conditionOf(pod, 'Ready', 'False')?.lastTransitionTime || metadata.creationTimestamp);
  const unscheduled = conditionOf(pod, 'PodScheduled', 'False');
  if (unscheduled) {
    return {
      kind: 'unschedulable',
      evidence: [quoteObject(pod, unscheduled.reason, unscheduled.message)],
      passing: young,
    };
  }

  const events = snapshot.warningsAbout(pod);
  const latest = (test: (event: Of<'Event'>) => boolean): string[] => events.filter(test).slice(0, 1).map(quoteEvent);
  for (const { name, ready, state, lastState } of [...status.initContainerStatuses, ...status.containerStatuses]) {
    if (ready) continue;
    const { reason = '', message } = state.waiting ?? {};
    const found = (kind: PodObstacle['kind'], ...words: (string | undefined)[]): PodObstacle => ({
      kind,
      evidence: [quoteObject(pod, ...words)],
      passing: false,
    });
    if (PULL_FAILURE.test(reason)) {
      const obstacle = found('image-pull', `container ${name}`, reason, message);
      // In ImagePullBackOff, an older kubelet gives the cause of the failed pull only in an Event.
      if (reason === 'ImagePullBackOff') obstacle.evidence.push(...latest((e) => /^Failed to pull/.test(e.message)));
      return obstacle;
    }
    if (reason.endsWith('Error')) return { ...found('config', `container ${name}`, reason, message), passing: young };
    const exit = state.terminated ?? lastState.terminated;
    const who = `${state.running ? 'before its restart, ' : ''}container ${name}`;
    if (exit?.reason === 'OOMKilled') return found('out-of-memory', who, exit.reason);
    if (exit?.exitCode || reason === 'CrashLoopBackOff') {
      const how = exit ? `exited with code ${exit.exitCode}` : reason;
      const lastWords = tellingLine(exit?.message ?? '');
      const obstacle = found('crashed', who, how, lastWords);
      if (exit) obstacle.exit = { container: name, code: exit.exitCode, silent: !lastWords };
      obstacle.log = quoteObject(pod, who, how, withoutHarmless(exit?.message ?? ''));
      const probes = latest(isFatalProbe);
      obstacle.evidence.push(...(probes.length > 0 ? probes : latest((event) => event.reason === 'Unhealthy')));
      obstacle.killedByProbe = probes.length > 0 && wasStopped(exit);
      // An older pod whose container has only just started again, for example after a node's reboot, may be about to be
      // Ready.
      const rebooted = young && !state.waiting && !state.terminated && !snapshot.isBrief(metadata.creationTimestamp);
      return { ...obstacle, passing: rebooted };
    }
  }

  const running = status.phase === 'Running';
  const evidence = latest(({ reason }) => (running ? reason === 'Unhealthy' : MOUNT_FAILURE.test(reason)));
  return evidence.length > 0 ? { kind: running ? 'probes' : 'config', evidence, passing: young } : undefined;
}

/**
 * Finds a new pod that has crashed repeatedly, even if it is Ready now. A pod with no readiness probe is Ready between
 * its crashes. The pod may also have recovered, so the obstacle is marked as passing.
 */
export function betweenCrashes(snapshot: ObjectSnapshot, pod: Of<'Pod'>): PodObstacle | undefined {
  const { name, creationTimestamp, deletionTimestamp } = pod.metadata;
  if (deletionTimestamp || snapshot.hasLasted(creationTimestamp, LOOP_START)) return undefined;
  for (const { name: container, restartCount, state, lastState } of pod.status.containerStatuses) {
    const exit = state.terminated ?? lastState.terminated;
    const exits = (restartCount ?? 0) + (state.terminated ? 1 : 0);
    if (!exit?.exitCode || exits < 2 || !snapshot.isBrief(exit.finishedAt)) continue;
    const evidence = [
      quoteObject(pod, `container ${container}`, `exited ${exits} times, last with code ${exit.exitCode}`),
    ];
    return { kind: exit.reason === 'OOMKilled' ? 'out-of-memory' : 'crashed', evidence, passing: true, pod: name };
  }
  return undefined;
}

export function firstObstacle(snapshot: ObjectSnapshot, pods: Of<'Pod'>[]): PodObstacle | undefined {
  return pods.flatMap((pod) => {
    const obstacle = obstacleOf(snapshot, pod);
    return obstacle ? { ...obstacle, pod: pod.metadata.name } : [];
  })[0];
}

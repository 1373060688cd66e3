import { oneLine } from '../../base/text.ts';
import { tellingLine } from './container-log.ts';
import { hasEnded, type Pod } from './pod.ts';

type Container = NonNullable<Pod['status']['containerStatuses']>[number];

export interface Trouble {
  code: 'crashed' | 'pull-failed' | 'not-started';
  /** The container's name, which is set only if the container is in the waiting state. */
  container?: string;
  /** A clause that describes the trouble and quotes the container's own message. */
  text: string;
  /** True if the trouble may be temporary, so that the kubelet's next attempt may succeed. */
  passing: boolean;
}

const PULL_REASONS = /^(ErrImage|ImagePullBackOff|InvalidImageName|SignatureValidationFailed|RegistryUnavailable)/;
/**
 * Temporary pull errors, as containerd, CRI-O and the kubelet word them. Each pattern has a space or a colon in a place
 * where an image's name can't, so that no name matches by accident.
 */
const PASSING_FAULTS = [
  // The registry is busy or broken.
  /\btoomanyrequests: |too many requests|QPS exceeded|\brate (limit )?exceeded/i,
  /internal server error|bad gateway|service unavailable|gateway time-?out|request time-?out/i,
  /(status|status ?code|from registry):? (408|429|5\d\d)\b|: (408|429|5\d\d)( |$)/i,
  // The connection failed, or broke off.
  /connection (refused|reset|timed out|aborted)|no route to host|(network|host) is (unreachable|down)|broken pipe/i,
  /unexpected EOF|: EOF\b|short read|stream error: |http2: |closed (network|idle) connection|bad record MAC/i,
  /i\/o timeout|handshake timeout|timeout (exceeded|awaiting)|deadline exceeded|(context|request) cancell?ed/i,
  // DNS gave no answer. "No such host" is not listed, because that is a definite answer.
  /server misbehaving|temporary failure in name resolution|: try again\b/i,
];

/** What has gone wrong with a pod, if anything. Being slow is not trouble. */
export function troubleOf(pod: Pod): Trouble | null {
  const { status } = pod;
  for (const container of [...(status.initContainerStatuses ?? []), ...(status.containerStatuses ?? [])]) {
    const crash = crashOf(container);
    if (crash) return { code: 'crashed', text: crash.what + detail(crash.why), passing: false };
    const { waiting } = container.state ?? {};
    const reason = waiting?.reason ?? '';
    const text = `container ${container.name} is in ${reason}${detail(waiting?.message)}`;
    if (PULL_REASONS.test(reason)) {
      // Older kubelets drop the cause once they back off, so a back-off with no cause is treated as temporary.
      const message = waiting?.message ?? '';
      const bare = /^Back-off pulling image "[^"]*"$/.test(message);
      const unavailable = reason === 'RegistryUnavailable' || message.includes(': RegistryUnavailable: ');
      const passing = bare || unavailable || PASSING_FAULTS.some((fault) => fault.test(message));
      return { code: 'pull-failed', container: container.name, text, passing };
    }
    if (reason.endsWith('Error')) return { code: 'not-started', container: container.name, text, passing: true };
  }
  if (!hasEnded(pod)) return null;
  return { code: 'crashed', text: `the pod ended${detail(status.message || status.reason)}`, passing: false };
}

/** What a pod that is not Ready is doing, as a clause. */
export function waitingFor(pod: Pod): string {
  const unscheduled = pod.status.conditions?.find(({ type, status }) => type === 'PodScheduled' && status === 'False');
  if (unscheduled) return `the pod can't be scheduled${detail(unscheduled.message)}`;
  const { phase, initContainerStatuses: inits, containerStatuses: mains } = pod.status;
  const past = [...(inits ?? []), ...(mains ?? [])].filter(
    (one) => hasMovedOn(one) || (inits?.includes(one) && one.state?.terminated?.exitCode === 0),
  );
  const afresh = (one: Container): Container =>
    past.includes(one) ? { ...one, restartCount: 0, lastState: null } : one;
  const status = { ...pod.status, initContainerStatuses: inits?.map(afresh), containerStatuses: mains?.map(afresh) };
  const present =
    troubleOf({ ...pod, status })?.text ??
    (phase === 'Running' ? "the pod's probes have not passed" : 'the pod is pulling its image or starting');
  const crash = past.map(crashOf).find(Boolean);
  return present + detail(crash && `earlier, ${crash.what}${crash.why && `: ${crash.why}`}`);
}

/** Whether a container is past its last crash, because it is running again or is waiting for another reason. */
function hasMovedOn({ state }: Container): boolean {
  return Boolean(state?.running || (state?.waiting?.reason && state.waiting.reason !== 'CrashLoopBackOff'));
}

function crashOf({ name, state, lastState, restartCount }: Container): { what: string; why: string } | null {
  const exit = state?.terminated?.exitCode ? state.terminated : lastState?.terminated;
  if (!exit) return restartCount > 0 ? { what: `container ${name} restarted`, why: '' } : null;
  const line = tellingLine(exit.message ?? '');
  // Always name OOMKilled, because the container's log doesn't show that it was killed for using too much memory.
  const reason = line && exit.reason !== 'OOMKilled' ? null : exit.reason;
  return {
    what: `container ${name} exited with code ${exit.exitCode}`,
    why: [reason, line].filter(Boolean).join(': '),
  };
}

function detail(text: string | null | undefined): string {
  return text ? ` (${oneLine(text)})` : '';
}

import { MINUTE } from '../../base/time.ts';
import type { OperatorPod } from './details.ts';

/** A crash or an outage is recent for this long. */
export const RECENT = 30 * MINUTE;
const LOOP = { restarts: 3, restartsInBackOff: 2 };
const LOOP_WITHOUT_PODS = { outages: 3, within: 20 * MINUTE };
/** The kubelet gives these reasons to a container that it lost, for example when its node reboots. */
const LOST = ['Unknown', 'ContainerStatusUnknown'];

export interface Crashes {
  /** Oldest first. A pod shows only the last crash of each container. */
  times: number[];
  /** The last crash loop. `at` is now if the loop is still going on. */
  loop?: { at: number; cause: string } | undefined;
}

export function crashesOf(pods: OperatorPod[], now: number): Crashes {
  const crashes = pods.flatMap((pod) =>
    pod.containers.flatMap(({ name, restartCount, state, lastState }) => {
      const exit = state.terminated?.exitCode ? state.terminated : lastState.terminated;
      if (!exit?.exitCode || LOST.includes(exit.reason)) return [];
      const at = Date.parse(exit.finishedAt || state.running.startedAt) || now;
      const ran = at - (Date.parse(exit.startedAt) || at);
      const enough = state.waiting.reason === 'CrashLoopBackOff' ? LOOP.restartsInBackOff : LOOP.restarts;
      const looping = (restartCount ?? 0) >= enough && ran <= RECENT && now - at <= RECENT;
      const how = exit.reason === 'OOMKilled' ? 'ran out of memory' : `exited with code ${exit.exitCode}`;
      return { at, looping, cause: `container ${name} of pod ${pod.name} keeps crashing, and last ${how}` };
    }),
  );
  const loop = crashes.find(({ looping }) => looping);
  return { times: crashes.map(({ at }) => at).sort((a, b) => a - b), loop: loop && { at: now, cause: loop.cause } };
}

/**
 * Infers crashes when the pods can't be read. A node drain then looks like a crash, so every outage counts as a crash.
 */
export function crashesAssumed(name: string, times: number[], now: number): Crashes {
  const { outages, within } = LOOP_WITHOUT_PODS;
  const isLoopAt = (end: number): boolean => times.filter((at) => at <= end && end - at < within).length >= outages;
  const at = [...times, now].findLast(isLoopAt);
  return { times, loop: at === undefined ? undefined : { at, cause: `${name} keeps going down` } };
}

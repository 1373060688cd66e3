import * as z from 'zod';
import { metadata } from './metadata.ts';

const why = { reason: z.string().nullish(), message: z.string().nullish() };
const containerState = z
  .object({
    waiting: z.object(why).nullish(),
    running: z.object({}).nullish(),
    terminated: z.object({ ...why, exitCode: z.number() }).nullish(),
  })
  .nullish();
const containerStatuses = z
  .array(
    z.object({
      name: z.string(),
      imageID: z.string().nullish(),
      restartCount: z.number().default(0),
      state: containerState,
      lastState: containerState,
    }),
  )
  .nullish();
const containers = z.array(z.object({ name: z.string(), image: z.string().nullish() })).nullish();

/** The pod fields that decisions read. A candidate is built from the whole pod, which is fetched when it is needed. */
export const pod = z.object({
  metadata,
  spec: z.object({
    nodeName: z.string().nullish(),
    nodeSelector: z.record(z.string(), z.string()).nullish(),
    imagePullSecrets: z.array(z.object({ name: z.string().nullish() })).nullish(),
    initContainers: containers,
    containers,
  }),
  status: z
    .object({
      ...why,
      phase: z.string().nullish(),
      conditions: z
        .array(z.object({ ...why, type: z.string(), status: z.string(), lastTransitionTime: z.string().nullish() }))
        .nullish(),
      initContainerStatuses: containerStatuses,
      containerStatuses,
    })
    .default({}),
});

export type Pod = z.infer<typeof pod>;

export function isReady({ status }: Pod): boolean {
  return status.conditions?.some(({ type, status }) => type === 'Ready' && status === 'True') ?? false;
}

export function hasEnded({ status }: Pod): boolean {
  return status.phase === 'Failed' || status.phase === 'Succeeded';
}

export function createdAt(pod: Pod): number {
  return Date.parse(pod.metadata.creationTimestamp);
}

/** The container that holds the catalog. With `extractContent`, the main one only runs opm. */
export function catalogContainer({ spec, status }: Pod): { image: string | null; imageID: string | null } {
  const extracted = spec.initContainers?.find(({ name }) => name === 'extract-content');
  const container = extracted ?? spec.containers?.find(({ name }) => name === 'registry-server');
  const statuses = extracted ? status.initContainerStatuses : status.containerStatuses;
  return {
    image: container?.image ?? null,
    imageID: statuses?.find(({ name }) => name === container?.name)?.imageID || null,
  };
}

/** When the pod's readiness last changed. */
export function readySince(pod: Pod): number {
  const ready = pod.status.conditions?.find(({ type }) => type === 'Ready');
  return Date.parse(ready?.lastTransitionTime ?? '') || createdAt(pod);
}

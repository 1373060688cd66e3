import * as z from 'zod';
import type { OperatorPlan } from '../approval/plan.ts';
import { count, list, part, text } from '../olm/lenient.ts';

const terminated = z.object({ reason: text, exitCode: count, startedAt: text, finishedAt: text }).nullish();
const container = z.object({
  name: text,
  restartCount: count,
  state: part({ waiting: part({ reason: text }), running: part({ startedAt: text }), terminated }),
  lastState: part({ terminated }),
});

/** The fields of a pod that are needed to judge an operator's health. */
export const operatorPod = z
  .object({
    metadata: z.object({
      name: text,
      namespace: text,
      creationTimestamp: text,
      deletionTimestamp: text,
      ownerReferences: list(z.object({ kind: text, name: text })),
    }),
    spec: part({ containers: list(z.object({ env: list(z.object({ name: text, value: text })) })) }),
    status: part({
      phase: text,
      conditions: list(z.object({ type: text, status: text, lastTransitionTime: text })),
      initContainerStatuses: list(container),
      containerStatuses: list(container),
    }),
  })
  .transform(({ metadata, spec, status }) => {
    const replicaSet = metadata.ownerReferences.find(({ kind }) => kind === 'ReplicaSet')?.name ?? '';
    const ready = status.conditions.find(({ type }) => type === 'Ready');
    const createdAt = Date.parse(metadata.creationTimestamp) || 0;
    return {
      name: metadata.name,
      namespace: metadata.namespace,
      replicaSet,
      deployment: replicaSet.replace(/-[^-]*$/, ''),
      /** The pod's CSV, whose name OLM v0 puts in each container's environment. Empty for any other pod. */
      csv:
        spec.containers.flatMap(({ env }) => env).find(({ name }) => name === 'OPERATOR_CONDITION_NAME')?.value ?? '',
      createdAt,
      /** The pod was evicted or deleted, so the exit codes of its containers say nothing about the operator. */
      ended: metadata.deletionTimestamp !== '' || ['Failed', 'Succeeded'].includes(status.phase),
      ready: ready?.status === 'True',
      readinessChangedAt: Date.parse(ready?.lastTransitionTime ?? '') || createdAt,
      containers: [...status.initContainerStatuses, ...status.containerStatuses],
    };
  });

export type OperatorPod = z.infer<typeof operatorPod>;

/** The pods and InstallPlans of an operator's namespace. Each is null if it may not be listed. */
export interface Details {
  pods: OperatorPod[] | null;
  plans: OperatorPlan[] | null;
}

/** Keyed by `keyOf`. An operator that is missing here is judged without its pods and plans. */
export type DetailsByOperator = ReadonlyMap<string, Details>;

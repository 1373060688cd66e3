import type { Operator } from '../health/operator.ts';
import type { PlanRecord } from '../record/records.ts';
import { awaitsApproval, type PlannedBundle } from './plan.ts';

/** The CSV that an operator's Subscription waits to have approved. Null if there is none. */
export function plannedFor({
  planning,
  installed,
  versions,
}: Operator): Pick<PlannedBundle, 'name' | 'version'> | null {
  const wanted = planning?.currentCSV;
  if (!wanted || wanted === installed?.name) return null;
  // A caller that may not list InstallPlans has only the Subscription's status to go by.
  if (!planning.plans)
    return planning.needsApproval && versions.at(-1)?.phase === 'waiting' ? { name: wanted, version: '' } : null;
  const plan = planning.plans
    .filter(({ bundles }) => bundles.some(({ name }) => name === wanted))
    .sort((a, b) => a.generation - b.generation)
    .at(-1);
  return (plan && awaitsApproval(plan) && plan.bundles.find(({ name }) => name === wanted)) || null;
}

export interface PendingUpgrade {
  /** The version that awaits approval. */
  pending: string | null;
  waitingFor: string | null;
  /** When the pending version's plan will be approved, if time alone decides that. */
  approvesAt: string | null;
}

/**
 * Says what an operator's upgrade waits for, from this pass's plan records. `fault` says why a record may be missing.
 */
export function pendingUpgradeOf(operator: Operator, records: PlanRecord[], fault: string | undefined): PendingUpgrade {
  const planned = plannedFor(operator);
  if (!planned) return { pending: null, waitingFor: null, approvesAt: null };
  const record = records.find(({ namespace }) => namespace === operator.namespace);
  const version = record?.operators.find(({ name }) => name === operator.name)?.version;
  const waitingFor = (): string => {
    if (!record)
      return fault ? `an approval. The controls could not be evaluated: ${fault.replace(/\.$/, '')}` : 'an approval';
    if (record.action === 'would-delete') return `a new plan from OLM. ${record.message.replace(/\.$/, '')}`;
    return record.waitingFor ?? 'the next check, which will approve the plan';
  };
  return {
    pending: version ?? (planned.version || planned.name),
    waitingFor: waitingFor(),
    approvesAt: record?.approvesAt ?? null,
  };
}

import type { CatalogRecord, PlanRecord } from '../../domain/record/records.ts';

export const EXIT = { clear: 0, waiting: 1, unchecked: 2 } as const;
export type ExitStatus = (typeof EXIT)[keyof typeof EXIT];

export function exitStatusOf(records: CatalogRecord[], plans: PlanRecord[] = []): ExitStatus {
  if (plans.some(({ unchecked }) => unchecked)) return EXIT.unchecked;
  if (records.some(({ verdict, failure, unchecked }) => verdict === 'error' || failure === 'forbidden' || unchecked))
    return EXIT.unchecked;
  return records.some(needsAttention) || plans.some(isOwed) ? EXIT.waiting : EXIT.clear;
}

/**
 * Whether the poller still has to act on this plan, which makes the exit status 1. A plan that is on hold, or that the
 * team leaves to a person, doesn't count.
 */
function isOwed({ action, stuckSince, approvesAt }: PlanRecord): boolean {
  return (
    action === 'would-approve' ||
    action === 'would-delete' ||
    (action === 'waiting' && (stuckSince ?? approvesAt) !== null)
  );
}

export function needsAttention({ verdict, reason, action, serving, digestMissing }: CatalogRecord): boolean {
  if (action === 'failed' || action === 'rolling' || digestMissing) return true;
  if (reason === 'ignored' || reason === 'deleted') return false;
  return !serving || ['drifted', 'pending', 'error'].includes(verdict) || reason === 'unknown-image';
}

import type { Of } from './objects.ts';

/**
 * For each failure reason, the phases that a CSV passes through when OLM retries it. If the cause lasts, the CSV fails
 * again for the same reason after those phases.
 */
const RETRIED_UNTIL: Record<string, string[]> = {
  OwnerConflict: ['Pending'],
  InstallComponentFailed: ['Pending', 'InstallReady'],
};

/**
 * Returns the CSV's failure with this reason, unless the CSV has got past it. During a retry the CSV's phase looks
 * harmless, and only its earlier conditions show the failure.
 */
export function standingRefusal(
  { status }: Of<'ClusterServiceVersion'>,
  reason: string,
): { reason: string; message: string } | undefined {
  const retrying = RETRIED_UNTIL[reason] ?? [];
  const last = [...status.conditions, status].findLast(
    (entry) => !retrying.includes(entry.phase) || entry.reason === 'RequirementsNotMet',
  );
  return last?.reason === reason ? last : undefined;
}

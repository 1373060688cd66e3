import type { Of } from './objects.ts';

/** OLM retries a failed CSV by itself. These refusals come back after the step that is named here, if their cause lasts. */
const RETRIED_UNTIL: Record<string, string[]> = {
  OwnerConflict: ['Pending'],
  InstallComponentFailed: ['Pending', 'InstallReady'],
};

/** OLM's refusal of the CSV for this reason, if it still stands. During a retry, only the earlier conditions show it. */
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

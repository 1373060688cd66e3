import { isDue } from '../drift/schedule.ts';
import { hasCode } from '../errors.ts';
import { hintMatches } from '../image/hint.ts';
import { parseReference } from '../image/reference.ts';
import type { Job } from './job.ts';

/** Whether a job calls for a check of a catalog with this image and interval. */
export function jobCovers(job: Job, image: string | null, intervalMs: number): boolean {
  if (job.kind === 'all') return true;
  if (job.kind === 'tick') return isDue(job, intervalMs);
  try {
    const reference = parseReference(image ?? '');
    return job.hints.some((hint) => hintMatches(hint, reference));
  } catch (error) {
    if (hasCode(error, 'invalid-reference')) return false;
    throw error;
  }
}

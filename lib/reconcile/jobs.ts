import * as z from 'zod';
import { hintMatches } from '../domain/image/hint.ts';
import { referenceOf } from '../domain/image/reference.ts';

const hint = z.object({ registry: z.string().nullable(), repository: z.string(), tag: z.string().nullable() });

/** One cluster's work. It travels through a queue as JSON; times are milliseconds since the epoch. */
export const jobSchema = z.discriminatedUnion('kind', [
  /**
   * `scheduledAt` is when the tick was meant to fire, however late it ran. `periodMs` is the time since the previous
   * tick.
   */
  z.object({ kind: z.literal('tick'), cluster: z.string(), scheduledAt: z.number(), periodMs: z.number().positive() }),
  z.object({
    kind: z.literal('push'),
    cluster: z.string(),
    /** `webhook:<sender>` or `ecr`. */
    trigger: z.string(),
    hints: z.array(hint),
    /** Later events for these images were merged into this job, so the registry is not asked before this time. */
    notBefore: z.number(),
  }),
  /** Checks every catalog, whether it is due or not. */
  z.object({ kind: z.literal('all'), cluster: z.string(), trigger: z.string() }),
]);

export type Job = z.infer<typeof jobSchema>;

/** Whether a job calls for a check of a catalog with this image and interval. */
export function jobCovers(job: Job, image: string | null, intervalMs: number): boolean {
  if (job.kind === 'all') return true;
  if (job.kind === 'tick') return isDue(job, intervalMs);
  const reference = referenceOf(image ?? '');
  return reference !== null && job.hints.some((hint) => hintMatches(hint, reference));
}

/**
 * Identifies the tick that caused a job, so that all clusters can share the registries' answers for that tick. The
 * daemon's start counts as a tick. A retry doesn't, because it may replace a push's job, which needs fresh answers.
 */
export function tickOf(job: Job): number | 'start' | undefined {
  if (job.kind === 'tick') return job.scheduledAt;
  return job.kind === 'all' && job.trigger === 'start' ? 'start' : undefined;
}

/**
 * A catalog is due when the tick crosses a multiple of its interval. That rule needs no stored time, and delays don't
 * add up.
 */
export function isDue(tick: { scheduledAt: number; periodMs: number }, intervalMs: number): boolean {
  return Math.floor(tick.scheduledAt / intervalMs) > Math.floor((tick.scheduledAt - tick.periodMs) / intervalMs);
}

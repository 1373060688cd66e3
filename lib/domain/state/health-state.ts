import * as z from 'zod';

const time = z.iso.datetime();

export const healthStatus = z.enum(['healthy', 'settling', 'failed', 'unknown']);

/** An operator that has failed, and has neither run since nor moved to another CSV. */
const failing = z.strictObject({
  operator: z.string(),
  /** Empty if no version is at fault, for example when the operator can't be resolved. */
  csv: z.string(),
  /**
   * When that version was brought in, or else when the failure was first seen. The failure is blamed on the digest that
   * served then.
   */
  since: time,
  /** The root cause that `doctor`'s rules found. Null if they found none, and absent until they have run. */
  cause: z.string().nullable().optional(),
});

/** The health of a catalog and of the operators that come from it. */
export const healthState = z.strictObject({
  status: healthStatus,
  /** When any of these fields last changed. */
  at: time,
  /**
   * The digest that `status` is about, and when the catalog rolled to it. `since` is absent if the digest was already
   * serving at the first check.
   */
  digest: z.string().optional(),
  since: time.optional(),
  /** The previous digest and its last status, which are copied to the record of what served (served.ts). */
  previous: z.strictObject({ digest: z.string(), status: healthStatus }).optional(),
  failing: z.array(failing),
  /** When each ClusterExtension that is retrying was first seen to retry. */
  retrying: z.record(z.string(), time).optional(),
  /** When an operator, or the catalog itself, last began to fail. */
  failedAt: time.optional(),
  /** The operators that have failed and have not run since, on any CSV. */
  unrecovered: z.array(z.string()).optional(),
  /** The last recovery, and the names of what runs again. */
  recovered: z.strictObject({ at: time, what: z.string() }).optional(),
});

export type HealthState = z.infer<typeof healthState>;
export type Failing = z.infer<typeof failing>;

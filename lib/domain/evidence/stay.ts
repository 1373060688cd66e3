import * as z from 'zod';
import { bundleClearance } from '../approval/note.ts';

const time = z.iso.datetime();

/** Who or what let a version be installed. It is copied from the InstallPlan, because OLM keeps only five plans. */
const origin = z.strictObject({
  ...bundleClearance.shape,
  /**
   * The cause in the poller's note on the plan, or else:
   * - `manual`: the plan needed approval, and was approved without the poller. `by` is the field manager.
   * - `automatic`: OLM needed no approval.
   * - `unknown`: the plan was gone or could not be listed, or its note could not be read.
   */
  cause: z.enum([...bundleClearance.shape.cause.options, 'manual', 'automatic', 'unknown']),
});

/** A version that came and went between two checks, so that only its completed InstallPlan shows it. */
const unseenStep = z.strictObject({ bundle: z.string(), version: z.string(), from: time, origin });

/**
 * One period in which the operator had this version. The period is kept for the history, and no control depends on it.
 */
export const versionStay = z.strictObject({
  from: time,
  /** Set only if the version was installed again later. The end of the last stay is the record's own `until`. */
  until: time.optional(),
  /** The version was seen to run during this stay. */
  ran: z.boolean(),
  /** The cause of the first failure that was seen during this stay. */
  failure: z.string().optional(),
  /** Absent until a check has asked for the InstallPlans. */
  origin: origin.optional(),
  /** The versions that were installed between the operator's previous stay and this one, oldest first. */
  after: z.array(unseenStep).optional(),
});

export type Origin = z.infer<typeof origin>;
export type UnseenStep = z.infer<typeof unseenStep>;
export type Stay = z.infer<typeof versionStay>;

import * as z from 'zod';
import { upgradeEvidence } from '../evidence/upgrade.ts';

/** On a Subscription, this annotation is a person's approval of one version. On an InstallPlan, it is a `planNote`. */
export const APPROVAL_NOTE = 'catalog-poller/approval';

/** What `approve operator/PACKAGE` writes on the Subscription. */
export const versionApproval = z.object({
  /** A version, or the name of a CSV. */
  version: z.string().min(1),
  at: z.iso.datetime({ offset: true }),
  by: z.string().nullish(),
  reason: z.string().nullish(),
  /** An emergency, which also passes windows and `after`. */
  now: z.boolean().optional(),
});

/** Why the poller let one CSV be installed. */
export const bundleClearance = z.object({
  /**
   * - `auto`: the operator has opted in, and the controls allowed the plan.
   * - `approval`, `emergency`: a person ran `approve`, without or with `--now`.
   * - `dependency`: another operator in the plan needs it.
   */
  cause: z.enum(['auto', 'approval', 'emergency', 'dependency']),
  by: z.string().optional(),
  reason: z.string().optional(),
  /** With `after`, what the upstream clusters showed. For a step, it is the evidence of the version that the step leads to. */
  evidence: upgradeEvidence.optional(),
});

/** What the poller writes on an InstallPlan, in the same request that approves the plan. */
export const planNote = z.object({
  at: z.iso.datetime(),
  /** Why each CSV of the plan was allowed, by the CSV's name. */
  bundles: z.record(z.string(), bundleClearance),
});

export type VersionApproval = z.infer<typeof versionApproval>;
export type BundleClearance = z.infer<typeof bundleClearance>;
export type PlanNote = z.infer<typeof planNote>;

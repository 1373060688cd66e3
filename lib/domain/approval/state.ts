import * as z from 'zod';
import { upstreamFailure } from '../evidence/upgrade.ts';
import { stateSchema } from '../state/state.ts';
import { recordedOperatorControls } from './controls.ts';
import { planOutlook } from './outlook.ts';

/** Raise this with every change to the schema, and add a migration. State of a higher format is never overwritten. */
export const PLAN_STATE_FORMAT = 1;

const time = z.iso.datetime();

/** The controls of a namespace's operators, by package. */
const controlsByPackage = z.record(z.string(), recordedOperatorControls);

/** The state of the InstallPlans of one namespace. OLM resolves a namespace as a whole, so a plan belongs to no one operator. */
export const planStateSchema = z.strictObject({
  format: z.literal(PLAN_STATE_FORMAT),
  namespace: z.string(),
  /**
   * The UID of one of the namespace's Subscriptions. This UID makes the ids of notifications differ between clusters.
   */
  id: z.string(),
  /**
   * The catalogs that the namespace's operators use. They show which entry of the config file the namespace belongs to.
   */
  catalogs: z.array(z.string()),
  /** The controls that every caller must obey. */
  controls: controlsByPackage.optional(),
  /** The plan that awaited approval at the last check. */
  pending: z
    .strictObject({
      name: z.string(),
      uid: z.string(),
      /** Since when the plan has waited with no end in sight. A plan that replaces this one inherits the time. */
      stuckSince: time.optional(),
      /** Saved just before the plan is deleted: the message of the event that follows once the plan is gone. */
      deletion: z.string().optional(),
      outlook: planOutlook.optional(),
    })
    .optional(),
  /** The last plans that were deleted. `key` identifies their CSVs and the catalogs' content, to notice that OLM made the same plan again. */
  deletions: z.array(z.strictObject({ key: z.string(), uid: z.string(), at: time })).optional(),
  /**
   * The upstream failures that have made a plan wait here. These failures still count if the upstream cluster loses its
   * evidence.
   */
  upstreamFailures: z.array(upstreamFailure).optional(),
  /** The first tick from this time on checks the namespace. For example, a window opens or a soak ends then. */
  checkAgainAt: time.optional(),
  events: stateSchema.shape.events,
  delivery: stateSchema.shape.delivery,
});

/**
 * The annotation `catalog-poller/controls` of a plan. A caller that was given another state namespace, or that finds the
 * state deleted, learns the controls from the plans that OLM keeps.
 */
export const planControls = z.strictObject({ stateNamespace: z.string(), operators: controlsByPackage });

export type PlanState = z.infer<typeof planStateSchema>;
export type PlanControls = z.infer<typeof planControls>;

import type { Cause } from '../cause.ts';

/** The facts of an InstallPlan that show whether it is stale. */
export interface PlanOutline {
  name: string;
  /** The plan's `spec.generation`, which is higher for a newer plan. */
  generation: number;
  bundles: { name: string }[];
}

/** The rest of the plan's namespace. */
export interface PlanSurroundings {
  plans: PlanOutline[];
  /** The names of the plans that Subscriptions refer to. Null if the Subscriptions are not known. */
  referred: string[] | null;
  /** The names of the CSVs that are installed. */
  installed: string[];
}

export type Staleness = Cause<'carried-out' | 'superseded' | 'unreferenced'>;

/**
 * Says why a plan that awaits approval must never be approved, as far as its namespace shows. OLM doesn't mark such a
 * plan, and carries it out if anyone approves it. Whether the catalog still offers the plan's CSVs is a separate
 * question.
 */
export function whyStale(plan: PlanOutline, { plans, referred, installed }: PlanSurroundings): Staleness | null {
  const done = plan.bundles.find(({ name }) => installed.includes(name));
  if (done) return { code: 'carried-out', cause: `another plan has already installed ${done.name}` };
  const newest = plans.reduce((best, one) => (one.generation > best.generation ? one : best), plan);
  if (newest !== plan) return { code: 'superseded', cause: `OLM has since made the plan ${newest.name}` };
  if (referred && !referred.includes(plan.name)) return { code: 'unreferenced', cause: 'no Subscription refers to it' };
  return null;
}

import type { OperatorPlan, PlannedBundle } from '../approval/plan.ts';
import type { VersionRun } from './version-run.ts';

/** The newest InstallPlan that has this CSV in it. */
export function installPlanFor(plans: OperatorPlan[], csv: string): OperatorPlan | undefined {
  return plans
    .filter(({ bundles }) => bundles.some(({ name }) => name === csv))
    .sort((a, b) => a.createdAt - b.createdAt)
    .at(-1);
}

/** Adds what the InstallPlans show: the bundle's digest, and the steps that led to the version. */
export function withPlans(run: VersionRun, plans: OperatorPlan[]): VersionRun {
  const bundleOf = (among: OperatorPlan[], csv: string): PlannedBundle | undefined =>
    installPlanFor(among, csv)?.bundles.find(({ name }) => name === csv);
  const complete = plans.filter(({ phase }) => phase === 'Complete');
  const bundle = bundleOf(plans, run.name);
  const steps: string[] = [];
  let step = bundle?.replaces || run.replaces;
  while (step && step !== run.name && !steps.includes(step) && installPlanFor(complete, step)) {
    steps.unshift(step);
    step = bundleOf(complete, step)?.replaces;
  }
  return { ...run, bundleDigest: bundle?.bundleDigest, steps };
}

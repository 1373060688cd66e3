import type { OperatorPlan } from './details.ts';
import type { VersionRun } from './version-run.ts';

/** The newest InstallPlan that has this CSV in it. */
export function installPlanFor(plans: OperatorPlan[], csv: string): OperatorPlan | undefined {
  return plans
    .filter(({ csvs, bundles }) => csvs.includes(csv) || bundles.some(({ identifier }) => identifier === csv))
    .sort((a, b) => a.createdAt - b.createdAt)
    .at(-1);
}

/** Adds what the InstallPlans show: the bundle's digest, and the steps that led to the version. */
export function withPlans(run: VersionRun, plans: OperatorPlan[]): VersionRun {
  const bundleOf = (among: OperatorPlan[], csv: string): OperatorPlan['bundles'][number] | undefined =>
    installPlanFor(among, csv)?.bundles.find(({ identifier }) => identifier === csv);
  const complete = plans.filter(({ phase }) => phase === 'Complete');
  const bundle = bundleOf(plans, run.name);
  const steps: string[] = [];
  let step = bundle ? bundle.replaces : run.replaces;
  while (step && step !== run.name && !steps.includes(step) && installPlanFor(complete, step)) {
    steps.unshift(step);
    step = bundleOf(complete, step)?.replaces;
  }
  return { ...run, bundleDigest: /@(sha\d+:[0-9a-f]+)$/.exec(bundle?.path ?? '')?.[1], steps };
}

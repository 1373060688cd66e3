import { Commands } from './commands.ts';
import { type DiagnosedCause, quoteObject } from './finding.ts';
import { nameOr } from './next-steps.ts';
import type { Of } from './objects.ts';
import type { ObjectSnapshot } from './snapshot.ts';

export type PlanFailure = Pick<DiagnosedCause, 'code' | 'message' | 'remedy' | 'resumes' | 'needsNewPlan'>;

const NO_CONVERSION = `back up the CRD's objects as far as you can, and set the CRD's spec.conversion to {"strategy":"None"}. Don't write any of those objects until`;

/** The failures that are recognised by an InstallPlan's message. The first that matches counts. */
export const FAILURES: (PlanFailure & { pattern: RegExp })[] = [
  {
    code: 'conversion-webhook-down',
    pattern: /conversion webhook for .{1,400} failed: the server could not find the requested resource/,
    message:
      "OLM can't list a CRD's objects to check them. The pod behind the CRD's conversion webhook answers, but serves no conversion at that path. In an upgrade, the new CRD may name a webhook that only the new version serves.",
    remedy: `To let OLM go on, ${NO_CONVERSION} the new version runs. If the bundle's CRD sets spec.conversion, the failure can recur until the publisher leaves conversion to the CSV's webhookdefinitions.`,
    needsNewPlan: true,
  },
  {
    code: 'conversion-webhook-down',
    pattern: /conversion webhook for .{1,400} failed/,
    message:
      "OLM can't list a CRD's objects to check them, because the CRD's conversion webhook doesn't answer. An uninstall leaves the webhook pointing at a Service that is gone.",
    remedy: `If the operator that serves the webhook is installed, get its pod running. If that operator is not installed, ${NO_CONVERSION} the operator is back. Deleting the CRD also works, but deletes its objects.`,
    needsNewPlan: true,
  },
  {
    code: 'unsafe-crd-upgrade',
    pattern:
      /error validating existing CRs against? new CRD|error validating custom resource against new schema|(risk of|potential) data loss updating/,
    message: "The new version's CRD would reject or lose objects that exist.",
    remedy: "Correct the objects that the evidence names, or migrate the CRD's stored versions.",
    needsNewPlan: true,
  },
  {
    code: 'api-owned-twice',
    pattern: /pre-existing CRD owners found/,
    message: 'The plan installs a dependency, and a CSV in this namespace already owns one of its CRDs.',
    remedy: 'Uninstall the other owner, or subscribe to that owner, so that OLM can use it as the dependency.',
    needsNewPlan: true,
  },
  {
    code: 'unsupported-resource',
    pattern:
      /InstallPlan contains invalid data|api-server resource not found|could not find the requested resource|no matches for kind/,
    message: "The bundle holds a kind that OLM doesn't install, or an API that this cluster doesn't serve.",
    remedy: 'Use a newer bundle, or install the missing CRD.',
    needsNewPlan: true,
  },
  {
    code: 'service-account-forbidden',
    pattern: /forbidden: User "system:serviceaccount:|is attempting to grant RBAC permissions/i,
    message: "The OperatorGroup's service account may not create what the bundle holds.",
    remedy:
      'Grant the service account the right that the evidence names. OLM then retries by itself, unless the plan has failed.',
  },
  {
    code: 'invalid-bundle',
    // A change to an immutable field is left out. Such a bundle is valid in itself, and only clashes with the existing
    // object.
    pattern:
      /^(?!.*immutable).*?(ClusterServiceVersion|CustomResourceDefinition)\.[\w.]{1,80} "[^"]{1,253}" is invalid/s,
    message: 'The API server refuses a CSV or CRD of the bundle as invalid, so trying this version again fails again.',
    remedy:
      "Choose another version or channel. Or ask the bundle's publisher to correct the field that the evidence names.",
    needsNewPlan: true,
  },
];

export const OTHER_FAILURE = {
  code: 'plan-failed',
  message: 'The plan failed.',
  remedy: 'Fix the fault that the evidence names.',
  needsNewPlan: true,
};

const PASSING_FAULT =
  /the object has been modified|etcdserver: (request timed out|leader changed|no leader|too many requests)/;

/**
 * Explains a failed plan that matches none of FAILURES. Don't use it for a plan that is still installing, which gets
 * over a temporary fault by itself.
 */
export function otherFailure(
  snapshot: ObjectSnapshot,
  plan: { namespace: string; name: string },
  report: string,
): PlanFailure {
  if (!PASSING_FAULT.test(report)) return OTHER_FAILURE;
  const run = new Commands(snapshot.aim, nameOr('NAMESPACE', plan.namespace));
  // Clear the start time too. OLM retries errors for a minute from that time, so with the old time the plan would fail
  // on its first error.
  const resume = run.patchStatus(`installplan/${nameOr('PLAN', plan.name)}`, { phase: 'Installing', startTime: null });
  return {
    code: OTHER_FAILURE.code,
    message: `The plan failed because of ${report.includes('etcdserver: ') ? "a temporary fault in the cluster's etcd" : 'a race with another writer'}, and OLM doesn't retry a failed plan. The failure says nothing against the bundle.`,
    remedy: `Check that the API server is healthy, and that nothing keeps rewriting the object that the evidence names. Then make OLM resume the plan at the step that failed. That deletes nothing. Run ${resume}`,
    resumes: true,
  };
}

/**
 * Names the plan's first unfinished step, as evidence. The API server's "could not find the requested resource" doesn't
 * say which resource, but OLM takes the steps in order.
 */
export function stoppedAt(plan: Of<'InstallPlan'>): string[] {
  const step = plan.status.plan.find(({ status }) => ['Unknown', 'NotPresent'].includes(status));
  return step ? [quoteObject(plan, 'its first unfinished step', `${step.resource.kind} ${step.resource.name}`)] : [];
}

// Diagnoses a failed unpack from the status of a Subscription or plan. That is all there is when the unpack Job is
// gone, or the files leave the Job out.
import { configMapName } from '../olm/unpack-name.ts';
import { type DiagnosedCause, objectNameOf, quoteObject } from './finding.ts';
import { askFor, fixCommand, kubectl } from './next-steps.ts';
import { conditionOf, type Of } from './objects.ts';
import type { ObjectSnapshot } from './snapshot.ts';

type Diagnosis = Pick<DiagnosedCause, 'code' | 'message' | 'remedy'>;

const PULL_FAILURE = /Bundle image pull failed|ImagePullBackOff|ErrImagePull/;

/** `report` is OLM's message, and `home` the catalog's namespace. */
export function failedUnpack(
  snapshot: ObjectSnapshot,
  report: string,
  home: string,
  image?: string,
): Diagnosis & { jobAtHand: boolean } {
  const name = image && configMapName(image);
  const crashed = report.includes('BackoffLimitExceeded');
  const how = crashed ? 'its pod crashed each time' : 'it ran past its deadline';
  const more = askFor(snapshot, [[home, ['Job', 'Pod', 'Event']]]);
  const usual = crashed
    ? "The usual cause is a bundle that is over 1 MiB when compressed, or a pod that can't reach the API server."
    : "The usual cause is a bundle image that can't be pulled, or a quota that refuses the pod.";
  const remove = name
    ? `Run \`${kubectl(snapshot, home, 'delete', 'job,configmap', name, '--ignore-not-found')}\`.`
    : `To find the Job, run \`${kubectl(snapshot, home, 'get', 'job')}\`. To delete it, run \`${fixCommand(snapshot)}\`.`;
  // The wording changed in v0.43, with which failed Jobs began to expire.
  const retry = report.includes('unpacking failed. Reason:')
    ? `Once the cause is fixed, delete the failed Job too, because this OLM keeps the Job and would fail on it again. ${remove}`
    : 'From v0.43, OLM starts a new Job five minutes after a failure. Run doctor while that Job exists.';
  return {
    code: crashed ? 'unpack-crashed' : 'unpack-deadline',
    message: `The Job that unpacks ${image ? `the bundle ${image}` : 'a bundle'} failed, because ${how}. Only the Job's pod and Events show the cause. Any causes that OLM lists are a guess.`,
    remedy: [usual, more, retry].filter(Boolean).join(' '),
    jobAtHand: snapshot
      .all('Job', home)
      .some((job) => conditionOf(job, 'Failed') && job.metadata.name.startsWith((name ?? '').slice(0, 58))),
  };
}

/**
 * Quotes a condition that says that the bundle's image can't be pulled. Before OLM v0.25, the plan waits for the unpack
 * Job, and repeats the error of the Job's pod.
 */
function failingPull(subscription: Of<'Subscription'>, plan: Of<'InstallPlan'> | undefined): string | undefined {
  // OLM resolves before it unpacks. So if resolution fails, any condition about unpacking is left from an earlier
  // attempt.
  if (conditionOf(subscription, 'ResolutionFailed')) return undefined;
  const waits = plan?.status.phase === 'Installing' ? plan.status.bundleLookups : [];
  return [
    ...['BundleUnpacking', 'InstallPlanPending'].map((type) => ({
      reporter: subscription,
      condition: conditionOf(subscription, type),
    })),
    ...waits.map((status) => ({
      reporter: plan ?? subscription,
      condition: conditionOf({ status }, 'BundleLookupPending'),
    })),
  ].flatMap(({ reporter, condition }) =>
    condition && PULL_FAILURE.test(condition.message) ? quoteObject(reporter, condition.type, condition.message) : [],
  )[0];
}

export function reportedUnpack(
  snapshot: ObjectSnapshot,
  subscription: Of<'Subscription'>,
  plan: Of<'InstallPlan'> | undefined,
): DiagnosedCause[] {
  const { reason, message = '' } = conditionOf(subscription, 'BundleUnpackFailed') ?? {};
  const home = subscription.spec.sourceNamespace;
  const found = ({ code, message, remedy }: Diagnosis, evidence: string): DiagnosedCause[] => [
    {
      stage: 'unpack',
      severity: 'error',
      object: objectNameOf(subscription),
      blocks: [subscription.metadata.namespace],
      code,
      message,
      evidence: [evidence],
      remedy,
    },
  ];
  if (reason === 'ErrorPreventedUnpacking') {
    const invalid = {
      code: 'invalid-bundle',
      message: "The bundle was unpacked, but OLM can't use its manifests.",
      remedy: 'Publish a corrected bundle under a new image reference.',
    };
    return found(invalid, quoteObject(subscription, reason, message));
  }
  if (reason && reason !== 'EnsureInstallPlanFailed') {
    return found(failedUnpack(snapshot, message, home), quoteObject(subscription, reason, message));
  }
  // If the pods were read, the rule for unpack Jobs has already judged them, and the conditions add nothing.
  const pull = snapshot.covers('Pod', home) ? undefined : failingPull(subscription, plan);
  if (!pull) return [];
  const unpulled = {
    code: 'unpack-image-pull',
    message: "OLM can't unpack a bundle, because the bundle's image can't be pulled.",
    remedy: `Check the CatalogSource's spec.secrets, the mirrors, and that the bundle image exists. ${askFor(snapshot, [[home, ['Job', 'Pod', 'Event']]])}`,
  };
  return found(unpulled, pull);
}

/** Recognises a bundle that is too large, from the message of the failed unpack pod. */
export function oversized(snapshot: ObjectSnapshot, image: string, evidence: string[]): Diagnosis | undefined {
  if (!/bigger than total allowed limit|exceeded \d+ (bytes )?limit/.test(evidence.join())) return undefined;
  return {
    code: 'bundle-too-large',
    message: `The bundle ${image} doesn't fit in the ConfigMap that OLM unpacks it to, which holds 1 MiB.`,
    remedy: `To see whether the bundle fits when compressed, run \`catalog-poller unpack IMAGE --dry-run\`. If it fits, upgrade OLM, because old releases don't compress bundles. If it doesn't fit, publish a smaller bundle, for example with fewer descriptions in its CRDs. Then make OLM try again with \`${fixCommand(snapshot)}\`.`,
  };
}

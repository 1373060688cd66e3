// What OLM says of an unpack, for when the Job is gone, or left out of the files.
import { configMapName } from '../olm/unpack-name.ts';
import { type DiagnosedCause, objectNameOf, said } from './finding.ts';
import { askFor, kubectl } from './next-steps.ts';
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
    ? "A bundle past 1 MiB compressed, or a pod that can't reach the API server, is the usual cause."
    : "A bundle image that can't be pulled, or a quota that refuses the pod, is the usual cause.";
  const remove = name
    ? kubectl(snapshot, home, 'delete', 'job,configmap', name, '--ignore-not-found')
    : `catalog-poller doctor --fix does so, and ${kubectl(snapshot, home, 'get', 'job')} lists it`;
  // The wording changed in v0.43, with which failed Jobs began to expire.
  const retry = report.includes('unpacking failed. Reason:')
    ? `Once that is mended, delete the failed Job too, since this OLM keeps it and would fail on it again: ${remove}.`
    : 'From v0.43, OLM starts a new Job five minutes after a failure; run doctor while that exists.';
  return {
    code: crashed ? 'unpack-crashed' : 'unpack-deadline',
    message: `The Job that unpacks ${image ? `the bundle ${image}` : 'a bundle'} failed, as ${how}. Only its pod and Events tell why; any causes that OLM lists are a guess.`,
    remedy: [usual, more, retry].filter(Boolean).join(' '),
    jobAtHand: snapshot
      .all('Job', home)
      .some((job) => conditionOf(job, 'Failed') && job.metadata.name.startsWith((name ?? '').slice(0, 58))),
  };
}

/** Before v0.25 the plan waits for the Job, and quotes its pod. */
function failingPull(subscription: Of<'Subscription'>, plan: Of<'InstallPlan'> | undefined): string | undefined {
  // A failed resolution comes before the unpack, and leaves its condition stale.
  if (conditionOf(subscription, 'ResolutionFailed')) return undefined;
  const waits = plan?.status.phase === 'Installing' ? plan.status.bundleLookups : [];
  return [
    ...['BundleUnpacking', 'InstallPlanPending'].map((type) => ({
      speaker: subscription,
      condition: conditionOf(subscription, type),
    })),
    ...waits.map((status) => ({
      speaker: plan ?? subscription,
      condition: conditionOf({ status }, 'BundleLookupPending'),
    })),
  ].flatMap(({ speaker, condition }) =>
    condition && PULL_FAILURE.test(condition.message) ? said(speaker, condition.type, condition.message) : [],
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
    return found(invalid, said(subscription, reason, message));
  }
  if (reason && reason !== 'EnsureInstallPlanFailed') {
    return found(failedUnpack(snapshot, message, home), said(subscription, reason, message));
  }
  // Where the pods were read, they have already had their say.
  const pull = snapshot.covers('Pod', home) ? undefined : failingPull(subscription, plan);
  if (!pull) return [];
  const unpulled = {
    code: 'unpack-image-pull',
    message: "OLM can't unpack a bundle, as its image can't be pulled.",
    remedy: `Check the CatalogSource's spec.secrets, the mirrors, and that the bundle image exists. ${askFor(snapshot, [[home, ['Job', 'Pod', 'Event']]])}`,
  };
  return found(unpulled, pull);
}

/** From what the unpack pod said as it failed. */
export function oversized(image: string, evidence: string[]): Diagnosis | undefined {
  if (!/bigger than total allowed limit|exceeded \d+ (bytes )?limit/.test(evidence.join())) return undefined;
  return {
    code: 'bundle-too-large',
    message: `The bundle ${image} doesn't fit in the ConfigMap that OLM unpacks it to, which holds 1 MiB.`,
    remedy:
      'catalog-poller unpack IMAGE --dry-run says whether it fits when compressed. If so, upgrade OLM, since old ones store it as it is; if not, it takes a smaller bundle, as with fewer descriptions in its CRDs. Then catalog-poller doctor --fix makes OLM try again.',
  };
}

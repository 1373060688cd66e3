import { append } from '../../../base/lists.ts';
import { UNPACK_REF_LABEL } from '../../olm/labels.ts';
import type { Subscription } from '../../olm/subscription.ts';
import { Commands } from '../commands.ts';
import { type DiagnosedCause, objectNameOf, quoteObject, type Rule } from '../finding.ts';
import { fixCommand, kubectl, nameOr } from '../next-steps.ts';
import { conditionOf, hasOwner, type Of, refersTo } from '../objects.ts';
import { firstObstacle, OBSTACLES, obstacleInEvent, type PodObstacle } from '../obstacle.ts';
import type { ObjectSnapshot } from '../snapshot.ts';
import { oversized, reportedUnpack } from '../unpack-reports.ts';
import { planNameOf } from './plans.ts';

type Job = Of<'Job'>;

/** One bundle that is not unpacked yet. `jobs` are all its unpack Jobs, and `job` is the one whose result OLM uses. */
interface Unpack {
  image: string;
  job: Job;
  jobs: Job[];
}

function imageOf({ spec }: Job): string | undefined {
  return spec.template.spec.containers.flatMap(({ env }) => env).find(({ name }) => name === 'CONTAINER_IMAGE')?.value;
}

/**
 * The key that identifies the Job's bundle. Before OLM v0.26 an unpack Job had no label, and only shared its name with
 * the ConfigMap that owns it.
 */
function refOf({ metadata: { name, labels, ownerReferences } }: Job): string | undefined {
  const owned = ownerReferences.some((owner) => owner.kind === 'ConfigMap' && owner.name === name);
  return labels[UNPACK_REF_LABEL] ?? (owned && /^[0-9a-f]{63}$/.test(name) ? name : undefined);
}

function unfinishedUnpacks(snapshot: ObjectSnapshot): Unpack[] {
  const failed = (job: Job): number => Number(conditionOf(job, 'Failed') !== undefined);
  const created = (job: Job): number => Date.parse(job.metadata.creationTimestamp);
  return snapshot.namespacesWith('Job').flatMap((namespace) => {
    const byRef = new Map<string | undefined, Job[]>();
    for (const job of snapshot.all('Job', namespace)) append(byRef, refOf(job), job);
    return [...byRef].flatMap(([ref, jobs]) => {
      if (ref === undefined) return [];
      jobs.sort((a, b) => failed(a) - failed(b) || created(b) - created(a));
      const [job] = jobs;
      return job && !conditionOf(job, 'Complete') ? { image: imageOf(job) ?? ref, job, jobs } : [];
    });
  });
}

export function isUnpacking(snapshot: ObjectSnapshot, namespace: string): boolean {
  return snapshot
    .all('Job', namespace)
    .some((job) => refOf(job) && !conditionOf(job, 'Failed') && !conditionOf(job, 'Complete'));
}

/** What OLM reports of the Subscription's unpack. Before v0.25 it did so on the InstallPlan. */
function reported(snapshot: ObjectSnapshot, subscription: Subscription): 'failed' | 'pending' | undefined {
  if (conditionOf(subscription, 'BundleUnpackFailed')?.reason === 'BundleUnpackFailed') return 'failed';
  const plan = snapshot.get('InstallPlan', subscription.metadata.namespace, planNameOf(subscription));
  const lookups = plan && plan.status.phase !== 'Complete' ? plan.status.bundleLookups : [];
  const inPlan = (type: string): boolean => lookups.some((status) => conditionOf({ status }, type));
  if (inPlan('BundleLookupFailed')) return 'failed';
  return conditionOf(subscription, 'BundleUnpacking') || inPlan('BundleLookupPending') ? 'pending' : undefined;
}

/**
 * The namespaces of the catalogs that the Subscription can use. A user can write any sourceNamespace, so OLM's own list
 * in the status is preferred.
 */
function catalogHomes({ spec, status }: Subscription): string[] {
  const offered = status.catalogHealth.map(({ catalogSourceRef }) => catalogSourceRef.namespace);
  return offered.length > 0 ? offered : [spec.sourceNamespace];
}

/**
 * Guesses which Subscriptions wait for each unpack, because no object ties a Subscription to a Job. The candidates are
 * the Jobs in the namespaces of the Subscription's catalogs.
 * If a Job's image contains the name of a waiting package, only such Jobs match. Otherwise all the candidates match.
 */
function matchWaiting(snapshot: ObjectSnapshot, unpacks: Unpack[]): Map<Unpack, Subscription[]> {
  const matches = new Map(unpacks.map((unpack): [Unpack, Subscription[]] => [unpack, []]));
  for (const namespace of snapshot.namespacesWith('Subscription')) {
    const waiting = snapshot.all('Subscription', namespace).filter((one) => reported(snapshot, one));
    const homes = new Set(waiting.flatMap(catalogHomes));
    // OLM reports a failed Job within seconds. So a failed Job that these Subscriptions don't report belongs to another
    // bundle.
    const failed = waiting.some((one) => reported(snapshot, one) === 'failed');
    const near = unpacks.filter(
      ({ job }) => homes.has(job.metadata.namespace) && (failed || !conditionOf(job, 'Failed')),
    );
    const namedBy = ({ image }: Unpack): Subscription[] => waiting.filter(({ spec }) => image.includes(spec.name));
    const anyNamed = near.some((unpack) => namedBy(unpack).length > 0);
    // A Subscription keeps its BundleUnpacking condition when the upgrade is stuck at a later stage, so leave those
    // out.
    const current = waiting.filter(({ status }) => !isUpgrading(snapshot, namespace, status.currentCSV));
    for (const unpack of near) matches.get(unpack)?.push(...(anyNamed ? namedBy(unpack) : current));
  }
  return matches;
}

function isUpgrading(snapshot: ObjectSnapshot, namespace: string, csv: string): boolean {
  const phase = snapshot.get('ClusterServiceVersion', namespace, csv)?.status.phase;
  return phase !== undefined && phase !== 'Succeeded';
}

function obstacleTo(snapshot: ObjectSnapshot, job: Job): PodObstacle | undefined {
  const { namespace, name, creationTimestamp } = job.metadata;
  const pods = snapshot.all('Pod', namespace).filter((pod) => hasOwner(pod, job));
  if (pods.length > 0) return firstObstacle(snapshot, pods);
  // A Job that passes its deadline deletes its pods, whose names begin like its own.
  const prefix = name.slice(0, 58);
  const events = snapshot
    .warnings(namespace)
    .filter(({ about }) => about.name.startsWith(prefix) && (about.kind === 'Pod' || refersTo(about, job)))
    .filter(({ at }) => !(Date.parse(at) < Date.parse(creationTimestamp)));
  const obstacles = events.flatMap((event) => obstacleInEvent(event) ?? []);
  // The kubelet's latest Event is often a bare error code, so prefer an Event of the same kind that gives the cause.
  const telling = obstacles.filter(({ kind }) => kind === obstacles[0]?.kind);
  return telling.find(({ evidence }) => !/: Error: \w+$/.test(evidence[0] ?? '')) ?? obstacles[0];
}

function unpackFor({ aim }: ObjectSnapshot, { metadata }: Subscription): string {
  const [name, namespace] = [nameOr('NAME', metadata.name), nameOr('NAMESPACE', metadata.namespace)];
  return new Commands(aim, namespace).poller(['unpack', '--for-subscription', name, '-n', namespace]);
}

function remedyFor(
  snapshot: ObjectSnapshot,
  kind: PodObstacle['kind'] | 'deadline',
  job: Job,
  [subscription]: Subscription[],
): string {
  const { namespace, name } = job.metadata;
  const retry = conditionOf(job, 'Failed') ? ` Then make OLM try again with \`${fixCommand(snapshot)}\`.` : '';
  const podFree = subscription
    ? ` Or unpack the bundle with no pod, by running ${unpackFor(snapshot, subscription)}`
    : '';
  switch (kind) {
    case 'crashed':
    case 'out-of-memory':
      return `Read the Job's log with \`${kubectl(snapshot, namespace, 'logs', `job/${name}`)}\`. Check the bundle's size and layout with \`catalog-poller unpack IMAGE --dry-run\`. If the bundle is sound, check that the pod may reach the API server.${retry}`;
    case 'image-pull':
      return `Check the CatalogSource's spec.secrets, the mirrors, and that the bundle image exists.${retry}`;
    case 'deadline':
      return `Make OLM try again with \`${fixCommand(snapshot)}\`. Then run doctor again while the new Job runs. If the image is slow to pull, raise operatorframework.io/bundle-unpack-timeout on the OperatorGroup.${podFree}`;
    case 'quota':
      return `Raise the quota in ${namespace}, or free some of it.${retry}${podFree}`;
    default:
      return `Fix what keeps the pod from starting in ${namespace}.${retry}${podFree}`;
  }
}

function causeOf(
  snapshot: ObjectSnapshot,
  { image, job, jobs }: Unpack,
  subscriptions: Subscription[],
): DiagnosedCause[] {
  const failure = conditionOf(job, 'Failed');
  const obstacle = obstacleTo(snapshot, job);
  if (!failure && !obstacle) return [];
  const kind = obstacle?.kind ?? (failure?.reason === 'BackoffLimitExceeded' ? 'crashed' : 'deadline');
  const why = kind === 'deadline' ? 'its Job ran out of time, and no Event says why' : OBSTACLES[kind];
  const { namespace } = job.metadata;
  const seesSubscribers =
    snapshot.covers('Subscription', namespace) ||
    snapshot.all('Subscription').some((one) => one.status.state !== '' && catalogHomes(one).includes(namespace));
  const leftover = subscriptions.length === 0 && seesSubscribers;
  return [
    {
      stage: 'unpack',
      code: `unpack-${kind}`,
      severity: leftover || (obstacle?.passing && !failure) ? 'warning' : 'error',
      object: objectNameOf(job),
      blocks: [...new Set(subscriptions.map(({ metadata }) => metadata.namespace))],
      message: `OLM can't unpack the bundle ${image} in namespace ${namespace}, because ${why}.`,
      evidence: [
        ...(obstacle?.evidence ?? []),
        ...(failure ? [quoteObject(job, failure.reason, failure.message)] : []),
      ],
      remedy: remedyFor(snapshot, kind, job, subscriptions),
      ...oversized(snapshot, image, [...(obstacle?.evidence ?? []), obstacle?.log ?? '']),
      ...(failure && { repair: { kind: 'clear-unpack', jobs, subscriptions } }),
    },
  ];
}

export const failingUnpack: Rule = (snapshot) => {
  const matches = matchWaiting(snapshot, unfinishedUnpacks(snapshot));
  const causes = [...matches].flatMap(([unpack, subscriptions]) => causeOf(snapshot, unpack, subscriptions));
  const unexplained = snapshot
    .namespacesWith('Subscription')
    .filter((name) => !causes.some(({ blocks }) => blocks.includes(name)));
  return [
    ...causes,
    ...unexplained.flatMap((name) =>
      snapshot
        .all('Subscription', name)
        .flatMap((one) => reportedUnpack(snapshot, one, snapshot.get('InstallPlan', name, planNameOf(one))))
        .slice(0, 1),
    ),
  ];
};

import * as z from 'zod';
import { clusterExtension } from '../olm/cluster-extension.ts';
import { clusterServiceVersion } from '../olm/cluster-service-version.ts';
import { installPlan } from '../olm/install-plan.ts';
import { count, list, part, text } from '../olm/lenient.ts';
import { type Condition, conditions, object, reference, why } from '../olm/object-parts.ts';
import { operatorGroup } from '../olm/operator-group.ts';
import { packageManifest } from '../olm/package-manifest.ts';
import { subscription } from '../olm/subscription.ts';
import { writtenCatalogSource, writtenClusterCatalog } from '../olm/written-catalogs.ts';

const containerState = part({
  waiting: z.object(why).nullish(),
  running: z.object({ startedAt: text }).nullish(),
  terminated: z.object({ ...why, exitCode: count, startedAt: text, finishedAt: text }).nullish(),
});
const containerStatus = z.object({
  name: text,
  ready: z.boolean().nullish(),
  restartCount: count,
  state: containerState,
  lastState: containerState,
});

/** The kinds that the rules read. */
export const SCHEMAS = {
  CatalogSource: writtenCatalogSource,
  ClusterCatalog: writtenClusterCatalog,
  ClusterExtension: clusterExtension,
  OperatorGroup: operatorGroup,
  Subscription: subscription,
  InstallPlan: installPlan,
  ClusterServiceVersion: clusterServiceVersion,
  PackageManifest: packageManifest,
  Namespace: object('Namespace', { status: part({ conditions }) }),
  CustomResourceDefinition: object('CustomResourceDefinition', { status: part({ conditions }) }),
  Job: object('Job', {
    spec: part({
      template: part({
        spec: part({ containers: list(z.object({ env: list(z.object({ name: text, value: text })) })) }),
      }),
    }),
    status: part({ conditions, startTime: text, completionTime: text }),
  }),
  Deployment: object('Deployment', {
    spec: part({ replicas: count, template: part({ spec: part({ serviceAccountName: text }) }) }),
    status: part({ conditions, availableReplicas: count, unavailableReplicas: count, observedGeneration: count }),
  }),
  ReplicaSet: object('ReplicaSet', { spec: part({ replicas: count }), status: part({ conditions, replicas: count }) }),
  Pod: object('Pod', {
    status: part({
      ...why,
      phase: text,
      conditions,
      startTime: text,
      initContainerStatuses: list(containerStatus),
      containerStatuses: list(containerStatus),
    }),
  }),
  // The core API and events.k8s.io name the same things differently.
  Event: object('Event', {
    ...why,
    type: text,
    note: text,
    involvedObject: reference,
    regarding: reference,
    lastTimestamp: text,
    deprecatedLastTimestamp: text,
    eventTime: text,
    series: part({ lastObservedTime: text }),
  }).transform((event) => ({
    kind: event.kind,
    metadata: event.metadata,
    type: event.type,
    reason: event.reason,
    message: event.message || event.note,
    about: event.involvedObject.name ? event.involvedObject : event.regarding,
    at:
      event.series.lastObservedTime ||
      event.lastTimestamp ||
      event.deprecatedLastTimestamp ||
      event.eventTime ||
      event.metadata.creationTimestamp,
  })),
};

export type Kind = keyof typeof SCHEMAS;
export type Of<K extends Kind> = z.infer<(typeof SCHEMAS)[K]>;
export type AnyObject = Of<Kind>;

/** The rules read these kinds only while they are being deleted. */
export const READ_WHEN_DELETED: string[] = ['Namespace', 'CustomResourceDefinition'] satisfies Kind[];

/**
 * Whether the object was read from a cluster, and is not a manifest. A status counts as proof, because people often
 * strip the UID from what they paste.
 */
export function isStored({ metadata, status }: Of<'Subscription' | 'ClusterExtension'>): boolean {
  const hasStatus = status.conditions.length > 0 || ('state' in status && Boolean(status.state || status.lastUpdated));
  return Boolean(metadata.uid || metadata.creationTimestamp) || hasStatus;
}

/**
 * Drops each manifest whose object was also saved from a cluster. The manifest has no status, so it would hide the
 * state of the install. Manifests of catalogs are kept, so that they are linted.
 */
export function withoutShadowingManifests(objects: AnyObject[]): AnyObject[] {
  const keyOf = ({ kind, metadata }: AnyObject): string => `${kind}/${metadata.namespace}/${metadata.name}`;
  const isManifest = (one: AnyObject): boolean => {
    if (one.kind === 'ClusterServiceVersion') return !one.metadata.uid && !one.status.phase;
    if (one.kind === 'OperatorGroup') return !one.metadata.uid && !one.metadata.creationTimestamp;
    return (one.kind === 'Subscription' || one.kind === 'ClusterExtension') && !isStored(one);
  };
  const stored = new Set(objects.filter((one) => !isManifest(one)).map(keyOf));
  return objects.filter((one) => !(isManifest(one) && stored.has(keyOf(one))));
}

export function conditionOf(
  subject: { status: { conditions: Condition[] } } | undefined,
  type: string,
  status = 'True',
): Condition | undefined {
  return subject?.status.conditions.find((found) => found.type === type && found.status === status);
}

export function hasOwner({ metadata }: AnyObject, owner: AnyObject): boolean {
  return metadata.ownerReferences.some((reference) => refersTo(reference, owner));
}

/**
 * Whether the reference points to the object. UIDs are compared if both have one, because a recreated object keeps its
 * name.
 */
export function refersTo(target: z.infer<typeof reference>, { kind, metadata: { name, uid } }: AnyObject): boolean {
  return target.kind === kind && target.name === name && (!uid || !target.uid || target.uid === uid);
}

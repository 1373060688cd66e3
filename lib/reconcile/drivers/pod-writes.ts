import type { KubeApi, WriteOptions } from '../../adapters/kube/api.ts';
import { routedPods } from '../../adapters/kube/catalogs.ts';
import { CATALOG_SOURCES, type KubeAddress, PODS } from '../../adapters/kube/resources.ts';
import { hasCode, PollerError } from '../../base/errors.ts';
import { timestamp } from '../../base/time.ts';
import type { CatalogSource } from '../../domain/olm/catalog-source.ts';
import { CATALOG_LABEL, HASH_LABEL, ROLE_LABEL, ROLL, type Role, SERVING_LABEL } from '../../domain/olm/labels.ts';
import { isReady, type Pod, pod as podSchema } from '../../domain/olm/pod.ts';
import { conditionalPatch } from '../../domain/olm/spec-change.ts';
import { candidatePod, wholePod } from '../../domain/roll/candidate-pod.ts';
import { TROUBLE } from '../../domain/roll/failure.ts';
import { BACK_DATED } from '../../domain/roll/olm-swap-step.ts';
import type { Step } from '../../domain/roll/step.ts';

/**
 * Makes a step's one write. A change carries the resourceVersion that the decision was based on, so if two pollers
 * race, one of them fails.
 */
export async function writeStep(api: KubeApi, catalog: CatalogSource, step: Step, now: number): Promise<void> {
  const { name, namespace, resourceVersion } = catalog.metadata;
  const assign = assignerFor(api, catalog, step, now);
  if ('survivor' in step && step.survivor) await confirmServing(api, step.survivor);
  switch (step.kind) {
    case 'create':
      await api.create({ resource: PODS, namespace }, await tryRoll(api, catalog, step, now));
      return;
    case 'note':
      if (step.trouble) {
        const { pod, mark } = step.trouble;
        const metadata = { resourceVersion: pod.metadata.resourceVersion, annotations: { [TROUBLE]: mark } };
        await api.patch(addressOf(pod), { metadata });
      }
      return;
    case 'commit':
      await api.patch({ resource: CATALOG_SOURCES, namespace, name }, conditionalPatch(catalog, step.change));
      return;
    case 'promote':
      await assign(step.pod, 'promoted', true);
      return;
    case 'retire':
      await assign(step.pod, 'retiring', false);
      return;
    case 'restore':
      await assign(step.pod, null, true);
      return;
    case 'finish':
      if (step.pod && ROLE_LABEL in step.pod.metadata.labels) await assign(step.pod, null, true);
      return;
    case 'discard':
    case 'delete': {
      const { uid, resourceVersion } = step.pod.metadata;
      await api.delete(addressOf(step.pod), { preconditions: { uid, resourceVersion }, gracePeriodSeconds: 1 });
      return;
    }
    case 'request-poll': {
      const patch = { metadata: { resourceVersion }, status: { latestImageRegistryPoll: BACK_DATED } };
      await api.patch({ resource: CATALOG_SOURCES, namespace, name, subresource: 'status' }, patch);
      return;
    }
    default:
      return;
  }
}

/**
 * Tries all of a roll's writes as dry runs, because a refusal in the middle of the switchover would leave two pods
 * serving. Returns the candidate pod that the cluster admitted.
 */
export async function tryRoll(
  api: KubeApi,
  catalog: CatalogSource,
  step: Extract<Step, { kind: 'create' }>,
  now: number,
): Promise<object> {
  const { namespace, name } = catalog.metadata;
  const { image } = step.roll;
  const assign = assignerFor(api, catalog, step, now);
  const serving = await api.get(addressOf(step.from), wholePod);
  if (serving?.metadata.uid !== step.from.metadata.uid) {
    throw new PollerError('conflict', 'The serving pod was replaced before the roll could begin.', { retryable: true });
  }
  let candidate = candidatePod(catalog, serving, step);
  const tryCreate = (): Promise<unknown> => api.create({ resource: PODS, namespace }, candidate, { dryRun: true });
  await allInOrder([
    tryCreate().catch((error: unknown) => {
      // Before Kubernetes 1.30, a preStop hook can't use `sleep`. Try again without the hook, which makes the gap in
      // service a little longer.
      if (!hasCode(error, 'refused') || !/lifecycle|preStop/.test(error.message)) throw error;
      candidate = candidatePod(catalog, serving, step, false);
      return tryCreate();
    }),
    assign(step.from, 'retiring', false, { dryRun: true }),
    api.delete(addressOf(step.from), { preconditions: { uid: serving.metadata.uid }, dryRun: true }),
    routedPods(api, catalog),
    ...(image
      ? [api.patch({ resource: CATALOG_SOURCES, namespace, name }, { spec: { image } }, { dryRun: true })]
      : []),
  ]);
  return candidate;
}

type Assign = (pod: Pod, role: Role | null, serves: boolean, options?: WriteOptions) => Promise<unknown>;

/** Gives a pod a role in the roll, and puts it into the Service or takes it out. */
function assignerFor(api: KubeApi, catalog: CatalogSource, step: Step, now: number): Assign {
  const { name } = catalog.metadata;
  return (pod, role, serves, options) => {
    const labels = { [SERVING_LABEL]: serves ? name : '', [ROLE_LABEL]: role, [CATALOG_LABEL]: role && name };
    const version = options?.dryRun ? {} : { resourceVersion: pod.metadata.resourceVersion };
    const other = step.kind === 'promote' ? step.takesOver?.metadata : undefined;
    const metadata = {
      ...version,
      labels: { ...labels, ...(other && { [HASH_LABEL]: other.labels[HASH_LABEL] }) },
      annotations: {
        [ROLL.since]: role && timestamp(now),
        ...(TROUBLE in pod.metadata.annotations && { [TROUBLE]: null }),
        ...(other && { [ROLL.replaces]: other.uid }),
      },
    };
    return api.patch(addressOf(pod), { metadata }, options);
  };
}

// Throws unless the pod that is to remain still serves. The decision may be seconds old, if the registry or the state
// store was slow.
async function confirmServing(api: KubeApi, survivor: Pod): Promise<void> {
  const current = await api.get(addressOf(survivor), podSchema);
  if (current && isReady(current) && current.metadata.labels[SERVING_LABEL] && !current.metadata.deletionTimestamp)
    return;
  throw new PollerError('conflict', 'The pod that was to go on serving has just stopped serving.', { retryable: true });
}

function addressOf({ metadata: { namespace, name } }: Pod): KubeAddress {
  return { resource: PODS, namespace, name };
}

// Throws the first error in the order of the list. Promise.all throws the earliest in time, so the same refusals could
// give different messages.
async function allInOrder(checks: Promise<unknown>[]): Promise<void> {
  for (const result of await Promise.allSettled(checks)) if (result.status === 'rejected') throw result.reason;
}

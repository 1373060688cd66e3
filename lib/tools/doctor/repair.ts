import type { KubeApi } from '../../adapters/kube/api.ts';
import { JOBS, type KubeResource, PODS, SUBSCRIPTIONS } from '../../adapters/kube/resources.ts';
import type { Clock } from '../../base/clock.ts';
import { asPollerError, hasCode } from '../../base/errors.ts';
import { label, objectNameOf, type Repair } from '../../domain/diagnosis/finding.ts';
import type { AnyObject } from '../../domain/diagnosis/objects.ts';

interface RepairOptions {
  dryRun: boolean;
  clock: Clock;
  say(text: string): void;
}

interface Write {
  /** Describes the write in the imperative. This text is printed before the write is made. */
  what: string;
  make(api: KubeApi, dryRun: boolean): Promise<unknown>;
}

/**
 * Deletes the object only if it is unchanged since the diagnosis. OLM may have promoted the pod, or made a new Job,
 * since then.
 */
function remove(resource: KubeResource, object: AnyObject, why: string): Write {
  const { namespace, name, uid, resourceVersion } = object.metadata;
  const options = { preconditions: { uid, resourceVersion }, propagationPolicy: 'Background' as const };
  return {
    what: `delete ${label(objectNameOf(object))}, ${why}`,
    make: (api, dryRun) => api.delete({ resource, namespace, name }, { ...options, dryRun }),
  };
}

/** The writes that make up a repair, in order. If a write fails, the rest are left out. */
function writesFor(repair: Repair, now: number): Write[] {
  if (repair.kind === 'remove-update-pod') return [remove(PODS, repair.pod, "OLM's stuck update pod")];
  const annotations = { 'catalog-poller/retried-at': new Date(now).toISOString() };
  return [
    // The ConfigMap stays, since an InstallPlan may point to it.
    ...repair.jobs.map((job) => remove(JOBS, job, 'which has failed')),
    // OLM doesn't notice that a Job is gone, but resolves again when a Subscription changes.
    ...repair.subscriptions.map((subscription): Write => {
      const { namespace, name } = subscription.metadata;
      return {
        what: `annotate ${label(objectNameOf(subscription))}, so that OLM tries again now`,
        make: (api, dryRun) =>
          api.patch({ resource: SUBSCRIPTIONS, namespace, name }, { metadata: { annotations } }, { dryRun }),
      };
    }),
  ];
}

/** Makes each repair, even if an earlier one fails. Returns false if any failed. */
export async function makeRepairs(
  api: KubeApi,
  repairs: Repair[],
  { dryRun, clock, say }: RepairOptions,
): Promise<boolean> {
  let made = true;
  for (const one of repairs) {
    try {
      for (const { what, make } of writesFor(one, clock.now())) {
        say(`${dryRun ? 'Would' : 'Will now'} ${what}.`);
        await make(api, dryRun);
      }
    } catch (error) {
      const raced = hasCode(error, 'conflict', 'not-found');
      say(
        `error: ${raced ? 'The object changed after doctor had read it, so it was left alone. Run doctor again.' : asPollerError(error).message}`,
      );
      made = false;
    }
  }
  return made;
}

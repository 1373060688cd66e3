import type { KubeApi, WriteOptions } from '../../adapters/kube/api.ts';
import { JOBS } from '../../adapters/kube/resources.ts';
import type { Clock } from '../../base/clock.ts';
import { hasCode, PollerError } from '../../base/errors.ts';
import type { Subscription } from '../../domain/olm/subscription.ts';
import type { Placement } from './config-map.ts';
import type { FetchedBundle } from './fetch.ts';
import { hasFailed, type JobState, job, jobStateOf, jobsFor, podFreeCopy, type UnpackJob } from './jobs.ts';
import { storeBundle } from './store.ts';
import { getSubscription, touch, unpackConditions } from './subscription.ts';

export interface Freeing {
  api: KubeApi;
  clock: Clock;
  subscription: Subscription;
  bundle: FetchedBundle;
  place: Placement;
  /** The time limit for each wait on OLM or the Job controller. */
  timeoutMs: number;
  /** Prints progress. It is called before the writes that it describes. */
  say(message: string): void;
}

const POLL_MS = 250;

/** Makes every check, and says what `supplyBundle` would write. */
export async function rehearseSupply(freeing: Freeing): Promise<string[]> {
  const { api, clock, subscription, bundle, place } = freeing;
  const state = await jobState(freeing);
  const stored = await storeBundle(api, bundle.packed, place, { dryRun: true });
  if (state.kind === 'stuck') await rehearseSwap(api, swapFor(freeing, state));
  await touch(api, subscription, clock.now(), { dryRun: true });
  return [
    ...(state.kind === 'missing' ? ['ask OLM to make its Job again, and stop if it makes none for this bundle'] : []),
    ...(stored === 'unchanged' ? [] : ['fill the ConfigMap']),
    ...(state.kind === 'missing' || state.kind === 'stuck' ? ["replace OLM's Job with a copy that needs no pod"] : []),
    'ask OLM to look again',
  ];
}

/**
 * Leaves a filled ConfigMap and a Complete Job, which is all that OLM needs. Each turn of the loop reads the Jobs
 * again, so it can continue a run that lost a race or was cut off. Returns false, and supplies nothing, if OLM makes no
 * Job for this bundle.
 */
export async function supplyBundle(freeing: Freeing): Promise<boolean> {
  const { api, clock, subscription, bundle, place, say } = freeing;
  const deadline = clock.now() + freeing.timeoutMs;
  let asked = false;
  for (let turn = 0; ; turn++) {
    const state = await jobState(freeing);
    if (state.kind === 'complete') {
      // Fill the ConfigMap anyway. If the Job is Complete and the ConfigMap is empty, OLM waits and reports nothing.
      await storeBundle(api, bundle.packed, place);
      return true;
    }
    if (turn > 0 && clock.now() >= deadline) {
      if (state.kind === 'missing') return false;
      const what = state.kind === 'settling' ? state.what : 'OLM keeps replacing the Job with its own';
      throw new PollerError('timeout', `Gave up waiting, since ${what}. Run this again, with a longer --timeout.`);
    }
    if (state.kind === 'stuck') {
      const swap = swapFor(freeing, state);
      await rehearseSwap(api, swap);
      const earlier = swap.doomed.length > 1 ? ` and ${swap.doomed.length - 1} failed before it` : '';
      const jobs = `Job ${place.namespace}/${state.model.metadata.name}${earlier}`;
      say(`Filling the ConfigMap, and replacing ${jobs} with a copy that needs no pod.`);
      await storeBundle(api, bundle.packed, place);
      await swapJobs(api, swap);
    } else if (state.kind === 'missing' && !asked) {
      say('OLM has no Job for this bundle at the moment. Annotating the Subscription, so that OLM makes one.');
      await touch(api, subscription, clock.now());
      asked = true;
    }
    await clock.sleep(POLL_MS);
  }
}

/** Waits until OLM goes on to an InstallPlan, or the time is up. Returns the Subscription as it is then. */
export async function resumeOlm(freeing: Freeing): Promise<{ resumed: boolean; latest: Subscription }> {
  const { api, clock, subscription, say } = freeing;
  const { namespace, name } = subscription.metadata;
  const deadline = clock.now() + freeing.timeoutMs;
  let touched = false;
  for (;;) {
    const latest = await getSubscription(api, namespace, name);
    const conditions = unpackConditions(latest);
    const planned = latest.status.installPlanRef.name !== subscription.status.installPlanRef.name;
    const resumed = planned || conditions.length === 0;
    if (resumed) return { resumed, latest };
    // Only a failed unpack needs the annotation. While OLM is merely waiting, it looks every five seconds by itself.
    if (!touched && conditions.some(({ type }) => type === 'BundleUnpackFailed')) {
      say('Annotating the Subscription, so that OLM looks again.');
      await touch(api, latest, clock.now());
      touched = true;
    }
    if (clock.now() >= deadline) return { resumed, latest };
    await clock.sleep(POLL_MS);
  }
}

async function jobState({ api, place }: Freeing): Promise<Exclude<JobState, { kind: 'doubtful' }>> {
  const state = jobStateOf(place.image, await listJobs(api, place.namespace));
  if (state.kind !== 'doubtful') return state;
  throw new PollerError(
    'in-doubt',
    `${state.why}. Delete the extra Jobs in namespace ${place.namespace}, and run this again.`,
  );
}

function swapFor({ bundle, place }: Freeing, { model, doomed }: JobState & { kind: 'stuck' }): Swap {
  const copy = podFreeCopy(model, bundle.digest ?? bundle.image);
  return { namespace: place.namespace, image: place.image, doomed, copy };
}

/** The replacement of a bundle's Jobs, `doomed`, by `copy`. */
interface Swap {
  namespace: string;
  image: string;
  doomed: UnpackJob[];
  copy: object;
}

export function listJobs(api: KubeApi, namespace: string): Promise<UnpackJob[]> {
  return api.list({ resource: JOBS, namespace }, job);
}

/**
 * Makes the swap as a dry run, which checks RBAC, quota and admission. Then no Job is deleted for a copy that would be
 * refused.
 */
async function rehearseSwap(api: KubeApi, { namespace, doomed, copy }: Swap): Promise<void> {
  for (const one of doomed) await remove(api, one, { dryRun: true });
  // A conflict is expected, because the old Job still has the name. The API server checks for that last, so the other
  // checks have passed.
  await unlessRaced(api.create({ resource: JOBS, namespace }, copy, { dryRun: true }));
}

/**
 * Deletes the old Jobs and creates the copy, unless OLM or another run makes a Job first. Two live Jobs for one bundle
 * crash OLM v0.26 to v0.41.
 */
async function swapJobs(api: KubeApi, { namespace, image, doomed, copy }: Swap): Promise<void> {
  const live = async (): Promise<UnpackJob[]> =>
    jobsFor(image, await listJobs(api, namespace)).filter((one) => !hasFailed(one));
  for (const one of doomed) await remove(api, one);
  if ((await live()).length > 0) return;
  if (!(await unlessRaced(api.create({ resource: JOBS, namespace }, copy)))) return;
  // OLM's retry has a random name, so it doesn't conflict with the copy. OLM may have created one if its cache still
  // held the failed Job.
  const jobs = await live();
  if (jobs.length > 1) for (const one of jobs) if (one.spec.completions !== 0) await remove(api, one);
}

function remove(
  api: KubeApi,
  { metadata: { namespace, name, uid } }: UnpackJob,
  options?: WriteOptions,
): Promise<boolean> {
  const address = { resource: JOBS, namespace, name };
  return unlessRaced(api.delete(address, { ...options, preconditions: { uid }, propagationPolicy: 'Background' }));
}

async function unlessRaced(write: Promise<unknown>): Promise<boolean> {
  try {
    await write;
    return true;
  } catch (error) {
    if (hasCode(error, 'conflict', 'not-found')) return false;
    throw error;
  }
}

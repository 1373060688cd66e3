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
  /** For each wait on OLM or the Job controller. */
  timeoutMs: number;
  /** Told of each write beforehand. */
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
 * Leaves a filled ConfigMap and a Complete Job, which is all that OLM asks for. Each turn looks afresh, so a run that
 * lost a race or was cut off is continued. Nothing is supplied unless OLM has asked for it with a Job; false if it didn't.
 */
export async function supplyBundle(freeing: Freeing): Promise<boolean> {
  const { api, clock, subscription, bundle, place, say } = freeing;
  const deadline = clock.now() + freeing.timeoutMs;
  let asked = false;
  for (let turn = 0; ; turn++) {
    const state = await jobState(freeing);
    if (state.kind === 'complete') {
      // OLM waits without a word on a Complete Job whose ConfigMap is empty.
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

/** The Subscription once OLM has gone on to an InstallPlan, or as it is when the time is up. */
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
    // While it is only waiting, OLM looks every five seconds by itself.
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

/** Puts `copy` in the place of a bundle's Jobs. */
interface Swap {
  namespace: string;
  image: string;
  doomed: UnpackJob[];
  copy: object;
}

export function listJobs(api: KubeApi, namespace: string): Promise<UnpackJob[]> {
  return api.list({ resource: JOBS, namespace }, job);
}

/** Asks RBAC, quota and admission, so that no Job is deleted for a copy that would be refused. */
async function rehearseSwap(api: KubeApi, { namespace, doomed, copy }: Swap): Promise<void> {
  for (const one of doomed) await remove(api, one, { dryRun: true });
  // The name is taken, which the server finds out last.
  await unlessRaced(api.create({ resource: JOBS, namespace }, copy, { dryRun: true }));
}

/** Does no more if OLM or another run made a Job first. Two live Jobs for one bundle crash OLM v0.26 to v0.41. */
async function swapJobs(api: KubeApi, { namespace, image, doomed, copy }: Swap): Promise<void> {
  const live = async (): Promise<UnpackJob[]> =>
    jobsFor(image, await listJobs(api, namespace)).filter((one) => !hasFailed(one));
  for (const one of doomed) await remove(api, one);
  if ((await live()).length > 0) return;
  if (!(await unlessRaced(api.create({ resource: JOBS, namespace }, copy)))) return;
  // A retry has a random name, so it can slip in if OLM's cache still held the failed Job.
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

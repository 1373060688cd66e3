import * as z from 'zod';
import type { KubeApi } from '../../adapters/kube/api.ts';
import { listPodsOf } from '../../adapters/kube/catalogs.ts';
import { mayUseScc } from '../../adapters/kube/openshift.ts';
import { PODS } from '../../adapters/kube/resources.ts';
import { hasCode, PollerError } from '../../base/errors.ts';
import { BY_COMMAND, isOwnedBy, sortPods } from '../../domain/olm/catalog-pods.ts';
import type { CatalogSource } from '../../domain/olm/catalog-source.ts';
import type { Pod } from '../../domain/olm/pod.ts';
import type { Strategy } from '../../domain/policy/settings.ts';
import { guardedScc, type Obstacle, obstaclesOf, stopsOlm, type Trial } from '../../domain/roll/admission.ts';
import { candidateName } from '../../domain/roll/candidate-pod.ts';
import { because } from '../../domain/state/provenance.ts';
import { tryRoll } from './pod-writes.ts';

/** The account that the shipped manifests make. */
const POLLER = { namespace: 'catalog-poller', name: 'catalog-poller' };

const podAccount = z.object({ spec: z.object({ serviceAccountName: z.string().default('default') }) });

/**
 * Finds the obstacles to rolling this catalog with a candidate, and changes nothing. The dry runs use the caller's
 * rights, and the caller may be an administrator. So a separate review asks whether the poller's own account may use
 * the pod's SCC (OpenShift's SecurityContextConstraints). Returns null if there is no pod to copy.
 */
export async function findObstacles(
  api: KubeApi,
  catalog: CatalogSource,
  { locked, now, poller = POLLER }: { locked: boolean; now: number; poller?: typeof POLLER },
): Promise<Obstacle[] | null> {
  const step = trialStep(catalog, await listPodsOf(api, catalog), locked);
  if (!step) return null;
  const [error, allowed] = await Promise.all([
    tryRoll(api, catalog, step, now).then(() => null, foreseen),
    askAboutScc(api, step.from, poller).catch((thrown: unknown) => foreseen(thrown) && null),
  ]);
  return obstaclesOf({ step, error, mayUseScc: allowed, account: `${poller.namespace}/${poller.name}` });
}

/**
 * Throws if the cluster would refuse the pod that OLM makes to replace the serving pod. To find out, this tries a
 * candidate in a dry run, so it changes nothing.
 */
export async function tryOlmsPod(
  api: KubeApi,
  catalog: CatalogSource,
  { pods, strategy, now }: { pods: Pod[]; strategy: Strategy; now: number },
): Promise<void> {
  const step = trialStep(catalog, pods, false);
  try {
    if (step) await tryRoll(api, catalog, step, now);
  } catch (error) {
    if (!hasCode(error, 'forbidden', 'quota', 'refused') || stopsOlm(error, catalog, strategy)) throw error;
  }
}

/** Returns the first step of a roll, for a dry run. Returns null if there is no pod to copy. */
export function trialStep(catalog: CatalogSource, all: Pod[], locked: boolean): Trial['step'] | null {
  const from = sortPods(catalog, all).serving.find((pod) => isOwnedBy(pod, catalog));
  if (!from) return null;
  const provenance = because('roll');
  const image = (locked && catalog.spec.image) || undefined;
  const roll = { content: BY_COMMAND, digest: '', attempt: 1, provenance, image };
  const taken = all.map(({ metadata }) => metadata.name);
  const name = candidateName(catalog, from.metadata.uid, roll, taken);
  return { kind: 'create', name, from, roll, why: 'as a trial' };
}

async function askAboutScc(api: KubeApi, pod: Pod, poller: typeof POLLER): Promise<boolean | null> {
  const scc = guardedScc(pod);
  const { namespace, name } = pod.metadata;
  if (!scc || (await mayUseScc(api, poller, scc, namespace))) return true;
  const whole = await api.get({ resource: PODS, namespace, name }, podAccount);
  return whole && mayUseScc(api, { namespace, name: whole.spec.serviceAccountName }, scc, namespace);
}

function foreseen(error: unknown): PollerError {
  if (error instanceof PollerError) return error;
  throw error;
}

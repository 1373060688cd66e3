import pLimit from 'p-limit';
import type { KubeApi } from '../../adapters/kube/api.ts';
import { addressOf, listCatalogPods, listPodsOf } from '../../adapters/kube/catalogs.ts';
import { PODS } from '../../adapters/kube/resources.ts';
import { asPollerError, hasCode, PollerError } from '../../base/errors.ts';
import { groupsOf } from '../../base/lists.ts';
import { argumentFor, isClusterCatalog } from '../../domain/olm/catalog.ts';
import { sortPods } from '../../domain/olm/catalog-pods.ts';
import { OLM_UPDATE_LABEL, ROLE_LABEL } from '../../domain/olm/labels.ts';
import type { PreflightOutcome } from '../../domain/preflight/items.ts';
import { judgeAdmission, type Tried } from '../../domain/preflight/judge-admission.ts';
import { needsOfTrial } from '../../domain/preflight/needs.ts';
import { namespaceOf, type PreflightPlan } from '../../domain/preflight/plans.ts';
import { type Need, rights } from '../../domain/preflight/rights.ts';
import { guardedScc, isSccRefusal } from '../../domain/roll/admission.ts';
import { BACK_DATED } from '../../domain/roll/olm-swap-step.ts';
import { trialStep, tryOlmsPod } from '../drivers/admission.ts';
import { tryRoll } from '../drivers/pod-writes.ts';
import type { Examination } from './examination.ts';

/** A trial of one roll makes five requests. This limit leaves room for preflight's other requests. */
const TRIALS_AT_ONCE = 3;
const DRY = { dryRun: true };

/**
 * Makes the writes of a roll as dry runs, once for each group of similar catalogs in a namespace. The account that is
 * tested makes them, so they meet the same admission as a real roll.
 */
export async function checkAdmission(
  examination: Examination,
  plans: PreflightPlan[],
  now: number,
): Promise<PreflightOutcome[]> {
  const limit = pLimit(TRIALS_AT_ONCE);
  const tryAll = async (some: PreflightPlan[], ahead: boolean): Promise<Tried[]> => {
    const kindOf = ({ catalog, view, policy, podKind }: PreflightPlan): string =>
      [catalog.metadata.namespace, policy.strategy, Boolean(view.lock), podKind].join(' ');
    const trials = groupsOf(some, kindOf).map((alike) => limit(() => tryAlike(examination, alike, ahead, now)));
    return (await Promise.all(trials)).flat();
  };
  const present = await tryAll(
    plans.filter(({ rolls }) => rolls),
    false,
  );
  // Skip the catalogs whose roll is refused already. The same refusal would recur after a lock, and one report is
  // enough.
  const refused = new Set(present.flatMap((tried) => (tried.error ? tried.plans : [])));
  const future = await tryAll(
    plans.filter((plan) => plan.lockable && !refused.has(plan)),
    true,
  );
  return judgeAdmission([...present, ...future], examination.remedies);
}

/**
 * Tries a roll of one catalog, on behalf of all the similar catalogs in `plans`. Returns nothing if the account lacks
 * the rights, because another item reports those.
 */
async function tryAlike(
  examination: Examination,
  plans: Tried['plans'],
  ahead: boolean,
  now: number,
): Promise<Tried[]> {
  const { api, reviews } = examination;
  // Prefer a catalog that is not rolling, because its pod won't be replaced during the trial.
  const plan = plans.find(({ view }) => !view.rolling && view.servesSpecImage) ?? plans[0];
  const namespace = namespaceOf(plan);
  const locked = ahead || plan.view.lock !== null;
  const scc = plan.view.serving?.pod && guardedScc(plan.view.serving.pod);
  const use = scc ? rights('use', 'securitycontextconstraints', 'security.openshift.io', [scc]) : [];
  try {
    const allowed = await Promise.all(needsOfTrial(plan, locked).map((right) => reviews.may(right, namespace)));
    if (!allowed.every(Boolean)) return [];
    await dryRun(examination, plan, locked, now).catch((error: unknown) => {
      // Retry once if the catalog's pod was replaced during the trial.
      if (!hasCode(error, 'conflict', 'not-found')) throw error;
      return dryRun(examination, plan, locked, now);
    });
    // If the account may not use the SCC, the pod was admitted through its own service account. The other catalogs'
    // pods have other service accounts, so try those catalogs too.
    const [next, ...others] = plans.filter((one) => one !== plan);
    if (next && use[0] && plan.policy.strategy === 'surge' && !(await reviews.may(use[0], namespace)))
      return [{ plans: [plan], ahead, error: null }, ...(await tryAlike(examination, [next, ...others], ahead, now))];
    return [{ plans, ahead, error: null }];
  } catch (thrown) {
    const error = asPollerError(thrown);
    if (error.code === 'quota' && (await isRolling(api, namespace))) {
      const message = 'a roll that is under way fills the quota. Run preflight again when that roll has ended.';
      return [{ plans, ahead, error: new PollerError('busy', message) }];
    }
    if (!scc || !isSccRefusal(error)) return [{ plans, ahead, error }];
    const need: Need = { role: 'anyuid', namespace, rights: use, lack: 'fail', without: '' };
    const remedy =
      scc === 'anyuid' ? await examination.remedy(need) : examination.remedies.grant('scc', namespace, use);
    return [{ plans, ahead, error, scc: { name: scc, remedy } }];
  }
}

async function dryRun(
  { api, remedies }: Examination,
  { catalog, view, policy }: PreflightPlan,
  locked: boolean,
  now: number,
): Promise<unknown> {
  const address = addressOf(catalog.metadata);
  const status = { ...address, subresource: 'status' };
  if (isClusterCatalog(catalog)) {
    return locked
      ? api.patch(address, { spec: { source: { image: { ref: view.image } } } }, DRY)
      : api.patch(status, { status: { lastUnpacked: null } }, DRY);
  }
  const pods = await listPodsOf(api, catalog);
  const step = trialStep(catalog, pods, locked);
  if (policy.strategy !== 'surge') await tryOlmsPod(api, catalog, { pods, strategy: policy.strategy, now });
  if (policy.strategy === 'olm') return api.patch(status, { status: { latestImageRegistryPoll: BACK_DATED } }, DRY);
  if (!step) {
    const why = sortPods(catalog, pods).serving.length > 0 ? 'of its own' : 'to copy';
    const name = argumentFor(catalog.metadata);
    throw new PollerError(
      'no-pod',
      `${name} has no pod ${why}. To find out why, run: ${remedies.poller('doctor', name)}`,
    );
  }
  if (policy.strategy === 'surge') return tryRoll(api, catalog, step, now);
  const { namespace, name, uid } = step.from.metadata;
  return api.delete({ resource: PODS, namespace, name }, { preconditions: { uid }, ...DRY });
}

async function isRolling(api: KubeApi, namespace: string): Promise<boolean> {
  const groups = await listCatalogPods(api, namespace).catch(() => new Map<string, never[]>());
  return [...groups.values()]
    .flat()
    .some(({ metadata }) => ROLE_LABEL in metadata.labels || metadata.labels[OLM_UPDATE_LABEL]);
}

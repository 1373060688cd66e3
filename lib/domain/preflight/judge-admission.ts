import type { PollerError } from '../../base/errors.ts';
import { groupsOf } from '../../base/lists.ts';
import { argumentFor, pollOf } from '../olm/catalog.ts';
import { ownerOf } from '../olm/owners.ts';
import { violatesRestricted } from '../roll/admission.ts';
import { outcome, type PreflightOutcome } from './items.ts';
import { inChart } from './judge-rights.ts';
import { allNeedApproval, isV1, named, namespaceOf, type PreflightPlan, placeOf } from './plans.ts';
import { raiseQuota } from './quota.ts';
import type { Remedies } from './remedies.ts';
import { makeManual, subscriptionsNamed } from './subscribers.ts';

/**
 * The result of making a roll's writes as dry runs. One catalog is tried, and stands for all the similar catalogs in
 * `plans`.
 */
export interface Tried {
  plans: [PreflightPlan, ...PreflightPlan[]];
  /** True if the catalog is not locked, but was tried as it would be after `lock`. */
  ahead: boolean;
  error: PollerError | null;
  /**
   * Set if the roll was refused because the account may not use the pod's SCC (OpenShift's security context
   * constraint).
   */
  scc?: { name: string; remedy: string } | undefined;
}

const DEFINITE = ['forbidden', 'refused', 'quota'];
const RESTRICTED = JSON.stringify({ spec: { grpcPodConfig: { securityContextConfig: 'restricted' } } });

function causeOf({ error, scc }: Tried): string {
  if (!error) return 'admitted';
  if (scc) return `scc ${scc.name}`;
  if (violatesRestricted(error)) return 'pod-security';
  // Group by the refusal without the pod's name. A quota's figures stay in the key, because pods of different sizes
  // need different remedies.
  return error.message.replace(/^pods "[^"]+"/, '');
}

export function onCatalog({ catalog }: PreflightPlan, remedies: Remedies, verb: string, ...words: string[]): string {
  const { namespace, name } = catalog.metadata;
  return remedies.kubectl(namespace, verb, namespace ? 'catalogsource' : 'clustercatalog', name, ...words);
}

/** Turns the dry runs into one outcome for each namespace and cause of refusal. */
export function judgeAdmission(trials: Tried[], remedies: Remedies): PreflightOutcome[] {
  const keyOf = (one: Tried): string => `${namespaceOf(one.plans[0])} ${one.ahead} ${causeOf(one)}`;
  return groupsOf(trials, keyOf).map((same) => {
    const [first] = same;
    const { error, ahead } = first;
    const plans = same.flatMap((one) => one.plans);
    const subject = `${ahead ? 'once locked, ' : ''}in ${placeOf(namespaceOf(first.plans[0]))}`;
    const once = ahead ? ' once locked' : '';
    if (!error) return outcome('admission', subject, 'pass', `A roll of ${named(plans)} would be admitted${once}.`);
    if (!DEFINITE.includes(error.code))
      return outcome('admission', subject, ahead ? 'warn' : 'unknown', `A roll could not be tried: ${error.message}`);
    const [why, remedy] = wayOut(first, error, plans, remedies);
    const message = `A roll of ${named(plans)} would be refused${once}. ${why}`;
    return outcome('admission', subject, ahead ? 'warn' : 'fail', message, remedy);
  });
}

function wayOut(tried: Tried, error: PollerError, plans: PreflightPlan[], remedies: Remedies): [string, string] {
  const { scc, ahead } = tried;
  const [plan] = tried.plans;
  const namespace = namespaceOf(plan);
  const said = `${error.message.replace(/^pods "[^"]+" is forbidden: /, '').replace(/\.$/, '')}.`;
  const answer = `The cluster answered: ${said}`;
  const each = (...words: [string, ...string[]]): string =>
    plans.map((one) => onCatalog(one, remedies, ...words)).join('\n');
  if (scc) {
    const chart = scc.name === 'anyuid' ? inChart('anyuid') : '';
    return [`The catalog's pod has the SCC ${scc.name}, which the account may not use.${chart}`, scc.remedy];
  }
  if (causeOf(tried) === 'pod-security') {
    const effect = 'The patch in the remedy makes OLM replace the pod with one that does not run as root.';
    return [`The pod ${said} ${effect}`, each('patch', '--type=merge', '-p', RESTRICTED)];
  }
  const raised = error.code === 'quota' && raiseQuota(error.message, namespace, remedies);
  if (raised) return [`${answer} A roll needs room for a candidate beside the serving pod.`, raised];
  const polls = plans.every(({ catalog, view }) => pollOf(catalog) && !view.lock);
  if (error.code === 'refused' && polls && !ahead && !isV1(plan) && plan.policy.strategy === 'surge') {
    const instead = 'Either allow the candidate pod, or use the olm strategy, in which OLM makes the pod.';
    return [`${answer} ${instead}`, each('annotate', '--overwrite', 'catalog-poller/strategy=olm')];
  }
  const policies = 'validatingwebhookconfigurations,validatingadmissionpolicybindings';
  return error.code === 'quota'
    ? [`${answer} Make the quota allow the pod.`, remedies.kubectl(namespace, 'edit', 'resourcequota')]
    : [`${answer} Exempt the account from the policy that refuses the roll.`, remedies.kubectl('', 'get', policies)];
}

interface Mistake {
  hard: boolean;
  why: string;
  remedy: string;
}

/**
 * Finds a setting of the catalog that stops its rolls or leaves `after` without effect, whatever admission would allow.
 */
function mistakeOf(plan: PreflightPlan, remedies: Remedies): Mistake | null {
  const { catalog, view, policy, rolls } = plan;
  const surge = onCatalog(plan, remedies, 'annotate', '--overwrite', 'catalog-poller/strategy=surge');
  if (policy.problem) return { hard: true, why: policy.problem, remedy: onCatalog(plan, remedies, 'edit') };
  if (!rolls) return unenforcedAfter(plan, remedies);
  const name = argumentFor(catalog.metadata);
  if (view.lock?.obstacle) return { hard: true, why: view.lock.obstacle, remedy: remedies.poller('unlock', name) };
  if (view.lock && policy.strategy !== 'surge')
    return { hard: true, why: 'A locked catalog needs the surge strategy.', remedy: surge };
  if (policy.strategy === 'olm' && !pollOf(catalog))
    return { hard: true, why: 'The olm strategy needs spec.updateStrategy.registryPoll.', remedy: surge };
  return unenforcedAfter(plan, remedies);
}

/**
 * Reports a catalog whose `after` can't work. `after` makes an upgrade wait only if the catalog is locked, or the
 * upgrade's plan needs approval.
 */
function unenforcedAfter(plan: PreflightPlan, remedies: Remedies): Mistake | null {
  const { catalog, view, policy, rolls, lockable, subscribers } = plan;
  if (!policy.after || view.lock || !policy.mayWrite || allNeedApproval(subscribers)) return null;
  const automatic = subscribers?.filter(({ needsApproval }) => !needsApproval) ?? [];
  if (!rolls && automatic.length === 0) return null;
  const hard = rolls && !lockable;
  // Don't suggest `lock` for a catalog that a GitOps tool manages, because that command would refuse.
  const tool = lockable ? ownerOf(catalog, 'image')?.tool : undefined;
  const lock = lockable && !tool ? remedies.poller('lock', argumentFor(catalog.metadata)) : null;
  const inGit = `lock the catalog in the manifest that ${tool} applies`;
  if (automatic.length > 0) {
    const patches = makeManual(automatic, remedies);
    const other = lockable ? `, or ${tool ? inGit : 'lock the catalog'}` : '';
    const why = `The setting \`after\` can't hold back the upgrades of ${subscriptionsNamed(automatic)}, because their plans need no approval and the catalog is not locked. Set installPlanApproval to Manual${other}.`;
    return { hard, why, remedy: [...patches, ...(lock ? [`# Or instead: ${lock}`] : [])].join('\n') };
  }
  const why = 'A catalog with the setting `after` is not rolled until it is locked.';
  if (lock) return { hard, why, remedy: lock };
  const advice = tool
    ? `Either ${inGit}, or turn \`after\` off for this catalog.`
    : "This catalog can't be locked, so turn `after` off for it.";
  return { hard, why: `${why} ${advice}`, remedy: withoutAfter([plan]) };
}

/** Returns the lines for the config file that turn `after` off for these catalogs. */
export function withoutAfter(plans: PreflightPlan[]): string {
  const entries = plans.map(({ catalog }) => {
    const { name, namespace } = catalog.metadata;
    return `  - ${JSON.stringify({ name, namespace: namespace || undefined, after: [] })}`;
  });
  return ["# To go on without waiting, in this cluster's entry of the config file:", 'catalogs:', ...entries].join(
    '\n',
  );
}

export function judgeSettings(plans: PreflightPlan[], remedies: Remedies): PreflightOutcome[] {
  const mistakes = plans.flatMap((plan) => {
    const mistake = mistakeOf(plan, remedies);
    return mistake ? { ...mistake, plan } : [];
  });
  return groupsOf(mistakes, ({ hard, why }) => `${hard} ${why}`).map((same) => {
    const [{ hard, why }] = same;
    // A line that several remedies share, such as a key of the config file, must appear once.
    const remedy = [...new Set(same.flatMap((one) => one.remedy.split('\n')))].join('\n');
    return outcome('admission', named(same.map(({ plan }) => plan)), hard ? 'fail' : 'warn', why, remedy);
  });
}

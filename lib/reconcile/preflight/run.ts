import type { ClusterConfig } from '../../adapters/config/schema.ts';
import { NAMESPACES } from '../../adapters/kube/resources.ts';
import type { Clock } from '../../base/clock.ts';
import { asPollerError, hasCode } from '../../base/errors.ts';
import { upgradeBy } from '../../domain/approval/controls.ts';
import type { Aim } from '../../domain/diagnosis/commands.ts';
import { itemsOf, outcome, type PreflightItem, type PreflightOutcome } from '../../domain/preflight/items.ts';
import { judgeSettings } from '../../domain/preflight/judge-admission.ts';
import { judgeOptIns } from '../../domain/preflight/judge-approvals.ts';
import { judgeLeftOut } from '../../domain/preflight/judge-rights.ts';
import {
  needsOfState,
  needsToApprove,
  needsToList,
  needsToObserve,
  needsToRoll,
} from '../../domain/preflight/needs.ts';
import { namespaceOf, type PreflightPlan, placeOf } from '../../domain/preflight/plans.ts';
import type { Account } from '../../domain/preflight/remedies.ts';
import { OLM, OLM_V1 } from '../../domain/preflight/rights.ts';
import type { PreflightSubscriber } from '../../domain/preflight/subscribers.ts';
import type { CatalogRecord } from '../../domain/record/records.ts';
import type { Fleet } from '../fleet.ts';
import { type Selection, scopeOf } from '../scope.ts';
import { checkAccount, unconnected } from './account.ts';
import { checkAdmission } from './admission.ts';
import { listPlans } from './catalogs.ts';
import { Examination } from './examination.ts';
import { checkRegistries } from './registries.ts';
import { checkSignatureRules } from './signatures.ts';
import type { Site } from './site.ts';
import { checkState } from './state.ts';
import { listSubscribers } from './subscriptions.ts';
import { checkUpstreams } from './upstreams.ts';

export interface PreflightOptions {
  clock: Clock;
  /** How long the preflight may take. Anything that is unfinished by then is reported as `unknown`. */
  timeoutMs: number;
  signal?: AbortSignal | undefined;
  selection?: Selection | undefined;
  aim(cluster: ClusterConfig): Aim;
  /** The records of the latest checks. A tag that one of those checks found is not looked up again. */
  checked?: CatalogRecord[] | undefined;
  /** Set if the fleet impersonates an account. `caller` is the same fleet without impersonation. */
  as?: { account: Account; caller: Fleet } | undefined;
}

/** Tests whether the account could do what the config asks on one cluster. It writes nothing, and never throws. */
export async function runPreflight(fleet: Fleet, cluster: string, options: PreflightOptions): Promise<PreflightItem[]> {
  const { as, aim, timeoutMs } = options;
  const cutOff = new AbortController();
  const deadline = setTimeout(() => cutOff.abort(), Math.min(timeoutMs, 2 ** 31 - 1));
  const signal = AbortSignal.any([cutOff.signal, ...(options.signal ? [options.signal] : [])]);
  const examine = async (name: string): Promise<{ site: Site; examination: Examination }> => {
    const site = fleet.site(name, signal);
    const caller = as?.caller.site(name, signal).api ?? site.api;
    const examination = await Examination.begin({ api: site.api, caller, aim: aim(site.settings), as: as?.account });
    return { site, examination };
  };
  try {
    return itemsOf(cluster, await check(await examine(cluster), examine, options));
  } catch (error) {
    return itemsOf(cluster, [unconnected(asPollerError(error), as?.account)]);
  } finally {
    clearTimeout(deadline);
    cutOff.abort();
  }
}

type Examine = Parameters<typeof checkUpstreams>[3];

async function check(
  { site, examination }: Awaited<ReturnType<Examine>>,
  examine: Examine,
  { as, clock, selection, checked = [] }: PreflightOptions,
): Promise<PreflightOutcome[]> {
  const { api, settings, governance, upstream } = site;
  const { stateNamespace, mode } = settings;
  const scope = scopeOf(settings, selection);
  const [account, v0, v1, openShift] = await Promise.all([
    checkAccount(examination, as !== undefined),
    api.serves(OLM),
    api.serves(OLM_V1),
    api.serves('config.openshift.io'),
  ]);
  if (mode === 'ignore')
    return [{ ...account, message: `${account.message} The cluster's mode is ignore, so nothing more is checked.` }];
  const setting = { namespaces: scope.namespaces, v0, v1, openShift, upstream };

  const listing: PreflightOutcome[] = [];
  const subscribers = v0
    ? await listSubscribers(api, scope.namespaces, governance, clock.now()).catch((error: unknown) => {
        // A missing right is not reported here, because the review of rights reports it with a remedy.
        if (!hasCode(error, 'forbidden'))
          listing.push(outcome('approval', 'Subscriptions', 'unknown', asPollerError(error).message));
        return null;
      })
    : [];
  const listed = await listPlans(api, scope, { governance, stateNamespace }, subscribers, clock.now()).catch(
    async (error) => {
      listing.push(...(await unlisted(examination, error, needsToList(setting))));
      return null;
    },
  );
  const plans = listed ?? [];
  const rolls = mode === 'roll';
  const optedIn = settings.operators.some(({ upgrade, upTo }) => upgradeBy(upgrade, upTo) === 'auto');
  const approves = subscribers?.some((one) => one.approves) ?? false;
  const needs = [
    ...needsToList(setting),
    ...needsToObserve(setting, listed),
    ...needsToRoll(plans),
    ...(rolls ? needsToApprove(subscribers, optedIn) : []),
  ];
  const parts = await Promise.all([
    listed ? checkEmpty(examination, scope.namespaces, listed, subscribers ?? []) : [],
    examination.judge(needs),
    judgeSettings(plans, examination.remedies),
    judgeLeftOut(plans, settings),
    judgeOptIns(subscribers ?? [], settings, examination.remedies),
    checkAdmission(examination, plans, clock.now()),
    checkState(examination, needsOfState(stateNamespace, { rolls, approves, upstream })).catch((error) =>
      outcome('state', placeOf(stateNamespace), 'unknown', asPollerError(error).message),
    ),
    // With --as, don't use the caller's own registry logins, because the poller won't have them.
    checkRegistries(examination, site.sources({ ownLogins: !as }), plans, {
      openShift,
      checked,
      elsewhere: as !== undefined,
    }),
    checkUpstreams(site, plans, subscribers ?? [], examine),
    listed
      ? checkSignatureRules(governance.signatureRules ?? [], listed, governance.annotationsFor && settings.name)
      : [],
  ]);
  return [account, ...listing, ...parts.flat()];
}

/**
 * Reports that the catalogs could not be listed. If a missing right is the cause, this is only a warning, because the
 * review of rights already fails with a remedy.
 */
async function unlisted(
  examination: Examination,
  error: unknown,
  needs: Parameters<Examination['judge']>[0],
): Promise<PreflightOutcome[]> {
  const { message } = asPollerError(error);
  if (hasCode(error, 'no-olm'))
    return [
      outcome('connection', 'catalogs', 'fail', message, '# If this is the right cluster:\noperator-sdk olm install'),
    ];
  const explained =
    hasCode(error, 'forbidden') && (await examination.judge(needs)).some(({ result }) => result === 'fail');
  const rest =
    'Rolls and registries are checked once the account may list the catalogs. Grant that right, and run preflight again.';
  return [
    explained ? outcome('connection', 'catalogs', 'warn', rest) : outcome('connection', 'catalogs', 'unknown', message),
  ];
}

/**
 * Warns of each namespace in scope that has no catalog and no Subscription. A list in a mistyped namespace is empty, so
 * preflight would otherwise pass.
 */
async function checkEmpty(
  examination: Examination,
  namespaces: string[],
  plans: PreflightPlan[],
  subscribers: PreflightSubscriber[],
): Promise<PreflightOutcome[]> {
  const used = new Set([...plans.map(namespaceOf), ...subscribers.map(({ namespace }) => namespace)]);
  const empty = namespaces.length > 0 ? namespaces.filter((one) => !used.has(one)) : plans.length > 0 ? [] : [''];
  return Promise.all(
    empty.map(async (name) => {
      const absent = name !== '' && (await examination.exists({ resource: NAMESPACES, name })) === false;
      const why = absent
        ? `There is no namespace ${name}`
        : `The config covers no catalog with an image in ${placeOf(name)}`;
      return outcome('connection', placeOf(name), 'warn', `${why}, so no roll and no registry was checked there.`);
    }),
  );
}

import { groupsOf } from '../../base/lists.ts';
import type { Mode } from '../policy/settings.ts';
import { outcome, type PreflightOutcome } from './items.ts';
import { isV1, named, namespaceOf, type PreflightPlan, placeOf } from './plans.ts';
import type { Remedies } from './remedies.ts';
import { grants, inWords, type Need, type RbacRole, type RbacRule, type Right } from './rights.ts';

export interface Reviewed extends Need {
  denied: Right[];
}

/** The needs that one binding would meet, with what the cluster said of them. */
export type Grant = [Reviewed, ...Reviewed[]];

/** A shipped ClusterRole's rules; null if the cluster lacks it, and undefined if it can't be read. */
export type Shipped = RbacRule[] | null | undefined;

const CHART_VALUES: Partial<Record<RbacRole, string>> = {
  roll: 'add the namespace to namespaces.roll',
  lock: 'add the namespace to namespaces.lock',
  approve: 'add the namespace to namespaces.approve',
  anyuid: 'add the namespace to openshift.anyuid',
  openshift: 'set openshift.enabled',
  'roll-v1': 'set clusterCatalogs.roll',
  'lock-v1': 'set clusterCatalogs.lock',
};

export function byBinding<T extends Need>(needs: T[]): [T, ...T[]][] {
  return groupsOf(needs, ({ role, namespace }) => `${role} ${namespace}`);
}

export function isClusterRole(role: RbacRole): boolean {
  return !['state', 'openshift', 'pull', 'scc'].includes(role);
}

export function subjectOf({ role, namespace }: Need): string {
  return `${role} in ${placeOf(namespace)}`;
}

export function inChart(role: RbacRole): string {
  return CHART_VALUES[role] ? ` With the Helm chart, ${CHART_VALUES[role]}.` : '';
}

/** The shipped role is bound only where that would help: it may be absent, or from an older release. */
export function remedyFor(grant: Grant, shipped: Shipped, remedies: Remedies): string {
  const [{ role, namespace }] = grant;
  const denied = grant.flatMap((need) => need.denied);
  // An account that holds a part of what the role gives may be bound to an older one already.
  const helps =
    shipped === undefined
      ? grant.every((need) => need.denied.length === need.rights.length)
      : denied.every((right) => grants(shipped ?? [], right));
  return isClusterRole(role) && helps ? remedies.bind(role, namespace) : remedies.grant(role, namespace, denied);
}

export function judgeRights(grant: Grant, shipped: Shipped, remedies: Remedies): PreflightOutcome {
  const [first] = grant;
  const check = first.role === 'state' ? 'state' : 'rights';
  const unmet = grant.filter(({ denied }) => denied.length > 0);
  if (unmet.length === 0)
    return outcome(
      check,
      subjectOf(first),
      'pass',
      `The account may ${inWords(
        grant.flatMap(({ rights }) => rights),
        'and',
      )}.`,
    );
  const failing = unmet.filter(({ lack }) => lack === 'fail');
  const effects = [...new Set([...failing, ...unmet].map(({ without }) => without))].join('. Also, ');
  const denied = unmet.flatMap((need) => need.denied);
  const untried = /^(roll|lock)/.test(first.role) && denied.some(({ resource }) => resource !== 'events');
  const message = `The account may not ${inWords(denied, 'or')}. So ${effects}.${untried ? ' Admission is tested once the account has these rights.' : ''}${inChart(first.role)}`;
  const result = failing.length > 0 ? 'fail' : 'warn';
  return outcome(check, subjectOf(first), result, message, remedyFor(grant, shipped, remedies));
}

/** OLM has stopped updating a locked catalog, so one that `rollNamespaces` leaves out stands still. */
export function judgeLeftOut(
  plans: PreflightPlan[],
  { mode, rollNamespaces }: { mode: Mode; rollNamespaces?: string[] | undefined },
): PreflightOutcome[] {
  const left = plans.filter(
    (plan) => plan.view.lock && !plan.rolls && !isV1(plan) && rollNamespaces?.includes(namespaceOf(plan)) === false,
  );
  return groupsOf(mode === 'roll' ? left : [], namespaceOf).map((same) => {
    const namespace = namespaceOf(same[0]);
    const message = `This poller won't move the lock of ${named(same)}, because rollNamespaces leaves the namespace out.${inChart('lock')}`;
    const remedy = `# In the config file, in this cluster's entry:\nrollNamespaces: ${JSON.stringify([...(rollNamespaces ?? []), namespace])}`;
    return outcome('rights', `lock in ${placeOf(namespace)}`, 'warn', message, remedy);
  });
}

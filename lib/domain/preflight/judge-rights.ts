import { groupsOf } from '../../base/lists.ts';
import type { Mode } from '../policy/settings.ts';
import { outcome, type PreflightOutcome } from './items.ts';
import { isV1, named, namespaceOf, type PreflightPlan, placeOf } from './plans.ts';
import type { Remedies } from './remedies.ts';
import { grants, inWords, type Need, type RbacRole, type RbacRule, type Right } from './rights.ts';

export interface Reviewed extends Need {
  denied: Right[];
}

/** The needs that one role binding would meet, each with the rights that the cluster denied. */
export type Grant = [Reviewed, ...Reviewed[]];

/**
 * The rules of one of the ClusterRoles that our manifests install. Null if the cluster lacks the role, and undefined if
 * it can't be read.
 */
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

/**
 * Returns the command that grants the denied rights. It binds our ClusterRole if that would help. That role may be
 * absent or from an older release, and then the command makes a new role.
 */
export function remedyFor(grant: Grant, shipped: Shipped, remedies: Remedies): string {
  const [{ role, namespace }] = grant;
  const denied = grant.flatMap((need) => need.denied);
  // If the role can't be read, assume that it helps only when the account has none of these rights. An account with
  // some of them may already be bound to an older version of the role.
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

/**
 * Warns of locked catalogs in namespaces that `rollNamespaces` leaves out. Neither OLM nor this poller updates such a
 * catalog.
 */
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

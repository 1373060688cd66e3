import { groupsOf } from '../../base/lists.ts';
import { globMatches } from '../../base/text.ts';
import { outcome, type PreflightOutcome } from './items.ts';
import { placeOf } from './plans.ts';
import type { Remedies } from './remedies.ts';
import { makeManual, onSubscription, type PreflightSubscriber, subscriptionsNamed } from './subscribers.ts';

interface OperatorEntry {
  package: string;
  namespace?: string | undefined;
}

const TO_MANUAL = 'Set installPlanApproval to Manual, which makes every plan of the namespace wait.';

/** Reports the settings that keep an opt-in or an approval from working, whatever rights the account has. */
export function judgeOptIns(
  subscribers: PreflightSubscriber[],
  { rollNamespaces, operators }: { rollNamespaces?: string[] | undefined; operators: OperatorEntry[] },
  remedies: Remedies,
): PreflightOutcome[] {
  const unreadable = subscribers.flatMap((one) => {
    const { problem, clusterMode } = one.policy;
    if (!problem) return [];
    const result = one.needsApproval && clusterMode === 'roll' ? 'fail' : 'warn';
    const message = `The poller approves no plan of ${one.package}, because it can't use an annotation of the Subscription. ${problem}`;
    return outcome('approval', subscriptionsNamed([one]), result, message, onSubscription(one, remedies, 'edit'));
  });

  const asking = subscribers.filter(({ asks }) => asks);
  const automatic = judgeAutomatic(
    asking.filter(({ needsApproval }) => !needsApproval),
    operators,
    remedies,
  );

  const observed = asking.filter(({ policy }) => policy.clusterMode !== 'roll');
  if (observed.length === 0) return [...unreadable, ...automatic];
  const message = `The poller approves no plan of ${subscriptionsNamed(observed)}, because the cluster's mode is observe. Set its mode to roll.`;
  const remedy = [
    "# In the config file, in this cluster's entry:",
    'mode: roll',
    ...(rollNamespaces ? [] : ['rollNamespaces: [] # Leave this out to roll CatalogSources too.']),
  ];
  return [...unreadable, ...automatic, outcome('approval', 'mode observe', 'warn', message, remedy.join('\n'))];
}

/**
 * Warns of opt-ins that have no effect because the whole namespace is Automatic. A wildcard entry also matches
 * operators that are meant to be Automatic, so those get a warning only if they have `after`.
 */
function judgeAutomatic(
  subscribers: PreflightSubscriber[],
  entries: OperatorEntry[],
  remedies: Remedies,
): PreflightOutcome[] {
  const isSingledOut = (one: PreflightSubscriber): boolean =>
    one.annotated ||
    one.policy.upTo !== null ||
    entries.some(({ package: name, namespace = '*' }) => name === one.package && globMatches(namespace, one.namespace));
  const warn = (subject: string, message: string, some: PreflightSubscriber[]): PreflightOutcome =>
    outcome('approval', subject, 'warn', `${message} ${TO_MANUAL}`, makeManual(some, remedies).join('\n'));

  const singledOut = groupsOf(subscribers.filter(isSingledOut), ({ namespace }) => namespace).map((same) => {
    const message = `The opt-in of ${subscriptionsNamed(same)} has no effect. Every Subscription of the namespace is Automatic, so OLM upgrades without waiting for any control.`;
    return warn(`Automatic in ${placeOf(same[0].namespace)}`, message, same);
  });
  const untested = subscribers.filter((one) => !isSingledOut(one) && one.policy.after?.length);
  if (untested.length === 0) return singledOut;
  const message = `A wildcard in the setting \`operators\` matches ${subscriptionsNamed(untested)}, but their upgrades don't wait for the upstream clusters. Every Subscription of their namespaces is Automatic, so OLM asks for no approval.`;
  return [...singledOut, warn('Automatic Subscriptions', message, untested)];
}

import { groupsOf } from '../../base/lists.ts';
import { outcome, type PreflightOutcome } from './items.ts';
import { placeOf } from './plans.ts';
import type { Remedies } from './remedies.ts';
import { makeManual, onSubscription, type PreflightSubscriber, subscriptionsNamed } from './subscribers.ts';

/** The settings that keep an opt-in or an approval from having its effect, whatever the account may do. */
export function judgeOptIns(
  subscribers: PreflightSubscriber[],
  { rollNamespaces }: { rollNamespaces?: string[] | undefined },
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
  const automatic = groupsOf(
    asking.filter(({ needsApproval }) => !needsApproval),
    ({ namespace }) => namespace,
  ).map((same) => {
    const message = `The opt-in of ${subscriptionsNamed(same)} has no effect. Every Subscription of the namespace is Automatic, so OLM upgrades without waiting for any check. Set installPlanApproval to Manual, which makes every plan of the namespace wait.`;
    return outcome(
      'approval',
      `Automatic in ${placeOf(same[0].namespace)}`,
      'warn',
      message,
      makeManual(same, remedies).join('\n'),
    );
  });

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

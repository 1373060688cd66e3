import { quoted } from '../../../base/text.ts';
import { readDuration } from '../../../base/time.ts';
import { type DiagnosedCause, objectNameOf, quoteCsv, quoteObject, type Rule } from '../finding.ts';
import { conditionOf } from '../objects.ts';
import type { ObjectSnapshot } from '../snapshot.ts';
import { currentPlans, pendingPlanOf, planMessages } from './plans.ts';

const UNPACK_DURATIONS = ['timeout', 'min-retry-interval'].map((key) => `operatorframework.io/bundle-unpack-${key}`);

function inNamespace(name: string): Pick<DiagnosedCause, 'stage' | 'severity' | 'object' | 'blocks'> {
  return { stage: 'group', severity: 'error', object: { kind: 'Namespace', namespace: '', name }, blocks: [name] };
}

/**
 * Quotes what the namespace's CSVs and plans report about its OperatorGroups. A Subscription is quoted only in place of
 * a plan that is not at hand.
 */
function complaints(snapshot: ObjectSnapshot, namespace: string, csvReason: string | null, planText: string): string[] {
  return [
    ...snapshot
      .all('ClusterServiceVersion', namespace)
      .filter(({ status }) => status.reason === csvReason)
      .map(quoteCsv),
    ...currentPlans(snapshot, namespace).flatMap((plan) =>
      planMessages(plan)
        .filter((message) => message.includes(planText))
        .map((message) => quoteObject(plan, message)),
    ),
    ...snapshot.all('Subscription', namespace).flatMap((subscription) => {
      const { message = '' } = pendingPlanOf(snapshot, subscription) ?? {};
      return message.includes(planText) ? quoteObject(subscription, 'InstallPlanPending', message) : [];
    }),
  ];
}

const inUse = (snapshot: ObjectSnapshot): string[] =>
  snapshot.namespacesWith('Subscription', 'ClusterServiceVersion', 'InstallPlan');

const noOperatorGroup: Rule = (snapshot) =>
  inUse(snapshot).flatMap((namespace) => {
    if (snapshot.all('OperatorGroup', namespace).length > 0) return [];
    const evidence = complaints(snapshot, namespace, 'NoOperatorGroup', 'no operator group found');
    const wanted = snapshot.all('Subscription', namespace).length > 0;
    if (wanted && snapshot.covers('OperatorGroup', namespace)) evidence.unshift(`${namespace} has no OperatorGroup`);
    if (evidence.length === 0) return [];
    return {
      ...inNamespace(namespace),
      code: 'no-operator-group',
      message: 'OLM installs nothing in a namespace with no OperatorGroup, and its Subscriptions show no error.',
      evidence,
      remedy: `Create one OperatorGroup in ${namespace}, with target namespaces that its operators support.`,
    };
  });

const severalOperatorGroups: Rule = (snapshot) =>
  [...new Set([...inUse(snapshot), ...snapshot.namespacesWith('OperatorGroup')])]
    .filter(Boolean)
    .flatMap((namespace) => {
      const groups = snapshot.all('OperatorGroup', namespace);
      const names = [...new Set(groups.map(({ metadata }) => metadata.name))];
      if (names.length < 2 && snapshot.covers('OperatorGroup', namespace)) return [];
      const evidence = [
        ...(names.length > 1 ? [`${namespace} has the OperatorGroups ${names.join(', ')}`] : []),
        ...groups.flatMap((group) => {
          const condition = names.length < 2 && conditionOf(group, 'MultipleOperatorGroup');
          return condition ? quoteObject(group, condition.reason, condition.message) : [];
        }),
        ...complaints(snapshot, namespace, 'TooManyOperatorGroups', 'more than one operator group'),
      ];
      if (evidence.length === 0) return [];
      return {
        ...inNamespace(namespace),
        code: 'several-operator-groups',
        message:
          'OLM installs nothing in a namespace with several OperatorGroups, and its Subscriptions show no error.',
        evidence,
        remedy: `Delete all but one OperatorGroup in ${namespace}.`,
      };
    });

const malformedUnpackAnnotation: Rule = (snapshot) =>
  snapshot.all('OperatorGroup').flatMap((group) =>
    UNPACK_DURATIONS.flatMap((key) => {
      const value = group.metadata.annotations[key];
      if (value === undefined || readDuration(value) !== undefined) return [];
      return {
        ...inNamespace(group.metadata.namespace),
        object: objectNameOf(group),
        code: 'invalid-unpack-annotation',
        message:
          'An unpack annotation is not a Go duration, so OLM resolves nothing in this namespace. OLM reports the fault only in its log.',
        evidence: [quoteObject(group, `${key} is ${quoted(value)}`)],
        remedy: 'Write the value with a unit of s, m or h and no spaces, such as 10m. Or remove the annotation.',
      };
    }),
  );

const missingServiceAccount: Rule = (snapshot) =>
  [...new Set([...inUse(snapshot), ...snapshot.namespacesWith('OperatorGroup')])].flatMap((namespace) => {
    const [group] = snapshot.all('OperatorGroup', namespace);
    const condition = conditionOf(group, 'OperatorGroupServiceAccount');
    const evidence = [
      ...(group && condition ? [quoteObject(group, condition.reason, condition.message)] : []),
      ...complaints(snapshot, namespace, null, 'please make sure the service account exists'),
    ];
    if (evidence.length === 0) return [];
    return {
      ...inNamespace(namespace),
      ...(group && { object: objectNameOf(group) }),
      code: 'service-account-missing',
      message:
        "In this namespace, OLM installs operators as the OperatorGroup's service account, which does not exist.",
      evidence,
      remedy: `Create ${group?.spec.serviceAccountName || 'that service account'} in ${namespace}, with the rights that the namespace's operators need. Or remove spec.serviceAccountName from the OperatorGroup.`,
    };
  });

export const GROUP_RULES = [noOperatorGroup, severalOperatorGroups, malformedUnpackAnnotation, missingServiceAccount];

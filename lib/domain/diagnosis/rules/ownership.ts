// A Subscription must have a CSV of its own, and no other CSV may claim that CSV's APIs.

import { isRecord } from '../../../base/json.ts';
import { propertiesIn } from '../../catalog/annotated.ts';
import { compareVersions, parseVersion } from '../../catalog/version.ts';
import { UPGRADE_DEADLINE } from '../../health/operator.ts';
import { COPIED_FROM, OPERATOR_NAMESPACE } from '../../olm/labels.ts';
import { Commands } from '../commands.ts';
import { standingRefusal } from '../csv-refusal.ts';
import { type DiagnosedCause, objectNameOf, quoteCsv, quoteObject, type Rule } from '../finding.ts';
import { askFor, kubectl, nameOr, WAIT_TO_SUBSCRIBE, WORKLOAD } from '../next-steps.ts';
import type { Of } from '../objects.ts';
import type { ObjectSnapshot } from '../snapshot.ts';

type Csv = Of<'ClusterServiceVersion'>;

export function packageOfCsv({ metadata }: Csv): string | undefined {
  const properties = propertiesIn(metadata.annotations['operatorframework.io/properties'] ?? '', 'properties');
  const { value } = properties?.find(({ type }) => type === 'olm.package') ?? {};
  if (isRecord(value) && typeof value.packageName === 'string') return value.packageName;
  // Older OLMs write no properties, but label the CSV with its package and namespace.
  const [prefix, suffix] = ['operators.coreos.com/', `.${metadata.namespace}`];
  const label = Object.keys(metadata.labels).find((key) => key.startsWith(prefix) && key.endsWith(suffix));
  return label?.slice(prefix.length, -suffix.length);
}

/**
 * Finds a Subscription that is bound to a copied CSV. OLM accepts any CSV of the right name as installed, even a copy
 * from another namespace.
 */
const boundToCopy: Rule = (snapshot) =>
  snapshot.all('Subscription').flatMap((subscription) => {
    const { metadata, status } = subscription;
    if (snapshot.get('ClusterServiceVersion', metadata.namespace, status.currentCSV)) return [];
    // While an upgrade is pending, only installedCSV names the copy.
    const copy =
      snapshot.copyOf(metadata.namespace, status.currentCSV) ??
      snapshot.copyOf(metadata.namespace, status.installedCSV);
    if (!copy) return [];
    const home = copy.metadata.annotations[OPERATOR_NAMESPACE] || 'another namespace';
    const remove = kubectl(
      snapshot,
      metadata.namespace,
      'delete',
      `subscriptions.operators.coreos.com/${nameOr('SUBSCRIPTION', metadata.name)}`,
    );
    return {
      stage: 'csv',
      code: 'subscription-on-copy',
      severity: 'error',
      object: objectNameOf(subscription),
      blocks: [metadata.namespace],
      csv: status.currentCSV,
      message: `The Subscription is bound to a copy of ${copy.metadata.name}, so it runs nothing in ${metadata.namespace}. The operator is installed in ${home}, and OLM copies its CSV to every namespace that the operator watches.`,
      evidence: [quoteObject(subscription, status.state, status.currentCSV), quoteCsv(copy)],
      remedy: `If the operator in ${home} is all that you need, delete this Subscription with \`${remove}\`. That stops nothing. For a separate install, first take ${metadata.namespace} out of the targets of the OperatorGroup in ${home}. Then delete this Subscription and create it again. ${WAIT_TO_SUBSCRIBE}`,
    };
  });

/**
 * Reports a copied CSV that has not Succeeded, if the files leave out the original. A copy shows its original's phase,
 * and files from one namespace often hold only the copy.
 */
const unhealthyOriginal: Rule = (snapshot) => {
  const byOriginal = new Map<string, DiagnosedCause>();
  for (const copy of snapshot.copies) {
    const { namespace, name, annotations, labels } = copy.metadata;
    const { phase, lastTransitionTime } = copy.status;
    const home = annotations[OPERATOR_NAMESPACE] || labels[COPIED_FROM] || '';
    if (['', 'Succeeded'].includes(phase) || snapshot.covers('ClusterServiceVersion', namespace)) continue;
    if (!snapshot.lacks('ClusterServiceVersion', home)) continue;
    byOriginal.set(`${home}/${name}`, {
      stage: 'other',
      code: 'cause-unknown',
      severity: snapshot.hasLasted(lastTransitionTime, UPGRADE_DEADLINE) ? 'error' : 'warning',
      object: objectNameOf(copy),
      blocks: [],
      message: `This CSV is a copy of a CSV in ${home || 'another namespace'}, and the original is ${phase}. Only the objects of that namespace can show why.`,
      evidence: [quoteCsv(copy)],
      remedy: askFor(snapshot, [[home, ['Subscription', 'InstallPlan', 'ClusterServiceVersion', ...WORKLOAD]]]),
    });
  }
  return [...byOriginal.values()];
};

/** A warning for the remedy, if the Subscription would replace this CSV with an earlier version. Otherwise empty. */
function downgradeBy(subscription: Of<'Subscription'> | undefined, csv: Csv | undefined): string {
  const wanted = subscription?.spec.startingCSV || subscription?.status.currentCSV || '';
  const asked = parseVersion(/\d+\.\d+\.\d+\S*$/.exec(wanted)?.[0] ?? '');
  const running = parseVersion(csv?.spec.version ?? '');
  return asked && running && compareVersions(asked, running) < 0
    ? `The Subscription asks for ${wanted}, so this would be a downgrade from ${csv?.spec.version}, which operators rarely support. If you don't want that, correct the Subscription first. `
    : '';
}

export function orphanCause(
  snapshot: ObjectSnapshot,
  namespace: string,
  name: string,
): Pick<DiagnosedCause, 'code' | 'object' | 'message' | 'remedy'> {
  const csv = snapshot.get('ClusterServiceVersion', namespace, name);
  const own = csv && packageOfCsv(csv);
  const subscription = snapshot.all('Subscription', namespace).find(({ spec }) => spec.name === own);
  const run = new Commands(snapshot.aim, nameOr('NAMESPACE', namespace));
  const waiting = subscription ?? snapshot.all('Subscription', namespace)[0];
  // Deleting a CSV that no Subscription owns doesn't make OLM resolve again.
  const commands = [
    run.kubectl('delete', 'csv', nameOr('CSV', name)),
    run.resolveAgain(`subscriptions.operators.coreos.com/${nameOr('SUBSCRIPTION', waiting?.metadata.name ?? '')}`),
  ];
  return {
    code: 'orphan-csv',
    object: { kind: 'ClusterServiceVersion', namespace, name },
    message: 'No Subscription owns this CSV, and the CSV clashes with what a Subscription asks for.',
    remedy: `${downgradeBy(subscription, csv)}Delete the CSV. That stops the operator, and OLM installs it again only if a Subscription here asks for its package. The operator's CRDs and their objects stay. Run ${commands.join(' && ')}`,
  };
}

/**
 * Finds a CSV that no Subscription owns, beside a Subscription for the same package. OLM never adopts such a CSV, and
 * doesn't always say so in a condition.
 */
const unboundCsv: Rule = (snapshot) =>
  snapshot.namespacesWith('Subscription').flatMap((namespace) => {
    const subscriptions = snapshot.all('Subscription', namespace);
    const bound = new Set(subscriptions.flatMap(({ status }) => [status.installedCSV, status.currentCSV]));
    const unbound = subscriptions.filter(
      ({ metadata, status }) =>
        status.lastUpdated &&
        !status.installedCSV &&
        !status.currentCSV &&
        !snapshot.isBrief(metadata.creationTimestamp),
    );
    if (unbound.length === 0) return [];
    return snapshot.all('ClusterServiceVersion', namespace).flatMap((csv): DiagnosedCause | [] => {
      const { name, creationTimestamp, deletionTimestamp } = csv.metadata;
      const subscription = unbound.find(({ spec }) => spec.name === packageOfCsv(csv));
      const leaving = deletionTimestamp || ['Replacing', 'Deleting'].includes(csv.status.phase);
      if (!subscription || bound.has(name) || leaving || snapshot.isBrief(creationTimestamp)) return [];
      // If a condition names the CSV, the rule `orphanCsv` reports it instead.
      if (subscription.status.conditions.some(({ status, message }) => status === 'True' && message.includes(name)))
        return [];
      return {
        ...orphanCause(snapshot, namespace, name),
        stage: 'resolution',
        severity: 'error',
        blocks: [namespace],
        evidence: [quoteObject(subscription, `it asks for ${subscription.spec.name}, and names no CSV`), quoteCsv(csv)],
      };
    });
  });

function ownedApis({ spec }: Csv): string[] {
  return [
    ...(spec.customresourcedefinitions?.owned ?? []).map(({ name }) => name),
    ...(spec.apiservicedefinitions?.owned ?? []).map(({ group, version }) => `${version}.${group}`),
  ];
}

/** The CSV, and all CSVs that `replaces` links to it in either direction. OLM allows these to own the same APIs. */
function replacementChain(snapshot: ObjectSnapshot, csv: Csv): Set<Csv> {
  const neighbours = snapshot.all('ClusterServiceVersion', csv.metadata.namespace);
  const chain = new Set([csv]);
  for (const { metadata, spec } of chain) {
    const linked = neighbours.filter(
      (one) => one.spec.replaces === metadata.name || one.metadata.name === spec.replaces,
    );
    for (const one of linked) chain.add(one);
  }
  return chain;
}

const ownedTwice: Rule = (snapshot) =>
  snapshot.all('ClusterServiceVersion').flatMap((csv): DiagnosedCause | [] => {
    const refusal = standingRefusal(csv, 'OwnerConflict') ?? standingRefusal(csv, 'InterOperatorGroupOwnerConflict');
    if (!refusal) return [];
    const { namespace, name } = csv.metadata;
    const [apis, chain] = [ownedApis(csv), replacementChain(snapshot, csv)];
    const shared = (other: Csv): string[] => ownedApis(other).filter((api) => apis.includes(api));
    const inNamespace = refusal.reason === 'OwnerConflict' && !/APIService/i.test(refusal.message);
    const rivals = snapshot
      .all('ClusterServiceVersion', inNamespace ? namespace : undefined)
      .filter((other) => !chain.has(other) && shared(other).length > 0);
    // A CSV is Pending both during a retry and just after the other owner has gone. If no other owner is left, the
    // conflict is over.
    const retrying = csv.status.phase !== 'Failed';
    if (retrying && rivals.length === 0 && inNamespace && snapshot.covers('ClusterServiceVersion', namespace))
      return [];
    const names = rivals.map(({ metadata }) => `${metadata.namespace}/${metadata.name}`).join(' or ');
    const loop = retrying ? " OLM keeps retrying the install, so the CSV's status changes every few seconds." : '';
    return {
      stage: 'csv',
      code: 'api-owned-twice',
      severity: 'error',
      object: objectNameOf(csv),
      blocks: [namespace],
      csv: name,
      message: `Another installed operator${names && `, ${names},`} owns the same API in a namespace that this operator targets.${loop}`,
      evidence: [
        quoteObject(csv, 'Failed', refusal.reason, refusal.message),
        ...rivals.map((other) => quoteObject(other, `it owns ${shared(other).join(', ')}`)),
      ],
      remedy: inNamespace ? remedyInNamespace(snapshot, csv, rivals) : UNINSTALL_ONE,
    };
  });

const UNINSTALL_ONE = "Uninstall one of the two operators, or give their OperatorGroups targets that don't overlap.";

function remedyInNamespace(snapshot: ObjectSnapshot, csv: Csv, rivals: Csv[]): string {
  const { namespace, name } = csv.metadata;
  const subscriptions = snapshot.all('Subscription', namespace);
  const subscriptionOf = (csvName: string): Of<'Subscription'> | undefined =>
    subscriptions.find(({ status }) => [status.installedCSV, status.currentCSV].includes(csvName));
  const [rival, ...more] = rivals;
  if (!rival) return `Uninstall one of the two operators. ${askFor(snapshot, [[namespace, ['Subscription']]])}`.trim();
  const own = subscriptionOf(name);
  if (!own || more.length > 0 || subscriptionOf(rival.metadata.name)) return 'Uninstall one of the two operators.';
  const remove = kubectl(snapshot, namespace, 'delete', 'csv', nameOr('CSV', rival.metadata.name));
  const downgrade = packageOfCsv(rival) === own.spec.name ? downgradeBy(own, rival) : '';
  return `${downgrade}No Subscription at hand owns ${rival.metadata.name}. Deleting that CSV stops that version, and lets OLM install ${name}. CRDs and their objects stay. Run ${remove}`;
}

export const OWNERSHIP_RULES = [boundToCopy, unhealthyOriginal, unboundCsv, ownedTwice];

// No set of rules knows every fault. So an install counts as working only if its objects show that, by the same
// judgement that gives an operator's health.
import { append } from '../../base/lists.ts';
import { extensionsIn, hasAnsweredSpec } from '../health/extension.ts';
import { clauseOn, type Operator, UPGRADE_DEADLINE } from '../health/operator.ts';
import { operatorsIn } from '../health/subscription.ts';
import { type DiagnosedCause, label, objectNameOf, quoteCsv, quoteObject } from './finding.ts';
import { askFor, kubectl, nameOr, RESTART_OLM, WORKLOAD } from './next-steps.ts';
import { conditionOf, isStored, type Of } from './objects.ts';
import { planNameOf } from './rules/plans.ts';
import type { ObjectSnapshot } from './snapshot.ts';
import { asCause, isUnexplained } from './unexplained.ts';

type Subscription = Of<'Subscription'>;

/** The causes that hold up one install. */
type Causes = DiagnosedCause[];

/**
 * Gives a finding for each install that is not shown to be working, unless a known cause already reports the install.
 * An install that has failed or is overdue needs a cause that is an error.
 */
export function unprovenInstalls(snapshot: ObjectSnapshot, causes: DiagnosedCause[]): DiagnosedCause[] {
  const inNamespace = new Map<string, Causes>();
  for (const cause of causes) for (const namespace of cause.blocks) append(inNamespace, namespace, cause);
  const subscriptions = operatorsIn(snapshot).flatMap((operator) => {
    const subscription = snapshot.get('Subscription', operator.namespace, operator.name);
    if (!subscription || !isStored(subscription)) return [];
    const csvs = [subscription.status.installedCSV, ...operator.versions.map(({ name }) => name)];
    const near = inNamespace.get(operator.namespace) ?? [];
    const own = near.filter(({ csv }) => csv === undefined || csvs.includes(csv));
    const unproven = ofSubscription(snapshot, subscription, operator, own);
    // OLM upgrades a namespace as a whole, so a cause on another operator in the namespace also explains a stalled
    // upgrade.
    return unproven ?? (near.length === 0 ? stalledUpgrade(snapshot, subscription) : undefined) ?? [];
  });
  const extensions = extensionsIn(snapshot).flatMap((operator) => {
    const extension = snapshot.get('ClusterExtension', '', operator.name);
    if (!extension || !isStored(extension) || extension.metadata.deletionTimestamp) return [];
    if (operator.health !== 'failed' && hasAnsweredSpec(extension)) return [];
    const own = causes.filter(({ extensions }) => extensions?.includes(operator.name));
    return unexplained(snapshot, extension, operator, operator.health === 'failed', own) ?? [];
  });
  return [...subscriptions, ...extensions];
}

function ofSubscription(
  snapshot: ObjectSnapshot,
  subscription: Subscription,
  operator: Operator,
  causes: Causes,
): DiagnosedCause | undefined {
  const { metadata, status } = subscription;
  const { namespace } = metadata;
  const awaitsApproval =
    snapshot.get('InstallPlan', namespace, planNameOf(subscription))?.status.phase === 'RequiresApproval' ||
    conditionOf(subscription, 'InstallPlanPending')?.reason === 'RequiresApproval';
  // Waiting for an approval is not a fault. While a plan waits, judge the installed version and not the pending one.
  const waits = awaitsApproval && status.state !== 'AtLatestKnown';
  const installed = status.installedCSV === status.currentCSV ? '' : status.installedCSV;
  const name = waits ? installed : status.currentCSV || status.installedCSV;
  const csv = snapshot.get('ClusterServiceVersion', namespace, name);
  if (metadata.deletionTimestamp || (waits && !name) || csv?.status.phase === 'Succeeded') return undefined;

  const since = operator.versions.at(-1)?.since ?? Date.parse(status.lastUpdated || metadata.creationTimestamp);
  // Health sets no deadline for an install that waits for another operator in its namespace. Report such a wait if it
  // is long, and no warning or error explains it.
  const pausedTooLong =
    operator.paused && snapshot.now - since >= UPGRADE_DEADLINE && causes.every(({ severity }) => severity === 'info');
  const lasted = Boolean(operator.health === 'failed' || pausedTooLong);
  if (csv || !(waits || status.state === 'AtLatestKnown'))
    return unexplained(snapshot, subscription, operator, lasted, causes);
  if (!snapshot.lacks('ClusterServiceVersion', namespace)) return csvAbsent(snapshot, subscription, name, causes);
  return causes.some(({ stalePlan }) => stalePlan === undefined) || waits
    ? undefined
    : csvNotSeen(snapshot, subscription);
}

/**
 * Reports a Subscription that still shows an upgrade under way, long after its CSV has Succeeded. That is only a
 * warning, because the operator runs, and OLM sometimes leaves such a status behind.
 */
function stalledUpgrade(snapshot: ObjectSnapshot, subscription: Subscription): DiagnosedCause | undefined {
  const { metadata, spec, status } = subscription;
  if (snapshot.get('ClusterServiceVersion', metadata.namespace, status.currentCSV)?.status.phase !== 'Succeeded')
    return undefined;
  // If the unpack Jobs are at hand, the unpack rule judges this condition better, so ignore the condition here.
  const unpacking = snapshot.lacks('Job', spec.sourceNamespace)
    ? conditionOf(subscription, 'BundleUnpacking')
    : undefined;
  const sign = unpacking?.type ?? status.state;
  const since = unpacking?.lastTransitionTime || status.lastUpdated;
  if (['', 'AtLatestKnown'].includes(sign) || !snapshot.hasLasted(since, UPGRADE_DEADLINE)) return undefined;
  return {
    ...asCause(snapshot, { subject: subscription, text: quoteObject(subscription, sign, `since ${since}`) }, 'warning'),
    message: `The CSV ${status.currentCSV} has Succeeded, but the Subscription has said ${sign} for over 15 minutes. An upgrade may be stuck.`,
  };
}

function unexplained(
  snapshot: ObjectSnapshot,
  subject: Subscription | Of<'ClusterExtension'>,
  operator: Operator,
  lasted: boolean,
  causes: Causes,
): DiagnosedCause | undefined {
  if (causes.some(({ severity }) => !lasted || severity === 'error')) return undefined;
  const csv = snapshot.get('ClusterServiceVersion', operator.namespace, operator.csv);
  const text = operator.health === 'healthy' && csv ? quoteCsv(csv) : quoteObject(subject, clauseOn(operator));
  const extension = subject.kind === 'ClusterExtension' ? operator.name : undefined;
  const cause = asCause(snapshot, { subject, text, extension }, lasted ? 'error' : 'info');
  // A cause that comes and goes, such as a catalog that keeps restarting, is only a warning each time that it is seen.
  // So name such a warning as the likely cause.
  const suspect = causes.find((one) => one.severity === 'warning' && !isUnexplained(one));
  return {
    ...cause,
    ...(!extension && operator.csv && { csv: operator.csv }),
    ...(suspect && {
      code: 'install-overdue',
      message: `The install has not succeeded, and is overdue. The warning ${suspect.code} on ${label(suspect.object)} may be the cause.`,
      remedy: `Follow the remedy of that warning, and run doctor again in a few minutes. ${cause.remedy}`,
    }),
  };
}

function aboutCsvOf(
  subscription: Subscription,
  csv: string,
): Omit<DiagnosedCause, 'code' | 'severity' | 'message' | 'remedy'> {
  return {
    stage: 'other',
    object: objectNameOf(subscription),
    blocks: [subscription.metadata.namespace],
    csv,
    evidence: [quoteObject(subscription, subscription.status.state, csv)],
  };
}

/**
 * The finding for files that hold no CSV of the Subscription's namespace. A Subscription looks the same whether its CSV
 * has Succeeded or Failed.
 */
function csvNotSeen(snapshot: ObjectSnapshot, subscription: Subscription): DiagnosedCause {
  return {
    ...aboutCsvOf(subscription, subscription.status.currentCSV),
    code: 'csv-not-seen',
    severity: 'info',
    message:
      'The Subscription shows no fault, but its status says only that its CSV exists. The status would be the same if the CSV had failed.',
    remedy: askFor(snapshot, [[subscription.metadata.namespace, ['ClusterServiceVersion', ...WORKLOAD]]]),
  };
}

/** The finding for a Subscription whose installed CSV is absent, although the CSVs of its namespace were read. */
function csvAbsent(
  snapshot: ObjectSnapshot,
  subscription: Subscription,
  name: string,
  causes: Causes,
): DiagnosedCause | undefined {
  const { metadata, status } = subscription;
  if (causes.some(({ severity }) => severity === 'error')) return undefined;
  const since = status.lastUpdated || metadata.creationTimestamp;
  const look = kubectl(snapshot, metadata.namespace, 'get', 'csv', nameOr('CSV', name), '-o', 'yaml');
  const sure = snapshot.covers('ClusterServiceVersion', metadata.namespace);
  return {
    ...aboutCsvOf(subscription, name),
    code: 'csv-missing',
    severity: snapshot.hasLasted(since, UPGRADE_DEADLINE) ? 'error' : snapshot.isBrief(since) ? 'info' : 'warning',
    message: sure
      ? `The Subscription says that ${name} is installed, but ${metadata.namespace} has no such CSV.`
      : `The Subscription says that ${name} is installed, but that CSV is not among the objects, though other CSVs of ${metadata.namespace} are. Nothing shows that the operator runs.`,
    remedy: sure
      ? `OLM notices a deleted CSV within moments. If the Subscription doesn't change, ${RESTART_OLM}`
      : `The CSV may have been deleted. It may also be a copy from another namespace, which tools often leave out. To find out, save the output of \`${look}\`, and add it to the files that you pass with -f.`,
  };
}

// No set of rules knows every fault. So an install counts as well only if the objects prove it, by health's judgement.
import { append } from '../../base/lists.ts';
import { extensionsIn, hasAnsweredSpec } from '../health/extension.ts';
import { clauseOn, type Operator, UPGRADE_DEADLINE } from '../health/operator.ts';
import { operatorsIn } from '../health/subscription.ts';
import { type DiagnosedCause, label, objectNameOf, quoteCsv, said } from './finding.ts';
import { askFor, kubectl, nameOr, RESTART_OLM, WORKLOAD } from './next-steps.ts';
import { conditionOf, isStored, type Of } from './objects.ts';
import { planNameOf } from './rules/plans.ts';
import type { ObjectSnapshot } from './snapshot.ts';
import { asCause, isUnexplained } from './unexplained.ts';

type Subscription = Of<'Subscription'>;

/** The causes that hold up one install. */
type Causes = DiagnosedCause[];

/** A finding for each install that is not proven well, and whose causes don't already say so firmly enough. */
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
    // OLM upgrades a namespace as a whole, so a neighbour's cause also explains an upgrade that stands still.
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
  // Waiting for a person is no fault, so the version that must run is then the installed one.
  const waits = awaitsApproval && status.state !== 'AtLatestKnown';
  const installed = status.installedCSV === status.currentCSV ? '' : status.installedCSV;
  const name = waits ? installed : status.currentCSV || status.installedCSV;
  const csv = snapshot.get('ClusterServiceVersion', namespace, name);
  if (metadata.deletionTimestamp || (waits && !name) || csv?.status.phase === 'Succeeded') return undefined;

  const since = operator.versions.at(-1)?.since ?? Date.parse(status.lastUpdated || metadata.creationTimestamp);
  // Health lets an install wait for a neighbour for any time, but then the neighbour must have a cause.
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

/** A warning only, since the operator runs, and OLM sometimes leaves such a status behind. */
function stalledUpgrade(snapshot: ObjectSnapshot, subscription: Subscription): DiagnosedCause | undefined {
  const { metadata, spec, status } = subscription;
  if (snapshot.get('ClusterServiceVersion', metadata.namespace, status.currentCSV)?.status.phase !== 'Succeeded')
    return undefined;
  // With the Jobs at hand, the rules tell a stale condition from a stuck unpack.
  const unpacking = snapshot.lacks('Job', spec.sourceNamespace)
    ? conditionOf(subscription, 'BundleUnpacking')
    : undefined;
  const sign = unpacking?.type ?? status.state;
  const since = unpacking?.lastTransitionTime || status.lastUpdated;
  if (['', 'AtLatestKnown'].includes(sign) || !snapshot.hasLasted(since, UPGRADE_DEADLINE)) return undefined;
  return {
    ...asCause(snapshot, { subject: subscription, text: said(subscription, sign, `since ${since}`) }, 'warning'),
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
  const text = operator.health === 'healthy' && csv ? quoteCsv(csv) : said(subject, clauseOn(operator));
  const extension = subject.kind === 'ClusterExtension' ? operator.name : undefined;
  const cause = asCause(snapshot, { subject, text, extension }, lasted ? 'error' : 'info');
  // A cause that comes and goes, such as a catalog that keeps restarting, looks harmless each time that it is seen.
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
    evidence: [said(subscription, subscription.status.state, csv)],
  };
}

/** The objects have no CSV of this namespace. A Subscription looks the same whether its CSV has Succeeded or Failed. */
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

/** The objects have the CSVs of this namespace, but not the one that the Subscription says is installed. */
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

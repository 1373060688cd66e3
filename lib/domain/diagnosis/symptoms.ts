import { MINUTE } from '../../base/time.ts';
import { crashesAssumed } from '../health/crashes.ts';
import { historyOf, UNHEALTHY } from '../health/csv-history.ts';
import { judgeCsv } from '../health/csv-run.ts';
import { UPGRADE_DEADLINE } from '../health/operator.ts';
import type { Condition } from '../olm/object-parts.ts';
import { isUnseen, lastWrite, progressTroubleOf, rolloutOf } from './extensions.ts';
import { unhealthyPredecessor } from './failed-upgrade.ts';
import { type DiagnosedCause, quoteCsv, quoteObject, type Severity, type Stage } from './finding.ts';
import { MISSED_UPGRADE } from './missed-upgrades.ts';
import { type AnyObject, conditionOf, isStored, type Of } from './objects.ts';
import { planNameOf } from './rules/plans.ts';
import { isPassingFailure, isUpgradeClash } from './rules/resolution.ts';
import { isUnpacking } from './rules/unpack.ts';
import { unhealthyWorkloads } from './rules/workloads.ts';
import type { ObjectSnapshot } from './snapshot.ts';

/** How long OLM itself waits for an install. */
const INSTALL_TIME = 5 * MINUTE;

/** Something that looks wrong, but is no cause in itself. */
export interface Symptom {
  subject: AnyObject;
  text: string;
  /** The Subscription's condition that shows the symptom. */
  condition?: Condition;
  /** In OLM v1, the ClusterExtension that the symptom belongs to. */
  extension?: string | undefined;
  /**
   * Whether the cause explains this symptom. This function is called only for causes that block the extension, or in
   * OLM v0 the subject's namespace.
   */
  comesFrom(cause: DiagnosedCause): boolean;
  /** The symptom's severity if no cause explains it. Null means that the symptom is then not reported. */
  alone: Severity | null;
}

/** The severity of a state that every install passes through, by how long the state has lasted. */
function byAge(snapshot: ObjectSnapshot, since: string): Severity {
  if (snapshot.hasLasted(since, UPGRADE_DEADLINE)) return 'error';
  return snapshot.hasLasted(since, INSTALL_TIME) ? 'warning' : 'info';
}

const from =
  (...stages: Stage[]) =>
  ({ stage }: DiagnosedCause): boolean =>
    stages.includes(stage);

function ofSubscription(snapshot: ObjectSnapshot, subject: Of<'Subscription'>): Symptom[] {
  const { state, currentCSV, lastUpdated } = subject.status;
  const isItsOwn = ({ csv }: DiagnosedCause): boolean => csv === currentCSV;
  const isMissed = ({ code }: DiagnosedCause): boolean => code === MISSED_UPGRADE;
  const shown = (type: string, alone: Severity | null, comesFrom: Symptom['comesFrom']): Symptom[] => {
    const condition = conditionOf(subject, type);
    return condition
      ? [
          {
            subject,
            text: quoteObject(subject, type, condition.message || condition.reason),
            condition,
            comesFrom,
            alone,
          },
        ]
      : [];
  };
  // In a stuck upgrade the old and the new CSV clash, and the resolver blames the old one.
  const clash = conditionOf(subject, 'ResolutionFailed')?.message ?? '';
  const namesCsv = ({ csv }: DiagnosedCause): boolean => csv !== undefined && clash.includes(csv);
  const stoppedPlan = ({ stage, severity }: DiagnosedCause): boolean =>
    stage === 'plan' && severity === 'error' && isUpgradeClash(snapshot, subject.metadata.namespace, clash);
  const aged = (type: string): Severity =>
    byAge(snapshot, conditionOf(subject, type)?.lastTransitionTime || lastUpdated);
  const passing = isPassingFailure(snapshot, subject, clash);
  const plan = snapshot.get('InstallPlan', subject.metadata.namespace, planNameOf(subject));
  const planIsDone = plan?.status.phase === 'Complete' || plan?.status.phase === 'RequiresApproval';
  // A running unpack Job has its own deadline, and may be a new attempt. So the condition's age doesn't count while a
  // Job runs.
  const runs = conditionOf(subject, 'BundleUnpacking') && isUnpacking(snapshot, subject.spec.sourceNamespace);
  const unpacking = runs ? 'info' : aged('BundleUnpacking');
  const found = [
    ...shown('CatalogSourcesUnhealthy', 'warning', from('catalog')),
    ...shown(
      'ResolutionFailed',
      passing ? 'info' : 'error',
      (cause) => from('catalog', 'group', 'resolution')(cause) || namesCsv(cause) || stoppedPlan(cause),
    ),
    ...shown('BundleUnpackFailed', 'error', from('unpack')),
    ...shown(
      'BundleUnpacking',
      state ? null : unpacking,
      (cause) => from('unpack')(cause) || isItsOwn(cause) || isMissed(cause),
    ),
    ...shown(
      'InstallPlanPending',
      state === 'AtLatestKnown' || planIsDone ? 'info' : aged('InstallPlanPending'),
      (cause) => from('group', 'unpack', 'plan')(cause) || cause.stalePlan === planNameOf(subject) || isMissed(cause),
    ),
    ...shown('InstallPlanFailed', state === 'AtLatestKnown' ? null : 'error', from('group', 'unpack', 'plan')),
  ];
  if (state === 'AtLatestKnown') {
    const text = quoteObject(subject, 'AtLatestKnown, which says only that its CSV exists');
    return [...found, { subject, text, comesFrom: isItsOwn, alone: null }];
  }
  const { namespace, creationTimestamp } = subject.metadata;
  if (found.length > 0 || !isStored(subject)) return found;
  if (state) {
    // The plan or the CSV shows more than the Subscription's state does, so leave the symptom to them if either is at
    // hand.
    if (plan || snapshot.get('ClusterServiceVersion', namespace, currentCSV)) return [];
    const alone = state === 'UpgradeFailed' ? 'error' : byAge(snapshot, lastUpdated);
    return [
      { subject, text: quoteObject(subject, state, currentCSV), comesFrom: ({ stage }) => stage !== 'other', alone },
    ];
  }
  const lasting = snapshot.hasLasted(creationTimestamp, UPGRADE_DEADLINE);
  const alone = snapshot.isBrief(creationTimestamp) ? 'info' : lasting ? 'error' : 'warning';
  return [
    {
      subject,
      text: quoteObject(subject, 'OLM has not resolved it'),
      comesFrom: from('deletion', 'catalog', 'group', 'resolution'),
      alone,
    },
  ];
}

/**
 * The symptom of a CSV that is being replaced. OLM deletes such a CSV as soon as its successor has Succeeded, so one
 * that stays is suspect.
 */
function ofReplacedCsv(snapshot: ObjectSnapshot, subject: Of<'ClusterServiceVersion'>): Symptom {
  const { name, namespace } = subject.metadata;
  const successor = snapshot.all('ClusterServiceVersion', namespace).find(({ spec }) => spec.replaces === name);
  const times = [subject, successor].map((csv) => csv?.status.lastTransitionTime ?? '');
  const age = byAge(snapshot, times.sort().at(-1) ?? '');
  // A successor that has not Succeeded has a symptom of its own.
  const overdue = age !== 'info' && (!successor || successor.status.phase === 'Succeeded');
  const comesFrom = ({ csv }: DiagnosedCause): boolean =>
    csv !== undefined && [name, successor?.metadata.name].includes(csv);
  return { subject, text: quoteCsv(subject), comesFrom, alone: overdue ? age : null };
}

/** Finds a CSV that keeps failing, but is Succeeded at the moment. Only its earlier conditions show the failures. */
function ofSucceededCsv(snapshot: ObjectSnapshot, subject: Of<'ClusterServiceVersion'>): Symptom[] {
  const { now } = snapshot;
  const { name, namespace } = subject.metadata;
  const falls = historyOf(subject, now).spans.filter(({ kind }) => kind === 'outage');
  const times = falls.map(({ from }) => from);
  if (crashesAssumed(name, times, now).loop?.at !== now) return [];
  const reasons = [...new Set(falls.flatMap(({ entries }) => entries[0]?.reason ?? []))];
  const text = quoteObject(subject, `it has left Succeeded ${falls.length} times, with ${reasons.join(', ')}`);
  // To OLM, a node drain looks like a crash. If no container has restarted, a drain is the likelier cause.
  const pods = snapshot.all('Pod', namespace).flatMap(({ status }) => status.containerStatuses);
  const drained = reasons.join() === UNHEALTHY && pods.length > 0 && pods.every(({ restartCount }) => !restartCount);
  return [{ subject, text, comesFrom: ({ csv }) => csv === name, alone: drained ? 'warning' : 'error' }];
}

function ofCsv(snapshot: ObjectSnapshot, subject: Of<'ClusterServiceVersion'>): Symptom[] {
  const { phase, reason, lastTransitionTime, conditions } = subject.status;
  const { name, uid, creationTimestamp, deletionTimestamp } = subject.metadata;
  // A manifest has no status, and a deleted CSV has a rule of its own.
  if (!(phase || uid) || deletionTimestamp) return [];
  if (phase === 'Succeeded') return ofSucceededCsv(snapshot, subject);
  if (phase === 'Replacing' || phase === 'Deleting') return [ofReplacedCsv(snapshot, subject)];
  const text = phase ? quoteCsv(subject) : quoteObject(subject, 'it has no phase');
  const awaited = unhealthyPredecessor(snapshot, subject);
  const comesFrom = (cause: DiagnosedCause): boolean =>
    cause.csv === name ||
    (awaited !== undefined && cause.csv === awaited.metadata.name) ||
    (cause.stage === 'group' && reason.includes('OperatorGroup')) ||
    (from('group', 'plan')(cause) && reason === 'RequirementsNotMet');
  // After an install times out, OLM starts it again, so the present phase is always recent. Look for the timeout in the
  // last conditions.
  const cycling = conditions.slice(-4).some((past) => past.reason === 'InstallCheckFailed');
  // OLM passes through Failed whenever an operator's pod is replaced.
  const restarting = reason === 'ComponentUnhealthy' && snapshot.isBrief(lastTransitionTime);
  // judgeCsv counts from when the CSV last ran, so it also catches a CSV that OLM retries in a loop.
  const { now } = snapshot;
  const { standing } = judgeCsv({ csv: subject, history: historyOf(subject, now), pods: undefined, stays: false, now });
  const failed = (phase === 'Failed' && !restarting) || cycling || standing.health === 'failed';
  const alone = failed ? 'error' : byAge(snapshot, lastTransitionTime || creationTimestamp);
  return [{ subject, text, comesFrom, alone }];
}

function ofWorkloads(snapshot: ObjectSnapshot): Symptom[] {
  return unhealthyWorkloads(snapshot).flatMap(({ deployment: subject, csv, extension }) => {
    const condition = conditionOf(subject, 'Progressing', 'False') ?? conditionOf(subject, 'Available', 'False');
    if (!subject || !condition) return [];
    const text = quoteObject(subject, condition.reason, condition.message);
    // An unhealthy Deployment shows in its CSV's status, but not in a ClusterExtension's. So in OLM v1 the Deployment
    // is reported even with no known cause.
    const starting =
      conditionOf(subject, 'Progressing')?.reason.startsWith('ReplicaSet') ||
      snapshot.isBrief(condition.lastTransitionTime);
    const alone = starting && condition.type !== 'Progressing' ? 'info' : 'error';
    // While olm-operator is down, a CSV stays Succeeded whatever happens to its Deployment.
    const down = conditionOf(subject, 'Available', 'False')?.lastTransitionTime ?? '';
    const phase = snapshot.get('ClusterServiceVersion', subject.metadata.namespace, csv)?.status.phase ?? 'Succeeded';
    const unnoticed = phase === 'Succeeded' && snapshot.hasLasted(down, UPGRADE_DEADLINE) ? 'error' : null;
    return { subject, text, extension, comesFrom: (cause) => cause.csv === csv, alone: extension ? alone : unnoticed };
  });
}

function ofExtension(snapshot: ObjectSnapshot, subject: Of<'ClusterExtension'>): Symptom[] {
  const extension = subject.metadata.name;
  const shown = (text: string, alone: Severity): Symptom[] => [
    { subject, text, extension, comesFrom: ({ stage }) => stage !== 'other', alone },
  ];
  const trouble = progressTroubleOf(subject);
  if (trouble) {
    const text = quoteObject(subject, trouble.reason, trouble.message);
    const alone = !trouble.final && snapshot.isBrief(trouble.since) ? 'info' : 'error';
    // The installed version's pods don't make an upgrade fail. Pods explain the failure only if the rollout timed out
    // while it waited for them.
    const comesFrom = ({ stage }: DiagnosedCause): boolean =>
      stage !== 'other' && (stage !== 'workload' || trouble.reason === 'ProgressDeadlineExceeded');
    return [{ subject, text, extension, comesFrom, alone }];
  }
  if (isUnseen(subject)) {
    const since = lastWrite(subject, 'spec');
    const alone = snapshot.isBrief(since) ? 'info' : snapshot.hasLasted(since, UPGRADE_DEADLINE) ? 'error' : 'warning';
    return isStored(subject) ? shown(quoteObject(subject, 'operator-controller has not answered its spec'), alone) : [];
  }
  const rollout = rolloutOf(subject);
  if (rollout) return shown(quoteObject(subject, 'RollingOut', rollout.message), byAge(snapshot, rollout.since));
  const down = conditionOf(subject, 'Available', 'False');
  if (!down) return [];
  return shown(
    quoteObject(subject, 'not Available', down.reason, down.message),
    byAge(snapshot, down.lastTransitionTime),
  );
}

/**
 * Reports an unfinished plan if the files hold no Subscription of its namespace. Otherwise the Subscription shows the
 * symptom.
 */
function ofPlan(snapshot: ObjectSnapshot, subject: Of<'InstallPlan'>): Symptom[] {
  const { metadata, status } = subject;
  if (!['Planning', 'Installing'].includes(status.phase) || !snapshot.lacks('Subscription', metadata.namespace))
    return [];
  // A Manual plan may have been approved only just now, so its age is no proof.
  const alone = snapshot.hasLasted(metadata.creationTimestamp, UPGRADE_DEADLINE) ? 'warning' : 'info';
  return [{ subject, text: quoteObject(subject, status.phase), comesFrom: ({ stage }) => stage !== 'other', alone }];
}

export function symptomsIn(snapshot: ObjectSnapshot): Symptom[] {
  return [
    ...snapshot.all('Subscription').flatMap((subscription) => ofSubscription(snapshot, subscription)),
    ...snapshot.all('ClusterServiceVersion').flatMap((csv) => ofCsv(snapshot, csv)),
    ...snapshot.all('ClusterExtension').flatMap((extension) => ofExtension(snapshot, extension)),
    ...snapshot.all('InstallPlan').flatMap((plan) => ofPlan(snapshot, plan)),
    ...ofWorkloads(snapshot),
  ];
}

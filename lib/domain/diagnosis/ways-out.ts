import { oneLine } from '../../base/text.ts';
import { Commands, shellWord } from './commands.ts';
import type { Recovery } from './finding.ts';
import type { Of } from './objects.ts';
import { isLocked } from './polling.ts';
import { canPin, catalogOf, catalogPathOf, type PastRoll, pinBack, serveFixed } from './rolls.ts';
import type { ObjectSnapshot } from './snapshot.ts';

type Csv = Of<'ClusterServiceVersion'>;

export interface FailedUpgrade {
  subscription: Of<'Subscription'>;
  /** The name of the CSV that fails to start. If the plan failed, this CSV may never have been created. */
  target: string;
  /** The CSV that worked, unless OLM has deleted it. */
  earlier: Csv | undefined;
  failed: Csv[];
  roll: PastRoll | undefined;
  group: Of<'OperatorGroup'>;
  /**
   * Whether the target fails by timing out. OLM's fail-forward mode acts only on such a CSV, and not on one that OLM
   * refused before its pods started.
   */
  timesOut: boolean;
  /** A later version whose CSV OLM has created already, and which waits for the target. */
  successor?: string | undefined;
}

/** One half of a way out: the steps for the catalog, or the steps for the operator. */
type Steps = Pick<Recovery, 'commands' | 'interrupts'> & { summary: string };

const FAIL_FORWARD = 'TechPreviewUnsafeFailForward';
const UNPACK_TIMEOUT = 'operatorframework.io/bundle-unpack-timeout';
const PAUSED = 'paused';
const DATA_STAYS = 'CRDs and their objects stay.';

/**
 * The ways back and forward from a failed upgrade. The poller only prints these commands. Each sequence is the least
 * disruptive one that worked on upstream OLM.
 */
export function waysOut(snapshot: ObjectSnapshot, upgrade: FailedUpgrade): Recovery[] {
  const run = new Commands(snapshot.aim, upgrade.subscription.metadata.namespace);
  const { target, earlier, timesOut, successor } = upgrade;
  if (successor) {
    const summary = `The next version is already here, but OLM won't start ${successor} while ${target} is unhealthy.`;
    return [joined('forward', { summary, commands: [], interrupts: '' }, failForward(snapshot, run, upgrade))];
  }
  const hide = hideTarget(snapshot, run, upgrade);
  const back =
    hide && joined('back', hide, earlier ? restore(run, upgrade, earlier) : reinstall(snapshot, run, upgrade));
  const onward = timesOut ? failForward(snapshot, run, upgrade) : reinstall(snapshot, run, upgrade);
  return [...(back ? [back] : []), joined('forward', offerFix(snapshot, upgrade), onward)];
}

function joined(way: Recovery['way'], catalog: Steps, operator: Steps): Recovery {
  return {
    way,
    summary: `${catalog.summary} ${operator.summary}`,
    commands: [...catalog.commands, ...operator.commands],
    interrupts: [operator.interrupts, catalog.interrupts, DATA_STAYS].filter(Boolean).join(' '),
  };
}

/**
 * The steps that keep OLM from installing the failed version again. Without them, OLM would repeat the upgrade right
 * after the way back.
 */
function hideTarget(snapshot: ObjectSnapshot, run: Commands, upgrade: FailedUpgrade): Steps | undefined {
  const { subscription, target, earlier, roll } = upgrade;
  if (roll && canPin(roll.catalog)) {
    return {
      summary: `Pin the catalog to what it served before ${target}.`,
      commands: pinBack(snapshot, roll, `${target} failed`),
      interrupts: `${catalogPathOf(roll.catalog)} offers no updates until you unpin it. Unpin it once its tag has an upgrade edge from the version that runs straight to a fixed version, so that OLM doesn't install ${target} again.`,
    };
  }
  if (!earlier) return undefined;
  const summary = `Leave the next plan for ${target} unapproved.`;
  if (subscription.spec.installPlanApproval === 'Manual') return { summary, commands: [], interrupts: '' };
  return {
    summary: `No earlier digest of the catalog can be pinned, so make approval manual. ${summary}`,
    commands: [run.patchSpec(nameOf(subscription), { installPlanApproval: 'Manual' })],
    interrupts: `Every upgrade in ${subscription.metadata.namespace} waits for approval until you set installPlanApproval back to Automatic.`,
  };
}

function offerFix(snapshot: ObjectSnapshot, { subscription, target }: FailedUpgrade): Steps {
  const catalog = catalogOf(snapshot, subscription);
  const then =
    catalog && isLocked(catalog)
      ? "Push that catalog to its tag, and set FIXED to the image's digest"
      : 'Wait until the catalog serves that version';
  return {
    summary: `First publish a version that replaces or skips ${target}. ${then}.`,
    commands: catalog ? serveFixed(snapshot, catalog, `${target} failed`) : [],
    interrupts: '',
  };
}

/**
 * The steps that return the operator to its earlier CSV. OLM never takes a CSV out of Replacing, nor points a
 * Subscription at an older CSV, so the commands patch both statuses.
 */
function restore(run: Commands, { subscription, target, failed, group }: FailedUpgrade, earlier: Csv): Steps {
  const { name } = earlier.metadata;
  const added = deploymentsOf(failed).filter((one) => !deploymentsOf([earlier]).includes(one));
  return {
    summary: `Then, with OLM's resolver paused, hand the operator back to ${name}.`,
    commands: [
      // This command fails, and so stops the rest, if the upgrade has finished after all and OLM has deleted the
      // earlier CSV.
      run.kubectl('get', nameOf(earlier)),
      ...whilePaused(run, group, [
        ...removeCsvs(run, failed),
        ...(added.length > 0 ? [run.kubectl('delete', 'deployment', ...added, '--ignore-not-found')] : []),
        ...(failed.length > 0 ? [run.patchStatus(nameOf(earlier), { phase: 'Pending' })] : []),
        run.patchStatus(nameOf(subscription), { currentCSV: name, installedCSV: name }),
      ]),
      run.waitFor(nameOf(earlier), 'phase', 'Succeeded'),
    ],
    interrupts: `A pod of ${name} that still runs keeps running, with its rights, unless a new pod replaces it. Webhooks and API services that ${target} took over are unavailable until OLM has restored them for ${name}. The changes that ${target} made to CRDs are not undone.`,
  };
}

function failForward(snapshot: ObjectSnapshot, run: Commands, upgrade: FailedUpgrade): Steps {
  const { target, subscription, group, successor } = upgrade;
  const strategy = group.spec.upgradeStrategy || 'Default';
  const set = (upgradeStrategy: string): string[] =>
    strategy === FAIL_FORWARD ? [] : [run.patchSpec(nameOf(group), { upgradeStrategy })];
  const undo =
    strategy === FAIL_FORWARD ? '' : ' If the commands stop early, still run the last one, which turns the mode off.';
  return {
    summary: `OLM's fail-forward mode installs that version once ${target} has timed out, usually within 10 minutes.${undo}${successor ? '' : approval(snapshot, upgrade)}`,
    commands: [
      ...set(FAIL_FORWARD),
      ...(successor ? [] : [resolveUntilMoved(run, upgrade)]),
      run.kubectl('wait', `csv/${target}`, '--for=delete', '--timeout=30m'),
      ...set(strategy),
    ],
    interrupts: `A pod that still runs keeps running, with its rights, until the fixed version's pod replaces it. Fail-forward mode is a technology preview. While the mode is on, it applies to every operator in ${subscription.metadata.namespace}.`,
  };
}

/**
 * A shell loop that makes OLM resolve every 30 seconds, until the Subscription names another CSV or 30 minutes have
 * passed. OLM finds the fix only if it resolves while the target is Failed, and a failing CSV doesn't make OLM
 * resolve.
 * Waiting for the phase Failed is not enough, because at its first timeout a CSV is Failed for only a moment.
 */
function resolveUntilMoved(run: Commands, { subscription, target }: FailedUpgrade): string {
  const name = nameOf(subscription);
  const current = run.kubectl('get', name, '-o', 'jsonpath={.status.currentCSV}');
  // A request that fails prints no name, so the loop goes on.
  const moved = `${current} | grep -qvxF ${shellWord(target)}`;
  return `for try in $(seq 60); do ${moved} && break; ${run.resolveAgain(name)}; sleep 30; done`;
}

/**
 * The steps that delete the CSVs and clear the Subscription's status. OLM then installs the channel's head, whose CSV
 * adopts the existing Deployment.
 */
function reinstall(snapshot: ObjectSnapshot, run: Commands, upgrade: FailedUpgrade): Steps {
  const { subscription, earlier, failed, group } = upgrade;
  const name = nameOf(subscription);
  const { startingCSV } = subscription.spec;
  const startAt = (csv: string | null): string[] => (startingCSV ? [run.patchSpec(name, { startingCSV: csv })] : []);
  return {
    summary: `Then, with OLM's resolver paused for the change, install the head of the channel afresh. That passes over any versions in between.${approval(snapshot, upgrade)}`,
    commands: [
      ...whilePaused(run, group, [
        ...startAt(null),
        ...removeCsvs(run, [...(earlier ? [earlier] : []), ...failed]),
        run.patchStatus(name, { currentCSV: null, installedCSV: null, state: null }),
      ]),
      run.waitFor(name, 'state', 'AtLatestKnown'),
      ...startAt(startingCSV),
    ],
    interrupts:
      'A pod that still runs keeps running, but has no cluster-wide rights, webhooks or API services until OLM has installed the new CSV. If the new CSV gives its Deployment another name, delete the old Deployment. Any migration that a version has made is not undone.',
  };
}

/**
 * Wraps the commands in steps that pause OLM's resolver. While resolution fails, OLM overwrites each Subscription's
 * status every few seconds with what it read earlier, which would undo a patch.
 * OLM has no switch for a pause, but it skips a namespace whose unpack timeout it can't parse. The sleep lets a
 * resolution that is under way end.
 */
function whilePaused(run: Commands, group: Of<'OperatorGroup'>, commands: string[]): string[] {
  const annotate = (change: string): string => run.kubectl('annotate', nameOf(group), '--overwrite', change);
  const before = group.metadata.annotations[UNPACK_TIMEOUT] ?? PAUSED;
  const resume = before === PAUSED ? `${UNPACK_TIMEOUT}-` : `${UNPACK_TIMEOUT}=${oneLine(before)}`;
  return [annotate(`${UNPACK_TIMEOUT}=${PAUSED}`), 'sleep 15', ...commands, annotate(resume)];
}

/**
 * Deletes the CSVs with --cascade=orphan. Otherwise Kubernetes would delete their Deployment too, and the working pod
 * with it.
 */
function removeCsvs(run: Commands, csvs: Csv[]): string[] {
  return csvs.length > 0 ? [run.kubectl('delete', ...csvs.map(nameOf), '--cascade=orphan', '--ignore-not-found')] : [];
}

function approval(snapshot: ObjectSnapshot, { subscription }: FailedUpgrade): string {
  const manual = snapshot
    .all('Subscription', subscription.metadata.namespace)
    .some(({ spec }) => spec.installPlanApproval === 'Manual');
  return manual ? ' Approve the new InstallPlan while the commands wait.' : '';
}

function deploymentsOf(csvs: Csv[]): string[] {
  return [...new Set(csvs.flatMap(({ spec }) => spec.install.spec.deployments.map(({ name }) => name)))];
}

/** Other APIs have a `subscription` too, so that one is named with its group. */
const RESOURCES = {
  ClusterServiceVersion: 'csv',
  OperatorGroup: 'operatorgroup',
  Subscription: 'subscription.operators.coreos.com',
};

function nameOf({ kind, metadata }: Of<keyof typeof RESOURCES>): string {
  return `${RESOURCES[kind]}/${metadata.name}`;
}

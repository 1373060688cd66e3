import { HOUR } from '../../base/time.ts';
import { isObjectName } from './commands.ts';
import type { DiagnosedCause } from './finding.ts';
import { WAIT_TO_SUBSCRIBE } from './next-steps.ts';
import type { Of } from './objects.ts';
import { clusterTooOld } from './requirements.ts';
import { quoteRoll, rollBehind, rollsOf } from './rolls.ts';
import { planNameOf } from './rules/plans.ts';
import type { ObjectSnapshot } from './snapshot.ts';
import { type FailedUpgrade, waysOut } from './ways-out.ts';

type Csv = Of<'ClusterServiceVersion'>;

const DAY = 24 * HOUR;
const UNHEALTHY = ['Pending', 'InstallReady', 'Installing', 'Failed'];
// A plan creates its CSV first, so even a failed plan may leave a CSV. That CSV would clash with the new Subscription.
const RECREATE = `OLM never retries a failed plan, so after that fix, delete the Subscription and create it again. On a first install, also delete any CSV that the plan left Pending, before you create the Subscription. ${WAIT_TO_SUBSCRIBE}`;

/**
 * If the cause has stopped an upgrade, adds the commands to go back and forward, and names the roll that began the
 * upgrade.
 */
export function withRecovery(snapshot: ObjectSnapshot, cause: DiagnosedCause): DiagnosedCause {
  const remedyWith = (nextStep: string): string => (cause.needsNewPlan ? `${cause.remedy} ${nextStep}` : cause.remedy);
  const upgrades = upgradesStoppedBy(snapshot, cause);
  if (upgrades.length === 0) return { ...cause, remedy: remedyWith(RECREATE) };
  const rolls = upgrades.flatMap(({ roll, target }) => (roll ? quoteRoll(roll, `that brought ${target}`) : []));
  return {
    ...cause,
    evidence: [...cause.evidence, ...rolls],
    // Don't advise creating the Subscription again here. A new Subscription would clash with the installed CSV.
    remedy: remedyWith(
      'OLM never retries a failed plan, so after that fix, go back or forward with the commands below.',
    ),
    recovery: upgrades
      .flatMap((upgrade) => waysOut(snapshot, upgrade))
      .filter(({ way }) => way === 'back' || !cause.resumes),
  };
}

function upgradesStoppedBy(snapshot: ObjectSnapshot, cause: DiagnosedCause): FailedUpgrade[] {
  // An operator that declines its upgrade has not failed, and must not be forced.
  if (cause.severity !== 'error' || cause.code === 'upgrade-blocked' || cause.extensions) return [];
  return snapshot
    .all('Subscription', cause.object.namespace)
    .flatMap(
      (subscription) =>
        (stops(snapshot, cause, subscription)
          ? upgradeOf(snapshot, subscription, cause)
          : upgradeAwayFrom(snapshot, subscription, cause)) ?? [],
    );
}

/**
 * Returns the unhealthy CSV that keeps this CSV Pending. OLM starts a CSV only after the CSV that it replaces has the
 * phase Replacing, and an unhealthy CSV never gets that phase.
 * Meanwhile OLM doesn't update the waiting CSV's requirements, so those that its status lists as unmet may be met by
 * now.
 */
export function unhealthyPredecessor(snapshot: ObjectSnapshot, csv: Csv): Csv | undefined {
  const { metadata, spec, status } = csv;
  if (status.phase !== 'Pending' || !status.reason.startsWith('Requirements') || clusterTooOld(csv)) return undefined;
  const before = snapshot.get('ClusterServiceVersion', metadata.namespace, spec.replaces);
  return before !== csv && UNHEALTHY.includes(before?.status.phase ?? '') ? before : undefined;
}

/**
 * Finds a failed upgrade in which OLM has already created the next version's CSV. The Subscription then names that next
 * version, which waits for the broken one.
 */
function upgradeAwayFrom(
  snapshot: ObjectSnapshot,
  subscription: Of<'Subscription'>,
  cause: DiagnosedCause,
): FailedUpgrade | undefined {
  const { metadata, status } = subscription;
  const next = snapshot.get('ClusterServiceVersion', metadata.namespace, status.currentCSV);
  const broken = next && unhealthyPredecessor(snapshot, next);
  if (!broken || cause.stage !== 'workload' || cause.csv !== broken.metadata.name) return undefined;
  // If the plan has failed, the next version is only partly installed. The finding on that plan then gives the
  // commands.
  if (snapshot.get('InstallPlan', metadata.namespace, planNameOf(subscription))?.status.phase === 'Failed') {
    return undefined;
  }
  const group = groupToCommand(snapshot, subscription, [broken]);
  const failure = { target: broken.metadata.name, earlier: undefined, failed: [broken], roll: undefined };
  return group && { subscription, ...failure, group, timesOut: true, successor: status.currentCSV };
}

function stops(snapshot: ObjectSnapshot, { csv, object }: DiagnosedCause, subscription: Of<'Subscription'>): boolean {
  if (object.kind !== 'InstallPlan') return csv !== undefined && csv === subscription.status.currentCSV;
  // Give commands only for a plan that has failed. A running plan would create again what the commands delete.
  const failed = snapshot.get('InstallPlan', object.namespace, object.name)?.status.phase === 'Failed';
  return failed && object.name === planNameOf(subscription);
}

function upgradeOf(
  snapshot: ObjectSnapshot,
  subscription: Of<'Subscription'>,
  cause: DiagnosedCause,
): FailedUpgrade | undefined {
  const { metadata, status } = subscription;
  const csvOf = (name: string): Csv | undefined => snapshot.get('ClusterServiceVersion', metadata.namespace, name);
  const newest = csvOf(status.currentCSV);
  // If a crashing pod is Ready between its crashes, its CSV is Succeeded some of the time. So that phase proves nothing
  // when the cause is in the pods.
  const timesOut = cause.stage === 'workload';
  if (newest?.status.phase === 'Succeeded' && !timesOut) return undefined;
  if (!newest && !snapshot.covers('ClusterServiceVersion', metadata.namespace)) return undefined;

  // Follow `replaces` back to the oldest CSV. In OLM's fail-forward mode, several failed versions may replace one
  // another.
  const line: Csv[] = [];
  for (let csv = newest ?? csvOf(status.installedCSV); csv && !line.includes(csv); csv = csvOf(csv.spec.replaces)) {
    line.unshift(csv);
  }
  const earlier = line[0] === newest ? undefined : line[0];
  const failed = line.filter((csv) => csv !== earlier);
  const first = failed[0] ?? snapshot.get('InstallPlan', metadata.namespace, planNameOf(subscription));
  const roll = rollBehind(rollsOf(snapshot, subscription), first?.metadata.creationTimestamp ?? '');
  // If the earlier CSV is gone, this may be an operator that broke long after its upgrade. Treat it as a failed upgrade
  // only if a recent roll brought the version.
  const recent = roll && newest?.spec.replaces && !snapshot.hasLasted(roll.at, DAY);
  if (!earlier && !(recent && snapshot.covers('ClusterServiceVersion', metadata.namespace))) return undefined;

  const group = groupToCommand(snapshot, subscription, line);
  return group && { subscription, target: status.currentCSV, earlier, failed, roll, group, timesOut };
}

/**
 * Returns the namespace's only OperatorGroup. Returns undefined if there is not exactly one, or if a name that the
 * commands would contain is not safe to print.
 */
function groupToCommand(
  snapshot: ObjectSnapshot,
  subscription: Of<'Subscription'>,
  line: Csv[],
): Of<'OperatorGroup'> | undefined {
  const { metadata, status } = subscription;
  const [group, ...others] = snapshot.all('OperatorGroup', metadata.namespace);
  if (!group || others.length > 0) return undefined;
  const names = [
    metadata.namespace,
    status.currentCSV,
    ...[subscription, group, ...line].map((object) => object.metadata.name),
    ...line.flatMap(({ spec }) => spec.install.spec.deployments.map(({ name }) => name)),
  ];
  return names.every(isObjectName) ? group : undefined;
}

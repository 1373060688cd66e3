import type { OperatorPlan } from '../approval/plan.ts';
import { conditionOf } from '../diagnosis/objects.ts';
import type { ObjectSnapshot } from '../diagnosis/snapshot.ts';
import type { ClusterServiceVersion } from '../olm/cluster-service-version.ts';
import type { Subscription } from '../olm/subscription.ts';
import { ANNOTATION_PREFIX } from '../policy/settings.ts';
import { type CsvHistory, historyOf } from './csv-history.ts';
import { isHeld, type JudgedRun, judgeCsv } from './csv-run.ts';
import type { Details, DetailsByOperator, OperatorPod } from './details.ts';
import { NEIGHBOUR, resolutionStanding, unpackStanding } from './namespace-trouble.ts';
import {
  AWAITS_APPROVAL,
  deprecationOf,
  failed,
  keyOf,
  type Operator,
  type OperatorStanding,
  type Planning,
  paused,
  underWay,
} from './operator.ts';
import { installPlanFor, withPlans } from './plans.ts';
import type { VersionRun } from './version-run.ts';

interface Version {
  csv: ClusterServiceVersion;
  history: CsvHistory;
}

type Verdict = Pick<Operator, 'csv' | 'broughtAt' | 'undecided' | keyof OperatorStanding>;

export function operatorsIn(snapshot: ObjectSnapshot, details?: DetailsByOperator): Operator[] {
  return snapshot.namespacesWith('Subscription').flatMap((namespace) => {
    const csvs = new Map(snapshot.all('ClusterServiceVersion', namespace).map((csv) => [csv.metadata.name, csv]));
    const subscriptions = snapshot.all('Subscription', namespace);
    const needsApproval = subscriptions.some(isManual);
    return subscriptions.map((one) => {
      const own = details?.get(keyOf(one.metadata));
      return { ...operatorOf(snapshot, one, csvs, own), planning: planningOf(one, needsApproval, own) };
    });
  });
}

function isManual({ spec }: Subscription): boolean {
  return spec.installPlanApproval === 'Manual';
}

function planningOf(subscription: Subscription, needsApproval: boolean, details: Details | undefined): Planning {
  const { metadata, status } = subscription;
  return {
    manual: isManual(subscription),
    needsApproval,
    annotations: Object.fromEntries(
      Object.entries(metadata.annotations).filter(([key]) => key.startsWith(ANNOTATION_PREFIX)),
    ),
    planName: status.installPlanRef.name || status.installplan.name,
    currentCSV: status.currentCSV,
    installedCSV: status.installedCSV,
    plans: details?.plans,
  };
}

function operatorOf(
  snapshot: ObjectSnapshot,
  subscription: Subscription,
  csvs: Map<string, ClusterServiceVersion>,
  details: Details | undefined,
): Operator {
  const { metadata, spec, status } = subscription;
  const { namespace } = metadata;
  const { now } = snapshot;
  const plans = details?.plans;
  const chain = chainOf(subscription, csvs).map((csv) => ({ csv, history: historyOf(csv, now) }));
  const existing = chain.map((version, index) => {
    const next = chain[index + 1];
    const pods = details?.pods && podsOf(details.pods, version, chain[index - 1], next);
    return judgeCsv({ ...version, pods, stays: next !== undefined && isHeld(next.csv), now });
  });
  const judged = withWanted(snapshot, subscription, existing, csvs, plans ?? []);
  const installed = isHeld(csvs.get(status.installedCSV)) ? chain.at(-2)?.csv : csvs.get(status.installedCSV);
  return {
    kind: 'Subscription',
    namespace,
    installNamespace: namespace,
    name: metadata.name,
    package: spec.name,
    channel: spec.channel || null,
    installed: installed ? { name: installed.metadata.name, version: installed.spec.version } : null,
    catalogs: [`${spec.sourceNamespace || namespace}/${spec.source}`],
    deprecated: deprecationOf(subscription),
    uid: metadata.uid,
    generation: metadata.generation ?? 0,
    versions: judged.map(({ run }) => (plans ? withPlans(run, plans) : run)),
    downAt: chain.at(-1)?.history.spans.findLast(({ kind }) => kind === 'outage')?.until,
    ...verdictOf(snapshot, subscription, judged, plans ?? []),
  };
}

/** The Subscription's newest CSV and those that it is replacing, oldest first. */
function chainOf({ status }: Subscription, csvs: Map<string, ClusterServiceVersion>): ClusterServiceVersion[] {
  const installed = csvs.get(status.installedCSV);
  const chain: ClusterServiceVersion[] = [];
  for (let csv = csvs.get(status.currentCSV) ?? installed; csv && !chain.includes(csv); ) {
    chain.unshift(csv);
    csv = csvs.get(csv.spec.replaces);
  }
  return installed && !chain.includes(installed) ? [installed, ...chain] : chain;
}

/**
 * Returns one version's pods. Two versions share a Deployment during an upgrade, so a pod that doesn't name its CSV is
 * assigned by its age.
 */
function podsOf(pods: OperatorPod[], own: Version, before?: Version, next?: Version): OperatorPod[] {
  const deployedAt = (version?: Version): number =>
    !version || ['', 'Pending'].includes(version.history.spans.at(0)?.entries.at(-1)?.phase ?? 'Replacing')
      ? Number.POSITIVE_INFINITY
      : version.history.createdAt;
  const [from, until] = [before ? deployedAt(own) : 0, deployedAt(next)];
  const deployments = own.csv.spec.install.spec.deployments.map(({ name }) => name);
  return pods.filter(
    ({ ended, csv, deployment, createdAt }) =>
      !ended &&
      (csv
        ? csv === own.csv.metadata.name
        : deployments.includes(deployment) && createdAt >= from && createdAt < until),
  );
}

/** Adds the version that the Subscription is installing or upgrading to, whose CSV may not exist yet. */
function withWanted(
  snapshot: ObjectSnapshot,
  subscription: Subscription,
  existing: JudgedRun[],
  csvs: Map<string, ClusterServiceVersion>,
  plans: OperatorPlan[],
): JudgedRun[] {
  const { metadata, status } = subscription;
  const { now } = snapshot;
  const name = status.currentCSV;
  const plan = installPlanFor(plans, name);
  const failure = conditionOf(subscription, 'InstallPlanFailed');
  // One plan installs the upgrades of a whole namespace, and stops at the first step that fails.
  const neighbours = plan?.phase === 'Failed' && plan.stoppedAt && plan.stoppedAt !== name;
  const ofPlan = failure && (neighbours ? NEIGHBOUR : failed(failure.message || failure.reason));
  const waiting = (run: VersionRun, standing: OperatorStanding): JudgedRun => {
    const cause = standing.detail ?? `${name} ${standing.doing}`;
    const own = standing.health === 'failed' ? { at: now, cause } : undefined;
    return { run: { ...run, phase: 'waiting', failure: own }, standing };
  };

  const csv = csvs.get(name);
  if (csv) {
    // OLM leaves a failed plan's condition in place after the install is repaired.
    const last = existing.at(-1);
    const stopped = ofPlan && last?.run.phase === 'installing' && ['', 'Pending'].includes(csv.status.phase);
    return stopped ? existing.with(-1, waiting(last.run, ofPlan)) : existing;
  }
  if (!name) return existing;
  const pending = conditionOf(subscription, 'InstallPlanPending');
  const since = Date.parse(pending?.lastTransitionTime || status.lastUpdated || metadata.creationTimestamp) || now;
  // The time for which a plan awaited approval is no part of the upgrade.
  const begunAt = Math.max(since, plan?.startedAt ?? 0);
  const standing =
    ofPlan ??
    (pending?.reason === 'RequiresApproval' ? paused(AWAITS_APPROVAL) : undefined) ??
    unpackStanding(snapshot, subscription) ??
    (isBlocked(subscription) ? NEIGHBOUR : underWay(now - begunAt, existing[0] ? 'upgrading' : 'installing'));
  return [...existing, waiting({ name, version: '', phase: 'waiting', since, healthy: [] }, standing)];
}

function isBlocked(subscription: Subscription): boolean {
  return ['ResolutionFailed', 'BundleUnpacking', 'BundleUnpackFailed'].some((type) => conditionOf(subscription, type));
}

/** Returns the operator's health, and the version that this health describes. */
function verdictOf(
  snapshot: ObjectSnapshot,
  subscription: Subscription,
  judged: JudgedRun[],
  plans: OperatorPlan[],
): Verdict {
  const { metadata, status } = subscription;
  const about = ({ run, standing }: JudgedRun): Verdict => ({
    ...standing,
    csv: run.name,
    broughtAt: Math.min(run.since, installPlanFor(plans, run.name)?.createdAt || run.since),
  });
  const present = judged.filter(({ run }) => run.phase !== 'replaced');
  const failure = present.find(({ standing }) => standing.health === 'failed');
  if (failure) return about(failure);

  const resolution = resolutionStanding(snapshot, subscription);
  if (resolution?.health === 'failed') return { ...resolution, csv: '' };
  const unsettled = present.find(({ standing }) => standing.health === 'settling');
  if (unsettled) return about(unsettled);

  const csv = status.currentCSV || status.installedCSV;
  const shared = unpackStanding(snapshot, subscription) ?? resolution;
  if (shared) return { ...shared, csv, undecided: shared === resolution };
  const last = judged.at(-1);
  if (last) return about(last);
  if (isBlocked(subscription)) return { ...NEIGHBOUR, csv };
  const since = Date.parse(status.lastUpdated || metadata.creationTimestamp);
  return { ...underWay(snapshot.now - since, 'installing'), csv };
}

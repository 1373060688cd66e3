// OLM puts the conditions about resolving and unpacking on every Subscription of a namespace, whichever is the cause.
import { conditionOf } from '../diagnosis/objects.ts';
import { isPassingFailure } from '../diagnosis/rules/resolution.ts';
import type { ObjectSnapshot } from '../diagnosis/snapshot.ts';
import type { Subscription } from '../olm/subscription.ts';
import { failed, type OperatorStanding, paused, UPGRADE_DEADLINE, underWay } from './operator.ts';

/** OLM reports these errors for a moment whenever a catalog's pod is replaced. */
const CATALOG_AWAY = /error using catalogsource|no registry client established|failed to populate resolver cache/;
const NAMED_CATALOG = /error using catalogsource \S+\/|resolver cache from source \S+\//;

export const NEIGHBOUR = paused('waits for another operator of its namespace');

/**
 * Judges a Subscription by its unpack conditions. Undefined if there are none, or if the bundle is another
 * Subscription's.
 */
export function unpackStanding(snapshot: ObjectSnapshot, subscription: Subscription): OperatorStanding | undefined {
  const failure = conditionOf(subscription, 'BundleUnpackFailed');
  const condition = failure ?? conditionOf(subscription, 'BundleUnpacking');
  if (!condition) return undefined;
  const { metadata, status } = subscription;
  // OLM makes a plan only once its bundles are unpacked, and often leaves BundleUnpacking behind.
  if (!failure && status.state === 'UpgradePending' && status.installPlanRef.name) return undefined;
  const all = snapshot.all('Subscription', metadata.namespace);
  const words = new Set(condition.message.split(/[^\w-]+/).map((word) => word.replace(/-bundle$/, '')));
  const wantsBundle = ({ status: { state, installedCSV, currentCSV } }: Subscription): boolean =>
    state !== 'UpgradePending' && (state === 'UpgradeAvailable' || !installedCSV || currentCSV !== installedCSV);
  const suspects = firstWithAny([all.filter(({ spec }) => words.has(spec.name)), all.filter(wantsBundle), all]);
  if (!suspects.includes(subscription)) return undefined;
  const detail = condition.message || condition.reason;
  if (suspects.length > 1)
    return failure && paused("is in a namespace where a bundle can't be unpacked, and OLM doesn't say whose", detail);
  if (failure) return failed(detail);
  const since = condition.lastTransitionTime || status.lastUpdated || metadata.creationTimestamp;
  return underWay(snapshot.now - Date.parse(since), status.installedCSV ? 'upgrading' : 'installing');
}

/**
 * Judges a Subscription by its ResolutionFailed condition. Undefined if there is none, or if another Subscription
 * causes it.
 */
export function resolutionStanding(snapshot: ObjectSnapshot, subscription: Subscription): OperatorStanding | undefined {
  const condition = conditionOf(subscription, 'ResolutionFailed');
  if (!condition) return undefined;
  const { metadata, status } = subscription;
  const detail = condition.message || condition.reason;
  const words = new Set(detail.split(/[\s,:/]+/));
  const csvs = snapshot.all('ClusterServiceVersion', metadata.namespace);
  // While one CSV replaces another, the resolver reports the two as a conflict. Ignore that, because the CSVs show how
  // the upgrade is going.
  if (csvs.some((csv) => csv.status.phase === 'Replacing' && words.has(csv.metadata.name))) return undefined;
  if (!suspectsOf(snapshot.all('Subscription', metadata.namespace), detail, words).includes(subscription))
    return undefined;

  // The condition may name a CSV that has been deleted, because it stays until OLM resolves again.
  const stale = [...detail.matchAll(/@existing\/([^/\s]+)\/\/([^\s,]+)/g)].some(
    ([, namespace = '', name = '']) => !snapshot.get('ClusterServiceVersion', namespace, name),
  );
  const outdated = stale || isPassingFailure(snapshot, subscription, detail);
  // An upgrade that was paused for long leaves an old condition behind, so time an outdated condition from the CSVs'
  // last change.
  const times = [
    condition.lastTransitionTime || status.lastUpdated,
    ...(outdated ? csvs.map((csv) => csv.status.lastTransitionTime) : []),
  ];
  if ((outdated || CATALOG_AWAY.test(detail)) && !snapshot.hasLasted(times.sort().at(-1) ?? '', UPGRADE_DEADLINE))
    return { health: 'settling', doing: 'is being resolved' };
  return { health: 'failed', doing: "can't be resolved", detail };
}

/** The Subscriptions that the resolver's message is about. If it names nothing of theirs, it is about all of them. */
function suspectsOf(all: Subscription[], message: string, words: Set<string>): Subscription[] {
  if (NAMED_CATALOG.test(message)) return all.filter(({ spec }) => words.has(spec.source));
  const named = new Set([...message.matchAll(/subscription ([^\s,]+)/g)].map(([, name]) => name));
  return firstWithAny([
    all.filter(({ metadata }) => named.has(metadata.name)),
    all.filter(({ spec, status }) => words.has(spec.name) || (status.currentCSV && words.has(status.currentCSV))),
    all,
  ]);
}

function firstWithAny<T>(lists: T[][]): T[] {
  return lists.find((one) => one.length > 0) ?? [];
}

import { firstFew } from '../../base/lists.ts';
import { compareVersions, parseVersion } from '../catalog/version.ts';
import type { Course } from './forecast.ts';
import { type Library, open } from './library.ts';
import { type Offer, versionLabel } from './offer.ts';
import type { Track } from './offers.ts';
import type { ResolutionObstacle } from './solve.ts';
import type { Subscriber, Tenant } from './tenant.ts';

export type UpgradeOutcome =
  | 'current'
  | 'installs'
  | 'upgrades'
  | 'needs-approval'
  | 'stranded'
  | 'blocked'
  | 'downgrades'
  | 'images-missing'
  | 'gains-admin'
  | 'channel-removed'
  | 'package-removed'
  | 'starting-csv-removed'
  | 'unresolvable'
  | 'unknown';

/** What one version of a catalog means for one Subscription. */
export interface UpgradeVerdict {
  outcome: UpgradeOutcome;
  message: string;
  path?: Offer[];
  pulls?: Offer[];
  unmet?: string[];
  /** True if an installed operator's requirement blocks the upgrade, which may well be intended. */
  heldBack?: boolean;
  /** True if the fault stops every install and upgrade in the namespace. */
  stopsAll?: boolean;
  /** True if the whole namespace can't be resolved, which may hide a fault of this Subscription's own. */
  shared?: boolean;
  /** True if OLM v1 can't resolve the ClusterExtension at its present version, and reports an error. */
  errs?: boolean;
  /** Why OLM won't start on the path for now. The content is not to blame for that. */
  stall?: string;
}

const HARMLESS: UpgradeOutcome[] = ['current', 'installs', 'upgrades', 'needs-approval', 'unknown'];

export function isHarmful(outcome: UpgradeOutcome): boolean {
  return !HARMLESS.includes(outcome);
}

export function isSilent({ outcome, path, stopsAll, errs }: UpgradeVerdict): boolean {
  return (outcome === 'blocked' || outcome === 'stranded') && !path?.length && !stopsAll && !errs;
}

/** What keeps OLM from resolving a Subscription, before any dependency is looked at. */
export function faultOf(
  { namespace, catalogs }: Tenant,
  subscriber: Subscriber,
  library: Library,
): UpgradeVerdict | null {
  const { channel, installed, startingCSV, catalog } = subscriber;
  const fault = (outcome: UpgradeOutcome, what: string, remedy = ''): UpgradeVerdict => ({
    outcome,
    message: `${what}, which stops every install and upgrade in namespace ${namespace}${remedy}.`,
    stopsAll: true,
  });
  if (!catalogs.includes(catalog))
    return fault('unresolvable', `The Subscription's namespace can't see catalog ${catalog}`);
  const all = open(library, catalog).tracks(subscriber.package);
  if (all.length === 0) return fault('package-removed', `Package ${subscriber.package} is not in the catalog`);
  const tracks = all.filter(({ name }) => !channel || name === channel);
  if (tracks.length === 0)
    return fault(
      'channel-removed',
      `Channel ${channel} is gone`,
      `. Switch to another channel, such as ${all[0]?.name}`,
    );
  const broken = tracks.find(({ offered }) => !offered);
  if (broken) return fault('unresolvable', `Channel ${broken.name} has no single chain from one head`);
  if (installed) return null;
  if (!startingCSV)
    return tracks.some(({ offered }) => offered?.length)
      ? null
      : fault('unresolvable', `Nothing is on offer in ${where(channel)}`);
  const isStart = ({ name }: Offer): boolean => name === startingCSV;
  if (tracks.some(({ offered, others }) => offered?.some(isStart) || others.some(isStart))) return null;
  return fault('starting-csv-removed', `The startingCSV ${startingCSV} is not on offer in ${where(channel)}`);
}

function where(channel: string): string {
  return channel ? `channel ${channel}` : 'any channel';
}

export function verdictOn(
  subscriber: Subscriber,
  { path, pulls, loops, obstacle }: Course,
  tracks: Track[],
): UpgradeVerdict {
  const { channel, installed, manualBecauseOf: manual } = subscriber;
  const [next] = path;
  const end = (path.at(-1) ?? installed) as Offer;
  const latest = lastOfEach(pulls).map(
    (offer) => `${offer.package} ${versionLabel(offer)} from catalog ${offer.catalog}`,
  );
  const pulled = latest.length > 0 ? ` The operator pulls in ${firstFew(latest)}.` : '';
  const verdict = (outcome: UpgradeOutcome, message: string): UpgradeVerdict => ({
    outcome,
    message: message + pulled,
    path,
    pulls,
  });
  const rests = `The operator ${next ? 'gets as far as' : 'stays at'} ${end.name}`;

  if (loops)
    return verdict(
      'unresolvable',
      `Upgrades in ${where(channel)} go round in a loop from ${end.name}. Correct its skipRange.`,
    );
  if (obstacle) {
    const { why, unmet } = blockedBy(obstacle);
    return {
      ...verdict('blocked', `${rests}, and OLM reports no error: ${why}.`),
      unmet,
      heldBack: obstacle.offer?.catalog === null && unmet.length > 0,
    };
  }
  if (!tracks.some(({ offered }) => offered?.[0]?.name === end.name)) {
    const stuck = `nothing on offer in ${where(channel)} replaces or skips it, so it gets no more upgrades`;
    return verdict('stranded', `${rests}: ${stuck}.${refusedDowngrade(end, tracks[0]?.offered?.[0])}`);
  }
  if (!next) return verdict('current', `The operator stays at ${versionLabel(end)}, the newest on offer.`);

  const move = installed ? `from ${versionLabel(installed)} to ${versionLabel(next)}` : versionLabel(next);
  const onward = path.length > 1 ? `, and reaches ${versionLabel(end)} in ${path.length} steps` : '';
  const outcome = installed ? 'upgrades' : 'installs';
  if (manual === null) return verdict(outcome, `The operator ${outcome} ${move} automatically${onward}.`);
  const why = manual === subscriber.name ? '' : ` (Subscription ${manual} makes its namespace manual)`;
  return verdict(
    'needs-approval',
    `The operator waits for approval${why} to ${installed ? 'upgrade' : 'install'} ${move}${onward}.`,
  );
}

/** Returns the final version of each operator that is pulled in. */
export function lastOfEach(pulls: Offer[]): Offer[] {
  return [...new Map(pulls.map((offer) => [offer.package, offer])).values()];
}

export function blockedBy({ offer, requirement, provider, holder, claim }: ResolutionObstacle): {
  why: string;
  unmet: string[];
} {
  const name = offer?.name ?? 'it';
  const clash = `can't be installed beside ${holder?.name}, because a namespace can have ${claim} only once`;
  if (!requirement) return { why: `${name} ${clash}`, unmet: [] };
  const needs = `${name} needs ${requirement.text}`;
  const why = !holder
    ? `${needs}, which nothing installed or in a visible catalog provides`
    : provider
      ? `${needs}. ${provider.name} provides that, but ${clash}`
      : `${needs}, which ${holder.name} does not meet`;
  return { why, unmet: [requirement.text] };
}

/**
 * Returns an extra sentence if the channel's head is below the installed version, for example after a switch to an
 * older channel.
 */
function refusedDowngrade(installed: Offer, head: Offer | undefined): string {
  const [ours, theirs] = [installed, head].map((one) => parseVersion(one?.version ?? ''));
  return ours && theirs && compareVersions(theirs, ours) < 0
    ? ` The channel ends at the earlier version ${head?.version}, and OLM never downgrades.`
    : '';
}

import { allowsOpenShift, type Ceiling, ceilingOf, minorLabel, type OpenShiftMinor } from '../catalog/max-openshift.ts';
import { type Offer, type OperatorRelease, versionLabel } from '../resolution/offer.ts';
import { isHarmful, lastOfEach, type UpgradeVerdict } from '../resolution/verdict.ts';
import { extensionCeilingOf, type InstalledRelease } from './installed.ts';

export type Lack = 'package' | 'channel' | 'edge' | 'resolution';

export interface Readiness {
  /** Whether the operator is ready for the target version of OpenShift. Null if that is not known. */
  ready: boolean | null;
  readyMessage: string;
  /** The lowest limit among the operator's installed versions. Null if none of them has a valid limit. */
  maxOpenShiftVersion: string | null;
  /** The first version that OLM can reach with the current catalog, and that doesn't block the cluster's upgrade. */
  liftedBy: (OperatorRelease & { channel: string }) | null;
  /** What the catalog for the target version of OpenShift lacks for this operator. */
  lacks: Lack | null;
  catalogNotes: string[];
}

/**
 * An upgrade that OLM could make. `change` says how the operator's spec must change first, such as "switch to channel
 * fast".
 */
export interface UpgradeOption {
  verdict: UpgradeVerdict;
  change?: string | undefined;
}

export interface ReadinessFacts {
  kind: 'Subscription' | 'ClusterExtension' | 'ClusterServiceVersion';
  /** The installed versions, or a sentence that says why they are unknown. */
  installed: InstalledRelease[] | { unknown: string };
  /**
   * The upgrades that the current catalogs offer, starting with the one for the unchanged spec. They are needed only if
   * the operator blocks the cluster's upgrade.
   */
  options: UpgradeOption[];
  /**
   * What the catalogs for the target version would do to the operator. Null if none of its catalogs has an image for
   * that version.
   */
  next: { images: string[]; verdict: UpgradeVerdict } | null;
  catalogNotes: string[];
}

const LACKS: Partial<Record<UpgradeVerdict['outcome'], Lack>> = {
  'package-removed': 'package',
  'channel-removed': 'channel',
  stranded: 'edge',
};

export function blockersIn(installed: ReadinessFacts['installed'], target: OpenShiftMinor): InstalledRelease[] {
  return Array.isArray(installed) ? installed.filter(({ ceiling }) => !allowsOpenShift(ceiling, target)) : [];
}

/** Judges one operator. Any blocker makes it not ready. Otherwise, if anything is unknown, its readiness is unknown. */
export function readinessOf(facts: ReadinessFacts, target: OpenShiftMinor): Readiness {
  const { installed, next, catalogNotes } = facts;
  const blockers = blockersIn(installed, target);
  const lift = blockers.length > 0 ? liftOf(facts, target) : null;
  const lacks = next && lackOf(next.verdict);
  const doubted = !Array.isArray(installed) || next?.verdict.outcome === 'unknown';
  const own = Array.isArray(installed)
    ? (blockers.length > 0 ? blockers : installed).map((release) => sentenceOn(release, target))
    : [installed.unknown];
  const sentences = [
    ...(own.length > 0 ? own : ['No version of this operator is installed.']),
    lift?.message,
    next && sentenceOnNext(next, target),
  ];
  const [lowest] = (Array.isArray(installed) ? installed : [])
    .flatMap(({ ceiling }) => (ceiling.kind === 'max' ? [ceiling.version] : []))
    .sort((a, b) => a.major - b.major || a.minor - b.minor);
  return {
    ready: blockers.length > 0 || lacks ? false : doubted ? null : true,
    readyMessage: sentences.filter(Boolean).join(' '),
    maxOpenShiftVersion: lowest ? minorLabel(lowest) : null,
    liftedBy: lift?.offer ? { name: lift.offer.name, version: lift.offer.version, channel: lift.offer.channel } : null,
    lacks,
    catalogNotes,
  };
}

/**
 * Returns what the target's catalog lacks. An upgrade that another operator's requirement prevents doesn't count,
 * because that may be intended.
 */
function lackOf({ outcome, heldBack }: UpgradeVerdict): Lack | null {
  return isHarmful(outcome) && !heldBack ? (LACKS[outcome] ?? 'resolution') : null;
}

function sentenceOn({ name, ceiling }: InstalledRelease, target: OpenShiftMinor): string {
  if (ceiling.kind === 'none') return `${name} sets no limit on OpenShift.`;
  if (ceiling.kind === 'invalid') return `${name} blocks every minor upgrade of OpenShift, because ${ceiling.fault}.`;
  const upTo = `allows OpenShift up to ${minorLabel(ceiling.version)}`;
  return allowsOpenShift(ceiling, target)
    ? `${name} ${upTo}.`
    : `${name} ${upTo}, so it blocks the upgrade to ${minorLabel(target)}.`;
}

function sentenceOnNext({ images, verdict }: NonNullable<ReadinessFacts['next']>, target: OpenShiftMinor): string {
  const catalog = `the catalog for ${minorLabel(target)}${images.length > 0 ? ` (${images.join(', ')})` : ''}`;
  if (verdict.outcome === 'unknown')
    return `The effect of ${catalog} on this operator is not known. ${verdict.message}`;
  return `With ${catalog}: ${verdict.message}`;
}

function liftOf(
  { kind, installed, options, next }: ReadinessFacts,
  target: OpenShiftMinor,
): { offer?: Offer; message: string } {
  if (kind === 'ClusterServiceVersion')
    return { message: 'No Subscription owns this CSV, so OLM offers no upgrade. Replace the CSV or delete it.' };
  const blockers = blockersIn(installed, target);
  const successor = (Array.isArray(installed) ? installed : []).find(({ replaces }) =>
    blockers.every(({ name }) => name === replaces),
  );
  if (successor)
    return {
      message: `${successor.name} is replacing that version, and the block ends when the upgrade succeeds. If the upgrade gets stuck, \`catalog-poller doctor\` can say why.`,
    };
  const ceiling = (offer: Offer): Ceiling => (kind === 'Subscription' ? ceilingOf : extensionCeilingOf)(offer);
  const allows = (offer: Offer): boolean => allowsOpenShift(ceiling(offer), target);
  for (const { verdict, change } of options) {
    const { path = [], pulls = [], stall } = verdict;
    const offer = path.find(allows);
    if (!offer) continue;
    const steps = path.indexOf(offer) + 1;
    const end = path.at(-1) ?? offer;
    const dependency = lastOfEach(pulls).find((one) => !allows(one));
    const sentences = [
      `Version ${versionLabel(offer)} lifts the block, and OLM reaches it in ${steps === 1 ? 'one step' : `${steps} steps`}${change ? ` if you ${change}` : ''}.`,
      !allows(end) &&
        `Stop at that version, because OLM would go on to ${versionLabel(end)}, which blocks the upgrade again.`,
      dependency && `OLM also pulls in ${dependency.name}, which blocks the upgrade too.`,
      stall && `OLM won't start upgrading the operator for now, because ${stall}.`,
    ];
    return { offer, message: sentences.filter(Boolean).join(' ') };
  }
  const doubt = options.find(({ verdict }) => verdict.outcome === 'unknown');
  if (doubt) return { message: `Whether an upgrade lifts the block is not known. ${doubt.verdict.message}` };
  const later = next?.verdict.path?.find(allows);
  const own = options[0]?.verdict;
  // If upgrades are stuck, say so. The vendor may already have a suitable version that OLM can't reach.
  const stuck = own && isHarmful(own.outcome) && `With its catalog as it is now: ${own.message}`;
  const remedy = later
    ? `The catalog for ${minorLabel(target)} offers ${versionLabel(later)}, which lifts the block.`
    : stuck || 'Ask the vendor for a version that lifts the block, or uninstall the operator.';
  return { message: `No version that OLM can reach now lifts the block. ${remedy}` };
}

import { firstFew } from '../../base/lists.ts';
import { type Offer, type OperatorRelease, versionLabel } from '../resolution/offer.ts';
import type { Subscriber } from '../resolution/tenant.ts';
import { isHarmful, lastOfEach, type UpgradeOutcome, type UpgradeVerdict } from '../resolution/verdict.ts';
import type { GainedRight } from '../rights/compare.ts';
import { adminPowersIn, type BundleReview, bundleIdentity } from '../rights/review.ts';
import { ceilingOf, lowersCeiling, minorLabel } from './max-openshift.ts';
import { compareVersions, parseVersion } from './version.ts';

/** What new content would do to one Subscription or ClusterExtension. */
export interface Impact {
  kind: 'Subscription' | 'ClusterExtension';
  /** Empty for a ClusterExtension. */
  namespace: string;
  name: string;
  package: string;
  channel: string;
  installed: OperatorRelease | null;
  outcome: UpgradeOutcome;
  /** `next` is the first upgrade step, and `final` is the last. Both are null if the operator doesn't move. */
  next: OperatorRelease | null;
  final: OperatorRelease | null;
  hops: number;
  harmful: boolean;
  /** True if the new content causes harm that the old content did not. */
  newHarm: boolean;
  /** The requirements that block the install or upgrade. */
  unmet: string[];
  /** The other operators that OLM would install or upgrade along with this one. */
  pulls: (OperatorRelease & { package: string; catalog: string })[];
  missingImages: string[];
  /** The rights that the new bundles have and the installed version lacks. Empty if no bundle was read. */
  newRights: (GainedRight & { bundle: string })[];
  /** The bundles that were asked for and could not be read, so that their rights are not known. */
  unreadBundles: string[];
  /**
   * The final versions of the operator and its dependencies that add or lower `olm.maxOpenShiftVersion`. `max` is null
   * if OLM can't use the value.
   */
  openShiftLimits: { bundle: string; max: string | null }[];
  message: string;
}

/** The aspects of an upgrade that a report lists as checked or not checked. The last two are never checked. */
export const IMPACT_CHECKS = [
  'resolution',
  'max-openshift',
  'images',
  'rights',
  'install-modes',
  'kube-version',
  'crd-upgrades',
  'behaviour',
] as const;
export type ImpactCheck = (typeof IMPACT_CHECKS)[number];

/** The bundles of one verdict, once they have been read. `misfits` are what a bundle needs and the cluster lacks. */
export type Inspection = (BundleReview & { misfits: string[] })[];

/**
 * Returns the bundles that gain admin rights, can't be read, or don't fit the cluster. A person chose a first install,
 * so its rights are never an obstacle.
 */
export function obstaclesIn(
  { installed }: Consumer,
  inspection: Inspection,
): Record<'admin' | 'unread' | 'unfit', Inspection> {
  const compared = installed ? inspection : [];
  return {
    admin: compared.filter(({ gained }) => gained.some(({ admin }) => admin)),
    unread: compared.filter(({ reading }) => typeof reading === 'string'),
    unfit: inspection.filter(({ misfits }) => misfits.length > 0),
  };
}

/** Whether the new content makes OLM install one of these bundles, where the old content did not. */
export function hasNewBundle(reviews: Inspection, before: UpgradeVerdict | undefined): boolean {
  const offered = new Set(before ? bundlesOf(before).map(bundleIdentity) : []);
  return reviews.some(({ offer }) => !offered.has(bundleIdentity(offer)));
}

/** Whether harm could have gone unseen: the outcome is `unknown`, or a bundle of the upgrade could not be read. */
export function isInDoubt({ outcome, installed, unreadBundles }: Impact): boolean {
  return outcome === 'unknown' || (installed !== null && unreadBundles.length > 0);
}

export type Consumer = Pick<Subscriber, 'name' | 'package' | 'channel' | 'installed'>;

/** The bundles that OLM would install, according to the verdict. */
export function bundlesOf({ path = [], pulls = [] }: UpgradeVerdict): Offer[] {
  return [...path, ...pulls];
}

export function imagesOf(verdict: UpgradeVerdict): string[] {
  return [...new Set(bundlesOf(verdict).flatMap(({ images }) => images ?? []))];
}

/**
 * Combines a verdict with the checks of its images and bundles. `before` is the verdict under the old content. Without
 * it, all harm counts as new.
 */
export function impactOf(
  { kind, namespace }: Pick<Impact, 'kind' | 'namespace'>,
  subscriber: Consumer,
  verdict: UpgradeVerdict,
  before: UpgradeVerdict | undefined,
  missing: Set<string>,
  inspection: Inspection = [],
): Impact {
  const { stall, unmet = [] } = verdict;
  const { admin, unread, unfit } = obstaclesIn(subscriber, inspection);
  const unreadable = inspection.filter(
    ({ offer, reading }) => typeof reading === 'string' && !missing.has(offer.image ?? ''),
  );
  const missingImages = imagesOf(verdict).filter((image) => missing.has(image));
  const lacks = missingImages.length > 0;
  const own = isHarmful(verdict.outcome);
  const worstFirst: (UpgradeOutcome | false)[] = [
    admin.length > 0 && 'gains-admin',
    own && verdict.outcome,
    lacks && 'images-missing',
    (stall !== undefined || unfit.length > 0) && 'blocked',
    unread.length > 0 && 'unknown',
  ];
  const outcome = worstFirst.find(Boolean) || verdict.outcome;
  const neededBefore = new Set(before ? imagesOf(before) : []);
  const newHarm =
    (own && isWorse(verdict, before)) ||
    missingImages.some((image) => !neededBefore.has(image)) ||
    hasNewBundle([...admin, ...unfit], before);

  const { path = [], pulls = [] } = stall ? {} : verdict;
  const end = verdict.path?.at(-1);
  const halted =
    stall && end
      ? `The operator doesn't move towards ${versionLabel(end)}, since ${stall}. Run \`catalog-poller doctor\` to learn more.`
      : '';
  const limits = limitsOf(subscriber, verdict);
  const sentences = [
    halted && own ? `${halted} After that:` : halted,
    lacks && `The operator needs images that the registries lack: ${firstFew(missingImages, 3)}. Push or mirror them.`,
    ...admin
      .slice(0, 2)
      .map((one) => `With ${one.offer.name} the operator gains admin rights: it may ${adminPowersIn(one)}.`),
    admin[0]?.lacksBaseline && "The installed version's rights could not be read, so all count as new.",
    ...unfit
      .slice(0, 1)
      .map(
        ({ offer, misfits }) =>
          `OLM would create ${offer.name} and never start it: it needs ${misfits.join(', and ')}.`,
      ),
    ...unreadable
      .slice(0, 1)
      .map(
        ({ offer, reading }) =>
          `The rights of ${offer.name} were not checked, because its bundle can't be read (${reading}).`,
      ),
    (own || !(stall || lacks || unfit.length > 0)) && verdict.message,
    (own || lacks || admin.length + unfit.length > 0) &&
      !newHarm &&
      'The operator was no better off with the old content.',
    ...limits.slice(0, 3).map(({ sentence }) => sentence),
  ];
  const release = (offer: OperatorRelease | null | undefined): OperatorRelease | null =>
    offer ? { name: offer.name, version: offer.version } : null;
  return {
    kind,
    namespace,
    name: subscriber.name,
    package: subscriber.package,
    channel: subscriber.channel,
    installed: release(subscriber.installed),
    outcome,
    next: release(path[0]),
    final: release(path.at(-1)),
    hops: path.length,
    harmful: isHarmful(outcome),
    newHarm,
    unmet,
    pulls: lastOfEach(pulls).map((offer) => ({
      package: offer.package,
      name: offer.name,
      version: offer.version,
      catalog: offer.catalog ?? '',
    })),
    missingImages,
    newRights: inspection.flatMap(({ offer, gained }) => gained.map((right) => ({ bundle: offer.name, ...right }))),
    unreadBundles: unreadable.map(({ offer }) => offer.name),
    openShiftLimits: limits.map(({ bundle, max }) => ({ bundle, max })),
    message: sentences.filter(Boolean).join(' '),
  };
}

/**
 * Lists the new or lower limits on OpenShift upgrades. Only final versions count, because a version on the way is soon
 * replaced.
 */
function limitsOf(
  { installed }: Consumer,
  { path = [], pulls = [] }: UpgradeVerdict,
): (Impact['openShiftLimits'][number] & { sentence: string })[] {
  return [...path.slice(-1), ...lastOfEach(pulls)].flatMap((offer) => {
    // Compare only the subscribed operator with its installed version. A dependency is a separate operator, so its
    // limit counts as new.
    const before = ceilingOf((offer === path.at(-1) && installed) || {});
    const after = ceilingOf(offer);
    if (after.kind === 'none' || !lowersCeiling(before, after)) return [];
    const max = after.kind === 'max' ? minorLabel(after.version) : null;
    const was = before.kind === 'max' ? `, where the installed version allows ${minorLabel(before.version)}` : '';
    const blocks =
      after.kind === 'max'
        ? `upgrades of OpenShift past ${max}${was}`
        : `every minor upgrade of OpenShift, since ${after.fault}`;
    return { bundle: offer.name, max, sentence: `${offer.name} blocks ${blocks}.` };
  });
}

/**
 * Whether a harmful verdict is worse than the verdict under the old content. Stopping a whole namespace is the worst
 * harm. Short of that, an operator that was already stuck is worse off if it now ends on a lower version.
 */
function isWorse(verdict: UpgradeVerdict, before: UpgradeVerdict | undefined): boolean {
  if (!before || !isHarmful(before.outcome) || (before.shared && !verdict.shared)) return true;
  if (verdict.stopsAll || before.stopsAll) return !before.stopsAll;
  if (verdict.errs) return !before.errs || verdict.outcome !== before.outcome;
  if (['unresolvable', 'downgrades'].includes(verdict.outcome) && before.outcome !== verdict.outcome) return true;
  const [end, endBefore] = [verdict, before].map(({ path }) => parseVersion(path?.at(-1)?.version ?? ''));
  return endBefore ? !end || compareVersions(end, endBefore) < 0 : false;
}

export function subscriberNameOf({ kind, namespace, name }: Impact): string {
  return kind === 'Subscription' ? `${namespace}/${name}` : name;
}

import { firstFew } from '../../base/lists.ts';
import { type Offer, type OperatorRelease, versionLabel } from '../resolution/offer.ts';
import type { Subscriber } from '../resolution/tenant.ts';
import { isHarmful, lastOfEach, type UpgradeOutcome, type UpgradeVerdict } from '../resolution/verdict.ts';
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
  /** The first hop, and where the chain of hops ends. Null if it doesn't move. */
  next: OperatorRelease | null;
  final: OperatorRelease | null;
  hops: number;
  harmful: boolean;
  /** Harmful, and not so already under the old content. */
  newHarm: boolean;
  /** The requirements that block it. */
  unmet: string[];
  /** The operators that OLM would install for it. */
  pulls: (OperatorRelease & { package: string; catalog: string })[];
  missingImages: string[];
  message: string;
}

export type Consumer = Pick<Subscriber, 'name' | 'package' | 'channel' | 'installed'>;

/** The bundles that a verdict has OLM install. */
export function bundlesOf({ path = [], pulls = [] }: UpgradeVerdict): Offer[] {
  return [...path, ...pulls];
}

export function imagesOf(verdict: UpgradeVerdict): string[] {
  return [...new Set(bundlesOf(verdict).flatMap(({ images }) => images ?? []))];
}

/** `before` is the verdict under the old content. Without one, all harm counts as new. */
export function impactOf(
  { kind, namespace }: Pick<Impact, 'kind' | 'namespace'>,
  subscriber: Consumer,
  verdict: UpgradeVerdict,
  before: UpgradeVerdict | undefined,
  missing: Set<string>,
): Impact {
  const { stall, unmet = [] } = verdict;
  const missingImages = imagesOf(verdict).filter((image) => missing.has(image));
  const lacks = missingImages.length > 0;
  const own = isHarmful(verdict.outcome);
  const outcome = own ? verdict.outcome : lacks ? 'images-missing' : stall ? 'blocked' : verdict.outcome;
  const neededBefore = new Set(before ? imagesOf(before) : []);
  const newHarm = (own && isWorse(verdict, before)) || missingImages.some((image) => !neededBefore.has(image));

  const { path = [], pulls = [] } = stall ? {} : verdict;
  const end = verdict.path?.at(-1);
  const halted =
    stall && end ? `It doesn't move towards ${versionLabel(end)}, since ${stall}; see catalog-poller doctor.` : '';
  const sentences = [
    halted && own ? `${halted} After that:` : halted,
    lacks && `It needs images that the registries lack: ${firstFew(missingImages, 3)}; push or mirror them.`,
    (own || !(stall || lacks)) && verdict.message,
    (own || lacks) && !newHarm && 'It was no better off with the old content.',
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
    message: sentences.filter(Boolean).join(' '),
  };
}

/** Stopping a whole namespace is the worst. Short of that, one that was stuck is worse off if it gets less far. */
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

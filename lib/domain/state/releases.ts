import { timestamp } from '../../base/time.ts';
import type { CatalogView } from '../olm/catalog-view.ts';
import { createdAt } from '../olm/pod.ts';
import { withDigest } from './digests.ts';
import { servingKey } from './served.ts';
import type { CatalogState, DigestRecord } from './state.ts';
import { whyBroken } from './watch.ts';

/** A digest that has served on a cluster. */
export type Release = Pick<DigestRecord, 'digest' | 'withdrawnAt'> & NonNullable<DigestRecord['served']>;

/** The digests that have served, in the order in which they first did. Those that only a pin brought come first. */
export function releasesIn(digests: DigestRecord[]): Release[] {
  const rank = ({ at, pinned }: Release): number => Date.parse(at) * (pinned ? -1 : 1);
  return digests
    .flatMap(({ digest, served, withdrawnAt }) => (served ? { digest, withdrawnAt, ...served } : []))
    .sort((a, b) => rank(a) - rank(b));
}

interface ServingFacts {
  view: CatalogView;
  state: CatalogState;
  /** The digest that serves, or that the spec names while nothing does. */
  digest: string | undefined;
  deadlineMs: number;
  now: number;
}

/** Notes that a digest serves, or that its server has failed. Going back to an earlier digest withdraws the later ones. */
export function withServing({ view, state, digest, deadlineMs, now }: ServingFacts): DigestRecord[] {
  const { digests } = state;
  if (!digest || !view.servesSpecImage) return digests;
  const known = digests.find((one) => one.digest === digest);
  const broken =
    state.lock?.watch?.failure !== undefined || (!view.rolling && whyBroken(view, deadlineMs, now) !== null);
  if (broken)
    return known?.served ? withDigest(digests, digest, { served: { ...known.served, wellSince: null } }) : digests;
  if (!servingKey(view)) return digests;

  const offeredAt = offeredAtOf(view, state, known);
  // A pin to a digest that never served here counts as going back. The digest counts as new once it is seen on the tag.
  const isNew = !known?.served || (known.served.pinned && offeredAt && !view.pin);
  // The times define the order of the digests, so each must be later than the last, even if another poller's clock is
  // ahead.
  const at = timestamp(Math.max(now, ...releasesIn(digests).map((one) => Date.parse(one.at) + 1)));
  const first = { at, wellSince: timestamp(now), offeredAt, pinned: (view.pin && !offeredAt) || undefined };
  const served =
    isNew || !known?.served ? first : { ...known.served, wellSince: known.served.wellSince ?? timestamp(now) };
  const next = withDigest(digests, digest, { served });
  const releases = releasesIn(next);
  return releases
    .slice(releases.findIndex((one) => one.digest === digest) + 1)
    .reduce((all, later) => withDigest(all, later.digest, { withdrawnAt: later.withdrawnAt ?? timestamp(now) }), next);
}

/**
 * Returns a time no later than a moment at which the tag held the digest. Undefined if this cluster never saw the
 * digest on the tag.
 */
function offeredAtOf(view: CatalogView, state: CatalogState, known: DigestRecord | undefined): string | undefined {
  if (view.lock) return known?.seen?.onTag ? known.seen.at : undefined;
  const pod = view.serving?.pod;
  return pod && state.health && !view.image?.includes('@') ? timestamp(createdAt(pod)) : undefined;
}

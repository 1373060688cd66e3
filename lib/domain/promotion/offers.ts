import { timestamp } from '../../base/time.ts';
import { type Sighting, sightingsOf } from '../state/digests.ts';
import { releasesIn } from '../state/releases.ts';
import type { CatalogState } from '../state/state.ts';
import { isRead, type Promotion } from './upstream.ts';

/**
 * The digests that an upstream cluster has served and that are newer than the digest that serves here, oldest first.
 * Digests have no order of their own, so a digest is left out unless something shows that it is newer.
 */
export function offers(
  promotion: Promotion,
  state: CatalogState,
  { inSync, now }: { inSync: boolean; now: number },
): Sighting[] {
  const { upstreams, serving } = promotion;
  const catalogs = upstreams.filter(isRead);
  // This catalog already serves what the shared tag holds, so any other digest has been withdrawn from the tag.
  if (inSync && catalogs.every(({ sameTag }) => sameTag)) return [];
  const lists = catalogs.map(({ releases }) => releases);
  // A digest is promoted only if every upstream cluster has served it, so one cluster's list is enough. Prefer a list
  // that has the digest that serves here.
  const releases = lists.find((list) => list.some(({ digest }) => digest === serving)) ?? lists[0] ?? [];
  const position = releases.findIndex(({ digest }) => digest === serving);
  const sighted = new Map(sightingsOf(state.digests).map(({ digest, at }) => [digest, at]));
  const ours = sighted.get(serving) ?? state.serving?.since ?? timestamp(now);
  // Never promote a digest that is older than one that has served here, even after a pin has taken the catalog back.
  const servedHere = new Set(releasesIn(state.digests).map(({ digest }) => digest));
  const withdrawn = new Set(state.digests.flatMap(({ digest, withdrawnAt }) => (withdrawnAt ? digest : [])));
  return releases
    .slice(
      Math.max(
        position,
        releases.findLastIndex(({ digest }) => servedHere.has(digest)),
      ) + 1,
    )
    .filter(({ digest, pinned }) => !pinned && !withdrawn.has(digest) && !isOlder(digest, promotion))
    .filter(({ digest, offeredAt }) => position >= 0 || sighted.has(digest) || (offeredAt ?? '') > ours)
    .map(({ digest, offeredAt, at }) => ({
      digest,
      at: sighted.get(digest) ?? offeredAt ?? at,
      onTag: sighted.has(digest),
    }));
}

/**
 * Whether any cluster up the chain served this digest before the digest that serves here. All of them are asked,
 * because an approval can make one cluster serve digests in another order.
 */
export function isOlder(digest: string, { upstreams, earlier, serving }: Promotion): boolean {
  return [...upstreams.filter(isRead), ...earlier].some(({ releases }) => {
    const digests = releases.map((release) => release.digest);
    return digests.includes(digest) && digests.indexOf(digest) < digests.indexOf(serving);
  });
}

/**
 * Removes a digest from the list. If `serves` is true, its content already serves, so the older digests are removed
 * too.
 */
export function without(all: Sighting[], digest: string, serves: boolean): Sighting[] {
  const index = all.findIndex((one) => one.digest === digest);
  return serves ? all.slice(index + 1) : all.filter((one) => one.digest !== digest);
}

import { timestamp } from '../../base/time.ts';
import { type Sighting, sightingsOf } from '../state/digests.ts';
import { releasesIn } from '../state/releases.ts';
import type { CatalogState } from '../state/state.ts';
import { isRead, type Promotion } from './upstream.ts';

/**
 * The digests that an upstream has served and that are newer than ours, oldest first. Digests have no order of their
 * own, so one that nothing shows to be newer is left out.
 */
export function offers(
  promotion: Promotion,
  state: CatalogState,
  { inSync, now }: { inSync: boolean; now: number },
): Sighting[] {
  const { upstreams, serving } = promotion;
  const catalogs = upstreams.filter(isRead);
  // Whatever came between has been withdrawn from the tag.
  if (inSync && catalogs.every(({ sameTag }) => sameTag)) return [];
  const lists = catalogs.map(({ releases }) => releases);
  // A digest that may be taken is in every list, so the list that knows our digest will do.
  const releases = lists.find((list) => list.some(({ digest }) => digest === serving)) ?? lists[0] ?? [];
  const position = releases.findIndex(({ digest }) => digest === serving);
  const sighted = new Map(sightingsOf(state.digests).map(({ digest, at }) => [digest, at]));
  const ours = sighted.get(serving) ?? state.serving?.since ?? timestamp(now);
  // Promotion never goes back, even after a pin, to a digest from before one that has served here.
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

/** Whether any earlier cluster served this digest before ours. After an approval, another may have served it later. */
export function isOlder(digest: string, { upstreams, earlier, serving }: Promotion): boolean {
  return [...upstreams.filter(isRead), ...earlier].some(({ releases }) => {
    const digests = releases.map((release) => release.digest);
    return digests.includes(digest) && digests.indexOf(digest) < digests.indexOf(serving);
  });
}

/** Drops a digest that the registry has lost. One whose content already serves takes the older ones with it. */
export function without(all: Sighting[], digest: string, serves: boolean): Sighting[] {
  const index = all.findIndex((one) => one.digest === digest);
  return serves ? all.slice(index + 1) : all.filter((one) => one.digest !== digest);
}

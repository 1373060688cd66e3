import { upstreamsOf } from '../../../adapters/config/after.ts';
import { append, groupsOf } from '../../../base/lists.ts';
import { digestOn, type Row } from './rows.ts';
import { tagOf } from './upstream-waits.ts';

/** The progress of one tag across the clusters. */
export interface FleetRelease {
  tag: string;
  /** The tag's digest, at the most recent check on any of the clusters. */
  newest: string | null;
  /** The stages, in the order that `after` gives. Each stage groups its catalogs by their situation. */
  stages: [Row, ...Row[]][][];
  rows: Row[];
  /** True if some cluster doesn't serve the newest digest, or is not healthy. */
  moving: boolean;
}

/**
 * Finds the releases that span several clusters. Catalogs are matched as `after` matches them: by tag, or else by
 * namespace and name.
 */
export function fleetReleases(all: Row[], clusters: string[]): FleetRelease[] {
  const rows = all.filter((row) => tagOf(row) && row.state !== 'skipped');
  const index = new Map<string, Row[]>();
  const keysOf = (row: Row, cluster: string): string[] => [
    `${cluster}\n${row.kind} ${tagOf(row)}`,
    `${cluster}\n${row.namespace}/${row.name}`,
  ];
  for (const row of rows) for (const key of keysOf(row, row.cluster)) append(index, key, row);

  const upstreams = new Map<string, Set<string>>();
  const upstreamsFor = (after: string[]): Set<string> => {
    const found = upstreams.get(`${after}`) ?? new Set(upstreamsOf('', after, clusters));
    upstreams.set(`${after}`, found);
    return found;
  };
  const places = new Map<string, { tag: string; stage: number }>();
  const placeOf = (row: Row): { tag: string; stage: number } => {
    const after = row.record?.after ?? [];
    const earlierOn = upstreamsFor(after);
    // The catalogs of one stage share a cached result, so that the work doesn't grow with the square of the number of
    // clusters.
    const id = `${after} ${keysOf(row, earlierOn.has(row.cluster) ? row.cluster : '')}`;
    const known = places.get(id);
    if (known) return known;
    // Cache the result before recursing, so that a cycle in `after` ends the recursion.
    const place = { tag: tagOf(row), stage: 0 };
    places.set(id, place);
    for (const cluster of earlierOn) {
      const [before] = cluster === row.cluster ? [] : keysOf(row, cluster).flatMap((key) => index.get(key)?.[0] ?? []);
      const earlier = before && placeOf(before);
      if (earlier && earlier.stage >= place.stage) Object.assign(place, earlier, { stage: earlier.stage + 1 });
    }
    return place;
  };

  const position = new Map(clusters.map((name, at) => [name, at]));
  const placed = rows
    .map((row) => ({ row, ...placeOf(row), at: position.get(row.cluster) ?? 0 }))
    .sort((a, b) => a.stage - b.stage || a.at - b.at);
  return groupsOf(placed, ({ tag }) => tag)
    .filter((group) => group.some(({ at }) => at !== group[0].at))
    .map((group) => {
      const [{ tag, row: first }] = group;
      const members = group.map(({ row }) => row);
      const looks = members.filter((row) => tagOf(row) === tag && row.record?.registryDigest);
      const newest = looks.sort((a, b) => (b.checkedAt ?? 0) - (a.checkedAt ?? 0))[0]?.record?.registryDigest ?? null;
      return {
        tag,
        newest,
        stages: groupsOf(group, ({ stage }) => stage).map((stage) =>
          groupsOf(
            stage.map(({ row }) => row),
            standingKey,
          ),
        ),
        rows: members,
        moving: members.some(
          (row) => digestOn(row) !== (newest ?? digestOn(first)) || row.record?.health !== 'healthy',
        ),
      };
    });
}

function standingKey(row: Row): string {
  const { health, healthReason, next } = row.record ?? {};
  return JSON.stringify([digestOn(row), row.state, row.stale, health, healthReason, next, row.release?.waits]);
}

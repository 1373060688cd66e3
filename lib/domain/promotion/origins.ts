import { parseRange, parseVersion } from '../catalog/version.ts';
import { type UpgradeGraph, v1PackagesOf } from '../resolution/graph.ts';

const ORIGINS_KEPT = 20;

/**
 * The older bundles from which every upgrade path leads through the bundle `step`, nearest first. A cluster that went
 * from one of them to a version after `step` must have installed `step`, with either OLM v0 or v1. If `channels` is
 * empty, every channel counts.
 */
export function originsOf(graph: UpgradeGraph, packageName: string, channels: string[], step: string): string[] {
  const found = v1PackagesOf(graph).find(({ name }) => name === packageName);
  const entries = (found?.channels ?? [])
    .filter(({ name }) => channels.length === 0 || channels.includes(name))
    .flatMap(({ offered, rest = [] }) => [...(offered ?? []), ...rest])
    .map((entry) => ({ ...entry, range: entry.skipRange ? parseRange(entry.skipRange) : null }));
  const replacedBy = (bundle: string): string | undefined => entries.find(({ name }) => name === bundle)?.replaces;

  const through = new Set([step]);
  for (let older = replacedBy(step); older && !through.has(older); older = replacedBy(older)) {
    const bundle = older;
    const version = parseVersion(found?.bundles.find(({ name }) => name === bundle)?.version ?? '');
    // If the bundle's version is not known, assume that every skipRange covers the bundle.
    const successors = entries.filter(
      ({ replaces, skips, range }) =>
        replaces === bundle || skips?.includes(bundle) || (range && (!version || range(version))),
    );
    if (through.size > ORIGINS_KEPT || successors.some(({ name }) => name !== bundle && !through.has(name))) break;
    through.add(bundle);
  }
  return [...through].slice(1);
}

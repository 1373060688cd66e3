import { parseRange, parseVersion } from '../catalog/version.ts';
import { type UpgradeGraph, v1PackagesOf } from '../resolution/graph.ts';

const ORIGINS_KEPT = 20;

/**
 * The earlier bundles from which every route leads through the bundle `step`, nearest first. A cluster that went from one
 * of them to a later version has installed that step, whichever OLM it has. With no `channels`, every channel counts.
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
    // Without its version, any skipRange might cover it.
    const successors = entries.filter(
      ({ replaces, skips, range }) =>
        replaces === bundle || skips?.includes(bundle) || (range && (!version || range(version))),
    );
    if (through.size > ORIGINS_KEPT || successors.some(({ name }) => name !== bundle && !through.has(name))) break;
    through.add(bundle);
  }
  return [...through].slice(1);
}

import { firstFew } from '../../base/lists.ts';
import { globMatches, quoted } from '../../base/text.ts';
import { parseDelay } from '../../base/time.ts';
import { type Controlled, entriesFor } from './controls.ts';

type Cluster = Controlled & { name: string };

interface Mistake {
  path: (string | number)[];
  message: string;
}

/** Returns the clusters that the patterns in `after` match. A wildcard never matches `own`, whose setting it is. */
export function upstreamsOf(own: string, patterns: string[], names: string[]): string[] {
  return names.filter((name) => patterns.some((one) => one === name || (name !== own && globMatches(one, name))));
}

/** Whether any of `clusters` has the named cluster as an upstream cluster, for any catalog. */
export function isUpstream(name: string, clusters: Cluster[]): boolean {
  return clusters.some((other) =>
    [other, ...other.catalogs].some(({ after = [] }) => upstreamsOf(other.name, after, [name]).length > 0),
  );
}

/**
 * Returns the longest soak that any downstream cluster asks of `upstream`. Indirect downstream clusters count too,
 * because a failure on `upstream` makes them wait for their own full soak. If `upstream` sets `soak` without `after`,
 * that value also counts: it stands for downstream clusters that are listed in other config files.
 */
export function soakAskedOf(upstream: Cluster, clusters: Cluster[]): number | undefined {
  const chain = new Set([upstream]);
  for (const { name } of chain) for (const other of clusters) if (isUpstream(name, [other])) chain.add(other);
  const asked = [...chain]
    .slice(1)
    .flatMap((other) => [other.soak ?? '1h', ...other.catalogs.flatMap(({ soak }) => soak ?? [])]);
  const own = upstream.after ? [] : (upstream.soak ?? []);
  const soaks = [asked, own].flat().map(parseDelay);
  // Return at least 1 ms, because even with a soak of zero a version must be seen running.
  return soaks.length > 0 ? Math.max(1, ...soaks) : undefined;
}

/** Returns the indirect upstream clusters for one catalog: the upstreams of `upstreams`, their upstreams, and so on. */
export function earlierThan(
  upstreams: string[],
  clusters: Cluster[],
  catalog: { namespace: string; name: string },
): string[] {
  const names = clusters.map(({ name }) => name);
  const chain = new Set(upstreams);
  for (const name of chain) {
    const cluster = clusters.find((one) => one.name === name);
    for (const earlier of upstreamsOf(
      name,
      (cluster && afterOf(cluster, catalog.namespace, catalog.name)) ?? [],
      names,
    ))
      chain.add(earlier);
  }
  return [...chain].filter((name) => !upstreams.includes(name));
}

function afterOf(cluster: Cluster, namespace: string, name: string): string[] | undefined {
  return entriesFor(cluster, namespace, name).findLast((entry) => entry.after)?.after ?? cluster.after;
}

/**
 * Finds two mistakes in `after`. A name that matches no cluster would make a release wait for nothing, and a cycle
 * would make it wait for ever.
 */
export function mistakesInAfter(clusters: Cluster[]): Mistake[] {
  const names = clusters.map(({ name }) => name);
  const unmatched = clusters.flatMap((cluster, index) =>
    [cluster, ...cluster.catalogs].flatMap(({ after = [] }, entry) =>
      after
        .filter((pattern) => upstreamsOf(cluster.name, [pattern], names).length === 0)
        .map((pattern) => ({
          path: [index, ...(entry > 0 ? ['catalogs', entry - 1] : []), 'after'],
          message: `${quoted(pattern)} matches no other cluster. Add that cluster, or pick from ${firstFew(names, 10)}`,
        })),
    ),
  );
  return unmatched.length > 0 ? unmatched : cycleAmong(clusters, names);
}

/**
 * Looks for a cycle in `after`. Each `catalogs` entry is examined separately, because two catalogs may go through the
 * same clusters in opposite orders.
 */
function cycleAmong(clusters: Cluster[], names: string[]): Mistake[] {
  const entries = clusters.flatMap(({ catalogs }) => catalogs.filter(({ after }) => after));
  const probes = new Map([{ name: '', namespace: '' }, ...entries].map((one) => [`${one.namespace}/${one.name}`, one]));
  for (const { namespace = '', name } of probes.values()) {
    const edges = new Map(
      clusters.map((cluster) => {
        const after = afterOf(cluster, namespace, name);
        return [cluster.name, after ? upstreamsOf(cluster.name, after, names) : []];
      }),
    );
    const cycle = cycleIn(edges);
    if (!cycle) continue;
    const message = `${cycle.join(' is after ')}${name ? ` for the catalog ${name}` : ''}, so none of them could ever roll. Remove the setting after from the cluster that should go first`;
    return [{ path: [names.indexOf(cycle[0] ?? ''), 'after'], message }];
  }
  return [];
}

function cycleIn(edges: Map<string, string[]>): string[] | undefined {
  const clear = new Set<string>();
  const visit = (name: string, path: string[]): string[] | undefined => {
    if (clear.has(name)) return undefined;
    if (path.includes(name)) return [...path.slice(path.indexOf(name)), name];
    for (const next of edges.get(name) ?? []) {
      const cycle = visit(next, [...path, name]);
      if (cycle) return cycle;
    }
    clear.add(name);
    return undefined;
  };
  return [...edges.keys()].reduce<string[] | undefined>((cycle, name) => cycle ?? visit(name, []), undefined);
}

import { firstFew } from '../../base/lists.ts';
import { globMatches, quoted } from '../../base/text.ts';
import { parseDelay } from '../../base/time.ts';
import { type Controlled, entriesFor } from './controls.ts';

type Cluster = Controlled & { name: string };

interface Mistake {
  path: (string | number)[];
  message: string;
}

/** The clusters that `after` names. A pattern leaves out the cluster that has it. */
export function upstreamsOf(own: string, patterns: string[], names: string[]): string[] {
  return names.filter((name) => patterns.some((one) => one === name || (name !== own && globMatches(one, name))));
}

/** Whether any cluster comes after this one, for any catalog. */
export function isUpstream(name: string, clusters: Cluster[]): boolean {
  return clusters.some((other) =>
    [other, ...other.catalogs].some(({ after = [] }) => upstreamsOf(other.name, after, [name]).length > 0),
  );
}

/**
 * The longest soak that any cluster asks of this one. Clusters further down the chain ask too, since a failure here holds
 * them for a whole soak of theirs. Its own `soak`, with no `after`, stands in for other files' clusters.
 */
export function soakAskedOf(upstream: Cluster, clusters: Cluster[]): number | undefined {
  const chain = new Set([upstream]);
  for (const { name } of chain) for (const other of clusters) if (isUpstream(name, [other])) chain.add(other);
  const asked = [...chain]
    .slice(1)
    .flatMap((other) => [other.soak ?? '1h', ...other.catalogs.flatMap(({ soak }) => soak ?? [])]);
  const own = upstream.after ? [] : (upstream.soak ?? []);
  const soaks = [asked, own].flat().map(parseDelay);
  // Even a soak of zero needs a version to be seen running.
  return soaks.length > 0 ? Math.max(1, ...soaks) : undefined;
}

/** The clusters that these come after for one catalog, directly or not. */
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

/** A name that matches nothing would wait for nothing, and a cycle for ever. */
export function mistakesInAfter(clusters: Cluster[]): Mistake[] {
  const names = clusters.map(({ name }) => name);
  const unmatched = clusters.flatMap((cluster, index) =>
    [cluster, ...cluster.catalogs].flatMap(({ after = [] }, entry) =>
      after
        .filter((pattern) => upstreamsOf(cluster.name, [pattern], names).length === 0)
        .map((pattern) => ({
          path: [index, ...(entry > 0 ? ['catalogs', entry - 1] : []), 'after'],
          message: `${quoted(pattern)} matches no other cluster; add that cluster, or pick from ${firstFew(names, 10)}`,
        })),
    ),
  );
  return unmatched.length > 0 ? unmatched : cycleAmong(clusters, names);
}

/** Two catalogs may go through the same clusters in opposite orders, so each entry's pattern is tried apart. */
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
    const message = `${cycle.join(' is after ')}${name ? ` for the catalog ${name}` : ''}, so none of them could ever roll; take after off the one that goes first`;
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

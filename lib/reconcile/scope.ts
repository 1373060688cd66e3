import type { ClusterConfig } from '../adapters/config/schema.ts';
import { globMatches } from '../base/text.ts';
import type { CatalogKind } from '../domain/olm/catalog.ts';
import type { PlanScope, Scope } from './context.ts';

/** The catalogs that a command selects. A selection can narrow a cluster's configured scope, but never widen it. */
export interface Selection {
  namespace?: string | undefined;
  name?: string | undefined;
  kind?: CatalogKind | undefined;
}

export function scopeOf(cluster: ClusterConfig, { namespace, name, kind }: Selection = {}): Scope {
  const outside = namespace !== undefined && cluster.namespaces?.includes(namespace) === false;
  const matches = (globs: string[], text: string): boolean => globs.some((glob) => globMatches(glob, text));
  return {
    namespaces: namespace && !outside ? [namespace] : [...new Set(cluster.namespaces)],
    kind,
    includes: (other) =>
      !outside &&
      (name ?? other) === other &&
      matches(cluster.names ?? ['*'], other) &&
      !matches(cluster.excludeNames, other),
  };
}

/** NAME chooses the operators of that catalog. A namespace chooses the operators in it, and those of its catalogs. */
export function selectsOperator({ namespace, name, kind }: Selection = {}): PlanScope['includes'] {
  return (operator) => {
    const [home, catalog] = operator.catalogs[0]?.split('/') ?? [];
    const inNamespace = !namespace || namespace === home || (!name && namespace === operator.namespace);
    return kind !== 'ClusterCatalog' && inNamespace && (name ?? catalog) === catalog;
  };
}

import type { CatalogSource } from './catalog-source.ts';
import type { ClusterCatalog } from './cluster-catalog.ts';

/** A catalog of either OLM. */
export type AnyCatalog = CatalogSource | ClusterCatalog;
export type CatalogKind = 'CatalogSource' | 'ClusterCatalog';

export interface CatalogIdentity {
  kind: CatalogKind;
  /** Empty for a ClusterCatalog. */
  namespace: string;
  name: string;
  uid: string;
}

export function isClusterCatalog(catalog: AnyCatalog): catalog is ClusterCatalog {
  return 'source' in catalog.spec;
}

/** OLM v0 runs `spec.image` only for the grpc source type. */
export function imageOf(catalog: AnyCatalog): string | null {
  if (isClusterCatalog(catalog)) return catalog.spec.source.image?.ref ?? null;
  return catalog.spec.sourceType === 'grpc' && catalog.spec.image ? catalog.spec.image : null;
}

export function identityOf(catalog: AnyCatalog): CatalogIdentity {
  const { namespace, name, uid } = catalog.metadata;
  return { kind: isClusterCatalog(catalog) ? 'ClusterCatalog' : 'CatalogSource', namespace, name, uid };
}

/**
 * Returns OLM's own polling setting, in the form of a CatalogSource's `registryPoll`. Undefined if OLM doesn't poll.
 */
export function pollOf(catalog: AnyCatalog): { interval?: string | null | undefined } | undefined {
  if (!isClusterCatalog(catalog)) return catalog.spec.updateStrategy?.registryPoll ?? undefined;
  const minutes = catalog.spec.source.image?.pollIntervalMinutes;
  return minutes ? { interval: `${minutes}m` } : undefined;
}

/**
 * Returns the catalog's name as a command takes it: `NAMESPACE/NAME`, or `clustercatalog/NAME` if it has no namespace.
 */
export function argumentFor({ namespace, name }: { namespace: string; name: string }): string {
  return `${namespace || 'clustercatalog'}/${name}`;
}

export function imageField({ namespace }: { namespace: string }): string {
  return namespace ? 'spec.image' : 'spec.source.image.ref';
}

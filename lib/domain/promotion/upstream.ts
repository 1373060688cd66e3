import type { ClusterEvidence } from '../evidence/judge-version.ts';
import { formatReference, referenceOf } from '../image/reference.ts';
import type { CatalogView } from '../olm/catalog-view.ts';
import type { Release } from '../state/releases.ts';
import type { Resident } from './forecasts.ts';

/** The corresponding catalog on an upstream cluster. */
export interface UpstreamCatalog {
  cluster: string;
  sameTag: boolean;
  /** The digest that the upstream catalog serves now. */
  serving: string | undefined;
  /** The digests that the upstream catalog has served, oldest first. */
  releases: Release[];
  /** The digests that the upstream cluster knows to be withdrawn, whether it served them or not. */
  withdrawn: string[];
  evidence: ClusterEvidence;
}

/**
 * An upstream cluster that can't be used. In a message, `why` follows the cluster's name: "which has no such catalog".
 */
export interface MissingUpstream {
  cluster: string;
  why: string;
  unreadable: boolean;
}

export type Upstream = UpstreamCatalog | MissingUpstream;

/** The upstream clusters of one catalog, and the clusters further up the chain. */
export interface Chain {
  /** The clusters that `after` names. A digest waits if any of them can't be read. */
  upstreams: Upstream[];
  /** The clusters further up the chain, as far as they could be read. */
  earlier: UpstreamCatalog[];
}

/** The facts that decide which digest a catalog with `after` may take. */
export interface Promotion extends Chain {
  soakMs: number;
  /** The digest that the catalog's spec names now. */
  serving: string;
  /**
   * The operators that use the catalog, and those that OLM resolves with them. A string says why they can't be read.
   */
  operators: Resident | string;
}

export function isRead(upstream: Upstream): upstream is UpstreamCatalog {
  return 'evidence' in upstream;
}

/** The tag that a catalog follows, whether it is locked or not. */
export function followedTag({ lock, image }: CatalogView): string | null {
  const reference = lock?.follow ?? referenceOf(image ?? '');
  return reference && !reference.digest ? formatReference(reference) : null;
}

/**
 * The packages that run here and on no upstream cluster, so that their upgrades can't be proven. Null if that is not
 * known.
 */
export function untestedPackages({ upstreams, operators }: Promotion): string[] | null {
  if (typeof operators === 'string' || !upstreams.every(isRead)) return null;
  const drawing = [...operators.own, ...(operators.selfApproved ?? [])];
  const packages = new Set(drawing.filter((one) => !one.unrelated).map((one) => one.package));
  return [...packages].filter((name) => !upstreams.some(({ evidence }) => evidence.operators.has(name))).sort();
}

import type { ClusterEvidence } from '../evidence/judge-version.ts';
import { formatReference, referenceOf } from '../image/reference.ts';
import type { CatalogView } from '../olm/catalog-view.ts';
import type { Release } from '../state/releases.ts';
import type { Resident } from './forecasts.ts';

/** The corresponding catalog on an earlier cluster. */
export interface UpstreamCatalog {
  cluster: string;
  sameTag: boolean;
  /** The digest that it serves now. */
  serving: string | undefined;
  /** The digests that it has served, oldest first. */
  releases: Release[];
  /** The digests that it has seen withdrawn, served or not. */
  withdrawn: string[];
  evidence: ClusterEvidence;
}

/** `why` follows the cluster's name: "which has no such catalog". */
export interface MissingUpstream {
  cluster: string;
  why: string;
  unreadable: boolean;
}

export type Upstream = UpstreamCatalog | MissingUpstream;

/** The clusters before one catalog. */
export interface Chain {
  /** Those that `after` names. Each must be readable. */
  upstreams: Upstream[];
  /** Those that they come after in turn, as far as they could be read. */
  earlier: UpstreamCatalog[];
}

/** All that a catalog with `after` goes by. */
export interface Promotion extends Chain {
  soakMs: number;
  /** The digest that the catalog's spec names now. */
  serving: string;
  /** The operators that draw on the catalog, and their neighbours. A string says why they can't be read. */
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

/** The packages that run here and on no upstream, so that none of their upgrades can be proven. Null if that is not known. */
export function untestedPackages({ upstreams, operators }: Promotion): string[] | null {
  if (typeof operators === 'string' || !upstreams.every(isRead)) return null;
  const drawing = [...operators.own, ...(operators.selfApproved ?? [])];
  const packages = new Set(drawing.filter((one) => !one.unrelated).map((one) => one.package));
  return [...packages].filter((name) => !upstreams.some(({ evidence }) => evidence.operators.has(name))).sort();
}

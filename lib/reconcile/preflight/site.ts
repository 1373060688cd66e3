import type { ClusterConfig } from '../../adapters/config/schema.ts';
import type { KubeApi } from '../../adapters/kube/api.ts';
import type { ImageSources } from '../../adapters/registry/image-sources.ts';
import type { ClusterEvidence } from '../../domain/evidence/judge-version.ts';
import type { CatalogView } from '../../domain/olm/catalog-view.ts';
import type { Governance } from '../../domain/policy/policy.ts';
import type { MissingUpstream, Upstream } from '../../domain/promotion/upstream.ts';

/** Preflight's access to one cluster. Every request is cancelled by the signal that was passed to `Fleet.site`. */
export interface Site {
  settings: ClusterConfig;
  governance: Governance;
  api: KubeApi;
  /** True if another cluster's `after` names this cluster. */
  upstream: boolean;
  sources(options: { ownLogins: boolean }): ImageSources;
  /** Returns the names of the upstream clusters that match the patterns in `after`. */
  before(after: string[]): string[];
  read(view: CatalogView, upstream: string): Promise<Upstream[]>;
  readEvidence(upstream: string): Promise<(ClusterEvidence | MissingUpstream)[]>;
}

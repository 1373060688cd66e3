import type { ClusterConfig } from '../../adapters/config/schema.ts';
import type { KubeApi } from '../../adapters/kube/api.ts';
import type { ImageSources } from '../../adapters/registry/image-sources.ts';
import type { ClusterEvidence } from '../../domain/evidence/judge-version.ts';
import type { CatalogView } from '../../domain/olm/catalog-view.ts';
import type { Governance } from '../../domain/policy/policy.ts';
import type { MissingUpstream, Upstream } from '../../domain/promotion/upstream.ts';

/** One cluster, for a check of the setup. Every request ends with the signal that it was opened with. */
export interface Site {
  settings: ClusterConfig;
  governance: Governance;
  api: KubeApi;
  /** Another cluster's `after` names it. */
  upstream: boolean;
  sources(options: { ownLogins: boolean }): ImageSources;
  /** The clusters that these patterns name. */
  before(after: string[]): string[];
  read(view: CatalogView, upstream: string): Promise<Upstream[]>;
  readEvidence(upstream: string): Promise<(ClusterEvidence | MissingUpstream)[]>;
}

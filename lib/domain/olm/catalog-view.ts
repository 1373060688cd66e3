import type { Policy } from '../policy/policy.ts';
import type { AnyCatalog, CatalogIdentity } from './catalog.ts';
import type { Secrets } from './catalog-pods.ts';
import type { Lock } from './lock.ts';
import type { Pod } from './pod.ts';

/** One server of a catalog's content: a serving pod, a candidate pod, or catalogd. */
export interface Instance {
  /** Null for a ClusterCatalog, which has no pod of its own. */
  pod: Pod | null;
  imageID: string | null;
  ready: boolean;
}

/** A CatalogSource or a ClusterCatalog, reduced to what the steps that handle both kinds need. */
export interface CatalogView {
  catalog: AnyCatalog;
  identity: CatalogIdentity;
  generation: number;
  image: string | null;
  lock: Lock | null;
  /** Who ran `pin`, and why. */
  pin?: { by?: string | null; reason?: string | null } | undefined;
  /** The field manager that wrote the image in the spec, if the cluster records it. */
  imageManager: string | null;
  secrets: Secrets;
  catalogDir?: string | undefined;

  /** The instance whose content is compared with the tag. */
  serving: Instance | null;
  /** False while `serving` still runs the image of an earlier spec. */
  servesSpecImage: boolean;
  /** All the instances that get traffic. There are two during a switchover. */
  allServing: Instance[];
  candidate: Instance | null;
  /** True if the catalog's pods show a roll that has not ended. */
  rolling: boolean;
  /** True if OLM has started an update pod of its own. */
  olmUpdating: boolean;
  /** True if OLM has lost its connection to the catalog, which happens briefly after a roll. */
  disconnected: boolean;
  /** When the catalog's pod was last replaced, or is about to be. */
  restartedAt?: number | undefined;
  /** A clause that says why the catalog is not serving. Null if it is serving. */
  outage: string | null;
  wording: Wording;
}

/** The clauses of a record's message that differ between a CatalogSource and a ClusterCatalog. */
export interface Wording {
  /** Returns a clause for each reason that a verdict can have. `running` and `tag` are short digests. */
  findings(running: string, tag: string): Record<string, string>;
  /** Why catalogd can't serve the image in the spec, if catalogd reports that. */
  fault?: string | undefined;
  /** What else a person should know, such as why OLM has not caught up. */
  remark(drifted: boolean, policy: Policy, cluster: string | undefined): string | null;
  /** The event that pulls the tag without the poller's consent, such as "a restart of its pod". */
  restart: string;
  /** Whether OLM polls the tag itself, which a hold doesn't stop. */
  olmPolls: boolean;
}

/**
 * Returns an id that changes when the instance is replaced. This is the pod's UID, or for a ClusterCatalog, which has
 * no pod, the image that catalogd has unpacked.
 */
export function instanceId(instance: Instance | null): string | undefined {
  return instance?.pod?.metadata.uid ?? instance?.imageID ?? undefined;
}

import type { Policy } from '../policy/policy.ts';
import type { AnyCatalog, CatalogIdentity } from './catalog.ts';
import type { Secrets } from './catalog-pods.ts';
import type { Lock } from './lock.ts';
import type { Pod } from './pod.ts';

/** What a catalog runs, or is about to. */
export interface Instance {
  /** Null where no pod of its own serves the catalog. */
  pod: Pod | null;
  imageID: string | null;
  ready: boolean;
}

/** A catalog of either kind, as far as the shared steps need to know it. */
export interface CatalogView {
  catalog: AnyCatalog;
  identity: CatalogIdentity;
  generation: number;
  image: string | null;
  lock: Lock | null;
  /** Who ran `pin`, and why. */
  pin?: { by?: string | null; reason?: string | null } | undefined;
  /** Who wrote the image in the spec, if the cluster says. */
  imageManager: string | null;
  secrets: Secrets;
  catalogDir?: string | undefined;

  /** What the catalog is judged by. */
  serving: Instance | null;
  /** False while that is left over from an earlier spec. */
  servesSpecImage: boolean;
  /** All that get traffic, which is two during a switchover. */
  allServing: Instance[];
  candidate: Instance | null;
  /** Its pods show a roll that has not ended. */
  rolling: boolean;
  /** OLM's own update pod is at work. */
  olmUpdating: boolean;
  /** OLM has lost its connection, as it does for a moment after a roll. */
  disconnected: boolean;
  /** When its pod was last replaced, or is about to be. */
  restartedAt?: number | undefined;
  /** Why it is not serving, as a clause. */
  outage: string | null;
  wording: Wording;
}

/** The clauses of a record's message that differ between the kinds. */
export interface Wording {
  /** By the verdict's reason. `running` and `tag` are short digests. */
  findings(running: string, tag: string): Record<string, string>;
  /** Why its server can't take what the spec names, if it says so itself. */
  fault?: string | undefined;
  /** What else a person should know, such as why OLM has not caught up. */
  remark(drifted: boolean, policy: Policy): string | null;
  /** What pulls a tag whatever the poller says. */
  restart: string;
  /** Whether OLM's own poll goes on past a hold. */
  olmPolls: boolean;
}

/** Tells one instance from the next. catalogd has no pod for a catalog, and is known by what it has unpacked. */
export function instanceId(instance: Instance | null): string | undefined {
  return instance?.pod?.metadata.uid ?? instance?.imageID ?? undefined;
}

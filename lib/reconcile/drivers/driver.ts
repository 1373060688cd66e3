import type { KubernetesEvent } from '../../adapters/kube/catalogs.ts';
import type { Stored } from '../../adapters/kube/state-store.ts';
import type { TagComparison } from '../../adapters/registry/compare.ts';
import type { Judgement } from '../../domain/drift/verdict.ts';
import type { ImageID } from '../../domain/image/digest.ts';
import type { ClusterHold } from '../../domain/observation.ts';
import type { CatalogView, Instance } from '../../domain/olm/catalog-view.ts';
import type { Intent, Step } from '../../domain/roll/step.ts';

/** One catalog at one moment, and all that is particular to its kind. */
export interface Driver {
  view: CatalogView;
  /** The same catalog, read anew. Null if it has been deleted. */
  readAgain(): Promise<Driver | null>;
  /** Compares one of the view's instances with the tag. */
  compare(tag: TagComparison, id: ImageID, instance: Instance | null): Promise<Judgement>;
  nextStep(intent: Intent): Step;
  /** Returns the steps that it took: none if the cluster refused, which the next step then knows. */
  write(step: Step): Promise<Step[]>;
  /** False if another poller has already recorded it. */
  createEvent(event: KubernetesEvent, now: number): Promise<boolean>;
}

/** What was read from the cluster: the state first, so that the catalog is never older than it. */
export interface Snapshot {
  stored: Stored | null;
  clusterHold: ClusterHold;
  driver: Driver;
}

import type { KubernetesEvent } from '../../adapters/kube/catalogs.ts';
import type { Stored } from '../../adapters/kube/state-store.ts';
import type { TagComparison } from '../../adapters/registry/compare.ts';
import type { Judgement } from '../../domain/drift/verdict.ts';
import type { ImageID } from '../../domain/image/digest.ts';
import type { ClusterHold } from '../../domain/observation.ts';
import type { CatalogView, Instance } from '../../domain/olm/catalog-view.ts';
import type { Intent, Step } from '../../domain/roll/step.ts';

/** A snapshot of one catalog, with the operations that differ between a CatalogSource and a ClusterCatalog. */
export interface Driver {
  view: CatalogView;
  /** The same catalog, read anew. Null if it has been deleted. */
  readAgain(): Promise<Driver | null>;
  /** Compares one of the view's instances with the tag. */
  compare(tag: TagComparison, id: ImageID, instance: Instance | null): Promise<Judgement>;
  nextStep(intent: Intent): Step;
  /**
   * Carries out a step, and returns the steps that were taken. The list is empty if the cluster refused the write, and
   * the next decision then takes that refusal into account.
   */
  write(step: Step): Promise<Step[]>;
  /** Creates a Kubernetes Event. Returns false if another poller has already created that Event. */
  createEvent(event: KubernetesEvent, now: number): Promise<boolean>;
}

/**
 * What was read from the cluster for one catalog. The state is read first, so the catalog is never older than its
 * state.
 */
export interface Snapshot {
  stored: Stored | null;
  clusterHold: ClusterHold;
  driver: Driver;
}

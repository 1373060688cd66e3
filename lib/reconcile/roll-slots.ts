import type { CatalogIdentity } from '../domain/olm/catalog.ts';
import { ROLLS_AT_ONCE } from '../domain/record/action.ts';

/**
 * Counts a pass's rolls. Those already in flight always go on; new ones wait for room, unless they are urgent. ClusterCatalogs go one at a time,
 * since an extension draws on several, and two pushes that are each harmless may not be so together.
 */
export class RollSlots {
  readonly #taken: Map<string, { kind: string }>;

  constructor(inFlight: CatalogIdentity[]) {
    this.#taken = new Map(inFlight.map(({ uid, kind }) => [uid, { kind }]));
  }

  take({ uid, kind }: CatalogIdentity, urgent = false): boolean {
    const rivals = [...this.#taken.values()].filter((one) => one.kind === kind).length;
    if (!this.#taken.has(uid) && (urgent || rivals < (kind === 'ClusterCatalog' ? 1 : ROLLS_AT_ONCE)))
      this.#taken.set(uid, { kind });
    return this.#taken.has(uid);
  }

  /** The same value for as long as the catalog keeps its slot. */
  heldBy(uid: string): object | undefined {
    return this.#taken.get(uid);
  }

  release(uid: string): void {
    this.#taken.delete(uid);
  }
}

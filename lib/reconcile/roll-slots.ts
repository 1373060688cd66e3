import type { CatalogIdentity } from '../domain/olm/catalog.ts';
import { ROLLS_AT_ONCE } from '../domain/record/action.ts';

/**
 * Limits how many rolls a pass runs at once. A roll that is already in flight always goes on. A new roll waits for a
 * free slot, unless it is urgent. ClusterCatalogs roll one at a time, because a ClusterExtension can use several
 * catalogs, and two pushes that are each harmless may do harm together.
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

  /** Returns a token that stays the same for as long as the catalog keeps its slot. */
  heldBy(uid: string): object | undefined {
    return this.#taken.get(uid);
  }

  release(uid: string): void {
    this.#taken.delete(uid);
  }
}

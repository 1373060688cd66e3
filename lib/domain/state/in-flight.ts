import type { CatalogView } from '../olm/catalog-view.ts';
import type { CatalogState } from './state.ts';

/** Whether a roll is under way. A `spec-change` alone doesn't count, since the pods show whether that roll goes on. */
export function isInFlight(view: CatalogView, state: CatalogState | null | undefined): boolean {
  return view.rolling || (state?.roll !== undefined && state.roll.kind !== 'spec-change');
}

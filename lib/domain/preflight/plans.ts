import { firstFew } from '../../base/lists.ts';
import { type AnyCatalog, argumentFor, isClusterCatalog } from '../olm/catalog.ts';
import type { CatalogView } from '../olm/catalog-view.ts';
import { ownerOf } from '../olm/owners.ts';
import { type Governance, type Policy, policyInForce } from '../policy/policy.ts';
import type { CatalogState } from '../state/state.ts';

/** What the config and its own annotations ask for one catalog. */
export interface PreflightPlan {
  catalog: AnyCatalog;
  view: CatalogView;
  policy: Policy;
  rolls: boolean;
  /** It is not locked, and would be rolled if it were. On day one, `lock` is the next command. */
  lockable: boolean;
  /** Equal for catalogs whose pods admission would treat alike. Null with no pod. */
  podKind: string | null;
}

export function planFor(
  catalog: AnyCatalog,
  view: CatalogView,
  governance: Governance,
  state: CatalogState,
  podKind: string | null,
  now: number,
): PreflightPlan {
  const policy = policyInForce(catalog, governance, state, now);
  // A locked catalog is rolled unless something states another mode.
  const statesMode = policy.modeIsConfigured || 'catalog-poller/mode' in catalog.metadata.annotations;
  const rollsIfLocked = policy.mode === 'roll' || (policy.mayWrite && !statesMode);
  const usable = view.image !== null && policy.mode !== 'ignore' && !policy.problem;
  const owner = ownerOf(catalog, 'image');
  const pinned = !view.lock && Boolean(view.image?.includes('@'));
  return {
    catalog,
    view,
    policy,
    rolls: usable && policy.mode === 'roll' && !pinned,
    lockable: usable && !view.lock && rollsIfLocked && policy.strategy === 'surge' && (!owner || owner.gitOps),
    podKind,
  };
}

export function isV1({ catalog }: PreflightPlan): boolean {
  return isClusterCatalog(catalog);
}

export function namespaceOf({ catalog }: PreflightPlan): string {
  return catalog.metadata.namespace;
}

export function namesOf(plans: PreflightPlan[]): string[] {
  return plans.map(({ catalog }) => catalog.metadata.name);
}

/** For a message. */
export function named(plans: PreflightPlan[]): string {
  return firstFew(
    plans.map(({ catalog }) => argumentFor(catalog.metadata)),
    3,
  );
}

export function placeOf(namespace: string): string {
  return namespace ? `namespace ${namespace}` : 'the cluster';
}

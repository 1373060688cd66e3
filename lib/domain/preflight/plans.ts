import { firstFew } from '../../base/lists.ts';
import { referenceOf } from '../image/reference.ts';
import { type AnyCatalog, argumentFor, isClusterCatalog } from '../olm/catalog.ts';
import type { CatalogView } from '../olm/catalog-view.ts';
import { FOLLOW } from '../olm/lock.ts';
import { ownerOf } from '../olm/owners.ts';
import { PINNED } from '../olm/pin.ts';
import { type Governance, type Policy, policyInForce } from '../policy/policy.ts';
import type { CatalogState } from '../state/state.ts';
import type { PreflightSubscriber } from './subscribers.ts';

/**
 * What the config file and the catalog's annotations ask the poller to do with one catalog. This is not an InstallPlan.
 */
export interface PreflightPlan {
  catalog: AnyCatalog;
  view: CatalogView;
  policy: Policy;
  rolls: boolean;
  /**
   * True if the catalog is not locked, can be locked, and would then be rolled. Preflight tests that case too, because
   * a new user often runs `lock` next.
   */
  lockable: boolean;
  /** The Subscriptions that use this catalog. Null if they could not be listed, and for a ClusterCatalog. */
  subscribers: PreflightSubscriber[] | null;
  /**
   * A fingerprint that is equal for catalogs whose pods admission would treat alike. Null if the catalog has no pod.
   */
  podKind: string | null;
}

export function planFor(
  catalog: AnyCatalog,
  view: CatalogView,
  governance: Governance,
  state: CatalogState,
  { podKind, subscribers }: Pick<PreflightPlan, 'podKind' | 'subscribers'>,
  now: number,
): PreflightPlan {
  const policy = policyInForce(catalog, governance, state, now);
  // A locked catalog is rolled by default, unless the config file or an annotation sets another mode.
  const statesMode = policy.modeIsConfigured || 'catalog-poller/mode' in catalog.metadata.annotations;
  const rollsIfLocked = policy.mode === 'roll' || (policy.mayWrite && !statesMode);
  const usable = view.image !== null && policy.mode !== 'ignore' && !policy.problem;
  const owner = ownerOf(catalog, 'image');
  const pinned = !view.lock && Boolean(view.image?.includes('@'));
  const namesTag =
    !pinned ||
    referenceOf(view.image ?? '')?.tag ||
    [FOLLOW, PINNED].some((key) => key in catalog.metadata.annotations);
  const lockWorks = Boolean(namesTag) && policy.strategy === 'surge' && (!owner || owner.gitOps);
  return {
    catalog,
    view,
    policy,
    rolls: usable && policy.mode === 'roll' && !pinned,
    lockable: usable && !view.lock && rollsIfLocked && lockWorks && !allNeedApproval(subscribers),
    subscribers,
    podKind,
  };
}

/**
 * Whether the catalog has Subscriptions, and all their plans need approval. Approvals then control every upgrade, so
 * the catalog needs no lock.
 */
export function allNeedApproval(subscribers: PreflightSubscriber[] | null): boolean {
  return subscribers !== null && subscribers.length > 0 && subscribers.every(({ needsApproval }) => needsApproval);
}

/**
 * Whether `after` would make this catalog's rolls wait for the same catalog on an upstream cluster. Approvals of
 * InstallPlans go by package and version, so they need no matching catalog there.
 */
export function isPromoted({ view, rolls, lockable, subscribers }: PreflightPlan): boolean {
  return lockable || (rolls && (Boolean(view.lock) || !allNeedApproval(subscribers)));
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

/** Names the first few catalogs, for a message. */
export function named(plans: PreflightPlan[]): string {
  return firstFew(
    plans.map(({ catalog }) => argumentFor(catalog.metadata)),
    3,
  );
}

export function placeOf(namespace: string): string {
  return namespace ? `namespace ${namespace}` : 'the cluster';
}

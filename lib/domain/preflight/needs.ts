import { groupsOf } from '../../base/lists.ts';
import type { Strategy } from '../policy/settings.ts';
import { isV1, named, namesOf, namespaceOf, type PreflightPlan } from './plans.ts';
import { type Need, OLM, OLM_V1, type RbacRole, type Right, rights } from './rights.ts';
import { type PreflightSubscriber, subscriptionsNamed } from './subscribers.ts';

/** What is known about a cluster before its catalogs are listed. */
export interface Setting {
  /** The namespaces in scope. Empty means all namespaces. */
  namespaces: string[];
  v0: boolean;
  v1: boolean;
  openShift: boolean;
  /** True if another cluster's `after` names this cluster. */
  upstream: boolean;
}

const HEALTH = rights('list', 'subscriptions clusterserviceversions', OLM);
const HEALTH_V1 = [...rights('list', 'clusterextensions', OLM_V1), ...rights('list', 'deployments', 'apps')];
const CAUSES = [
  ...rights('list', 'installplans operatorgroups', OLM),
  ...rights('list', 'deployments replicasets', 'apps'),
  ...rights('list', 'jobs', 'batch'),
  ...rights('list', 'pods events'),
];
const BY_STRATEGY: Record<Strategy, Right[]> = {
  surge: [...rights('create patch delete', 'pods'), ...rights('list', 'endpointslices', 'discovery.k8s.io')],
  olm: rights('patch', 'catalogsources/status', OLM),
  recreate: rights('delete', 'pods'),
};

/**
 * Returns a list with one need, or an empty list if `wanted` is false. `hard` makes missing rights a failure and not a
 * warning.
 */
function need(
  wanted: boolean,
  role: RbacRole,
  namespace: string,
  all: Right[],
  hard: boolean,
  without: string,
): Need[] {
  return wanted ? [{ role, namespace, rights: all, lack: hard ? 'fail' : 'warn', without }] : [];
}

function placesOf({ namespaces }: Pick<Setting, 'namespaces'>): string[] {
  return namespaces.length > 0 ? namespaces : [''];
}

export function needsToList(setting: Setting): Need[] {
  const { v0, v1, namespaces } = setting;
  // A pass lists CatalogSources even on a cluster that has only OLM v1. That takes the right, because the API server
  // checks authorization before it finds that the resource doesn't exist.
  const reading = v0
    ? [...rights('get list', 'catalogsources', OLM), ...rights('get list', 'pods')]
    : rights('list', 'catalogsources', OLM);
  const readingV1 = rights('get list', 'clustercatalogs', OLM_V1);
  return [
    ...placesOf(setting).flatMap((place) => need(v0 || v1, 'observe', place, reading, true, 'catalogs go unchecked')),
    ...need(v1 && namespaces.length === 0, 'observe', '', readingV1, !v0, 'ClusterCatalogs are left out'),
  ];
}

/**
 * Returns the rights to read operators, nodes and OpenShift's settings. `plans` is null if the catalogs could not be
 * listed.
 */
export function needsToObserve(setting: Setting, plans: PreflightPlan[] | null): Need[] {
  const v0 = plans?.some((plan) => !isV1(plan)) ?? setting.v0;
  const v1 = plans?.some(isV1) ?? (setting.v1 && setting.namespaces.length === 0);
  const { upstream, openShift } = setting;
  const unknown = `health is unknown${upstream ? ', and the clusters that have this one upstream wait' : ''}`;
  const gated = plans?.filter(({ rolls, policy }) => rolls && policy.gate === 'impact') ?? [];
  const [gatedV0, gatedV1] = [gated.filter((plan) => !isV1(plan)), gated.filter(isV1)];
  const gate = [...HEALTH, ...rights('list', 'operatorgroups', OLM)];
  const gateV1 = rights('list', 'clusterextensions', OLM_V1);
  const held = (some: PreflightPlan[]): string =>
    `the impact gate can't judge every change, and may make ${named(some)} wait`;
  const promoted = plans?.filter(({ rolls, policy }) => rolls && policy.after) ?? [];
  const [promotedV0, promotedV1] = [promoted.filter((plan) => !isV1(plan)), promoted.filter(isV1)];
  const unforeseen = (some: PreflightPlan[]): string =>
    `no upgrade can be foreseen, so ${named(some)} can't be promoted`;
  return [
    ...need(promotedV0.length > 0, 'observe', '', gate, true, unforeseen(promotedV0)),
    ...need(promotedV1.length > 0, 'observe', '', HEALTH_V1, true, unforeseen(promotedV1)),
    ...need(v0, 'observe', '', HEALTH, upstream, unknown),
    ...need(v1, 'observe', '', HEALTH_V1, upstream, unknown),
    ...need(gatedV0.length > 0, 'observe', '', gate, true, held(gatedV0)),
    ...need(gatedV1.length > 0, 'observe', '', gateV1, true, held(gatedV1)),
    ...need(v0, 'observe', '', CAUSES, false, "an operator's failure may be reported without its root cause"),
    ...need(v0, 'observe', '', rights('get', 'nodes'), false, "a node's platform is not known"),
    ...(openShift && (v0 || v1) ? OPENSHIFT : []),
  ];
}

const GLOBAL_SECRET = rights('get', 'secrets', '', ['pull-secret']);
const NODE_SETTINGS = [
  ...rights('get', 'images proxies', 'config.openshift.io', ['cluster']),
  ...rights('list', 'imagetagmirrorsets imagedigestmirrorsets', 'config.openshift.io'),
  ...rights('list', 'imagecontentsourcepolicies', 'operator.openshift.io'),
];
const MANAGED_CAS = rights('get', 'configmaps', '', ['trusted-ca-bundle', 'merged-trusted-image-registry-ca']);
const NO_CAS = 'the CAs that the nodes trust are not used';
const OPENSHIFT = [
  ...need(true, 'observe', '', NODE_SETTINGS, false, "OpenShift's mirrors and proxy are not used"),
  ...need(true, 'openshift', 'openshift-config', GLOBAL_SECRET, false, 'the global pull secret is not used'),
  ...need(true, 'openshift', 'openshift-config', rights('get', 'configmaps'), false, NO_CAS),
  ...need(true, 'openshift', 'openshift-config-managed', MANAGED_CAS, false, NO_CAS),
];

/**
 * Returns the rights to roll these catalogs. The rights are grouped by namespace, so that more catalogs don't mean more
 * needs to review.
 */
export function needsToRoll(plans: PreflightPlan[]): Need[] {
  return groupsOf(plans, namespaceOf).flatMap((all) => {
    const namespace = namespaceOf(all[0]);
    const rolling = all.filter(({ rolls }) => rolls);
    const locked = rolling.filter(({ view }) => view.lock);
    const lockable = all.filter((plan) => plan.lockable);
    const now = (role: RbacRole, some: PreflightPlan[], wanted: Right[]): Need[] =>
      need(some.length > 0, role, namespace, wanted, true, `${named(some)} can't be rolled`);
    const later = (role: RbacRole, some: PreflightPlan[], wanted: Right[]): Need[] =>
      need(some.length > 0, role, namespace, wanted, false, `${named(some)} could not be rolled once locked`);
    if (!namespace) {
      const tagged = rolling.filter(({ view }) => !view.lock);
      const patch = (some: PreflightPlan[]): Right[] => rights('patch', 'clustercatalogs', OLM_V1, namesOf(some));
      return [
        ...now('roll-v1', tagged, rights('patch', 'clustercatalogs/status', OLM_V1, namesOf(tagged))),
        ...now('lock-v1', locked, patch(locked)),
        ...later('lock-v1', lockable, patch(lockable)),
      ];
    }
    const patch = (some: PreflightPlan[]): Right[] => rights('patch', 'catalogsources', OLM, namesOf(some));
    const waiting = lockable.filter(({ rolls }) => !rolls);
    const writes = rolling.length + lockable.length > 0;
    return [
      ...groupsOf(rolling, ({ policy }) => policy.strategy).flatMap((same) =>
        now('roll', same, BY_STRATEGY[same[0].policy.strategy]),
      ),
      ...later('roll', waiting, BY_STRATEGY.surge),
      ...need(writes, 'roll', namespace, rights('create', 'events'), false, 'no Events are recorded'),
      ...now('lock', locked, patch(locked)),
      ...later('lock', lockable, patch(lockable)),
    ];
  });
}

/**
 * Returns the rights to approve InstallPlans. `subscribers` is null if the Subscriptions could not be listed.
 * `configured` says whether the config file opts any operator in.
 */
export function needsToApprove(subscribers: PreflightSubscriber[] | null, configured: boolean): Need[] {
  const approving = subscribers?.filter(({ approves }) => approves) ?? [];
  const reading = [...HEALTH, ...rights('list', 'installplans operatorgroups', OLM)];
  const none = 'no InstallPlan can be approved';
  return [
    ...need(subscribers ? approving.length > 0 : configured, 'observe', '', reading, true, none),
    ...need(!subscribers, 'observe', '', rights('list', 'subscriptions', OLM), false, none),
    ...groupsOf(approving, ({ namespace }) => namespace).flatMap((same) => {
      const there = (wanted: Right[], hard: boolean, without: string): Need[] =>
        need(true, 'approve', same[0].namespace, wanted, hard, without);
      return [
        ...there(
          rights('patch', 'installplans', OLM),
          true,
          `the plans of ${subscriptionsNamed(same)} can't be approved`,
        ),
        ...there(rights('delete', 'installplans', OLM), true, 'a stale plan stays, and can block later upgrades'),
        ...there(rights('create', 'events'), false, 'no Events are recorded'),
      ];
    }),
  ];
}

/** Returns the rights that the dry runs of one catalog's roll need. */
export function needsOfTrial(plan: PreflightPlan, locked: boolean): Right[] {
  const names = namesOf([plan]);
  if (isV1(plan)) return rights('patch', locked ? 'clustercatalogs' : 'clustercatalogs/status', OLM_V1, names);
  const patch = locked ? rights('patch', 'catalogsources', OLM, names) : [];
  return [...BY_STRATEGY[plan.policy.strategy], ...patch];
}

/**
 * Returns the rights on the state namespace. A cluster that is only observed would just lose its history, so it gets a
 * warning. A cluster that rolls, or is upstream of another, fails.
 */
export function needsOfState(
  namespace: string,
  { rolls, approves, upstream }: { rolls: boolean; approves: boolean; upstream: boolean },
): [Need, ...Need[]] {
  const lost = rolls ? 'there is no history, back-off or cluster-wide hold' : 'there is no history';
  const keeping: Need = {
    role: 'state',
    namespace,
    rights: rights('get list create update', 'configmaps'),
    lack: rolls || upstream ? 'fail' : 'warn',
    without: `${lost}${approves ? ', and no InstallPlan is approved' : ''}${upstream ? ', and no digest is proven for the clusters that have this one upstream' : ''}`,
  };
  const litter = 'the state of deleted catalogs is never removed';
  return [keeping, ...need(true, 'state', namespace, rights('delete', 'configmaps'), false, litter)];
}

/** Returns the rights needed on an upstream cluster, for the catalogs and Subscriptions that wait for that cluster. */
export function needsOfUpstream(
  namespaces: string[],
  stateNamespace: string,
  plans: PreflightPlan[],
  subscribers: PreflightSubscriber[],
): Need[] {
  const waits = [
    ...(plans.length > 0 ? [`${named(plans)} can't be promoted`] : []),
    ...(subscribers.length > 0 ? [`the plans of ${subscriptionsNamed(subscribers)} can't be approved`] : []),
  ].join(' and ');
  const v0 = subscribers.length > 0 || plans.some((plan) => !isV1(plan));
  const reading = [...rights('list', 'catalogsources', OLM), ...rights('list', 'pods')];
  return [
    ...placesOf({ namespaces }).flatMap((place) => need(v0, 'observe', place, reading, true, waits)),
    ...need(v0, 'observe', '', HEALTH, true, waits),
    ...need(plans.some(isV1), 'observe', '', [...rights('list', 'clustercatalogs', OLM_V1), ...HEALTH_V1], true, waits),
    ...need(true, 'state', stateNamespace, rights('list', 'configmaps'), true, waits),
  ];
}

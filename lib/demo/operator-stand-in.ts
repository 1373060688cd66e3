import type { EmbeddedCluster } from './cluster/server.ts';
import { type PlannedNamespace, sweepPlans } from './install-plans.ts';
import { hasCondition, type KubeObject, type Pod, timestamp } from './objects.ts';
import { type Channel, entriesOf, grantOf } from './operator-catalog.ts';
import { nextVersion, type StandInCsv, type StandInSubscription } from './plan-steps.ts';

/** One operator, and the catalog that it comes from. */
export interface Install {
  namespace: string;
  name: string;
  catalog: { namespace: string; name: string };
  /** The operator's channel in that version of the catalog. */
  offeredBy(catalogVersion: string): Channel;
  /** The image that this version's pod runs. Null while no node takes the pod, for example during a drain. */
  imageOf(version: string): string | null;
  manual?: boolean;
  /** Makes InstallPlans even though the Subscription is Automatic. */
  planned?: boolean;
  /** Sets the Subscription's startingCSV. */
  startingVersion?: string;
  annotations?: Record<string, string>;
  /**
   * Gives the channel and images of a package that this operator requires. Without this function, the catalog seems to
   * lack that package.
   */
  dependency?(name: string): Pick<Install, 'offeredBy' | 'imageOf'>;
}

interface Namespace extends PlannedNamespace {
  installs: Map<string, Install>;
  /** The packages that plans have brought in. They have no sweep of their own. */
  dependencies: Set<string>;
  /** True once the namespace has had a Manual or `planned` Subscription. Upgrades then go through InstallPlans. */
  planned: boolean;
}

const INSTALL_TIMEOUT_MS = 5 * 60_000;
const CONDITIONS_KEPT = 20;
const OLM = '/apis/operators.coreos.com/v1alpha1/namespaces';

const namespaces = new WeakMap<EmbeddedCluster, Map<string, Namespace>>();

/**
 * Subscribes to an operator, and returns one sweep of what OLM does for it. As in OLM, an upgrade goes step by step and
 * never back. As in OLM's fail-forward mode, a later version replaces one that has failed. A namespace has InstallPlans
 * and dependencies only once it has had a Manual or `planned` Subscription. The operator's pod has no Deployment.
 */
export function subscribe(cluster: EmbeddedCluster, install: Install): (now: number) => Promise<void> {
  const { namespace, name, catalog, manual, startingVersion, annotations } = install;
  const place = namespaceIn(cluster, namespace);
  place.installs.set(name, install);
  if (cluster.list('operatorgroups', namespace).length === 0)
    cluster.create('operatorgroups', { metadata: { namespace, name: 'operators' }, spec: {} });
  cluster.create('subscriptions', {
    metadata: { namespace, name, ...(annotations && { annotations }) },
    spec: {
      ...{ name, channel: 'stable', source: catalog.name, sourceNamespace: catalog.namespace },
      ...(manual && { installPlanApproval: 'Manual' }),
      ...(startingVersion && { startingCSV: `${name}.v${startingVersion}` }),
    },
  });

  return async (now) => {
    const subscriptions = cluster.list<StandInSubscription>('subscriptions', namespace);
    place.planned ||=
      install.planned === true || subscriptions.some(({ spec }) => spec.installPlanApproval === 'Manual');
    if (place.planned) await sweepPlans(place, now);
    else if (await upgrade(cluster, install, timestamp(now))) return;
    for (const one of place.installs.values())
      if (one.name === name || place.dependencies.has(one.name))
        for (const csv of liveCsvs(cluster, one)) await tend(cluster, one, csv, now);
  };
}

function namespaceIn(cluster: EmbeddedCluster, namespace: string): Namespace {
  const known = namespaces.get(cluster) ?? new Map<string, Namespace>();
  const installs = new Map<string, Install>();
  const installOf = (name: string): Install | undefined => {
    const parent = [...installs.values()].find(({ dependency }) => dependency);
    return installs.get(name) ?? (parent && { ...parent, name, ...parent.dependency?.(name) });
  };
  const place: Namespace = known.get(namespace) ?? {
    ...{ cluster, namespace, installs, dependencies: new Set(), steps: new Map(), planned: false },
    offers({ spec }, name) {
      const served = cluster.probe(spec.sourceNamespace, spec.source).at(-1);
      return served === undefined ? null : (installOf(name)?.offeredBy(served) ?? []);
    },
    async install({ name, version, replaces, clusterRules }, at) {
      const install = installOf(name);
      if (!install) return;
      if (!installs.has(name)) place.dependencies.add(name);
      installs.set(name, install);
      await createCsv(
        cluster,
        install,
        { version, clusterRules },
        cluster.get<StandInCsv>('clusterserviceversions', namespace, replaces),
        at,
      );
    },
  };
  namespaces.set(cluster, known.set(namespace, place));
  return place;
}

/** Upgrades the operator by one version, with no InstallPlan. Returns true if there was an upgrade. */
async function upgrade(cluster: EmbeddedCluster, install: Install, at: string): Promise<boolean> {
  const { namespace, name, catalog } = install;
  const [csv] = liveCsvs(cluster, install);
  const subscription = cluster.get<StandInSubscription>('subscriptions', namespace, name);
  if (!subscription || csv?.status?.phase === 'Installing') return false;
  const [entry] = cluster.probe(catalog.namespace, catalog.name).flatMap((one) => {
    const entries = entriesOf(install.offeredBy(one));
    const version = nextVersion(entries, csv?.spec.version, subscription.spec);
    return entries.filter((offered) => offered.version === version);
  });
  if (!entry) return false;
  const next = `${name}.v${entry.version}`;
  const status = { state: 'AtLatestKnown', currentCSV: next, installedCSV: next, lastUpdated: at };
  await Promise.all([
    createCsv(cluster, install, entry, csv, at),
    cluster.request('PATCH', `${OLM}/${namespace}/subscriptions/${name}/status`, { status }),
  ]);
  return true;
}

async function createCsv(
  cluster: EmbeddedCluster,
  install: Install,
  { version, clusterRules }: { version: string; clusterRules?: object[] | undefined },
  old: StandInCsv | undefined,
  at: string,
): Promise<void> {
  const { namespace, name } = install;
  const next = `${name}.v${version}`;
  const spec = { version, replaces: old?.metadata.name, ...(clusterRules && grantOf({ clusterRules })) };
  const created = cluster.create('clusterserviceversions', { metadata: { namespace, name: next }, spec }) as StandInCsv;
  await Promise.all([
    enter(cluster, created, at, 'Installing', 'InstallWaiting', `waiting for deployment ${name} to become ready`),
    old && enter(cluster, old, at, 'Replacing', 'BeingReplaced', `being replaced by csv: ${next}`),
    runPod(cluster, install, created),
  ]);
}

/** Sets a CSV's phase from the readiness of its pod. */
async function tend(cluster: EmbeddedCluster, install: Install, csv: StandInCsv, now: number): Promise<void> {
  const at = timestamp(now);
  const phase = csv.status?.phase;
  if (!(await runPod(cluster, install, csv))) {
    const age = now - Date.parse(csv.metadata.creationTimestamp ?? at);
    if (phase === 'Succeeded')
      await enter(cluster, csv, at, 'Failed', 'ComponentUnhealthy', `deployment ${install.name} not available`);
    if (phase === 'Installing' && age >= INSTALL_TIMEOUT_MS)
      await enter(cluster, csv, at, 'Failed', 'InstallCheckFailed', 'install timeout');
  } else if (phase !== 'Succeeded') {
    await enter(cluster, csv, at, 'Succeeded', 'InstallSucceeded', 'install strategy completed with no errors');
    for (const old of own<StandInCsv>(cluster, install, 'clusterserviceversions'))
      if (old.status?.phase === 'Replacing') await cluster.request('DELETE', csvPath(old));
  }
}

/** Keeps one pod of this CSV, and says whether that pod is ready. */
async function runPod(cluster: EmbeddedCluster, install: Install, { metadata, spec }: StandInCsv): Promise<boolean> {
  const { namespace } = install;
  const csv = metadata.name;
  const image = install.imageOf(spec.version);
  // A stale plan can install a second CSV beside the first, and each keeps its pod.
  const others = liveCsvs(cluster, install).filter((one) => one.metadata.name !== csv);
  const pods = own<Pod>(cluster, install, 'pods').filter(
    ({ metadata }) =>
      !metadata.deletionTimestamp && !others.some((one) => metadata.name.startsWith(`${one.metadata.name}-`)),
  );
  const pod = pods.find((one) => one.metadata.name.startsWith(`${csv}-`) && one.spec.containers[0]?.image === image);
  for (const { metadata } of pods.filter((one) => one !== pod))
    await cluster.request('DELETE', `/api/v1/namespaces/${namespace}/pods/${metadata.name}`);
  const containers = [{ name: 'manager', image, env: [{ name: 'OPERATOR_CONDITION_NAME', value: csv }] }];
  if (image && !pod) cluster.create('pods', { metadata: { namespace, generateName: `${csv}-` }, spec: { containers } });
  return pod !== undefined && hasCondition(pod, 'Ready');
}

function enter(
  cluster: EmbeddedCluster,
  csv: StandInCsv,
  at: string,
  phase: string,
  reason: string,
  message: string,
): Promise<unknown> {
  const entered = { phase, reason, message, lastTransitionTime: at };
  const conditions = [...(csv.status?.conditions ?? []), entered].slice(-CONDITIONS_KEPT);
  return cluster.request('PATCH', `${csvPath(csv)}/status`, { status: { ...entered, conditions } });
}

function liveCsvs(cluster: EmbeddedCluster, install: Install): StandInCsv[] {
  return own<StandInCsv>(cluster, install, 'clusterserviceversions').filter(
    ({ status }) => status?.phase !== 'Replacing',
  );
}

function own<T extends KubeObject>(cluster: EmbeddedCluster, { namespace, name }: Install, plural: string): T[] {
  return cluster.list<T>(plural, namespace).filter(({ metadata }) => metadata.name.startsWith(`${name}.v`));
}

function csvPath({ metadata }: KubeObject): string {
  return `${OLM}/${metadata.namespace}/clusterserviceversions/${metadata.name}`;
}

import type { EmbeddedCluster } from './cluster/server.ts';
import { hasCondition, type KubeObject, type Pod, timestamp } from './objects.ts';
import { type Channel, entriesOf } from './operator-catalog.ts';

/** One operator, and the catalog that it draws on. */
export interface Install {
  namespace: string;
  name: string;
  catalog: { namespace: string; name: string };
  /** The operator's channel in that version of the catalog. */
  offeredBy(catalogVersion: string): Channel;
  /** The image that this version's pod runs. Null while no node takes the pod, as during a drain. */
  imageOf(version: string): string | null;
}

interface Phase {
  phase: string;
  reason: string;
  message: string;
  lastTransitionTime: string;
}

interface Csv extends KubeObject {
  spec: { version: string; replaces?: string };
  status?: Phase & { conditions: Phase[] };
}

const INSTALL_TIMEOUT_MS = 5 * 60_000;
const CONDITIONS_KEPT = 20;

/**
 * Subscribes to an operator, and returns one sweep of what OLM does for it. As in OLM, an upgrade goes step by step and
 * never back. As in OLM's fail-forward mode, a later version replaces one that has failed. There is no InstallPlan, and
 * the operator's pod has no Deployment.
 */
export function subscribe(cluster: EmbeddedCluster, install: Install): (now: number) => Promise<void> {
  const { namespace, name, catalog } = install;
  const base = `/apis/operators.coreos.com/v1alpha1/namespaces/${namespace}`;
  const csvPath = ({ metadata }: KubeObject): string => `${base}/clusterserviceversions/${metadata.name}`;
  const own = <T extends KubeObject>(plural: string): T[] =>
    cluster.list<T>(plural, namespace).filter(({ metadata }) => metadata.name.startsWith(`${name}.v`));
  if (cluster.list('operatorgroups', namespace).length === 0)
    cluster.create('operatorgroups', { metadata: { namespace, name: 'operators' }, spec: {} });
  cluster.create('subscriptions', {
    metadata: { namespace, name },
    spec: { name, channel: 'stable', source: catalog.name, sourceNamespace: catalog.namespace },
  });

  /** Keeps one pod of this CSV, and says whether that pod is ready. */
  async function runPod({ metadata: { name: csv }, spec }: Csv): Promise<boolean> {
    const image = install.imageOf(spec.version);
    const pods = own<Pod>('pods').filter(({ metadata }) => !metadata.deletionTimestamp);
    const pod = pods.find((one) => one.metadata.name.startsWith(`${csv}-`) && one.spec.containers[0]?.image === image);
    for (const { metadata } of pods.filter((one) => one !== pod))
      await cluster.request('DELETE', `/api/v1/namespaces/${namespace}/pods/${metadata.name}`);
    const containers = [{ name: 'manager', image, env: [{ name: 'OPERATOR_CONDITION_NAME', value: csv }] }];
    if (image && !pod)
      cluster.create('pods', { metadata: { namespace, generateName: `${csv}-` }, spec: { containers } });
    return pod !== undefined && hasCondition(pod, 'Ready');
  }

  return async (now) => {
    const at = timestamp(now);
    const enter = (csv: Csv, phase: string, reason: string, message: string): Promise<unknown> => {
      const entered = { phase, reason, message, lastTransitionTime: at };
      const conditions = [...(csv.status?.conditions ?? []), entered].slice(-CONDITIONS_KEPT);
      return cluster.request('PATCH', `${csvPath(csv)}/status`, { status: { ...entered, conditions } });
    };
    const csv = own<Csv>('clusterserviceversions').find(({ status }) => status?.phase !== 'Replacing');
    const phase = csv?.status?.phase;
    const subscribed = cluster.get('subscriptions', namespace, name) !== undefined;
    const served = subscribed && phase !== 'Installing' ? cluster.probe(catalog.namespace, catalog.name) : [];
    const [version] = served.flatMap((one) => nextVersion(install.offeredBy(one), csv?.spec.version) ?? []);
    if (version) {
      const next = `${name}.v${version}`;
      const spec = { version, replaces: csv?.metadata.name };
      const created = cluster.create('clusterserviceversions', { metadata: { namespace, name: next }, spec }) as Csv;
      const status = { state: 'AtLatestKnown', currentCSV: next, installedCSV: next, lastUpdated: at };
      await Promise.all([
        enter(created, 'Installing', 'InstallWaiting', `waiting for deployment ${name} to become ready`),
        csv && enter(csv, 'Replacing', 'BeingReplaced', `being replaced by csv: ${next}`),
        cluster.request('PATCH', `${base}/subscriptions/${name}/status`, { status }),
        runPod(created),
      ]);
      return;
    }
    if (!csv) return;

    if (!(await runPod(csv))) {
      const age = now - Date.parse(csv.metadata.creationTimestamp ?? at);
      if (phase === 'Succeeded') await enter(csv, 'Failed', 'ComponentUnhealthy', `deployment ${name} not available`);
      if (phase === 'Installing' && age >= INSTALL_TIMEOUT_MS)
        await enter(csv, 'Failed', 'InstallCheckFailed', 'install timeout');
    } else if (phase !== 'Succeeded') {
      await enter(csv, 'Succeeded', 'InstallSucceeded', 'install strategy completed with no errors');
      for (const old of own<Csv>('clusterserviceversions'))
        if (old.status?.phase === 'Replacing') await cluster.request('DELETE', csvPath(old));
    }
  };
}

/** A first install takes the channel's head. An upgrade takes the newest entry that replaces or skips what is installed. */
function nextVersion(channel: Channel, installed: string | undefined): string | undefined {
  const entries = entriesOf(channel);
  return entries.findLast(
    ({ skips }, index) => !installed || skips?.includes(installed) || entries[index - 1]?.version === installed,
  )?.version;
}

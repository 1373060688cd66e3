import { buildImage } from '../../../lib/demo/images.ts';
import { subscribe } from '../../../lib/demo/operator-stand-in.ts';
import { NAMESPACE } from '../world/objects.ts';
import { CATALOG, hasOptedIn, MANUAL, OPTED_IN_BY_CONFIG, VENDOR, versionNumber } from './estate.ts';

const OLM = '/apis/operators.coreos.com/v1alpha1';
/** The operators of the locked catalog all share a namespace, so each has neighbours. */
const OPERATORS = 'operators';
const imageWith = new Map();

/** One operator on one cluster: its Subscription, the faults that it suffers there, and the true state of its pod. */
export function createOperator(name, { name: siteName, cluster }, { releases, clock }) {
  const manual = name in MANUAL;
  const namespace = manual ? MANUAL[name].namespace : OPERATORS;
  const own = (plural) => cluster.list(plural, namespace).filter((one) => one.metadata.name.startsWith(`${name}.v`));
  const started = new Set();
  const loaded = new Map();
  let sweep = null;
  let subscription = 0;

  /** A container that restarts takes what the node now has under its image's name. */
  function imageOf(text) {
    if (clock.now() < operator.drainedUntil) return null;
    const version = versionNumber(text);
    const { first, later, on = siteName } = releases.fateOf(name, version);
    const fated = started.has(version) ? later : first;
    const behaviour = operator.overrides.get(version) ?? (on === siteName ? fated : 'ok');
    const image = `operators.invalid/${name}:${text}`;
    if (loaded.get(image) === behaviour) return image;
    if (!imageWith.has(behaviour)) imageWith.set(behaviour, buildImage({ version: 'operator', behaviour }));
    cluster.node.sideLoad(image, imageWith.get(behaviour));
    cluster.node.pull(image);
    loaded.set(image, behaviour);
    return image;
  }

  const remove = (base, plural, object) =>
    cluster.request('DELETE', `${base}/namespaces/${namespace}/${plural}/${object}`);

  const operator = {
    name,
    namespace,
    subscribed: false,
    drainedUntil: 0,
    /** By version, a behaviour that has its cause in this cluster. */
    overrides: new Map(),
    /** `{ subscription, version, pod, ready, crashes }` as of the last tick, or null with no CSV. */
    truth: null,

    /** Removes what an earlier Subscription left, so the operator starts at the head of its channel. */
    async subscribe() {
      for (const { metadata } of own('clusterserviceversions'))
        await remove(OLM, 'clusterserviceversions', metadata.name);
      for (const { metadata } of own('pods')) await remove('/api/v1', 'pods', metadata.name);
      const offeredBy = (number) => releases.channelOf(name, releases.all[number]);
      const catalog = { namespace: NAMESPACE, name: manual ? VENDOR : CATALOG };
      const annotated = manual && name !== OPTED_IN_BY_CONFIG && hasOptedIn(name, siteName);
      const annotations = annotated ? { 'catalog-poller/upgrade': 'auto' } : undefined;
      sweep = subscribe(cluster, { namespace, name, catalog, offeredBy, imageOf, manual, annotations });
      operator.subscribed = true;
      operator.truth = null;
      subscription++;
    },

    /** Sets controls on the Subscription, by their names without the prefix. Null removes one. */
    annotate(controls) {
      const entries = Object.entries(controls).map(([key, value]) => [`catalog-poller/${key}`, value]);
      const metadata = { annotations: Object.fromEntries(entries) };
      return cluster.request('PATCH', `${OLM}/namespaces/${namespace}/subscriptions/${name}`, { metadata });
    },

    /** The CSV and its pod stay, as in OLM. */
    async unsubscribe() {
      await remove(OLM, 'subscriptions', name);
      operator.subscribed = false;
    },

    async tick(sweeps = true) {
      if (sweeps) await sweep?.(clock.now());
      const csv = own('clusterserviceversions').find(({ status }) => status.phase !== 'Replacing');
      if (!csv) return;
      const pod = own('pods').find(
        ({ metadata }) => !metadata.deletionTimestamp && metadata.name.startsWith(`${csv.metadata.name}-`),
      );
      const { ready = false, restartCount = 0, state = {} } = pod?.status?.containerStatuses?.[0] ?? {};
      const crashed = state.terminated !== undefined || state.waiting?.reason === 'CrashLoopBackOff';
      const version = versionNumber(csv.spec.version);
      if (state.running || crashed) started.add(version);
      operator.truth = {
        subscription,
        version,
        pod: pod?.metadata.uid,
        ready,
        crashes: restartCount + Number(crashed),
      };
    },
  };
  return operator;
}

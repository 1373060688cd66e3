// A healthy install of the package demo in the namespace ops, from the catalog olm/main, for tests to break.

import { objectsIn } from '../../../lib/adapters/saved/documents.ts';
import { diagnose } from '../../../lib/domain/diagnosis/diagnose.ts';
import { ObjectSnapshot } from '../../../lib/domain/diagnosis/snapshot.ts';

export const EARLIER = '2030-01-01T00:00:00Z';
export const NOW = '2030-01-01T01:00:00Z';
export const HASH = 'a'.repeat(63);

const VERSIONS = { OperatorGroup: 'operators.coreos.com/v1', Job: 'batch/v1', Pod: 'v1', Event: 'v1' };
const versionOf = (kind) =>
  VERSIONS[kind] ?? (/Deployment|ReplicaSet/.test(kind) ? 'apps/v1' : 'operators.coreos.com/v1alpha1');

export function object(kind, path, { metadata = {}, ...rest } = {}) {
  const [namespace, name] = path.split('/');
  return {
    apiVersion: versionOf(kind),
    kind,
    metadata: { namespace, name, uid: `${kind}-${name}`, creationTimestamp: EARLIER, ...metadata },
    ...rest,
  };
}

const refTo = ({ kind, metadata: { name, uid } }) => ({ kind, name, uid });
export const condition = (type, reason = '', message = '', status = 'True') => ({
  type,
  status,
  reason,
  message,
  lastTransitionTime: EARLIER,
});
export const waiting = (reason, message = '', rest = {}) => ({
  phase: 'Pending',
  containerStatuses: [{ name: 'main', state: { waiting: { reason, message } }, ...rest }],
});

export function event(about, reason, message, lastTimestamp = EARLIER) {
  const path = `${about.metadata.namespace}/${about.metadata.name}.${reason}.${message.length}`;
  return object('Event', path, { type: 'Warning', involvedObject: refTo(about), reason, message, lastTimestamp });
}

export function ownedPod(owner, status, labels = {}) {
  const path = `${owner.metadata.namespace}/${owner.metadata.name.slice(0, 58)}-${Object.keys(labels).length}`;
  return object('Pod', path, { metadata: { ownerReferences: [refTo(owner)], labels }, status });
}

export function unpackJob(reason, { name = HASH, image = 'example.com/demo-bundle:1' } = {}) {
  return object('Job', `olm/${name}`, {
    metadata: { labels: { 'operatorframework.io/bundle-unpack-ref': name } },
    spec: {
      template: { spec: { containers: [{ name: 'extract', env: [{ name: 'CONTAINER_IMAGE', value: image }] }] } },
    },
    status: { conditions: reason ? [condition('Failed', reason)] : [] },
  });
}

export function healthy() {
  const ready = () => ({ phase: 'Running', conditions: [condition('Ready')] });
  const catalog = object('CatalogSource', 'olm/main', {
    spec: { sourceType: 'grpc', image: 'example.com/index:1', updateStrategy: { registryPoll: { interval: '10m' } } },
    status: { connectionState: { lastObservedState: 'READY' } },
  });
  const csv = object('ClusterServiceVersion', 'ops/demo.v1', {
    spec: { install: { spec: { deployments: [{ name: 'demo' }] } } },
    status: { phase: 'Succeeded', reason: 'InstallSucceeded' },
  });
  const deployment = object('Deployment', 'ops/demo', {
    metadata: { ownerReferences: [refTo(csv)], labels: { 'olm.owner': 'demo.v1' } },
    spec: { template: { spec: { serviceAccountName: 'demo-account' } } },
    status: { conditions: [condition('Available')] },
  });
  const set = object('ReplicaSet', 'ops/demo-5d8f', {
    metadata: { ownerReferences: [refTo(deployment)], annotations: { 'deployment.kubernetes.io/revision': '10' } },
    spec: { replicas: 1 },
    status: { replicas: 1 },
  });
  return {
    catalog,
    catalogPod: ownedPod(catalog, ready(), { 'olm.catalogSource': 'main' }),
    group: object('OperatorGroup', 'ops/og'),
    subscription: object('Subscription', 'ops/demo', {
      spec: { name: 'demo', source: 'main', sourceNamespace: 'olm' },
      status: {
        state: 'AtLatestKnown',
        currentCSV: 'demo.v1',
        installedCSV: 'demo.v1',
        installPlanRef: { name: 'install-1' },
        catalogHealth: [{ catalogSourceRef: { namespace: 'olm', name: 'main' } }],
        conditions: [condition('CatalogSourcesUnhealthy', 'AllCatalogSourcesHealthy', '', 'False')],
      },
    }),
    plan: object('InstallPlan', 'ops/install-1', {
      spec: { approved: true, generation: 1, clusterServiceVersionNames: ['demo.v1'] },
      status: { phase: 'Complete' },
    }),
    csv,
    deployment,
    set,
    pod: ownedPod(set, ready()),
  };
}

/** Stops the install before it has a plan, with these conditions on the Subscription. */
export function unresolved(world, ...conditions) {
  const { catalogHealth } = world.subscription.status;
  world.subscription.status = { catalogHealth, conditions, lastUpdated: EARLIER };
  Object.assign(world, { plan: null, csv: null, deployment: null, set: null, pod: null });
}

/** Stops the install at its Deployment, with all that OLM then shows. */
export function timedOut(world) {
  const message = 'install failed: deployment demo not ready before timeout: it exceeded its progress deadline';
  world.csv.status = { phase: 'Failed', reason: 'InstallCheckFailed', message };
  world.deployment.status.conditions = [condition('Progressing', 'ProgressDeadlineExceeded', '', 'False')];
}

export const objectsOf = (world) => Object.values(world).filter(Boolean);

/** The findings after a change to the healthy install; as a cluster unless `dump` is set. */
export function examine(change, { dump = false, now = NOW, focus = {}, served = [], governance = undefined } = {}) {
  const world = healthy();
  change(world);
  const cluster = dump
    ? undefined
    : { now: Date.parse(now), covers: () => true, served: new Map([['olm/main', served]]), governance };
  const snapshot = new ObjectSnapshot(objectsIn(JSON.stringify(objectsOf(world)), 'test'), cluster);
  return diagnose(snapshot, { namespaces: [], ...focus })?.findings;
}

export const codesOf = (findings) => findings.filter(({ code }) => code !== 'noise').map(({ code }) => code);

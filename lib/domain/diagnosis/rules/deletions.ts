// Finds deleted objects that are still there. Kubernetes keeps a deleted object until its finalizers are gone, and
// meanwhile the object's status still looks healthy.
import { MINUTE } from '../../../base/time.ts';
import { OLM_UPDATE_LABEL, SERVING_LABEL, UNPACK_REF_LABEL } from '../../olm/labels.ts';
import { Commands } from '../commands.ts';
import { extensionOf } from '../extensions.ts';
import { type DiagnosedCause, objectNameOf, quoteObject, type Rule } from '../finding.ts';
import { nameOr } from '../next-steps.ts';
import type { AnyObject, Kind, Of } from '../objects.ts';
import type { ObjectSnapshot } from '../snapshot.ts';

export const STUCK_DELETION = 'deletion-stuck';
/** OLM's own finalizers take seconds, and a namespace is usually empty within a minute or two. */
const DELETION_TIME = 5 * MINUTE;

const RESOURCES = {
  Namespace: 'namespace',
  CustomResourceDefinition: 'crd',
  CatalogSource: 'catsrc',
  ClusterCatalog: 'clustercatalog',
  ClusterExtension: 'clusterextension',
  OperatorGroup: 'operatorgroup',
  Subscription: 'subscriptions.operators.coreos.com',
  InstallPlan: 'installplan',
  ClusterServiceVersion: 'csv',
  Deployment: 'deployment',
  Job: 'job',
  Pod: 'pod',
} satisfies Partial<Record<Kind, string>>;

type Deleted = Of<keyof typeof RESOURCES>;
type Reach = Pick<DiagnosedCause, 'blocks' | 'csv' | 'extensions'>;

const OF_OLM = ['CatalogSource', 'OperatorGroup', 'Subscription', 'InstallPlan', 'ClusterServiceVersion'] as const;

/** What each known finalizer waits for. The first match counts. */
const FINALIZERS: [pattern: RegExp, advice: string][] = [
  [
    /^operators\.coreos\.com\/csv-cleanup$/,
    "OLM's olm-operator removes this finalizer after deleting the operator's ClusterRoles, ClusterRoleBindings and webhook configurations. Check that olm-operator runs, and read its log. If OLM was uninstalled first, nothing will remove the finalizer.",
  ],
  [
    /^olm\.operatorframework\.io\/delete-server-cache$/,
    'catalogd removes this finalizer. Check that catalogd runs, and read its log.',
  ],
  [
    /^olm\.operatorframework\.io\//,
    'operator-controller removes this finalizer. Check that operator-controller runs, and read its log.',
  ],
  [
    /^customresourcecleanup\./,
    "Kubernetes removes this finalizer once every object of this CRD is gone. Those objects usually wait for a finalizer of the operator. Get the operator running again, or remove the objects' finalizers.",
  ],
  [
    /^foregroundDeletion$/,
    'Kubernetes removes this finalizer once the objects that the deleted object owns are gone. Look at those objects.',
  ],
  [/^orphan$/, "Kubernetes' garbage collector removes this finalizer. Check that every APIService is available."],
];

function reachOfDeployment(deployment: Of<'Deployment'>): Reach | undefined {
  const { namespace, labels } = deployment.metadata;
  const extension = extensionOf(deployment);
  if (extension) return { blocks: [], extensions: [extension] };
  const csv = labels['olm.owner'];
  return csv ? { blocks: [namespace], csv } : undefined;
}

function reachOfPod(snapshot: ObjectSnapshot, { metadata }: Of<'Pod'>): Reach | undefined {
  if ([SERVING_LABEL, OLM_UPDATE_LABEL].some((label) => label in metadata.labels)) return { blocks: [] };
  // A ReplicaSet is named after its Deployment, plus a hash.
  const owner = metadata.ownerReferences.find(({ kind }) => kind === 'ReplicaSet')?.name.replace(/-[^-]+$/, '');
  const deployment = owner && snapshot.get('Deployment', metadata.namespace, owner);
  return deployment ? reachOfDeployment(deployment) : undefined;
}

function reachOfNamespace(snapshot: ObjectSnapshot, { metadata, status }: Of<'Namespace'>): Reach | undefined {
  const { name } = metadata;
  const extensions = snapshot.all('ClusterExtension').filter(({ spec }) => spec.namespace === name);
  const hasOlmObjects = OF_OLM.some((kind) => snapshot.all(kind, name).length > 0);
  // OLM's package server stops the deletion of every namespace while it is down.
  const blamesOlm = status.conditions.some(({ message }) => message.includes('operators.coreos.com'));
  if (hasOlmObjects || blamesOlm) return { blocks: [name] };
  return extensions.length > 0 ? { blocks: [], extensions: extensions.map((one) => one.metadata.name) } : undefined;
}

function reachOfCrd(snapshot: ObjectSnapshot, { metadata }: Of<'CustomResourceDefinition'>): Reach | undefined {
  const users = snapshot.all('ClusterServiceVersion').filter(({ spec: { customresourcedefinitions: crds } }) => {
    return [...(crds?.owned ?? []), ...(crds?.required ?? [])].some(({ name }) => name === metadata.name);
  });
  const extension = extensionOf({ metadata });
  if (extension) return { blocks: [], extensions: [extension] };
  const labelled = Object.keys(metadata.labels).some((key) => /^(olm\.managed$|operators\.coreos\.com\/)/.test(key));
  const isOlms = /\.(operators\.coreos\.com|olm\.operatorframework\.io)$/.test(metadata.name);
  return users.length > 0 || labelled || isOlms ? { blocks: users.map((one) => one.metadata.namespace) } : undefined;
}

/** The installs that the object belongs to. Undefined if it has nothing to do with OLM. */
function reachOf(snapshot: ObjectSnapshot, object: Deleted): Reach | undefined {
  const { namespace, name, labels } = object.metadata;
  switch (object.kind) {
    case 'Namespace':
      return reachOfNamespace(snapshot, object);
    case 'CustomResourceDefinition':
      return reachOfCrd(snapshot, object);
    case 'Deployment':
      return reachOfDeployment(object);
    case 'Pod':
      return reachOfPod(snapshot, object);
    case 'Job':
      return UNPACK_REF_LABEL in labels ? { blocks: [namespace] } : undefined;
    case 'ClusterCatalog':
      return { blocks: [], extensions: [] };
    case 'ClusterExtension':
      return { blocks: [], extensions: [name] };
    case 'ClusterServiceVersion':
      return { blocks: [namespace], csv: name };
    case 'CatalogSource': {
      const users = snapshot.all('Subscription').filter(({ spec }) => spec.source === name);
      const here = users.filter(({ spec }) => spec.sourceNamespace === namespace);
      return { blocks: [...new Set(here.map(({ metadata }) => metadata.namespace))] };
    }
    default:
      return { blocks: [namespace] };
  }
}

function remedyFor(snapshot: ObjectSnapshot, { kind, metadata }: Deleted): string {
  const { namespace, name, finalizers } = metadata;
  const run = new Commands(snapshot.aim, namespace && nameOr('NAMESPACE', namespace));
  const target = `${RESOURCES[kind]}/${nameOr('NAME', name)}`;
  if (finalizers.length === 0) {
    if (kind === 'Pod')
      return `Check that the pod's node is Ready. To find the node, run ${run.kubectl('get', target, '-o', 'wide')}`;
    return `Kubernetes removes the ${kind} once everything in it is gone. If the operator was removed before its custom resources, nothing removes the finalizers of those resources. In that case, do the operator's cleanup yourself, and then remove the finalizers. The ${kind}'s conditions say what is left. To see them, run ${run.kubectl('describe', target)}`;
  }
  const advice = finalizers.map((finalizer) => {
    const known = FINALIZERS.find(([pattern]) => pattern.test(finalizer))?.[1];
    return `The finalizer is ${finalizer}. ${known ?? 'Check that the controller that added it still runs.'}`;
  });
  // Removing a CRD's finalizer strands its objects in etcd.
  if (kind === 'CustomResourceDefinition') return advice.join(' ');
  const patch = run.kubectl('patch', target, '--type=merge', '-p', '{"metadata":{"finalizers":null}}');
  return `${advice.join(' ')} As a last resort, remove the finalizers yourself. That leaves their cleanup undone. Run ${patch}`;
}

function evidenceOn(object: Deleted): string[] {
  const { deletionTimestamp, finalizers } = object.metadata;
  const left = object.kind === 'Namespace' ? object.status.conditions.filter(({ status }) => status === 'True') : [];
  return [
    quoteObject(
      object,
      `deletionTimestamp is ${deletionTimestamp}`,
      finalizers.map((one) => `finalizer ${one}`).join(', '),
    ),
    ...left.map(({ type, message }) => quoteObject(object, type, message)),
  ];
}

function causeOf(snapshot: ObjectSnapshot, object: Deleted): DiagnosedCause[] {
  const { deletionTimestamp: since, finalizers } = object.metadata;
  const reach = reachOf(snapshot, object);
  const lasted = snapshot.hasLasted(since, DELETION_TIME);
  // A deleted namespace loses its Subscription and CSV first, and then nothing shows that an operator ran there. So
  // report namespaces, and CRDs that linger, even with no known link to OLM.
  const mayBeOlms = object.kind === 'Namespace' || (lasted && object.kind === 'CustomResourceDefinition');
  if (!reach && !mayBeOlms) return [];
  const shared = { blocks: [], ...reach, object: objectNameOf(object), evidence: evidenceOn(object) };
  // Pods are deleted all the time, and one that lingers rarely stops the pod that replaces it.
  if (object.kind === 'Pod' && !lasted) return [];
  if (snapshot.isBrief(since)) {
    const message = `The ${object.kind} is being deleted.`;
    const remedy = 'Run doctor again in a few minutes.';
    return [{ ...shared, stage: 'other', code: 'in-progress', severity: 'info', message, remedy }];
  }
  const waitsFor = finalizers.length > 0 ? 'its finalizers' : object.kind === 'Pod' ? 'its node' : 'its content';
  const holdsUp = reach !== undefined && object.kind !== 'Pod';
  const age = lasted ? ` The deletion has waited for ${ageOf(snapshot.now - Date.parse(since))}.` : '';
  return [
    {
      ...shared,
      code: STUCK_DELETION,
      stage: holdsUp ? 'deletion' : 'other',
      severity: lasted && holdsUp ? 'error' : 'warning',
      message: `The ${object.kind} was deleted, and still waits for ${waitsFor}.${age}`,
      remedy: remedyFor(snapshot, object),
    },
  ];
}

function ageOf(ms: number): string {
  const minutes = Math.floor(ms / MINUTE);
  return minutes < 120 ? `${minutes} minutes` : `about ${Math.round(minutes / 60)} hours`;
}

function isDeleted({ metadata }: AnyObject): boolean {
  return metadata.deletionTimestamp !== '';
}

/** The objects come before their namespace, since a namespace waits for the objects in it. */
export const stuckDeletions: Rule = (snapshot) =>
  (Object.keys(RESOURCES) as Deleted['kind'][])
    .toReversed()
    .flatMap((kind) => snapshot.all(kind).filter(isDeleted))
    .flatMap((object) => causeOf(snapshot, object));

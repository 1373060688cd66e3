import { isDeepStrictEqual } from 'node:util';
import type { ClusterCatalog, KubeObject, Pod, PodSpec } from '../objects.ts';
import { may, type User } from './access.ts';
import { forbidden, invalid } from './errors.ts';
import { CLUSTER_CATALOGS, CONFIG_MAPS, PODS, QUOTAS, type Resource } from './resources.ts';
import type { Store } from './store.ts';

interface Quota extends KubeObject {
  spec?: { hard?: Record<string, string | number> };
}

const NAME = /^(?=.{1,253}$)[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$/;
const LABEL_VALUE = /^(?=.{0,63}$)([A-Za-z0-9]([\w.-]*[A-Za-z0-9])?)?$/;
const CONFIG_MAP_BYTES = 1024 * 1024;

export function validate(resource: Resource, object: KubeObject, before?: KubeObject): void {
  const cause = problemWith(resource, object, before);
  if (cause) throw invalid(resource, object.metadata.name, cause);
}

function problemWith(resource: Resource, object: KubeObject, before?: KubeObject): string | undefined {
  const { name, uid, labels = {} } = object.metadata;
  if (!NAME.test(name)) return `metadata.name: Invalid value: "${name}": must be a lowercase RFC 1123 subdomain`;
  const label = Object.values(labels).find((value) => !LABEL_VALUE.test(value));
  if (label !== undefined) {
    return `metadata.labels: Invalid value: "${label}": must be at most 63 alphanumeric characters, '-', '_' or '.'`;
  }
  if (before && uid !== before.metadata.uid) return `metadata.uid: Invalid value: "${uid}": field is immutable`;
  if (resource === CONFIG_MAPS && Buffer.byteLength(Object.values(object.data ?? {}).join('')) > CONFIG_MAP_BYTES) {
    return `[]: Too long: may not be more than ${CONFIG_MAP_BYTES} bytes`;
  }
  const image = resource === CLUSTER_CATALOGS ? (object as ClusterCatalog).spec.source.image : undefined;
  if (image?.pollIntervalMinutes && image.ref.includes('@'))
    return 'spec.source.image: Invalid value: cannot specify pollIntervalMinutes while using digest-based image';
  if (resource !== PODS) return undefined;
  const { spec } = object as Pod;
  if (!spec?.containers?.length) return 'spec.containers: Required value';
  if (!before)
    return spec.ephemeralContainers ? 'spec.ephemeralContainers: Forbidden: cannot be set on create' : undefined;
  return isDeepStrictEqual(spec, before.spec) ? undefined : 'spec: Forbidden: pod updates may not change fields';
}

export function withPodDefaults(pod: Pod): Pod {
  const spec: PodSpec = { restartPolicy: 'Always', terminationGracePeriodSeconds: 30, priority: 0, ...pod.spec };
  return { ...pod, spec, status: { phase: 'Pending' } };
}

export function checkPodQuota(store: Store, { metadata: { namespace, name } }: KubeObject): void {
  for (const quota of store.list<Quota>(QUOTAS, { namespace })) {
    for (const key of ['pods', 'count/pods']) {
      const limit = quota.spec?.hard?.[key];
      if (limit === undefined) continue;
      const used = store.list(PODS, { namespace }).length;
      if (used < Number(limit)) continue;
      const figures = `requested: ${key}=1, used: ${key}=${used}, limited: ${key}=${limit}`;
      throw forbidden(PODS, name, `exceeded quota: ${quota.metadata.name}, ${figures}`);
    }
  }
}

/**
 * Admits or refuses a pod that is created or changed. `user` is absent if one of the cluster's own controllers asks.
 */
export type PodAdmission = (pod: Pod, request: { user?: User | undefined; isNew: boolean }) => Pod;

/**
 * Imitates OpenShift's SCC admission, with the two SCCs that catalog pods get. anyuid is tried first, but allows no
 * seccomp profile. restricted-v2 is open to everyone and adds a seccomp profile, which it can't do to an existing pod.
 * So even a change of an anyuid pod's labels is refused if the user and the pod's account may not use anyuid.
 */
export function sccAdmission(userNamed: (name: string) => User | undefined): PodAdmission {
  return (pod, { user, isNew }) => {
    const { name, namespace = '', annotations = {} } = pod.metadata;
    const account = userNamed(`system:serviceaccount:${namespace}:${pod.spec.serviceAccountName}`);
    const use = { verb: 'use', group: 'security.openshift.io', resource: 'securitycontextconstraints', namespace };
    const confined = Boolean(pod.spec.securityContext?.seccompProfile);
    const mayUseAnyuid = !user || [user, account].some((one) => one && may(one, { ...use, name: 'anyuid' }));
    const objections: Record<string, string | false> = {
      anyuid: mayUseAnyuid ? confined && 'seccomp may not be set' : 'not usable by user or serviceaccount',
      'restricted-v2': !isNew && !confined && 'the pod would have to change',
    };
    const required = annotations['openshift.io/required-scc'];
    const tried = Object.keys(objections).filter((scc) => !required || scc === required);
    const scc = tried.find((one) => !objections[one]);
    if (!scc) {
      const all = tried.map((one) => `provider "${one}": Forbidden: ${objections[one]}`).join(', ');
      throw forbidden(PODS, name, `unable to validate against any security context constraint: [${all}]`);
    }
    const securityContext = { ...pod.spec.securityContext, seccompProfile: { type: 'RuntimeDefault' } };
    return {
      ...pod,
      metadata: { ...pod.metadata, annotations: { ...annotations, 'openshift.io/scc': scc } },
      spec: scc === 'anyuid' || confined ? pod.spec : { ...pod.spec, securityContext },
    };
  };
}

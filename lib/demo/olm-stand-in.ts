import {
  type CatalogSource,
  hasCondition,
  type KubeObject,
  type KubeRequest,
  MERGE_PATCH,
  type Pod,
  type ServiceAccount,
  timestamp,
} from './objects.ts';
import {
  CATALOG_LABEL,
  GRPC_PORT,
  HASH_LABEL,
  type OlmImages,
  type PodTemplate,
  podFor,
  serviceAccountFor,
  serviceFor,
  serviceName,
  UPDATE_LABEL,
} from './olm-objects.ts';

export type { KubeRequest };

export interface StandInOptions extends OlmImages {
  /** Milliseconds since the epoch. */
  now: number;
}

export interface Sweep {
  /** One line for each catalog that met a refused request. The next sweep tries again. */
  errors: string[];
  /** Unless an object changes, a sweep before this time has nothing to do. */
  nextPollAt: number;
}

interface Observed {
  catalog: CatalogSource;
  account: ServiceAccount | undefined;
  hasService: boolean;
  live: Pod[];
  updates: Pod[];
}

const OPERATORS = '/apis/operators.coreos.com/v1alpha1';
const DEFAULT_INTERVAL_MS = 15 * 60_000;
const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** One sweep of what OLM's catalog operator does for image catalogs. Throws only if it can't list. */
export async function reconcileCatalogs(request: KubeRequest, options: StandInOptions): Promise<Sweep> {
  const list = async <T>(path: string): Promise<T[]> => (await call<{ items: T[] }>(request, 'GET', path)).items;
  const managed = '?labelSelector=olm.managed%3Dtrue';
  const catalogs = await list<CatalogSource>(`${OPERATORS}/catalogsources`);
  const accounts = indexBy(await list<ServiceAccount>('/api/v1/serviceaccounts'));
  const services = indexBy(await list<KubeObject>(`/api/v1/services${managed}`));
  const pods = await list<Pod>(`/api/v1/pods${managed}`);
  const live = indexBy(pods, CATALOG_LABEL);
  const updates = indexBy(pods, UPDATE_LABEL);

  const sweep: Sweep = { errors: [], nextPollAt: Number.POSITIVE_INFINITY };
  for (const catalog of catalogs) {
    const { namespace, name, deletionTimestamp } = catalog.metadata;
    if (catalog.spec?.sourceType !== 'grpc' || !catalog.spec.image || deletionTimestamp) continue;
    const key = `${namespace}/${name}`;
    const observed = {
      catalog,
      account: accounts.get(key)?.[0],
      hasService: services.has(serviceKey(catalog)),
      live: live.get(key) ?? [],
      updates: updates.get(key) ?? [],
    };
    await reconcile(request, observed, options).catch((error) => sweep.errors.push(`${key}: ${messageOf(error)}`));
    sweep.nextPollAt = Math.min(sweep.nextPollAt, pollDueAt(catalog));
  }
  return sweep;
}

async function reconcile(request: KubeRequest, observed: Observed, options: StandInOptions): Promise<void> {
  const { metadata, status = {} } = observed.catalog;
  const now = timestamp(options.now);
  const service = { serviceName: serviceName(metadata.name), serviceNamespace: metadata.namespace };
  const changes: Record<string, unknown> = {};
  try {
    if (await ensureServer(request, observed, options)) changes.latestImageRegistryPoll = now;
    if (!status.registryService) {
      changes.registryService = { ...service, createdAt: now, port: String(GRPC_PORT), protocol: 'grpc' };
    }
    if (status.reason === 'RegistryServerError') Object.assign(changes, { reason: null, message: null });
  } catch (error) {
    const message = `couldn't ensure registry server - ${messageOf(error)}`;
    if (status.reason !== 'RegistryServerError') Object.assign(changes, { reason: 'RegistryServerError', message });
    throw error;
  } finally {
    const serving = observed.live.some((pod) => hasCondition(pod, 'Ready') && !pod.metadata.deletionTimestamp);
    const lastObservedState = serving ? 'READY' : 'TRANSIENT_FAILURE';
    if (status.connectionState?.lastObservedState !== lastObservedState) {
      const address = `${service.serviceName}.${metadata.namespace}.svc:${GRPC_PORT}`;
      changes.connectionState = { address, lastConnect: now, lastObservedState };
    }
    if (Object.keys(changes).length > 0) {
      const path = `${OPERATORS}/namespaces/${metadata.namespace}/catalogsources/${metadata.name}/status`;
      await call(request, 'PATCH', path, { status: changes });
    }
  }
}

/**
 * Makes sure that a catalog has its ServiceAccount, Service and pod. Returns true if it started a poll. As in OLM, a
 * terminating pod counts until it is gone, and extra pods are left alone.
 */
async function ensureServer(request: KubeRequest, observed: Observed, options: StandInOptions): Promise<boolean> {
  const { catalog, live, updates } = observed;
  const base = `/api/v1/namespaces/${catalog.metadata.namespace}`;
  const account =
    observed.account ??
    (await call<ServiceAccount>(request, 'POST', `${base}/serviceaccounts`, serviceAccountFor(catalog)));
  if (!observed.hasService) await call(request, 'POST', `${base}/services`, serviceFor(catalog));

  const wanted = podFor(catalog, account.imagePullSecrets, options);
  const current = live.filter((pod) => isCurrent(pod, wanted));
  const dead = current.filter((pod) => hasCondition(pod, 'DisruptionTarget'));
  if (dead.length > 0) {
    await deletePods(request, dead, 0);
    return false;
  }
  if (current.length === 0) {
    await deletePods(request, live);
    await call(request, 'POST', `${base}/pods`, wanted);
    return false;
  }
  if (!catalog.spec.updateStrategy?.registryPoll) return false;
  if (updates.length === 0 && pollDueAt(catalog) < options.now) {
    Object.assign(wanted.metadata.labels, { [CATALOG_LABEL]: '', [UPDATE_LABEL]: catalog.metadata.name });
    await call(request, 'POST', `${base}/pods`, wanted);
    return true;
  }
  await settleUpdatePods(request, observed);
  return false;
}

async function settleUpdatePods(request: KubeRequest, { catalog, live, updates }: Observed): Promise<void> {
  for (const pod of updates) {
    if (hasFailed(pod)) return deletePods(request, [pod]);
    if (!hasCondition(pod, 'Ready')) return;
  }
  for (const pod of updates) {
    if (imageChanged(pod, live)) {
      const labels = { [CATALOG_LABEL]: catalog.metadata.name, [UPDATE_LABEL]: '' };
      await call(request, 'PATCH', podPath(pod), { metadata: { labels } });
      return deletePods(request, live);
    }
    await deletePods(request, [pod]);
  }
}

function isCurrent(pod: Pod, wanted: PodTemplate): boolean {
  if (pod.metadata.labels?.[HASH_LABEL] !== wanted.metadata.labels[HASH_LABEL]) return false;
  if (!wanted.spec.initContainers) return pod.spec.containers[0]?.image === wanted.spec.containers[0]?.image;
  const images = ({ spec }: Pod | PodTemplate): string =>
    [...(spec.initContainers ?? []), ...spec.containers].map(({ image }) => image).join(' ');
  return images(pod) === images(wanted);
}

function hasFailed({ status = {} }: Pod): boolean {
  const containers = [...(status.initContainerStatuses ?? []), ...(status.containerStatuses ?? [])];
  return (
    status.phase === 'Failed' ||
    status.phase === 'Unknown' ||
    containers.some(({ state }) => state.waiting?.reason === 'CrashLoopBackOff')
  );
}

/** OLM compares whole strings, and takes an unknown imageID as no change. */
function imageChanged(update: Pod, live: Pod[]): boolean {
  const fresh = imageIdOf(update);
  return Boolean(fresh && live.map(imageIdOf).find((id) => id !== fresh));
}

function imageIdOf({ status = {} }: Pod): string {
  const { initContainerStatuses: init = [], containerStatuses: main = [] } = status;
  if (main.length !== 1 || (init.length !== 0 && init.length !== 2)) return '';
  return (init[1] ?? main[0])?.imageID ?? '';
}

function pollDueAt({ metadata, spec, status }: CatalogSource): number {
  const poll = spec.updateStrategy?.registryPoll;
  if (!poll) return Number.POSITIVE_INFINITY;
  const last = Date.parse(status?.latestImageRegistryPoll ?? metadata.creationTimestamp ?? '');
  const interval = poll.interval ?? '';
  if (!/^([\d.]+(ms|s|m|h))+$/.test(interval)) return last + DEFAULT_INTERVAL_MS;
  const parts = [...interval.matchAll(/([\d.]+)(ms|s|m|h)/g)];
  return parts.reduce((sum, [, count, unit = '']) => sum + Number(count) * (UNIT_MS[unit] ?? 0), last);
}

async function deletePods(request: KubeRequest, pods: Pod[], gracePeriodSeconds = 1): Promise<void> {
  const options = { apiVersion: 'v1', kind: 'DeleteOptions', gracePeriodSeconds };
  for (const pod of pods) await call(request, 'DELETE', podPath(pod), options);
}

function podPath({ metadata }: Pod): string {
  return `/api/v1/namespaces/${metadata.namespace}/pods/${metadata.name}`;
}

function serviceKey({ metadata }: CatalogSource): string {
  return `${metadata.namespace}/${serviceName(metadata.name)}`;
}

/** Groups objects under `namespace/name`, or under `namespace/value` of a label. */
function indexBy<T extends KubeObject>(objects: T[], label?: string): Map<string, T[]> {
  const index = new Map<string, T[]>();
  for (const object of objects) {
    const { namespace, name, labels } = object.metadata;
    const value = label ? labels?.[label] : name;
    if (value) index.set(`${namespace}/${value}`, [...(index.get(`${namespace}/${value}`) ?? []), object]);
  }
  return index;
}

async function call<T>(request: KubeRequest, method: string, path: string, body?: unknown): Promise<T> {
  const answer = await request(method, path, body, method === 'PATCH' ? MERGE_PATCH : 'application/json');
  if (answer.status < 300 || (method === 'DELETE' && answer.status === 404)) return answer.body as T;
  throw new Error(`${method} ${path} gave ${answer.status}: ${messageOf(answer.body)}`);
}

function messageOf(cause: unknown): string {
  return String(cause instanceof Object && 'message' in cause ? cause.message : cause);
}

import type { Clock } from '../../base/clock.ts';
import { type KubeObject, MERGE_PATCH, type Pod } from '../objects.ts';
import type { User } from './access.ts';
import { ApiError, badRequest, notFound } from './errors.ts';
import { apiVersionOf, PODS, parseRoute, type Resource, type Route } from './resources.ts';
import { parseSelector } from './selectors.ts';
import { keyOf, type Store } from './store.ts';
import type { DeleteOptions, Draft, Writes } from './writes.ts';

export interface Api {
  store: Store;
  writes: Writes;
  resources: Resource[];
  metrics: Metrics;
}

export interface ApiCall {
  method: string;
  url: URL;
  body?: unknown;
  contentType?: string;
  accept?: string;
  user?: User | undefined;
}

interface ApiAnswer {
  status: number;
  body: unknown;
}

const SUCCESS = { kind: 'Status', apiVersion: 'v1', metadata: {}, status: 'Success' };
const VERSION = { major: '1', minor: '34', gitVersion: 'v1.34.0-embedded' };

export function handle(api: Api, call: ApiCall): ApiAnswer {
  try {
    return dispatch(api, call);
  } catch (error) {
    if (error instanceof ApiError) return error.answer;
    throw error;
  }
}

/** As on a real server, a DELETE that has a body takes its options from there alone. */
export function isDryRun({ method, url, body }: ApiCall): boolean {
  if (method === 'DELETE' && body) return Boolean((body as DeleteOptions).dryRun?.length);
  return url.searchParams.get('dryRun') === 'All';
}

function dispatch(api: Api, call: ApiCall): ApiAnswer {
  if (/^\/version\/?$/.test(call.url.pathname)) return { status: 200, body: VERSION };
  if (call.url.pathname === '/metrics') return { status: 200, body: api.metrics.text() };
  const route = parseRoute(call.method, call.url);
  if (route.group && !route.version && api.resources.some(({ group }) => group === route.group)) {
    return { status: 200, body: { kind: 'APIGroup', apiVersion: 'v1', name: route.group } };
  }
  const served = api.resources.filter(({ group, version }) => group === route.group && version === route.version);
  if (served.length === 0) return { status: 404, body: '404 page not found\n' };
  const resource = served.find(({ plural }) => plural === route.resource);
  if (!resource || !servesPath(resource, route)) {
    throw new ApiError(404, 'NotFound', 'the server could not find the requested resource', {});
  }
  if (route.verb === 'list') return { status: 200, body: list(api.store, resource, route, call) };
  if (route.name) return handleObject(api, resource, route, call);
  if (route.verb !== 'create' || !(route.namespace || resource.clusterScoped)) throw notAllowed();
  const options = { dryRun: isDryRun(call), user: call.user };
  return { status: 201, body: api.writes.create(resource, route.namespace || undefined, draftOf(call), options) };
}

function servesPath(resource: Resource, { namespace, subresource }: Route): boolean {
  if (resource.clusterScoped && namespace) return false;
  if (subresource === 'status') return Boolean(resource.status);
  return !subresource || (subresource === 'eviction' && resource === PODS);
}

function handleObject({ store, writes, metrics }: Api, resource: Resource, route: Route, call: ApiCall): ApiAnswer {
  const object = store.get(resource, route.namespace, route.name);
  if (!object) throw notFound(resource, route.name);
  const options = { dryRun: isDryRun(call), status: route.subresource === 'status', user: call.user };
  const dryRun = options.dryRun ? { dryRun: ['All'] } : {};
  if (route.subresource === 'eviction') {
    if (route.verb !== 'create') throw notAllowed();
    writes.evict(object as Pod, { ...(draftOf(call).deleteOptions as DeleteOptions), ...dryRun });
    return { status: 201, body: { ...SUCCESS, code: 201 } };
  }
  switch (route.verb) {
    case 'get':
      return { status: 200, body: wantsMetadata(call) ? metadataOf(object) : object };
    case 'update': {
      const replaced = writes.replace(resource, object, draftOf(call), options);
      if (!options.dryRun) metrics.countPut(resource, route.subresource);
      return { status: 200, body: replaced };
    }
    case 'patch':
      if (!call.contentType?.startsWith(MERGE_PATCH)) {
        const message = `the body of the request was in an unknown format - accepted media types include: ${MERGE_PATCH}`;
        throw new ApiError(415, 'UnsupportedMediaType', message);
      }
      return { status: 200, body: writes.patch(resource, object, draftOf(call), options) };
    case 'delete': {
      const grace = call.url.searchParams.get('gracePeriodSeconds');
      const fromQuery = { gracePeriodSeconds: grace ? Number(grace) : undefined, ...dryRun };
      const deleted = writes.delete(resource, object, call.body ?? fromQuery);
      return { status: 200, body: resource === PODS ? deleted : SUCCESS };
    }
    default:
      throw notAllowed();
  }
}

function list(store: Store, resource: Resource, { namespace }: Route, call: ApiCall): object {
  const query = call.url.searchParams;
  const limit = Number(query.get('limit')) || Number.POSITIVE_INFINITY;
  const found = store.list(resource, {
    namespace,
    labels: parseSelector(query.get('labelSelector') ?? ''),
    fields: parseSelector(query.get('fieldSelector') ?? ''),
    after: Buffer.from(query.get('continue') ?? '', 'base64url').toString(),
    limit: limit + 1,
  });
  const items = found.slice(0, limit);
  const last = found.length > limit ? items.at(-1) : undefined;
  const token = last && Buffer.from(keyOf(last.metadata)).toString('base64url');
  if (call.accept?.includes(';as=Table') && resource.plural === 'clusterserviceversions') {
    const metadata = { resourceVersion: String(store.revision), continue: token };
    return { apiVersion: 'meta.k8s.io/v1', kind: 'Table', metadata, ...csvTable(items, query.get('includeObject')) };
  }
  if (wantsMetadata(call)) {
    const metadata = { resourceVersion: String(store.revision), continue: token };
    return { apiVersion: 'meta.k8s.io/v1', kind: 'PartialObjectMetadataList', metadata, items: items.map(metadataOf) };
  }
  return {
    apiVersion: apiVersionOf(resource),
    kind: `${resource.kind}List`,
    // Lists of custom resources end with an empty token, and only their items name a kind.
    metadata: { resourceVersion: String(store.revision), continue: token ?? (resource.custom ? '' : undefined) },
    items: resource.custom ? items : items.map(withoutKind),
  };
}

/** Lists CSVs as a Table, with the columns that OLM's CRD defines. */
function csvTable(csvs: KubeObject[], includeObject: string | null): object {
  const names = ['Name', 'Display', 'Version', 'Release', 'Replaces', 'Phase'];
  const rows = csvs.map((csv) => {
    const { spec, status } = csv as { spec?: Record<string, unknown>; status?: Record<string, unknown> };
    const cells = [csv.metadata.name, spec?.displayName, spec?.version, spec?.release, spec?.replaces, status?.phase];
    return { cells, object: includeObject === 'None' ? null : metadataOf(csv) };
  });
  return { columnDefinitions: names.map((name) => ({ name, type: 'string' })), rows };
}

function wantsMetadata({ accept }: ApiCall): boolean {
  return accept?.includes(';as=PartialObjectMetadata') ?? false;
}

function metadataOf({ metadata }: KubeObject): KubeObject {
  return { apiVersion: 'meta.k8s.io/v1', kind: 'PartialObjectMetadata', metadata };
}

function withoutKind(object: KubeObject): KubeObject {
  return { ...object, apiVersion: undefined, kind: undefined };
}

function draftOf({ body }: ApiCall): Draft {
  if (typeof body !== 'object' || body === null || Array.isArray(body)) throw badRequest('the body is no JSON object');
  return body as Draft;
}

function notAllowed(): ApiError {
  return new ApiError(405, 'MethodNotAllowed', 'the server does not allow this method on the requested resource');
}

/** Imitates the part of the API server's `/metrics` that counts accepted PUTs and writes to storage. */
export class Metrics {
  readonly #series = new Map<string, number>();

  constructor(store: Store, clock: Clock) {
    this.#series.set('process_start_time_seconds', clock.now() / 1000);
    store.watch(({ group, plural }, before, after) => {
      const operation = before ? (after ? 'update' : 'delete') : 'create';
      this.#count(`etcd_requests_total{group="${group}",operation="${operation}",resource="${plural}"}`);
    });
  }

  countPut({ group, plural, version }: Resource, subresource: string): void {
    const subject = `group="${group}",resource="${plural}",scope="resource",subresource="${subresource}"`;
    this.#count(
      `apiserver_request_total{code="200",component="apiserver",dry_run="",${subject},verb="PUT",version="${version}"}`,
    );
  }

  text(): string {
    return [...this.#series].map(([name, value]) => `${name} ${value}\n`).join('');
  }

  #count(name: string): void {
    this.#series.set(name, (this.#series.get(name) ?? 0) + 1);
  }
}

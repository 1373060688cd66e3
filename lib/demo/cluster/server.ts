import { type Clock, systemClock } from '../../base/clock.ts';
import { type Exchange, type Intercept, type LoopbackServer, listenOnLoopback, type RawRequest } from '../loopback.ts';
import { type KubeObject, type KubeRequest, MERGE_PATCH } from '../objects.ts';
import type { EmbeddedRegistry } from '../registry/server.ts';
import { type Rule, refusalFor, type User } from './access.ts';
import { sccAdmission } from './admission.ts';
import { type Api, handle, isDryRun, Metrics } from './api.ts';
import { Catalogd } from './catalogd.ts';
import { type ControllerName, Controllers } from './controllers.ts';
import { BUILT_IN_RESOURCES, NAMESPACES, OLM_RESOURCES, parseRoute, type Resource, type Route } from './resources.ts';
import { impersonate, isOpenToAll, review } from './reviews.ts';
import { type NodeOptions, Runtime } from './runtime.ts';
import { parseSelector } from './selectors.ts';
import { Store } from './store.ts';
import { type Draft, Writes } from './writes.ts';

export interface ClusterOptions {
  clock?: Clock;
  /** The only registries that the node can reach. */
  registries?: EmbeddedRegistry[];
  /** The installed CRDs. Default: OLM's. */
  customResources?: Resource[];
  node?: NodeOptions;
  /** Admits pods as OpenShift does, by SCC. */
  sccs?: boolean;
  /** Ticks on a real timer. Without it, nothing moves between calls to `tick`. */
  autoTickMs?: number;
  /** Replaces the loopback server, for a caller that delivers the requests itself with no socket. */
  listen?: typeof listenOnLoopback;
}

export interface ClusterRequest extends Route {
  user: string | null;
  userAgent: string;
  method: string;
  /** With the query. */
  path: string;
  dryRun: boolean;
  body: unknown;
  status: number;
}

export interface EmbeddedCluster extends LoopbackServer {
  /** An administrator's bearer token. */
  token: string;
  /** Returns the user's bearer token. */
  addUser(name: string, rules?: Rule[]): string;
  /** HTTP requests only: the controllers and the methods here are neither logged nor intercepted. */
  requests: ClusterRequest[];
  intercept: Intercept<ClusterRequest> | undefined;
  /** Calls the API as an administrator, with no HTTP. */
  request: KubeRequest;
  /** Creates the object's namespace too, if need be. */
  create(plural: string, object: Draft): KubeObject;
  get<T extends KubeObject>(plural: string, namespace: string | undefined, name: string): T | undefined;
  list<T extends KubeObject>(plural: string, namespace?: string, labelSelector?: string): T[];
  node: Runtime;
  /** The stand-in for catalogd. It does nothing unless OLM v1's CRDs are installed. */
  catalogd: Catalogd;
  paused: Set<ControllerName>;
  tick(): Promise<void>;
  /** Ticks until nothing changes. It does not move the clock. */
  settle(): Promise<void>;
  /**
   * Returns the versions that a catalog's Service answers with, sorted, or none if the catalog is down. With an empty
   * namespace, it returns the version that catalogd serves.
   */
  probe(namespace: string, name: string): string[];
  /** The version that one pod answers with. */
  versionOf(podUid: string): string | undefined;
}

export async function startCluster(options: ClusterOptions = {}): Promise<EmbeddedCluster> {
  const { clock = systemClock, registries = [], customResources = OLM_RESOURCES, node = {} } = options;
  const store = new Store();
  const resources = [...BUILT_IN_RESOURCES, ...customResources];
  const users = new Map<string, User>();
  const userNamed = (name: string): User | undefined => [...users.values()].findLast((user) => user.name === name);
  const writes = new Writes(store, clock, options.sccs ? sccAdmission(userNamed) : undefined);
  const api = { store, writes, resources, metrics: new Metrics(store, clock) };
  const direct = directAccess(api);
  const runtime = new Runtime(registries, node);
  const catalogd = new Catalogd(api, registries);
  const controllers = new Controllers({ api, request: direct.request, runtime, catalogd, clock, node });
  direct.create('namespaces', { metadata: { name: 'default' } });

  const addUser = (name: string, rules?: Rule[]): string => {
    const token = `embedded-token-${users.size}`;
    users.set(`Bearer ${token}`, { name, rules });
    return token;
  };
  const { listen = listenOnLoopback } = options;
  const server = await listen((raw) => begin(api, cluster, users.get(raw.headers.authorization ?? ''), raw, userNamed));
  const timer = options.autoTickMs ? setInterval(() => controllers.tick(), options.autoTickMs).unref() : undefined;
  const cluster: EmbeddedCluster = {
    ...server,
    ...direct,
    token: addUser('admin'),
    addUser,
    requests: [],
    intercept: undefined,
    node: runtime,
    catalogd,
    paused: controllers.paused,
    tick: () => controllers.tick(),
    settle: () => controllers.settle(),
    probe: (namespace, name) => controllers.probe(namespace, name),
    versionOf: (podUid) => controllers.versionOf(podUid),
    stop() {
      clearInterval(timer);
      return server.stop();
    },
  };
  return cluster;
}

function begin(
  api: Api,
  cluster: EmbeddedCluster,
  caller: User | undefined,
  raw: RawRequest,
  userNamed: (name: string) => User | undefined,
): Exchange {
  const { method, url, headers } = raw;
  const { user, refusal } = impersonate(caller, headers, userNamed);
  const call = { method, url, body: parseBody(raw.body), contentType: headers['content-type'], accept: headers.accept };
  const entry: ClusterRequest = {
    ...parseRoute(method, url),
    user: user?.name ?? null,
    userAgent: headers['user-agent'] ?? '',
    method,
    path: url.pathname + url.search,
    dryRun: isDryRun(call),
    body: call.body,
    status: 0,
  };
  cluster.requests.push(entry);
  const apply = (): { status: number; body: unknown } => {
    const refused = refusal ?? (user && isOpenToAll(entry) ? undefined : refusalFor(user, entry, url.pathname));
    if (refused) return refused.answer;
    const reviewed = user && review(entry, call.body, user, userNamed);
    return reviewed ? { status: 201, body: reviewed } : handle(api, { ...call, user });
  };
  return { entry, fault: cluster.intercept?.(entry), apply };
}

function parseBody(bytes: Buffer): unknown {
  // Most requests have no body, and an exception for each is slow.
  if (bytes.length === 0) return undefined;
  try {
    return JSON.parse(bytes.toString());
  } catch {
    return undefined;
  }
}

/**
 * Gives access to the cluster without HTTP. For speed, the methods return the stored objects themselves, so callers
 * must not change them.
 */
function directAccess(api: Api): Pick<EmbeddedCluster, 'request' | 'create' | 'get' | 'list'> {
  const { store, writes } = api;
  const named = (plural: string): Resource => {
    const resource = api.resources.find((candidate) => candidate.plural === plural);
    if (!resource) throw new Error(`The embedded cluster has no resource "${plural}"; add it to customResources.`);
    return resource;
  };
  return {
    request: async (method, path, body, contentType = MERGE_PATCH) =>
      handle(api, { method, url: new URL(path, 'http://embedded.invalid'), body, contentType }),
    create(plural, object) {
      const name = object.metadata?.namespace;
      if (name && !store.get(NAMESPACES, undefined, name)) writes.create(NAMESPACES, undefined, { metadata: { name } });
      return writes.create(named(plural), name, object);
    },
    get: (plural, namespace, name) => store.get(named(plural), namespace, name),
    list: (plural, namespace, selector = '') =>
      store.list(named(plural), { namespace, labels: parseSelector(selector) }),
  };
}

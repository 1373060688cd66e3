import { setTimeout as delay } from 'node:timers/promises';
import { asPollerError, PollerError } from '../../base/errors.ts';
import { quoted } from '../../base/text.ts';
import { SECOND } from '../../base/time.ts';
import type { NodeMirrors } from '../../domain/image/digest-pulls.ts';
import { disputedSources, type PullRoutes, type RoutingRules, routesFor } from '../../domain/image/mirrors.ts';
import { formatReference, type Reference } from '../../domain/image/reference.ts';
import type { Secrets } from '../../domain/olm/catalog-pods.ts';
import type { KubeApi } from '../kube/api.ts';
import { readOpenShift } from '../kube/openshift.ts';
import { PullSecrets } from '../kube/pull-secrets.ts';
import { joinKeychains, type Keychain, NO_CREDENTIALS } from './credential.ts';
import { type ImageLookup, Lookups, type OpenRepository } from './lookups.ts';
import { DIRECT, type Network } from './network.ts';
import type { AnswerPool } from './tick-answers.ts';
import { SilenceError } from './transport.ts';

/**
 * The registry settings that come from the poller's environment and config file. The cluster's own settings are added
 * later.
 */
export interface RegistrySettings {
  rules: RoutingRules;
  network: Network;
  /** Whether the poller runs inside the cluster. The cluster's proxy is used only if it does. */
  inCluster: boolean;
  localKeychain?: ((reference: Reference) => Promise<Keychain>) | undefined;
}

const PLAIN: RegistrySettings = {
  rules: { mirrors: [], blocked: [], allowLists: [] },
  network: DIRECT,
  inCluster: false,
};

export interface Found {
  digest: string;
  /** Makes further requests to the mirror or source that gave the digest. */
  lookup: ImageLookup;
  /** True if the image has mirrors, but only its source had it. */
  unmirrored?: boolean;
  /** Set if a mirror gave the digest. `source` is null if the source may not be contacted. */
  mirror: { image: string; source: (() => Promise<ImageLookup>) | null; patience: Promise<void> } | null;
}

interface SiteRules {
  rules: RoutingRules;
  network: Network;
  openShift: boolean;
  nodeMirrors: NodeMirrors;
}

/**
 * How long to wait for a mirror's source. At a disconnected site the source never answers, and must not delay a roll.
 */
const SOURCE_PATIENCE = 2 * SECOND;

/**
 * Tries each mirror in order, and then the source. The first answer wins, even if it is stale. Any error moves on to
 * the next host.
 */
export async function fromFirstRoute<T>(
  { mirrors, source }: PullRoutes,
  attempt: (route: Reference, isLast: boolean) => Promise<T>,
): Promise<T> {
  const failures: Pick<PollerError, 'code' | 'message' | 'host'>[] = [];
  const routes = [...new Set(source ? [...mirrors, source] : mirrors)];
  for (const route of routes) {
    try {
      return await attempt(route, route === routes.at(-1));
    } catch (error) {
      if (mirrors.length === 0) throw error;
      const { code, message, host = route.registry } = asPollerError(error);
      failures.push({ code, message, host });
    }
  }
  // "Not found" is certain only if every host says so.
  const { code = 'not-found', host } = failures.find((failure) => failure.code !== 'not-found') ?? {};
  const reasons = failures.map(({ message }) => message).join(' ');
  throw new PollerError(code, `No mirror gave the image: ${reasons}`, { host });
}

export function isUnmirrored({ mirrors, source }: PullRoutes, route: Reference): boolean {
  return route === source && mirrors.length > 0 && mirrors[0] !== source;
}

/**
 * Looks up a tag where the node would pull it, with the credentials that the node would use. Each pass has its own
 * instance.
 */
export class ImageSources {
  readonly #api: KubeApi;
  readonly #settings: RegistrySettings;
  readonly #warn: (message: string) => void;
  readonly #lookups: Lookups;
  readonly #secrets: PullSecrets;
  /**
   * The mirrored images whose lookup has timed out. Without this, each step of a roll would wait for the same timeout
   * again.
   */
  readonly #silent = new Map<string, PollerError>();
  readonly #patience = new Map<string, Promise<void>>();
  #site: Promise<SiteRules> | undefined;

  constructor(
    api: KubeApi,
    open: OpenRepository,
    warn: (message: string) => void,
    settings = PLAIN,
    pool?: AnswerPool,
  ) {
    this.#api = api;
    this.#settings = settings;
    this.#warn = warn;
    this.#lookups = new Lookups(open, pool);
    this.#secrets = new PullSecrets(api);
  }

  /** Returns a marker for this moment. Pass it to `find` as `since` to ignore answers to earlier requests. */
  mark(): number {
    return this.#lookups.mark();
  }

  async nodeMirrors(): Promise<NodeMirrors> {
    this.#site ??= this.#readSite();
    return this.#site.then(
      ({ nodeMirrors }) => nodeMirrors,
      (error: unknown) => ({ unread: asPollerError(error).message }),
    );
  }

  /**
   * Finds the digest of an image. Another pass's answer from this tick is reused only if that answer equals `expected`.
   */
  async find(reference: Reference, secrets: Secrets, since = 0, expected?: string): Promise<Found> {
    this.#site ??= this.#readSite();
    const { rules, network, openShift } = await this.#site;
    const routes = routesFor(reference, rules);
    const { source } = routes;
    const open = async (route: Reference, from: number): Promise<ImageLookup> => {
      const keychains = await Promise.all([
        this.#secrets.keychain(secrets.namespace, secrets.names, route),
        this.#secrets.globalKeychain(route, openShift),
        this.#settings.localKeychain?.(route) ?? NO_CREDENTIALS,
      ]);
      return this.#lookups.image(route, joinKeychains(keychains), from, network);
    };

    return fromFirstRoute(routes, async (route, isLast) => {
      const image = formatReference(route);
      if (!isLast && this.#silent.has(image)) throw this.#silent.get(image);
      const lookup = await open(route, since);
      const digest = await lookup.tagDigest(expected).catch((error: unknown) => {
        if (error instanceof SilenceError) this.#silent.set(image, error);
        throw error;
      });
      if (route === source) return { digest, lookup, mirror: null, unmirrored: isUnmirrored(routes, route) };
      // The source is asked only to learn whether the mirror lags, so the whole pass shares one answer and one wait.
      const patience = this.#patience.get(image) ?? delay(SOURCE_PATIENCE, undefined, { ref: false });
      this.#patience.set(image, patience);
      return { digest, lookup, mirror: { image, patience, source: source && (() => open(source, 0)) } };
    });
  }

  async #readSite(): Promise<SiteRules> {
    const { rules, network, inCluster } = this.#settings;
    const cluster = await readOpenShift(this.#api).catch((error: unknown) => {
      this.#site = undefined;
      throw error;
    });
    if (!cluster) return { rules, network, openShift: false, nodeMirrors: { rules: [] } };
    const [denied] = cluster.denied;
    if (denied)
      this.#warn(`The poller continues without some of OpenShift's mirror, CA and proxy settings. ${denied.message}`);
    const [disputed] = disputedSources(cluster.mirrors);
    if (disputed) {
      this.#warn(
        `The mirror sets for ${quoted(disputed)} differ in mirrorSourcePolicy, so OpenShift keeps the nodes on their earlier mirrors. Give all those mirror sets the same policy.`,
      );
    }
    return {
      openShift: true,
      nodeMirrors: cluster.mirrorsDenied ? { unread: cluster.mirrorsDenied.message } : { rules: cluster.mirrors },
      rules: {
        mirrors: [...rules.mirrors, ...cluster.mirrors],
        blocked: [...rules.blocked, ...cluster.blocked],
        allowLists: [...rules.allowLists, ...cluster.allowLists],
      },
      network: {
        ...network,
        authorities: [...network.authorities, ...cluster.authorities],
        insecure: [...network.insecure, ...cluster.insecure],
        proxy: network.proxy ?? (inCluster ? cluster.proxy : null),
      },
    };
  }
}

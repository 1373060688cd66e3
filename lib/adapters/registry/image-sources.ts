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

/** What the host and its config file say about registries. The cluster's own settings are added to it. */
export interface RegistrySettings {
  rules: RoutingRules;
  network: Network;
  /** The cluster's proxy is for those inside it. */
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
  /** Asks the host that answered. */
  lookup: ImageLookup;
  /** It has mirrors, and only its source gave it. */
  unmirrored?: boolean;
  /** Set if that was a mirror. `source` is null if the source may not be contacted. */
  mirror: { image: string; source: (() => Promise<ImageLookup>) | null; patience: Promise<void> } | null;
}

interface SiteRules {
  rules: RoutingRules;
  network: Network;
  openShift: boolean;
  nodeMirrors: NodeMirrors;
}

/** A disconnected site's source never answers, and no roll should wait for it. */
const SOURCE_PATIENCE = 2 * SECOND;

/** The first mirror that answers wins, however stale it is; any error moves on to the next, and at last the source. */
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

/** Finds a tag where the node would pull it, with the credentials that the node would use. One for each pass. */
export class ImageSources {
  readonly #api: KubeApi;
  readonly #settings: RegistrySettings;
  readonly #warn: (message: string) => void;
  readonly #lookups: Lookups;
  readonly #secrets: PullSecrets;
  /** Mirrors of an image that have timed out. Each step of a roll asks again, and would wait for them again. */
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

  /** Pass this to `find` to get only answers to questions asked from now on. */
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

  /** With `expected`, another pass's answer from this tick will do if it is that digest. */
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
      // The source only tells whether the mirror lags, so one answer, and one wait, will do for the pass.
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
    if (denied) this.#warn(`Going on without some of OpenShift's mirror, CA and proxy settings: ${denied.message}`);
    const [disputed] = disputedSources(cluster.mirrors);
    if (disputed) {
      this.#warn(
        `The mirror sets for ${quoted(disputed)} differ in mirrorSourcePolicy, so OpenShift keeps the nodes on their earlier mirrors; give them all the same.`,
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

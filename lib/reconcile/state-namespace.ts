import * as z from 'zod';
import type { KubeApi } from '../adapters/kube/api.ts';
import { CATALOG_SOURCES, CLUSTER_CATALOGS } from '../adapters/kube/resources.ts';
import { StateStore, type Stored, stateName } from '../adapters/kube/state-store.ts';
import { asPollerError, hasCode, messageOf, PollerError } from '../base/errors.ts';
import type { ClusterHold } from '../domain/observation.ts';
import type { CatalogIdentity } from '../domain/olm/catalog.ts';
import type { Governance } from '../domain/policy/policy.ts';
import { isByCommand } from '../domain/state/provenance.ts';
import { type CatalogState, stateFor } from '../domain/state/state.ts';

const DENIED = ['forbidden', 'refused', 'quota'];
const RESOURCES = new Map([
  ['CatalogSource', CATALOG_SOURCES],
  ['ClusterCatalog', CLUSTER_CATALOGS],
]);

/**
 * Reads and writes the state namespace for one pass. If the state is lost or the caller may not use it, the pass goes
 * on without history.
 */
export class States {
  readonly #api: KubeApi;
  readonly #store: StateStore;
  readonly #warn: (message: string) => void;
  /** State that could not be saved, kept until the pass ends. */
  readonly #unsaved = new Map<string, CatalogState>();
  readonly #others = new Map<string, States>();
  #offLimits = false;

  constructor(api: KubeApi, namespace: string, warn: (message: string) => void) {
    this.#api = api;
    this.#store = new StateStore(api, namespace);
    this.#warn = warn;
  }

  get namespace(): string {
    return this.#store.namespace;
  }

  /** Another state namespace of the same cluster, for a locked catalog that names it. */
  in(namespace: string): States {
    const other = this.#others.get(namespace) ?? new States(this.#api, namespace, this.#warn);
    this.#others.set(namespace, other);
    return other;
  }

  /**
   * Returns the caller's settings. They leave out a state namespace that the caller can't read, so that a catalog never
   * records that namespace as its own.
   */
  governanceFor(options: Governance): Governance {
    return this.#offLimits ? { ...options, stateNamespace: undefined } : options;
  }

  /** False if this catalog's state may exist, and is out of reach. */
  isReadable(stored: Stored | null): boolean {
    return !this.#offLimits && !stored?.newerFormat;
  }

  async list(namespaces: (string | undefined)[]): Promise<{ stored: Stored[]; clusterHold: ClusterHold }> {
    const list = async (): Promise<Stored[]> =>
      (await Promise.all(namespaces.map((one) => this.#store.list(one)))).flat();
    const first = this.#noting('state', list());
    const clusterHold = await this.hold(first.catch(() => undefined));
    const stored = await first
      // If the list is refused although this account has read something in the namespace, the refusal is probably
      // temporary. Try once more.
      .catch((error: unknown) => {
        if (hasCode(error, ...DENIED) && this.#hasRead('state', 'hold')) return this.#noting('state', list());
        throw error;
      })
      .catch((error: unknown) => this.#doWithout(error));
    return { stored: stored ?? [], clusterHold };
  }

  async get(catalog: CatalogIdentity): Promise<Stored | null> {
    if (this.#offLimits) return null;
    return this.#noting('state', this.#store.get(catalog)).catch((error: unknown) => this.#doWithout(error));
  }

  /**
   * Reads the cluster-wide hold. A refused read counts as "no hold" only if this account has never read anything in the
   * namespace. `other` is a read under way, which may yet show that the account has rights there.
   */
  async hold(other?: Promise<unknown>): Promise<ClusterHold> {
    try {
      return await this.#noting('hold', this.#store.hold());
    } catch (error) {
      await other;
      return hasCode(error, ...DENIED) && !this.#hasRead('state', 'hold')
        ? null
        : { unreadable: asPollerError(error).message };
    }
  }

  isDurable(catalog: CatalogIdentity, stored: Stored | null): boolean {
    return this.isReadable(stored) && !this.#unsaved.has(catalog.uid);
  }

  stateOf(catalog: CatalogIdentity, stored: Stored | null): CatalogState {
    const name = `${this.#store.namespace}/${stateName(catalog)}`;
    if (stored?.newerFormat)
      this.#warn(`The state ${name} is from a newer release, so the poller leaves it alone. Upgrade catalog-poller.`);
    else if (stored && !stored.state) this.#warn(`The state ${name} is corrupt, so its history starts again.`);
    return stateFor(catalog, this.#unsaved.get(catalog.uid) ?? stored?.state);
  }

  /** Null if the state could only be kept for this pass. Fails with `conflict` if another poller wrote first. */
  async save(state: CatalogState, previous: Stored | null): Promise<Stored | null> {
    if (this.isDurable(state.catalog, previous)) {
      try {
        return await this.#store.save(state, previous);
      } catch (error) {
        if (!hasCode(error, ...DENIED)) throw error;
        this.#warnDenied(error.message);
      }
    }
    // Drop the roll from the unsaved state, so that OLM isn't asked for a roll that no later pass would know of. A
    // change of the spec and a command's roll are kept, and a command follows its own roll to the end.
    const { roll } = state;
    const kept = roll?.kind === 'spec-change' || (roll && isByCommand(roll.provenance));
    this.#unsaved.set(state.catalog.uid, { ...state, roll: kept ? roll : undefined });
    return null;
  }

  /**
   * Whether the catalog has been deleted. A list may leave a catalog out, so only a 404 for the catalog itself counts.
   */
  async isDeleted({ kind, namespace, name }: Record<'kind' | 'namespace' | 'name', string>): Promise<boolean> {
    const resource = RESOURCES.get(kind);
    return resource !== undefined && (await this.#api.get({ resource, namespace, name }, z.object({}))) === null;
  }

  async prune(stored: Stored): Promise<void> {
    try {
      if (stored.state && (await this.isDeleted(stored.state.catalog))) await this.#store.remove(stored);
    } catch (error) {
      if (!hasCode(error, 'conflict', 'not-found'))
        this.#warn(`The state of a deleted catalog could not be removed. ${messageOf(error)}`);
    }
  }

  async #noting<T>(what: 'state' | 'hold', read: Promise<T>): Promise<T> {
    const result = await read;
    this.#api.connection.allowed.add(`${what} ${this.namespace}`);
    return result;
  }

  #hasRead(...what: ('state' | 'hold')[]): boolean {
    return what.some((one) => this.#api.connection.allowed.has(`${one} ${this.namespace}`));
  }

  #doWithout(error: unknown): null {
    if (!hasCode(error, ...DENIED)) throw error;
    // This account has read the state before, so the state exists. Going on without it would forget the back-off, so
    // fail and retry.
    if (this.#hasRead('state')) throw new PollerError(error.code, error.message, { retryable: true });
    this.#offLimits = true;
    this.#warnDenied(error.message);
    return null;
  }

  #warnDenied(cause: string): void {
    const lost = this.#hasRead('state', 'hold') ? 'history or back-off' : 'history, back-off or cluster-wide hold';
    this.#warn(
      `This run has no ${lost}, because it can't use the state namespace. To use another, pass --state-namespace. ${cause}`,
    );
  }
}

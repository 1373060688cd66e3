import { append } from '../../base/lists.ts';
import { MINUTE } from '../../base/time.ts';
import type { Impact } from '../catalog/impact.ts';
import { COPIED_FROM, isMarkedAsCopy, OPERATOR_NAMESPACE } from '../olm/labels.ts';
import type { Governance } from '../policy/policy.ts';
import type { Stretch } from '../state/served.ts';
import { type Aim, NO_AIM } from './commands.ts';
import { latestTimeIn } from './latest-time.ts';
import { type AnyObject, type Kind, type Of, refersTo } from './objects.ts';

/**
 * A bad-looking state that is younger than this may be harmless. OLM and the kubelet pass through most such states on
 * their way to a good one.
 */
export const BRIEF = 2 * MINUTE;

/**
 * An upgrade that OLM will never make. `exact` is false if the catalog's tag was read in place of the image that
 * serves.
 */
type Undone = Impact & { exact: boolean; heldBack: boolean };

/** The packages, channels and versions in a catalog. */
export interface CatalogOffer {
  /** The catalog, as `namespace/name`. */
  catalog: string;
  /** Where the list came from, in words that begin a line of evidence. */
  source: string;
  /** Whether `packages` has all of the catalog's packages. */
  whole: boolean;
  /** False if only the catalog's tag could be read, which may hold something else than the catalog serves. */
  exact: boolean;
  packages: {
    name: string;
    defaultChannel: string;
    /** `partial` says that the channel may have more versions than these. */
    channels: { name: string; versions: string[]; partial: boolean }[];
  }[];
}

export interface Cluster {
  now: number;
  /** Whether every object of this kind in the namespace was read. */
  covers(kind: Kind, namespace: string): boolean;
  /** What each catalog has served, oldest first, by `namespace/name`. */
  served?: Map<string, Pick<Stretch, 'digest' | 'from'>[]>;
  aim?: Aim;
  /** The config file's settings for this cluster's catalogs. */
  governance?: Governance;
  /** The upgrades that OLM silently leaves undone, and what each catalog offers. Both need the catalogs' content. */
  silent?: Undone[];
  offers?: CatalogOffer[];
}

/** The objects that the rules see: a cluster's, or those of some files. */
export class ObjectSnapshot {
  readonly #index = new Map<string, AnyObject[]>();
  readonly #copies = new Map<string, Of<'ClusterServiceVersion'>>();
  /** The warning Events, newest first. Each is listed under its namespace, and under the object that it is about. */
  readonly #warnings = new Map<string, Of<'Event'>[]>();
  readonly #cluster: Cluster | undefined;
  /** The present time. For files, it is the latest time that they mention. */
  readonly #now: number;

  constructor(objects: AnyObject[], cluster?: Cluster) {
    this.#cluster = cluster;
    for (const object of latestVersions(objects)) {
      const { namespace, name } = object.metadata;
      if (object.kind === 'ClusterServiceVersion' && isCopy(object)) {
        this.#copies.set(`${namespace}/${name}`, object);
        continue;
      }
      append(this.#index, object.kind, object);
      append(this.#index, `${object.kind}/${namespace}`, object);
      append(this.#index, `${object.kind}/${namespace}/${name}`, object);
    }
    for (const event of newestFirst(this.all('Event').filter(({ type }) => type !== 'Normal'))) {
      const { metadata, about } = event;
      append(this.#warnings, metadata.namespace, event);
      append(this.#warnings, `${metadata.namespace}/${about.kind}/${about.name}`, event);
    }
    this.#now = cluster?.now ?? latestTimeIn(objects);
  }

  all<K extends Kind>(kind: K, namespace?: string): Of<K>[] {
    return (this.#index.get(namespace === undefined ? kind : `${kind}/${namespace}`) ?? []) as Of<K>[];
  }

  get<K extends Kind>(kind: K, namespace: string, name: string): Of<K> | undefined {
    return this.#index.get(`${kind}/${namespace}/${name}`)?.[0] as Of<K> | undefined;
  }

  /**
   * Returns OLM's copy of a CSV from another namespace. A copy only mirrors its original's status, so `all` and `get`
   * leave copies out.
   */
  copyOf(namespace: string, name: string): Of<'ClusterServiceVersion'> | undefined {
    return this.#copies.get(`${namespace}/${name}`);
  }

  get copies(): Of<'ClusterServiceVersion'>[] {
    return [...this.#copies.values()];
  }

  namespacesWith(...kinds: Kind[]): string[] {
    return [...new Set(kinds.flatMap((kind) => this.all(kind).map(({ metadata }) => metadata.namespace)))];
  }

  /**
   * Whether every object of this kind in the namespace was read, so that an absent object doesn't exist. Files may
   * always leave objects out, so for files this is false.
   */
  covers(kind: Kind, namespace: string): boolean {
    return this.#cluster?.covers(kind, namespace) ?? false;
  }

  /** Whether nothing is known about this kind in the namespace, for example because the files leave the kind out. */
  lacks(kind: Kind, namespace: string): boolean {
    return !this.covers(kind, namespace) && this.all(kind, namespace).length === 0;
  }

  get now(): number {
    return this.#now;
  }

  get aim(): Aim {
    return this.#cluster?.aim ?? NO_AIM;
  }

  get governance(): Governance | undefined {
    return this.#cluster?.governance;
  }

  get silent(): Undone[] {
    return this.#cluster?.silent ?? [];
  }

  get offers(): CatalogOffer[] {
    return this.#cluster?.offers ?? [];
  }

  /** The digests that the catalog has served, oldest first. Empty if there is no record. */
  served({ metadata }: Of<'CatalogSource'>): Pick<Stretch, 'digest' | 'from'>[] {
    return this.#cluster?.served?.get(`${metadata.namespace}/${metadata.name}`) ?? [];
  }

  /** The namespace's warning Events, newest first. */
  warnings(namespace: string): Of<'Event'>[] {
    return this.#warnings.get(namespace) ?? [];
  }

  warningsAbout(object: AnyObject): Of<'Event'>[] {
    const { namespace, name } = object.metadata;
    const events = this.#warnings.get(`${namespace}/${object.kind}/${name}`) ?? [];
    return events.filter(({ about }) => refersTo(about, object));
  }

  /** Whether at least `ms` have passed since that time. False if the time is unknown. */
  hasLasted(since: string, ms: number): boolean {
    return this.#now - Date.parse(since) >= ms;
  }

  /** Whether a state has only just begun. For files this is false, because they don't say when they were saved. */
  isBrief(since: string): boolean {
    return this.#cluster !== undefined && this.#now - Date.parse(since) < BRIEF;
  }
}

function newestFirst(events: Of<'Event'>[]): Of<'Event'>[] {
  return events
    .map((event) => ({ event, time: Date.parse(event.at) || 0 }))
    .sort((a, b) => b.time - a.time)
    .map(({ event }) => event);
}

/**
 * Keeps the newest version of each object, because a must-gather holds many objects twice. Manifests have no UID and
 * may share a name, so all of them are kept.
 */
function latestVersions(objects: AnyObject[]): AnyObject[] {
  const latest = new Map<unknown, AnyObject>();
  for (const object of objects) {
    const { uid, namespace, name, resourceVersion } = object.metadata;
    const key = uid ? `${object.kind}/${namespace}/${name}` : object;
    if (!(Number(latest.get(key)?.metadata.resourceVersion) > Number(resourceVersion))) latest.set(key, object);
  }
  return [...latest.values()];
}

function isCopy(object: Of<'ClusterServiceVersion'>): boolean {
  const { labels, annotations, namespace } = object.metadata;
  const home = annotations[OPERATOR_NAMESPACE] || namespace;
  return isMarkedAsCopy({ namespace, labelled: COPIED_FROM in labels, home, reason: object.status.reason });
}

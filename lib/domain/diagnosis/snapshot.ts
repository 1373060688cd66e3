import { append } from '../../base/lists.ts';
import { MINUTE } from '../../base/time.ts';
import type { Impact } from '../catalog/impact.ts';
import { COPIED_FROM, isMarkedAsCopy, OPERATOR_NAMESPACE } from '../olm/labels.ts';
import type { Governance } from '../policy/policy.ts';
import type { Stretch } from '../state/served.ts';
import { type Aim, NO_AIM } from './commands.ts';
import { latestTimeIn } from './latest-time.ts';
import { type AnyObject, type Kind, type Of, refersTo } from './objects.ts';

/** OLM and the kubelet pass through most bad-looking states on their way to a good one. */
export const BRIEF = 2 * MINUTE;

/** An upgrade that OLM will never make. `exact` is false if only a tag was read. */
type Undone = Impact & { exact: boolean; heldBack: boolean };

/** What a catalog has for a Subscription to name. */
export interface CatalogOffer {
  /** `namespace/name`. */
  catalog: string;
  /** Where this was read, as the subject of a sentence. */
  source: string;
  /** Whether these are all of its packages. */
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
  /** Only the catalogs' content shows these two. */
  silent?: Undone[];
  offers?: CatalogOffer[];
}

/** The objects that the rules see: a cluster's, or those of some files. */
export class ObjectSnapshot {
  readonly #index = new Map<string, AnyObject[]>();
  readonly #copies = new Map<string, Of<'ClusterServiceVersion'>>();
  /** Newest first, by namespace and by the object that they are about. */
  readonly #warnings = new Map<string, Of<'Event'>[]>();
  readonly #cluster: Cluster | undefined;
  /** For files, the latest time that they mention. */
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

  /** A copy only mirrors its original's status, so `all` and `get` leave copies out. */
  copyOf(namespace: string, name: string): Of<'ClusterServiceVersion'> | undefined {
    return this.#copies.get(`${namespace}/${name}`);
  }

  get copies(): Of<'ClusterServiceVersion'>[] {
    return [...this.#copies.values()];
  }

  namespacesWith(...kinds: Kind[]): string[] {
    return [...new Set(kinds.flatMap((kind) => this.all(kind).map(({ metadata }) => metadata.namespace)))];
  }

  /** Whether an object's absence means anything. In files it never does. */
  covers(kind: Kind, namespace: string): boolean {
    return this.#cluster?.covers(kind, namespace) ?? false;
  }

  /** Whether nothing is known of this kind there, as when files leave it out. */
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

  /** Oldest first. Empty if there is no record. */
  served({ metadata }: Of<'CatalogSource'>): Pick<Stretch, 'digest' | 'from'>[] {
    return this.#cluster?.served?.get(`${metadata.namespace}/${metadata.name}`) ?? [];
  }

  /** Newest first. */
  warnings(namespace: string): Of<'Event'>[] {
    return this.#warnings.get(namespace) ?? [];
  }

  warningsAbout(object: AnyObject): Of<'Event'>[] {
    const { namespace, name } = object.metadata;
    const events = this.#warnings.get(`${namespace}/${object.kind}/${name}`) ?? [];
    return events.filter(({ about }) => refersTo(about, object));
  }

  /** False if the time is unknown. */
  hasLasted(since: string, ms: number): boolean {
    return this.#now - Date.parse(since) >= ms;
  }

  /** Only a cluster can show that a state has only just begun: a dump doesn't say when it was taken. */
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

/** A must-gather holds many objects twice. Manifests have no UID, and may share a name. */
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

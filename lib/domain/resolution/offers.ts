import { append } from '../../base/lists.ts';
import { parseRange, parseVersion, type Range } from '../catalog/version.ts';
import { type Effort, Undecided } from './effort.ts';
import type { UpgradeGraph, UpgradeStep } from './graph.ts';
import type { Offer, OperatorRelease } from './offer.ts';
import { isRequirement, type Requirement, requirementsOf } from './requirement.ts';

type Package = UpgradeGraph['packages'][number];

export interface Track {
  name: string;
  isDefault: boolean;
  /** The entries that OLM would upgrade to, nearest the head first. Null if OLM can't put the channel in order. */
  offered: Offer[] | null;
  /** Only a `startingCSV` reaches these. */
  others: Offer[];
  /** For each bundle name, the positions in `offered` of the entries that replace or skip it. */
  after: Map<string, number[]>;
  ranges: [position: number, range: Range][];
}

/**
 * One catalog's content, with indexes that keep a forecast's time linear. Each index is built when it is first needed.
 */
export class Offers {
  readonly catalog: string;
  readonly graph: UpgradeGraph;
  readonly #packages: Map<string, Package>;
  readonly #tracks = new Map<string, Track[]>();
  readonly #meeting = new Map<string, Offer[]>();
  readonly #bounded: boolean;
  #providers: Map<string, string[]> | undefined;
  #malformed: boolean | undefined;

  constructor(catalog: string, graph: UpgradeGraph) {
    this.catalog = catalog;
    this.#bounded = isBounded(graph);
    this.graph = graph;
    this.#packages = new Map(graph.packages.map((item) => [item.name, item]));
  }

  /** Returns a package's channels, in the order in which OLM tries them. Empty if there is no such package. */
  tracks(name: string): Track[] {
    const found = this.#packages.get(name);
    const tracks = this.#tracks.get(name) ?? (found ? tracksOf(found, this.catalog) : []);
    this.#tracks.set(name, tracks);
    return tracks;
  }

  /**
   * Returns the bundles that meet a requirement. Default channels come first, then the order is by package and channel,
   * and each channel starts at its head.
   */
  meeting(requirement: Requirement, effort: Effort): Offer[] {
    const known = this.#meeting.get(requirement.key);
    if (known) return known;
    const tracks = this.#candidates(requirement).flatMap((name) => this.tracks(name));
    const found = tracks
      .sort((a, b) => Number(b.isDefault) - Number(a.isDefault))
      .flatMap(({ offered }) => offered ?? [])
      .filter((offer) => {
        effort.spend();
        return requirement.test(offer, effort);
      });
    this.#meeting.set(requirement.key, found);
    return found;
  }

  get hasMalformed(): boolean {
    if (!this.#bounded)
      throw new Undecided(`catalog ${this.catalog} has over 8 MiB of requirements, or 1 MiB of constraints`);
    this.#malformed ??= [...this.#packages.values()].some(({ bundles }) =>
      bundles.some((bundle) => requirementsOf(bundle).some((one) => 'fault' in one)),
    );
    return this.#malformed;
  }

  #candidates({ package: name, api }: Requirement): string[] {
    if (name !== undefined) return [name];
    if (api === undefined) return [...this.#packages.keys()].sort();
    if (!this.#providers) {
      this.#providers = new Map();
      for (const item of this.#packages.values())
        for (const one of new Set(item.bundles.flatMap(({ apis }) => apis ?? [])))
          append(this.#providers, one, item.name);
    }
    return (this.#providers.get(api) ?? []).toSorted();
  }
}

/**
 * Whether the catalog's requirements are small enough to parse. A parsed requirement takes many times the memory of its
 * text.
 */
export function isBounded({ packages }: UpgradeGraph): boolean {
  let bytes = 0;
  for (const { properties = [] } of packages.flatMap(({ bundles }) => bundles))
    for (const [type, json] of properties)
      if (isRequirement(type)) bytes += json.length * (type === 'olm.constraint' ? 8 : 1);
  return bytes <= 8 * 2 ** 20;
}

function tracksOf({ name: owner, defaultChannel, channels, bundles }: Package, catalog: string): Track[] {
  const byName = new Map(bundles.map((bundle) => [bundle.name, bundle]));
  return channels.map(({ name: channel, offered, others }) => {
    const offer = ({ name, version }: UpgradeStep): Offer => {
      const { apis, properties, images, inline } = byName.get(name) ?? {};
      return {
        name,
        version,
        package: owner,
        catalog,
        channel,
        apis,
        properties,
        images: images?.filter(Boolean),
        image: images?.[0],
        inline,
      };
    };
    const after: Track['after'] = new Map();
    const ranges: Track['ranges'] = [];
    for (const [position, { replaces, skips = [], skipRange }] of (offered ?? []).entries()) {
      for (const older of new Set(replaces ? [replaces, ...skips] : skips)) append(after, older, position);
      const range = skipRange ? parseRange(skipRange) : null;
      if (range) ranges.push([position, range]);
    }
    const isDefault = channel === defaultChannel;
    return { name: channel, isDefault, offered: offered?.map(offer) ?? null, others: others.map(offer), after, ranges };
  });
}

/**
 * Yields the bundles that can replace a release, nearest the channel's head first. Version numbers don't affect the
 * order.
 */
export function* successors(tracks: Track[], from: OperatorRelease, effort: Effort): Generator<Offer> {
  let version: ReturnType<typeof parseVersion> | undefined;
  for (const { offered, after, ranges } of tracks) {
    const named = after.get(from.name) ?? [];
    for (let [byName, byRange] = [0, 0]; byName < named.length || byRange < ranges.length; ) {
      effort.spend();
      const linked = named[byName] ?? Number.POSITIVE_INFINITY;
      const [ranged = Number.POSITIVE_INFINITY, range] = ranges[byRange] ?? [];
      if (linked <= ranged) byName++;
      if (ranged <= linked) byRange++;
      if (ranged < linked) {
        version ??= parseVersion(from.version);
        if (!version || !range?.(version)) continue;
      }
      const offer = offered?.[Math.min(linked, ranged)];
      if (offer && offer.name !== from.name) yield offer;
    }
  }
}

import { append } from '../../../base/lists.ts';
import { compareVersions, parseRange, parseVersion, type Range, type Version } from '../../catalog/version.ts';
import type { Effort } from '../effort.ts';
import { type UpgradeGraph, v1PackagesOf } from '../graph.ts';
import type { Offer } from '../offer.ts';
import type { Extension } from './objects.ts';

/**
 * What OLM v1 orders bundles by: first the version, and then the release, which usually comes from the version's build
 * metadata.
 */
export interface Rank {
  version: Version;
  release: Version | null;
}

export interface Candidate {
  offer: Offer;
  rank: Rank;
  deprecated: boolean;
  /** The ClusterExtension's channels that hold this bundle. */
  channels: string[];
}

const LONGEST_RELEASE = 20;

/** Releases are ordered as pre-releases are. */
function releaseOf(text = ''): Version | null {
  return text.length > LONGEST_RELEASE ? null : parseVersion(`0.0.0-${text}`);
}

function compareReleases(a: Version | null, b: Version | null): number {
  return a && b ? compareVersions(a, b) : Number(a !== null) - Number(b !== null);
}

export function rankOf(text: string, release = ''): Rank | null {
  const version = parseVersion(text);
  return version && { version, release: releaseOf(release || text.split('+')[1]) };
}

export function compareRanks(a: Rank, b: Rank): number {
  return compareVersions(a.version, b.version) || compareReleases(a.release, b.release);
}

/** The bundles of one catalog that are in an extension's channels and range, indexed so that a forecast is linear. */
export class Shelf {
  readonly hasPackage: boolean;
  readonly hasChannel: boolean;
  /** Every candidate, in OLM's order of preference. */
  readonly all: Candidate[];
  /**
   * The next three fields index the positions in `all`: by the name that a bundle replaces or skips, by rank, and by
   * `skipRange`.
   */
  readonly #after = new Map<string, number[]>();
  readonly #ranked = new Map<string, number[]>();
  readonly #ranges: [position: number, range: Range][] = [];

  constructor(catalog: string, graph: UpgradeGraph, extension: Extension, range: Range | null) {
    const { package: name, channels } = extension;
    const found = v1PackagesOf(graph).find((item) => item.name === name);
    const tracks = (found?.channels ?? []).filter((track) => channels.length === 0 || channels.includes(track.name));
    const entries = tracks.flatMap(({ name: channel, offered, rest = [] }) =>
      [...(offered ?? []), ...rest].map((entry) => ({ ...entry, channel })),
    );
    const holders = new Map<string, string[]>();
    for (const entry of entries) append(holders, entry.name, entry.channel);
    const bundles = new Map(found?.bundles.map((bundle) => [bundle.name, bundle]));

    this.hasPackage = found !== undefined;
    this.hasChannel = tracks.length > 0;
    this.all = [...bundles.values()]
      .flatMap(({ version = '', release, deprecated = false, ...bundle }): Candidate | [] => {
        const rank = rankOf(version, extension.release && release);
        const within = holders.get(bundle.name) ?? [];
        if (!rank || (channels.length > 0 && within.length === 0) || (range && !range(rank.version))) return [];
        const images = bundle.images?.filter(Boolean);
        const offer = {
          ...bundle,
          images,
          image: bundle.images?.[0],
          version,
          package: name,
          catalog,
          channel: within[0] ?? '',
        };
        return { offer, rank, deprecated, channels: within };
      })
      .sort(
        (a, b) =>
          Number(a.deprecated) - Number(b.deprecated) ||
          compareRanks(b.rank, a.rank) ||
          // Break a tie by file name, because OLM reads the bundles from files with these names.
          (`${a.offer.name}.json` < `${b.offer.name}.json` ? -1 : 1),
      );

    const positions = new Map(this.all.map(({ offer }, position) => [offer.name, position]));
    for (const [position, { rank }] of this.all.entries()) append(this.#ranked, keyOf(rank), position);
    for (const { name: bundle, replaces, skips = [], skipRange } of entries) {
      const position = positions.get(bundle);
      if (position === undefined) continue;
      for (const older of replaces ? [replaces, ...skips] : skips) append(this.#after, older, position);
      const covers = skipRange && parseRange(skipRange);
      if (covers) this.#ranges.push([position, covers]);
    }
    this.#ranges.sort(([a], [b]) => a - b);
  }

  /**
   * Returns the bundle that OLM would choose. With `from`, the choice is among the same version and those that an
   * upgrade edge leads to.
   */
  best(from: { name: string; rank: Rank } | null, effort: Effort): Candidate | undefined {
    if (!from) return this.all[0];
    const near = [...(this.#after.get(from.name) ?? []), ...(this.#ranked.get(keyOf(from.rank)) ?? [])];
    effort.spend(near.length + 1);
    const least = near.reduce((a, b) => Math.min(a, b), this.all.length);
    for (const [position, covers] of this.#ranges) {
      if (position >= least) break;
      effort.spend();
      if (covers(from.rank.version)) return this.all[position];
    }
    return this.all[least];
  }

  /** Returns the other bundles that OLM ranks the same as this one. */
  equalsOf(one: Candidate): Candidate[] {
    const same = (this.#ranked.get(keyOf(one.rank)) ?? []).flatMap((position) => this.all[position] ?? []);
    return same.filter((other) => other.offer !== one.offer && other.deprecated === one.deprecated);
  }

  /** Returns a higher version that is not deprecated, unless this bundle is the highest in one of its channels. */
  above(one: Candidate): Candidate | undefined {
    const higher = this.all.filter(({ deprecated, rank }) => !deprecated && compareRanks(rank, one.rank) > 0);
    const outranked = new Set(higher.flatMap(({ channels }) => channels));
    if (!one.channels.every((channel) => outranked.has(channel))) return undefined;
    const own = new Set(one.channels);
    return higher.find(({ channels }) => own.size === 0 || channels.some((channel) => own.has(channel)));
  }
}

function keyOf({ version, release }: Rank): string {
  return `${version.core} ${version.pre} ${release?.pre}`;
}

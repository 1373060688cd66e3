import { isRecord } from '../../base/json.ts';
import { groupsOf } from '../../base/lists.ts';
import { headsOf } from './channel.ts';
import {
  type Bundle,
  type Catalog,
  type Channel,
  type ChannelEntry,
  type CustomObject,
  emptyCatalog,
  type Package,
} from './model.ts';
import { parseRange, parseVersion } from './version.ts';

export interface Changes<T> {
  added: T[];
  removed: T[];
  /** Each changed item in its new form, with a phrase for each difference. */
  changed: (T & { changes: string[] })[];
}

export interface CatalogDiff {
  packages: Changes<{ name: string; defaultChannel: string }>;
  channels: Changes<{ package: string; name: string; head: string | null }>;
  /** `migrated` marks a bundle whose only change is between `olm.bundle.object` and `olm.csv.metadata`. */
  bundles: Changes<{ package: string; name: string; version: string; image: string; migrated?: true }>;
  deprecations: Changes<{ package: string; schema: string; name: string; message: string }>;
  /** Objects that have the same schema, package and name count as one. */
  customObjects: Changes<{ package: string; schema: string; name: string }>;
  /** The channels that exist on both sides and whose head moved. Null means that the channel has no single head. */
  heads: { package: string; channel: string; from: string | null; to: string | null; backwards: boolean }[];
}

export const NOTHING = emptyCatalog('fbc');

export function diffCatalogs(from: Catalog, to: Catalog): CatalogDiff {
  // SQLite and file-based catalogs store the same content differently, so hashes are compared only within one format.
  const rewritten = (a: { hash: string }, b: { hash: string }): boolean =>
    from.format === to.format && a.hash !== b.hash;
  const packageChanges = (a: Package, b: Package): string[] =>
    orElse(
      moved('default channel', a.defaultChannel, b.defaultChannel),
      rewritten(a, b),
      'description, icon or properties',
    );
  const bundleChanges = (a: Bundle, b: Bundle): string[] =>
    orElse(
      [...moved('version', a.version, b.version), ...moved('image', a.image, b.image), ...prohibition(a, b)],
      rewritten(a, b),
      isMigration(a, b) ? `${a.describedBy} → ${b.describedBy}` : 'properties or related images',
    );
  const deprecated = ({ deprecations }: Catalog): CatalogDiff['deprecations']['added'] =>
    deprecations.flatMap((item) => item.entries.map((entry) => ({ package: item.package, ...entry })));
  const channels = pair(from.channels, to.channels);

  return {
    packages: changes(pair(from.packages, to.packages), packageChanges, ({ name, defaultChannel }) => ({
      name,
      defaultChannel,
    })),
    channels: changes(channels, channelChanges, (item) => ({
      package: item.package,
      name: item.name,
      head: headOf(item),
    })),
    bundles: changes(pair(from.bundles, to.bundles), bundleChanges, (item, old) => ({
      package: item.package,
      name: item.name,
      version: item.version,
      image: item.image,
      ...(old && isMigration(old, item) && { migrated: true as const }),
    })),
    deprecations: changes(
      pair(deprecated(from), deprecated(to)),
      (a, b) => moved('message', a.message, b.message),
      (item) => item,
    ),
    customObjects: changes(
      pair(customObjectsIn(from), customObjectsIn(to)),
      (a, b) =>
        orElse(moved(`${b.schema} objects`, `${a.count}`, `${b.count}`), a.hash !== b.hash, `${b.schema} content`),
      (item) => ({ package: item.package, schema: item.schema, name: item.name }),
    ),
    heads: movedHeads(channels.kept, from, to),
  };
}

/**
 * Merges the custom objects that have the same schema, package and name, ignoring their order. A custom object needs no
 * name, so they can't be paired one by one.
 */
function customObjectsIn({ customObjects = [] }: Catalog): (CustomObject & { count: number })[] {
  return groupsOf(customObjects, (item) => JSON.stringify([item.package, item.schema, item.name]))
    .map((same) => ({ ...same[0], count: same.length, hash: `${same.map(({ hash }) => hash).sort()}` }))
    .sort((a, b) => inOrder(a.schema, b.schema));
}

function movedHeads(kept: [Channel, Channel][], before: Catalog, after: Catalog): CatalogDiff['heads'] {
  const [oldVersion, newVersion] = [versionsIn(before), versionsIn(after)];
  return kept.flatMap(([a, b]) => {
    const [from, to] = [headOf(a), headOf(b)];
    if (from === to) return [];
    const [was, is] = [oldVersion(a.package, from), newVersion(b.package, to)];
    const version = parseVersion(is);
    // Compare versions if both are known and differ. Otherwise, for example in a template, the head moved backwards if
    // the new head was already an entry of the old channel.
    const backwards =
      version && parseVersion(was) && !parseRange(`=${was}`)?.(version)
        ? Boolean(parseRange(`<${was}`)?.(version))
        : from !== null && a.entries.some(({ name }) => name === to);
    return [{ package: b.package, channel: b.name, from, to, backwards }];
  });
}

function versionsIn({ bundles }: Catalog): (packageName: string, name: string | null) => string {
  const versions = new Map(bundles.map((bundle) => [`${bundle.package}/${bundle.name}`, bundle.version]));
  return (packageName, name) => versions.get(`${packageName}/${name}`) ?? '';
}

/**
 * Whether a bundle changed only between `olm.bundle.object` and `olm.csv.metadata`. Those two properties can't be
 * compared with each other, so this compares everything else.
 */
function isMigration(a: Bundle, b: Bundle): boolean {
  if (!a.describedBy || !b.describedBy || a.describedBy === b.describedBy || a.image !== b.image) return false;
  const rest = ({ version, release, apis, relatedImages, properties = [] }: Bundle): unknown[] => [
    version,
    release,
    apis?.toSorted(),
    relatedImages?.toSorted(),
    properties.map(([type, value]) => `${type} ${JSON.stringify(JSON.parse(value), withSortedKeys)}`).sort(),
  ];
  return JSON.stringify(rest(a)) === JSON.stringify(rest(b));
}

function withSortedKeys(_: string, value: unknown): unknown {
  return isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}

export function differs({ packages, channels, bundles, deprecations, customObjects }: CatalogDiff): boolean {
  return [packages, channels, bundles, deprecations, customObjects].some(
    ({ added, removed, changed }) => added.length + removed.length + changed.length > 0,
  );
}

interface Paired<T> {
  added: T[];
  removed: T[];
  kept: [T, T][];
}

const inOrder = new Intl.Collator('en', { numeric: true }).compare;

/**
 * Matches old items with new ones. The results are sorted by name, so that they don't depend on the layout of the
 * files.
 */
function pair<T extends { name: string; package?: string; schema?: string }>(from: T[], to: T[]): Paired<T> {
  const index = (items: T[]): Map<string, T> =>
    new Map(
      items
        .toSorted((a, b) => inOrder(a.package ?? '', b.package ?? '') || inOrder(a.name, b.name))
        .map((item) => [JSON.stringify([item.package, item.schema, item.name]), item]),
    );
  const before = index(from);
  const paired: Paired<T> = { added: [], removed: [], kept: [] };
  for (const [key, item] of index(to)) {
    const old = before.get(key);
    if (old) paired.kept.push([old, item]);
    else paired.added.push(item);
    before.delete(key);
  }
  return { ...paired, removed: [...before.values()] };
}

function changes<T, U>(
  paired: Paired<T>,
  compare: (a: T, b: T) => string[],
  show: (item: T, old?: T) => U,
): Changes<U> {
  return {
    added: paired.added.map((item) => show(item)),
    removed: paired.removed.map((item) => show(item)),
    changed: paired.kept.flatMap(([a, b]) => {
      const found = compare(a, b);
      return found.length > 0 ? [{ ...show(b, a), changes: found }] : [];
    }),
  };
}

function prohibition(a: Bundle, b: Bundle): string[] {
  if (Boolean(a.prohibited) === Boolean(b.prohibited)) return [];
  return [b.prohibited ? 'deprecated, so OLM no longer installs it' : 'no longer deprecated'];
}

function channelChanges(a: Channel, b: Channel): string[] {
  const { added, removed, kept } = pair(a.entries, b.entries);
  const skips = (entry: ChannelEntry): string => [...new Set(entry.skips)].sort().join(', ');
  return [
    ...moved('head', headOf(a), headOf(b)),
    ...added.map(({ name }) => `gains ${name}`),
    ...removed.map(({ name }) => `loses ${name}`),
    ...kept.flatMap(([old, entry]) => [
      ...moved(`${entry.name} replaces`, old.replaces, entry.replaces),
      ...moved(`${entry.name} skips`, skips(old), skips(entry)),
      ...moved(`${entry.name} skipRange`, old.skipRange, entry.skipRange),
    ]),
    ...(a.propertiesHash === b.propertiesHash ? [] : ['properties']),
  ];
}

function headOf(channel: Channel): string | null {
  const [head = null, ...rivals] = headsOf(channel);
  return rivals.length === 0 ? head : null;
}

function moved(what: string, from: string | null | undefined, to: string | null | undefined): string[] {
  return (from || '') === (to || '') ? [] : [`${what} ${from || '(none)'} → ${to || '(none)'}`];
}

function orElse(named: string[], rewritten: boolean, rest: string): string[] {
  return named.length === 0 && rewritten ? [rest] : named;
}

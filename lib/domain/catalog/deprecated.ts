import { oneLine } from '../../base/text.ts';
import type { Impact } from './impact.ts';
import { byPackage, type Catalog, type Deprecations, type PackageContent } from './model.ts';

type Entry = Deprecations['entries'][number];

/**
 * An impact with the deprecations that apply to it. A deprecation only warns, so it changes neither the outcome nor
 * what counts as harm.
 */
export interface NoticedImpact extends Impact {
  /** `isNew` is null if the old content is not known. */
  deprecations: (Entry & { isNew: boolean | null })[];
}

/**
 * The table cuts a long row in the middle. A deprecation's message is kept this short so that its whole sentence
 * survives the cut.
 */
const MESSAGE_LENGTH = 160;

/** Adds to each impact the deprecations of its package, channels, installed version and final version. */
export function withDeprecations(impacts: Impact[], next: Catalog, old: Catalog | null): NoticedImpact[] {
  const [after, before] = [byPackage(next), old && byPackage(old)];
  return impacts.map((impact) => {
    const known = before && new Set(entriesFor(impact, before.get(impact.package)).map(keyOf));
    const deprecations = entriesFor(impact, after.get(impact.package)).map((entry) => ({
      ...entry,
      isNew: known && !known.has(keyOf(entry)),
    }));
    const sentences = deprecations.map(({ isNew, ...entry }) => {
      const reason = oneLine(entry.message, MESSAGE_LENGTH).replace(/[^.!?…]$/, '$&.');
      return `${subjectOf(entry, impact)} is ${isNew ? 'now ' : ''}deprecated${reason ? `: ${reason}` : '.'}`;
    });
    return { ...impact, deprecations, message: [impact.message, ...sentences].join(' ') };
  });
}

export function isNewlyDeprecated({ deprecations }: NoticedImpact): boolean {
  return deprecations.some(({ isNew }) => isNew);
}

function keyOf({ schema, name }: Entry): string {
  return `${schema} ${name}`;
}

function subjectOf({ schema, name }: Entry, impact: Impact): string {
  if (schema === 'olm.package') return `The package ${impact.package}`;
  if (schema === 'olm.channel') return `The channel ${name}`;
  return name === impact.installed?.name ? `The installed version ${name}` : `The final version, ${name},`;
}

function entriesFor(impact: Impact, content: PackageContent | undefined): Entry[] {
  if (!content) return [];
  const entries = content.deprecations.flatMap((item) => item.entries);
  const named = (schema: string, name: string): Entry | undefined =>
    entries.find((entry) => entry.schema === schema && entry.name === name);
  const versions = new Set([impact.installed, impact.final].flatMap((release) => release?.name ?? []));
  const prohibition = (name: string): Entry | undefined =>
    content.bundles.some((bundle) => bundle.name === name && bundle.prohibited)
      ? { schema: 'olm.bundle', name, message: 'It has the property olm.deprecated.' }
      : undefined;

  const channels = channelsOf(impact, content).map((name) => named('olm.channel', name));
  // An operator that names no channel needs no warning while a channel that is not deprecated offers its version.
  const hasWayOut = !impact.channel && channels.includes(undefined);
  return [
    entries.find(({ schema }) => schema === 'olm.package'),
    ...(hasWayOut ? [] : channels),
    ...[...versions].map((name) => named('olm.bundle', name) ?? prohibition(name)),
  ].filter((entry) => entry !== undefined);
}

/**
 * Returns the channels that the operator uses. If it names none, these are the channels that hold its final version.
 * For a Subscription, OLM tries the default channel first.
 */
function channelsOf({ kind, channel, installed, final }: Impact, { channels, declarations }: PackageContent): string[] {
  if (channel) return kind === 'Subscription' ? [channel] : channel.split(',');
  const version = (final ?? installed)?.name;
  const holding = channels
    .filter(({ entries }) => entries.some(({ name }) => name === version))
    .map(({ name }) => name);
  const preferred = declarations[0]?.defaultChannel ?? '';
  return kind === 'Subscription' && holding.includes(preferred) ? [preferred] : holding;
}

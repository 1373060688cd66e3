import * as z from 'zod';
import { headsOf, replacesChain, skippedIn } from '../catalog/channel.ts';
import { byPackage, type Catalog } from '../catalog/model.ts';
import { bundleReading } from '../rights/demands.ts';

const step = z.object({
  name: z.string(),
  version: z.string(),
  replaces: z.string().optional(),
  skips: z.array(z.string()).optional(),
  skipRange: z.string().optional(),
});

const track = z.object({
  name: z.string(),
  /** The entries that OLM would upgrade to, nearest the head first. Null if OLM can't put the channel in order. */
  offered: z.array(step).nullable(),
  /** The other entries, which only a `startingCSV` can reach. */
  others: z.array(step.pick({ name: true, version: true })),
  /** Every entry that is not offered, with its edges. OLM v1 uses them all. */
  rest: z.array(step.omit({ version: true })).optional(),
});

const bundle = z.object({
  name: z.string(),
  version: z.string().optional(),
  release: z.string().optional(),
  /** True if `olm.deprecations` lists the bundle. */
  deprecated: z.boolean().optional(),
  apis: z.array(z.string()).optional(),
  properties: z.array(z.tuple([z.string(), z.string()])).optional(),
  /**
   * The bundle's own image, which may be empty, and then its related images. A stored graph may have them only for the
   * bundles that needed them.
   */
  images: z.array(z.string()).optional(),
  /** What the bundle needs from a cluster. Set only if the bundle has no image. */
  inline: bundleReading.optional(),
});

const packages = z.array(
  z.object({ name: z.string(), defaultChannel: z.string(), channels: z.array(track), bundles: z.array(bundle) }),
);

/** The part of a catalog that OLM's resolver uses. Each package's channels are in the order in which OLM tries them. */
export const upgradeGraph = z.object({
  packages,
  /**
   * The packages that have no `olm.package` object, which only OLM v1 uses. A stored graph without this field also
   * lacks the other parts that OLM v1 needs.
   */
  undeclared: packages.optional(),
});

export type UpgradeGraph = z.infer<typeof upgradeGraph>;
export type UpgradeStep = z.infer<typeof step>;
type Track = z.infer<typeof track>;

export function graphOf(catalog: Catalog): UpgradeGraph {
  const all = [...byPackage(catalog)].map(([name, { declarations, channels, bundles, deprecations }]) => {
    const notices = deprecations.flatMap(({ entries }) => entries).filter(({ schema }) => schema === 'olm.bundle');
    const deprecated = new Set(notices.map((notice) => notice.name));
    const versions = new Map(bundles.map((item) => [item.name, item.version]));
    const prohibited = new Set(bundles.filter((item) => item.prohibited).map((item) => item.name));
    const release = (entry: { name: string }): UpgradeStep => ({
      name: entry.name,
      version: versions.get(entry.name) ?? '',
    });
    const tracks = channels.map((channel): Track => {
      const [head, ...rivals] = headsOf(channel);
      const walk = head === undefined || rivals.length > 0 ? null : replacesChain(channel, head);
      if (!walk || walk.loops) return { name: channel.name, offered: null, others: [], rest: channel.entries };
      const skipped = skippedIn(channel);
      const allowed = (entry: { name: string }): boolean => !prohibited.has(entry.name);
      const offered = new Set(walk.chain.filter((entry) => !skipped.has(entry.name) && allowed(entry)));
      return {
        name: channel.name,
        offered: [...offered].map((entry) => ({ ...entry, ...release(entry) })),
        others: channel.entries.filter((entry) => !offered.has(entry) && allowed(entry)).map(release),
        rest: channel.entries.filter((entry) => !offered.has(entry)),
      };
    });
    const defaultChannel = declarations[0]?.defaultChannel ?? '';
    const isDefault = (channel: Track): number => Number(channel.name === defaultChannel);
    return {
      name,
      defaultChannel,
      channels: tracks.sort((a, b) => isDefault(b) - isDefault(a) || (a.name < b.name ? -1 : 1)),
      bundles: bundles.map((item) => ({
        name: item.name,
        version: item.version,
        release: item.release,
        deprecated: deprecated.has(item.name) || undefined,
        apis: item.apis,
        properties: item.properties,
        images: [item.image, ...(item.relatedImages ?? [])],
        inline: item.image ? undefined : (item.inline ?? 'it has no image, and a SQLite catalog holds its manifests'),
      })),
    };
  });
  const declared = new Set(catalog.packages.map(({ name }) => name));
  return {
    packages: all.filter(({ name }) => declared.has(name)),
    undeclared: all.filter(({ name }) => !declared.has(name)),
  };
}

export function v1PackagesOf({ packages: declared, undeclared = [] }: UpgradeGraph): UpgradeGraph['packages'] {
  return [...declared, ...undeclared];
}

/**
 * Whether a stored graph has every part. An earlier release stored graphs without the parts that OLM v1 needs, or
 * without the rights of inline bundles.
 */
export function isWholeGraph({ packages: declared, undeclared }: UpgradeGraph): boolean {
  const lacksRights = ({ images, inline }: z.infer<typeof bundle>): boolean => images?.[0] === '' && !inline;
  return undeclared !== undefined && !declared.some(({ bundles }) => bundles.some(lacksRights));
}

/**
 * Drops the images of every bundle that is not in `kept`. Digests don't compress, and those of a large catalog would
 * fill a ConfigMap.
 */
export function withImagesOf(graph: UpgradeGraph, kept: Set<string>): UpgradeGraph {
  return {
    ...graph,
    packages: graph.packages.map((item) => ({
      ...item,
      bundles: item.bundles.map((one) => (kept.has(one.name) ? one : { ...one, images: undefined, inline: undefined })),
    })),
  };
}

import type { ImageOptions } from './images.ts';

/** A package's versions in its one channel, oldest first. Each replaces the one before, and may skip earlier ones. */
export type Channel = (string | ChannelEntry)[];

interface ChannelEntry {
  version: string;
  skips?: string[];
  /** Other packages that this version needs, at any version. */
  requires?: string[];
  /** The image of this version's bundle. Without an image, the catalog holds the bundle's manifests. */
  image?: string;
  /** The RBAC rules that this version's CSV has across the cluster. */
  clusterRules?: object[] | undefined;
}

export function entriesOf(channel: Channel): ChannelEntry[] {
  return channel.map((entry) => (typeof entry === 'string' ? { version: entry } : entry));
}

export function propertiesOfEntry(packageName: string, { version, requires = [] }: ChannelEntry): object[] {
  return [
    { type: 'olm.package', value: { packageName, version } },
    ...requires.map((name) => ({
      type: 'olm.package.required',
      value: { packageName: name, versionRange: '>=0.0.0' },
    })),
  ];
}

/** The part of a CSV's spec that grants this version its rights. */
export function grantOf({ clusterRules: rules }: Pick<ChannelEntry, 'clusterRules'>): object {
  const installModes = ['OwnNamespace', 'AllNamespaces'].map((type) => ({ type, supported: true }));
  return { installModes, ...(rules && { install: { spec: { clusterPermissions: [{ rules }] } } }) };
}

function manifestOf(entry: ChannelEntry): object {
  return entry.clusterRules ? { kind: 'ClusterServiceVersion', spec: grantOf(entry) } : {};
}

/** The label and files that make an image a file-based catalog of these packages. */
export function catalogOf(packages: Record<string, Channel>): Pick<ImageOptions, 'labels' | 'files'> {
  const files = Object.entries(packages).map(([packageName, channel]) => {
    const nameOf = (version: string): string => `${packageName}.v${version}`;
    const versions = entriesOf(channel);
    const entries = versions.map(({ version, skips }, index) => {
      const before = versions[index - 1];
      return { name: nameOf(version), replaces: before && nameOf(before.version), skips: skips?.map(nameOf) };
    });
    const bundles = versions.map((entry) => ({
      schema: 'olm.bundle',
      package: packageName,
      name: nameOf(entry.version),
      image: entry.image,
      properties: [
        ...propertiesOfEntry(packageName, entry),
        {
          type: 'olm.bundle.object',
          value: { data: btoa(JSON.stringify(manifestOf(entry))) },
        },
      ],
    }));
    const objects = [
      { schema: 'olm.package', name: packageName, defaultChannel: 'stable' },
      { schema: 'olm.channel', package: packageName, name: 'stable', entries },
      ...bundles,
    ];
    return [`configs/${packageName}/catalog.json`, objects.map((object) => JSON.stringify(object)).join('\n')];
  });
  return {
    labels: { 'operators.operatorframework.io.index.configs.v1': '/configs' },
    files: Object.fromEntries(files),
  };
}

import type { BundleReading } from '../rights/demands.ts';
// A catalog as it was written, duplicates and all, without the manifests and icons that make it large.

import type { Traits } from './traits.ts';

export interface Package {
  name: string;
  defaultChannel: string;
  /** A hash of the whole object, to tell whether it changed. */
  hash: string;
}

export interface ChannelEntry {
  name: string;
  replaces?: string;
  skips?: string[];
  skipRange?: string;
}

export interface Channel {
  package: string;
  name: string;
  entries: ChannelEntry[];
  /** Only a SQLite catalog stores the head. In a file-based catalog, it follows from the entries. */
  head?: string;
  /** Absent if the channel has no properties. */
  propertiesHash?: string;
}

export interface Bundle extends Traits {
  package: string;
  name: string;
  /** Empty unless the bundle has exactly one `olm.package` property. */
  version: string;
  release?: string;
  image: string;
  /**
   * What the bundle's `olm.bundle.object` manifests need from a cluster. OLM uses those manifests only if there is no
   * image.
   */
  inline?: BundleReading;
  /** The related images, without the bundle's own image. */
  relatedImages?: string[];
  /**
   * True if the bundle has an `olm.deprecated` property, so OLM never installs it. In contrast, `olm.deprecations` only
   * warns.
   */
  prohibited?: boolean;
  /** The property that describes the bundle to the console. Absent if the bundle has both or neither. */
  describedBy?: 'olm.bundle.object' | 'olm.csv.metadata';
  /** A hash of the content, which is the same whether it was written as JSON or YAML. */
  hash: string;
}

export interface Deprecations {
  package: string;
  entries: { schema: string; name: string; message: string }[];
}

/** An object whose schema is not OLM's. OLM resolves nothing by it, but catalogd and opm pass it on to other programs. */
export interface CustomObject {
  schema: string;
  /** The package and the name may be empty, and need not be unique. */
  package: string;
  name: string;
  hash: string;
}

/** Something that would make the catalog server refuse the content. */
export interface Problem {
  code: string;
  /** Empty if the problem belongs to no package. */
  package: string;
  message: string;
  /** The first release of opm that refuses the content for this problem. Absent if every release does. */
  since?: string;
}

/** Input for `opm alpha render-template`. The server ignores it, so none of this is served. */
export interface Template
  extends Pick<Catalog, 'packages' | 'channels' | 'deprecations' | 'customObjects' | 'problems'> {
  schema: string;
  file: string;
  /** The images of the template's bundles. Only a basic template fills this list and the inherited ones. */
  images: string[];
}

export const BASIC_TEMPLATE = 'olm.template.basic';

export interface Catalog {
  format: 'fbc' | 'sqlite';
  packages: Package[];
  channels: Channel[];
  bundles: Bundle[];
  deprecations: Deprecations[];
  customObjects?: CustomObject[];
  /** The problems that show within one file or one object. `validate` finds those that need the whole catalog. */
  problems: Problem[];
  templates?: Template[];
}

export function emptyCatalog(format: Catalog['format']): Catalog {
  return { format, packages: [], channels: [], bundles: [], deprecations: [], problems: [] };
}

/** All the objects that belong to one package. In an invalid catalog, the package may be declared twice, or never. */
export interface PackageContent {
  declarations: Package[];
  channels: Channel[];
  bundles: Bundle[];
  deprecations: Deprecations[];
}

export function byPackage(catalog: Catalog): Map<string, PackageContent> {
  const groups = new Map<string, PackageContent>();
  const of = (name: string): PackageContent => {
    const group = groups.get(name) ?? { declarations: [], channels: [], bundles: [], deprecations: [] };
    groups.set(name, group);
    return group;
  };
  for (const item of catalog.packages) of(item.name).declarations.push(item);
  for (const item of catalog.channels) of(item.package).channels.push(item);
  for (const item of catalog.bundles) of(item.package).bundles.push(item);
  for (const item of catalog.deprecations) of(item.package).deprecations.push(item);
  return groups;
}

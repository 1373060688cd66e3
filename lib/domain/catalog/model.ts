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
  /** Only SQLite stores it; elsewhere it follows from the entries. */
  head?: string;
  /** Absent if it has no properties. */
  propertiesHash?: string;
}

export interface Bundle extends Traits {
  package: string;
  name: string;
  /** Empty if it has no single `olm.package` property. */
  version: string;
  release?: string;
  image: string;
  /** What its `olm.bundle.object` manifests ask of a cluster. OLM uses them only if there is no image. */
  inline?: BundleReading;
  /** Without its own image. */
  relatedImages?: string[];
  /** It has an `olm.deprecated` property, so OLM never installs it. `olm.deprecations` only warns. */
  prohibited?: boolean;
  /** The property that describes it to the console, if it has just one of the two. */
  describedBy?: 'olm.bundle.object' | 'olm.csv.metadata';
  /** The same for the same content, whether it was written as JSON or YAML. */
  hash: string;
}

export interface Deprecations {
  package: string;
  entries: { schema: string; name: string; message: string }[];
}

/** An object whose schema is not OLM's. OLM resolves nothing by it, but catalogd and opm pass it on to other programs. */
export interface CustomObject {
  schema: string;
  /** This and the name may be empty, and several objects may have the same. */
  package: string;
  name: string;
  hash: string;
}

/** Something that would make the catalog server refuse the content. */
export interface Problem {
  code: string;
  /** Empty if it belongs to no package. */
  package: string;
  message: string;
  /** The first release of opm that refuses it, if older ones don't. */
  since?: string;
}

/** Input for `opm alpha render-template`. The server ignores it, so none of this is served. */
export interface Template
  extends Pick<Catalog, 'packages' | 'channels' | 'deprecations' | 'customObjects' | 'problems'> {
  schema: string;
  file: string;
  /** Of the bundles. Only a basic template fills these lists. */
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
  /** Those that show in one file or one object. The rest need the whole catalog. */
  problems: Problem[];
  templates?: Template[];
}

export function emptyCatalog(format: Catalog['format']): Catalog {
  return { format, packages: [], channels: [], bundles: [], deprecations: [], problems: [] };
}

/** All that names one package. In an invalid catalog it may be declared twice, or never. */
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

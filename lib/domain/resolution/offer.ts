import type { Traits } from '../catalog/traits.ts';
import type { BundleReading } from '../rights/demands.ts';
import { type UpgradeGraph, v1PackagesOf } from './graph.ts';

/** A ClusterServiceVersion. The version is empty where it isn't known. */
export interface OperatorRelease {
  name: string;
  version: string;
}

/** An operator that OLM can choose: one that is installed, or an entry of a catalog's channel. */
export interface Offer extends OperatorRelease, Traits {
  /** Empty for an installed CSV that doesn't name its package. */
  package: string;
  /** The catalog, as `namespace/name`. Null for an installed operator. */
  catalog: string | null;
  channel: string;
  images?: string[] | undefined;
  /** The bundle's own image, which is empty if it has none. */
  image?: string | undefined;
  /** What a bundle with no image asks of a cluster. */
  inline?: BundleReading | undefined;
  /** The part of an installed CSV that grants rights. */
  manifest?: object | undefined;
}

export function versionLabel({ name, version }: OperatorRelease): string {
  return version || name;
}

/** Finds the catalog's bundle for an installed version, whether or not a channel still offers it. */
export function offerNamed(
  catalog: string,
  graph: UpgradeGraph,
  { package: owner, name, version }: Offer,
): Offer | undefined {
  const bundle = v1PackagesOf(graph)
    .find((one) => one.name === owner)
    ?.bundles.find((one) => one.name === name);
  const { images, inline } = bundle ?? {};
  return bundle && { package: owner, name, version, catalog, channel: '', images, image: images?.[0], inline };
}

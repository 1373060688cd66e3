import type { Traits } from '../catalog/traits.ts';

/** A ClusterServiceVersion. The version is empty where it isn't known. */
export interface OperatorRelease {
  name: string;
  version: string;
}

/** An operator that OLM can choose: one that is installed, or an entry of a catalog's channel. */
export interface Offer extends OperatorRelease, Traits {
  /** Empty for a CSV that doesn't say. */
  package: string;
  /** As `namespace/name`. Null if it is installed. */
  catalog: string | null;
  channel: string;
  images?: string[] | undefined;
}

export function versionLabel({ name, version }: OperatorRelease): string {
  return version || name;
}

/** What the cluster's own objects show of one version of an operator. Times are milliseconds since the epoch. */
export interface VersionRun {
  /** The CSV's or the bundle's name. */
  name: string;
  /** Empty if only the name is known, as for a plan that failed before it made a CSV. */
  version: string;
  /**
   * `installing`: OLM is putting it in place, and it has yet to run. `installed`: it has run, and is the operator's
   * version now. `replaced`: it has run, and its successor is being installed. `waiting`: it is only wanted, as by a plan
   * that awaits approval, an operator that is not upgradeable, or a plan that has failed.
   */
  phase: 'waiting' | 'installing' | 'installed' | 'replaced';
  /** The latest time at which this version can have been put in place. */
  since: number;
  /** If the version before it had set Upgradeable=False, when OLM went on with this one. */
  heldUntil?: number | undefined;
  /** The periods in which the objects show the operator healthy, oldest first. The last ends now if it is healthy now. */
  healthy: { from: number; until: number }[];
  /** The last time that one of its containers crashed, as far as the objects show. A drain is no crash. */
  crashedAt?: number | undefined;
  /** Its last failure: a failed install, a crash loop, or a long outage. `at` is when that ended, or now if it lasts. */
  failure?: { at: number; cause: string } | undefined;
  /** The digest of its bundle image, if its InstallPlan names the image by digest. */
  bundleDigest?: string | undefined;
  /** The CSVs that OLM installed on the way to this one, as far as completed InstallPlans show, oldest first. */
  steps?: string[] | undefined;
  /** The CSV's `spec.replaces`. After an upgrade it is the step before; after a first install it proves nothing. */
  replaces?: string | undefined;
  /** OLM ignores the upgrade graph for this operator, so it came here in one step from the version before. */
  direct?: boolean;
}

/** The latest of some failures. Of two that end together, the later in the list wins. */
export function lastFailure(failures: VersionRun['failure'][]): VersionRun['failure'] {
  return failures
    .filter((one) => one !== undefined)
    .sort((a, b) => a.at - b.at)
    .at(-1);
}

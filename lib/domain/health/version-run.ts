/** What the cluster's own objects show of one version of an operator. Times are milliseconds since the epoch. */
export interface VersionRun {
  /** The CSV's or the bundle's name. */
  name: string;
  /** Empty if only the name is known, for example if the plan failed before it made a CSV. */
  version: string;
  /**
   * A `waiting` version is only wanted. For example, its plan awaits approval or has failed, or the operator is not
   * upgradeable. An `installing` version is being put in place, and has yet to run. An `installed` version has run, and
   * is the operator's present version. A `replaced` version has run, and its successor is being installed.
   */
  phase: 'waiting' | 'installing' | 'installed' | 'replaced';
  /** The latest time at which this version can have been put in place. */
  since: number;
  /** When OLM went on with this version, if the previous version had blocked it with Upgradeable=False. */
  heldUntil?: number | undefined;
  /** The periods in which the objects show the operator healthy, oldest first. The last ends now if it is healthy now. */
  healthy: { from: number; until: number }[];
  /** The last time that one of this version's containers crashed, as far as the objects show. A drain is no crash. */
  crashedAt?: number | undefined;
  /** The last failed install, crash loop or long outage. `at` is when that ended, or now if it is still going on. */
  failure?: { at: number; cause: string } | undefined;
  /** The digest of this version's bundle image, if the InstallPlan names the image by digest. */
  bundleDigest?: string | undefined;
  /** The CSVs that OLM installed on the way to this one, as far as completed InstallPlans show, oldest first. */
  steps?: string[] | undefined;
  /**
   * The CSV's `spec.replaces`. After an upgrade it names the previous version. After a first install, that version
   * never ran here.
   */
  replaces?: string | undefined;
  /**
   * OLM ignores the upgrade graph for this operator, so it reached this version in one step from the previous version.
   */
  direct?: boolean;
}

/** The latest of some failures. Of two that end together, the later in the list wins. */
export function lastFailure(failures: VersionRun['failure'][]): VersionRun['failure'] {
  return failures
    .filter((one) => one !== undefined)
    .sort((a, b) => a.at - b.at)
    .at(-1);
}

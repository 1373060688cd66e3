import * as z from 'zod';

// These schemas describe what a cluster saves about upgrades and about its upstream clusters' evidence.

export const upgradeHop = z.strictObject({
  name: z.string(),
  version: z.string(),
  /** The digest of the bundle image, if the catalog names the image by digest. */
  bundleDigest: z.string().optional(),
});

const upgrade = z.strictObject({
  package: z.string(),
  /** Empty for the default channel. */
  channel: z.string(),
  /** The CSV or bundle that is installed. Null for a first install. */
  from: z.string().nullable(),
  /** What OLM would install, in order. It is never empty. */
  path: z.array(upgradeHop).min(1),
  /**
   * The bundles besides `from` from which every upgrade path leads through the first step. Kept only if `path` has
   * several steps.
   */
  origins: z.array(z.string()).optional(),
  /** Identifies the Subscription or ClusterExtension as it was then. Absent for a dependency that OLM would add. */
  operator: z.string().optional(),
});

/** What a digest would make OLM install on this cluster. This forecast is kept, so that the image is read only once. */
export const upgradeForecast = z.strictObject({
  at: z.iso.datetime(),
  /** Identifies the operators as they were then. The forecast is made again when they change. */
  basis: z.string(),
  /** The forecast also rests on what other catalogs serve, so it is only good for a short time. */
  usesOtherCatalogs: z.boolean(),
  upgrades: z.array(upgrade),
  /** Why the forecast can't be made for some or all operators. Nothing is then known of their upgrades. */
  doubt: z.string().optional(),
});

/** A version that has failed on an upstream cluster, or on a cluster further up the chain. */
export const upstreamFailure = z.strictObject({
  cluster: z.string(),
  package: z.string(),
  bundle: z.string(),
  version: z.string(),
  bundleDigest: z.string().optional(),
  at: z.iso.datetime(),
  cause: z.string(),
});

/** What allowed one upgrade. `untested` means that a person's approval accepted it. */
export const upgradeEvidence = z.strictObject({
  package: z.string(),
  version: z.string(),
  status: z.enum(['proven', 'untested']),
  /** For how long the version had run healthy on each cluster in `after`. */
  ran: z.array(z.strictObject({ cluster: z.string(), healthyMs: z.number() })),
});

export type UpgradeHop = z.infer<typeof upgradeHop>;
export type Upgrade = z.infer<typeof upgrade>;
export type UpgradeForecast = z.infer<typeof upgradeForecast>;
export type UpstreamFailure = z.infer<typeof upstreamFailure>;
export type UpgradeEvidence = z.infer<typeof upgradeEvidence>;

export const MIB = 2 ** 20;

/** Tenants choose the image, so everything that it unpacks to is bounded. */
export const LAYER_LIMITS = {
  layers: 256,
  /** A layer may unpack to `freeBytes`, plus `ratio` times what has been downloaded of it. */
  freeBytes: 256 * MIB,
  ratio: 200,
  layerBytes: 16_384 * MIB,
  /** The decoder holds a whole window in memory. Image builders use 8 MiB. */
  zstdWindowBytes: 32 * MIB,
  /** Counted only below the paths that are asked for. */
  entries: 100_000,
  pathLength: 4096,
  /** The paths of those entries together. */
  allPathsLength: 16 * MIB,
  linkHops: 40,
  /** Names followed in links or looked at for whiteouts. A few bytes of a layer can ask for thousands. */
  steps: 2_000_000,
  /** Each link that leaves the paths read so far costs another download of the image. */
  passes: 4,
} as const;

export function unpackLimitFor(packedBytes: number): number {
  return Math.min(LAYER_LIMITS.freeBytes + LAYER_LIMITS.ratio * packedBytes, LAYER_LIMITS.layerBytes);
}

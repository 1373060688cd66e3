export const MIB = 2 ** 20;

/** Anyone who can write a CatalogSource chooses the image, so everything that an image unpacks to is bounded. */
export const LAYER_LIMITS = {
  layers: 256,
  /** A layer may unpack to `freeBytes`, plus `ratio` times what has been downloaded of it. */
  freeBytes: 256 * MIB,
  ratio: 200,
  layerBytes: 16_384 * MIB,
  /** The decoder holds a whole window in memory. Image builders use 8 MiB. */
  zstdWindowBytes: 32 * MIB,
  /** The number of files and directories. Only those below the requested paths count. */
  entries: 100_000,
  pathLength: 4096,
  /** The total length of those entries' paths. */
  allPathsLength: 16 * MIB,
  linkHops: 40,
  /**
   * The path segments visited while following links and applying whiteouts. A few bytes of a layer can cause thousands
   * of visits.
   */
  steps: 2_000_000,
  /** How often the image may be downloaded. A link that leads outside the paths read so far takes another download. */
  passes: 4,
} as const;

export function unpackLimitFor(packedBytes: number): number {
  return Math.min(LAYER_LIMITS.freeBytes + LAYER_LIMITS.ratio * packedBytes, LAYER_LIMITS.layerBytes);
}

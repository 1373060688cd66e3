import { HOUR, MINUTE, SECOND } from '../../base/time.ts';

/** Whoever creates a catalog chooses its registry, so everything that a registry sends is bounded. */
export const LIMITS = {
  /** The largest manifest. This also limits config blobs and token replies. */
  manifestBytes: 4 * 1024 * 1024,
  indexDepth: 3,
  /** The most manifests that are fetched for one tag, not counting attestations. */
  indexBreadth: 64,
  /** The most signatures that are read for one digest, in each of cosign's two formats. */
  signatures: 16,
  /** The largest signature that is read. */
  signatureBytes: 256 * 1024,
  redirects: 5,
  requestMs: 10 * SECOND,
  /** A layer's download fails after this long without a byte. */
  idleMs: 20 * SECOND,
  /** A layer's download fails after this long in total. This also limits a gate's read of a whole image. */
  readMs: 10 * MINUTE,
  requestsPerHost: 8,
  /** How long the first request to a registry may keep the others waiting. */
  headStartMs: SECOND,
  /** How long a host that has timed out is not asked again. */
  silenceMs: 5 * SECOND,
  retries: 2,
  /** A longer `Retry-After` ends the check instead of holding up the pass. */
  retryWaitMs: 5 * SECOND,
  /** The longest `Retry-After` that later passes honour for one repository. */
  pauseMs: HOUR,
  /** The longest `Retry-After` that later passes honour for a whole host. */
  hostPauseMs: 10 * MINUTE,
  /** A whole host is paused once it has answered 429 for this many repositories, with no success in between. */
  refusedRepositories: 3,
} as const;

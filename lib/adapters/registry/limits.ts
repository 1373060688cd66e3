import { HOUR, MINUTE, SECOND } from '../../base/time.ts';

/** Tenants choose the registry, so everything that it sends is bounded. */
export const LIMITS = {
  /** Also bounds config blobs and token replies. */
  manifestBytes: 4 * 1024 * 1024,
  indexDepth: 3,
  /** Manifests fetched for one tag, attestations aside. */
  indexBreadth: 64,
  /** Signatures read for one digest, in each of cosign's two formats, */
  signatures: 16,
  /** and the size of each. */
  signatureBytes: 256 * 1024,
  redirects: 5,
  requestMs: 10 * SECOND,
  /** A layer fails after this long without a byte, */
  idleMs: 20 * SECOND,
  /** and after this long in all. It also bounds a gate's read of a whole image. */
  readMs: 10 * MINUTE,
  requestsPerHost: 8,
  /** How long the first request to a registry may keep the others waiting. */
  headStartMs: SECOND,
  /** How long a host that has timed out is not asked again. */
  silenceMs: 5 * SECOND,
  retries: 2,
  /** A longer `Retry-After` ends the check instead of holding up the pass. */
  retryWaitMs: 5 * SECOND,
  /** The longest `Retry-After` that later passes honour for its repository, */
  pauseMs: HOUR,
  /** and for the whole host, */
  hostPauseMs: 10 * MINUTE,
  /** once it has refused this many with no success between. */
  refusedRepositories: 3,
} as const;

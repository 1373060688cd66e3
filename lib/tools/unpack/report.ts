import { BUNDLE_LIMITS } from '../../adapters/content/bundle/files.ts';
import { configMapName } from '../../domain/olm/unpack-name.ts';
import type { FetchedBundle } from './fetch.ts';
import type { StoreOutcome } from './store.ts';

export type UnpackOutcome =
  /** The bundle is valid, and no cluster was asked. */
  | 'fits'
  | 'invalid'
  | StoreOutcome
  | 'would-create'
  | 'would-update'
  | 'freed'
  | 'would-free'
  /** OLM still waits or fails, although this Subscription has no bundle left to unpack. */
  | 'waiting'
  | 'not-waiting';

/** An item of `unpack -o json`. The fields about the bundle are null or empty if no bundle was read. */
export interface UnpackReport {
  outcome: UnpackOutcome;
  message: string;
  subscription: string | null;
  image: string | null;
  digest: string | null;
  package: string | null;
  csv: string | null;
  namespace: string | null;
  configMap: string | null;
  bytes: number | null;
  storedBytes: number | null;
  limitBytes: number;
  /** Largest first. */
  files: { name: string; key: string; bytes: number; storedBytes: number }[];
  problems: string[];
  warnings: string[];
}

export function reportOn(
  bundle: FetchedBundle | null,
  place: { namespace?: string | undefined; subscription?: string },
  outcome: UnpackOutcome,
  message: string,
): UnpackReport {
  const packed = bundle?.packed;
  const files = (packed?.files ?? [])
    .map(({ name, key, content, value }) => ({ name, key, bytes: content.length, storedBytes: value.length }))
    .sort((a, b) => b.storedBytes - a.storedBytes);
  return {
    outcome,
    message,
    subscription: place.subscription ?? null,
    image: bundle?.image ?? null,
    digest: bundle?.digest ?? null,
    package: packed?.package ?? null,
    csv: packed?.csv ?? null,
    namespace: place.namespace ?? null,
    configMap: bundle?.digest ? configMapName(bundle.image) : null,
    bytes: packed ? files.reduce((sum, { bytes }) => sum + bytes, 0) : null,
    storedBytes: packed?.storedBytes ?? null,
    limitBytes: BUNDLE_LIMITS.storedBytes,
    files,
    problems: packed?.problems ?? [],
    warnings: packed?.warnings ?? [],
  };
}

export const INVALID = "OLM can't use this bundle, so nothing was written.";

import { isDeepStrictEqual } from 'node:util';
import { withoutUndefined } from '../../base/json.ts';
import { timestamp } from '../../base/time.ts';
import type { ImageContent } from '../image/content.ts';
import type { DigestRecord } from './state.ts';

// Reads and changes the state's table of digests. backoff.ts and attempts.ts do the same for failures and attempts.

export type Sighting = { digest: string } & NonNullable<DigestRecord['seen']>;

/** Changes one record, and adds it if there is none. A field that is set to undefined is removed. */
export function withDigest(digests: DigestRecord[], digest: string, change: Partial<DigestRecord>): DigestRecord[] {
  const index = digests.findIndex((one) => one.digest === digest);
  const changed = withoutUndefined({ digest, ...digests[index], ...change });
  return index < 0 ? [...digests, changed] : digests.with(index, changed);
}

/** What each digest contains, oldest first. */
export function contentsOf(digests: DigestRecord[]): ImageContent[] {
  return digests.flatMap(({ digest, images, partial }) =>
    images ? { digest, images, ...(partial && { partial }) } : [],
  );
}

export function withContents(digests: DigestRecord[], learnt: ImageContent[]): DigestRecord[] {
  return learnt.reduce((all, { digest, images, partial }) => withDigest(all, digest, { images, partial }), digests);
}

/**
 * Lists the digests that a locked catalog has seen, in the order in which the tag had them, starting with the one that
 * serves.
 */
export function sightingsOf(digests: DigestRecord[]): Sighting[] {
  return digests.flatMap(({ digest, seen }) => (seen ? { digest, ...seen } : []));
}

/** Replaces the list that `sightingsOf` returns. */
export function withSightings(digests: DigestRecord[], sightings: Sighting[]): DigestRecord[] {
  if (isDeepStrictEqual(sightings, sightingsOf(digests))) return digests;
  const records = new Map(digests.map(({ seen: _, ...record }): [string, DigestRecord] => [record.digest, record]));
  for (const { digest, ...seen } of sightings) {
    const record = records.get(digest) ?? { digest };
    // The table's order is the order of the sightings, so each one moves to the end.
    records.delete(digest);
    records.set(digest, { ...record, seen });
  }
  return [...records.values()];
}

export function withWithdrawn(digests: DigestRecord[], withdrawn: Sighting[], now: number): DigestRecord[] {
  const change = { seen: undefined, withdrawnAt: timestamp(now) };
  return withdrawn.reduce((all, { digest }) => withDigest(all, digest, change), digests);
}

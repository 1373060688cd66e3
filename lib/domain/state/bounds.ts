import { withoutUndefined } from '../../base/json.ts';
import { oneLine } from '../../base/text.ts';
import { HOUR } from '../../base/time.ts';
import { imagesNamed } from '../image/content.ts';
import { contentsOf } from './digests.ts';
import type { CatalogState, DigestRecord } from './state.ts';

export const CONTENTS_KEPT = 20;
const FAILURES_KEPT = 20;
const ROLLBACKS_KEPT = 200;
const WITHDRAWN_KEPT = 200;
const FORECASTS_KEPT = 45;
const SIGNATURE_ANSWERS_KEPT = 40;
/**
 * The most digests that are remembered as having served. This is high because a soak can end only for a digest that is
 * still listed.
 */
const RELEASES_KEPT = 1000;
const RELEASES_KEPT_FOR = 60 * 24 * HOUR;
const OLD_RELEASES_KEPT = 100;

/**
 * Drops the oldest facts of each kind from the table of digests. `inUse` lists the digests and imageIDs whose content
 * must stay known.
 */
export function pruned(digests: DigestRecord[], inUse: string[]): DigestRecord[] {
  const oldest = (kept: number, has: (record: DigestRecord) => unknown): Set<DigestRecord> =>
    new Set(digests.filter(has).slice(0, -kept));
  // Rollbacks have their own limit, so that many failed candidates can't push one out and let its content serve again.
  const oldRollbacks = oldest(ROLLBACKS_KEPT, ({ failed }) => failed?.code === 'rolled-back');
  const oldFailures = oldest(FAILURES_KEPT, ({ failed }) => failed && failed.code !== 'rolled-back');
  const oldWithdrawals = oldest(WITHDRAWN_KEPT, ({ withdrawnAt, served }) => withdrawnAt && !served);
  const newestFirst = (timeOf: (record: DigestRecord) => string | undefined): [DigestRecord, number][] =>
    digests
      .flatMap((record): [DigestRecord, number][] =>
        timeOf(record) ? [[record, Date.parse(timeOf(record) ?? '')]] : [],
      )
      .sort(([, a], [, b]) => b - a);
  const forecasts = new Set(
    newestFirst(({ forecast }) => forecast?.at)
      .slice(0, FORECASTS_KEPT)
      .map(([record]) => record),
  );
  const releases = new Set(
    newestFirst(({ served }) => served?.at)
      .filter(([, at], index, [latest]) => index < OLD_RELEASES_KEPT || (latest?.[1] ?? 0) - at < RELEASES_KEPT_FOR)
      .slice(0, RELEASES_KEPT)
      .map(([record]) => record),
  );
  const answered = new Set(
    newestFirst(({ verified, unverifiedSince }) => unverifiedSince ?? verified?.at)
      .slice(0, SIGNATURE_ANSWERS_KEPT)
      .map(([record]) => record),
  );
  const contents = contentsOf(digests);
  const needed = new Set(
    inUse.map((digest) => contents.findLast((content) => imagesNamed(content, digest, null).length > 0)?.digest),
  );
  let excess = digests.filter(({ images, failed }) => images && !failed).length - CONTENTS_KEPT;

  return digests.flatMap((record) => {
    const { images, partial, pulledAs, failed, withdrawnAt, served, forecast, verified, unverifiedSince, ...rest } =
      record;
    const keepsFailure = failed && !oldRollbacks.has(record) && !oldFailures.has(record);
    // A failure needs its images, to recognise the same content under another digest.
    const keepsImages = images && (keepsFailure || needed.has(record.digest) || (!failed && excess-- <= 0));
    // Keep the verification of each digest that is listed as having served, so that the catalog can go back to that
    // digest.
    const keepsAnswer = answered.has(record) || releases.has(record) || inUse.includes(record.digest);
    const kept: DigestRecord = {
      ...rest,
      ...(keepsImages && { images, partial, pulledAs }),
      ...(keepsFailure && { failed }),
      ...(served && (releases.has(record) || inUse.includes(record.digest)) && { served }),
      ...(keepsAnswer && withoutUndefined({ verified, unverifiedSince })),
      ...(forecasts.has(record) && { forecast }),
      ...(withdrawnAt && !oldWithdrawals.has(record) && { withdrawnAt }),
    };
    return Object.keys(kept).length > 1 ? kept : [];
  });
}

/**
 * The size limit for a catalog's state. A ConfigMap holds 1 MiB. State that doesn't fit can't be saved, and back-offs
 * would be lost.
 */
export const STATE_BYTES = 768 * 1024;
const TEXT_KEPT = 1500;
const TEXT_FIELDS = ['message', 'lastError', 'summary', 'cause'];

const sizeOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

/**
 * Returns the state as it will be stored, within the size limit. If the state is too large, long messages are cut
 * first. Then events, forecasts and lists of images are dropped, starting with the largest and oldest. Failures are
 * always kept.
 */
export function asStored(whole: CatalogState): CatalogState {
  const text = JSON.stringify(whole);
  if (Buffer.byteLength(text) <= STATE_BYTES) return JSON.parse(text);
  const state: CatalogState = JSON.parse(text, (key, value) =>
    typeof value === 'string' && TEXT_FIELDS.includes(key) ? oneLine(value, TEXT_KEPT) : value,
  );
  const spare = [
    ...state.events,
    ...state.digests.flatMap(({ images, forecast }) => [images, forecast].filter(Boolean)),
  ];
  const sizes = new Map<unknown, number>(spare.map((item) => [item, sizeOf(item)]));
  const dropped = new Set<unknown>();
  let excess = sizeOf(state) - STATE_BYTES;
  for (let large = STATE_BYTES; excess > 0 && large >= 1; large /= 2) {
    for (const [item, size] of sizes) {
      if (excess <= 0 || size < large || dropped.has(item)) continue;
      dropped.add(item);
      excess -= size;
    }
  }
  return {
    ...state,
    events: state.events.filter((event) => !dropped.has(event)),
    digests: state.digests.flatMap((record) => {
      const { images, partial, forecast, ...rest } = record;
      const kept = withoutUndefined({
        ...rest,
        ...(!dropped.has(images) && { images, partial }),
        ...(!dropped.has(forecast) && { forecast }),
      });
      return Object.keys(kept).length > 1 ? kept : [];
    }),
  };
}

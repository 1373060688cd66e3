import { HOUR, MINUTE, timestamp } from '../../base/time.ts';
import type { FailureCause } from '../cause.ts';
import type { Comparison, Judgement } from '../drift/verdict.ts';
import { configsOf, imagesFor, targetOf } from '../image/content.ts';
import { contentsOf, withDigest } from './digests.ts';
import type { Backoff, DigestRecord } from './state.ts';

const FIRST_DELAY = 5 * MINUTE;
const LONGEST_DELAY = 4 * HOUR;
const PULLS_KEPT = 5;

/** One attempt to roll to one image. */
export interface Attempt {
  digest: string;
  content: string;
  attempt: number;
}

export type FailedAttempt = Attempt & FailureCause;

/**
 * The names by which to look up an image. Give all that are known, because callers with different rights have different
 * ids for the same content.
 */
export interface ImageNames {
  digest?: string | null | undefined;
  content?: string | null | undefined;
  configs?: string[] | undefined;
}

export function namesIn({ target, targetConfigs }: Comparison): ImageNames {
  return { content: target, configs: targetConfigs };
}

/** Finds the record of this image's last failure, under any digest. A rollback takes priority over other failures. */
export function failedRecordOf(digests: DigestRecord[], image: ImageNames): DigestRecord | undefined {
  const matches = digests.filter((record) => isFailureOf(record, image));
  return matches.find(({ failed }) => failed?.code === 'rolled-back') ?? matches.at(-1);
}

export function backoffFor(digests: DigestRecord[], image: ImageNames): Backoff | undefined {
  return failedRecordOf(digests, image)?.failed;
}

function isFailureOf({ digest, images = [], failed }: DigestRecord, image: ImageNames): boolean {
  if (!failed) return false;
  if (digest === image.digest || failed.content === image.content) return true;
  // A caller that can't read nodes doesn't know which platform's config failed, so the configs of all platforms count.
  const all = configsOf(images);
  const failing = all.length === 0 || all.includes(failed.content) ? [failed.content] : all;
  const configs = image.configs ?? [];
  const shared = failing.filter((config) => configs.includes(config)).length;
  // For content that was rolled back, one shared config is enough to match, because serving it again would be an
  // outage.
  return shared > 0 && (failed.code === 'rolled-back' || shared === Math.min(failing.length, configs.length));
}

/**
 * Records a failure and starts its back-off. The attempt's number ensures that a failure which several pollers see
 * counts once.
 */
export function withFailure(
  digests: DigestRecord[],
  { digest, content, attempt, code, cause, nextStep }: FailedAttempt,
  now: number,
  approval?: string,
): DigestRecord[] {
  const last = backoffFor(digests, { digest, content });
  if (last && last.count >= attempt) return digests;
  const retryAt = timestamp(now + Math.min(FIRST_DELAY * 2 ** (attempt - 1), LONGEST_DELAY));
  // Content that was rolled back keeps the code `rolled-back`, even if an approved retry fails in another way.
  const kept = last?.code === 'rolled-back' ? last.code : code;
  const failed = { code: kept, cause, nextStep, content, count: attempt, retryAt, approval };
  return withDigest(withoutFailure(digests, [content]), digest, { failed });
}

/** Forgets the failures of content that has now been seen to serve. */
export function withoutFailure(digests: DigestRecord[], contents: (string | null)[]): DigestRecord[] {
  return digests.map(({ failed, ...record }) =>
    failed && !contents.includes(failed.content) ? { ...record, failed } : record,
  );
}

/**
 * Whether failed content must still wait. Rolled-back content is never retried automatically, because each retry would
 * be an outage.
 */
export function isBackingOff({ code, retryAt }: Backoff, now: number): boolean {
  return code === 'rolled-back' || Date.parse(retryAt) > now;
}

/** Notes the imageID that a fresh pull of the digest gave. */
export function withPull(digests: DigestRecord[], digest: string, imageID: string): DigestRecord[] {
  const earlier = digests.find((one) => one.digest === digest)?.pulledAs ?? [];
  return withDigest(digests, digest, { pulledAs: [...new Set([...earlier, imageID])].slice(-PULLS_KEPT) });
}

/** Refines a judgement's reason with what earlier candidates pulled. */
export function inLightOfAttempts(judgement: Judgement, digests: DigestRecord[]): Judgement {
  const { target, runningDigest, platform } = judgement.comparison;
  if (judgement.verdict === 'unverified') {
    const pulled = contentsOf(digests.filter(({ pulledAs }) => pulledAs?.includes(runningDigest)));
    if (pulled.some((content) => targetOf(imagesFor(content, platform)) === target))
      return { ...judgement, reason: 'node-agrees' };
  }
  if (judgement.verdict === 'drifted' && backoffFor(digests, namesIn(judgement.comparison))?.code === 'node-behind')
    return { ...judgement, reason: 'node-behind' };
  return judgement;
}

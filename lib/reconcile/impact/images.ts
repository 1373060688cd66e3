import pLimit from 'p-limit';
import { asPollerError, hasCode } from '../../base/errors.ts';
import { firstFew } from '../../base/lists.ts';
import { counted, oneLine } from '../../base/text.ts';
import { formatDuration, SECOND } from '../../base/time.ts';
import { parseReference, type Reference, withoutUserInfo } from '../../domain/image/reference.ts';
import type { BundleReading } from '../../domain/rights/demands.ts';

interface FoundImage {
  unmirrored?: boolean | undefined;
  /** Reads the image as an operator bundle. */
  readBundle(): Promise<BundleReading>;
}

export type ImageAnswers = Map<string, FoundImage | { why: string; missing?: boolean }>;

/** Fails with `not-found` only if every host that the node would ask says so. */
export type FindImage = (image: Reference, catalog: string) => Promise<FoundImage>;

const AT_ONCE = 8;
/**
 * The time limit for all the images together. On a disconnected site the source registries never answer, and a pass
 * must not wait for each in turn.
 */
const PATIENCE = 20 * SECOND;

/**
 * Checks that each image exists. `images` maps an image to the catalog that names it. Only a definite "not found" makes
 * an image missing. Any other failure becomes a note.
 */
export async function checkImages(
  images: Map<string, string>,
  find: FindImage,
): Promise<{ missing: Set<string>; notes: string[]; answers: ImageAnswers; complete: boolean }> {
  const answers: ImageAnswers = new Map();
  const limit = pLimit(AT_ONCE);
  const ask = async ([image, catalog]: [string, string]): Promise<void> => {
    try {
      answers.set(image, await find(parseReference(image), catalog));
    } catch (error) {
      answers.set(image, { why: asPollerError(error).message, missing: hasCode(error, 'not-found') });
    }
  };
  let timer: NodeJS.Timeout | undefined;
  await new Promise((resolve) => {
    timer = setTimeout(resolve, PATIENCE);
    Promise.all([...images].map((entry) => limit(ask, entry))).then(resolve);
  });
  clearTimeout(timer);
  limit.clearQueue();

  const late = { why: `No answer came within ${formatDuration(PATIENCE)}.` };
  const all: ImageAnswers = new Map([...images.keys()].map((image) => [image, answers.get(image) ?? late]));
  const unmirrored = [...all].flatMap(([image, answer]) => ('readBundle' in answer && answer.unmirrored ? image : []));
  const failed = [...all].flatMap(([image, answer]) => ('why' in answer ? { image, ...answer } : []));
  const unchecked = failed
    .filter(({ missing }) => !missing)
    .map(({ image, why }) => `${withoutUserInfo(image)}: ${why}`);
  const notes = [
    unchecked.length > 0 &&
      `${counted(unchecked.length, 'image', 'images')} could not be checked, such as ${oneLine(unchecked[0] ?? '', 600)}`,
    unmirrored.length > 0 &&
      `No mirror gave ${firstFew(unmirrored, 3)}, so a node that can't reach the source will fail to pull.`,
  ];
  return {
    missing: new Set(failed.filter(({ missing }) => missing).map(({ image }) => image)),
    answers: all,
    complete: unchecked.length === 0,
    notes: notes.filter((note) => note !== false),
  };
}

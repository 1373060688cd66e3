import { PollerError } from '../../../base/errors.ts';
import { firstFew, groupsOf } from '../../../base/lists.ts';
import { counted, oneLine, quoted } from '../../../base/text.ts';
import { isDigest } from '../../../domain/image/digest.ts';
import type { ImagePath } from './source.ts';

export interface ListedImage {
  digest: string;
  /** The image's tags or whole references, with the most complete name first. */
  names: string[];
}

/**
 * Returns the images that `wanted` names. `wanted` may be a tag alone, or a reference without the registry that Docker
 * and Podman put in front.
 */
export function imagesMatching<T extends ListedImage>(images: T[], wanted: string | undefined): T[] {
  if (wanted === undefined) return images;
  const exact = images.filter(({ digest, names }) => digest === wanted || names.includes(wanted));
  if (exact.length > 0) return exact;
  return images.filter(({ names }) => names.some((name) => name.endsWith(`:${wanted}`) || name.endsWith(`/${wanted}`)));
}

/**
 * Returns the one image that is meant, or throws with a list of choices. It never guesses, because a layout that was
 * copied to twice holds both the old and the new image.
 */
export function onlyImage<T extends ListedImage>(images: T[], { path, wanted }: ImagePath): T {
  const matches = imagesMatching(images, wanted);
  const [first] = matches;
  if (first && matches.every(({ digest }) => digest === first.digest)) return first;
  if (images.length === 0) throw new PollerError('not-found', `${quoted(path)} lists no image. Copy one into it.`);

  const shared = new Set(groupsOf(images, ({ names }) => `${names[0]}`).flatMap((same) => same[1]?.names[0] ?? []));
  const choices = (first ? matches : images).map(({ digest, names: [name] }) =>
    oneLine(name && !shared.has(name) ? `${path}:${name}` : `${path}@${digest}`, 400),
  );
  const named = wanted === undefined ? '' : ` ${isDigest(wanted) ? wanted : `named ${quoted(wanted)}`}`;
  const held = first ? counted(matches.length, 'image', 'images') : 'no image';
  throw new PollerError(
    first ? 'usage' : 'not-found',
    `${quoted(path)} holds ${held}${named}. Name one of these: ${firstFew(choices, 10)}`,
  );
}

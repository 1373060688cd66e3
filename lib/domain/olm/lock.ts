import { messageOf, PollerError } from '../../base/errors.ts';
import { readJson } from '../../base/json.ts';
import { parseReference, type Reference, referenceOf, repositoryName } from '../image/reference.ts';
import { type AnyCatalog, imageField, imageOf } from './catalog.ts';
import { quotedCatalogCommand } from './catalog-command.ts';
import { imageManagerOf, ownerOf } from './owners.ts';
import { PINNED, readSaved, savedPin } from './pin.ts';
import { imageAt } from './spec-change.ts';

export const FOLLOW = 'catalog-poller/follow';

/** A catalog whose spec names a digest, and whose annotation names the tag to follow. */
export interface Lock {
  follow: Reference;
  digest: string;
  /**
   * Returns the image for a digest. The repository is written as in the spec, because a node may resolve a short name
   * in its own way.
   */
  imageAt(digest: string): string;
  /** The pin, which stays in force until `unpin`, even if something has changed the spec since. */
  pin: { digest: string; by: string | null; reason: string | null } | null;
  /** A sentence that names a controller which would undo every roll at once. Null if there is none. */
  obstacle: string | null;
}

/**
 * Returns null if the catalog is not locked. Throws if its annotations can't be read, because we don't guess what they
 * mean.
 */
export function lockOf(catalog: AnyCatalog): Lock | null {
  const text = catalog.metadata.annotations[FOLLOW]?.trim();
  if (text === undefined) return null;
  const image = imageOf(catalog);
  const current = referenceOf(image ?? '');
  if (!image || !current) return null;
  const follow = readFollow(text, current, imageField(catalog.metadata));
  if (!current.digest) return null;
  const pin = readSaved(catalog, PINNED, savedPin);
  const pinned = referenceOf(pin?.pinned ?? '')?.digest;
  const owner = ownerOf(catalog, 'image');
  return {
    follow,
    digest: current.digest,
    imageAt: (digest) => imageAt(image, digest),
    pin: pinned ? { digest: pinned, by: pin?.by ?? null, reason: pin?.reason ?? null } : null,
    // A GitOps tool is no obstacle, because the follow annotation shows that the catalog's owner agrees to the lock.
    obstacle: owner && !owner.gitOps ? owner.reason : null,
  };
}

/** Parses the follow annotation, which holds either a whole image reference or only a tag. */
function readFollow(text: string, current: Reference, field: string): Reference {
  const repository = repositoryName(current);
  const refuse = (why: string): PollerError =>
    new PollerError('invalid-annotation', `Correct the annotation ${FOLLOW}: ${why}`);
  let follow: Reference;
  try {
    follow = parseReference(/^\w[\w.-]*$/.test(text) ? `${repository}:${text}` : text);
  } catch (error) {
    throw refuse(messageOf(error));
  }
  if (follow.digest) throw refuse(`it names a digest. Write the tag to follow, as in ${repository}:latest.`);
  if (repositoryName(follow) === repository) return follow;
  throw refuse(`it names another repository, ${repositoryName(follow)}, than ${field}. Write a tag of ${repository}.`);
}

export function readLock(catalog: AnyCatalog): { lock: Lock | null; problem: string | null } {
  try {
    return { lock: lockOf(catalog), problem: null };
  } catch (error) {
    return { lock: null, problem: messageOf(error) };
  }
}

/**
 * Reads the lock and the pin for a catalog's view. If the catalog has the follow annotation but is not locked,
 * `unlocked` is a clause that says why.
 */
export function lockAndPinOf(catalog: AnyCatalog): {
  lock: Lock | null;
  pin: { by?: string | null; reason?: string | null } | undefined;
  unlocked(cluster: string | undefined): string | null;
} {
  const { annotations } = catalog.metadata;
  const { lock, problem } = readLock(catalog);
  const pin = readJson(savedPin, annotations[PINNED] ?? '');
  const manager = imageManagerOf(catalog);
  const why = `${imageField(catalog.metadata)} names no digest${manager ? ` (${manager} wrote it)` : ''}`;
  const owner = ownerOf(catalog, 'image');
  const wayOut = (cluster: string | undefined): string =>
    owner?.gitOps === false || imageOf(catalog) === null
      ? "This catalog can't be locked, so remove that annotation"
      : `Write a digest there${owner ? ', in Git' : `, or run ${quotedCatalogCommand('lock', catalog.metadata, cluster)}`}`;
  return {
    lock,
    pin: lock?.pin ?? (pin && pin.pinned === imageOf(catalog) ? pin : undefined),
    unlocked: (cluster) =>
      FOLLOW in annotations && !lock && !problem
        ? `the catalog has ${FOLLOW} but is not locked, because ${why}. ${wayOut(cluster)}`
        : null,
  };
}

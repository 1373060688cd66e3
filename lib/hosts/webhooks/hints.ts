import { formatHint, type Hint } from '../../domain/image/hint.ts';
import { referenceOf } from '../../domain/image/reference.ts';

export const MAX_HINTS = 100;
/**
 * This is longer than any valid name and tag together. Longer text is dropped before any regular expression runs on it.
 */
const LONGEST_REFERENCE = 400;
const STAND_IN_HOST = 'host.invalid';

/**
 * Validates, normalises and deduplicates hints, and limits their number, because they go into logs and queue messages.
 */
export function cleanHints(pushes: Hint[]): Hint[] {
  const hints = distinct(pushes.flatMap(normalise));
  if (hints.length <= MAX_HINTS) return hints;
  // There are too many, so widen each hint to "any tag", which loses no push. If there are still too many, keep the
  // last repositories, and leave the rest to the scheduled checks.
  return distinct(hints.map((hint) => ({ ...hint, tag: null }))).slice(-MAX_HINTS);
}

/** Splits `host/path` at the first slash. Unlike in an image reference, the host needs no dot. */
export function splitHost(name: string): Pick<Hint, 'registry' | 'repository'> {
  const bare = name.replace(/^https?:\/\//, '');
  const slash = bare.indexOf('/');
  return { registry: slash < 0 ? null : bare.slice(0, slash), repository: bare.slice(slash + 1) };
}

/**
 * Returns the hint for a full image reference. The list is empty if the reference has a digest but no tag, and the
 * result is undefined if the text is not a reference.
 */
export function referenceHints(text: string): Hint[] | undefined {
  const at = text.lastIndexOf('@');
  // The digest is never used, so a malformed one is no reason to refuse.
  const named = at > text.lastIndexOf('/') ? text.slice(0, at) : text;
  const reference = referenceOf(named);
  if (!reference) return undefined;
  const { registry, repository, tag } = reference;
  return named === text || named.endsWith(`:${tag}`) ? [{ registry, repository, tag }] : [];
}

function normalise({ registry, repository, tag }: Hint): Hint[] {
  if (repository.length > LONGEST_REFERENCE) return [];
  const path = repository.toLowerCase();
  // A tag or host with a stray separator could otherwise parse as part of another name.
  if (/[:@]/.test(path) || (tag !== null && /^$|[:@/]/.test(tag))) return [];
  const rest = tag === null ? path : `${path}:${tag}`;
  if (registry && registry.length <= LONGEST_REFERENCE && !/[@/]/.test(registry)) {
    const host = registry.toLowerCase();
    const hosted = host === 'localhost' || /[.:]/.test(host) ? referenceOf(`${host}/${rest}`) : undefined;
    if (hosted) return [{ registry: hosted.registry, repository: hosted.repository, tag }];
  }
  // Keep the hint even if its host is invalid, because hosts are not compared.
  return referenceOf(`${STAND_IN_HOST}/${rest}`) ? [{ registry: null, repository: path, tag }] : [];
}

function distinct(hints: Hint[]): Hint[] {
  return [...new Map(hints.map((hint) => [formatHint(hint), hint])).values()];
}

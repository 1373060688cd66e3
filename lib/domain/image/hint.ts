import type { Reference } from './reference.ts';

/**
 * The image that a push hook says has changed. A hint only chooses which catalogs to check, and the registry is still
 * asked.
 */
export interface Hint {
  /** Null if the hook's sender doesn't say which host the image is pulled from. */
  registry: string | null;
  repository: string;
  /** The tag that was pushed. Null matches any tag. */
  tag: string | null;
}

export function formatHint({ registry, repository, tag }: Hint): string {
  return `${registry ? `${registry}/` : ''}${repository}${tag ? `:${tag}` : ''}`;
}

/**
 * Whether a push may concern this image. Hosts are not compared, because one registry often has different names for
 * pushing and pulling, and a needless check costs only a HEAD request. If the hint has no host, the image's path may
 * also have a prefix that the sender doesn't know.
 */
export function hintMatches(hint: Hint, reference: Reference): boolean {
  if (hint.tag !== null && hint.tag !== reference.tag) return false;
  if (hint.repository === reference.repository) return true;
  return hint.registry === null && reference.repository.endsWith(`/${hint.repository}`);
}

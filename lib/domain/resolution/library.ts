import { Undecided } from './effort.ts';
import type { Offers } from './offers.ts';

/** Thrown when a forecast needs a catalog that is not read yet. The caller reads that catalog and starts again. */
export class Unread extends Error {
  readonly catalog: string;

  constructor(catalog: string) {
    super(`${catalog} is not read yet`);
    this.catalog = catalog;
  }
}

/**
 * The catalogs that have been asked for so far, by `namespace/name`. Each has its content, or the reason why it can't
 * be read.
 */
export type Library = Map<string, Offers | { unreadable: string }>;

export function open(library: Library, catalog: string): Offers {
  const found = library.get(catalog);
  if (!found) throw new Unread(catalog);
  if ('unreadable' in found) throw new Undecided(`it depends on catalog ${catalog}, and ${found.unreadable}`);
  return found;
}

export function isOpen(library: Library, catalog: string): boolean {
  const found = library.get(catalog);
  return found !== undefined && !('unreadable' in found);
}

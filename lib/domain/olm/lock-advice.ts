import type { Strategy } from '../policy/settings.ts';
import { type AnyCatalog, imageField, imageOf } from './catalog.ts';
import { quotedCatalogCommand } from './catalog-command.ts';
import { FOLLOW } from './lock.ts';
import { ownerOf } from './owners.ts';

export interface LockContext {
  /** The name that `--cluster` needs, if the command has to name one. */
  cluster?: string | undefined;
  /** The strategy in force, if the caller knows it. */
  strategy?: Strategy | undefined;
}

/**
 * Returns an instruction for locking the catalog, as a clause. Returns null if the catalog can't be locked, in which
 * case no message should suggest locking it.
 */
export function lockAdvice(catalog: AnyCatalog, { cluster, strategy = 'surge' }: LockContext = {}): string | null {
  const { metadata } = catalog;
  const owner = ownerOf(catalog, 'image');
  if (imageOf(catalog) === null || owner?.gitOps === false) return null;
  const first = strategy === 'surge' ? '' : "set the catalog's strategy to surge and ";
  if (owner)
    return `${first}lock the catalog in Git, because ${owner.tool} manages it (a digest in ${imageField(metadata)}, and the tag in the annotation ${FOLLOW})`;
  return `${first}run ${quotedCatalogCommand('lock', metadata, cluster)}`;
}

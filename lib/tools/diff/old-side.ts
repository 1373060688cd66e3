import type { StateStore } from '../../adapters/kube/state-store.ts';
import { TagComparison } from '../../adapters/registry/compare.ts';
import type { Found } from '../../adapters/registry/image-sources.ts';
import { asPollerError } from '../../base/errors.ts';
import type { Catalog } from '../../domain/catalog/model.ts';
import { parseImageID } from '../../domain/image/digest.ts';
import { type AnyCatalog, identityOf, isClusterCatalog } from '../../domain/olm/catalog.ts';
import { contentsOf } from '../../domain/state/digests.ts';
import { catalogIn } from '../../reconcile/content/read-image.ts';
import { type CatalogReader, onHostOf } from '../../reconcile/content/reader.ts';
import type { Serving } from '../../reconcile/content/serving.ts';

/**
 * The content that a catalog serves now, or a clause that says why it can't be read. `drifted` is true if the running
 * image is known to differ from the one that `find` returned.
 */
export type OldSide = { catalog: Catalog } | { catalog: null; why: string; drifted: boolean };

/** The old side of a diff, or why there is none. `find` looks up an image of the same repository. Never throws. */
export async function oldSideOf(
  catalog: AnyCatalog,
  { imageID, node, catalogDir }: Serving,
  { reader, states }: { reader: CatalogReader; states: StateStore },
  find: () => Promise<Found>,
): Promise<OldSide> {
  let drifted = false;
  const unread = (why: string): OldSide => ({ catalog: null, why, drifted });
  const id = parseImageID(imageID ?? '');
  const puller = isClusterCatalog(catalog) ? 'catalogd has not' : 'no pod of this catalog has';
  if (!id) return unread(`${puller} pulled an image yet`);
  try {
    const found = await find();
    // The state only helps to find the running image, so a user who can't read it does without.
    const stored = await states.get(identityOf(catalog)).catch(() => null);
    const digests = stored?.state?.digests ?? [];
    const tag = new TagComparison(found.lookup, digests, found.digest);
    const { verdict, comparison } = await tag.of(id, async () => node);
    drifted = verdict === 'drifted';
    const part = { platform: node.platform, catalogDir, whole: true };
    const pulled = {
      id,
      find: onHostOf(found),
      configs: comparison.runningConfigs,
      seen: [...tag.learnt, ...contentsOf(digests)],
    };
    const content = await (verdict === 'in-sync'
      ? reader.read('before', found, part)
      : reader.readPulled('before', pulled, part));
    if (content) return { catalog: catalogIn(content) };
    const { name } = found.lookup.repository;
    return unread(`the running image ${id.digest} is gone from ${name}, or was never there by that digest`);
  } catch (error) {
    return unread(`the running image could not be read: ${asPollerError(error).message.replace(/\.$/, '')}`);
  }
}

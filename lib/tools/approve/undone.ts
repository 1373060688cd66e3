import { readView } from '../../adapters/kube/catalogs.ts';
import { configsOf } from '../../domain/image/content.ts';
import { type AnyCatalog, isClusterCatalog } from '../../domain/olm/catalog.ts';
import { pullSecretsOf } from '../../domain/olm/catalog-pods.ts';
import type { Lock } from '../../domain/olm/lock.ts';
import { backoffFor } from '../../domain/state/backoff.ts';
import { readPolicy } from '../../reconcile/catalog-state.ts';
import type { ApprovalSite } from './digest.ts';

/**
 * What the catalog does after the approved digest has served. `undone` means that the poller rolls back to the tag's
 * digest without asking anyone. The other values name what the next roll waits for.
 */
export type Sequel = 'undone' | 'approval' | 'upstream' | 'delay' | 'push';

/**
 * Predicts what follows a plain approval. Returns null if there is nothing to predict, because the approved digest is the
 * tag's or the poller won't roll to it. The answer only decides a message, so anything that can't be read is assumed not
 * to prevent the roll back to the tag.
 */
export async function sequelOfApproval(
  site: ApprovalSite,
  catalog: AnyCatalog,
  lock: Lock,
  { digest, tagDigest }: { digest: string; tagDigest: string | null },
): Promise<Sequel | null> {
  if (lock.pin || digest === tagDigest) return null;
  const { state, of: policyOf } = await readPolicy(site, catalog, 0);
  const { mode, gate, rollAfterMs, after } = policyOf(catalog);
  if (mode !== 'roll') return null;
  if (gate === 'manual') return 'approval';
  // Under a delay or `after`, the approved digest counts as the newest until the tag moves.
  if (after) return 'upstream';
  if (rollAfterMs > 0) return 'delay';
  if (!tagDigest) return 'undone';

  const view = await readView(site.api, catalog).catch(() => null);
  const secrets = view?.secrets ?? (isClusterCatalog(catalog) ? { namespace: '', names: [] } : pullSecretsOf(catalog));
  const configsAt = async (wanted: string): Promise<string[]> => {
    const content = await site.sources
      .find({ ...lock.follow, tag: null, digest: wanted }, secrets)
      .then(({ lookup }) => lookup.content({ digest: wanted, bare: false }))
      .catch(() => null);
    return configsOf(content?.images ?? []);
  };
  const [approved, tagged] = await Promise.all([configsAt(digest), configsAt(tagDigest)]);
  const sameContent = tagged.length > 0 && tagged.join() === approved.join();
  const rolledBack = backoffFor(state?.digests ?? [], { digest: tagDigest, configs: tagged })?.code === 'rolled-back';
  return sameContent || rolledBack ? 'push' : 'undone';
}

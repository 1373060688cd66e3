import { readView } from '../../adapters/kube/catalogs.ts';
import { configsOf } from '../../domain/image/content.ts';
import { type AnyCatalog, isClusterCatalog } from '../../domain/olm/catalog.ts';
import { pullSecretsOf } from '../../domain/olm/catalog-pods.ts';
import type { Lock } from '../../domain/olm/lock.ts';
import { backoffFor } from '../../domain/state/backoff.ts';
import { readPolicy } from '../../reconcile/catalog-state.ts';
import type { ApprovalSite } from './digest.ts';

/**
 * Whether the poller would roll from the approved digest back to the tag's digest without asking anyone. The answer
 * only decides a warning, so anything that can't be read is assumed not to prevent that roll.
 */
export async function tagWillUndo(
  site: ApprovalSite,
  catalog: AnyCatalog,
  lock: Lock,
  { digest, tagDigest }: { digest: string; tagDigest: string | null },
): Promise<boolean> {
  if (lock.pin || digest === tagDigest) return false;
  const { state, of: policyOf } = await readPolicy(site, catalog, 0);
  const { mode, gate, rollAfterMs, after } = policyOf(catalog);
  // Under a delay or `after`, the approved digest counts as the newest until the tag moves.
  if (mode !== 'roll' || gate === 'manual' || rollAfterMs > 0 || after) return false;
  if (!tagDigest) return true;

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
  return (
    !sameContent && backoffFor(state?.digests ?? [], { digest: tagDigest, configs: tagged })?.code !== 'rolled-back'
  );
}

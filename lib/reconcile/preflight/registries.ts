import type { ImageSources } from '../../adapters/registry/image-sources.ts';
import { asPollerError } from '../../base/errors.ts';
import { formatReference, parseReference, referenceOf, withoutUserInfo } from '../../domain/image/reference.ts';
import { argumentFor } from '../../domain/olm/catalog.ts';
import type { PreflightOutcome } from '../../domain/preflight/items.ts';
import { judgeDigestPulls } from '../../domain/preflight/judge-digest-pulls.ts';
import { type Asked, judgeRegistries } from '../../domain/preflight/judge-registries.ts';
import type { PreflightPlan } from '../../domain/preflight/plans.ts';
import type { CatalogRecord } from '../../domain/record/records.ts';
import type { Examination } from './examination.ts';

const GLOBAL_SECRET = { namespace: 'openshift-config', name: 'pull-secret' };

/**
 * Looks each catalog's tag up in the same way as a pass, so catalogs with the same image and logins share one request.
 */
export async function checkRegistries(
  { reviews, remedies }: Examination,
  sources: ImageSources,
  plans: PreflightPlan[],
  { openShift, elsewhere, checked }: { openShift: boolean; elsewhere: boolean; checked: CatalogRecord[] },
): Promise<PreflightOutcome[]> {
  const lastChecks = new Map(checked.map((record) => [argumentFor(record), record]));
  const mayRead = (namespace: string, name?: string): Promise<boolean> =>
    // If the access review fails, assume that the secret is readable, so that the registry's own refusal is reported.
    reviews
      .may({ verb: 'get', group: '', resource: 'secrets', names: name ? [name] : [] }, namespace)
      .catch(() => true);

  const ask = async (plan: PreflightPlan): Promise<Asked[]> => {
    const { lock, secrets } = plan.view;
    const image = lock ? formatReference(lock.follow) : (plan.view.image ?? '');
    const known = referenceOf(image);
    if (known?.digest) return [];
    const shown = withoutUserInfo(image);
    const asked = { plan, image: shown, host: known?.registry ?? shown, unreadable: [], readsSecrets: true };
    const last = lastChecks.get(argumentFor(plan.view.identity));
    const found = last?.registryDigest && (last.follow ?? last.image) === image;
    try {
      const { mirror } = found ? last : await sources.find(parseReference(image), secrets);
      return [{ ...asked, error: null, mirror: referenceOf(mirror?.image ?? '')?.registry }];
    } catch (thrown) {
      const error = asPollerError(thrown);
      if (error.code !== 'unauthorized') return [{ ...asked, error }];
      const { namespace, names } = secrets;
      const all = [...names.map((name) => ({ namespace, name })), ...(openShift ? [GLOBAL_SECRET] : [])];
      const readable = await Promise.all(all.map((one) => mayRead(one.namespace, one.name)));
      const unreadable = all.filter((_, index) => !readable[index]);
      return [{ ...asked, error, unreadable, readsSecrets: await mayRead(namespace) }];
    }
  };
  const digestPulls =
    openShift && plans.length > 0 ? judgeDigestPulls(plans, await sources.nodeMirrors(), remedies) : [];
  return [...digestPulls, ...judgeRegistries((await Promise.all(plans.map(ask))).flat(), remedies, elsewhere)];
}

import { findingsOn, reviewedBundles } from '../../domain/approval/admin.ts';
import type { Foresight, PlanOutlook } from '../../domain/approval/outlook.ts';
import type { PlanSituation } from '../../domain/approval/situation.ts';
import { hopOf } from '../../domain/promotion/forecasts.ts';
import { isOpen, type Library, open } from '../../domain/resolution/library.ts';
import { type Offer, offerNamed } from '../../domain/resolution/offer.ts';
import type { Tenant } from '../../domain/resolution/tenant.ts';
import { Bundles } from '../impact/bundles.ts';
import type { FindImage } from '../impact/images.ts';

/**
 * Finds the new rights in a plan and in the plans that would follow it, compared with the installed versions. A first
 * install has nothing to be compared with. The forecast doesn't say which operator needs a dependency, so a
 * dependency's rights count for every operator that is upgraded.
 */
export async function rightsAhead(
  { records, pending }: PlanSituation,
  { offers: foreseen, offered, later }: Foresight,
  tenant: Tenant,
  library: Library,
  find: FindImage,
): Promise<Pick<PlanOutlook, 'rights' | 'reviewed'>> {
  const bundles = new Bundles(find);
  const images = new Map(pending?.members.map(({ bundle }) => [bundle.name, bundle.image]));
  // OLM installs the image that the plan names, even if the catalog now names another image for that version.
  const offers = foreseen.map((offer) => {
    const image = images.get(offer.name);
    return image ? { ...offer, image } : offer;
  });
  const pulls = offers.filter((offer) => !tenant.subscribers.some((one) => one.package === offer.package));
  const allNamespaces = tenant.installModes?.includes('AllNamespaces') ?? null;
  const findings = tenant.subscribers.map(async ({ package: name, installed, catalog }) => {
    const path = offers.filter((offer) => offer.package === name);
    if (!installed || path.length === 0) return [];
    const installedOffer = async (): Promise<Offer | undefined> => {
      const offer = isOpen(library, catalog) ? offerNamed(catalog, open(library, catalog).graph, installed) : undefined;
      const known = records.findLast((one) => one.package === name && one.bundle === installed.name)?.bundleDigest;
      // Ignore the catalog's copy of the installed version if its bundle has changed. A push could rewrite that bundle
      // to make new rights look old.
      return offer && known && known !== hopOf(offer).bundleDigest ? undefined : offer;
    };
    const reviews = await bundles.review({ installed, path, pulls, allNamespaces, installedOffer });
    return [{ name, reviews }];
  });
  const all = (await Promise.all(findings)).flat();
  const plans = [offered, ...later];
  return {
    rights: all.flatMap(({ name, reviews }) => findingsOn(name, reviews, plans)),
    reviewed: all.flatMap(({ reviews }) => reviewedBundles(reviews, plans)),
  };
}

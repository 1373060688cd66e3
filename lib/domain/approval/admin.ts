import { adminPowersIn, type BundleReview } from '../rights/review.ts';
import { approveCommand, bundleLabel, type PlanObjection } from './objection.ts';
import type { PackageHop, ReviewedBundle, RightsFinding } from './outlook.ts';
import { isNamed, type Party, type PlanSituation } from './situation.ts';

/** The most new rights that are kept for one operator. The state must fit in a ConfigMap, however many plans follow. */
const RIGHTS_KEPT = 60;

function planOf({ offer }: BundleReview, plans: PackageHop[][]): number {
  return plans.findIndex((hops) => hops.some((hop) => hop.package === offer.package && hop.name === offer.name));
}

/** Lists the new rights of each of one operator's bundles. Rights beyond the limit are summed up in one last line. */
export function reviewedBundles(reviews: BundleReview[], plans: PackageHop[][]): ReviewedBundle[] {
  const each = Math.max(2, Math.floor(RIGHTS_KEPT / reviews.length));
  return reviews.map((review) => {
    const all = review.gained.map(({ description, admin }) => ({ description, admin: admin !== null }));
    const rest = all.splice(each);
    const more = {
      description: `${rest.length} more, which the diff command lists with --check-images`,
      admin: rest.some(({ admin }) => admin),
    };
    const gained = typeof review.reading === 'string' ? null : [...all, ...(rest.length > 0 ? [more] : [])];
    return { package: review.offer.package, plan: planOf(review, plans), gained };
  });
}

/**
 * Finds the bundles of one operator that gain admin rights or can't be read. `plans` lists the bundles of the pending
 * plan, and then those of each later plan.
 */
export function findingsOn(owner: string, reviews: BundleReview[], plans: PackageHop[][]): RightsFinding[] {
  return reviews.flatMap((review): RightsFinding | [] => {
    const { offer, reading } = review;
    const place = {
      operator: owner,
      plan: planOf(review, plans),
      bundle: bundleLabel(offer),
      isDependency: offer.package !== owner,
    };
    if (typeof reading === 'string') return { ...place, kind: 'unread', detail: reading };
    const detail = adminPowersIn(review);
    return detail ? { ...place, kind: 'admin', detail } : [];
  });
}

/**
 * Objects to each bundle that gains admin rights or can't be read, unless a person's approval covers the bundle.
 * `route` lists the bundles of each plan on the way. An approval covers the plan that installs the approved version,
 * and the plans before that one.
 */
export function adminObjections(
  situation: PlanSituation,
  { operator, approval }: Party,
  findings: RightsFinding[],
  route: PackageHop[][],
): PlanObjection[] {
  const isOwn = (hop: PackageHop): boolean => hop.package === operator.package;
  const approved = route.findIndex((hops) =>
    hops.some((hop) => isOwn(hop) && approval && isNamed(hop, approval.version)),
  );
  const end = route.flat().findLast(isOwn);
  const last = route.findLastIndex((hops) => hops.some(isOwn));
  // An approval of the operator's last version covers the whole route, even if a dependency is upgraded after that.
  if (!end || approved === last) return [];
  const command = approveCommand(situation, end);
  return findings
    .filter(({ operator: owner, plan }) => owner === operator.package && plan > approved && plan < route.length)
    .map(({ kind, bundle, isDependency, detail }) => {
      const subject = isDependency ? `the new dependency ${bundle}` : bundle;
      return kind === 'admin'
        ? {
            code: 'gains-admin',
            cause: `${subject} has admin rights that the installed ${operator.package} lacks (it may ${detail})`,
            nextStep: `if you trust ${bundle} with those rights, run ${command}`,
          }
        : {
            code: 'bundle-unread',
            cause: `it is not known whether ${subject} gains admin rights, because its bundle can't be read (${detail})`,
            nextStep: `to accept ${bundle} without knowing its rights, run ${command}`,
          };
    });
}

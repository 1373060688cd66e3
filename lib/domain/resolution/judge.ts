import { type Effort, Undecided } from './effort.ts';
import { type Course, forecast, stepsFor, tracksFor } from './forecast.ts';
import { isOpen, type Library, Unread } from './library.ts';
import type { Offer } from './offer.ts';
import { requirementsOf } from './requirement.ts';
import type { Subscriber, Tenant } from './tenant.ts';
import { blockedBy, faultOf, isHarmful, type UpgradeVerdict, verdictOn } from './verdict.ts';

const RIVALS_TRIED = 8;

/**
 * Predicts what OLM would do with a namespace's Subscriptions to one catalog. Throws `Unread` if the answer depends on
 * another catalog that is not read yet.
 */
export function judge(
  tenant: Tenant,
  catalog: string,
  library: Library,
  effort: Effort,
): Map<Subscriber, UpgradeVerdict> {
  const ours = tenant.subscribers.filter((one) => one.catalog === catalog);
  const verdicts = new Map<Subscriber, UpgradeVerdict>();
  let resting: Subscriber[] = [];
  try {
    for (const one of ours) {
      const fault = faultOf(tenant, one, library);
      if (fault) verdicts.set(one, fault);
    }
    if (tenant.unsaved) throw new Undecided(`the files lack its namespace's CSV ${tenant.unsaved}. Save the CSVs too`);
    const sound = ours.filter((one) => !verdicts.has(one));
    resting = sound.filter((one) => {
      const [step] = stepsFor(library, one, one.installed, effort);
      return step === undefined;
    });
    const neighbours = resting.length < sound.length ? neighboursFor(tenant, catalog, library, effort) : undefined;
    // If no Subscription to this catalog can move, pending installs from other catalogs can't affect them, so leave
    // those out.
    const subscribers = neighbours ?? tenant.subscribers.filter((one) => one.installed || one.catalog === catalog);
    if (sound.length > 0) resolveAll({ ...tenant, subscribers }, catalog, library, effort, verdicts);
  } catch (error) {
    if (!(error instanceof Undecided)) throw error;
    const unknown: UpgradeVerdict = {
      outcome: 'unknown',
      message: `The operator can't be evaluated, since ${error.message}.`,
    };
    const stays: Course = { path: [], pulls: [], loops: false, obstacle: null };
    for (const one of ours.filter((other) => !verdicts.has(other))) {
      // A Subscription with no upgrade path is stranded whatever its dependencies are, so that verdict is still known.
      const stranded = resting.includes(one) && verdictOn(one, stays, tracksFor(library, one));
      verdicts.set(one, stranded && isHarmful(stranded.outcome) ? stranded : unknown);
    }
  }
  return new Map(ours.flatMap((one) => (verdicts.has(one) ? [[one, verdicts.get(one) as UpgradeVerdict]] : [])));
}

/**
 * Returns all the namespace's Subscriptions. Throws `Unread` first if one of them may move and its catalog is not read
 * yet.
 */
function neighboursFor(tenant: Tenant, catalog: string, library: Library, effort: Effort): Subscriber[] {
  const unread = tenant.subscribers
    .filter((one) => tenant.catalogs.includes(one.catalog) && !library.has(one.catalog))
    .find((one) => !one.installed || tenant.failure || needsOurs(one.installed, tenant, catalog, effort));
  if (unread) throw new Unread(unread.catalog);
  return tenant.subscribers;
}

/**
 * Adds a verdict for each Subscription. In OLM, one Subscription that can't be resolved stops them all. Here the others
 * are still simulated without it, so that its fault doesn't hide theirs.
 */
function resolveAll(
  tenant: Tenant,
  catalog: string,
  library: Library,
  effort: Effort,
  verdicts: Map<Subscriber, UpgradeVerdict>,
): void {
  const others = tenant.subscribers.filter((one) => one.catalog !== catalog);
  for (const one of others) {
    const fault =
      (isOpen(library, one.catalog) || !tenant.catalogs.includes(one.catalog)) && faultOf(tenant, one, library);
    if (fault) verdicts.set(one, fault);
  }

  for (;;) {
    const left = tenant.subscribers.filter((one) => !verdicts.has(one));
    const staying = [...verdicts.keys()].flatMap(({ installed }) => installed ?? []);
    const rest = { ...tenant, freestanding: [...tenant.freestanding, ...staying] };
    const result = forecast(rest, left, library, effort);
    if ('courses' in result) {
      const stall = stallOf(tenant, catalog, library, [...verdicts.keys()]);
      carryNeighbours(result.courses, catalog);
      const forecasts = [
        result,
        ...otherOrders(left, result.rivals).map((order) => forecast(rest, order, library, effort)),
      ];
      for (const one of left.filter((other) => other.catalog === catalog)) {
        const courses = forecasts.flatMap((each) => ('courses' in each && each.courses.get(one)) || []);
        const verdict = worstOf(
          one,
          courses.map((course) => verdictOn(one, course, tracksFor(library, one))),
        );
        verdicts.set(one, stalled(verdict, one.stall ?? stall));
      }
      return;
    }
    const fresh = 'culprits' in result ? result.culprits.filter(({ installed }) => !installed) : [];
    const why =
      'fault' in result
        ? `OLM can't read ${result.malformed.name}, because ${result.fault}`
        : blockedBy(result.obstacle).why;
    const unmet = 'fault' in result ? [] : blockedBy(result.obstacle).unmet;
    const stops = `That stops every install and upgrade in namespace ${tenant.namespace}.`;
    const verdict: UpgradeVerdict =
      fresh.length > 0
        ? { outcome: 'blocked', message: `The operator can't be installed: ${why}. ${stops}`, unmet, stopsAll: true }
        : {
            outcome: 'unresolvable',
            message: `The Subscription can't be resolved: ${why}. ${stops}`,
            unmet,
            stopsAll: true,
            shared: true,
          };
    for (const one of fresh.length > 0 ? fresh : left) verdicts.set(one, verdict);
    if (fresh.length === 0) return;
  }
}

/**
 * Counts the upgrades from other catalogs as pulled in by our first Subscription that moves. Our change sets them off,
 * and no gate on those catalogs would see them.
 */
function carryNeighbours(courses: Map<Subscriber, Course>, catalog: string): void {
  const [, first] = [...courses].find(([one, { path }]) => one.catalog === catalog && path.length > 0) ?? [];
  for (const [one, { path, pulls }] of courses)
    if (first && one.catalog !== catalog) first.pulls = [...first.pulls, ...path, ...pulls];
}

/**
 * Whether an installed operator depends on an operator from this catalog. If so, our upgrade may unblock its upgrade,
 * or be blocked by it.
 */
function needsOurs(installed: Offer, { subscribers }: Tenant, catalog: string, effort: Effort): boolean {
  const ours = subscribers.flatMap((one) => (one.catalog === catalog && one.installed) || []);
  return requirementsOf(installed).some((one) => !('fault' in one) && ours.some((offer) => one.test(offer, effort)));
}

function stallOf(tenant: Tenant, catalog: string, library: Library, unresolved: Subscriber[]): string | null {
  const [first] = unresolved;
  if (first) return `Subscription ${first.name} can't be resolved, which stops all others in its namespace`;
  const hidden = tenant.subscribers.some((one) => !isOpen(library, one.catalog));
  // While OLM can't reach one catalog, it resolves no namespace that can see that catalog. If that is the catalog being
  // judged, the new content may fix it.
  const away = /catalogsource (\S+\/[\w.-]+)/.exec(tenant.failure ?? '')?.[1] ?? catalog;
  return tenant.failure !== null && (hidden || away !== catalog)
    ? `OLM can't resolve its namespace now (${tenant.failure})`
    : null;
}

/**
 * Returns other orders in which OLM might take the Subscriptions, since its order is not fixed. A competing
 * Subscription does best when it is first, and worst when it is last.
 */
function otherOrders(all: Subscriber[], rivals: Subscriber[]): Subscriber[][] {
  if (rivals.length < 2) return [];
  return rivals.slice(0, RIVALS_TRIED).flatMap((rival) => {
    const others = all.filter((one) => one !== rival);
    return [
      [rival, ...others],
      [...others.toReversed(), rival],
    ];
  });
}

function worstOf({ installed }: Subscriber, verdicts: UpgradeVerdict[]): UpgradeVerdict {
  const endOf = ({ path }: UpgradeVerdict): string => (path?.at(-1) ?? installed)?.name ?? '';
  const worst = (verdicts.find(({ outcome }) => isHarmful(outcome)) ?? verdicts[0]) as UpgradeVerdict;
  const others = [...new Set(verdicts.map(endOf))].filter((end) => end !== endOf(worst));
  if (others.length === 0) return worst;
  const chance = `This Subscription competes with another, and OLM picks at random, so the operator may end at ${others.join(' or ')} instead.`;
  return { ...worst, message: `${worst.message} ${chance}` };
}

/**
 * Marks a verdict whose upgrade OLM won't start for now. The path is kept, because its images must still be checked.
 */
function stalled(verdict: UpgradeVerdict, stall: string | null): UpgradeVerdict {
  return stall && verdict.path?.length ? { ...verdict, stall } : verdict;
}

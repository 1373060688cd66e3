import * as z from 'zod';
import { MINUTE } from '../../base/time.ts';
import { isSameBundle } from '../evidence/advance.ts';
import { upgradeHop } from '../evidence/upgrade.ts';
import type { Operator } from '../health/operator.ts';
import { fingerprint } from '../image/digest.ts';
import { basisOf, hopOf } from '../promotion/forecasts.ts';
import { originsOf } from '../promotion/origins.ts';
import { Effort, Undecided } from '../resolution/effort.ts';
import { forecast, stepsFor, tracksFor } from '../resolution/forecast.ts';
import { type Library, open } from '../resolution/library.ts';
import type { ResolverCsv } from '../resolution/objects.ts';
import type { Offer } from '../resolution/offer.ts';
import type { Subscriber, Tenant } from '../resolution/tenant.ts';
import type { OperatorPlan, PlannedBundle } from './plan.ts';

const LATER_PLANS_KEPT = 30;
/** How long an outlook is reused if it has a problem that may go away unnoticed. `isCurrentOutlook` lists them. */
const UNSURE_LASTS = 15 * MINUTE;

const packageHop = upgradeHop.extend({ package: z.string() });

/** A bundle that needs a person's approval, because it gains admin rights or can't be read. */
const rightsFinding = z.strictObject({
  /** The package whose installed version it was compared with. */
  operator: z.string(),
  /** Zero for the pending plan, one for the next, and so on. */
  plan: z.number(),
  bundle: z.string(),
  isDependency: z.boolean(),
  kind: z.enum(['admin', 'unread']),
  detail: z.string(),
});

/** The rights that one bundle gains, for a person to look at. `gained` is null if the bundle can't be read. */
const reviewedBundle = z.strictObject({
  package: z.string(),
  plan: z.number(),
  gained: z.array(z.strictObject({ description: z.string(), admin: z.boolean() })).nullable(),
});

/**
 * What the catalogs say of a pending plan. This outlook is kept, so that the catalogs' images are not read at every
 * check.
 */
export const planOutlook = z.strictObject({
  at: z.iso.datetime(),
  /** Identifies the namespace's operators and plans as they were then. The outlook is made again when they change. */
  basis: z.string(),
  /** The imageID of each catalog that was read. Null if it served nothing. */
  served: z.record(z.string(), z.string().nullable()),
  /** The plan's CSVs that the catalogs still offer. */
  offered: z.array(packageHop),
  /** The plan that OLM would make now. Null if that can't be worked out. */
  instead: z.array(packageHop).nullable(),
  /** The plans that OLM would make after this one, in order, if each were approved. */
  later: z.array(z.array(packageHop)),
  /** By package, the older bundles from which every upgrade path leads through the planned bundle. */
  origins: z.record(z.string(), z.array(z.string())),
  /** A CSV of one of the plan's packages that no Subscription accounts for. Approving a stale plan can leave one. */
  stray: z.string().optional(),
  /** Why the later plans can't be foreseen. */
  doubt: z.string().optional(),
  /** The bundles of `offered` and `later` that need an approval. An outlook without this field is made again. */
  rights: z.array(rightsFinding).optional(),
  /** The bundles that were compared with an installed version. An outlook without this field is made again. */
  reviewed: z.array(reviewedBundle).optional(),
});

export type PlanOutlook = z.infer<typeof planOutlook>;
export type PackageHop = z.infer<typeof packageHop>;
export type ReviewedBundle = z.infer<typeof reviewedBundle>;
export type RightsFinding = z.infer<typeof rightsFinding>;
/** `offers` has the bundles of `offered` and `later`, in order. */
export type Foresight = Omit<PlanOutlook, 'at' | 'basis' | 'served' | 'rights' | 'reviewed'> & { offers: Offer[] };

type Namespace = { operators: Operator[]; plans: OperatorPlan[] };

/**
 * A fingerprint of the namespace. It changes with a Subscription's spec or installed version, and when a plan is made
 * or carried out.
 */
export function outlookBasis({ operators, plans }: Namespace): string {
  const marks = plans.map(({ uid, phase }) => `${uid} ${phase}`).sort();
  return fingerprint(basisOf({ own: operators, neighbours: [] }), ...marks);
}

/**
 * Whether the saved findings about a pending plan, its outlook, can still be used. An outlook is out of date once the
 * namespace's operators or plans change, or a catalog serves another image. Three problems can go away without such a
 * change: a CSV that no Subscription accounts for, later plans that can't be foreseen, and a bundle that can't be read.
 * So an outlook with one of those problems also expires after `UNSURE_LASTS`.
 */
export function isCurrentOutlook(
  { at, basis, served, stray, doubt, rights, reviewed }: PlanOutlook,
  look: Namespace & { now: number },
  imageIDs: ReadonlyMap<string, string | null>,
): boolean {
  if (!rights || !reviewed || basis !== outlookBasis(look)) return false;
  if (Object.entries(served).some(([catalog, imageID]) => imageID !== imageIDs.get(catalog))) return false;
  const isSure = stray === undefined && doubt === undefined && rights.every(({ kind }) => kind !== 'unread');
  return isSure || look.now - Date.parse(at) < UNSURE_LASTS;
}

/** Compares a plan with the catalogs' content. It throws `Unread` for a catalog that it needs, and `Undecided` if one can't be read. */
export function foreseePlan(
  bundles: PlannedBundle[],
  tenant: Tenant,
  csvs: ResolverCsv[],
  library: Library,
): Foresight {
  const effort = new Effort();
  const offers = bundles.flatMap((bundle) => offerFor(bundle, tenant, library, effort) ?? []);
  const isRival = ({ name, package: owner }: Offer): boolean => {
    const { replaces } = csvs.find(({ metadata }) => metadata.name === name) ?? {};
    return bundles.some((bundle) => (owner ? owner === bundle.package : replaces && replaces === bundle.replaces));
  };
  const stray = tenant.freestanding.find(isRival)?.name;
  const known = {
    offers,
    offered: offers.map(packageHopOf),
    later: [],
    origins: {},
    instead: null,
    ...(stray && { stray }),
  };
  let instead: Foresight['instead'] = null;
  try {
    const now = forecast(tenant, tenant.subscribers, library, effort);
    instead = 'rounds' in now ? (now.rounds[0] ?? []).map(packageHopOf) : null;
    if (offers.length < bundles.length) return { ...known, instead };
    const later = plansAfter(offers, tenant, library, effort);
    const origins = later.length === 0 ? [] : offers.map((offer) => [offer.package, originsFor(offer, library)]);
    const hops = later.map((round) => round.map(packageHopOf));
    return {
      ...known,
      offers: [...offers, ...later.flat()],
      instead,
      later: hops,
      origins: Object.fromEntries(origins),
    };
  } catch (error) {
    if (!(error instanceof Undecided)) throw error;
    return { ...known, instead, doubt: error.message };
  }
}

/** Finds a planned bundle in the catalogs. A bundle that was rebuilt under the same name doesn't count. */
function offerFor(bundle: PlannedBundle, tenant: Tenant, library: Library, effort: Effort): Offer | undefined {
  const isPlanned = (offer: Offer): boolean =>
    offer.name === bundle.name && isSameBundle(hopOf(offer).bundleDigest, bundle.bundleDigest);
  const subscriber = tenant.subscribers.find((one) => one.package === bundle.package);
  if (subscriber?.startingCSV && !subscriber.installed)
    return [...stepsFor(library, subscriber, null, effort)].find(isPlanned);
  const wants = subscriber ?? { package: bundle.package, catalog: bundle.catalog, channel: '', startingCSV: null };
  return tracksFor(library, wants)
    .flatMap(({ offered, others }) => [...(offered ?? []), ...others])
    .find(isPlanned);
}

/** Predicts the plans that OLM would make once `offers` are installed. */
function plansAfter(offers: Offer[], tenant: Tenant, library: Library, effort: Effort): Offer[][] {
  const installed = new Map(offers.map((offer) => [offer.package, { ...offer, catalog: null }]));
  const dependencies = offers
    .filter((offer) => !tenant.subscribers.some((one) => one.package === offer.package))
    .map(({ package: name, channel, catalog }) => ({
      ...{ name, package: name, channel, catalog: catalog ?? '' },
      ...{ startingCSV: null, installed: null, manualBecauseOf: null, stall: null },
    }));
  const subscribers = [...tenant.subscribers, ...dependencies].map(
    (one): Subscriber => ({ ...one, installed: installed.get(one.package) ?? one.installed }),
  );
  const play = (): Offer[][] => {
    const result = forecast(tenant, subscribers, library, effort);
    if (!('rounds' in result)) throw new Undecided('OLM could not resolve the namespace after this plan');
    if (result.rivals.length > 1) throw new Undecided('Subscriptions compete, and OLM picks one of them at random');
    return result.rounds;
  };
  if (play().length === 0) return [];
  // A later plan also upgrades the namespace's other operators, so their catalogs must be read too.
  for (const { catalog } of subscribers) open(library, catalog);
  return play().slice(0, LATER_PLANS_KEPT);
}

function originsFor({ catalog, package: name, channel, name: bundle }: Offer, library: Library): string[] {
  return originsOf(open(library, catalog ?? '').graph, name, [channel], bundle);
}

function packageHopOf(offer: Offer): PackageHop {
  return { package: offer.package, ...hopOf(offer) };
}

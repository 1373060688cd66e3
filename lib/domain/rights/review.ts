import { groupsOf } from '../../base/lists.ts';
import type { Offer } from '../resolution/offer.ts';
import { type GainedRight, gainedRights } from './compare.ts';
import type { BundleReading, OperatorDemands } from './demands.ts';
import { HeldRights, privilegesOf } from './held.ts';
import { demandsOf } from './manifests.ts';

/** What OLM would install for one operator. */
export interface RightsQuestion {
  /** Null for a first install. */
  installed: Offer | null;
  path: Offer[];
  /** The dependencies that come with the path. */
  pulls: Offer[];
  /** Null if the OperatorGroup is not known. */
  allNamespaces: boolean | null;
}

/** One bundle that OLM would install. */
export interface BundleReview {
  offer: Offer;
  reading: BundleReading;
  /** Beyond those of the installed version and of the steps before this one. */
  gained: GainedRight[];
  /** A version is installed, and its rights are not known. */
  lacksBaseline: boolean;
}

/**
 * Compares each bundle with what is installed. Nobody has chosen a dependency, so it is compared with the operator that
 * pulls it in. `shipped` is the installed version's own bundle, if that can be had.
 */
export function reviewRights(
  { installed, path, pulls, allNamespaces }: RightsQuestion,
  readingOf: (offer: Offer) => BundleReading,
  shipped?: BundleReading,
): BundleReview[] {
  const demands = installed && installedDemands(installed, shipped);
  // To assume all namespaces would widen the installed version's rights too, so an unknown group is tried both ways.
  const cases = (allNamespaces === null ? [true, false] : [allNamespaces]).map((all) => ({
    all,
    before: demands ? privilegesOf(demands, all) : [],
  }));
  return [path, ...groupsOf(pulls, (offer) => offer.package)].flatMap((steps) => {
    const tracks = cases.map(({ all, before }) => ({ all, held: new HeldRights().add(before) }));
    return steps.map((offer) => {
      const reading = readingOf(offer);
      const gains = tracks.map(({ all, held }) => {
        const wanted = typeof reading === 'string' ? [] : privilegesOf(reading, all);
        const found = gainedRights(wanted, held);
        held.add(wanted);
        return found;
      });
      const gained =
        gains.find((found) => found.some(({ admin }) => admin)) ?? gains.find(({ length }) => length > 0) ?? [];
      return { offer, reading, gained, lacksBaseline: installed !== null && !demands };
    });
  });
}

/** The CSV on the cluster outranks the bundle's, which may have been rebuilt since. OLM v1 keeps no CSV. */
function installedDemands({ manifest }: Offer, shipped: BundleReading | undefined): OperatorDemands | undefined {
  const bundle = typeof shipped === 'object' ? shipped : undefined;
  if (!manifest) return bundle;
  const csv = demandsOf([manifest]);
  return typeof csv === 'string'
    ? undefined
    : { ...csv, roleRules: bundle?.roleRules ?? [], roles: bundle?.roles ?? [] };
}

/** What a bundle may newly do as an admin, as in "it may …". Empty if there is nothing. */
export function adminPowersIn({ gained }: BundleReview): string {
  const powers = gained.filter(({ admin }) => admin).map(({ description }) => description);
  return powers.slice(0, 2).join('; ') + (powers.length > 2 ? `; and ${powers.length - 2} more` : '');
}

/** The same for two offers only if OLM would install the same manifests. */
export function bundleIdentity({ name, image, inline }: Offer): string {
  return JSON.stringify([name, image || inline]);
}

import { groupsOf } from '../../base/lists.ts';
import type { Offer } from '../resolution/offer.ts';
import { type GainedRight, gainedRights } from './compare.ts';
import type { BundleReading, OperatorDemands } from './demands.ts';
import { HeldRights, privilegesOf } from './held.ts';
import { demandsOf } from './manifests.ts';

/** What OLM would install for one operator. */
export interface RightsQuestion {
  /** The installed version. Null for a first install. */
  installed: Offer | null;
  path: Offer[];
  /** The dependencies that OLM would install along with the upgrades in `path`. */
  pulls: Offer[];
  /** Whether the OperatorGroup targets all namespaces. Null if the OperatorGroup is not known. */
  allNamespaces: boolean | null;
}

/** One bundle that OLM would install. */
export interface BundleReview {
  offer: Offer;
  reading: BundleReading;
  /** The rights that neither the installed version nor an earlier step of the upgrade has. */
  gained: GainedRight[];
  /** True if a version is installed but its rights are not known, so there is nothing to compare with. */
  lacksBaseline: boolean;
}

/**
 * Compares each bundle's rights with those of the installed version. Nobody has chosen to install a dependency, so its
 * rights are compared with those of the operator that needs it. `shipped` is the installed version's own bundle, if it
 * could be read.
 */
export function reviewRights(
  { installed, path, pulls, allNamespaces }: RightsQuestion,
  readingOf: (offer: Offer) => BundleReading,
  shipped?: BundleReading,
): BundleReview[] {
  const demands = installed && installedDemands(installed, shipped);
  // If the OperatorGroup is unknown, try both cases. Assuming all namespaces would widen the installed version's rights
  // too, and could hide a gain.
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

/**
 * Returns the installed version's demands. The CSV on the cluster is preferred to the bundle's, which may have been
 * rebuilt since. OLM v1 keeps no CSV, so there the bundle is used.
 */
function installedDemands({ manifest }: Offer, shipped: BundleReading | undefined): OperatorDemands | undefined {
  const bundle = typeof shipped === 'object' ? shipped : undefined;
  if (!manifest) return bundle;
  const csv = demandsOf([manifest]);
  return typeof csv === 'string'
    ? undefined
    : { ...csv, roleRules: bundle?.roleRules ?? [], roles: bundle?.roles ?? [] };
}

/** Describes a bundle's new admin rights, worded to complete "it may …". Empty if there are none. */
export function adminPowersIn({ gained }: BundleReview): string {
  const powers = gained.filter(({ admin }) => admin).map(({ description }) => description);
  return powers.slice(0, 2).join('; ') + (powers.length > 2 ? `; and ${powers.length - 2} more` : '');
}

/** Returns a key that is equal for two offers only if OLM would install the same manifests for both. */
export function bundleIdentity({ name, image, inline }: Offer): string {
  return JSON.stringify([name, image || inline]);
}

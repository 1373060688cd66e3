import { firstFew, groupsOf } from '../../../base/lists.ts';
import { quoted } from '../../../base/text.ts';
import { type Effort, Undecided } from '../effort.ts';
import { type Library, open } from '../library.ts';
import { type Offer, versionLabel } from '../offer.ts';
import { requirementsOf } from '../requirement.ts';
import type { UpgradeOutcome, UpgradeVerdict } from '../verdict.ts';
import type { Extension } from './objects.ts';
import { parseExtensionRange } from './range.ts';
import { type Candidate, compareRanks, type Rank, rankOf, Shelf } from './shelf.ts';

const DEPENDENCIES = ['olm.package.required', 'olm.gvk.required', 'olm.constraint'];

type Choice = Candidate & { shelf: Shelf };

/**
 * Predicts what OLM v1 would do with a ClusterExtension. Throws `Unread` if the answer depends on a catalog that is not
 * read yet.
 */
export function judgeExtension(
  extension: Extension,
  catalog: string,
  library: Library,
  effort: Effort,
): UpgradeVerdict {
  try {
    const verdict = follow(extension, catalog, library, effort);
    return extension.stall && verdict.path?.length ? { ...verdict, stall: extension.stall } : verdict;
  } catch (error) {
    if (!(error instanceof Undecided)) throw error;
    return { outcome: 'unknown', message: `The operator can't be evaluated, since ${error.message}.` };
  }
}

/**
 * Follows the upgrades to their end. OLM resolves again after each install, until the result is the installed bundle or
 * an error.
 */
function follow(extension: Extension, catalog: string, library: Library, effort: Effort): UpgradeVerdict {
  const { installed, selfCertified } = extension;
  const path: Offer[] = [];
  const fails = (outcome: UpgradeOutcome, why: string): UpgradeVerdict => ({
    outcome,
    message: `${plight(installed, path)}, and OLM reports an error: ${why}.`,
    path,
    errs: path.length === 0,
  });
  const range = extension.range ? parseExtensionRange(extension.range) : null;
  if (extension.range && !range) return fails('unresolvable', `its range ${quoted(extension.range)} is unreadable`);
  const shelves = new Map<string, Shelf>();
  const shelfOf = (name: string): Shelf => {
    const shelf = shelves.get(name) ?? new Shelf(name, open(library, name).graph, extension, range);
    shelves.set(name, shelf);
    return shelf;
  };
  const tiers = groupsOf(
    extension.catalogs.toSorted((a, b) => b.priority - a.priority),
    ({ priority }) => priority,
  ).map((tier) => tier.map(({ name }) => name));

  const rank = installed && rankOf(installed.version, extension.release);
  if (installed && !rank) throw new Undecided(`its installed version ${quoted(installed.version)} is not valid semver`);
  let at = installed && rank && { name: installed.name, rank };
  // This loop ends. The bundle that was just installed is a candidate again, so each step goes to a better bundle.
  for (;;) {
    const from = selfCertified ? null : at;
    const [choice, ...rivals] = choose(tiers, shelfOf, from, effort);
    if (!choice) return fails(...lackIn(extension, [...shelves.values()]));
    const { offer } = choice;
    if (rivals.length > 0) {
      const names = firstFew([choice, ...rivals].map((one) => `${one.offer.catalog}`).sort());
      const remedy = "Give one catalog a higher priority, or narrow the ClusterExtension's selector";
      return fails('unresolvable', `ClusterCatalogs ${names} offer it at the same priority. ${remedy}`);
    }
    const unmet = dependenciesOf(offer);
    if (unmet.length > 0)
      return { ...fails('blocked', `${offer.name} needs ${unmet[0]}, and OLM v1 refuses any dependency`), unmet };
    if (at?.name === offer.name && compareRanks(at.rank, choice.rank) === 0)
      return atRest(extension, catalog, path, choice, rank);
    path.push(offer);
    at = { name: offer.name, rank: choice.rank };
  }
}

/**
 * Returns the best bundle of each winning catalog. More than one is an error in OLM. A catalog of lower priority is
 * read only if those above it offer nothing, or only deprecated bundles.
 */
function choose(
  tiers: string[][],
  shelfOf: (catalog: string) => Shelf,
  from: { name: string; rank: Rank } | null,
  effort: Effort,
): Choice[] {
  let lastResort: Choice[] = [];
  for (const tier of tiers) {
    const choices = tier.map(shelfOf).flatMap((shelf) => {
      const best = shelf.best(from, effort);
      return best ? { ...best, shelf } : [];
    });
    const sound = choices.filter(({ deprecated }) => !deprecated);
    if (sound.length > 0) return sound;
    if (lastResort.length === 0) lastResort = choices;
  }
  return lastResort;
}

function dependenciesOf({ properties = [] }: Offer): string[] {
  const declared = properties.filter(([type]) => DEPENDENCIES.includes(type));
  return requirementsOf({ properties: declared }).map((one) => ('text' in one ? one.text : 'something unreadable'));
}

function lackIn({ package: name, channels, range }: Extension, shelves: Shelf[]): [UpgradeOutcome, string] {
  if (!shelves.some(({ hasPackage }) => hasPackage))
    return ['package-removed', `package ${name} is in no catalog that it selects`];
  if (channels.length > 0 && !shelves.some(({ hasChannel }) => hasChannel))
    return ['channel-removed', `no catalog that it selects has channel ${channels.join(' or ')}`];
  const where = `${channels.length > 0 ? ` in channel ${channels.join(' or ')}` : ''}${range ? ` within ${range}` : ''}`;
  return shelves.some(({ all }) => all.length > 0)
    ? ['stranded', `its version is not on offer${where}, nor one that replaces or skips it`]
    : ['unresolvable', `nothing is on offer${where}`];
}

function plight(installed: Offer | null, path: Offer[]): string {
  const end = path.at(-1);
  return end
    ? `The operator gets as far as ${end.name}`
    : installed
      ? `The operator stays at ${installed.name}`
      : "The operator can't be installed";
}

function atRest(
  { installed }: Extension,
  catalog: string,
  path: Offer[],
  end: Choice,
  began: Rank | null,
): UpgradeVerdict {
  const { offer, shelf } = end;
  const equals = shelf.equalsOf(end).map((one) => one.offer.name);
  const verdict = (outcome: UpgradeOutcome, message: string): UpgradeVerdict => ({
    outcome,
    path,
    message: [
      message,
      offer.catalog !== catalog && `That version comes from ClusterCatalog ${offer.catalog}.`,
      end.deprecated && `${offer.name} is deprecated.`,
      equals.length > 0 && `The operator may end at ${firstFew(equals)} instead, which OLM ranks the same.`,
    ]
      .filter(Boolean)
      .join(' '),
  });
  if (installed && began && compareRanks(end.rank, began) < 0)
    return verdict(
      'downgrades',
      `OLM downgrades the operator from ${versionLabel(installed)} to ${versionLabel(offer)}.`,
    );
  const above = shelf.above(end);
  if (above) {
    const stuck = `no path leads from there to ${above.offer.name}, so it gets no more upgrades`;
    return verdict('stranded', `${plight(installed, path)}: ${stuck}.`);
  }
  const [next] = path;
  if (!next) return verdict('current', `The operator stays at ${versionLabel(offer)}, the newest on offer.`);
  const move = installed ? `from ${versionLabel(installed)} to ${versionLabel(next)}` : versionLabel(next);
  const onward = path.length > 1 ? `, and reaches ${versionLabel(offer)} in ${path.length} steps` : '';
  const outcome = installed ? 'upgrades' : 'installs';
  return verdict(outcome, `The operator ${outcome} ${move} automatically${onward}.`);
}

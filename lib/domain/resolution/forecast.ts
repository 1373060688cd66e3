import { type Effort, Undecided } from './effort.ts';
import { isOpen, type Library, open } from './library.ts';
import type { Offer } from './offer.ts';
import { successors, type Track } from './offers.ts';
import { type Requirement, requirementsOf } from './requirement.ts';
import { type Choice, type ResolutionObstacle, type Solution, type SolveFailure, solve } from './solve.ts';
import type { Subscriber, Tenant } from './tenant.ts';

/** The installs and upgrades that OLM would make for one Subscription. */
export interface Course {
  path: Offer[];
  /** The dependencies that OLM installs for this Subscription, and their later upgrades. */
  pulls: Offer[];
  loops: boolean;
  /** Why OLM goes no further, although the channel offers an upgrade from the end of `path`. */
  obstacle: ResolutionObstacle | null;
}

export type Forecast =
  /** `rounds` has what each of OLM's InstallPlans installs, in order. */
  | { courses: Map<Subscriber, Course>; rivals: Subscriber[]; rounds: Offer[][] }
  /** OLM's resolution fails. `culprits` are the Subscriptions that had a part in it. */
  | { obstacle: ResolutionObstacle; culprits: Subscriber[] }
  | { malformed: Offer; fault: string };

/**
 * A Subscription's state during the forecast. OLM creates a Subscription for each dependency that it installs, and
 * those have no `subscriber`.
 */
interface Member {
  wants: Pick<Subscriber, 'package' | 'channel' | 'catalog' | 'startingCSV'>;
  subscriber: Subscriber | null;
  at: Offer | null;
  seen: Set<string>;
  course: Course;
}

export function tracksFor(library: Library, wants: Member['wants']): Track[] {
  const tracks = open(library, wants.catalog).tracks(wants.package);
  return tracks.filter(({ name }) => !wants.channel || name === wants.channel);
}

/** Returns the bundles that a Subscription could move to from `at`, in OLM's order of preference. */
export function stepsFor(library: Library, wants: Member['wants'], at: Offer | null, effort: Effort): Iterable<Offer> {
  const tracks = tracksFor(library, wants);
  if (at) return successors(tracks, at, effort);
  if (!wants.startingCSV) return tracks.flatMap(({ offered }) => offered ?? []);
  return tracks
    .flatMap(({ offered, others }) => [...(offered ?? []), ...others])
    .filter(({ name }) => name === wants.startingCSV);
}

/**
 * Simulates OLM's resolutions, one upgrade step each, until nothing moves. It assumes that every InstallPlan is
 * approved and succeeds.
 */
export function forecast(tenant: Tenant, subscribers: Subscriber[], library: Library, effort: Effort): Forecast {
  const members = subscribers.map((subscriber): Member => {
    const course = { path: [], pulls: [], loops: false, obstacle: null };
    const at = subscriber.installed;
    return { wants: subscriber, subscriber, at, seen: new Set(at ? [at.name] : []), course };
  });
  const audited = new Set<Offer>();
  const rivals = new Set<Subscriber>();

  function* providers(requirement: Requirement, by: Offer): Generator<Offer> {
    if (tenant.unseen) throw new Undecided(`${by.name} has dependencies, and ${tenant.unseen}`);
    const installed = [...tenant.freestanding, ...members.flatMap(({ at }) => at ?? [])];
    effort.spend(installed.length / 4);
    yield* installed.filter((offer) => requirement.test(offer, effort));
    for (const catalog of new Set([...(by.catalog ? [by.catalog] : []), ...tenant.catalogs]))
      yield* open(library, catalog).meeting(requirement, effort);
  }

  const choiceOf = (member: Member, mustMove = false): Choice<Member | null> => {
    const { wants, at, course } = member;
    const stay = at && !mustMove ? [at] : [];
    // If this Subscription's catalog is not read yet, assume that it already has that catalog's upgrades. Trying the
    // installed version first means that the catalog is read only if the operator must move.
    const rests = !isOpen(library, wants.catalog);
    return {
      owner: member,
      replaces: at ?? undefined,
      *options() {
        if (rests) yield* stay;
        if (!course.loops) yield* stepsFor(library, wants, at, effort);
        if (!rests) yield* stay;
      },
    };
  };
  const resolve = (first?: Member): Solution<Member | null> | SolveFailure<Member | null> => {
    const fixed = tenant.freestanding.map((offer) => ({ owner: null, options: () => [offer] }));
    const rest = members.filter((member) => member !== first).map((member) => choiceOf(member));
    return solve([...fixed, ...(first ? [choiceOf(first, true)] : []), ...rest], providers, effort);
  };

  const rounds: Offer[][] = [];
  for (;;) {
    const malformed = firstMalformed(tenant, members, library, audited, effort);
    if (malformed) return malformed;
    const result = resolve();
    if ('obstacle' in result)
      return { obstacle: result.obstacle, culprits: [...result.owners].flatMap((one) => one?.subscriber ?? []) };
    for (const rival of result.rivals) if (rival?.subscriber) rivals.add(rival.subscriber);
    const round: Offer[] = [];
    for (const { offer, choice } of result.picks) {
      if (offer.catalog === null) continue;
      const member = choice.need || !choice.owner ? pulledIn(offer, offer.catalog, choice.owner) : choice.owner;
      if (choice.need) members.push(member);
      if (move(member, offer)) round.push(offer);
    }
    if (round.length === 0) break;
    rounds.push(round);
  }

  const courses = new Map<Subscriber, Course>();
  for (const member of members) {
    const { subscriber, wants, at, course } = member;
    if (!subscriber) continue;
    courses.set(subscriber, course);
    if (course.loops || !isOpen(library, wants.catalog)) continue;
    const [step] = stepsFor(library, wants, at, effort);
    const result = step && resolve(member);
    if (result && 'obstacle' in result) course.obstacle = result.obstacle;
  }
  return { courses, rivals: [...rivals], rounds };
}

function pulledIn({ package: name, channel }: Offer, catalog: string, cause: Member | null): Member {
  const course = { path: [], pulls: cause?.course.pulls ?? [], loops: false, obstacle: null };
  return {
    wants: { package: name, channel, catalog, startingCSV: null },
    subscriber: null,
    at: null,
    seen: new Set(),
    course,
  };
}

function move(member: Member, offer: Offer): boolean {
  const { course, seen, subscriber } = member;
  course.loops = seen.has(offer.name);
  if (course.loops) return false;
  seen.add(offer.name);
  (subscriber ? course.path : course.pulls).push(offer);
  member.at = { ...offer, catalog: null };
  return true;
}

/**
 * Finds a bundle whose requirements OLM can't parse. OLM parses those of every bundle that it could choose, and not
 * only of the bundles that it does choose.
 */
function firstMalformed(
  tenant: Tenant,
  members: Member[],
  library: Library,
  audited: Set<Offer>,
  effort: Effort,
): Extract<Forecast, { fault: string }> | null {
  const read = tenant.catalogs.filter((catalog) => isOpen(library, catalog)).map((catalog) => open(library, catalog));
  if (!read.some(({ hasMalformed }) => hasMalformed)) return null;
  const waiting = members.flatMap(({ wants, at }) => [
    ...(at ? [at] : []),
    ...(isOpen(library, wants.catalog) ? stepsFor(library, wants, at, effort) : []),
  ]);
  for (let offer = waiting.pop(); offer; offer = waiting.pop()) {
    effort.spend();
    if (audited.has(offer)) continue;
    audited.add(offer);
    for (const requirement of requirementsOf(offer)) {
      if ('fault' in requirement && requirement.unsure) throw new Undecided(`in ${offer.name}, ${requirement.fault}`);
      if ('fault' in requirement) return { malformed: offer, fault: requirement.fault };
      for (const offers of read) for (const provider of offers.meeting(requirement, effort)) waiting.push(provider);
    }
  }
  return null;
}

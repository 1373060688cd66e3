import { type Effort, Undecided } from './effort.ts';
import type { Offer } from './offer.ts';
import { type Requirement, requirementsOf } from './requirement.ts';

/**
 * A decision that the solver makes by picking one option. There is a choice for each Subscription, each CSV with no
 * Subscription, and each requirement.
 */
export interface Choice<Owner> {
  /** The Subscription that led to this choice, directly or through dependencies. */
  owner: Owner;
  /**
   * Yields the options in order of preference. They come one by one, because the later ones may be in a catalog that is
   * not read yet.
   */
  options(): Iterable<Offer>;
  /** The CSV that any other option replaces. */
  replaces?: Offer | undefined;
  need?: { by: Chosen<Owner>; requirement: Requirement };
}

export interface Chosen<Owner> {
  offer: Offer;
  choice: Choice<Owner>;
  level: number;
}

/** Why one choice has no option left. */
export interface ResolutionObstacle {
  offer: Offer | null;
  /** What `offer` needs. Null if it clashes with `holder` itself. */
  requirement: Requirement | null;
  /** The bundle that would meet the requirement, if `holder` were not in the way. */
  provider?: Offer;
  /** The operator that is in the way. Null if nothing offers what is needed. */
  holder: Offer | null;
  /** The thing that a namespace can have only once, such as `package x`. */
  claim: string | null;
}

export interface SolveFailure<Owner> {
  /** The positions in the queue of the choices that caused the failure. Changing any other choice would not help. */
  levels: Set<number>;
  /** The owners of the choices for which every option was tried and failed. */
  owners: Set<Owner>;
  obstacle: ResolutionObstacle;
}

export interface Solution<Owner> {
  picks: Chosen<Owner>[];
  /** The owners whose choices conflicted with one another, so that their order affects the result. */
  rivals: Set<Owner>;
}

const MOST_CHOICES = 1500;

/**
 * Simulates one of OLM's resolutions, by backtracking. The `anchors` are decided in order, and then the requirements of
 * what was chosen. Each choice takes its first option that leaves a solution. A SAT library is not used, because it
 * would need every catalog to be read beforehand.
 */
export function solve<Owner>(
  anchors: Choice<Owner>[],
  providers: (requirement: Requirement, by: Offer) => Iterable<Offer>,
  effort: Effort,
): Solution<Owner> | SolveFailure<Owner> {
  const queue = [...anchors];
  const picks: Chosen<Owner>[] = [];
  const holders = new Map<string, Chosen<Owner>>();
  const rivals = new Set<Owner>();

  const attempt = (pick: Chosen<Owner>, claims: string[]): SolveFailure<Owner> | null => {
    const queued = queue.length;
    picks.push(pick);
    for (const claim of claims) holders.set(claim, pick);
    for (const requirement of requirementsOf(pick.offer)) {
      if ('fault' in requirement) throw new Undecided(`${pick.offer.name} can't be read, because ${requirement.fault}`);
      const options = (): Iterable<Offer> => providers(requirement, pick.offer);
      queue.push({ owner: pick.choice.owner, options, need: { by: pick, requirement } });
    }
    const failure = search(pick.level + 1);
    if (!failure) return null;
    queue.length = queued;
    picks.pop();
    for (const claim of claims) holders.delete(claim);
    return failure;
  };

  const search = (level: number): SolveFailure<Owner> | null => {
    const choice = queue[level];
    if (!choice) return null;
    if (level > MOST_CHOICES) throw new Undecided(`it has over ${MOST_CHOICES} operators and requirements`);
    const { by, requirement = null } = choice.need ?? {};
    const levels = new Set(by ? [by.level] : []);
    const owners = new Set([choice.owner]);
    const stopped = (holder: Chosen<Owner> | null, claim: string | null, option?: Offer): ResolutionObstacle => {
      if (holder) levels.add(holder.level);
      const offer = by?.offer ?? option ?? null;
      return { offer, requirement, holder: holder?.offer ?? null, claim, ...(by && option && { provider: option }) };
    };
    if (requirement) {
      effort.spend(picks.length / 4);
      if (picks.some(({ offer }) => requirement.test(offer, effort))) return search(level + 1);
      // If a chosen operator already occupies this package or API, no catalog can meet the requirement, so read none.
      const claim = requirement.package === undefined ? `API ${requirement.api}` : `package ${requirement.package}`;
      const holder = holders.get(claim);
      if (holder) return { levels, owners, obstacle: stopped(holder, claim) };
    }

    let obstacle: ResolutionObstacle | undefined;
    for (const offer of choice.options()) {
      const claims = claimsOf(offer, choice.replaces);
      effort.spend(1 + claims.length / 4);
      const claim = claims.find((one) => holders.has(one));
      const holder = claim === undefined ? undefined : holders.get(claim);
      const failure =
        holder && !isSame(holder.offer, offer)
          ? { levels: new Set([level, holder.level]), owners, obstacle: stopped(holder, claim ?? null, offer) }
          : attempt({ offer, choice, level }, holder ? [] : claims);
      if (!failure?.levels.delete(level)) return failure;
      const involved = new Set([
        choice.owner,
        ...failure.owners,
        ...[...failure.levels].map((at) => (queue[at] ?? choice).owner),
      ]);
      if (involved.size > 1) for (const owner of involved) rivals.add(owner);
      for (const other of failure.levels) levels.add(other);
      for (const owner of failure.owners) owners.add(owner);
      // Report the first option's obstacle, unless staying on the installed version fails too. That failure is the
      // better explanation.
      if (!obstacle || offer === choice.replaces) obstacle = failure.obstacle;
    }
    return { levels, owners, obstacle: obstacle ?? stopped(null, null) };
  };

  return search(0) ?? { picks, rivals };
}

/**
 * Lists what an operator would occupy. A namespace has only one operator from each package, and one provider of each
 * API.
 */
function claimsOf(offer: Offer, replaces: Offer | undefined): string[] {
  const installed = replaces ?? (offer.catalog === null ? offer : undefined);
  return [
    ...(offer.package ? [`package ${offer.package}`] : []),
    ...(offer.apis ?? []).map((api) => `API ${api}`),
    ...(installed ? [`${installed.name} or its successor`] : []),
  ];
}

/** Whether two offers are the same bundle. Two Subscriptions may ask for the same bundle without a conflict. */
function isSame(one: Offer, other: Offer): boolean {
  return one.name === other.name && one.catalog === other.catalog && (!one.catalog || one.channel === other.channel);
}

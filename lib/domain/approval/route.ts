import { groupsOf } from '../../base/lists.ts';
import { formatDuration, MINUTE, timestamp } from '../../base/time.ts';
import { isSameBundle } from '../evidence/advance.ts';
import { type ClusterEvidence, judgeUpgrade, type Shortfall } from '../evidence/judge-version.ts';
import { isInScope } from '../evidence/record.ts';
import { type EvidenceStanding, evidenceStanding } from '../evidence/standing.ts';
import type { UpgradeEvidence, UpstreamFailure } from '../evidence/upgrade.ts';
import { nextOpenFor } from '../policy/window.ts';
import type { MissingUpstream } from '../promotion/upstream.ts';
import { adminObjections } from './admin.ts';
import { isAbove } from './controls.ts';
import type { BundleClearance, VersionApproval } from './note.ts';
import { approveCommand, bundleLabel, mildness, type PlanObjection } from './objection.ts';
import type { PackageHop, PlanOutlook } from './outlook.ts';
import type { OperatorPolicy } from './policy.ts';
import { dependencyPolicy, isNamed, type Party, type PlanSituation } from './situation.ts';

/** The time that is allowed for OLM to install one step and to make the next plan. A busy OLM has taken 7 minutes. */
export const STEP_TAKES = 10 * MINUTE;

/** The evidence of one operator's upstream clusters. `earlier` has the clusters that are further up the chain. */
export interface EvidenceChain {
  /** The clusters that `after` names. The plan waits if any of them can't be read. */
  upstreams: (ClusterEvidence | MissingUpstream)[];
  earlier: ClusterEvidence[];
}

/** The facts that are slow to fetch, because they come from catalog images and from other clusters. */
export interface PlanAnswers {
  outlook: PlanOutlook;
  /** By package, for each operator with `after` that has opted in or has an approval. */
  chains: ReadonlyMap<string, EvidenceChain>;
}

/** What would come of approving the pending plan, and then some of the plans that follow it. */
export interface Route {
  /** How many plans it takes. */
  plans: number;
  /** The most serious objection is first. The list is empty if the route may be taken now. */
  objections: (PlanObjection & { package?: string })[];
  /** The version at which each operator ends. */
  ends: PackageHop[];
  /** Why each operator would be allowed, by package. */
  clearances: Map<string, BundleClearance>;
  /** What the upstream clusters show of each operator that has `after`, by package. */
  standings: Map<string, EvidenceStanding>;
  failures: UpstreamFailure[];
}

/** One operator's part of a route. */
interface Leg {
  path: PackageHop[];
  end: PackageHop;
  /** Undefined for a new dependency. */
  party: Party | undefined;
  policy: OperatorPolicy;
  /** The approval that names the version at which the leg ends. */
  approval: VersionApproval | null;
  /** The version that a person approves to let the leg through. For a new dependency, that is another operator's. */
  toApprove: PackageHop;
  chain: EvidenceChain | undefined;
}

/**
 * Judges the route through the first `plans` plans. At the end of the route, every operator must be on a version that
 * the controls allow.
 */
export function judgeRoute(situation: PlanSituation, answers: PlanAnswers, plans: number): Route {
  const legs = legsOf(situation, answers, plans);
  const judged = legs.map((leg) => ({ leg, ...judgeEvidence(situation, answers.outlook, leg) }));
  const { offered, later, rights = [] } = answers.outlook;
  const admin = ({ party }: Leg): PlanObjection[] =>
    party ? adminObjections(situation, party, rights, [offered, ...later].slice(0, plans)) : [];
  const own = judged.flatMap(({ leg, objections }) =>
    [...limitsOn(situation, leg, legs), ...admin(leg), ...objections].map((one) => ({
      ...one,
      package: leg.end.package,
    })),
  );
  const sorted = own.toSorted((a, b) => mildness(a) - mildness(b));
  return {
    plans,
    objections: withWindows(sorted, legs, plans, situation.now),
    ends: legs.map(({ end }) => end),
    clearances: new Map(judged.map(({ leg, evidence }) => [leg.end.package, clearanceOf(leg, evidence)])),
    standings: new Map(judged.flatMap(({ leg, standing }) => (standing ? [[leg.end.package, standing]] : []))),
    failures: judged.flatMap(({ failures }) => failures),
  };
}

function legsOf(situation: PlanSituation, { outlook, chains }: PlanAnswers, plans: number): Leg[] {
  const { parties } = situation;
  const hops = [outlook.offered, ...outlook.later].slice(0, plans).flat();
  const legs = groupsOf(hops, (hop) => hop.package).map((path) => {
    const end = path.at(-1) as PackageHop;
    const party = parties.find(({ operator }) => operator.package === end.package);
    const approval = party?.approval && isNamed(end, party.approval.version) ? party.approval : null;
    return { path, end, party, policy: party?.policy, approval, toApprove: end, chain: chains.get(end.package) };
  });
  // The forecast doesn't say which operator needs a new dependency. So the dependency takes its `after`, its soak and
  // its approval from the operator whose controls are the strictest.
  const strictness = ({ policy, approval }: (typeof legs)[number]): number =>
    !policy ? -1 : !policy.after || approval?.now ? 0 : approval ? 1 : 2;
  const [host] = legs.toSorted((a, b) => strictness(b) - strictness(a));
  return legs.map(({ policy, ...leg }): Leg => {
    if (policy) return { ...leg, policy };
    const own = dependencyPolicy(situation, leg.end.package);
    const { after = null, soakMs = own.soakMs } = host?.policy ?? {};
    const { approval = null, toApprove = leg.end, chain } = host ?? {};
    return { ...leg, policy: { ...own, after, soakMs }, approval, toApprove, chain };
  });
}

/**
 * The objections that need no upstream cluster: `up-to`, an earlier failure on this cluster, a hold, a bad annotation
 * and a missing opt-in.
 */
function limitsOn(situation: PlanSituation, leg: Leg, legs: Leg[]): PlanObjection[] {
  const { party, policy, approval, end } = leg;
  const objections = [upToObjection(leg, legs), failureHere(situation, leg)];
  if (policy.hold) objections.push({ code: 'on-hold', cause: policy.hold });
  if (policy.problem) objections.push({ code: 'invalid-annotation', cause: policy.problem.replace(/\.$/, '') });
  if (party && !((policy.auto || approval) && isInScope(situation.namespaces, party.operator))) {
    const nextStep = `to approve ${bundleLabel(end)}, run ${approveCommand(situation, end)}`;
    const named = party.approval?.version;
    objections.push(
      named
        ? {
            code: 'other-version',
            cause: `${end.package} ${named} is approved, but OLM offers ${bundleLabel(end)}`,
            nextStep,
          }
        : {
            code: 'neighbour',
            cause: `${end.package} has not opted in, and OLM would install ${bundleLabel(end)} too`,
            nextStep,
          },
    );
  }
  return objections.filter((one) => one !== null);
}

function upToObjection({ party, policy: { upTo }, path }: Leg, legs: Leg[]): PlanObjection | null {
  const hop = upTo === null ? undefined : path.find(({ version }) => isAbove(version, upTo));
  if (!hop || !upTo) return null;
  const above = `${bundleLabel(hop)} is above its up-to of ${upTo}`;
  const raise = `to allow ${hop.version || hop.name}, raise up-to`;
  const installed = party?.operator.installed;
  if (party && !installed) {
    const nextStep = `${raise}, or set the Subscription's spec.startingCSV to a CSV that is not above ${upTo}`;
    return { code: 'past-up-to', cause: `${above}, and a first install takes the newest version`, nextStep };
  }
  if (installed && isAbove(upTo, installed.version))
    return {
      code: 'past-up-to',
      cause: `${above}, and OLM offers only that jump from ${installed.version}`,
      nextStep: raise,
    };
  if (legs.length === 1) return { code: 'at-up-to', cause: above, nextStep: raise };
  const nextStep = `${raise}, or give ${hop.package} a namespace of its own`;
  return { code: 'past-up-to', cause: `${above}, so the rest of the plan has to wait too`, nextStep };
}

/**
 * Objects to a version that has already failed on this cluster. After someone removes such a version, OLM offers it
 * again at once, and only a new approval may install it again.
 */
function failureHere(situation: PlanSituation, { path, policy, approval }: Leg): PlanObjection | null {
  // An approval is for the version that it names, and only an emergency covers the steps on the way too.
  for (const hop of approval?.now ? [] : path.slice(0, approval ? -1 : undefined)) {
    const failure = situation.records.find(
      (record) =>
        // A record has no version if the plan failed before it made a CSV. That says nothing about the operator.
        record.package === hop.package &&
        record.version === hop.version &&
        isSameBundle(record.bundleDigest, hop.bundleDigest) &&
        record.failure &&
        record.healthyMs < Math.max(policy.soakMs, 1),
    )?.failure;
    if (!failure) continue;
    const cause = `${bundleLabel(hop)} has already failed on this cluster (${failure.cause})`;
    return { code: 'failed-here', cause, nextStep: `to try that version again, run ${approveCommand(situation, hop)}` };
  }
  return null;
}

interface EvidenceVerdict {
  objections: PlanObjection[];
  evidence?: UpgradeEvidence;
  standing?: EvidenceStanding;
  failures: UpstreamFailure[];
}

/**
 * Judges one operator's upgrade by the upstream clusters' evidence. A plain approval accepts an untested version, but
 * still waits for a soak. Only an emergency approval passes a failure.
 */
function judgeEvidence(situation: PlanSituation, outlook: PlanOutlook, leg: Leg): EvidenceVerdict {
  const { party, policy, approval, chain, path, end } = leg;
  if (!policy.after || approval?.now) return { objections: [], failures: [] };
  const missing = chain
    ? chain.upstreams.find((one) => 'why' in one)
    : { cluster: policy.after.join(', '), why: 'which only the config file can find (pass --config)' };
  if (missing || !chain) {
    const cause = `it waits for ${missing?.cluster}, ${missing?.why}`;
    return { objections: [{ code: 'upstream-unreadable', cause }], failures: [] };
  }
  const upstreams = chain.upstreams.filter((one) => 'records' in one);
  const { shortfalls, evidence } = judgeUpgrade(
    {
      package: end.package,
      channel: party?.operator.channel ?? '',
      from: party?.operator.installed?.name ?? null,
      path,
      origins: Object.hasOwn(outlook.origins, end.package) ? outlook.origins[end.package] : [],
    },
    {
      upstreams,
      earlier: chain.earlier,
      remembered: situation.state.upstreamFailures ?? [],
      soakMs: policy.soakMs,
      now: situation.now,
    },
  );
  const absent = !upstreams.some(({ operators }) => operators.has(end.package));
  const command = approveCommand(situation, leg.toApprove);
  const objectionOf = ({ status, waitingFor, advice, until, underWay }: Shortfall): PlanObjection => {
    const nextSteps = {
      failed: until
        ? undefined
        : `wait for a fixed version, because a plain approval doesn't pass a failure. In an emergency, put your reason in place of TEXT and run ${command} --now --reason TEXT`,
      untested: `to accept ${bundleLabel(end)} untested, run ${command}`,
      soaking: undefined,
    };
    const code = status === 'untested' && absent ? 'upstream-absent' : (`upstream-${status}` as const);
    return { code, cause: `it waits for ${waitingFor}`, nextStep: advice ?? nextSteps[status], until, underWay };
  };
  return {
    objections: shortfalls.filter(({ status }) => !approval || status !== 'untested').map(objectionOf),
    evidence,
    standing: evidenceStanding({ shortfalls, evidence }),
    failures: shortfalls.flatMap(({ failure }) => failure ?? []),
  };
}

/**
 * Applies the windows to a route's objections. The first objection gets an `until` only if every objection ends by
 * itself. That `until` is then the first time at which the windows are open for long enough too.
 */
function withWindows(objections: Route['objections'], legs: Leg[], plans: number, now: number): Route['objections'] {
  const [first, ...rest] = objections;
  if (first && objections.some(({ until }) => until === undefined)) return [{ ...first, until: undefined }, ...rest];
  const all = legs.flatMap(({ policy, approval }) => (approval?.now ? [] : policy.windows));
  const windows = [...new Map(all.map((window) => [window.text, window])).values()];
  const neededMs = (plans - 1) * STEP_TAKES;
  const until = nextOpenFor(windows, Math.max(now, ...objections.map((one) => one.until ?? now)), neededMs);
  const names = windows.map(({ text }) => `"${text}"`).join(' and ');
  const steps = plans > 1 ? ` for the ${formatDuration(neededMs)} that the ${plans} steps need` : '';
  if (until === null) {
    const cause =
      windows.length > 1 ? `the windows ${names} are never open together` : `the window ${names} is never open`;
    return [{ code: 'window-too-short', cause: cause + steps, nextStep: 'change the window' }];
  }
  if (first) return [{ ...first, until }, ...rest];
  if (until <= now) return [];
  return [
    {
      code: 'window',
      cause: `it waits for the window ${names}, which is open${steps} from ${timestamp(until)}`,
      until,
    },
  ];
}

function clearanceOf({ party, approval }: Leg, evidence: UpgradeEvidence | undefined): BundleClearance {
  const cause = !party ? 'dependency' : !approval ? 'auto' : approval.now ? 'emergency' : 'approval';
  return { cause, by: approval?.by ?? undefined, reason: approval?.reason ?? undefined, evidence };
}

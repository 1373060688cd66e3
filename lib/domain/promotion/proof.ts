import { firstFew } from '../../base/lists.ts';
import { formatDuration } from '../../base/time.ts';
import { isBehind, type Judgement } from '../drift/verdict.ts';
import { type Evidence, judgeUpgrade, type Shortfall } from '../evidence/judge-version.ts';
import { type EvidenceStanding, evidenceStanding } from '../evidence/standing.ts';
import type { Upgrade, UpgradeEvidence, UpstreamFailure } from '../evidence/upgrade.ts';
import { shortDigest } from '../image/digest.ts';
import type { CatalogState } from '../state/state.ts';
import { type ForecastAnswer, isCurrent, type Resident, stillExpected, upgradeKey } from './forecasts.ts';
import { isRead, type Promotion, type Upstream } from './upstream.ts';

/** The most forecasts that one check makes, so that a backlog of digests can't keep it downloading images for hours. */
const FORECASTS_A_CHECK = 4;
const EVIDENCE_KEPT = 50;

/** The reasons for which a digest waits, the most serious first. */
const WAITS = ['withdrawn', 'failed', 'absent', 'untested', 'unreadable', 'reading', 'unserved', 'soaking'] as const;

/** What keeps a digest from being promoted. */
export interface Wait {
  code: (typeof WAITS)[number];
  /** A phrase that completes "waits for …". */
  waitingFor: string;
  nextStep?: string | undefined;
  /** Set if time alone will end the wait. */
  until?: number | undefined;
  /** An upstream cluster may be about to run the untested version. */
  underWay?: boolean | undefined;
  /** The upstream clusters that have yet to serve the digest. */
  unserved?: string[] | undefined;
}

/** One upgrade that a digest causes here. `from` is a CSV's name, and `to` a version. */
export interface UpgradeStanding {
  package: string;
  from: string | null;
  to: string;
  evidence: EvidenceStanding;
}

export interface Proof {
  /** Null if the digest may be promoted. */
  wait: Wait | null;
  /** What the upstream clusters showed of each upgrade that the digest causes here. */
  evidence: UpgradeEvidence[];
  /** The same upgrades, for a person to look at. */
  upgrades: UpgradeStanding[];
  /** The versions that only an approval lets through, steps on the way included. */
  untested: string[];
  /** The upstream failures that make the digest wait, for the state to remember. */
  failures: UpstreamFailure[];
}

/** How a digest compares with the one in the spec. `lost` if the registry lacks it, `unknown` if it could not say. */
export type DigestAnswer = Judgement | 'lost' | 'unknown';

/** Asks the caller to compare a digest or to make its forecast, and then to call again with the answer. */
export type ImageQuestion = { needs: 'digest' | 'forecast'; digest: string };

export interface ProofFacts {
  promotion: Promotion;
  state: CatalogState;
  /** The answers that this check has fetched so far. */
  digests: ReadonlyMap<string, DigestAnswer>;
  forecasts: ReadonlyMap<string, ForecastAnswer>;
  now: number;
}

/**
 * The waits that follow from what the upstream catalogs have served. No image has to be read to know them. A digest
 * that was withdrawn doesn't wait for that reason if a person has approved it.
 */
export function digestWaits(digest: string, { promotion, state, now }: ProofFacts, approved = false): Wait[] {
  const { upstreams, earlier, soakMs } = promotion;
  const waits = upstreams.flatMap((upstream) => waitOn(upstream, digest, soakMs, now) ?? []);
  const withdrawn =
    state.digests.some((one) => one.digest === digest && one.withdrawnAt) ||
    [...upstreams.filter(isRead), ...earlier].some((upstream) => upstream.withdrawn.includes(digest));
  if (!withdrawn || approved) return waits;
  const waitingFor = `a newer digest, because the tag or a cluster went back past ${shortDigest(digest)}`;
  return [
    {
      code: 'withdrawn',
      waitingFor,
      nextStep: `push a new image, or approve ${shortDigest(digest)} to take it after all`,
    },
  ];
}

/**
 * Decides whether a digest may be promoted, or returns the next question that the caller must answer first. An approval
 * accepts untested versions.
 */
export function proofOf(digest: string, facts: ProofFacts, approved = false): Proof | ImageQuestion {
  const { promotion, state, now } = facts;
  const { operators } = promotion;
  const waits = digestWaits(digest, facts, approved);
  const only = (...more: Wait[]): Proof => ({
    wait: gravest([...waits, ...more]),
    evidence: [],
    upgrades: [],
    untested: [],
    failures: [],
  });
  // A wait with no known end settles the answer, except for an approved digest that an upstream cluster has not served.
  // That cluster may never serve the digest, because one of its versions failed further up the chain. The failure must
  // be found below, since only a known failure lets a fix overtake the approved digest.
  if (waits.some(({ code, until }) => until === undefined && !(approved && code === 'unserved'))) return only();
  if (typeof operators === 'string')
    return only({ code: 'unreadable', waitingFor: `its own operators, which can't be read (${operators})` });
  if (operators.own.length === 0) return only();

  const evidence: Evidence = {
    upstreams: promotion.upstreams.filter(isRead).map((one) => one.evidence),
    earlier: promotion.earlier.map((one) => one.evidence),
    remembered: state.upstreamFailures ?? [],
    soakMs: promotion.soakMs,
    now,
  };
  const judge = (upgrades: Upgrade[]): Judged[] =>
    upgrades.map((upgrade) => {
      const judged = judgeUpgrade(upgrade, evidence);
      const shortfalls = judged.shortfalls.filter(({ status }) => !approved || status !== 'untested');
      return { upgrade, ...judged, shortfalls, standing: evidenceStanding(judged) };
    });

  // To save a download, use an outdated forecast if it still shows a reason to wait, or if the digest waits anyway.
  const kept = facts.forecasts.has(digest) ? undefined : state.digests.find((one) => one.digest === digest)?.forecast;
  const outdated = kept && !isCurrent(kept, operators, now) ? judge(stillExpected(kept, operators)) : undefined;
  const usable = outdated && (waits.length > 0 || outdated.some(({ shortfalls }) => shortfalls.length > 0));
  const forecast = usable ? undefined : forecastFor(digest, facts, operators);
  if (forecast && 'needs' in forecast) return forecast;
  // While the digest has to wait anyway, a forecast only makes the message better.
  if (forecast && 'code' in forecast) return waits.length > 0 ? only() : only(forecast);

  let judged = forecast ? judge(forecast.upgrades) : (outdated ?? []);
  if (judged.some(({ shortfalls }) => shortfalls.some(({ until }) => until === undefined))) {
    // Don't blame this digest for an upgrade that the serving digest offers too, such as one that awaits approval.
    const before = pendingAlready(facts, operators);
    if ('needs' in before) return before;
    judged = judged.filter(({ upgrade }) => !before.has(upgradeKey(upgrade)));
  }
  // The outdated forecast no longer shows a reason to wait. That forecast may lack some upgrades, so a fresh forecast
  // must decide.
  if (usable && waits.length === 0 && judged.every(({ shortfalls }) => shortfalls.length === 0)) {
    const fresh = forecastFor(digest, facts, operators);
    return 'upgrades' in fresh ? only() : 'needs' in fresh ? fresh : only(fresh);
  }

  const shortfalls = judged.flatMap((one) => one.shortfalls);
  const doubt = !approved && forecast?.doubt;
  const unforeseen: Wait[] = doubt
    ? [
        {
          code: 'untested',
          waitingFor: `an approval, because the digest's upgrades can't be foreseen (${doubt})`,
          nextStep: 'review the digest with the diff command before you approve it',
        },
      ]
    : [];
  return {
    // Of equally serious waits, the message names the first. An operator's wait says more than a digest's, so it leads.
    wait: gravest([...shortfalls.map(waitOf), ...unforeseen, ...waits]),
    evidence: judged.slice(0, EVIDENCE_KEPT).map((one) => one.evidence),
    upgrades: judged.map(({ upgrade: { package: name, from }, evidence: { version }, standing }) => ({
      ...{ package: name, from, to: version, evidence: standing },
    })),
    untested: judged.flatMap((one) => one.untested),
    failures: shortfalls.flatMap(({ failure }) => failure ?? []),
  };
}

interface Judged {
  upgrade: Upgrade;
  shortfalls: Shortfall[];
  evidence: UpgradeEvidence;
  standing: EvidenceStanding;
  untested: string[];
}

function forecastFor(
  digest: string,
  { state, digests, forecasts, now }: ProofFacts,
  resident: Resident,
): { upgrades: Upgrade[]; doubt?: string | undefined } | Wait | ImageQuestion {
  const kept = state.digests.find((one) => one.digest === digest)?.forecast;
  const answer = forecasts.get(digest) ?? (kept && isCurrent(kept, resident, now) ? kept : undefined);
  const waitingFor = `a forecast of what ${shortDigest(digest)} would upgrade`;
  if (answer && 'unavailable' in answer)
    return { code: answer.reading ? 'reading' : 'unreadable', waitingFor: `${waitingFor} (${answer.unavailable})` };
  if (answer) return answer;
  const found = digests.get(digest);
  if (!found) return { needs: 'digest', digest };
  if (found === 'unknown') return { code: 'unreadable', waitingFor: `${waitingFor} (the registry did not answer)` };
  // The caller skips a digest that the registry has lost. A digest whose content already serves upgrades nothing.
  if (found === 'lost' || !isBehind(found)) return { upgrades: [] };
  return forecasts.size < FORECASTS_A_CHECK ? { needs: 'forecast', digest } : { code: 'reading', waitingFor };
}

/** The upgrades that the serving digest offers. If that can't be known, every upgrade counts as new. */
function pendingAlready(
  { promotion, state, forecasts, now }: ProofFacts,
  resident: Resident,
): Set<string> | ImageQuestion {
  // An operator that is healthy and at rest has taken all that the serving digest offers.
  if (resident.own.every(({ health }) => health === 'healthy')) return new Set();
  const digest = promotion.serving;
  const kept = state.digests.find((one) => one.digest === digest)?.forecast;
  const answer = forecasts.get(digest) ?? (kept && isCurrent(kept, resident, now) ? kept : undefined);
  if (!answer) return { needs: 'forecast', digest };
  return new Set('upgrades' in answer ? answer.upgrades.map(upgradeKey) : []);
}

function waitOf({ status, waitingFor, nextStep, advice, until, underWay }: Shortfall): Wait {
  return { code: status, waitingFor, nextStep: advice ?? nextStep, until, underWay };
}

/**
 * Merges several waits into one, which leads with the most serious. The result has an end only if every wait has one.
 */
function gravest(waits: Wait[]): Wait | null {
  const rank = ({ code }: Wait): number => WAITS.indexOf(code);
  const [first] = waits.toSorted((a, b) => rank(a) - rank(b) || (b.until ?? Infinity) - (a.until ?? Infinity) || 0);
  if (!first) return null;
  const ends = waits.map(({ until }) => until ?? Number.NaN);
  const others = waits.filter((one) => one !== first && one.code !== 'soaking').map(({ waitingFor }) => waitingFor);
  return {
    ...first,
    waitingFor: [first.waitingFor, ...(others.length > 0 ? [`and for ${firstFew(others, 2)}`] : [])].join(', '),
    until: Math.max(...ends) || undefined,
    underWay: waits.every(({ code, underWay }) => code !== 'untested' || underWay),
    unserved: waits.flatMap(({ unserved }) => unserved ?? []),
  };
}

export function yetToServe(cluster: string, digest: string): string {
  return `${cluster}, which has yet to serve ${shortDigest(digest)}`;
}

function waitOn(upstream: Upstream, digest: string, soakMs: number, now: number): Wait | null {
  const { cluster } = upstream;
  if (!isRead(upstream))
    return { code: upstream.unreadable ? 'unreadable' : 'absent', waitingFor: `${cluster}, ${upstream.why}` };
  const short = shortDigest(digest);
  const release = upstream.releases.find((one) => one.digest === digest);
  if (!release) {
    const waitingFor =
      upstream.serving === digest
        ? `${cluster}, until a poller there records that it serves ${short}`
        : yetToServe(cluster, digest);
    return { code: 'unserved', waitingFor, unserved: [cluster] };
  }
  if (!release.wellSince)
    return {
      code: 'failed',
      waitingFor: `${cluster}, where the catalog failed to serve ${short}`,
      nextStep: 'push a working image',
    };
  const until = Date.parse(release.wellSince) + soakMs;
  if (until <= now) return null;
  return {
    code: 'soaking',
    waitingFor: `${cluster}, where ${short} has ${formatDuration(until - now)} of soak left`,
    until,
  };
}

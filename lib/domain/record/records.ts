import type { Comparison, MirrorStatus, Verdict } from '../drift/verdict.ts';
import type { Health } from '../health/operator.ts';
import type { ImpactSummary } from '../observation.ts';
import type { Gate, Mode, Strategy } from '../policy/settings.ts';
import { episodesOf } from '../state/events.ts';
import type { CatalogState, ClosedEpisode, OpenEpisode } from '../state/state.ts';

// Scripts and dashboards read these fields. Add to them, but never rename or remove one.

export type Action = 'none' | 'would-roll' | 'rolling' | 'rolled' | 'held' | 'backoff' | 'failed';

export interface Subject {
  cluster: string;
  kind: string;
  namespace: string;
  name: string;
}

export interface CatalogRecord extends Subject {
  event: 'catalog.checked';
  image: string | null;
  mode: Mode;
  strategy: Strategy;
  serving: boolean;
  registryDigest: string | null;
  runningImageID: string | null;
  pod: string | null;
  driftSince: string | null;
  verdict: Verdict;
  reason: string;
  action: Action;
  /** What stopped the roll, when the action is `failed` or `backoff`. */
  failure: string | null;
  message: string;
  comparison: Comparison | null;
  /** Null unless a mirror answered for the tag. */
  mirror: MirrorStatus | null;
  gate: Gate | null;
  /** Null unless a gate has looked at new content. */
  impact: ImpactSummary | null;
  /** When the next digest will roll, if time alone decides that. */
  rollsAt: string | null;
  /** When the soak that it waits for ends, if the soak's clock is running. A gate or a window may follow. */
  soakEndsAt: string | null;
  /** The check that could not be answered, if one keeps the roll waiting. */
  unchecked: string | null;
  /** The check that holds the roll, if one does. */
  heldBy: string | null;
  /** The tag that a locked catalog follows. */
  follow: string | null;
  /** The manifest digest that should run, once its checks pass. */
  target: string | null;
  /** The digest that waits. It is not the target before its delay or soak is over. */
  next: string | null;
  /** What keeps the target from running, in plain words. */
  waitingFor: string | null;
  /** What the digest waits for besides that, in plain words. */
  alsoWaitsFor: string[];
  /** Whether only what passed can serve. Null if it is neither locked nor has a gate, window, delay or `after`. */
  enforced: boolean | null;
  /** Whether the registry has lost the digest that it is locked on. Null if it is not locked, or that is unknown. */
  digestMissing: boolean | null;
  /** The digest that serves, under the name that the record of what served has for it. */
  servingDigest: string | null;
  /** The hold that is in effect, whether or not anything waits for it. */
  hold: string | null;
  /** Null if it is ignored. */
  health: Health | null;
  /** Why it is not healthy, in a few words. */
  healthReason: string | null;
  failedOperators: FailedOperatorRecord[];
  /** The clusters that it comes after, as the config file names them. */
  after: string[] | null;
  /** The packages that run here and on none of those clusters, whose upgrades therefore wait. Null if that is not known. */
  untested: string[] | null;
}

export interface FailedOperatorRecord {
  namespace: string;
  name: string;
  package: string;
  message: string;
  /** It was failing before the roll, so it doesn't count against the digest that serves. */
  excused: boolean;
}

export interface ClusterRecord {
  event: 'cluster.checked';
  cluster: string;
  /** False if the catalogs could not even be listed; `reason` and `message` then say why. */
  ok: boolean;
  reason: string | null;
  message: string;
  trigger: string;
  /** Catalogs in scope, and how many of them were due. */
  catalogs: number;
  checked: number;
  /** Of those in scope, by the last check of each. */
  withFailedOperators: number;
  healthUnknown: number;
  /** The namespaces in which an InstallPlan awaits approval, by the last check of each. Null if that is not known. */
  pendingPlans: number | null;
  /** How many of those plans are stuck, as `PlanRecord.stuckSince` defines it, and for how long the oldest has been. */
  stuckPlans: number | null;
  stuckPlanSeconds: number | null;
  /** Kinds of catalog whose list failed, while the pass went on with the rest. Nothing is known of those catalogs. */
  unlisted: string[];
  durationMs: number;
}

/** One look at an InstallPlan that awaits approval. */
export interface PlanRecord extends Subject {
  event: 'plan.checked';
  /** What the plan installs. `name` is the Subscription's, and is null for a new dependency. */
  operators: { name: string | null; package: string; version: string }[];
  action: 'waiting' | 'would-approve' | 'approved' | 'would-delete' | 'deleted' | 'failed';
  /** A clause for each bundle of the plan, or of those after it, that gains admin rights. Null if the bundles were not read. */
  gainsAdmin: string[] | null;
  /** The check that holds the plan, or that could not be answered. */
  heldBy: string | null;
  unchecked: string | null;
  /** What keeps the plan from being approved, in plain words. */
  waitingFor: string | null;
  /** When the plan will be approved, if time alone decides that. */
  approvesAt: string | null;
  /**
   * Since when a plan that someone has opted in to, or approved, has been waiting with no end in sight. A hold, `up-to`,
   * a soak and a window are deliberate waits, and don't count.
   */
  stuckSince: string | null;
  message: string;
}

export interface StepRecord extends Subject {
  event: 'roll.step';
  step: string;
  pod: string | null;
  message: string;
}

/** What also becomes a Kubernetes Event. */
export interface MilestoneRecord extends Subject {
  event: 'drift.detected' | 'roll.finished' | 'roll.failed';
  image: string | null;
  registryDigest: string | null;
  message: string;
}

/** What also becomes a Kubernetes Event and a notification. */
export interface NoticeRecord extends Subject {
  event: 'catalog.notice';
  notice: string;
  image: string | null;
  message: string;
}

export interface EpisodeRecord extends Subject, Omit<ClosedEpisode, 'closedAt' | 'outcome' | 'impact'> {
  closedAt: string | null;
  outcome: ClosedEpisode['outcome'] | 'open';
  impact: ImpactSummary | null;
}

export interface WarningRecord {
  event: 'warning';
  cluster: string;
  message: string;
}

export type LogRecord =
  | CatalogRecord
  | ClusterRecord
  | PlanRecord
  | StepRecord
  | MilestoneRecord
  | NoticeRecord
  | (EpisodeRecord & { event: 'episode.closed' })
  | WarningRecord;

export type Report = (record: LogRecord) => void;

/** `waitingFor` as a clause, which it is already unless it names other clusters. */
export function whyWaiting({ waitingFor, heldBy, unchecked, follow }: CatalogRecord): string | null {
  return waitingFor && follow && (heldBy ?? unchecked) === 'after' ? `it waits for ${waitingFor}` : waitingFor;
}

/** A pin that changed the digest. It is no drift, and its `registryDigest` is the pinned digest. */
export function isPin({ trigger }: EpisodeRecord): boolean {
  return trigger === 'pin';
}

/** Drift that ended because the catalog was pinned. Its `registryDigest` is the tag's, which may never have served. */
export function isEndedByPin(episode: EpisodeRecord): boolean {
  return episode.outcome === 'pinned' && !isPin(episode);
}

/** For a person. An episode keeps its error after it has ended, when that is no longer the matter. */
export function shownError({ lastError, closedAt, outcome }: EpisodeRecord): string | null {
  if (!lastError || !closedAt) return lastError;
  return `before it ${outcome.startsWith('rolled') ? 'rolled' : 'ended'}: ${lastError}`;
}

export function episodeRecord(subject: Subject, episode: OpenEpisode | ClosedEpisode): EpisodeRecord {
  const { openedAt, runningImageID, registryDigest, trigger, reason, attempts, lastError, impact = null } = episode;
  const { closedAt, outcome } = 'closedAt' in episode ? episode : { closedAt: null, outcome: 'open' as const };
  return {
    ...subject,
    ...{ openedAt, closedAt, runningImageID, registryDigest, trigger, reason, outcome, attempts, lastError, impact },
  };
}

/** A catalog's episodes, oldest first. */
export function episodeRecords(subject: Subject, state: CatalogState): EpisodeRecord[] {
  const episodes = [...episodesOf(state), ...(state.openEpisode ? [state.openEpisode] : [])];
  return episodes.map((episode) => episodeRecord(subject, episode));
}

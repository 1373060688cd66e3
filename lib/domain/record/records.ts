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
  /**
   * When the soak that the next digest waits for ends, if the soak's clock is running. A gate or a window may follow.
   */
  soakEndsAt: string | null;
  /** The control that could not be evaluated, if that keeps the roll waiting. */
  unchecked: string | null;
  /** The control that refuses the roll, if one does. */
  heldBy: string | null;
  /** The tag that a locked catalog follows. */
  follow: string | null;
  /** The manifest digest that should run, once the controls allow it. */
  target: string | null;
  /** The digest that waits. It is not the target before its delay or soak is over. */
  next: string | null;
  /** What keeps the target from running, in plain words. */
  waitingFor: string | null;
  /** What the digest waits for besides `waitingFor`, in plain words. */
  alsoWaitsFor: string[];
  /**
   * Whether only content that the controls allowed can serve. Null if the catalog has no lock and no controls, or if
   * that is not known.
   */
  enforced: boolean | null;
  /** Whether the registry has lost the locked digest. Null if the catalog is not locked, or if that is not known. */
  digestMissing: boolean | null;
  /**
   * The digest that serves. Where several digests name the same content, this is the digest that the state recorded.
   */
  servingDigest: string | null;
  /** The hold that is in effect, whether or not anything waits for it. */
  hold: string | null;
  /** Null if the catalog is ignored. */
  health: Health | null;
  /** Why the catalog is not healthy, in a few words. */
  healthReason: string | null;
  failedOperators: FailedOperatorRecord[];
  /** The catalog's upstream clusters, as the config file names them. */
  after: string[] | null;
  /**
   * The packages that run here and on no upstream cluster, whose upgrades therefore wait. Null if that is not known.
   */
  untested: string[] | null;
}

export interface FailedOperatorRecord {
  namespace: string;
  name: string;
  package: string;
  message: string;
  /** The operator was failing before the roll, so the failure doesn't count against the digest that serves. */
  excused: boolean;
}

export interface ClusterRecord {
  event: 'cluster.checked';
  cluster: string;
  /** False if the catalogs could not even be listed. `reason` and `message` then say why. */
  ok: boolean;
  reason: string | null;
  message: string;
  trigger: string;
  /** How many catalogs are in scope. */
  catalogs: number;
  /** How many of the catalogs in scope were due, and so were checked in this pass. */
  checked: number;
  /** How many catalogs in scope had a failed operator, or unknown health, at their last check. */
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
  /**
   * A clause for each bundle that gains admin rights, in this plan or in the upgrades after it. Null if the bundles
   * were not read.
   */
  gainsAdmin: string[] | null;
  /** `heldBy` is the control that refuses the plan, and `unchecked` is the control that could not be evaluated. */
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

/** A record that also becomes a Kubernetes Event. */
export interface MilestoneRecord extends Subject {
  event: 'drift.detected' | 'roll.finished' | 'roll.failed';
  image: string | null;
  registryDigest: string | null;
  message: string;
}

/** A record that also becomes a Kubernetes Event and a notification. */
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

/**
 * Returns `waitingFor` as a clause. A wait for upstream clusters is only a noun phrase, so it gets a subject and a
 * verb.
 */
export function whyWaiting({ waitingFor, heldBy, unchecked, follow }: CatalogRecord): string | null {
  return waitingFor && follow && (heldBy ?? unchecked) === 'after' ? `it waits for ${waitingFor}` : waitingFor;
}

/**
 * Whether the episode records a pin that changed the digest. That is not drift, and `registryDigest` is the pinned
 * digest.
 */
export function isPin({ trigger }: EpisodeRecord): boolean {
  return trigger === 'pin';
}

/**
 * Whether the drift ended because the catalog was pinned. `registryDigest` is then the tag's, and may never have
 * served.
 */
export function isEndedByPin(episode: EpisodeRecord): boolean {
  return episode.outcome === 'pinned' && !isPin(episode);
}

/**
 * Returns the episode's last error for display. A closed episode keeps its error, so the text says that the error is
 * past.
 */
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

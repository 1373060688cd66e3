import type { Impact } from './catalog/impact.ts';
import type { Drift } from './drift/verdict.ts';
import type { CatalogHealth } from './health/catalog-health.ts';
import type { LockChoice } from './locked-target.ts';
import type { CatalogView } from './olm/catalog-view.ts';
import type { Lock } from './olm/lock.ts';
import type { Policy } from './policy/policy.ts';
import type { Hold } from './policy/settings.ts';
import type { Promotion } from './promotion/upstream.ts';
import type { CommandRun, OpenRequest } from './request.ts';
import type { SignatureAnswer } from './signatures/judge.ts';
import type { CatalogState } from './state/state.ts';

/** The hold on a whole cluster, or null if there is none. A hold that can't be read must not be taken for no hold. */
export type ClusterHold = Hold | { unreadable: string } | null;

/** What rolling to one digest would do. */
export interface ImpactSummary {
  digest: string;
  /** `unknown` if it could not be evaluated. */
  result: 'safe' | 'harmful' | 'unknown';
  summary: string;
}

/** What a gate has found out. */
export interface ImpactAnswer {
  assessment: ImpactSummary;
  /**
   * `final` is a lasting answer. `failed` is an error that a later check may not meet. `reading` means that the image
   * is still being read.
   */
  status: 'final' | 'failed' | 'reading';
  /** The details behind `assessment`. Absent if the operators could not be evaluated. */
  findings?: { impacts: Impact[]; notes: string[]; rightsChecked: boolean } | undefined;
}

/** Whether catalogd would unpack an image, as far as reading the image shows. */
export type UnpackAnswer = { kind: 'unpacks' } | { kind: 'broken' | 'unknown' | 'reading'; cause: string };

export interface LockObservation extends Pick<LockChoice, 'wanted' | 'comparison'> {
  lock: Lock;
  /** Whether the registry has lost the spec's digest. Null if it could not be asked. */
  missing: boolean | null;
  /**
   * What the upstream clusters show. Null without `after`, or if they were not read. A pin or a rollback, for example,
   * doesn't read them.
   */
  promotion: Promotion | null;
}

/** Everything that was read in order to decide on one catalog's next step. */
export interface Observation {
  view: CatalogView;
  policy: Policy;
  /** The cluster's name and window in the caller's config file. Undefined if the caller has none. */
  configured: { cluster: string; window: string | undefined } | undefined;
  /** The state as it was read. */
  stored: CatalogState;
  /** The stored state, brought up to date with the spec, the tag and the pods. Decisions use this one. */
  state: CatalogState;
  /** Whether the state can be saved. Without it there is no back-off to stop a loop. */
  durable: boolean;
  /** Set if the catalog's controls name a state namespace that this caller can't read. */
  unreadableState: string | null;
  clusterHold: ClusterHold;
  command: CommandRun | undefined;
  request: OpenRequest | null;
  drift: Drift;
  locked: LockObservation | null;
  /** Null if the catalog is ignored. */
  health: CatalogHealth | null;
  /** The signature answers, by digest. A digest that the state already shows as verified is not looked up again. */
  signatures: ReadonlyMap<string, SignatureAnswer>;
  /** Null unless a gate needs it. */
  impact: ImpactAnswer | null;
  /** Null unless a ClusterCatalog's spec is about to be changed. */
  unpacks: UnpackAnswer | null;
  now: number;
}

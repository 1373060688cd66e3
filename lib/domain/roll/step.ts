import { explain, type FailureCause } from '../cause.ts';
import type { Clearance } from '../checks/run-checks.ts';
import type { Target } from '../choose-target.ts';
import type { Observation } from '../observation.ts';
import type { CatalogPods } from '../olm/catalog-pods.ts';
import type { CatalogSource } from '../olm/catalog-source.ts';
import { createdAt, type Pod } from '../olm/pod.ts';
import type { SpecChange } from '../olm/spec-change.ts';
import type { Attempt, FailedAttempt } from '../state/backoff.ts';
import type { Provenance } from '../state/provenance.ts';
import type { RollInFlight } from '../state/state.ts';

/**
 * What a check observed and decided. The steps that both kinds of catalog share pass this to the driver for one kind.
 */
export interface Intent extends Observation {
  target: Target;
  clearance: Clearance;
  /** How long a new pod may take to become Ready. */
  deadlineMs: number;
}

/** An intent, together with the step that the driver chose for it. */
export interface Plan extends Intent {
  step: Step;
}

/** All that a CatalogSource's next step depends on. */
export interface Situation extends Intent {
  catalog: CatalogSource;
  pods: CatalogPods;
  /** When the Service's endpoints were first seen to reflect the last change of pod labels. Null if they don't yet. */
  routedSince: number | null;
  /** After a restart of the API server, kube-proxy may have stale endpoints until this time. */
  watchersBackAt: number;
  /** Names that a new pod can't have, such as that of a candidate which is stuck Terminating. */
  takenNames: string[];
  /** Set if the cluster refused the last step, for a reason that a retry won't fix. */
  refused: { kind: Step['kind']; failure: FailureCause } | null;
}

/** All that a roll depends on once its candidate has been promoted, or its change of the spec has been written. */
export type Switchover = Pick<Situation, 'catalog' | 'pods' | 'routedSince' | 'watchersBackAt' | 'deadlineMs' | 'now'>;

/** What a candidate pod is started for. */
export interface CandidateRoll extends Attempt {
  provenance: Provenance;
  /** Set if the spec must be changed to this image, once the candidate has proved it. */
  image?: string | undefined;
}

/** What a step has found out. It is saved before the step is taken, so a crash can't cause a repeat. */
export interface StateChange {
  failure?: FailedAttempt;
  /** The imageID digest that a fresh pull of the tag gave. */
  pulledAs?: string;
  /** The roll to record in the state. Null ends the roll. */
  roll?: RollInFlight | null;
}

export type Step = { /** A clause for the progress line. */ why: string; toSave?: StateChange } & (
  | { kind: 'idle' }
  | { kind: 'wait' /** When waiting ends by itself. */; until?: number }
  /** Writes only the state, or the annotation that records when a candidate's trouble began. */
  | { kind: 'note'; trouble?: { pod: Pod; mark: string } }
  | { kind: 'create'; name: string; from: Pod; roll: CandidateRoll }
  | { kind: 'commit'; pod?: Pod; change: SpecChange /** Reported once the change is written. */; warnings?: string[] }
  | { kind: 'promote'; pod: Pod /** The pod that OLM made for a changed spec. */; takesOver?: Pod }
  | { kind: 'discard'; pod: Pod }
  | { kind: 'retire'; pod: Pod /** Must still be Ready and serving when the write is made. */; survivor: Pod }
  | { kind: 'restore'; pod: Pod }
  | { kind: 'delete'; pod: Pod; survivor?: Pod | undefined /** OLM is to make the next pod. */; recreates?: true }
  | { kind: 'finish'; pod?: Pod }
  | { kind: 'request-poll' }
  /** The roll can't begin, and no pod was started. */
  | { kind: 'refuse'; failure: FailureCause }
);

export function refuse(failure: FailureCause, toSave: StateChange = {}): Step {
  return { kind: 'refuse', failure, why: explain(failure), toSave };
}

/**
 * Returns a step that waits for OLM's own update pod, which may replace the serving pod at any moment. After the
 * deadline, the update pod counts as stuck. Returns null if there is no update pod.
 */
export function standBack({ pods, policy, deadlineMs, now }: Situation): Step | null {
  const [update] = pods.olmUpdates;
  if (!update) return null;
  if (now - createdAt(update) < deadlineMs) {
    return { kind: 'wait', why: `OLM's own update pod ${update.metadata.name} is at work` };
  }
  const why = `OLM's update pod ${update.metadata.name} is stuck`;
  return policy.strategy === 'olm'
    ? refuse({ code: 'deadline', cause: why, nextStep: 'delete that pod, and OLM polls again' })
    : { kind: 'delete', pod: update, why };
}

/**
 * Whether a step begins a new roll. A CatalogSource's `spec-change` doesn't, because that roll began with its
 * candidate.
 */
export function startsRoll({ kind, toSave }: Step): boolean {
  return kind === 'create' || Boolean(toSave?.roll && toSave.roll.kind !== 'spec-change');
}

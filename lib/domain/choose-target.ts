import { HOUR } from '../base/time.ts';
import { type Comparison, isBehind } from './drift/verdict.ts';
import { imagesNamed, targetOf } from './image/content.ts';
import type { LockObservation, Observation } from './observation.ts';
import { BY_COMMAND } from './olm/catalog-pods.ts';
import { REQUEST } from './olm/labels.ts';
import type { SpecChange } from './olm/spec-change.ts';
import type { OpenRequest } from './request.ts';
import { backoffFor } from './state/backoff.ts';
import { contentsOf } from './state/digests.ts';
import { because, isExact, type Provenance } from './state/provenance.ts';
import type { Backoff } from './state/state.ts';

export interface RollTarget {
  kind: 'roll';
  /** The manifest to serve. */
  digest: string;
  /** Identifies the content that the manifest holds for the platform of the catalog's node. */
  content: string;
  provenance: Provenance;
  /** The last failure of this content, if it has failed before. */
  backoff: Backoff | undefined;
  attempt: number;
  /** Set only for a locked catalog. `seenAt` is when the digest's delay began. */
  locked?: { change: SpecChange; seenAt: number | undefined; sameContent: boolean };
}

/** A change of the spec that a command asked for. A person has decided, so only a signature rule can refuse it. */
export interface RequestTarget {
  kind: 'request';
  request: OpenRequest;
  change: SpecChange;
  content: typeof BY_COMMAND;
  provenance: Provenance;
}

export type Target =
  | RollTarget
  | RequestTarget
  /** The catalog already serves the right content. */
  | { kind: 'current' }
  /** The target could not be determined. That is no reason to start a roll, and no reason to give one up. */
  | { kind: 'unknown' }
  | { kind: 'observe' };

/**
 * On a catalog that is not locked, an emergency approval becomes a plain approval after this long. Otherwise the digest
 * would skip the window and the delay whenever the tag returned to it.
 */
const EMERGENCY_LASTS = 24 * HOUR;

/** Chooses what the catalog should serve. Without a lock or a command's request, that can only be the tag's content. */
export function chooseTarget(observation: Observation): Target {
  const { request, command, drift, policy, locked, now } = observation;
  if (request && request.role !== 'bystander') {
    const change = { ...request.change, annotations: { ...request.change.annotations, [REQUEST]: null } };
    return { kind: 'request', request, change, content: BY_COMMAND, provenance: request.provenance };
  }
  if (command) return { kind: drift.serving && !isBehind(drift.serving) ? 'current' : 'observe' };
  if (locked) return lockedTarget(observation, locked);
  if (drift.serving && !isBehind(drift.serving)) return { kind: 'current' };
  if (policy.mode !== 'roll' || policy.problem) return { kind: 'observe' };
  const comparison = drift.serving?.comparison;
  if (!comparison?.target || !drift.registryDigest) return { kind: 'unknown' };
  const urgent = policy.approval?.now && now - Date.parse(policy.approval.at) < EMERGENCY_LASTS;
  const approved = isApproved(observation, drift.registryDigest, comparison);
  const provenance = approved ? because(urgent ? 'emergency' : 'approval', policy.approval) : because('roll');
  return rollTo(observation, drift.registryDigest, comparison.target, comparison, provenance);
}

/** Chooses a locked catalog's target, even in the mode `observe`, where a pipeline commits the digest instead. */
function lockedTarget(observation: Observation, { lock, wanted, comparison, missing }: LockObservation): Target {
  if (!wanted) return { kind: 'unknown' };
  const { digest, seenAt } = wanted;
  if (digest === lock.digest) return { kind: 'current' };
  const content = isExact(wanted.provenance) ? digest : comparison?.comparison.target;
  if (!content) return { kind: 'unknown' };
  const sameContent = comparison !== null && !isBehind(comparison);
  // A new digest with the same content is worth a roll only if the registry has lost the digest in the spec.
  if (sameContent && !missing) return { kind: 'current' };
  const approved = wanted.provenance.cause === 'roll' && isApproved(observation, digest, comparison?.comparison);
  const evidence = wanted.proof?.evidence.length ? { evidence: wanted.proof.evidence } : {};
  const provenance = {
    ...(approved ? because('approval', observation.policy.approval) : wanted.provenance),
    ...evidence,
  };
  return {
    ...rollTo(observation, digest, content, comparison?.comparison, provenance),
    locked: { change: { image: lock.imageAt(digest) }, seenAt, sameContent },
  };
}

function rollTo(
  { state }: Observation,
  digest: string,
  content: string,
  comparison: Comparison | undefined,
  provenance: Provenance,
): RollTarget {
  const last = backoffFor(state.digests, { digest, content, configs: comparison?.targetConfigs });
  // A person may pin content that failed before. Only a failure of the pin itself makes the pin wait.
  const backoff = provenance.cause === 'pin' && last?.content !== content ? undefined : last;
  return { kind: 'roll', digest, content, provenance, backoff, attempt: (last?.count ?? 0) + 1 };
}

/** Whether the digest is approved. An approval also covers another digest that has the same content. */
function isApproved(
  { policy: { approved }, state }: Observation,
  digest: string,
  comparison: Comparison | undefined,
): boolean {
  if (approved === null || !comparison) return false;
  return (
    approved === digest ||
    contentsOf(state.digests).some((content) => {
      const images = imagesNamed(content, approved, comparison.platform);
      return images.length > 0 && targetOf(images) === comparison.target;
    })
  );
}

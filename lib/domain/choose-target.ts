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
  /** Identifies what that manifest holds for the catalog's node. */
  content: string;
  provenance: Provenance;
  /** The last failure of that content. */
  backoff: Backoff | undefined;
  attempt: number;
  /** On a locked catalog: the change to its spec, and when the digest's delay began. */
  locked?: { change: SpecChange; seenAt: number | undefined; sameContent: boolean };
}

/** A command's change of the spec. The person who ran the command has decided, so only the signature check holds it. */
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
  /** What serves needs no roll. */
  | { kind: 'current' }
  /** We couldn't check, which is neither a cause to roll nor to give a roll up. */
  | { kind: 'unknown' }
  | { kind: 'observe' };

/** On a catalog that is not locked, an emergency is over by then, so the tag's return to that digest skips nothing. */
const EMERGENCY_LASTS = 24 * HOUR;

/** What should run. Without a lock or a request, that can only be the tag's content. */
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

/** It is chosen in the mode `observe` too, for a pipeline to commit. */
function lockedTarget(observation: Observation, { lock, wanted, comparison, missing }: LockObservation): Target {
  if (!wanted) return { kind: 'unknown' };
  const { digest, seenAt } = wanted;
  if (digest === lock.digest) return { kind: 'current' };
  const content = isExact(wanted.provenance) ? digest : comparison?.comparison.target;
  if (!content) return { kind: 'unknown' };
  const sameContent = comparison !== null && !isBehind(comparison);
  // Another digest over the same content is worth a roll only once the registry has lost ours.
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

/** An approval names a digest, and so covers a new manifest over the same content. */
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

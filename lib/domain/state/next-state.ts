import { timestamp } from '../../base/time.ts';
import { explain } from '../cause.ts';
import { isBehind } from '../drift/verdict.ts';
import { parseImageID } from '../image/digest.ts';
import { BY_COMMAND } from '../olm/catalog-pods.ts';
import { instanceId } from '../olm/catalog-view.ts';
import { ROLL } from '../olm/labels.ts';
import { approvalKey } from '../policy/policy.ts';
import type { Plan, StateChange } from '../roll/step.ts';
import { awaitsSigning } from '../signatures/ledger.ts';
import { announcements } from './announcements.ts';
import { attemptIn, keepingAttempts, withAttempt } from './attempts.ts';
import { inLightOfAttempts, withFailure, withoutFailure, withPull } from './backoff.ts';
import { asStored, pruned } from './bounds.ts';
import { contentsOf } from './digests.ts';
import { closeEpisode, type Episodes, type ServingLook, withLook, withSwap } from './episodes.ts';
import { episodesOf, isSwap, withEvents } from './events.ts';
import { because, type Provenance } from './provenance.ts';
import { withServing } from './releases.ts';
import { dated, driftDetected, episodeClosed, pinTookEffect, rollFailed, rollFinished } from './roll-events.ts';
import { isBroughtBy, provenanceOf, type Stretch, servingKey, specChangeBehind } from './served.ts';
import type { CatalogState, DigestRecord, OpenEpisode } from './state.ts';

export interface Turn {
  trigger: string;
  /** True if the step has to wait for its turn. The step's `toSave` is then not saved. */
  queued: boolean;
  /** The entry that was just added to the record of what served (served.ts), and the digest that served before it. */
  filed: { stretch: Stretch; before: string | undefined } | null;
}

/**
 * Returns the state to save after this plan. If nothing is new, the result equals the stored state and is not written.
 */
export function nextState(plan: Plan, { trigger, queued, filed }: Turn): CatalogState {
  const { view, policy, state, step, health, now } = plan;
  const change = queued ? {} : (step.toSave ?? {});
  const roll = change.roll === undefined ? state.roll : (change.roll ?? undefined);
  const provenance = servingProvenance(plan);
  const digests = withStepResult(plan, change, roll);
  const look = servingLook(plan, digests, provenance, trigger);
  const { open, closed } = nextEpisodes(plan, look, attemptIn(view, roll)?.id);

  const next: CatalogState = {
    ...state,
    controls: Object.keys(policy.controls).length > 0 ? policy.controls : undefined,
    digests: pruned(withoutFailure(digests, servingWell(plan, look)), digestsInUse(plan)),
    serving: filed
      ? { digest: filed.stretch.digest, since: filed.stretch.from, seenOn: servingKey(view) ?? '' }
      : state.serving,
    // Forget the imageID while pinned, so that the pin is not reported as a bypass.
    comparedImageID: look?.runningImageID ?? (view.lock?.pin ? undefined : state.comparedImageID),
    down: (view.outage !== null && policy.mode !== 'ignore') || undefined,
    roll,
    candidateWaiting: candidateWaiting(plan),
    // Keep the lock's state while an annotation is unreadable, so that its timers don't restart once the annotation is
    // corrected.
    lock: view.lock || policy.problem ? state.lock : undefined,
    openEpisode: open && withNotes(open, plan, queued ? null : change),
    checkAgainAt: checkAgainAt(plan, queued),
    health: health?.state ?? state.health,
  };
  if (!next.lock)
    next.digests = pruned(
      next.digests.map(({ seen: _seen, ...rest }) => rest),
      digestsInUse(plan),
    );

  const pinned = filed?.before && filed.before !== filed.stretch.digest && filed.stretch.cause === 'pin';
  const happened = [
    ...closed.map((episode) => episodeClosed(plan, episode, provenance)),
    ...(pinned && filed.before ? [pinTookEffect(plan, filed.stretch, filed.before)] : []),
    ...driftDetected(plan, next),
    ...(queued ? [] : [...rollFailed(plan, change, next), ...rollFinished(plan)]),
  ];
  next.events = withEvents(state.events, dated(happened, now), now);
  next.events = withEvents(next.events, dated(announcements(plan, next), now), now);
  return asStored(next);
}

/** The digest table with what this check and its step have found out. */
function withStepResult(
  plan: Plan,
  { failure, pulledAs, ...change }: StateChange,
  roll: CatalogState['roll'],
): DigestRecord[] {
  const { view, policy, state, drift, step, health, now } = plan;
  let digests = withServing({ view, state, digest: health?.state.digest, deadlineMs: plan.deadlineMs, now });
  if (failure && failure.content !== BY_COMMAND) digests = withFailure(digests, failure, now, approvalKey(policy));
  if (pulledAs && drift.registryDigest) digests = withPull(digests, drift.registryDigest, pulledAs);
  // If the cluster refused the write, the roll never began, so don't count it as an attempt.
  if (step.kind === 'refuse' && change.roll === null)
    digests = keepingAttempts(digests, ({ id }) => id !== state.roll?.startedAt);
  const attempt = attemptIn(view, roll);
  return attempt ? withAttempt(digests, attempt, approvalKey(policy), now) : digests;
}

/** The digest that serves, as far as the spec or the tag names it. */
function namedDigest({ view, drift }: Plan): string | null {
  return view.lock?.digest ?? (drift.serving && !isBehind(drift.serving) ? drift.registryDigest : null);
}

function servingProvenance(plan: Plan): Provenance {
  const { view, state, now } = plan;
  const last = state.serving && { digest: state.serving.digest, from: state.serving.since };
  return view.serving ? provenanceOf({ view, last, state, now }, namedDigest(plan) ?? '') : because('roll');
}

/**
 * Describes the serving pod for the episodes. Returns null if nothing can be compared or if two pods serve, because the
 * catalog is then neither behind nor in sync.
 */
function servingLook(plan: Plan, digests: DigestRecord[], { cause }: Provenance, trigger: string): ServingLook | null {
  const { view, state, drift, now } = plan;
  const { serving } = view;
  if (!drift.serving || !drift.registryDigest || !serving?.imageID || view.allServing.length > 1) return null;
  const last = state.serving && { digest: state.serving.digest, from: state.serving.since };
  const committed = specChangeBehind({ view, last, state, now }, namedDigest(plan) ?? '') !== undefined;
  return {
    judgement: inLightOfAttempts(drift.serving, digests),
    runningImageID: serving.imageID,
    registryDigest: drift.registryDigest,
    instance: instanceId(serving) ?? '',
    ours:
      committed ||
      ROLL.content in (serving.pod?.metadata.annotations ?? {}) ||
      isBroughtBy(state.roll, serving.imageID),
    committed,
    pinned: view.lock !== null && cause === 'pin',
    trigger,
    contents: contentsOf(digests),
  };
}

function nextEpisodes({ state, drift, now }: Plan, look: ServingLook | null, attempt: string | undefined): Episodes {
  const { openEpisode: open } = state;
  const counted = (one: OpenEpisode | undefined): OpenEpisode | undefined =>
    one && attempt && one.lastAttempt !== attempt ? { ...one, lastAttempt: attempt, attempts: one.attempts + 1 } : one;
  let episodes: Episodes = { open: counted(open), closed: [] };
  if (look) episodes = withLook(withSwap(episodes, look, state.comparedImageID, now), look, episodesOf(state), now);
  const stopped = drift.reason === 'pinned' || drift.reason === 'no-image' ? drift.reason : null;
  return stopped ? closeEpisode(episodes, now, { outcome: stopped }) : episodes;
}

/** Adds to the open episode the last error, the gate's impact assessment, and the control that makes the roll wait. */
function withNotes(
  open: OpenEpisode,
  { step, impact, target, clearance }: Plan,
  change: StateChange | null,
): OpenEpisode {
  const failure = change?.failure ?? (change && step.kind === 'refuse' ? step.failure : undefined);
  // An assessment that is not final, for example after a failed request, doesn't replace an earlier one of the same
  // digest.
  const assessed = impact && (impact.status === 'final' || open.impact?.digest !== impact.assessment.digest);
  const control = (['hold', 'after', 'gate', 'timing'] as const).find((name) => name === clearance.check);
  const judged = target.kind === 'roll' && clearance.kind !== 'unknown';
  return {
    ...open,
    lastError: failure && change?.failure?.content !== BY_COMMAND ? explain(failure) : open.lastError,
    impact: assessed ? impact.assessment : open.impact,
    heldBy: judged ? control : open.heldBy,
  };
}

/** Returns the ids of the content that is in sync and Ready. Earlier failures of that content no longer count. */
function servingWell({ view, state }: Plan, look: ServingLook | null): (string | null)[] {
  if (!look || isBehind(look.judgement) || !view.serving?.ready || state.lock?.watch?.failure) return [];
  const { target, runningConfigs } = look.judgement.comparison;
  return [target, ...runningConfigs];
}

function digestsInUse({ view, state, drift, locked }: Plan): string[] {
  const imageIDs = [
    drift.registryDigest,
    ...view.allServing.map(({ imageID }) => imageID),
    // A pod that is starting has no imageID yet.
    state.comparedImageID,
    episodesOf(state).findLast(isSwap)?.runningImageID,
    view.lock?.digest,
    locked?.wanted?.digest,
  ];
  return imageIDs.flatMap((imageID) => parseImageID(imageID ?? '')?.digest ?? []);
}

function candidateWaiting({
  view,
  state,
  target,
  clearance,
  locked,
  drift,
  now,
}: Plan): CatalogState['candidateWaiting'] {
  const unanswered = target.kind === 'unknown' || clearance.kind === 'unknown' || (!locked && !drift.candidate);
  const podUID = view.candidate?.ready && unanswered && target.kind !== 'request' && view.candidate.pod?.metadata.uid;
  if (!podUID) return undefined;
  return state.candidateWaiting?.podUID === podUID ? state.candidateWaiting : { podUID, since: timestamp(now) };
}

function checkAgainAt(plan: Plan, queued: boolean): string | undefined {
  const { view, state, step, target, clearance, impact, unpacks, command, now } = plan;
  const last = state.checkAgainAt;
  // Check again at the next tick while a download or OLM's own update pod is under way. Neither leaves a pod of ours,
  // which would make the catalog due by itself.
  const reading =
    impact?.status === 'reading' || unpacks?.kind === 'reading' || plan.locked?.wanted?.proof?.wait?.code === 'reading';
  const signing =
    clearance.check === 'signature' && target.kind === 'roll' && awaitsSigning(state.digests, target.digest, now);
  if (queued || reading || signing || (step.kind === 'wait' && view.olmUpdating))
    return last && Date.parse(last) <= now ? last : timestamp(now);
  if (clearance.kind === 'hold') return clearance.until;
  // After a check that has no answer, or a command's pass, keep the saved time, so that the opening of a window is not
  // missed.
  return target.kind === 'unknown' || clearance.kind === 'unknown' || command ? last : undefined;
}

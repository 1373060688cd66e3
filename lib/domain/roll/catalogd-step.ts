import { formatDuration, timestamp } from '../../base/time.ts';
import { explain, type FailureCause } from '../cause.ts';
import type { RequestTarget, RollTarget } from '../choose-target.ts';
import { parseImageID, shortDigest } from '../image/digest.ts';
import { type ClusterCatalog, isUnpacked, unpackFailureOf } from '../olm/cluster-catalog.ts';
import { isSameImage, type SpecChange } from '../olm/spec-change.ts';
import { CONTROLS } from '../policy/controls.ts';
import { COMMAND_GOES_FIRST } from '../request.ts';
import type { FailedAttempt } from '../state/backoff.ts';
import { isUrgent } from '../state/provenance.ts';
import type { RollOfKind } from '../state/state.ts';
import { passedWarnings } from './locked-step.ts';
import { attemptFor, COMMAND_AT_WORK, signatureFailure } from './request-step.ts';
import { type Intent, refuse, type StateChange, type Step } from './step.ts';

/** All that a ClusterCatalog's next step depends on. */
export interface CatalogdSituation extends Intent {
  catalog: ClusterCatalog;
  /** Set if the cluster refused the last step, for a reason that a retry won't fix. */
  refused: FailureCause | null;
}

type Pull = RollOfKind<'catalogd-pull'>;
type Unpack = RollOfKind<'catalogd-unpack'>;

/**
 * How often catalogd is asked to pull. Several tries are needed, because a request that was lost in a race looks the
 * same as a pull that brought the old content again.
 */
const MOST_REQUESTS = 3;

const IDLE: Step = { kind: 'idle', why: 'nothing to do' };
const WAITING: Step = { kind: 'wait', why: 'catalogd is unpacking the image' };
const FINISHED: Step = { kind: 'finish', why: 'catalogd serves the image', toSave: { roll: null } };

/**
 * Chooses the next single write for a ClusterCatalog. There is no candidate, because catalogd serves the old content
 * until the new is unpacked. The roll is recorded in the state, so any poller can continue it.
 */
export function catalogdStep(situation: CatalogdSituation): Step {
  const { catalog, target, refused } = situation;
  if (catalog.metadata.deletionTimestamp) return { kind: 'idle', why: 'the catalog is being deleted' };
  const step = wantedStep(situation);
  if (!refused || (step.kind !== 'commit' && step.kind !== 'request-poll')) return step;
  if (target.kind === 'request') return refuse(refused, { roll: null, failure: { ...attemptFor(target), ...refused } });
  // Keep a roll that is being undone, because the spec still names an image that can't be unpacked and must be
  // restored.
  const roll = step.toSave?.roll;
  return refuse(refused, roll?.kind === 'catalogd-unpack' && roll.undoReason ? step.toSave : { roll: null });
}

function wantedStep(situation: CatalogdSituation): Step {
  const { state, policy, target, request, command, unreadableState } = situation;
  const { roll } = state;
  if (target.kind === 'request') return requestStep(situation, target);
  if (request) return IDLE;
  const ownRoll = roll?.kind === 'catalogd-unpack' && roll.request !== undefined;
  if (!ownRoll && (command || unreadableState !== null)) return IDLE;
  if (roll && policy.mode === 'ignore' && !ownRoll) return end('the catalog is ignored');
  if (roll?.kind === 'catalogd-unpack') return unpackStep(situation, roll);
  if (roll?.kind === 'catalogd-pull') return pullStep(situation, roll);
  return firstStep(situation);
}

function firstStep(situation: CatalogdSituation): Step {
  const { catalog, view, policy, target, clearance, unpacks, durable, now } = situation;
  if (target.kind !== 'roll' || clearance.kind !== 'pass' || policy.mode !== 'roll') return IDLE;
  if (!durable) {
    const nextStep = 'give the poller a --state-namespace that it may write';
    return refuse({ code: 'forbidden', cause: "its state can't be saved", nextStep });
  }
  const { digest, content, attempt, provenance } = target;
  const roll = { digest, content, attempt, provenance, startedAt: timestamp(now) };
  if (!target.locked || !view.lock) {
    const before = { oldImageID: view.serving?.imageID ?? '', requests: 0, resourceVersion: '', lastFailureAt: null };
    return askToPull(catalog, { kind: 'catalogd-pull', ...roll, ...before });
  }
  if (unpacks?.kind === 'broken') return fail(target, brokenContent(unpacks.cause));
  // To undo the roll, go back to the digest that is served. The digest in the spec may never have been unpacked.
  const served = parseImageID(view.serving?.imageID ?? '')?.digest ?? view.lock.digest;
  const { change } = target.locked;
  const undo = provenance.cause === 'pin' ? null : { image: view.lock.imageAt(served) };
  const unpack: Unpack = { kind: 'catalogd-unpack', ...roll, image: change.image, generation: view.generation, undo };
  const warnings = passedWarnings(situation, provenance);
  return { kind: 'commit', change, warnings, toSave: { roll: unpack }, why: 'the controls allow it' };
}

function requestStep(situation: CatalogdSituation, target: RequestTarget): Step {
  const { catalog, view, state, unpacks, now } = situation;
  const { request, change, provenance } = target;
  if (request.role === 'standby' && now - Date.parse(request.at) < COMMAND_GOES_FIRST) return COMMAND_AT_WORK;
  const unsigned = signatureFailure(situation);
  if (unsigned) return refuse(unsigned, { failure: { ...attemptFor(target), ...unsigned } });
  if (unpacks?.kind === 'reading') return { kind: 'wait', why: 'the new image is being read' };
  if (unpacks && unpacks.kind !== 'unpacks') {
    const unread = { code: 'unpack-failed', cause: `${change.image} could not be read (${unpacks.cause})` } as const;
    const failure = unpacks.kind === 'broken' ? brokenContent(unpacks.cause) : unread;
    // Don't clear `roll` in the state, because another roll may be under way.
    return refuse(failure, { failure: { ...attemptFor(target), ...failure } });
  }
  const begun =
    state.roll?.kind === 'catalogd-unpack' && state.roll.request?.id === request.id ? state.roll : undefined;
  const roll: Unpack = begun ?? {
    kind: 'catalogd-unpack',
    ...attemptFor(target),
    digest: request.digest,
    provenance,
    startedAt: timestamp(now),
    image: change.image,
    generation: view.generation,
    undo: request.force ? null : undoOf(catalog, request.change),
    request: { id: request.id, timeoutMs: request.timeoutMs },
  };
  const warnings = passedWarnings(situation, provenance);
  return { kind: 'commit', change, warnings, toSave: { roll }, why: `${provenance.cause} asked for it` };
}

function undoOf({ metadata, spec }: ClusterCatalog, { annotations = {} }: SpecChange): SpecChange {
  return {
    image: spec.source.image?.ref ?? '',
    poll: spec.source.image?.pollIntervalMinutes ?? null,
    annotations: Object.fromEntries(
      [...Object.keys(annotations), CONTROLS].map((key) => [key, metadata.annotations[key] ?? null]),
    ),
  };
}

/**
 * Follows a change of the spec until catalogd has unpacked the image. If catalogd fails, the spec is restored at once,
 * because a restart of catalogd would lose the old content.
 */
function unpackStep(situation: CatalogdSituation, roll: Unpack): Step {
  const { catalog, view, policy, target, clearance, command } = situation;
  const wanted = target.kind === 'roll' && policy.mode === 'roll' && clearance.kind === 'pass' ? target : null;
  if (!isSameImage(view.image, roll.image)) {
    const unwritten = view.generation === roll.generation && !roll.undoReason && wanted?.digest === roll.digest;
    return unwritten && wanted.locked
      ? { kind: 'commit', change: wanted.locked.change, why: 'the controls allow it' }
      : end(`its spec names ${view.image}`);
  }
  if (catalog.spec.availabilityMode === 'Unavailable') return end('the catalog is Unavailable');
  if (isUnpacked(catalog) && !roll.undoReason) return FINISHED;
  if (wanted && isUrgent(wanted.provenance)) return end(`${overtaking(wanted)} goes first`);

  const reported = unpackFailureOf(catalog);
  const timeoutMs = roll.request?.timeoutMs ?? situation.deadlineMs;
  if (!reported && !roll.undoReason && !isLate(situation, roll, timeoutMs)) return WAITING;
  const failure = reported ? unpackFailure(reported) : noAnswer(timeoutMs, roll.request ? '--timeout' : undefined);
  const mayUndo = roll.request ? command !== undefined || policy.mayWrite : policy.mode === 'roll' && view.lock;
  const pinned = !roll.request && view.lock?.pin?.digest === view.lock?.digest;
  if (!roll.undo || !mayUndo || pinned) return fail(roll, failure);
  const back = roll.undo.image.includes('@') ? shortDigest(roll.undo.image) : roll.undo.image;
  const failed = { ...failedAttempt(roll, failure), cause: `${failure.cause}. The spec goes back to ${back}` };
  const toSave = { failure: failed, roll: { ...roll, undoReason: roll.undoReason ?? explain(failure) } };
  return { kind: 'commit', change: roll.undo, toSave, why: `catalogd can't serve ${roll.image}` };
}

function overtaking({ provenance, digest }: RollTarget): string {
  return `the ${provenance.cause} to ${shortDigest(digest)}`;
}

function askToPull(catalog: ClusterCatalog, roll: Pull): Step {
  const { resourceVersion } = catalog.metadata;
  const asked = {
    ...roll,
    requests: roll.requests + 1,
    resourceVersion,
    lastFailureAt: unpackFailureOf(catalog)?.at ?? null,
  };
  return { kind: 'request-poll', why: 'for catalogd to pull the tag', toSave: { roll: asked } };
}

/**
 * Follows a request for catalogd to pull the tag. The request removes `lastUnpacked` and any failure from the status.
 * catalogd has answered when one of the two is back.
 */
function pullStep(situation: CatalogdSituation, roll: Pull): Step {
  const { catalog, view, drift, policy, target, clearance, deadlineMs } = situation;
  if (view.image?.includes('@')) return end('the catalog no longer follows a tag');
  const late = isLate(situation, roll, deadlineMs);
  if (view.serving?.imageID !== roll.oldImageID) {
    if (!view.serving?.imageID?.endsWith(`@${roll.digest}`)) return end('catalogd has pulled something else');
    // Wait for a check that can compare the content. Only such a check closes the episode, and the episode is credited
    // to the poller only if the roll is still in the state.
    return drift.serving || late ? FINISHED : { kind: 'wait', why: "the new content can't be checked now" };
  }
  const reported = unpackFailureOf(catalog);
  const sent = catalog.metadata.resourceVersion !== roll.resourceVersion;
  const last = sent && roll.requests >= MOST_REQUESTS;
  if (reported && sent && (reported.at !== roll.lastFailureAt || last)) return fail(roll, unpackFailure(reported));
  if (sent && !reported && !catalog.status?.lastUnpacked) return late ? fail(roll, noAnswer(deadlineMs)) : WAITING;

  if (target.kind === 'unknown' || clearance.kind === 'unknown') return end("the roll can't be checked now");
  const wanted = target.kind === 'roll' && target.content === roll.content && policy.mode === 'roll';
  if (!wanted || clearance.kind === 'hold') return end('the roll is no longer wanted');
  if (!last) return askToPull(catalog, sent ? roll : { ...roll, requests: roll.requests - 1 });
  const cause = 'catalogd pulled again, and still got the old content';
  return fail(roll, { code: 'node-behind', cause, nextStep: "check catalogd's registry mirror or cache" });
}

function isLate({ now }: CatalogdSituation, { startedAt }: Pull | Unpack, timeoutMs: number): boolean {
  return now - Date.parse(startedAt) >= timeoutMs;
}

function noAnswer(timeoutMs: number, setting = 'the candidate deadline'): FailureCause {
  const cause = `catalogd did not answer within ${formatDuration(timeoutMs)}`;
  return { code: 'deadline', cause, nextStep: `check that catalogd runs, or raise ${setting}` };
}

function unpackFailure({ message }: { message: string }): FailureCause {
  return { code: 'unpack-failed', cause: `catalogd says ${message}` };
}

function brokenContent(why: string): FailureCause {
  const cause = `the new image was read, and catalogd would not be able to unpack it (${why})`;
  return { code: 'unpack-failed', cause, nextStep: 'push a working image' };
}

function failedAttempt({ digest, content, attempt }: Pull | Unpack | RollTarget, failure: FailureCause): FailedAttempt {
  return { digest: digest ?? '', content, attempt, ...failure };
}

function end(why: string, toSave: StateChange = {}): Step {
  return { kind: 'note', why, toSave: { ...toSave, roll: null } };
}

function fail(roll: Pull | Unpack | RollTarget, failure: FailureCause): Step {
  return end(explain(failure), { failure: failedAttempt(roll, failure) });
}

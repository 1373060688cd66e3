import { firstFew } from '../../base/lists.ts';
import { capitalised } from '../../base/text.ts';
import { explain } from '../cause.ts';
import { gapInAfter, howToLock, plansKeepWindows } from '../checks/enforcement.ts';
import { holdOn } from '../checks/holds.ts';
import { repeatedReversion } from '../checks/lock.ts';
import { newestFirst } from '../health/failures.ts';
import { failuresClause } from '../health/root-cause.ts';
import { shortDigest } from '../image/digest.ts';
import { formatReference, shownImage } from '../image/reference.ts';
import { imageField } from '../olm/catalog.ts';
import { quotedCatalogCommand } from '../olm/catalog-command.ts';
import type { CatalogView } from '../olm/catalog-view.ts';
import type { Lock } from '../olm/lock.ts';
import { ownerOf } from '../olm/owners.ts';
import { stricterThan } from '../policy/controls.ts';
import type { Plan } from '../roll/step.ts';
import { awaitsSigning, unverifiedSince } from '../signatures/ledger.ts';
import { backoffFor } from './backoff.ts';
import { type EventType, episodesOf, hasEvent, isSwap } from './events.ts';
import { unverifiedServing } from './served.ts';
import type { CatalogEvent, CatalogState, ClosedEpisode } from './state.ts';
import { crashAfterRoll } from './watch.ts';

type Announcement = Pick<CatalogEvent, 'key' | 'message' | 'code' | 'digest'>;

const CONTROL_NAMES = {
  hold: 'a hold',
  after: 'the wait for upstream clusters',
  gate: 'its gate',
  timing: 'its window or delay',
};

/** The conditions that cause a notification. Each function gets this check's plan, and the state that will be saved. */
const CONDITIONS = {
  'controls-changed'({ policy, stored, now }) {
    if (policy.lifted.length === 0) return null;
    const message = `The catalog's controls were loosened. The catalog no longer waits for or obeys: ${policy.lifted.join(', ')}. If that was not meant, correct the config file.`;
    // The annotation is written after the state, so it may briefly still list the lifted controls. Don't announce the
    // same change twice.
    const inState = stored.controls !== undefined && stricterThan(stored.controls, policy.controls, now).length === 0;
    const last = stored.events.findLast(({ type }) => type === 'controls-changed');
    return inState && last?.message === message ? null : { key: `${now}`, message };
  },

  'rolled-back'({ state, clearance }) {
    const watch = state.lock?.watch;
    if (!watch?.failure) return null;
    const when = clearance.kind === 'pass' ? '' : `, but not while ${explain(clearance)}`;
    const message = `The new content stopped serving after its roll: ${watch.failure}. The catalog goes back to ${watch.rollbackTo}${when}. Push a fix, or approve ${watch.digest} to try it again.`;
    return { key: `${watch.digest} ${watch.until}`, message, digest: watch.digest };
  },

  'crashed-after-roll'({ view, configured, deadlineMs, now }, next) {
    const crash = crashAfterRoll(view, next, deadlineMs, now);
    // A tool that restores the spec's image would undo a pin or a lock, so suggest those only if there is no such tool.
    const wayOut = ownerOf(view.catalog, 'image')
      ? 'Push a fix, or move the tag back.'
      : `Push a fix, or run ${quotedCatalogCommand('pin', view.identity, configured?.cluster, '--to', 'previous')}. A locked catalog would go back by itself.`;
    const message = `The new content stopped serving after its roll: ${crash?.why}. ${wayOut}`;
    return crash && { key: crash.rolledAt, message };
  },

  bypassed(plan, next) {
    const swap = episodesOf({ events: next.events.filter((event) => !plan.stored.events.includes(event)) }).findLast(
      isSwap,
    );
    const why = swap?.outcome === 'rolled-externally' && whyForbidden(plan, swap);
    if (!swap || !why) return null;
    const byAfter = plan.state.openEpisode?.heldBy === 'after' ? gapInAfter(plan) : null;
    const prevention = byAfter ? byAfter.nextStep : howToLock(plan);
    const wayOut = plan.locked
      ? `${plan.view.imageManager ?? 'Someone'} changed ${imageField(plan.view.identity)}.`
      : `${plan.view.serving?.pod ? 'A restart' : capitalised(plan.view.wording.restart)}, or OLM's own poll, pulls the tag${prevention ? `. To prevent that, ${prevention}` : ''}.`;
    return {
      key: `${swap.closedAt} ${swap.registryDigest}`,
      digest: swap.registryDigest,
      message: `New content is serving, although ${why}. The digest is ${swap.registryDigest}. ${byAfter ? `${capitalised(byAfter.cause)}. ` : ''}${wayOut}`,
    };
  },

  'digest-missing'({ view, locked, state }) {
    if (!locked?.missing) return null;
    const message = `${capitalised(missingClause(view, locked.lock))}.`;
    return { key: `${locked.lock.digest} ${state.lock?.missingSince}`, message };
  },

  'put-back'(plan) {
    const reverted = repeatedReversion(plan);
    const { clearance } = plan;
    if (!reverted || clearance.kind !== 'hold' || clearance.code !== 'put-back') return null;
    return { key: reverted.at, message: `The poller has stopped, because ${explain(clearance)}.` };
  },

  'change-proposed'({ view, policy, target, clearance }) {
    if (policy.mode !== 'observe' || target.kind !== 'roll' || clearance.kind !== 'pass' || !target.locked) return null;
    const { image } = target.locked.change;
    return {
      key: image,
      message: `The catalog's controls allow the new digest, so set ${imageField(view.identity)} to ${image}.`,
    };
  },

  'gate-held'({ view, impact, clearance }, { openEpisode }) {
    // Wait until the impact has been worked out, so that the notification can include it.
    if (!openEpisode || !impact || impact.status === 'reading') return null;
    if (clearance.kind !== 'hold' || clearance.check !== 'gate') return null;
    const { digest, summary } = impact.assessment;
    const message = `The catalog's gate makes the new content wait. Impact: ${summary}. ${sourceOf(view)} has moved to ${digest}.`;
    return { key: `${openEpisode.openedAt} ${digest}`, message, digest };
  },

  'signature-held'({ view, state, target, clearance, now }) {
    if (target.kind !== 'roll' || clearance.kind !== 'hold' || clearance.check !== 'signature') return null;
    const { digest } = target;
    const since = unverifiedSince(state.digests, digest);
    if (!since || awaitsSigning(state.digests, digest, now)) return null;
    const message = `The catalog is not rolled, because ${explain(clearance)}. The digest is ${digest}, and the catalog follows ${sourceOf(view)}.`;
    return { key: `${digest} ${since} ${clearance.code}`, code: clearance.code, message, digest };
  },

  'health-failed'({ view, configured, health, state, deadlineMs, now }, next) {
    const { failedAt, digest } = health?.state ?? {};
    if (health?.state.status !== 'failed' || !failedAt) return null;
    const operators = failuresClause(newestFirst(health.failed, state.health), configured?.cluster);
    // Don't report the outage of a catalog that has never served, nor a crash after a roll, which has its own event.
    const explained = !next.serving || state.lock?.watch?.failure || crashAfterRoll(view, next, deadlineMs, now);
    const clause = [explained ? null : view.outage, operators]
      .flatMap((one) => (one ? capitalised(one) : []))
      .join('. ');
    const message = `${clause}.${digest ? ` The catalog is on ${shortDigest(digest)}.` : ''}`;
    return clause ? { key: failedAt, message, code: operators ? 'operator' : 'catalog' } : null;
  },

  'health-recovered'({ health }, next) {
    const { recovered, failedAt = '', digest, unrecovered = [] } = health?.state ?? {};
    // Announce a recovery only if the failure was announced.
    if (!recovered || !hasEvent(next, 'health-failed', failedAt) || recovered.at < failedAt) return null;
    const rest = unrecovered.length > 0 ? ` Still not running: ${firstFew(unrecovered)}.` : '';
    const message = `No longer failing${digest ? `, on ${shortDigest(digest)}` : ''}: ${recovered.what}.${rest}`;
    return { key: recovered.at, message };
  },
} satisfies Partial<Record<EventType, (plan: Plan, next: CatalogState) => Announcement | null>>;

/** Returns an event for each condition that is true now. `withEvents` skips those that the state already lists. */
export function announcements(plan: Plan, next: CatalogState): Omit<CatalogEvent, 'at'>[] {
  return Object.entries(CONDITIONS).flatMap(([type, find]) => {
    const found = find(plan, next);
    return found ? { type: type as EventType, ...found, notification: 'pending' as const } : [];
  });
}

/** The tag that the catalog follows, for a message. */
export function sourceOf({ lock, image }: CatalogView): string {
  return (lock ? formatReference(lock.follow) : shownImage(image)) ?? '';
}

export function missingClause({ serving }: CatalogView, { digest }: Lock): string {
  return `the registry no longer has ${digest}, so a restart of ${serving && !serving.pod ? 'catalogd' : 'the pod'} may fail. Push that image again and give it a tag, or approve a newer one`;
}

/**
 * Returns a clause that says why content that the poller didn't roll should not be serving. Null if nothing forbids it.
 */
function whyForbidden(plan: Plan, swap: ClosedEpisode): string | null {
  const { policy, state, drift } = plan;
  const unverified = unverifiedServing(plan);
  if (unverified)
    return unverifiedSince(state.digests, unverified)
      ? 'it has no valid signature'
      : 'its signature could not be checked';
  const configs = drift.serving?.comparison.runningConfigs;
  const failed = backoffFor(state.digests, { digest: swap.registryDigest, configs });
  if (failed) return `it had failed: ${explain(failed)}`;
  const heldBy = state.openEpisode?.heldBy;
  const approved = policy.approved === swap.registryDigest;
  const lifted = approved && (heldBy === 'gate' || (policy.approval?.now && heldBy !== 'hold'));
  // If `after` or the window is enforced on the InstallPlans, new catalog content installs nothing by itself, and so is
  // not a bypass.
  const onPlans =
    heldBy === 'after'
      ? !plan.view.lock && !gapInAfter(plan)
      : heldBy === 'timing' && policy.windows.length > 0 && !policy.rollAfterMs && plansKeepWindows(plan) !== false;
  if (heldBy && !lifted && !onPlans) return `${CONTROL_NAMES[heldBy]} held it`;
  // The content was pushed and pulled between two checks, or before any check had objected.
  if (policy.mode !== 'roll') return null;
  if (holdOn(plan)) return 'the catalog is on hold';
  if (policy.gate === 'manual' && !approved) return 'nobody approved it';
  return policy.rollAfterMs > 0 && swap.openedAt === swap.closedAt && !lifted
    ? 'it had not waited out its delay'
    : null;
}

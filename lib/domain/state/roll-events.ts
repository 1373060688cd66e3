import { firstFew } from '../../base/lists.ts';
import { oneLine } from '../../base/text.ts';
import { formatDuration, timestamp } from '../../base/time.ts';
import { explain } from '../cause.ts';
import { controlsPassed } from '../checks/holds.ts';
import type { UpgradeEvidence } from '../evidence/upgrade.ts';
import { shortDigest } from '../image/digest.ts';
import { referenceOf } from '../image/reference.ts';
import { keepsEmergency } from '../locked-target.ts';
import { BY_COMMAND } from '../olm/catalog-pods.ts';
import { catalogContainer } from '../olm/pod.ts';
import type { Plan, StateChange } from '../roll/step.ts';
import { sourceOf } from './announcements.ts';
import { backoffFor } from './backoff.ts';
import type { Provenance } from './provenance.ts';
import type { Stretch } from './served.ts';
import type { CatalogEvent, CatalogState, ClosedEpisode } from './state.ts';

// The events in the life of a roll: drift is found, a roll fails or finishes, and the episode closes.

export type NewEvent = Omit<CatalogEvent, 'at'>;

export function driftDetected({ drift, state, policy }: Plan, { openEpisode }: CatalogState): NewEvent[] {
  if (!openEpisode || drift.verdict !== 'drifted') return [];
  const { openedAt, registryDigest: digest, runningImageID } = openEpisode;
  const running = shortDigest(runningImageID);
  const message = keepsEmergency(state, { policy, tagDigest: digest })
    ? `The catalog keeps ${running}, which was approved in an emergency. The tag still points at ${digest}.`
    : `The tag has new content. The tag points at ${digest}, and the catalog runs ${running}.`;
  return [{ type: 'drift-detected', key: openedAt, message, digest }];
}

/** Returns the event for a failed roll. Within one episode, only the first failure with each cause is notified. */
export function rollFailed(plan: Plan, { failure }: StateChange, next: CatalogState): NewEvent[] {
  const { stored, state, step, request, drift } = plan;
  if (failure?.content === BY_COMMAND) {
    const key = request?.id ?? (state.roll?.kind === 'catalogd-unpack' ? state.roll.request?.id : undefined);
    return key
      ? [{ type: 'command-failed', key, code: failure.code, message: `The change failed: ${explain(failure)}.` }]
      : [];
  }
  const watch = state.lock?.watch;
  const broken = watch?.failure && !stored.lock?.watch?.failure ? watch : undefined;
  const backoff = (failure ?? broken) && backoffFor(next.digests, failure ?? broken ?? {});
  const openedAt = (next.openEpisode ?? state.openEpisode)?.openedAt;
  const cause = backoff || (step.kind === 'refuse' && openedAt ? step.failure : undefined);
  if (!cause) return [];
  const repeated = state.events.some(
    ({ type, code, at }) => type === 'roll-failed' && code === cause.code && openedAt && at >= openedAt,
  );
  return [
    {
      type: 'roll-failed',
      key: backoff
        ? `${backoff.content} ${backoff.count} ${plan.durable ? backoff.retryAt : ''}`
        : `${openedAt} ${cause.code}`,
      code: cause.code,
      message: `The roll failed: ${explain(cause)}.`,
      digest: failure?.digest || drift.registryDigest || undefined,
      // A rollback is notified by its own event, `rolled-back`.
      notification: repeated || broken ? undefined : 'pending',
    },
  ];
}

export function rollFinished({ view, target, drift, step, state }: Plan): NewEvent[] {
  if (step.kind !== 'finish') return [];
  const { pod } = step;
  const { image, imageID } = pod ? catalogContainer(pod) : { image: view.serving?.imageID, ...view.serving };
  // If the tag or the spec has moved on since the roll, don't report that newer digest as the one that was rolled to.
  const digest = referenceOf(image ?? '')?.digest ?? (target.kind === 'current' ? drift.registryDigest : null);
  const message = `Rolled to ${pod ? `pod ${pod.metadata.name}, which runs ` : ''}${imageID}.`;
  const key = pod?.metadata.uid ?? state.roll?.startedAt ?? '';
  return [{ type: 'roll-finished', key, message, digest: digest ?? undefined }];
}

function describeEvidence({ package: name, version, status, ran }: UpgradeEvidence): string {
  const times = ran.map(({ cluster, healthyMs }) => `${formatDuration(healthyMs)} on ${cluster}`);
  return `${name} ${version} (${status === 'proven' ? `healthy for ${firstFew(times, 3)}` : 'untested'})`;
}

export function episodeClosed(plan: Plan, episode: ClosedEpisode, provenance: Provenance): NewEvent {
  const { openedAt, closedAt, outcome, runningImageID, registryDigest: digest, impact } = episode;
  const event = { key: `${openedAt} ${closedAt} ${outcome} ${runningImageID} ${digest}`, digest, episode };
  if (outcome !== 'rolled') return { type: 'episode-closed', ...event, message: `The episode ended as ${outcome}.` };

  const change = `from ${shortDigest(runningImageID)} to ${shortDigest(digest)}`;
  const upgrades = provenance.evidence?.map(describeEvidence);
  const sentences = [
    provenance.cause === 'roll' ? `${sourceOf(plan.view)} went ${change}.` : `The catalog went ${change}.`,
    whoAndWhy(provenance),
    // Name the impact only if it is this digest's. If the gate was removed meanwhile, the saved impact is that of an
    // earlier push.
    impact?.digest === digest && `Impact: ${impact.summary}.`,
    upgrades?.length && `It brings ${firstFew(upgrades, 10)}.`,
  ];
  const message = sentences.filter(Boolean).join(' ');
  // A rollback is notified by its own event, `rolled-back`.
  return {
    type: 'rolled',
    ...event,
    code: provenance.cause,
    message,
    notification: provenance.cause === 'rollback' ? undefined : 'pending',
  };
}

/**
 * Returns the event for a pin. A pin is not drift and has no open episode, so the event carries one of its own for
 * `history`.
 */
export function pinTookEffect(plan: Plan, stretch: Stretch, before: string): NewEvent {
  const passed = controlsPassed(plan);
  const { digest, from } = stretch;
  return {
    type: 'pinned',
    key: `${digest} ${from}`,
    message: `The catalog was pinned to ${digest}. ${whoAndWhy(stretch)}${passed ? ` The pin went past ${passed}.` : ''}`,
    digest,
    episode: pinEpisode(stretch, before),
  };
}

export function pinEpisode({ digest, from }: Stretch, before: string): ClosedEpisode {
  const pin = { trigger: 'pin', reason: 'pinned', outcome: 'pinned', attempts: 0, lastError: null } as const;
  return { openedAt: from, closedAt: from, runningImageID: before, registryDigest: digest, ...pin };
}

function whoAndWhy({ cause, by, reason }: Provenance): string {
  const who = by ? oneLine(by, 200) : 'Someone';
  const did = {
    approval: `${who} approved it`,
    emergency: `${who} approved it as an emergency`,
    pin: `${who} pinned it`,
    unpin: `${who} unpinned the catalog`,
    unlock: `${who} unlocked the catalog`,
  }[cause as string];
  return did ? `${did}${reason ? `: ${oneLine(reason, 500).replace(/\.$/, '')}` : ''}.` : '';
}

export function dated(events: NewEvent[], now: number): CatalogEvent[] {
  return events.map((event) => ({ ...event, at: timestamp(now) }));
}

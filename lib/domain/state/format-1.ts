import * as z from 'zod';
import { FAILURE_CODES } from '../cause.ts';
import { configsOf, imagesFor, targetOf } from '../image/content.ts';
import { shortDigest } from '../image/digest.ts';
import { controlsFrom } from '../policy/controls.ts';
import { MODES } from '../policy/settings.ts';
import { contentsOf, withContents, withDigest, withSightings } from './digests.ts';
import { because, provenance } from './provenance.ts';
import { type CatalogState, type DigestRecord, STATE_FORMAT, stateSchema } from './state.ts';

// Reads state of format 1. The schemas here name only what the migration needs; `stateSchema` checks the result.

const text = z.string();
const maybe = text.optional();
const image = z.object({ platform: text.nullable(), manifest: text, config: text.nullable() });

const oldEpisode = z.object({
  ...{ openedAt: text, closedAt: text.nullable(), runningImageID: text, registryDigest: text },
  ...{ trigger: text, reason: text, outcome: text, attempts: z.number(), lastError: text.nullable() },
  ...{ podUID: text, lastAttempt: text.nullable(), heldBy: maybe },
  impact: z.object({ digest: text, result: text, summary: text }).optional(),
  gated: z.boolean().optional(),
  told: z.array(text).default([]),
});

const oldHandover = z.object({
  ...{ strategy: text, target: text, attempt: z.number(), podUID: text, since: text, lastPoll: text.nullable() },
  ...{ trouble: maybe, digest: maybe, provenance: provenance.optional() },
  asked: z.object({ version: text, times: z.number() }).optional(),
  from: z.object({ digest: text, generation: z.number() }).optional(),
});

const oldLock = z.object({
  tag: maybe,
  seen: z.array(z.object({ digest: text, at: text, untagged: z.boolean().optional() })),
  approval: z.object({ key: text, at: text, on: maybe, spent: z.boolean() }).optional(),
  commit: z.object({ from: text, to: text, content: text, generation: z.number(), provenance }).optional(),
  written: z.object({ digest: text, provenance }).optional(),
  watch: z
    .object({
      ...{ digest: text, content: text, good: text, until: text, failure: maybe },
      unproven: z.object({ content: text, good: text }).optional(),
    })
    .optional(),
  putBack: z.unknown().optional(),
});

const oldHealth = z.looseObject({
  before: z.unknown().optional(),
  ailing: z.unknown().optional(),
  failing: z.array(z.looseObject({ under: maybe })),
  digest: maybe,
  releases: z.array(
    z.object({ digest: text, servedAt: text, offeredAt: maybe, pinned: z.boolean().optional(), healthyAt: maybe }),
  ),
});

const format1 = z.object({
  format: z.literal(1),
  catalog: z.object({ kind: text, namespace: text, name: text, uid: text }),
  ledger: z.array(z.object({ digest: text, images: z.array(image), partial: z.boolean().optional() })),
  backoff: z.array(
    z.object({
      ...{ target: text, failures: z.number(), retryAt: text, message: text, digest: maybe, approval: maybe },
      code: z.enum(FAILURE_CODES).catch('not-started'),
    }),
  ),
  settled: z.array(z.object({ target: text, runningDigest: text })),
  episodes: z.array(oldEpisode),
  handover: oldHandover.nullable(),
  queued: z.boolean(),
  wakeAt: maybe,
  sighted: z.object({ target: text, at: text }).optional(),
  attempts: z.array(z.object({ id: text, image: text, approval: text, at: text })).default([]),
  running: maybe,
  unchecked: z.unknown().optional(),
  down: z.boolean().optional(),
  lock: oldLock.optional(),
  health: oldHealth.optional(),
  notices: z
    .array(z.object({ event: text, key: text, message: text, at: text, told: z.boolean().optional() }))
    .default([]),
  controls: z.object({ maxMode: z.enum(MODES), annotations: z.array(z.record(text, text)) }).optional(),
  served: z.object({ key: text, digest: text, from: text }).optional(),
});

type Old = z.infer<typeof format1>;
type OldEpisode = z.infer<typeof oldEpisode>;

/** Parses state of format 1 into the current format. */
export const migratedFromFormat1: z.ZodType<CatalogState> = format1
  .transform((old): unknown => JSON.parse(JSON.stringify(migrate(old))))
  .pipe(stateSchema);

function migrate(old: Old): object {
  const { lock, health, served, controls } = old;
  const digests = digestsOf(old);
  const open = old.episodes.find(({ closedAt }) => closedAt === null);
  const flat = controls && controlsFrom(controls.maxMode, controls.annotations);
  return {
    format: STATE_FORMAT,
    catalog: old.catalog,
    controls: flat && Object.keys(flat).length > 0 ? flat : undefined,
    digests,
    serving: served && { digest: served.digest, since: served.from, seenOn: served.key },
    comparedImageID: old.running,
    down: old.down,
    roll: rollOf(old, digests),
    candidateWaiting: old.unchecked,
    lastSpecChange: lock?.written && {
      ...lock.written,
      image: specImage(lock.written.digest),
      at: old.handover?.since ?? served?.from ?? LONG_AGO,
    },
    lock: lock && lockOf(old, lock),
    openEpisode: open && {
      ...episodeFields(open),
      instance: open.podUID,
      lastAttempt: open.lastAttempt ?? undefined,
      heldBy: ['hold', 'after', 'gate', 'timing'].find((control) => control === open.heldBy),
      waiting: old.sighted && { content: old.sighted.target, since: old.sighted.at },
    },
    events: eventsOf(old),
    checkAgainAt: old.queued ? LONG_AGO : old.wakeAt,
    health: health && {
      ...health,
      ...{ before: undefined, ailing: undefined, releases: undefined, unknownSince: undefined },
      previous: health.before,
      unrecovered: health.ailing,
      failing: health.failing.map((failing) => ({ ...failing, under: undefined })),
    },
  };
}

const LONG_AGO = '2000-01-01T00:00:00.000Z';

/** Format 1 stored a digest without its repository. That is enough, because `isSameImage` compares only the digests. */
const specImage = (digest: string): string => `@${digest}`;

/** Finds the newest digest that has this content. Format 1 often identified an image only by its content. */
function digestWith(content: string, digests: DigestRecord[]): string {
  const found = contentsOf(digests).findLast(
    (one) =>
      one.digest === content ||
      configsOf(one.images).includes(content) ||
      [null, ...one.images.map(({ platform }) => platform)].some(
        (platform) => targetOf(imagesFor(one, platform)) === content,
      ),
  );
  return found?.digest ?? content;
}

function digestsOf({ ledger, backoff, settled, attempts, lock, health }: Old): DigestRecord[] {
  let digests = withContents([], ledger);
  const recordOf = (digest: string): DigestRecord | undefined => digests.find((one) => one.digest === digest);
  for (const { target, failures, message, digest, ...rest } of backoff) {
    const key = digest || digestWith(target, digests);
    // One digest may have failed under two content ids. Don't let the second failure overwrite a rollback.
    if (recordOf(key)?.failed?.code === 'rolled-back') continue;
    digests = withDigest(digests, key, { failed: { ...rest, cause: message, content: target, count: failures } });
  }
  for (const { target, runningDigest } of settled) {
    const key = digestWith(target, digests);
    digests = withDigest(digests, key, { pulledAs: [...(recordOf(key)?.pulledAs ?? []), runningDigest] });
  }
  for (const { image, ...attempt } of attempts) {
    const key = digestWith(image, digests);
    digests = withDigest(digests, key, { attempts: [...(recordOf(key)?.attempts ?? []), attempt] });
  }
  // Format 1 listed releases in order of `servedAt`, so those times keep the order. Its soaks were measured by the wall
  // clock, which is not evidence, and they are dropped.
  for (const { digest, servedAt, offeredAt, pinned, healthyAt } of health?.releases ?? []) {
    // Format 1 marked a failure or a withdrawal only by taking `healthyAt` away. The digest that serves is judged afresh.
    const wellSince = healthyAt || digest === health?.digest ? servedAt : null;
    digests = withDigest(digests, digest, { served: { at: servedAt, wellSince, offeredAt, pinned } });
  }
  const seen = (lock?.seen ?? []).map(({ digest, at, untagged }) => ({ digest, at, onTag: !untagged }));
  return withSightings(digests, seen);
}

function rollOf(old: Old, digests: DigestRecord[]): object | undefined {
  const { handover, lock, catalog } = old;
  const commit = lock?.commit;
  if (!handover) {
    if (!commit) return undefined;
    const { from, to, ...rest } = commit;
    const startedAt = old.served?.from ?? LONG_AGO;
    return { kind: 'spec-change', ...rest, digest: to, attempt: 1, startedAt, image: specImage(to), oldDigest: from };
  }
  const { target: content, attempt, since: startedAt, podUID, lastPoll, asked, from } = handover;
  const digest = handover.digest ?? digestWith(content, digests);
  const roll = { digest, content, attempt, startedAt, provenance: handover.provenance ?? because('roll') };
  if (catalog.kind === 'CatalogSource')
    return {
      kind: 'olm-swap',
      ...roll,
      strategy: handover.strategy,
      oldPodUID: podUID,
      lastPoll,
      trouble: handover.trouble,
    };
  if (!from) {
    const request = { requests: asked?.times ?? 0, resourceVersion: asked?.version ?? '', lastFailureAt: lastPoll };
    return { kind: 'catalogd-pull', ...roll, oldImageID: podUID, ...request };
  }
  return {
    kind: 'catalogd-unpack',
    ...roll,
    image: specImage(digest),
    generation: from.generation,
    // For a ClusterCatalog, `podUID` was the image that catalogd had unpacked.
    undo: roll.provenance.cause === 'pin' || !podUID ? null : { image: podUID },
    undoReason: commit?.provenance.cause === 'rollback' ? (commit.provenance.reason ?? undefined) : undefined,
  };
}

function lockOf({ notices, served }: Old, { tag, approval, watch, putBack, written }: z.infer<typeof oldLock>): object {
  const approved = approval?.key.split(' ')[0];
  // An emergency digest that still serves stays, until the tag moves from where it is now.
  const serves = approved !== undefined && approved === (written?.digest ?? served?.digest);
  return {
    tagDigest: tag,
    approval: approval && {
      id: approval.key,
      seenAt: approval.at,
      status: !approval.spent ? 'waiting' : serves ? 'served' : 'ended',
      specDigest: approval.spent && serves ? approved : approval.on,
      tagDigest: tag,
    },
    watch: watch && {
      ...{ digest: watch.digest, content: watch.content, until: watch.until, failure: watch.failure },
      rollbackTo: watch.good,
      interrupted: watch.unproven && { content: watch.unproven.content, rollbackTo: watch.unproven.good },
    },
    reverted: putBack,
    missingSince: notices.find(({ event }) => event === 'digest-missing')?.at,
  };
}

function episodeFields(episode: OldEpisode): object {
  const { openedAt, runningImageID, registryDigest, trigger, reason, attempts, lastError, impact } = episode;
  return { openedAt, runningImageID, registryDigest, trigger, reason, attempts, lastError, impact };
}

/**
 * Converts format 1's episodes and `notices` to events. Each event gets the key that stops it from being announced
 * again.
 */
function eventsOf({ episodes, notices, backoff }: Old): object[] {
  const status = (sent: boolean | undefined): string => (sent ? 'sent' : 'pending');
  const events = [
    ...episodes.flatMap((episode) => {
      const { openedAt, closedAt, outcome, runningImageID, registryDigest: digest, told, impact } = episode;
      if (!closedAt) {
        const begun = { at: openedAt, message: `The catalog has been behind since ${openedAt}.` };
        const failed = episode.lastError && {
          ...{ type: 'roll-failed', key: openedAt, at: openedAt, code: backoff.at(-1)?.code },
          message: `The roll failed: ${episode.lastError}.`,
          notification: status(told.includes('roll-failed')),
        };
        const held = episode.gated && told.includes('gate-held') && impact;
        return [
          { type: 'drift-detected', key: openedAt, ...begun },
          ...(failed ? [failed] : []),
          ...(held ? [{ type: 'gate-held', key: `${openedAt} ${impact.digest}`, ...begun, notification: 'sent' }] : []),
        ];
      }
      const event = { key: `${openedAt} ${closedAt} ${outcome} ${runningImageID} ${digest}`, at: closedAt, digest };
      const closed = { ...event, episode: { ...episodeFields(episode), closedAt, outcome } };
      if (outcome !== 'rolled')
        return { type: 'episode-closed', ...closed, message: `The episode ended as ${outcome}.` };
      const message = `The catalog went from ${shortDigest(runningImageID)} to ${shortDigest(digest)}.`;
      return { type: 'rolled', ...closed, message, notification: status(told.includes('rolled')) };
    }),
    ...notices.map(({ event: type, key, message, at, told }) => ({
      ...{ type, message, at, notification: status(told) },
      key: type === 'digest-missing' ? `${key} ${at}` : key,
    })),
  ];
  return events.toSorted((a, b) => Date.parse(a.at) - Date.parse(b.at));
}

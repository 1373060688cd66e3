import * as z from 'zod';
import { FAILURE_CODES } from '../cause.ts';
import { upgradeForecast, upstreamFailure } from '../evidence/upgrade.ts';
import type { CatalogIdentity } from '../olm/catalog.ts';
import { specChange } from '../olm/spec-change.ts';
import { recordedControls } from '../policy/controls.ts';
import { healthState } from './health-state.ts';
import { provenance } from './provenance.ts';

/** Raise this with every change to the schema, and add a migration. State of a higher format is never overwritten. */
export const STATE_FORMAT = 2;

const time = z.iso.datetime();
/** The digest of a manifest or an index, as a registry serves it. */
const digest = z.string();
/**
 * Identifies an image's content on one platform by its config digest, so a new manifest for the same image has the same
 * id. A pin or a rollback uses the manifest's digest instead, and a command uses the constant BY_COMMAND.
 */
const contentId = z.string();
/** Identifies one approval: the approved digest, a space, and the time of `approve`. With no approval it is "null ". */
const approvalId = z.string();

/**
 * Why a roll failed. `code` is for programs. `cause` and `nextStep` are clauses that say what happened and what to do.
 */
const failureCause = z.strictObject({
  code: z.enum(FAILURE_CODES),
  cause: z.string(),
  nextStep: z.string().optional(),
});

/**
 * All that is known about one digest on this cluster. Each optional field is absent until the event that it records has
 * happened.
 */
const digestRecord = z.strictObject({
  digest,
  /**
   * The image for each platform. This is saved so that a pod's imageID can be identified after the registry drops the
   * digest.
   */
  images: z
    .array(
      z.strictObject({
        /** The platform, such as `linux/amd64`. Null if no index names the image's platform. */
        platform: z.string().nullable(),
        manifest: digest,
        /** The digest of the image's config. Null for a schema 1 manifest, which has none. */
        config: z.string().nullable(),
      }),
    )
    .optional(),
  /** Some platforms may be missing from `images`. */
  partial: z.boolean().optional(),
  /**
   * The imageID digests that a fresh pull of this digest gave. This is needed on a runtime whose imageIDs the registry
   * doesn't know.
   */
  pulledAs: z.array(z.string()).optional(),
  /**
   * When a locked catalog first saw the digest, which starts its delay. `onTag` is false if the digest came into the
   * spec without being seen on the tag, which can happen to an approved digest. This field is removed once a later
   * digest serves.
   */
  seen: z.strictObject({ at: time, onTag: z.boolean() }).optional(),
  /** When the tag or a cluster went back past the digest. From then on, only an approval promotes it. */
  withdrawnAt: time.optional(),
  /**
   * The rolls to the digest that began in the last few minutes, kept to limit repeats. The id lets pollers count each
   * roll once.
   */
  attempts: z.array(z.strictObject({ id: z.string(), at: time, approval: approvalId })).optional(),
  /** The last failed roll. Any digest with the same content waits until `retryAt`, or indefinitely after a rollback. */
  failed: failureCause
    .extend({
      content: contentId,
      /** How many rolls of this content have failed in a row. */
      count: z.number().int().positive(),
      /** When the content may be tried again. Content that was rolled back is not retried, whatever this says. */
      retryAt: time,
      /** The approval that was in force. Another approval allows a new try at once. */
      approval: approvalId.optional(),
    })
    .optional(),
  /** Set once the digest has served here. Clusters that name this one in `after` promote by these times. */
  served: z
    .strictObject({
      /** When the digest first served. */
      at: time,
      /** When the tag was first seen to point at the digest. */
      offeredAt: time.optional(),
      /** True if only a pin is known to have brought the digest, so it may be older than all the others. */
      pinned: z.boolean().optional(),
      /**
       * When the digest's soak began, which is when it first served, or served again after a failure. Null once its
       * server has failed.
       */
      wellSince: time.nullable(),
    })
    .optional(),
  /** Set once a valid signature was found: who made it, and the ids of the signature rules that it satisfied. */
  verified: z.strictObject({ signer: z.string(), rules: z.array(z.string()), at: time }).optional(),
  /** When the digest was first found to have no valid signature. Removed once it has one. */
  unverifiedSince: time.optional(),
  forecast: upgradeForecast.optional(),
});

const anyRoll = {
  /** The digest to serve. Null if a command names a tag that could not be resolved. */
  digest: digest.nullable(),
  content: contentId,
  /** The attempt's number, which is 1 for the first try of this content. */
  attempt: z.number().int(),
  /** Why the roll began, and who asked for it. */
  provenance,
  startedAt: time,
};

/** The image that is being written to the spec, and the spec's generation before that write. */
const newSpec = { image: z.string(), generation: z.number() };

/**
 * A roll that is under way. The `surge` strategy tracks its rolls with pod labels, and appears here only when it
 * changes the spec.
 */
const roll = z.discriminatedUnion('kind', [
  /** OLM replaces the pod for us: after a poll that we request (`olm`), or after we delete the pod (`recreate`). */
  z.strictObject({
    kind: z.literal('olm-swap'),
    ...anyRoll,
    strategy: z.enum(['olm', 'recreate']),
    /** The pod that served when the roll began. */
    oldPodUID: z.string(),
    /** OLM's last poll time before the roll, to tell when OLM has polled again. */
    lastPoll: z.string().nullable(),
    /** Set while the new pod can't start: the time at which that began, the pod, the container and a failure code. */
    trouble: z.string().optional(),
  }),
  /**
   * A CatalogSource's spec.image is about to be changed. Saved first, so that the change is known to be ours. `oldDigest` is
   * what a rollback would go back to, and is null if the catalog is not locked.
   */
  z.strictObject({ kind: z.literal('spec-change'), ...anyRoll, ...newSpec, oldDigest: digest.nullable() }),
  /** catalogd has been asked to pull a ClusterCatalog's tag again. */
  z.strictObject({
    kind: z.literal('catalogd-pull'),
    ...anyRoll,
    /** The image that catalogd served when the roll began. */
    oldImageID: z.string(),
    /** How often catalogd was asked. */
    requests: z.number().int(),
    /** The catalog's resourceVersion before the last request. If it is unchanged, that request was never written. */
    resourceVersion: z.string(),
    /** The time of the failure that catalogd reported before that request, to tell a new failure from it. */
    lastFailureAt: z.string().nullable(),
  }),
  /** A ClusterCatalog's spec is being changed, and catalogd has yet to unpack the new image. */
  z.strictObject({
    kind: z.literal('catalogd-unpack'),
    ...anyRoll,
    ...newSpec,
    /** The change that restores the spec if catalogd fails. Null if the new image is to stay even then. */
    undo: specChange.nullable(),
    /** Set once catalogd has failed, and `undo` is to be written. */
    undoReason: z.string().optional(),
    /** Set if a command asked for the change: the id of its request, and its --timeout. */
    request: z.strictObject({ id: z.string(), timeoutMs: z.number() }).optional(),
  }),
]);

/** The fields of an episode, which is a period in which the catalog is behind its tag. */
const episodeFields = {
  openedAt: time,
  /** The imageID that served when the episode opened, as the container runtime or catalogd reports it. */
  runningImageID: z.string(),
  /** The tag's digest. If the episode ends with other content serving, it is that content's digest. */
  registryDigest: digest,
  /** What started the check that opened the episode, such as `schedule` or `cli`. */
  trigger: z.string(),
  /**
   * Why the catalog counts as behind.
   * - `new-content`: the tag has other content.
   * - `node-behind`: the tag has other content, but a fresh pull gave the old content, for example from a stale mirror.
   * - `unknown-image`: nothing says what the running imageID contains.
   * - `same-content`: only the digests differ, so the episode closes at once.
   * - `pinned`: there was no drift, and the episode only gives a pin its place in the history.
   */
  reason: z.enum(['new-content', 'node-behind', 'unknown-image', 'same-content', 'pinned']),
  /** How many rolls began during the episode. */
  attempts: z.number().int(),
  /** Why the last roll of the episode failed. Null if none has. */
  lastError: z.string().nullable(),
  /** What a gate found that a roll to `impact.digest` would do. */
  impact: z.strictObject({ digest, result: z.enum(['safe', 'harmful', 'unknown']), summary: z.string() }).optional(),
};

const openEpisode = z.strictObject({
  ...episodeFields,
  /** The pod that was behind, to tell whether the episode ends with a new pod. For a ClusterCatalog, its imageID. */
  instance: z.string(),
  /** The id of the last roll that `attempts` has counted. */
  lastAttempt: z.string().optional(),
  /**
   * The control that made the roll wait at the last check. `timing` means a window or a delay. If new content serves
   * anyway, it has bypassed that control.
   */
  heldBy: z.enum(['hold', 'after', 'gate', 'timing']).optional(),
  /** The tag's content, and when that was first seen. The delay of a catalog that is not locked counts from then. */
  waiting: z.strictObject({ content: contentId, since: time }).optional(),
});

const closedEpisode = z.strictObject({
  ...episodeFields,
  closedAt: time,
  /**
   * How the episode ended.
   * - `rolled`: the poller brought new content.
   * - `rolled-externally`: OLM's poll, a restart or a person did.
   * - `reverted`: the tag went back to the content that serves.
   * - `same-content`: the digests differed, and the content didn't.
   * - `node-agrees`: a fresh pull gave the imageID that serves already.
   * - `pinned`, `no-image`: the catalog stopped following a tag, through a pin or because its spec names no image.
   */
  outcome: z.enum(['rolled', 'rolled-externally', 'reverted', 'same-content', 'node-agrees', 'pinned', 'no-image']),
});

/** Something that happened to the catalog. `history`, Kubernetes Events and notifications are all made from these. */
const event = z.strictObject({
  /**
   * The types whose names don't explain them:
   * - `lasting-drift`, `check-failing`: the catalog has been behind, or could not be checked, for `driftAfter`.
   * - `change-proposed`: in the mode `observe`, the controls allow a digest, and someone else is to commit it.
   * - `roll-finished`: a roll took its last step.
   * - `rolled`: an episode closed with content that the poller brought.
   * - `episode-closed`: an episode closed in any other way.
   * - `crashed-after-roll`: new content broke on a catalog that is not locked, and so can't be rolled back.
   * - `command-failed`: the change that `lock`, `unlock`, `pin` or `unpin` asked for failed. Its key is the request id.
   * - `bypassed`: content serves although a control made it wait, or although it had failed.
   * - `digest-missing`: the registry has lost the digest in the spec.
   * - `put-back`: the poller has stopped, because another writer keeps reverting the spec.
   * - `signature-held`: a digest still has no valid signature some minutes after it was first refused.
   * - `controls-changed`: the recorded controls were loosened.
   * - `plan-waiting`: an InstallPlan waits for a person.
   *
   * The three `plan-` types appear only in the state of a namespace's plans.
   */
  type: z.enum([
    ...['drift-detected', 'gate-held', 'lasting-drift', 'check-failing', 'change-proposed', 'episode-closed'],
    ...['roll-finished', 'rolled', 'roll-failed', 'rolled-back', 'crashed-after-roll', 'pinned', 'command-failed'],
    ...['bypassed', 'digest-missing', 'put-back', 'controls-changed', 'health-failed', 'health-recovered'],
    ...['signature-held', 'plan-waiting', 'plan-approved', 'plan-deleted'],
  ] as const),
  /** Tells one occurrence of the type from the next, so that an occurrence that is seen twice is listed once. */
  key: z.string(),
  at: time,
  message: z.string(),
  /** The code of the cause, for the types that can have several. */
  code: z.string().optional(),
  /** The digest that the event is about. */
  digest: digest.optional(),
  /** The name of the InstallPlan that the event is about. */
  plan: z.string().optional(),
  /** The episode that the event closed. `history` lists these. */
  episode: closedEpisode.optional(),
  /** Absent if nobody is to be notified. An event that is still `pending` after 25 hours is no longer sent. */
  notification: z.enum(['pending', 'sent']).optional(),
});

/** The state that only a locked catalog needs. */
const lock = z.strictObject({
  /** The tag's digest at the last check. */
  tagDigest: digest.optional(),
  /** What has become of the approval in force. */
  approval: z
    .strictObject({
      id: approvalId,
      /** When a pass first saw the approval. The delay of a digest that was never on the tag counts from then. */
      seenAt: time,
      /**
       * `waiting` means that the approved digest is the next target, and `served` that it is in the spec. `ended` means
       * that a pin or another digest has replaced it, or that the registry has lost it, so it is never the target
       * again.
       */
      status: z.enum(['waiting', 'served', 'ended']),
      /** What the spec named when the status last changed, to notice that the spec has changed since. */
      specDigest: digest.optional(),
      /** The tag's digest at the time of the approval. An emergency digest stays until the tag moves from there. */
      tagDigest: digest.optional(),
      /**
       * The digest of an earlier emergency approval, which this one is to replace. That digest stays if the new one
       * fails.
       */
      earlierFix: digest.optional(),
    })
    .optional(),
  /** A digest that the catalog has just rolled to. If it stops serving before `until`, the catalog is rolled back. */
  watch: z
    .strictObject({
      digest,
      content: contentId,
      until: time,
      /**
       * The digest to roll back to. This is the previous digest, or the one before that if the previous one also
       * failed.
       */
      rollbackTo: digest,
      /** Why the digest stopped serving. Once this is set, the rollback is due. */
      failure: z.string().optional(),
      /**
       * Set if the catalog rolled away from `rollbackTo` while that digest was still being watched. The fields are
       * those of that earlier watch, which starts again after a rollback.
       */
      interrupted: z.strictObject({ content: contentId, rollbackTo: digest }).optional(),
    })
    .optional(),
  /**
   * Another writer has replaced our change of the spec with this digest `count` times in a row, last at `at`. `by` is that
   * writer's field manager.
   */
  reverted: z.strictObject({ digest, count: z.number(), by: z.string().nullable(), at: time }).optional(),
  /** Since when the registry has lacked the digest in the spec. */
  missingSince: time.optional(),
});

export const stateSchema = z.strictObject({
  format: z.literal(STATE_FORMAT),
  catalog: z.strictObject({
    kind: z.enum(['CatalogSource', 'ClusterCatalog']),
    /** Empty for a ClusterCatalog. */
    namespace: z.string(),
    name: z.string(),
    /** Tells a catalog from an earlier one of the same name. */
    uid: z.string(),
  }),
  /** The controls that every caller must obey. A locked catalog has them in an annotation too. */
  controls: recordedControls.optional(),
  /** One record for each digest. Those that have `seen` are in the order in which the tag had them. */
  digests: z.array(digestRecord),
  /**
   * The digest that serves, and since when. `seenOn` is the pod's UID and its imageID, to notice a new pod. Earlier digests
   * are in another ConfigMap, whose schema is in served.ts.
   */
  serving: z.strictObject({ digest, since: time, seenOn: z.string() }).optional(),
  /** The imageID that was last compared with the tag, to notice a pod that was replaced between two checks. */
  comparedImageID: z.string().optional(),
  /** The catalog was not serving at the last check. */
  down: z.boolean().optional(),
  /** Since when every check has ended in an error, outside an episode. Kept only if notifications are on. */
  checksFailingSince: time.optional(),
  roll: roll.optional(),
  /** Since when a Ready candidate pod has waited for a check that can't be answered. */
  candidateWaiting: z.strictObject({ podUID: z.string(), since: time }).optional(),
  /**
   * Our last change of the spec's image, for as long as the spec has that image. `digest` is null if the image names a tag
   * that could not be resolved.
   */
  lastSpecChange: z.strictObject({ image: z.string(), digest: digest.nullable(), provenance, at: time }).optional(),
  lock: lock.optional(),
  openEpisode: openEpisode.optional(),
  /** The catalog's events, oldest first. */
  events: z.array(event),
  /** The notification that is being sent, which is that of the oldest pending event. */
  delivery: z
    .strictObject({
      /** The notification's id. Catalogs that share a grouped notification have the same one. */
      id: z.string(),
      /** The id of this catalog's event in that notification. */
      event: z.string(),
      /**
       * `sending` means that a poller is sending it now, `failed` that the last try failed, and `throttled` that the
       * endpoint sent Retry-After.
       */
      status: z.enum(['sending', 'failed', 'throttled']),
      /**
       * No poller sends the notification again before this time. While `throttled`, the cluster's other notifications
       * wait too.
       */
      retryAt: time,
    })
    .optional(),
  /**
   * The first tick from this time on checks the catalog, whatever its interval. An example is the time when a window
   * opens.
   */
  checkAgainAt: time.optional(),
  health: healthState.optional(),
  /**
   * The versions that failed upstream and made a digest wait here. The digest keeps waiting even if the upstream
   * cluster loses its evidence.
   */
  upstreamFailures: z.array(upstreamFailure).optional(),
});

export type CatalogState = z.infer<typeof stateSchema>;
export type DigestRecord = z.infer<typeof digestRecord>;
export type Backoff = NonNullable<DigestRecord['failed']>;
export type RollInFlight = z.infer<typeof roll>;
export type RollOfKind<Kind extends RollInFlight['kind']> = Extract<RollInFlight, { kind: Kind }>;
export type OpenEpisode = z.infer<typeof openEpisode>;
export type ClosedEpisode = z.infer<typeof closedEpisode>;
export type CatalogEvent = z.infer<typeof event>;
export type LockState = z.infer<typeof lock>;

export function emptyState(catalog: CatalogIdentity): CatalogState {
  return { format: STATE_FORMAT, catalog, digests: [], events: [] };
}

/**
 * Returns the state to use for a catalog. A catalog that was deleted and created again starts a new history, but keeps
 * its controls and all else that restrains the poller.
 */
export function stateFor(catalog: CatalogIdentity, last: CatalogState | null | undefined): CatalogState {
  if (!last) return emptyState(catalog);
  if (last.catalog.uid === catalog.uid) return last;
  const { controls, serving, lastSpecChange, lock, health, upstreamFailures } = last;
  // A catalog that is not locked has already pulled its tag, so earlier failures no longer matter. Keep only the
  // digests that served.
  const digests = lock
    ? last.digests
    : last.digests.flatMap(({ digest, served, withdrawnAt, verified }) =>
        served ? { digest, served, withdrawnAt, verified } : [],
      );
  return { ...emptyState(catalog), controls, digests, serving, lastSpecChange, lock, health, upstreamFailures };
}

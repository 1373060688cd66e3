import * as z from 'zod';
import { readJson } from '../../base/json.ts';
import { oneLine } from '../../base/text.ts';
import { HOUR, timestamp } from '../../base/time.ts';
import type { Drift } from '../drift/verdict.ts';
import { failingSince } from '../health/blame.ts';
import { configsBehind } from '../image/content.ts';
import { parseImageID } from '../image/digest.ts';
import { referenceOf } from '../image/reference.ts';
import type { CatalogView } from '../olm/catalog-view.ts';
import { ROLL } from '../olm/labels.ts';
import { PINNED, savedPin } from '../olm/pin.ts';
import { catalogContainer } from '../olm/pod.ts';
import type { Policy } from '../policy/policy.ts';
import { isVerified, verifiedBehind } from '../signatures/ledger.ts';
import { STATE_BYTES } from './bounds.ts';
import { contentsOf } from './digests.ts';
import { type HealthState, healthStatus } from './health-state.ts';
import { because, type Provenance, provenance } from './provenance.ts';
import type { CatalogState, RollInFlight } from './state.ts';

export const SERVED_FORMAT = 1;
export const STRETCHES_KEPT = 1000;
/** How long the record outlives its catalog. */
export const KEPT_AFTER_DELETION = 90 * 24 * HOUR;

/**
 * A stretch is a period in which one digest served. It ends when the next begins, so `until` is set only if the catalog
 * was deleted.
 */
const stretch = z.strictObject({
  digest: z.string(),
  from: z.iso.datetime(),
  until: z.iso.datetime().optional(),
  ...provenance.shape,
  /** The key or the identity whose signature was verified. */
  signer: z.string().optional(),
  /**
   * `failed` if the stretch's digest brought a version that failed. Otherwise the digest's health when the stretch
   * ended.
   */
  health: healthStatus.optional(),
});

export const servedRecord = z.strictObject({
  format: z.literal(SERVED_FORMAT),
  catalog: z.strictObject({ kind: z.string(), namespace: z.string(), name: z.string() }),
  /** The periods in which each digest served, oldest first. */
  stretches: z.array(stretch),
});

export type Stretch = z.infer<typeof stretch>;
export type ServedRecord = z.infer<typeof servedRecord>;

/** Returns a key for the pod and the image that serve now, or null if nothing serves. */
export function servingKey({ serving }: CatalogView): string | null {
  return serving?.ready && serving.imageID ? `${serving.pod?.metadata.uid ?? ''} ${serving.imageID}` : null;
}

export interface ServedFacts {
  view: CatalogView;
  /** The last stretch that is known to be saved in the record of what served. */
  last: Pick<Stretch, 'digest' | 'from'> | undefined;
  state: CatalogState;
  drift?: Drift;
  now: number;
}

/** Returns the stretch for the digest that serves now, or null if nothing serves. */
export function currentStretch(facts: ServedFacts): Stretch | null {
  const { view, last, now } = facts;
  const digest = servingKey(view) && servedDigest(facts);
  if (!digest) return null;
  const pod = view.serving?.pod;
  const readyAt = pod?.status.conditions?.find(({ type }) => type === 'Ready')?.lastTransitionTime;
  const began = Math.max(
    Date.parse(readyAt ?? '') || now,
    Date.parse(pod?.metadata.annotations[ROLL.since] ?? '') || 0,
  );
  const lastFrom = Date.parse(last?.from ?? '') || 0;
  // An old pod that serves again was Ready all along, so its times are too early. Start its new stretch now.
  const from = began > lastFrom ? began : Math.max(now, lastFrom);
  const { cause, by, reason, evidence } = provenanceOf(facts, digest);
  const signer = verifiedBehind(facts.state.digests, digest)?.verified?.signer;
  return {
    digest,
    from: timestamp(from),
    cause,
    by: by && oneLine(by, 200),
    reason: reason && oneLine(reason, 500),
    ...(evidence && { evidence }),
    ...(signer && { signer }),
  };
}

/**
 * Adds a stretch. Stretches are sorted by time, and neighbours with the same digest are merged, so it doesn't matter
 * which poller saves a stretch first, or how often.
 */
export function withStretch(stretches: Stretch[], added: Stretch): Stretch[] {
  const all = [...stretches, added].toSorted((a, b) => Date.parse(a.from) - Date.parse(b.from));
  const merged: Stretch[] = [];
  for (const one of all) {
    const before = merged.at(-1);
    if (before?.digest !== one.digest || before.until) merged.push(one);
    else if (one.until) merged[merged.length - 1] = { ...before, until: one.until };
  }
  let excess = Buffer.byteLength(JSON.stringify(merged)) - STATE_BYTES;
  return merged.slice(-STRETCHES_KEPT).filter((one) => {
    const kept = excess <= 0;
    excess -= Buffer.byteLength(JSON.stringify(one));
    return kept;
  });
}

/**
 * Records the health of the stretch that has just ended, and marks as failed each stretch that brought a failing
 * version.
 */
export function withLastHealth(stretches: Stretch[], health: HealthState | undefined): Stretch[] {
  const previous = health?.previous;
  const ended = stretches.findLastIndex(({ digest }) => digest === previous?.digest);
  // Blame a failure that is older than the record on the first stretch, if that digest was already serving when the
  // record began.
  const earliest = stretches[0]?.cause === 'first-seen' ? 0 : -1;
  const blamed = failingSince(health).map((since) => {
    const at = Date.parse(since);
    // A check can see a digest serve just before its stretch is recorded to begin, so find the current stretch by
    // digest.
    if (at >= Date.parse(health?.since ?? ''))
      return stretches.findLastIndex(({ digest }) => digest === health?.digest);
    const index = stretches.findLastIndex(({ from }) => Date.parse(from) <= at);
    return Math.max(earliest, index);
  });
  return stretches.map((one, index) => {
    if (blamed.includes(index)) return { ...one, health: 'failed' };
    return previous && index === ended && index < stretches.length - 1
      ? { ...one, health: one.health ?? previous.status }
      : one;
  });
}

/** The digest that serves, if a signature rule covers the catalog and no valid signature of that digest is known. */
export function unverifiedServing(facts: Omit<ServedFacts, 'last'> & { policy: Policy }): string | undefined {
  const { view, state, policy } = facts;
  if (policy.signatures.length === 0 || !view.serving?.imageID) return undefined;
  const last = state.serving && { digest: state.serving.digest, from: state.serving.since };
  const digest = servedDigest({ ...facts, last });
  return digest && !isVerified(state.digests, digest, policy.signatures) ? digest : undefined;
}

function servedDigest({ view, last, state, drift }: ServedFacts): string | undefined {
  const { serving } = view;
  const image = serving?.pod ? catalogContainer(serving.pod).image : view.image?.includes('@') && serving?.imageID;
  const named = referenceOf(image || '')?.digest;
  if (named) return named;
  // A runtime may report several digests for the same content. Keep the digest that is already recorded, because people
  // know it.
  const running = drift?.serving?.comparison.runningConfigs ?? [];
  const same =
    last && configsBehind(last.digest, contentsOf(state.digests), null).some((config) => running.includes(config));
  if (same) return last.digest;
  return (drift?.verdict === 'in-sync' && drift.registryDigest) || parseImageID(serving?.imageID ?? '')?.digest;
}

/** Our last change of the spec, if that is what brought this digest. */
export function specChangeBehind({ view, last, state }: ServedFacts, digest: string): CatalogState['lastSpecChange'] {
  const change = state.lastSpecChange;
  if (change?.digest !== digest || !view.servesSpecImage) return undefined;
  // Ignore an old change to a tag. The tag may have left the digest that the command brought, and later returned to it.
  const outdated = !change.image.includes('@') && last && last.digest !== digest && last.from > change.at;
  return outdated ? undefined : change;
}

/**
 * Whether a roll that OLM or catalogd carries out brought this imageID. The digest is compared only for catalogd's
 * rolls.
 */
export function isBroughtBy(roll: RollInFlight | undefined, imageID: string | null | undefined): boolean {
  if (!roll || roll.kind === 'spec-change') return false;
  return roll.kind === 'olm-swap' || Boolean(imageID?.endsWith(`@${roll.digest}`));
}

export function provenanceOf(facts: ServedFacts, digest: string): Provenance {
  const { view, last, state } = facts;
  const change = specChangeBehind(facts, digest);
  if (change) return change.provenance;
  const pod = view.serving?.pod;
  const annotations = pod?.metadata.annotations ?? {};
  const byDigest = Boolean(view.serving && view.image?.includes('@'));
  // A container that restarts pulls its tag again, whoever started the pod.
  const restarted = !byDigest && pod?.status.containerStatuses?.some(({ restartCount }) => restartCount > 0);
  if (ROLL.content in annotations && !restarted)
    return readJson(provenance, annotations[ROLL.cause] ?? '') ?? because('roll');
  // OLM copies the catalog's annotations to its pod.
  const copied = readJson(savedPin, annotations[PINNED] ?? '');
  const pin = pod ? copied?.pinned === view.image && copied : view.pin;
  if (pin) return because('pin', pin);
  if (!last) return because('first-seen');
  if (state.roll && isBroughtBy(state.roll, view.serving?.imageID)) return state.roll.provenance;
  return byDigest ? because('spec-edit', { by: view.imageManager }) : because('external');
}

import * as z from 'zod';
import { readView } from '../../adapters/kube/catalogs.ts';
import { hasCode, messageOf } from '../../base/errors.ts';
import { quoted } from '../../base/text.ts';
import type { Aim } from '../../domain/diagnosis/commands.ts';
import { shortDigest } from '../../domain/image/digest.ts';
import { parseReference, type Reference, referenceOf, repositoryName } from '../../domain/image/reference.ts';
import { imageField, isClusterCatalog } from '../../domain/olm/catalog.ts';
import { FOLLOW, readLock } from '../../domain/olm/lock.ts';
import { ownerOf } from '../../domain/olm/owners.ts';
import { PINNED, pinInEffect, readSaved, savedPin } from '../../domain/olm/pin.ts';
import { imageAt, writable } from '../../domain/olm/spec-change.ts';
import { CONTROLS } from '../../domain/policy/controls.ts';
import type { PolicyReading } from '../../reconcile/catalog-state.ts';
import {
  APPROVAL,
  APPROVED,
  commandAbout,
  type Edit,
  type EditableCatalog,
  ifCatalogSource,
  imageToEdit,
  LOCKED,
  lockToEdit,
  PULLS_TAG,
  refusal,
  unlessForced,
} from './edit.ts';
import { checkDigestMirrors, type MirrorSite } from './mirror-check.ts';
import { findPinTarget, type PinSite } from './pin-target.ts';
import { pollIn, removePoll, restorePoll, savedPoll, savedPollOf, withoutPoll } from './poll.ts';

/**
 * What `lock` saves for `unlock` to restore. `image` is null if someone wrote the lock by hand, and `lock` only had to
 * remove the poll.
 */
const savedLock = savedPoll.safeExtend({ image: z.string().min(1).nullable() });

export async function planLock(
  site: PinSite & MirrorSite,
  catalog: EditableCatalog,
  policy: PolicyReading,
  force: boolean,
): Promise<Edit> {
  const image = imageToEdit(catalog);
  if (ownerOf(catalog, 'image')?.gitOps === false) throw refusal("The catalog can't be locked.");
  const lock = lockToEdit(catalog);
  const { follow, warnings } = tagToFollow(catalog, image, force);
  warnings.push(...checkPolicy(lockedAs(catalog, image, follow), policy));
  // Make sure that the nodes can pull by digest. A candidate pod would not prove that, because its node may have the
  // image already. A catalog that is already locked only gets a warning.
  await checkDigestMirrors(site, catalog, lock ? [] : force ? ['blocked'] : ['blocked', 'bypassed']);

  const earlier = readSaved(catalog, LOCKED, savedLock);
  const poll = removePoll(catalog, policy, earlier);
  const saving = (original: string | null): Edit['annotations'] => ({
    ...poll.annotations,
    [LOCKED]: JSON.stringify({ image: original, ...poll.saved }),
  });
  if (lock) {
    const result = `locked on ${image}, following ${follow}`;
    return { ...(poll.spec && { spec: poll.spec, annotations: saving(earlier?.image ?? null) }), result, warnings };
  }

  const target = await findPinTarget(site, catalog, undefined);
  const locked = imageAt(image, target.digest);
  const pin = pinInEffect(catalog);
  const annotations = { [FOLLOW]: follow, ...saving(writable(catalog, pin?.original ?? image)) };
  warnings.push(...target.warnings);
  const revised: Edit['annotations'] = {};
  if (!pin && PINNED in catalog.metadata.annotations) {
    revised[PINNED] = null;
    warnings.push(
      `The pin is dropped, because ${imageField(catalog.metadata)} was changed after the catalog was pinned.`,
    );
  }
  // Drop an approval of a digest that the tag has left. The poller rolls a locked catalog to its approved digest, so an
  // old approval would take the catalog back to old content.
  const approved = catalog.metadata.annotations[APPROVED]?.trim();
  if (approved && approved !== (await digestOfTag(site, catalog, parseReference(follow)))) {
    Object.assign(revised, { [APPROVED]: null, [APPROVAL]: null });
    warnings.push(`The approval of ${shortDigest(approved)} is dropped, because the tag has left that digest.`);
  }
  const spec = { ...(locked !== image && { image: locked }), ...poll.spec };
  return {
    ...(Object.keys(spec).length > 0 && { spec }),
    annotations: { ...annotations, ...revised },
    result: `locked on ${locked}, following ${follow}${pin ? ' once it is unpinned' : ''}`,
    warnings: [
      ...warnings,
      `Only a poller updates a locked catalog. Keep a poller running with the role catalog-poller-lock${isClusterCatalog(catalog) ? '-v1' : ''}, or run \`sync\` regularly.`,
    ],
  };
}

export function planUnlock(catalog: EditableCatalog, policy: PolicyReading, force: boolean, aim: Aim): Edit {
  const image = imageToEdit(catalog);
  const saved = readSaved(catalog, LOCKED, savedLock);
  if (!saved && !(FOLLOW in catalog.metadata.annotations)) return { result: 'not locked', warnings: [] };

  const original = parseReference(image).digest ? imageToRestore(catalog, image, saved?.image) : image;
  // A pinned catalog stays on its pinned digest after `unlock`. The tag is saved in the pin, for `unpin` to restore.
  const pin = original === image ? undefined : readSaved(catalog, PINNED, savedPin);
  const next = pin?.pinned ?? original;
  const wayOut = `Pass --force to restore what lock saved, or remove the annotation ${LOCKED} to keep the present poll`;
  const poll = saved && restorePoll(catalog, saved, { since: 'locked', wayOut, force });
  const spec = { ...(next !== image && { image: next }), ...poll?.spec };

  const warnings = [...(poll?.warnings ?? [])];
  if (pin)
    warnings.push(`The catalog stays pinned. A later \`unpin\` pulls ${original}, whatever a hold or a gate says.`);
  else if (!parseReference(next).digest) warnings.push(...ifCatalogSource(catalog, PULLS_TAG));
  const { [FOLLOW]: _, ...others } = catalog.metadata.annotations;
  const unlocked = { ...catalog, metadata: { ...catalog.metadata, annotations: others } };
  if (!savedPollOf(catalog, saved) && !pollIn(catalog) && policy.of(unlocked).mode !== 'roll') {
    warnings.push(
      `Neither OLM nor a poller will update the catalog. To have a poller roll it, run: ${commandAbout(aim, catalog, 'adopt')}`,
    );
  }
  return {
    ...(Object.keys(spec).length > 0 && { spec }),
    annotations: {
      [FOLLOW]: null,
      [LOCKED]: null,
      ...(CONTROLS in catalog.metadata.annotations && { [CONTROLS]: null }),
      ...poll?.annotations,
      ...(pin && { [PINNED]: JSON.stringify({ ...pin, original }) }),
    },
    result: `unlocked, ${pin ? 'and pinned to' : 'on'} ${next}`,
    warnings,
  };
}

/**
 * Returns the tag that the lock will follow, as a whole image reference. The repository is spelled as it is in the
 * spec.
 */
function tagToFollow(catalog: EditableCatalog, image: string, force: boolean): { follow: string; warnings: string[] } {
  const current = parseReference(image);
  const stated = catalog.metadata.annotations[FOLLOW];
  const followed = stated === undefined ? null : lockToEdit(lockedAs(catalog, image, stated))?.follow.tag;
  const beforePin = referenceOf(readSaved(catalog, PINNED, savedPin)?.original ?? '');
  const pinnedFrom = beforePin && repositoryName(beforePin) === repositoryName(current) ? beforePin.tag : null;
  const tag = current.digest ? (followed ?? current.tag ?? pinnedFrom) : current.tag;
  if (!tag) {
    throw refusal(
      `${imageField(catalog.metadata)} names a digest, and nothing says which tag to follow. Annotate the catalog with ${FOLLOW}=${imageOn(image, 'TAG')}, and run this command again.`,
    );
  }
  const follow = imageOn(image, tag);
  if (!followed || followed === tag) return { follow, warnings: [] };
  const objection = `${imageField(catalog.metadata)} names the tag ${quoted(tag)}, but ${FOLLOW} names ${quoted(followed)}`;
  return {
    follow,
    warnings: [unlessForced(force, objection, `Make the two agree, or pass --force to follow ${follow}`)],
  };
}

/** Throws if the catalog's settings would keep the poller from ever moving the lock. Otherwise returns warnings. */
function checkPolicy(locked: EditableCatalog, policy: PolicyReading): string[] {
  const { problem, strategy, mode } = policy.of(locked);
  if (problem) throw refusal(`Nothing would update the catalog. ${problem}`);
  if (strategy !== 'surge') {
    throw refusal(
      `The catalog's strategy is ${strategy}, and a locked catalog needs surge. Set the annotation catalog-poller/strategy to surge first.`,
    );
  }
  return mode === 'roll'
    ? []
    : [
        `The catalog's mode is ${mode}, so it stays on this digest until someone changes ${imageField(locked.metadata)}.`,
      ];
}

/**
 * Returns the catalog as it would be once locked, so that its policy can be worked out. The digest is a placeholder,
 * because the policy doesn't depend on it.
 */
function lockedAs(catalog: EditableCatalog, image: string, follow: string): EditableCatalog {
  const locked = withoutPoll(catalog, imageAt(image, `sha256:${'0'.repeat(64)}`));
  const { metadata } = catalog;
  return { ...locked, metadata: { ...metadata, annotations: { ...metadata.annotations, [FOLLOW]: follow } } };
}

/**
 * Returns the image that `unlock` writes. That is the image that `lock` saved, unless the catalog has since been set to
 * follow another tag.
 */
function imageToRestore(catalog: EditableCatalog, image: string, saved: string | null | undefined): string {
  const { lock, problem } = readLock(catalog);
  if (!lock?.follow.tag) {
    if (saved) return saved;
    throw refusal(
      problem ?? `No tag was saved. Write a tag in ${imageField(catalog.metadata)}, and run this command again.`,
    );
  }
  const was = referenceOf(saved ?? '');
  const same = was?.tag === lock.follow.tag && repositoryName(was) === repositoryName(lock.follow);
  return saved && same ? saved : imageOn(image, lock.follow.tag);
}

function imageOn(image: string, tag: string): string {
  return imageAt(image, '').replace(/@$/, `:${tag}`);
}

/** Returns the digest that the tag names, or null if the registry no longer has the tag. */
async function digestOfTag(
  { api, sources }: PinSite,
  catalog: EditableCatalog,
  tag: Reference,
): Promise<string | null> {
  const { secrets } = await readView(api, catalog);
  try {
    return (await sources.find(tag, secrets)).digest;
  } catch (error) {
    if (hasCode(error, 'not-found')) return null;
    throw refusal(`Could not check whether the approved digest is still the tag's digest. ${messageOf(error)}`);
  }
}

import { quoted } from '../../base/text.ts';
import type { Aim } from '../../domain/diagnosis/commands.ts';
import { shortDigest } from '../../domain/image/digest.ts';
import { formatReference, parseReference, withoutUserInfo } from '../../domain/image/reference.ts';
import { imageField, pollOf } from '../../domain/olm/catalog.ts';
import { PINNED, readSaved, savedPin } from '../../domain/olm/pin.ts';
import { imageAt, writable } from '../../domain/olm/spec-change.ts';
import { approvalKey } from '../../domain/policy/policy.ts';
import type { Provenance } from '../../domain/state/provenance.ts';
import type { PolicyReading } from '../../reconcile/catalog-state.ts';
import {
  APPROVAL,
  APPROVED,
  commandAbout,
  type Edit,
  type EditableCatalog,
  ifCatalogSource,
  imageToEdit,
  lockToEdit,
  PULLS_TAG,
  refusal,
  unlessForced,
} from './edit.ts';

export interface PinTarget {
  digest: string;
  ran: string | null;
  warnings: string[];
  /** True if the catalog is locked on content that its approval covers. */
  leavesApproved?: boolean;
}

export function planPin(
  catalog: EditableCatalog,
  target: PinTarget,
  { by, reason }: Provenance,
  force: boolean,
  aim: Aim,
): Edit {
  const image = imageToEdit(catalog);
  const lock = lockToEdit(catalog);
  const current = parseReference(image).digest;
  const inPlace = current === target.digest && writable(catalog, image) === image;
  if (inPlace && (!lock || lock.pin?.digest === current)) return { result: `pinned to ${image}`, warnings: [] };

  const saved = readSaved(catalog, PINNED, savedPin);
  const warnings = [...target.warnings];
  let original = saved?.original ?? writable(catalog, image);
  if (!lock && saved && image !== saved.pinned && image !== saved.original) {
    // If someone has written a tag in the spec since the last pin, `unpin` should restore that tag.
    if (!current) original = image;
    const wayOut = `Pass --force to pin the catalog anyway. A later \`unpin\` will then restore ${original}`;
    warnings.push(unlessForced(force, changedSince(catalog, image), wayOut));
  }
  warnings.push('Operators that were already upgraded stay upgraded. A pin changes only what the catalog offers.');
  if (pollOf(catalog)) {
    const waste = `OLM still starts a pod at each poll of a pinned image. To stop that, run: ${commandAbout(aim, catalog, lock ? 'lock' : 'adopt')}`;
    warnings.push(...ifCatalogSource(catalog, waste));
  }
  // Drop the approval of the content that the pin leaves. That approval would otherwise let the same content through a
  // gate again after `unpin`.
  const dropsApproval = target.leavesApproved && !inPlace;
  if (dropsApproval) {
    const approved = shortDigest(catalog.metadata.annotations[APPROVED]?.trim() ?? '');
    warnings.push(`The approval of ${approved} is dropped, because the pin takes the catalog off that content.`);
  }
  const pinned = inPlace ? image : imageAt(image, target.digest);
  return {
    ...(!inPlace && { spec: { image: pinned } }),
    annotations: {
      [PINNED]: JSON.stringify({ original, pinned, ran: target.ran, by, reason }),
      ...(dropsApproval && { [APPROVED]: null, [APPROVAL]: null }),
    },
    result: `pinned to ${pinned}`,
    warnings,
  };
}

/**
 * Warns if the pin ends an emergency approval that has not rolled yet. The person who approved that fix may still expect
 * it to roll.
 */
export function emergencyEndedByPin(catalog: EditableCatalog, digest: string, reading: PolicyReading): string[] {
  const policy = reading.of(catalog);
  const lock = lockToEdit(catalog);
  const { approved } = policy;
  if (!lock || !approved || !policy.approval?.now || lock.digest === digest || [lock.digest, digest].includes(approved))
    return [];
  const known = reading.state?.lock?.approval;
  if (known?.id === approvalKey(policy) && known.status !== 'waiting') return [];
  return [
    `The pin ends the emergency approval of ${shortDigest(approved)}, which has not rolled. If you still want that digest, approve it again after \`unpin\`.`,
  ];
}

export function planUnpin(catalog: EditableCatalog, force: boolean): Edit {
  const image = imageToEdit(catalog);
  const saved = readSaved(catalog, PINNED, savedPin);
  const lock = lockToEdit(catalog);
  if (lock && saved) {
    const result = `back to following ${formatReference(lock.follow)}, as its controls allow`;
    return { annotations: { [PINNED]: null }, result, warnings: [] };
  }
  if (!saved) {
    if (lock || !parseReference(image).digest) return { result: 'not pinned', warnings: [] };
    throw refusal(
      `The catalog's digest was not set by \`pin\`, so no tag was saved. Write the tag in ${imageField(catalog.metadata)} yourself.`,
    );
  }
  const done = { annotations: { [PINNED]: null }, result: `back on ${withoutUserInfo(saved.original)}` };
  if (image === saved.original) return { ...done, warnings: [] };

  const wayOut = `Pass --force to restore ${withoutUserInfo(saved.original)}, or remove the annotation ${PINNED} to keep the present image`;
  const overruled = image === saved.pinned ? [] : [unlessForced(force, changedSince(catalog, image), wayOut)];
  return { ...done, spec: { image: saved.original }, warnings: [...overruled, ...ifCatalogSource(catalog, PULLS_TAG)] };
}

function changedSince({ metadata }: EditableCatalog, image: string): string {
  return `${imageField(metadata)} was changed to ${quoted(withoutUserInfo(image))} since it was pinned`;
}

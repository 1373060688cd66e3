import { readJson } from '../../base/json.ts';
import type { ClusterCatalog } from '../../domain/olm/cluster-catalog.ts';
import { PINNED, savedPin } from '../../domain/olm/pin.ts';
import { type Edit, imageToEdit, refusal } from './edit.ts';
import { pollIn } from './poll.ts';

// A pinned CatalogSource keeps its poll, and the functions that plan an edit rely on that. A ClusterCatalog can't have
// a poll beside a digest, so its poll interval is "parked" in the pin's annotation. `withParkedPoll` shows the interval
// to the planning function as if it were in the spec. `fitToCatalogd` then puts it in the spec or in the annotation,
// whichever the new ref allows.

export const CATALOGD_PULLS_TAG =
  'catalogd pulls the tag after this change to the spec, and at each poll or restart, whatever a hold or a gate says. Locking the catalog prevents that.';

export function withParkedPoll(catalog: ClusterCatalog): ClusterCatalog {
  const { image } = catalog.spec.source;
  const parked = readJson(savedPin, catalog.metadata.annotations[PINNED] ?? '')?.pollIntervalMinutes;
  if (!image || image.pollIntervalMinutes || !parked) return catalog;
  return { ...catalog, spec: { ...catalog.spec, source: { image: { ...image, pollIntervalMinutes: parked } } } };
}

export function fitToCatalogd(catalog: ClusterCatalog, edit: Edit): Edit {
  if (!edit.annotations) return edit;
  const image = edit.spec?.image;
  const byDigest = (image ?? imageToEdit(catalog)).includes('@');
  const wanted = edit.spec?.poll === undefined ? pollIn(withParkedPoll(catalog)) : edit.spec.poll;
  const [poll, parked] = byDigest ? [null, wanted ?? undefined] : [wanted, undefined];

  const annotations = { ...edit.annotations };
  const pin = readJson(savedPin, { ...catalog.metadata.annotations, ...annotations }[PINNED] ?? '');
  if (parked && !pin) {
    throw refusal(
      "The catalog's ref names a digest, and the API allows no poll beside a digest. Write a tag in spec.source.image.ref first.",
    );
  }
  if (pin && pin.pollIntervalMinutes !== parked)
    annotations[PINNED] = JSON.stringify({ ...pin, pollIntervalMinutes: parked });

  const spec = { ...(image && { image }), ...(poll !== pollIn(catalog) && { poll }) };
  const changed = Object.keys(spec).length > 0;
  const warnings = [...edit.warnings];
  if (changed && !byDigest) warnings.push(CATALOGD_PULLS_TAG);
  if (parked) warnings.push("The API allows no poll beside a digest, so catalogd's poll is off until unpin.");
  return { ...(changed && { spec }), annotations, result: edit.result, warnings };
}

import { compareMinors, minorLabel, type OpenShiftMinor } from '../catalog/max-openshift.ts';
import { formatReference, parseReference, type Reference, referenceOf } from '../image/reference.ts';
import { type AnyCatalog, argumentFor, imageField, imageOf } from '../olm/catalog.ts';
import { FOLLOW, lockOf } from '../olm/lock.ts';
import { IMAGE_TEMPLATE, ownerOf } from '../olm/owners.ts';
import { pinInEffect } from '../olm/pin.ts';

/** The image that a catalog would use on another version of OpenShift. */
export type NextImage =
  /** `reference` is null if the catalog has no image for that version. `note` says what a person has to do or check. */
  | { reference: Reference | null; note: string | null }
  /** A clause that says why the image can't be worked out. */
  | { unknown: string };

/**
 * Matches the OpenShift minor in tags such as `v4.20` and `ocp-4.20-arm64`. It doesn't match `v4.20.1`, which is the
 * version of something else.
 */
const MINOR_IN_TAG = /(?<![\d.])([45])\.(\d+)(?!\d|\.\d)/;
/** The difference between the minor versions of Kubernetes and OpenShift 4. OpenShift 4.20 runs Kubernetes 1.33. */
const KUBERNETES_LEAD = 13;

/** Throws if the catalog's image or its annotations can't be read. */
export function nextImageOf(catalog: AnyCatalog, target: OpenShiftMinor): NextImage {
  const { namespace, annotations } = catalog.metadata;
  const subject = `Catalog ${argumentFor(catalog.metadata)}`;
  const label = minorLabel(target);
  if (namespace && annotations[IMAGE_TEMPLATE]) return fromTemplate(annotations[IMAGE_TEMPLATE], target);
  const image = imageOf(catalog);
  if (image === null) return { reference: null, note: `${subject} runs no image, so it has no tag for ${label}.` };

  const lock = lockOf(catalog);
  const pin = lock ? undefined : pinInEffect(catalog);
  const followed = lock?.follow ?? parseReference(pin?.original ?? image);
  const isDefault = ownerOf(catalog, 'image')?.gitOps === false;
  const [, major, minor] = MINOR_IN_TAG.exec(followed.tag ?? '') ?? [];
  if (!followed.tag || major === undefined) {
    if (isDefault)
      return { unknown: `OpenShift will change its image, and ${formatReference(followed)} names no minor version` };
    const note = `${subject} stays on ${formatReference(followed)}, which names no minor version of OpenShift. Check that this image is meant for ${label}.`;
    return { reference: null, note };
  }

  const order = compareMinors({ major: Number(major), minor: Number(minor) }, target);
  if (order > 0) return { reference: null, note: `${subject} is on the tag ${followed.tag}, which is past ${label}.` };
  const tag = order === 0 ? followed.tag : followed.tag.replace(MINOR_IN_TAG, label);
  const reference = { ...followed, tag, digest: null };
  if (isDefault || order === 0) return { reference, note: null };
  const [why, remedy] = lock
    ? ['locked', `set its annotation ${FOLLOW} to ${tag}`]
    : [
        pin ? 'pinned' : "not one of OpenShift's default catalogs",
        `${pin ? 'unpin it and ' : ''}set ${imageField(catalog.metadata)} to ${formatReference(reference)}`,
      ];
  const note = `${subject} is ${why}, so it will stay on the tag ${followed.tag}. After the cluster's upgrade, ${remedy}.`;
  return { reference, note };
}

/**
 * Fills in an image template with the target's Kubernetes version, as OLM would. The patch version can't be known in
 * advance.
 */
function fromTemplate(template: string, target: OpenShiftMinor): NextImage {
  const inFour = target.major === 4 ? target.minor : minorLabel(target) === '5.0' ? 23 : null;
  const filled = template
    .replaceAll('{kube_major_version}', '1')
    .replaceAll('{kube_minor_version}', (unfilled) => (inFour === null ? unfilled : `${inFour + KUBERNETES_LEAD}`));
  const reference = referenceOf(filled);
  if (reference) return { reference, note: null };
  return { unknown: `the image that its annotation ${IMAGE_TEMPLATE} will name can't be worked out` };
}

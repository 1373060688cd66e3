import * as z from 'zod';
import { withoutUndefined } from '../../base/json.ts';
import { referenceOf } from '../image/reference.ts';
import { type AnyCatalog, isClusterCatalog } from './catalog.ts';

/** One write to a catalog, as the parts of a merge patch, in which null removes a key. */
export const specChange = z.strictObject({
  /** The spec's image after the write. */
  image: z.string(),
  /** A CatalogSource's updateStrategy, or a ClusterCatalog's pollIntervalMinutes. */
  poll: z.unknown().optional(),
  /** The annotations that change in the same write, such as those that record a lock or a pin. */
  annotations: z.record(z.string().startsWith('catalog-poller/'), z.string().nullable()).optional(),
});

export type SpecChange = z.infer<typeof specChange>;

/** Returns the image with a digest in place of its tag. Some runtimes and catalogd refuse `repository:tag@digest`. */
export function imageAt(image: string, digest: string): string {
  return `${image.replace(/@.*$/, '').replace(/:[^:/]*$/, '')}@${digest}`;
}

/** Whether two images are the same. A digest identifies its image however the repository is written. */
export function isSameImage(a: string | null | undefined, b: string | null | undefined): boolean {
  const name = (image: string): string => image.slice(image.indexOf('@') + 1);
  return Boolean(a && b && name(a) === name(b));
}

/**
 * Drops the tag from a ClusterCatalog's `repository:tag@digest`. The API server accepts that form, but catalogd fails
 * on it.
 */
export function writable(catalog: AnyCatalog, image: string): string {
  const digest = isClusterCatalog(catalog) && referenceOf(image)?.digest;
  return digest ? imageAt(image, digest) : image;
}

/** Returns the patch of a spec that sets the image and OLM's polling, in the fields that the catalog's kind uses. */
export function specPatch(catalog: AnyCatalog, { image, poll }: { image?: string; poll?: unknown }): object {
  if (!isClusterCatalog(catalog)) return withoutUndefined({ image, updateStrategy: poll });
  return { source: { image: withoutUndefined({ ref: image && writable(catalog, image), pollIntervalMinutes: poll }) } };
}

/**
 * Returns a patch that includes the resourceVersion on which the change was decided, so that one of two competing
 * writes fails.
 */
export function conditionalPatch(catalog: AnyCatalog, { annotations, ...spec }: Partial<SpecChange>): object {
  return {
    metadata: { resourceVersion: catalog.metadata.resourceVersion, ...(annotations && { annotations }) },
    ...((spec.image !== undefined || spec.poll !== undefined) && { spec: specPatch(catalog, spec) }),
  };
}

import * as z from 'zod';
import { oneLine } from '../../base/text.ts';
import { catalogMetadata } from './metadata.ts';

const text = z.string().nullish();
// Unknown fields are kept, because a patch of one condition has to write the other conditions back.
const condition = z.looseObject({
  type: z.string(),
  status: z.string(),
  reason: text,
  message: text,
  lastTransitionTime: text,
  observedGeneration: z.number().nullish(),
});

/** The schema of OLM v1's catalog. catalogd pulls and serves the catalog, which has no pod of its own. */
export const clusterCatalog = z.object({
  metadata: catalogMetadata,
  spec: z.object({
    availabilityMode: text,
    source: z.object({ image: z.object({ ref: z.string(), pollIntervalMinutes: z.number().nullish() }).nullish() }),
  }),
  status: z
    .object({
      lastUnpacked: text,
      resolvedSource: z.object({ image: z.object({ ref: z.string() }).nullish() }).nullish(),
      conditions: z.array(condition).nullish(),
    })
    .nullish(),
});

export type ClusterCatalog = z.infer<typeof clusterCatalog>;

/** The image that catalogd has unpacked, as `repository@digest`. */
export function resolvedImageOf({ status }: ClusterCatalog): string | null {
  return status?.resolvedSource?.image?.ref ?? null;
}

export function isServing({ status }: ClusterCatalog): boolean {
  return status?.conditions?.some(({ type, status: holds }) => type === 'Serving' && holds === 'True') ?? false;
}

/**
 * Returns catalogd's report that it can't unpack the image of the current spec. catalogd keeps serving the old content.
 */
export function unpackFailureOf({ metadata, status }: ClusterCatalog): { message: string; at: string } | null {
  const found = status?.conditions?.find(({ type, reason }) => type === 'Progressing' && reason !== 'Succeeded');
  if (!found || (found.observedGeneration ?? metadata.generation) < metadata.generation) return null;
  return {
    message: oneLine(`${found.reason}: ${found.message ?? ''}`.replace(/[.: ]+$/, '')),
    at: found.lastTransitionTime ?? '',
  };
}

/**
 * Whether catalogd has unpacked the image of the current spec. resolvedSource alone can't show that if the spec names a
 * tag.
 */
export function isUnpacked(catalog: ClusterCatalog): boolean {
  const { metadata, spec, status } = catalog;
  const [, digest] = spec.source.image?.ref.split('@') ?? [];
  const answered = status?.conditions?.some(
    ({ type, reason, observedGeneration }) =>
      type === 'Progressing' && reason === 'Succeeded' && observedGeneration === metadata.generation,
  );
  return Boolean(answered && resolvedImageOf(catalog)?.includes(`@${digest ?? ''}`));
}

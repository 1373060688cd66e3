import * as z from 'zod';
import { catalogMetadata } from './metadata.ts';

export const catalogSource = z.object({
  metadata: catalogMetadata,
  spec: z
    .object({
      sourceType: z.string().nullish(),
      image: z.string().nullish(),
      secrets: z.array(z.string()).nullish(),
      updateStrategy: z.object({ registryPoll: z.object({ interval: z.string().nullish() }).nullish() }).nullish(),
      grpcPodConfig: z
        .object({
          extractContent: z.object({ catalogDir: z.string().nullish() }).nullish(),
          securityContextConfig: z.string().nullish(),
        })
        .nullish(),
    })
    .default({}),
  status: z
    .object({
      latestImageRegistryPoll: z.string().nullish(),
      connectionState: z.object({ lastObservedState: z.string().nullish() }).nullish(),
    })
    .nullish(),
});

export type CatalogSource = z.infer<typeof catalogSource>;

export function catalogDirOf({ spec }: CatalogSource): string | undefined {
  return spec.grpcPodConfig?.extractContent?.catalogDir ?? undefined;
}

/**
 * Whether the catalog demands a `legacy` security context. Otherwise OLM fits its next pod to the namespace's Pod
 * Security level.
 */
export function insistsOnLegacyPod({ spec }: CatalogSource): boolean {
  return spec.grpcPodConfig?.securityContextConfig === 'legacy';
}

export function connectionFailing(catalog: CatalogSource): boolean {
  return catalog.status?.connectionState?.lastObservedState === 'TRANSIENT_FAILURE';
}

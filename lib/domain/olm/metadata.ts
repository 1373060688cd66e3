import * as z from 'zod';

const strings = z
  .record(z.string(), z.string())
  .nullish()
  .transform((value): Record<string, string> => value ?? {});

export const metadata = z.object({
  name: z.string(),
  namespace: z.string().default(''),
  uid: z.string(),
  resourceVersion: z.string(),
  generation: z.number().default(0),
  creationTimestamp: z.string(),
  deletionTimestamp: z.string().nullish(),
  labels: strings,
  annotations: strings,
  ownerReferences: z.array(z.object({ kind: z.string(), name: z.string(), uid: z.string() })).nullish(),
});

export type Metadata = z.infer<typeof metadata>;

const owned = z.object({}).optional();
/** The managed fields that hold the image, for a CatalogSource and for a ClusterCatalog. */
const imageFields = z.object({
  'f:image': owned,
  'f:source': z.object({ 'f:image': z.object({ 'f:ref': owned }).optional() }).optional(),
});
const writer = z.object({
  manager: z.string().nullish(),
  fieldsV1: z.object({ 'f:spec': imageFields.optional() }).nullish(),
});

export const catalogMetadata = metadata.extend({ managedFields: z.array(writer).nullish() });

import * as z from 'zod';
import { MANAGED_LABEL } from '../../domain/olm/labels.ts';
import { configMapName } from '../../domain/olm/unpack-name.ts';
import { decodesTo, type PackedBundle } from './pack.ts';

const SOURCE_IMAGE = 'olm.sourceImage';
const CONTENT_ENCODING = 'olm.contentEncoding';

// A record schema would drop the legal key `__proto__`.
const strings = z
  .custom<Record<string, string>>(
    (value) => typeof value === 'object' && Object.values(value ?? {}).every((item) => typeof item === 'string'),
  )
  .nullish();

/** This schema keeps unknown fields, because the ConfigMap is written back whole. */
export const bundleConfigMap = z.looseObject({
  metadata: z.looseObject({
    uid: z.string(),
    resourceVersion: z.string(),
    deletionTimestamp: z.string().nullish(),
    labels: strings,
    annotations: strings,
    ownerReferences: z.array(z.looseObject({ kind: z.string(), name: z.string(), uid: z.string() })).nullish(),
  }),
  data: strings,
  binaryData: strings,
});

export type ConfigMap = z.infer<typeof bundleConfigMap>;

export interface Placement {
  /** The bundle's image, exactly as the catalog writes it. */
  image: string;
  namespace: string;
  /** The CatalogSource that is to own the ConfigMap. The CatalogSource must be in the same namespace. */
  owner: { name: string; uid: string } | null;
}

function annotationsOf(bundle: PackedBundle, image: string): Record<string, string> {
  return { ...bundle.annotations, [SOURCE_IMAGE]: image, [CONTENT_ENCODING]: 'gzip+base64' };
}

/**
 * Builds the ConfigMap that holds a bundle. Both `data` and `binaryData` are replaced, because a key may be in only one
 * of them. Metadata that others have set is kept.
 */
export function filledConfigMap(bundle: PackedBundle, place: Placement, existing: ConfigMap | null): object {
  const { image, namespace, owner } = place;
  const owners = (existing?.metadata.ownerReferences ?? []).filter(
    ({ kind, name }) => kind !== 'CatalogSource' || name !== owner?.name,
  );
  const catalog = { apiVersion: 'operators.coreos.com/v1alpha1', kind: 'CatalogSource' };
  if (owner)
    owners.push({ ...catalog, name: owner.name, uid: owner.uid, controller: false, blockOwnerDeletion: false });
  return {
    ...existing,
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: {
      ...existing?.metadata,
      name: configMapName(image),
      namespace,
      labels: { ...existing?.metadata.labels, [MANAGED_LABEL]: 'true' },
      annotations: { ...existing?.metadata.annotations, ...annotationsOf(bundle, image) },
      ownerReferences: owners.length > 0 ? owners : undefined,
    },
    data: undefined,
    binaryData: Object.fromEntries(bundle.files.map(({ key, value }) => [key, btoa(value)])),
  };
}

/** Whether the ConfigMap already holds this bundle, whoever wrote it. */
export function isFilled(existing: ConfigMap, bundle: PackedBundle, { image, owner }: Placement): boolean {
  const { labels, annotations, ownerReferences } = existing.metadata;
  return (
    labels?.[MANAGED_LABEL] === 'true' &&
    Object.entries(annotationsOf(bundle, image)).every(([key, value]) => annotations?.[key] === value) &&
    (!owner || (ownerReferences ?? []).some(({ uid }) => uid === owner.uid)) &&
    Object.keys(existing.data ?? {}).length === 0 &&
    Object.keys(existing.binaryData ?? {}).length === bundle.files.length &&
    !hasForeignFile(existing, bundle)
  );
}

/** Whether the ConfigMap holds different files for the same image reference. That happens when the tag has moved. */
export function holdsOtherBuild(existing: ConfigMap, bundle: PackedBundle, image: string): boolean {
  return existing.metadata.annotations?.[SOURCE_IMAGE] === image && hasForeignFile(existing, bundle);
}

function hasForeignFile({ data, binaryData }: ConfigMap, { files }: PackedBundle): boolean {
  const contents = new Map(files.map(({ key, content }) => [key, content]));
  const plain = Object.entries(data ?? {}).some(([key, text]) => !contents.get(key)?.equals(Buffer.from(text)));
  const packed = Object.entries(binaryData ?? {}).some(([key, wire]) => {
    const content = contents.get(key);
    return !content || !decodesTo(Buffer.from(wire, 'base64').toString(), content);
  });
  return plain || packed;
}

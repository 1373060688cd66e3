import { readImageBundle } from '../../adapters/content/bundle/files.ts';
import type { ImageSources } from '../../adapters/registry/image-sources.ts';
import { PollerError } from '../../base/errors.ts';
import { quoted } from '../../base/text.ts';
import { parseReference } from '../../domain/image/reference.ts';
import type { Secrets } from '../../domain/olm/catalog-pods.ts';
import { type PackedBundle, packBundle } from './pack.ts';

export interface FetchedBundle {
  /** The image exactly as it was written, which decides the ConfigMap's name. For a directory, this is its path. */
  image: string;
  digest: string | null;
  packed: PackedBundle;
}

/**
 * Downloads and packs a bundle. It goes through the cluster's mirrors, with the credentials that OLM's unpack pod would
 * have.
 */
export async function fetchBundle(sources: ImageSources, image: string, secrets: Secrets): Promise<FetchedBundle> {
  const reference = parseReference(image);
  // Refuse a short name. A node may look for it in registries of its own, and Docker Hub's image of that name may
  // belong to a stranger.
  if (!reference.digest && reference.registry === 'docker.io' && !/^(index\.)?docker\.io\//i.test(image)) {
    throw new PollerError(
      'invalid-reference',
      `${quoted(image)} names neither a registry nor a digest, so it is unclear which image it means. Write it in full in the catalog.`,
    );
  }
  const { lookup, digest } = await sources.find(reference, secrets, 0);
  return { image, digest, packed: packBundle(await readImageBundle(lookup.repository, digest)) };
}

import { readImageCatalog } from '../catalog/read/image.ts';
import { readPathCatalog } from '../catalog/read/path.ts';
import { localImages } from '../fleet/local-images.ts';
import { formatReference, type Reference } from '../image/reference.ts';
import type { RegistrySettings } from '../reconcile/image-sources.ts';
import type { Clock } from '../time/clock.ts';
import type { Side } from './report.ts';

/** Reads paths and images with what this host knows, and no cluster. */
export function localReader(settings: RegistrySettings, clock: Clock): (source: string | Reference) => Promise<Side> {
  const withImage = localImages(settings, clock);
  return async (source) => {
    if (typeof source === 'string') return { label: source, catalog: await readPathCatalog(source) };
    return withImage(source, async (repository, digest, route) => ({
      label: formatReference({ ...route, digest }),
      catalog: await readImageCatalog(repository, digest, {}),
    }));
  };
}

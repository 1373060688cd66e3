import * as z from 'zod';
import { PollerError } from '../../base/errors.ts';
import { readJson } from '../../base/json.ts';
import type { ImageContent, Platform, PlatformImage } from '../../domain/image/content.ts';
import { LIMITS } from './limits.ts';
import { parseManifest } from './manifest.ts';
import type { Repository } from './repository.ts';

/** Follows a digest down to every platform's config digest. Null if the registry doesn't know it. */
export async function expand(repository: Repository, digest: string): Promise<ImageContent | null> {
  const subject = `${repository.name}@${digest}`;
  const tooLarge = (what: string): PollerError =>
    new PollerError('limit-exceeded', `The index ${subject} ${what}. Point the catalog at a simpler image.`);
  let fetched = 0;
  let partial = false;

  const walk = async (manifest: string, platform: Platform | null, depth: number): Promise<PlatformImage[] | null> => {
    const bytes = await repository.manifest(manifest);
    if (!bytes) {
      partial = true;
      return null;
    }
    const parsed = parseManifest(bytes, `${repository.name}@${manifest}`);
    if (parsed.kind === 'image') return [{ platform, manifest, config: parsed.config }];
    if (depth === LIMITS.indexDepth) throw tooLarge(`is nested more than ${LIMITS.indexDepth} deep`);
    fetched += parsed.children.length;
    if (fetched > LIMITS.indexBreadth) throw tooLarge(`lists more than ${LIMITS.indexBreadth} manifests`);
    const children = parsed.children.map((child) => walk(child.digest, child.platform ?? platform, depth + 1));
    return (await Promise.all(children)).flatMap((images) => images ?? []);
  };

  const images = await walk(digest, null, 0);
  return images && { digest, images, ...(partial ? { partial } : {}) };
}

/**
 * Reads the content of an imageID that names no repository. That is usually a config digest, which the registry holds
 * as a blob and not as a manifest.
 */
export async function expandBare(repository: Repository, digest: string): Promise<ImageContent | null> {
  const blob = await repository.smallBlob(digest);
  if (!blob || !readJson(z.object({ rootfs: z.object({}) }), blob)) return expand(repository, digest);
  return { digest, images: [{ platform: null, manifest: digest, config: digest }] };
}

import * as z from 'zod';
import { PollerError } from '../../../base/errors.ts';
import { readJson } from '../../../base/json.ts';
import { oneLine } from '../../../base/text.ts';
import { isDigest } from '../../../domain/image/digest.ts';
import { LIMITS } from '../../registry/limits.ts';
import { parseManifest } from '../../registry/manifest.ts';
import type { Repository } from '../../registry/repository.ts';
import { LAYER_LIMITS } from './limits.ts';

/** Where an image's bytes come from: a registry's repository, or a layout on disk. */
export interface BlobSource extends Pick<Repository, 'name' | 'manifest' | 'smallBlob' | 'blob'> {
  /** What to do about a damaged blob, as a sentence with no full stop. Unset if the source is a registry. */
  remedy?: string;
}

export const USUAL_PLATFORM = 'linux/amd64';

export interface Layer {
  digest: string;
  size: number;
  /** The digest of the unpacked archive, which ties the layer to the config. */
  diffId: string;
}

/** One platform's image. */
export interface Image {
  repository: BlobSource;
  /** For messages: the repository, and the digest that was asked for. */
  name: string;
  labels: Record<string, string>;
  workingDir: string;
  /** The base layer comes first. */
  layers: Layer[];
}

const digest = z.string().refine(isDigest);
const manifestShape = z.object({ layers: z.array(z.object({ digest, size: z.number().nonnegative() })) });
const configShape = z.object({
  config: z.object({ Labels: z.record(z.string(), z.string()).nullish(), WorkingDir: z.string().nullish() }).nullish(),
  rootfs: z.object({ diff_ids: z.array(digest).nullish() }),
});

/**
 * Reads an image's manifest and config. From an index it takes `platform`. If no platform is given, it takes
 * linux/amd64, or else the first image.
 */
export async function openImage(repository: BlobSource, top: string, platform?: string | null): Promise<Image> {
  const name = `${repository.name}@${top}`;
  const gone = (what: string): PollerError =>
    new PollerError('not-found', `${repository.name} no longer has ${what}. Push the image again, or name another.`);

  let current = top;
  for (let depth = 0; depth <= LIMITS.indexDepth; depth++) {
    const bytes = await repository.manifest(current);
    if (!bytes) throw gone(current);
    const manifest = parseManifest(bytes, name);
    if (manifest.kind === 'index') {
      const { children } = manifest;
      const child =
        children.find((one) => one.platform === (platform ?? USUAL_PLATFORM)) ??
        children.find((one) => !platform || one.platform === null);
      if (!child) {
        throw new PollerError(
          'no-platform',
          `${name} has no image for ${oneLine(platform ?? 'any platform')}. ${repository.remedy ? 'Save' : 'Push'} an image for that platform.`,
        );
      }
      current = child.digest;
      continue;
    }
    if (!manifest.config) {
      throw new PollerError(
        'bad-response',
        `${name} has a schema 1 manifest, whose content can't be read. Push it with a current tool.`,
      );
    }
    const configBytes = await repository.smallBlob(manifest.config);
    if (!configBytes) throw gone(`the config of ${current}`);
    return { repository, name, ...describe(bytes, configBytes, name) };
  }
  throw new PollerError(
    'limit-exceeded',
    `The index ${name} is nested more than ${LIMITS.indexDepth} deep. Use a simpler image.`,
  );
}

function describe(manifestBytes: Buffer, configBytes: Buffer, name: string): Omit<Image, 'repository' | 'name'> {
  const layers = readJson(manifestShape, manifestBytes)?.layers;
  const config = readJson(configShape, configBytes);
  const diffIds = config?.rootfs.diff_ids ?? [];
  if (!layers || !config || layers.length !== diffIds.length) {
    throw new PollerError(
      'bad-response',
      `${name} is not a container image whose config lists its layers. Check the name, or build it again.`,
    );
  }
  if (layers.length > LAYER_LIMITS.layers) {
    throw new PollerError(
      'limit-exceeded',
      `${name} has over ${LAYER_LIMITS.layers} layers. Squash the image into fewer layers.`,
    );
  }
  return {
    labels: config.config?.Labels ?? {},
    workingDir: config.config?.WorkingDir || '/',
    layers: layers.map((layer, index) => ({ ...layer, diffId: diffIds[index] ?? '' })),
  };
}

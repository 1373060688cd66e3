import { posix } from 'node:path';
import { decodeText } from '../../../base/decode.ts';
import { PollerError } from '../../../base/errors.ts';
import { quoted } from '../../../base/text.ts';
import { fieldOf, textField } from '../../../domain/catalog/traits.ts';
import type { BundleReading } from '../../../domain/rights/demands.ts';
import type { Repository } from '../../registry/repository.ts';
import { parseYaml } from '../catalog/yaml.ts';
import { readFiles } from '../layers/files.ts';
import { type Image, openImage } from '../layers/image.ts';
import { MIB } from '../layers/limits.ts';
import { onThread } from '../threads/pool.ts';

const MANIFESTS = 'operators.operatorframework.io.bundle.manifests.v1';
/** OLM must fit a bundle's manifests into one ConfigMap, compressed. Most bundles have no other files. */
const BUNDLE_LIMITS = { downloadBytes: 256 * MIB, manifestBytes: 32 * MIB, annotationBytes: 64 * 1024 };

/** Reads what a bundle image asks of a cluster. Only a failure to download it, or a limit, throws. */
export async function readImageDemands(
  repository: Repository,
  digest: string,
  signal?: AbortSignal,
): Promise<BundleReading> {
  const image = await openImage(repository, digest);
  if (image.layers.reduce((sum, { size }) => sum + size, 0) > BUNDLE_LIMITS.downloadBytes)
    return `its image is over ${BUNDLE_LIMITS.downloadBytes / MIB} MiB`;
  const directory = await manifestsDirectory(image);
  if (directory === null) return "its metadata/annotations.yaml doesn't parse";
  const found = await readFiles(image, directory, keeping(image, BUNDLE_LIMITS.manifestBytes));
  if (found.kind !== 'directory') return `its image has no directory ${quoted(directory)}`;
  const files = [...found.files].flatMap(([name, bytes]): [string, Uint8Array][] => (bytes ? [[name, bytes]] : []));
  const reading = await onThread('readManifests', files, { subject: image.name, signal });
  // OLM may find its manifests in a place that was not read.
  const lacksCsv = typeof reading === 'object' && reading.installModes === null;
  return lacksCsv ? `its image has no ClusterServiceVersion in ${quoted(directory)}` : reading;
}

/** OLM goes by the annotations in the file, whatever the image's labels say. */
async function manifestsDirectory(image: Image): Promise<string | null> {
  const found = await readFiles(image, '/metadata/annotations.yaml', keeping(image, BUNDLE_LIMITS.annotationBytes));
  if (found.kind !== 'file') return '/manifests';
  try {
    const annotations = fieldOf(parseYaml(decodeText(found.value, 'It')), 'annotations');
    return posix.resolve('/', textField(annotations, MANIFESTS) || 'manifests');
  } catch {
    return null;
  }
}

/** Keeps whole files, up to `most` bytes in all. */
function keeping(image: Image, most: number): (name: string, content: AsyncIterable<Buffer>) => Promise<Buffer> {
  let left = most;
  return async (name, content) => {
    const chunks: Buffer[] = [];
    for await (const chunk of content) {
      left -= chunk.length;
      if (left < 0)
        throw new PollerError(
          'limit-exceeded',
          `In ${image.name}, ${quoted(name)} passes the limit of ${most / 1024} KiB.`,
        );
      chunks.push(Buffer.from(chunk));
    }
    return Buffer.concat(chunks);
  };
}

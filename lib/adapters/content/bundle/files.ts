import { createReadStream } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join, posix } from 'node:path';
import * as z from 'zod';
import { decodeText } from '../../../base/decode.ts';
import { PollerError } from '../../../base/errors.ts';
import { oneLine, quoted } from '../../../base/text.ts';
import { parseYamlDocuments } from '../../../base/yaml.ts';
import { readFiles } from '../layers/files.ts';
import { type BlobSource, type Image, openImage } from '../layers/image.ts';
import { MIB } from '../layers/limits.ts';
import { statOf, unreadable } from '../local-files.ts';

export const BUNDLE_LIMITS = {
  /** The limit of OLM and the API server on a ConfigMap's stored values. Exactly this many bytes are allowed. */
  storedBytes: MIB,
  /**
   * This limit is our own. OLM's catalog operator decompresses a whole bundle in memory, and gzip can shrink text a
   * thousandfold.
   */
  unpackedBytes: 64 * MIB,
  annotationsBytes: MIB / 4,
  files: 5000,
} as const;

export const ANNOTATIONS_FILE = 'annotations.yaml';

const PREFIX = 'operators.operatorframework.io.bundle.';
const MANIFESTS = `${PREFIX}manifests.v1`;
export const PACKAGE = `${PREFIX}package.v1`;
const OTHERS = ['mediatype.v1', 'metadata.v1', 'channels.v1', 'channel.default.v1'].map((key) => PREFIX + key);

const value = z.union([z.string(), z.number(), z.boolean()]).nullish();
const shape = z.object({
  annotations: z.object(Object.fromEntries([MANIFESTS, PACKAGE, ...OTHERS].map((key) => [key, value.default('')]))),
});

/** What OLM's unpack pod would copy out of a bundle. */
export interface BundleFiles {
  annotations: Record<string, string>;
  /** The manifests, by path below the manifests directory. The value is null for anything that is not a file. */
  manifests: Map<string, Buffer | null>;
}

const USUAL_PLACE = `metadata/${ANNOTATIONS_FILE}`;

/**
 * Reads a bundle straight from a registry or an OCI layout. The manifest, the config and each layer are checked against
 * their digests.
 */
export async function readImageBundle(repository: BlobSource, digest: string): Promise<BundleFiles> {
  const image = await openImage(repository, digest);
  const annotations = await findAnnotations(image);
  const directory = posix.resolve('/', image.workingDir, annotations[MANIFESTS] || '/manifests');
  const keep = keeper(image.name, BUNDLE_LIMITS.unpackedBytes);
  const found = await readFiles(image, directory, (_, content) => keep(content));
  if (found.kind !== 'directory') throw noManifests(image.name, directory);
  checkSize(image.name, found.files);
  return { annotations, manifests: found.files };
}

async function findAnnotations(image: Image): Promise<Record<string, string>> {
  const keep = keeper(`The ${ANNOTATIONS_FILE} of ${image.name}`, BUNDLE_LIMITS.annotationsBytes);
  // OLM's unpack pod searches the working directory for annotations.yaml, and uses the last one that it finds.
  const tree = await readFiles(image, image.workingDir, async (name, content) =>
    name === ANNOTATIONS_FILE ? keep(content) : null,
  );
  const paths = tree.kind === 'directory' ? [...tree.files.keys()] : [];
  const path = paths
    .filter((one) => posix.basename(one) === ANNOTATIONS_FILE)
    .sort()
    .at(-1);
  const bytes = path && tree.kind === 'directory' ? tree.files.get(path) : null;
  if (bytes) return parseAnnotations(bytes, `${oneLine(path ?? '')} in ${image.name}`);

  // Here annotations.yaml is a link to a file of another name, or lies outside the working directory.
  const place = path ? posix.resolve('/', image.workingDir, path) : `/${USUAL_PLACE}`;
  const found = await readFiles(image, place, (_, content) => keep(content));
  if (found.kind === 'file') return parseAnnotations(found.value, `${oneLine(place)} in ${image.name}`);
  throw new PollerError(
    'not-a-bundle',
    Object.keys(image.labels).some((label) => label.startsWith('operators.operatorframework.io.index.'))
      ? `${image.name} is a catalog, not a bundle. Name one of the bundle images that it lists.`
      : `${image.name} has no ${ANNOTATIONS_FILE}, so it is not an operator bundle. Check the name.`,
  );
}

/** Reads a bundle from a local directory that is laid out as the image will be. */
export async function readDirectoryBundle(root: string): Promise<BundleFiles> {
  try {
    const file = join(root, USUAL_PLACE);
    if (!(await statOf(file))?.isFile()) {
      throw new PollerError(
        'not-a-bundle',
        `${quoted(root)} has no ${USUAL_PLACE}. Name the directory that holds manifests/ and metadata/.`,
      );
    }
    const annotations = parseAnnotations(
      await keeper(file, BUNDLE_LIMITS.annotationsBytes)(createReadStream(file)),
      file,
    );
    const inside = posix.resolve('/', annotations[MANIFESTS] || 'manifests');
    const directory = join(root, inside);
    if (!(await statOf(directory))?.isDirectory()) throw noManifests(quoted(root), inside);

    const keep = keeper(quoted(root), BUNDLE_LIMITS.unpackedBytes);
    const manifests = new Map<string, Buffer | null>();
    for (const name of await readdir(directory)) {
      const path = join(directory, name);
      manifests.set(name, (await statOf(path))?.isFile() ? await keep(createReadStream(path)) : null);
    }
    checkSize(quoted(root), manifests);
    return { annotations, manifests };
  } catch (error) {
    throw unreadable(root, error);
  }
}

/** Checks the totals after the read. A file was counted only once while it was read, but links can repeat it. */
function checkSize(subject: string, manifests: BundleFiles['manifests']): void {
  if (manifests.size > BUNDLE_LIMITS.files) throw tooLarge(subject, `${BUNDLE_LIMITS.files} files`);
  const total = [...manifests.values()].reduce((sum, bytes) => sum + (bytes?.length ?? 0), 0);
  if (total > BUNDLE_LIMITS.unpackedBytes) throw tooLarge(subject, `${BUNDLE_LIMITS.unpackedBytes / MIB} MiB unpacked`);
}

function noManifests(subject: string, directory: string): PollerError {
  return new PollerError(
    'not-a-bundle',
    `${subject} has no directory ${quoted(directory)}. Correct ${MANIFESTS} in its ${ANNOTATIONS_FILE}.`,
  );
}

/** Reads the six annotations that OLM copies to the ConfigMap. A missing annotation becomes an empty string. */
function parseAnnotations(bytes: Buffer, file: string): Record<string, string> {
  const { data } = shape.safeParse(parseYamlDocuments(decodeText(bytes, file), file)[0]);
  if (!data) {
    throw new PollerError('invalid-file', `${file} needs a map of text values under "annotations:". Correct it.`);
  }
  return Object.fromEntries(Object.entries(data.annotations).map(([key, text]) => [key, String(text ?? '')]));
}

/**
 * Returns a function that reads a file into memory. That function throws once all its files together are over `limit`
 * bytes.
 */
function keeper(subject: string, limit: number): (content: AsyncIterable<Buffer>) => Promise<Buffer> {
  let total = 0;
  return async (content) => {
    const chunks: Buffer[] = [];
    for await (const chunk of content) {
      total += chunk.length;
      if (total > limit) throw tooLarge(subject, `${limit / MIB} MiB unpacked`);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  };
}

function tooLarge(subject: string, limit: string): PollerError {
  return new PollerError(
    'limit-exceeded',
    `${subject} is over the cap of ${limit}. Check the bundle for files that don't belong in it.`,
  );
}

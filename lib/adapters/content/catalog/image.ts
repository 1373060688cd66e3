import { posix } from 'node:path';
import { PollerError } from '../../../base/errors.ts';
import { quoted } from '../../../base/text.ts';
import type { Catalog } from '../../../domain/catalog/model.ts';
import { readFiles } from '../layers/files.ts';
import { type BlobSource, type Image, openImage } from '../layers/image.ts';
import { onThread } from '../threads/pool.ts';
import { type Unpacking, unpackingOf } from './catalogd.ts';
import { assemble, type CatalogFile } from './fbc.ts';
import { parseFiles } from './file-parser.ts';
import { isIgnoreFile, readIgnoreFile, servedOf } from './index-ignore.ts';
import { Budget } from './limits.ts';
import { withScratch } from './scratch.ts';

const CONFIGS_LABEL = 'operators.operatorframework.io.index.configs.v1';
const DATABASE_LABEL = 'operators.operatorframework.io.index.database.v1';
const BUNDLE_LABEL = 'operators.operatorframework.io.bundle.package.v1';

interface ImageOptions {
  platform?: string | null;
  /** The CatalogSource's `extractContent.catalogDir`. That directory is served, whatever the image's labels say. */
  catalogDir?: string | undefined;
  /** Aborts the parsing of what has been downloaded. The repository has its own signal, which aborts the download. */
  signal?: AbortSignal | undefined;
  /** Called once it is known what catalogd would do with the image, even if the read then fails. */
  onUnpacking?: ((unpacking: Unpacking) => void) | undefined;
}

/**
 * Reads an index image straight from its registry or OCI layout. Invalid content is listed in `problems`. Only a
 * failure to read throws.
 */
export async function readImageCatalog(
  repository: BlobSource,
  digest: string,
  options: ImageOptions = {},
): Promise<Catalog> {
  const image = await openImage(repository, digest, options.platform);
  const label = image.labels[CONFIGS_LABEL];
  if (label === undefined) {
    const cause = `${image.name} lacks the label ${CONFIGS_LABEL}, which catalogd needs. Name a file-based catalog.`;
    options.onUnpacking?.({ kind: 'broken', cause });
  }
  const directory = options.catalogDir || label;
  if (directory) {
    const path = posix.resolve('/', image.workingDir, directory);
    // catalogd ignores the working directory, so the files at another path say nothing about what it would do.
    if (label && path === posix.resolve('/', label)) return readDirectory(image, path, options);
    if (label) {
      const cause = `catalogd looks for ${quoted(label)} in the root of ${image.name}, which was not read. Give the label an absolute path.`;
      options.onUnpacking?.({ kind: 'unknown', cause });
    }
    return readDirectory(image, path, { signal: options.signal });
  }
  const database = image.labels[DATABASE_LABEL];
  if (database) return readSqlite(image, posix.resolve('/', image.workingDir, database), options.signal);
  throw new PollerError(
    'not-a-catalog',
    image.labels[BUNDLE_LABEL]
      ? `${image.name} is a bundle, not a catalog. Name the index image that lists it.`
      : `${image.name} has no label that says where its catalog is. Add ${CONFIGS_LABEL} to the image.`,
  );
}

function missing(image: Image, what: string, path: string): PollerError {
  return new PollerError(
    'not-a-catalog',
    `${image.name} has no ${what} ${quoted(path)}. Correct the image's label, or extractContent.catalogDir.`,
  );
}

async function readDirectory(image: Image, directory: string, { signal, onUnpacking }: ImageOptions): Promise<Catalog> {
  const budget = new Budget();
  const readPatterns = async (content: AsyncIterable<Buffer>): Promise<Buffer> => {
    const bytes = await readIgnoreFile(content);
    budget.spend(bytes.length);
    return bytes;
  };
  // Any layer may bring an ignore file, so every file is read, and the ignored ones are dropped at the end.
  const found = await parseFiles(budget, signal, (add) =>
    readFiles<CatalogFile | Buffer>(image, directory, (name, content) =>
      isIgnoreFile(name) ? readPatterns(content) : add(content),
    ),
  );
  if (found.link === 'itself') {
    const cause = `In ${image.name}, ${quoted(directory)} is a link, which catalogd can't follow. Put the real directory in the label.`;
    onUnpacking?.({ kind: 'broken', cause });
  } else if (found.link === 'above') {
    const cause = `In ${image.name}, ${quoted(directory)} lies below a link, which catalogd doesn't follow. Put the real directory in the label.`;
    onUnpacking?.({ kind: 'unknown', cause });
  } else if (found.kind === 'missing') {
    // catalogd finds nothing to unpack, and serves an empty catalog.
    onUnpacking?.({ kind: 'unpacks' });
  }
  if (found.kind !== 'directory') throw missing(image, 'directory', directory);

  const ignoreFiles = new Map<string, Buffer>();
  for (const [path, file] of found.files) {
    if (!isIgnoreFile(path) || file === null) continue;
    if (Buffer.isBuffer(file)) ignoreFiles.set(path, file);
    else {
      throw new PollerError(
        'not-a-catalog',
        `In ${image.name}, ${quoted(path)} is a link to a file of another name, which can't be read as patterns. Copy the file instead.`,
      );
    }
  }
  const served = await servedOf([...found.files.keys()], ignoreFiles, signal);
  const files = served.map((path): [string, CatalogFile | null] => {
    const file = found.files.get(path) ?? null;
    return [path, Buffer.isBuffer(file) ? null : file];
  });
  if (!found.link) onUnpacking?.(unpackingOf(files, found.outward));
  return assemble(files, budget);
}

function readSqlite(image: Image, path: string, signal: AbortSignal | undefined): Promise<Catalog> {
  return withScratch(async (save) => {
    const found = await readFiles(image, path, (_, content) => save(content));
    if (found.kind !== 'file') throw missing(image, 'file', path);
    return onThread('readDatabase', { copy: found.value, name: path }, { subject: quoted(path), signal, large: true });
  });
}

import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { PollerError } from '../../../base/errors.ts';
import { firstFew } from '../../../base/lists.ts';
import { oneLine, quoted } from '../../../base/text.ts';
import type { Catalog } from '../../../domain/catalog/model.ts';
import { ByteReader } from '../layers/byte-reader.ts';
import { ARCHIVE_HEAD_BYTES, isArchive, LAYOUT_MARKER } from '../layout/source.ts';
import { statOf, unreadable } from '../local-files.ts';
import { onThread } from '../threads/pool.ts';
import { assemble, type CatalogFile } from './fbc.ts';
import { parseFiles } from './file-parser.ts';
import { isIgnoreFile, readIgnoreFile, servedOf } from './index-ignore.ts';
import { Budget } from './limits.ts';
import { withScratch } from './scratch.ts';

const SQLITE_MAGIC = 'SQLite format 3\0';
const CHUNKS = { highWaterMark: 256 * 1024 };

/** Reads a catalog from a directory, a SQLite file, or one JSON or YAML file. Nothing is written at that path. */
export async function readPathCatalog(path: string): Promise<Catalog> {
  try {
    return await ((await stat(path)).isDirectory() ? readDirectory(path) : readSingleFile(path));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw unreadable(path, error);
    throw new PollerError('not-found', `${quoted(path)} does not exist. Check the path.`);
  }
}

async function readSingleFile(path: string): Promise<Catalog> {
  // Open the file only once, so that a pipe works too.
  const stream = createReadStream(path, CHUNKS);
  try {
    const reader = new ByteReader(stream);
    if ((await reader.peek(SQLITE_MAGIC.length)).toString() === SQLITE_MAGIC) {
      return await withScratch(async (save) =>
        onThread(
          'readDatabase',
          { copy: await save(reader.rest()), name: path },
          { subject: quoted(path), large: true },
        ),
      );
    }
    if (isArchive(await reader.peek(ARCHIVE_HEAD_BYTES))) {
      const message = `${quoted(path)} gives an archive, which can't be read from a pipe. Save it to a file, and name that.`;
      throw new PollerError('invalid-file', message);
    }
    const budget = new Budget();
    const file = await parseFiles(budget, undefined, (add) => add(reader.rest()));
    return assemble([[basename(path), file]], budget);
  } finally {
    stream.destroy();
  }
}

async function readDirectory(root: string): Promise<Catalog> {
  const read = async <T>(path: string, use: (content: AsyncIterable<Buffer>) => Promise<T>): Promise<T | null> => {
    if (!(await statOf(join(root, path)))?.isFile()) return null;
    const stream = createReadStream(join(root, path), CHUNKS);
    return use(stream).finally(() => stream.destroy());
  };

  const paths: string[] = [];
  // As on the server, a link to a directory is not entered.
  const walk = async (prefix: string): Promise<void> => {
    for (const entry of await readdir(join(root, prefix), { withFileTypes: true })) {
      if (entry.isDirectory()) await walk(`${prefix}${entry.name}/`);
      else paths.push(`${prefix}${entry.name}`);
    }
  };
  await walk('');

  const ignoreFiles = new Map<string, Buffer>();
  for (const path of paths.filter(isIgnoreFile)) {
    const bytes = await read(path, readIgnoreFile);
    if (bytes) ignoreFiles.set(path, bytes);
  }
  const served = await servedOf(paths, ignoreFiles);
  const layouts = served.filter((path) => basename(path) === LAYOUT_MARKER);
  if (layouts.length > 0) {
    const names = layouts.map((path) => oneLine(join(root, dirname(path)), 400));
    throw new PollerError(
      'invalid-file',
      `${quoted(root)} is not a catalog, because it has OCI layouts below it. Name one of them: ${firstFew(names, 3)}`,
    );
  }
  const budget = new Budget();
  const files: [string, CatalogFile | null][] = [];
  await parseFiles(budget, undefined, async (add) => {
    for (const path of served) files.push([path, await read(path, add)]);
  });
  return assemble(files, budget);
}

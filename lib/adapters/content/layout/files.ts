import { createReadStream } from 'node:fs';
import { open, realpath, stat } from 'node:fs/promises';
import { join, posix, relative, sep } from 'node:path';
import { Readable } from 'node:stream';
import { messageOf, PollerError } from '../../../base/errors.ts';
import { firstFew } from '../../../base/lists.ts';
import { oneLine, quoted } from '../../../base/text.ts';
import { withScratch } from '../catalog/scratch.ts';
import { decompress } from '../layers/decompress.ts';
import { untar } from '../layers/entries.ts';
import { LAYER_LIMITS, MIB, unpackLimitFor } from '../layers/limits.ts';
import { statOf } from '../local-files.ts';
import { headOfFile, isTar, LAYOUT_MARKER } from './source.ts';

export interface LayoutFile {
  size: number;
  open(): Promise<Readable>;
}

/** Finds a file by its path within the layout. Null if there is no such file. Nothing outside the layout is opened. */
export type LayoutFiles = (name: string) => Promise<LayoutFile | null>;

const CHUNKS = { highWaterMark: MIB / 4 };
const TAR_HEADER_BYTES = 512;

/** A directory or a plain archive is read in place. A compressed archive is unpacked to a temporary file first. */
export async function withLayoutFiles<T>(path: string, use: (files: LayoutFiles) => Promise<T>): Promise<T> {
  const stats = await stat(path);
  if (stats.isDirectory()) return use(directoryFiles(path, await realpath(path)));
  if (isTar(await headOfFile(path))) return use(await archiveFiles(path, path));
  const limit = {
    subject: `the archive ${quoted(path)}`,
    bytes: unpackLimitFor(stats.size),
    remedy: 'Unpack it yourself, and name the directory',
  };
  return withScratch(async (save) => {
    const stream = createReadStream(path, CHUNKS);
    const copy = await save(decompress(stream, quoted(path), 'Unpack it, and name the directory'))
      .catch((error: unknown) => Promise.reject(damaged(path, error)))
      .finally(() => stream.destroy());
    return use(await archiveFiles(path, copy));
  }, limit);
}

function directoryFiles(path: string, root: string): LayoutFiles {
  return async (name) => {
    const stats = await statOf(join(root, inside(path, name, name)));
    if (!stats) return null;
    const real = await realpath(join(root, name));
    inside(path, name, relative(root, real).replaceAll(sep, '/'));
    return stats.isFile() ? sliceOf(real, 0, stats.size) : null;
  };
}

async function archiveFiles(path: string, tar: string): Promise<LayoutFiles> {
  /** A string is the target of a link. */
  const entries = new Map<string, LayoutFile | string>();
  let [count, pathsLength] = [0, 0];
  const stream = createReadStream(tar, CHUNKS);
  await untar(stream, async ({ name: written, type, size = 0, linkname }, _, offset) => {
    const target = linkname ?? '';
    pathsLength += written.length + target.length;
    if (++count > LAYER_LIMITS.entries || pathsLength > LAYER_LIMITS.allPathsLength) {
      throw new PollerError(
        'limit-exceeded',
        `${quoted(path)} holds over ${LAYER_LIMITS.entries} files or ${LAYER_LIMITS.allPathsLength / MIB} MiB of paths. Save the one image alone.`,
      );
    }
    const name = posix.join('.', written);
    // The tar of macOS adds such a file beside each real one.
    if (posix.basename(name).startsWith('._')) return;
    if (type === 'file') entries.set(name, sliceOf(tar, offset + TAR_HEADER_BYTES, size));
    else if (type === 'link') entries.set(name, posix.join('.', target));
    else if (type === 'symlink')
      entries.set(name, posix.isAbsolute(target) ? target : posix.join(posix.dirname(name), target));
  })
    .catch((error: unknown) => Promise.reject(damaged(path, error)))
    .finally(() => stream.destroy());

  const root = rootAmong(path, [...entries.keys()]);
  return async (name) => {
    let entry = entries.get(root + inside(path, name, name));
    for (let hops = 0; typeof entry === 'string' && hops < LAYER_LIMITS.linkHops; hops++)
      entry = entries.get(root + inside(path, name, entry.startsWith(root) ? entry.slice(root.length) : '..'));
    return typeof entry === 'object' ? entry : null;
  };
}

/**
 * Finds the directory of the archive that holds the layout. `tar -c DIRECTORY` puts every file below that directory.
 */
function rootAmong(path: string, names: string[]): string {
  const holding = (...markers: string[]): string[] =>
    names.filter((name) => markers.includes(posix.basename(name))).map((name) => name.replace(/[^/]*$/, ''));
  const [top] = holding(LAYOUT_MARKER, 'manifest.json').sort((a, b) => a.length - b.length);
  if (top !== undefined && names.every((name) => name.startsWith(top))) return top;
  const layouts = holding(LAYOUT_MARKER).map((name) => quoted(name));
  throw new PollerError(
    'invalid-file',
    layouts.length > 0
      ? `${quoted(path)} holds more than an image. Unpack it, and name one of its OCI layouts: ${firstFew(layouts, 3)}.`
      : `${quoted(path)} is an archive, but not of an image. Unpack it, and name the directory.`,
  );
}

/** Normalizes `target`, the relative path that `name` leads to. Throws if that path is outside the layout. */
function inside(path: string, name: string, target: string): string {
  const normal = posix.normalize(target);
  if (!/^(\.\.(\/|$)|\/|[A-Za-z]:\/)|\\/.test(normal)) return normal;
  throw new PollerError(
    'invalid-file',
    `In ${quoted(path)}, ${oneLine(name, 200)} leads out of the layout, so it is not read. Copy the file itself into the layout.`,
  );
}

function sliceOf(file: string, start: number, size: number): LayoutFile {
  return {
    size,
    open: async () =>
      size === 0 ? Readable.from([]) : (await open(file)).createReadStream({ ...CHUNKS, start, end: start + size - 1 }),
  };
}

function damaged(path: string, error: unknown): unknown {
  if (error instanceof PollerError || (error as NodeJS.ErrnoException).syscall) return error;
  return new PollerError(
    'invalid-file',
    `${quoted(path)} is cut off or is not a tar archive (${oneLine(messageOf(error), 120)}). Save the image again. If it is a compressed catalog, unpack it.`,
  );
}

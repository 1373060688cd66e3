import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { Readable } from 'node:stream';
import { decodeText } from '../../base/decode.ts';
import { hasCode, messageOf, PollerError } from '../../base/errors.ts';
import { oneLine } from '../../base/text.ts';
import { ByteReader } from '../content/layers/byte-reader.ts';
import { decompress } from '../content/layers/decompress.ts';
import { ARCHIVE_LIMITS, type ArchiveEntry, archiveFormatOf, tarEntries, zipEntries } from './archives.ts';
import { documentsIn, holdingsOf, mayHoldObjects } from './documents.ts';
import { Expansion } from './expansion.ts';
import {
  type FileLocation,
  hasKustomizeName,
  type Kustomization,
  kustomizationIn,
  mayConcernOlm,
  mayDeclareKustomization,
  refuseKustomizations,
  type SeenFile,
  seenFile,
} from './kustomize.ts';
import { isOlmLog, noiseInLog } from './logs.ts';
import { refusePrintout } from './other-formats.ts';
import { type Dump, Tally } from './tally.ts';
import type { SavedObject } from './unwrap.ts';

const STDIN = 'standard input';
const SAVED = /\.(ya?ml|json)(\.gz|\.zst)?$/i;
const LOG = /\.log$/i;
const UNPACK = 'Unpack it, and give -f the directory';

interface Wanted<T> {
  pick: (found: SavedObject) => T;
  logs: boolean;
}

/**
 * Reads files, directories, archives and `-`, which is standard input. A file that can't be read is listed in
 * `skipped`, and the other files still count. Throws only if nothing can be judged: the files need Kustomize, or
 * together they are too large.
 */
export async function readDump<T>(paths: string[], { pick, logs }: Wanted<T>): Promise<Dump<T>> {
  const tally = new Tally(pick);
  const expansion = new Expansion();
  const kustomizations: Kustomization[] = [];
  const seen: SeenFile[] = [];
  const unread = (file: string, error: unknown): void => {
    if (tally.budget.isExceeded || expansion.isExceeded) throw error;
    const message =
      error instanceof PollerError ? error.message : `Can't read ${file} (${messageOf(error)}). Check the path.`;
    tally.omit(file, message, true);
  };

  const readLog = async (bytes: AsyncIterable<Buffer>, file: string): Promise<void> =>
    void tally.logLines.push(...(await noiseInLog(bytes, file)));

  const readFile = async (
    bytes: AsyncIterable<Buffer>,
    file: string,
    at: FileLocation,
    named: boolean,
  ): Promise<void> => {
    const text = decodeText(await whole(expansion.unpacked(bytes, file), file), file);
    refusePrintout(text, file);
    seen.push(seenFile(at, text));
    const { path = '' } = at;
    if (hasKustomizeName(path) || (named && mayDeclareKustomization(text))) {
      const fields = kustomizationIn(documentsIn(text, file), path);
      if (fields) return void kustomizations.push({ ...at, file, fields });
    }
    if (!named && !mayHoldObjects(text)) return tally.passOver(file);
    const holdings = holdingsOf(text, file, tally.budget);
    tally.add(file, holdings);
    const { found, omissions, others, hasList } = holdings;
    if (!hasList && found.length + omissions.length + others.length === 0)
      tally.omit(file, `${file} holds no objects.`, false);
  };

  const readEntry = async ({ name, size, open }: ArchiveEntry, at: FileLocation & { path: string }): Promise<void> => {
    // These are the copies of file attributes that macOS puts in archives.
    if (basename(at.path).startsWith('._')) tally.passOver(name);
    else if (LOG.test(name)) {
      if (logs && open && isOlmLog(at.path)) await readLog(await open(), name);
    } else if (!open && hasKustomizeName(at.path)) kustomizations.push({ ...at, file: name, fields: {} });
    else if (!open || !(SAVED.test(name) || hasKustomizeName(at.path))) tally.passOver(name);
    else if (size > ARCHIVE_LIMITS.fileBytes) unread(name, tooLarge(name));
    else await readFile(/\.(gz|zst)$/i.test(name) ? inflated(await open(), name) : await open(), name, at, false);
  };

  const readArchive = async (
    entries: AsyncIterable<ArchiveEntry>,
    file: string,
    archive: NonNullable<FileLocation['archive']>,
  ): Promise<void> => {
    for await (const entry of entries) {
      const name = `${file}:${entry.name}`;
      await readEntry({ ...entry, name }, { path: entry.name, archive }).catch((error: unknown) => {
        // A PollerError concerns only this entry. Any other error means that the archive itself is broken.
        if (!(error instanceof PollerError)) throw error;
        unread(name, error);
      });
    }
  };

  const readNamed = async (source: AsyncIterable<Buffer>, file: string, seekable: boolean): Promise<void> => {
    if (logs && LOG.test(file)) return readLog(source, file);
    const path = seekable ? file : undefined;
    try {
      const packed = new ByteReader(seekable ? source : expansion.stored(source));
      const reader = archiveFormatOf(await packed.peek(512)) ? packed : new ByteReader(decompress(packed.rest(), file));
      const format = archiveFormatOf(await reader.peek(512));
      if (!format) await readFile(reader.rest(), file, { path }, true);
      else if (format === 'tar') await readArchive(tarEntries(reader.rest(), file), file, { path, format });
      else if (format === 'zip' && seekable) await readArchive(zipEntries(file), file, { path, format });
      else {
        const how = format === 'zip' ? "from a pipe. Give -f the file's path" : `as it is. ${UNPACK}`;
        throw new PollerError('invalid-file', `${file} is an archive (${format}) that can't be read ${how}.`);
      }
    } catch (error) {
      if (hasCode(error, 'invalid-file', 'not-text', 'limit-exceeded') || isSystemError(error)) throw error;
      const message = `${file} is an archive that is cut off or damaged (${oneLine(messageOf(error), 120)}). Copy it again.`;
      throw new PollerError('invalid-file', message);
    }
  };

  const readPath = async (path: string): Promise<void> => {
    if (path === '-') return readNamed(process.stdin, STDIN, false);
    const stats = await stat(path);
    if (!stats.isDirectory()) {
      expansion.allowFor(stats.size);
      const source = createReadStream(path);
      return readNamed(source, path, stats.isFile()).finally(() => source.destroy());
    }
    for (const name of await filesBelow(path)) {
      const open = async (): Promise<AsyncIterable<Buffer>> => expansion.stored(createReadStream(name));
      await readEntry({ name, size: 0, open }, { path: name }).catch((error) => unread(name, error));
    }
  };

  for (const path of paths) await readPath(path).catch((error) => unread(path === '-' ? STDIN : path, error));
  refuseKustomizations(mayConcernOlm(kustomizations, seen));
  for (const { file } of kustomizations) tally.passOver(file);
  return tally.dump;
}

/** Decompresses one file. Damage is reported as a fault of this file, and not of an archive that contains it. */
async function* inflated(bytes: AsyncIterable<Buffer>, file: string): AsyncGenerator<Buffer> {
  try {
    // Read the whole file first, so that nothing still reads from the archive after a failure.
    yield* decompress(Readable.from([await whole(bytes, file)]), file);
  } catch (error) {
    if (error instanceof PollerError || isSystemError(error)) throw error;
    throw new PollerError('invalid-file', `${file} is cut off or damaged. Copy it again.`);
  }
}

function isSystemError(error: unknown): boolean {
  return error instanceof Error && 'syscall' in error;
}

function tooLarge(file: string): PollerError {
  const message = `${file} is over ${ARCHIVE_LIMITS.fileBytes / 2 ** 20} MiB. Save one namespace at a time.`;
  return new PollerError('limit-exceeded', message);
}

async function whole(bytes: AsyncIterable<Buffer>, file: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of bytes) {
    size += chunk.length;
    if (size > ARCHIVE_LIMITS.fileBytes) throw tooLarge(file);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Links to directories are not entered, so the walk can't loop. */
async function filesBelow(directory: string): Promise<string[]> {
  const found: string[][] = [];
  for (const entry of await readdir(directory, { withFileTypes: true })) {
    const path = join(directory, entry.name);
    found.push(entry.isDirectory() ? await filesBelow(path) : [path]);
  }
  return found.flat().sort();
}

import { pipeline, Readable } from 'node:stream';
import { extract } from 'tar-stream';
import { openPromise } from 'yauzl';
import { PollerError } from '../../base/errors.ts';

export const ARCHIVE_LIMITS = { fileBytes: 500 * 2 ** 20, archiveBytes: 64 * 2 ** 30, entries: 500_000 } as const;

export interface ArchiveEntry {
  name: string;
  size: number;
  /** Opens the content, which may be read in part or not at all. Undefined for a link or a device. */
  open: (() => Promise<AsyncIterable<Buffer>>) | undefined;
}

const SIGNATURES = [
  ['zip', 0, '504b0304'],
  ['tar', 257, '7573746172'],
  ['xz', 0, 'fd377a585a00'],
  ['bzip2', 4, '314159265359'],
  ['7z', 0, '377abcaf271c'],
  ['RAR', 0, '526172211a07'],
] as const;

/**
 * Names an archive's format from its first 512 bytes. A download's file name is often wrong, and standard input has
 * none.
 */
export function archiveFormatOf(head: Buffer): string | undefined {
  return SIGNATURES.find(([, at, hex]) => head.toString('hex', at, at + hex.length / 2) === hex)?.[0];
}

/**
 * Returns a function that adds up the sizes in the entries' headers. That function throws before the entry that exceeds
 * a limit is unpacked.
 */
function meter(archive: string): (size: number) => void {
  let [entries, bytes] = [0, 0];
  return (size) => {
    entries += 1;
    bytes += size;
    if (entries <= ARCHIVE_LIMITS.entries && bytes <= ARCHIVE_LIMITS.archiveBytes) return;
    throw new PollerError(
      'limit-exceeded',
      `${archive} holds over ${ARCHIVE_LIMITS.archiveBytes / 2 ** 30} GiB or ${ARCHIVE_LIMITS.entries} files. Unpack the namespaces that matter, and give -f their directory.`,
    );
  };
}

export async function* tarEntries(bytes: AsyncIterable<Buffer>, archive: string): AsyncGenerator<ArchiveEntry> {
  const count = meter(archive);
  const entries = extract();
  pipeline(Readable.from(bytes, { objectMode: false }), entries as unknown as NodeJS.WritableStream, () => {});
  for await (const entry of entries) {
    const { name, type, size = 0 } = entry.header;
    count(size);
    // A directory's size means nothing, and its stream may never end.
    if (type === 'directory') continue;
    const chunks = (entry as AsyncIterable<Buffer>)[Symbol.asyncIterator]();
    // This iterator has no `return` method, so a reader that stops early doesn't close the archive.
    const content = { [Symbol.asyncIterator]: () => ({ next: () => chunks.next() }) };
    yield { name, size, open: type === 'file' ? async () => content : undefined };
    while (!(await chunks.next()).done);
  }
}

export async function* zipEntries(path: string): AsyncGenerator<ArchiveEntry> {
  const count = meter(path);
  const zip = await openPromise(path);
  for await (const entry of zip.eachEntry()) {
    const { fileName: name, uncompressedSize: size } = entry;
    count(size);
    if (entry.isEncrypted())
      throw new PollerError('invalid-file', `${path} has a password. Unpack it, and give -f the directory.`);
    if (!name.endsWith('/')) yield { name, size, open: () => zip.openReadStreamPromise(entry) };
  }
}

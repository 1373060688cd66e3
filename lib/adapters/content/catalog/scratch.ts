import { mkdtemp, open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf, PollerError } from '../../../base/errors.ts';
import { MIB } from '../layers/limits.ts';
import { CATALOG_LIMITS } from './limits.ts';

/** Writes a temporary file, and returns its path. */
type Save = (content: AsyncIterable<Buffer>) => Promise<string>;

const DATABASE = {
  subject: 'the SQLite catalog',
  bytes: CATALOG_LIMITS.databaseBytes,
  remedy: 'Convert the catalog with `opm migrate`',
};

/**
 * Lets `use` save content to temporary files, which are deleted when `use` ends. This is for content that can't be read
 * as a stream. SQLite also needs a writable directory for its lock.
 */
export async function withScratch<T>(
  use: (save: Save) => Promise<T>,
  { subject, bytes, remedy } = DATABASE,
): Promise<T> {
  const noRoom = (error: unknown): never => {
    throw new PollerError(
      'no-scratch-space',
      `Can't copy ${subject} to ${tmpdir()} (${messageOf(error)}). Set TMPDIR to a writable directory with room for it.`,
    );
  };
  const directory = await mkdtemp(join(tmpdir(), 'catalog-poller-')).catch(noRoom);
  let count = 0;
  let size = 0;
  try {
    return await use(async (content) => {
      const path = join(directory, `${count++}.db`);
      const file = await open(path, 'w').catch(noRoom);
      try {
        for await (const chunk of content) {
          size += chunk.length;
          if (size > bytes) {
            throw new PollerError(
              'limit-exceeded',
              `A copy of ${subject} would take over ${Math.floor(bytes / MIB)} MiB. ${remedy}.`,
            );
          }
          await file.appendFile(chunk).catch(noRoom);
        }
      } finally {
        await file.close();
      }
      return path;
    });
  } finally {
    await rm(directory, { recursive: true, force: true });
  }
}

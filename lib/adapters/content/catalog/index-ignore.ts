import { posix } from 'node:path';
import { PollerError } from '../../../base/errors.ts';
import { SECOND } from '../../../base/time.ts';
import { onThread } from '../threads/pool.ts';
import { CATALOG_LIMITS } from './limits.ts';

export const isIgnoreFile = (path: string): boolean => posix.basename(path) === '.indexignore';

export async function readIgnoreFile(content: AsyncIterable<Buffer>): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of content) {
    size += chunk.length;
    if (size > CATALOG_LIMITS.ignoreFileBytes) {
      throw new PollerError('limit-exceeded', 'An .indexignore file is over 1 MiB. Use patterns in place of names.');
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/**
 * Returns those of `paths` that the catalog server reads. `ignoreFiles` has the content of each .indexignore, by path.
 */
export async function servedOf(
  paths: string[],
  ignoreFiles: Map<string, Buffer>,
  signal?: AbortSignal,
): Promise<string[]> {
  const others = paths.filter((path) => !isIgnoreFile(path));
  if (ignoreFiles.size === 0) return others;
  // Copy the bytes. A small Buffer is a view of a larger one, and all of that would be sent to the thread.
  const files = [...ignoreFiles].map(([path, bytes]): [string, Uint8Array] => [path, new Uint8Array(bytes)]);
  const { ignoreSeconds } = CATALOG_LIMITS;
  const message = `The .indexignore patterns take over ${ignoreSeconds} s to match. Use fewer wildcards in them.`;
  const deadline = { ms: ignoreSeconds * SECOND, error: new PollerError('limit-exceeded', message) };
  return onThread('notIgnored', { paths: others, files }, { subject: 'the .indexignore files', signal, deadline });
}

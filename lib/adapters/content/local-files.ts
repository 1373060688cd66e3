import type { Stats } from 'node:fs';
import { stat } from 'node:fs/promises';
import { messageOf, PollerError } from '../../base/errors.ts';
import { oneLine, quoted } from '../../base/text.ts';

/** Null if the path, or the link there, leads nowhere. */
export function statOf(path: string): Promise<Stats | null> {
  return stat(path).catch((error: NodeJS.ErrnoException) => {
    if (['ENOENT', 'ENOTDIR', 'ELOOP'].includes(error.code ?? '')) return null;
    throw error;
  });
}

/** Turns a file system error at or below `path` into a PollerError. Any other error is returned unchanged. */
export function unreadable(path: string, error: unknown): unknown {
  if (!(error as NodeJS.ErrnoException).syscall) return error;
  const message = `Can't read ${quoted(path)} (${oneLine(messageOf(error))}). Check the path and its permissions.`;
  return new PollerError('invalid-file', message);
}

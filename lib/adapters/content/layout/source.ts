// Decides whether a path is a saved image. Keep this file's imports light, because every `diff` of two paths loads it.

import { createReadStream, existsSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { PollerError } from '../../../base/errors.ts';
import { quoted } from '../../../base/text.ts';
import { statOf, unreadable } from '../local-files.ts';

/** A path, and the name or digest that chooses one of the images there. */
export interface ImagePath {
  path: string;
  wanted?: string;
}

export const LAYOUT_MARKER = 'oci-layout';
export const ARCHIVE_HEAD_BYTES = 512;

/** oc-mirror's prefix, and skopeo's transports. */
const PREFIX = /^(oci:\/\/|(oci|oci-archive|docker-archive|dir):(?!\d+\/))/;
/** The first bytes of gzip, zstd, bzip2 and xz, in hex. */
const COMPRESSED = /^(1f8b08|28b52ffd|425a683[1-9]314159|fd377a58)/;

export function withoutTransport(argument: string): string {
  return argument.replace(PREFIX, '');
}

/** Reads `[PREFIX]PATH[:NAME|@DIGEST]`. Null if no such path exists. */
export function imagePathOf(argument: string): ImagePath | null {
  if (existsSync(argument)) return { path: argument };
  const text = withoutTransport(argument);
  if (existsSync(text)) return { path: text };
  // A colon before a port belongs to a registry's name.
  for (const { index } of text.matchAll(/[:@](?!\d+\/|$)/g)) {
    const path = text.slice(0, index);
    if (existsSync(path)) return { path, wanted: text.slice(index + 1) };
  }
  return null;
}

export function isTar(head: Buffer): boolean {
  return head.toString('latin1', 257, 262) === 'ustar' && head.includes(0);
}

export function isArchive(head: Buffer): boolean {
  return isTar(head) || COMPRESSED.test(head.toString('hex', 0, 8));
}

export function headOfFile(path: string): Promise<Buffer> {
  return buffer(createReadStream(path, { end: ARCHIVE_HEAD_BYTES - 1 }));
}

/** The layout or archive that an argument names. Null if the argument is a path to something else. */
export async function savedImageAt(argument: string): Promise<ImagePath | null> {
  const source = imagePathOf(argument);
  if (!source) return null;
  const isImage = await holdsImage(source.path).catch((error: unknown) => {
    throw unreadable(source.path, error);
  });
  if (isImage) return source;
  if (source.path === argument) return null;
  throw new PollerError(
    'usage',
    `${quoted(argument)} names an image, but ${quoted(source.path)} is not an OCI layout or an image archive. Correct the path, or give the path alone.`,
  );
}

async function holdsImage(path: string): Promise<boolean> {
  const stats = await statOf(path);
  if (stats?.isFile()) return isArchive(await headOfFile(path));
  const has = (...names: string[]): boolean => names.every((name) => existsSync(join(path, name)));
  return (
    has(LAYOUT_MARKER) ||
    has('index.json', 'blobs/sha256') ||
    // These are skopeo's `dir:`, and an unpacked `docker save`.
    has('manifest.json', 'version') ||
    has('manifest.json', 'repositories')
  );
}

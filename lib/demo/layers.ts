import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';

export type FileContent = string | Uint8Array;
/** Paths to contents. Files are 0644 unless they give a mode; parent directories are added. */
export type Files = Record<string, FileContent | { content: FileContent; mode: number }>;

export interface Layer {
  /** The gzipped archive, as a registry stores it. */
  bytes: Buffer;
  digest: string;
  /** The digest of the uncompressed archive. */
  diffId: string;
}

const BLOCK = 512;

export function digestOf(bytes: FileContent): string {
  return `sha256:${createHash('sha256').update(bytes).digest('hex')}`;
}

export function layerFromTar(tar: Uint8Array): Layer {
  const bytes = gzipSync(tar, { level: 1 });
  return { bytes, digest: digestOf(bytes), diffId: digestOf(tar) };
}

/** The same files always give the same layer: entries are sorted and carry no time or owner. */
export function buildLayer(files: Files): Layer {
  const blocks: Buffer[] = [];
  const directories = new Set<string>();
  for (const [rawPath, file] of Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1))) {
    const path = rawPath.replace(/^\/+/, '');
    for (const slash of path.matchAll(/\//g)) {
      const directory = path.slice(0, slash.index + 1);
      if (!directories.has(directory)) blocks.push(tarHeader(directory, 0o755, 0));
      directories.add(directory);
    }
    const { content, mode } = typeof file === 'object' && 'content' in file ? file : { content: file, mode: 0o644 };
    const bytes = Buffer.from(content);
    blocks.push(tarHeader(path, mode, bytes.length), bytes, Buffer.alloc((BLOCK - (bytes.length % BLOCK)) % BLOCK));
  }
  return layerFromTar(Buffer.concat([...blocks, Buffer.alloc(2 * BLOCK)]));
}

function tarHeader(path: string, mode: number, size: number): Buffer {
  if (Buffer.byteLength(path) > 100) throw new Error(`The path ${path} is over 100 bytes; use layerFromTar for it.`);
  const header = Buffer.alloc(BLOCK);
  const octal = (value: number, offset: number, digits: number): number =>
    header.write(`${value.toString(8).padStart(digits, '0')}\0`, offset);
  header.write(path);
  octal(mode, 100, 7);
  octal(0, 108, 7);
  octal(0, 116, 7);
  octal(size, 124, 11);
  octal(0, 136, 11);
  header.fill(' ', 148, 156);
  header.write(path.endsWith('/') ? '5' : '0', 156);
  header.write('ustar\x0000', 257);
  const checksum = header.reduce((sum, byte) => sum + byte, 0);
  octal(checksum, 148, 6);
  return header;
}

import { createHash } from 'node:crypto';

const DIGEST = /^(sha256:[a-f0-9]{64}|sha384:[a-f0-9]{96}|sha512:[a-f0-9]{128})$/;

export function isDigest(text: string): boolean {
  return DIGEST.test(text);
}

export function algorithmOf(digest: string): string {
  return digest.slice(0, digest.indexOf(':'));
}

export function digestOf(bytes: Uint8Array | string, algorithm = 'sha256'): string {
  return `${algorithm}:${createHash(algorithm).update(bytes).digest('hex')}`;
}

/** The first 12 hex digits, as container tools print them. */
export function shortDigest(digest: string): string {
  const start = digest.lastIndexOf(':') + 1;
  return digest.slice(start, start + 12);
}

/** A short, stable token for object names. */
export function fingerprint(...parts: (string | number)[]): string {
  return shortDigest(digestOf(JSON.stringify(parts)));
}

export interface ImageID {
  digest: string;
  /** True if the imageID names no repository. The digest is then usually that of a config, and not of a manifest. */
  bare: boolean;
}

/**
 * Reduces a container's `imageID`, in any runtime's form, to its digest; null if it holds none.
 * The repository part is dropped: runtimes report any name that the same content was ever pulled by.
 */
export function parseImageID(imageID: string): ImageID | null {
  const name = imageID.replace(/^[a-z][a-z0-9-]*:\/\//, '');
  const at = name.lastIndexOf('@');
  const tail = name.slice(at + 1);
  const digest = /^[a-f0-9]{64}$/.test(tail) ? `sha256:${tail}` : tail;
  return isDigest(digest) ? { digest, bare: at < 0 } : null;
}

import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { PollerError } from './errors.ts';

/** Text is UTF-8, or the UTF-16 that a byte order mark announces, as PowerShell writes it. */
const decoderFor = (start: Uint8Array, fatal: boolean) => new TextDecoder(getBOMEncoding(start) ?? 'utf-8', { fatal });

/** Decodes bytes as text. Returns undefined if they are not valid in their encoding. */
export function textOf(bytes: Uint8Array): string | undefined {
  try {
    return decoderFor(bytes, true).decode(bytes);
  } catch (error) {
    if (isUndecodable(error)) return undefined;
    throw error;
  }
}

/** Decodes a file as text, or throws. `subject` names the file in the error. */
export function decodeText(bytes: Uint8Array, subject: string): string {
  const text = textOf(bytes);
  if (text !== undefined) return text;
  throw new PollerError(
    'not-text',
    `${subject} is not valid UTF-8, nor UTF-16 with a byte order mark. Save it as UTF-8.`,
  );
}

/**
 * Decodes a file that is too large to hold in memory. Its first chunk must hold the whole byte order mark, if it has
 * one. Unless `fatal` is set, a byte that is not text becomes U+FFFD.
 */
export async function* decodeChunks(
  chunks: AsyncIterable<Uint8Array>,
  { fatal }: { fatal: boolean },
): AsyncGenerator<string> {
  let decoder: ReturnType<typeof decoderFor> | undefined;
  for await (const chunk of chunks) {
    decoder ??= decoderFor(chunk, fatal);
    yield decoder.decode(chunk, { stream: true });
  }
  if (decoder) yield decoder.decode();
}

export function isUndecodable(error: unknown): boolean {
  return error instanceof Error && 'code' in error && error.code === 'ERR_ENCODING_INVALID_ENCODED_DATA';
}

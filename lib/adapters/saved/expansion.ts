import { PollerError } from '../../base/errors.ts';
import { SAVED_LIMITS } from '../content/catalog/limits.ts';

const SEPARATORS = Buffer.from(',\n{');

/**
 * Keeps the work of a run in proportion to the size of its input, so that a tiny archive can't take minutes. Commas, line
 * ends and opening braces stand for values, because they can be counted while a file is unpacked, before anything is parsed.
 */
export class Expansion {
  #left: number = SAVED_LIMITS.freeSeparators;

  get isExceeded(): boolean {
    return this.#left < 0;
  }

  /** Raises the allowance for `bytes` of input, measured as it is stored, before any decompression. */
  allowFor(bytes: number): void {
    if (!this.isExceeded) this.#left += bytes * SAVED_LIMITS.separatorsPerByte;
  }

  async *stored(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    for await (const chunk of chunks) {
      this.allowFor(chunk.length);
      yield chunk;
    }
  }

  async *unpacked(chunks: AsyncIterable<Buffer>, file: string): AsyncGenerator<Buffer> {
    for await (const chunk of chunks) {
      for (const byte of SEPARATORS)
        for (let at = chunk.indexOf(byte); at >= 0; at = chunk.indexOf(byte, at + 1)) this.#left--;
      if (this.isExceeded) {
        const message = `The input unpacks to far more values than its size suggests, so reading stopped at ${file}. If you trust the input, unpack it, and give the result to -f.`;
        throw new PollerError('limit-exceeded', message);
      }
      yield chunk;
    }
  }
}

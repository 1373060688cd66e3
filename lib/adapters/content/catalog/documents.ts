import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { decodeChunks, isUndecodable } from '../../../base/decode.ts';
import { ByteReader } from '../layers/byte-reader.ts';
import type { Fault } from './json.ts';
import { CATALOG_LIMITS, TOO_MANY_BYTES } from './limits.ts';
import { delimiterEnd, objectEnd, type Scan } from './scan.ts';

/** A document that has not been parsed yet. */
export interface DocumentSource {
  kind: 'json' | 'yaml';
  line: number;
  bytes: Uint8Array;
  /** Why the document did not parse as JSON. If it doesn't parse as YAML either, this fault is the one to report. */
  asJson?: Fault | undefined;
}

export type Document = DocumentSource | Fault | { kind: 'encoding'; line: number; reason: string; isUtf16?: true };

type CheckJson = (source: DocumentSource) => Promise<Fault | undefined>;

/** How far the server looks for the `{` that makes a file JSON. */
const SNIFFED_BYTES = 4096;
const OPEN = '{'.charCodeAt(0);

/**
 * Splits a file into documents as the catalog server does, with one document in memory at a time. Stops at a fault that
 * makes the rest unreadable.
 */
export async function* documentsOf(content: AsyncIterable<Buffer>, check: CheckJson): AsyncGenerator<Document> {
  const reader = new ByteReader(content);
  const mark = getBOMEncoding(await reader.peek(3));
  if (mark === 'utf-8') await reader.take(3);
  if (mark === null || mark === 'utf-8') return yield* split(reader, mark !== null, check);

  const reason = 'the file is UTF-16, so the catalog server reads its first object at most. Save it as UTF-8';
  yield { kind: 'encoding', line: 1, reason, isUtf16: true };
  try {
    yield* split(new ByteReader(asUtf8(reader.rest())), false, check);
  } catch (error) {
    // Report the fault instead of throwing it, because an .indexignore may still exclude the file.
    if (!isUndecodable(error)) throw error;
    yield { kind: 'not-text', line: 1 };
  }
}

async function* asUtf8(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  for await (const text of decodeChunks(chunks, { fatal: true })) yield Buffer.from(text);
}

async function* split(reader: ByteReader, marked: boolean, check: CheckJson): AsyncGenerator<Document> {
  const cursor = new Cursor(reader);
  let asJson: Fault | undefined;
  if ((await reader.peek(SNIFFED_BYTES)).toString().trimStart().startsWith('{')) {
    for (let count = 0; ; count++) {
      // Until two JSON objects have been read, the file may still turn out to be YAML.
      const document = await cursor.json(count < 2 ? check : undefined);
      if (!document) return;
      if (document.kind === 'unparsable' && count < 2) {
        asJson = document;
        break;
      }
      if (marked && count === 1) {
        const reason =
          'after a byte order mark, the catalog server reads only the first JSON object. Save the file as UTF-8 without that mark';
        yield { kind: 'encoding', line: 1, reason };
      }
      yield document;
      if (!('bytes' in document)) return;
    }
  }
  for (let document = await cursor.yaml(); document; document = await cursor.yaml()) {
    if (!('bytes' in document)) return yield document.kind === 'unparsable' ? (asJson ?? document) : document;
    yield { ...document, asJson };
    asJson = undefined;
  }
}

/** Takes one JSON or YAML document at a time from a stream, and counts lines. */
class Cursor {
  readonly #reader: ByteReader;
  #line = 1;

  constructor(reader: ByteReader) {
    this.#reader = reader;
  }

  /**
   * Takes the next JSON object, or returns null at the end. Text that is not JSON stays in the stream, to be tried as
   * YAML.
   */
  async json(check?: CheckJson): Promise<DocumentSource | Fault | null> {
    do {
      const start = this.#reader.held.findIndex((byte) => byte !== 32 && byte !== 10 && byte !== 13 && byte !== 9);
      await this.#take(start < 0 ? this.#reader.held.length : start);
    } while (this.#reader.held.length === 0 && (await this.#reader.more()));
    if (this.#reader.held.length === 0) return null;
    const line = this.#line;
    if (this.#reader.held[0] !== OPEN) return { kind: 'unparsable', line, reason: 'expected the { of a JSON object' };

    const end = await this.#find(objectEnd());
    if (end === null) return { kind: 'too-large', line, reason: TOO_MANY_BYTES };
    const source: DocumentSource = { kind: 'json', line, bytes: this.#reader.held.subarray(0, end) };
    const fault = await check?.(source);
    if (!fault) await this.#take(end);
    return fault ?? source;
  }

  async yaml(): Promise<DocumentSource | Fault | null> {
    if ((await this.#reader.peek(1)).length === 0) return null;
    const line = this.#line;
    const badSeparator = await this.#badSeparator(await this.#reader.peek(3));
    if (badSeparator) return badSeparator;
    const end = await this.#find(delimiterEnd('\n---', 1));
    if (end === null) return { kind: 'too-large', line, reason: TOO_MANY_BYTES };
    const bytes = await this.#take(end);
    const next = await this.#reader.peek(3);
    // Skip the `---` line. A malformed separator stays in the stream, so that the next call reports it.
    if (next.length > 0 && !(await this.#badSeparator(next))) await this.#take((await this.#restOfLine()).length);
    return { kind: 'yaml', line, bytes };
  }

  async #badSeparator(start: Buffer): Promise<Fault | null> {
    if (start.toString() !== '---' || /^---\s*(#|$)/.test((await this.#restOfLine()).toString())) return null;
    return { kind: 'unparsable', line: this.#line, reason: 'only a comment may follow --- on its line' };
  }

  async #restOfLine(): Promise<Buffer> {
    return this.#reader.peek((await this.#find(delimiterEnd('\n', 1))) ?? CATALOG_LIMITS.objectBytes);
  }

  /**
   * Reads until `scan` finds an end, or the file ends. Returns null if that takes more bytes than one object may have.
   */
  async #find(scan: Scan): Promise<number | null> {
    for (;;) {
      const { held } = this.#reader;
      const end = scan(held);
      if ((end ?? held.length) > CATALOG_LIMITS.objectBytes) return null;
      if (end !== null) return end;
      if (!(await this.#reader.more())) return held.length;
    }
  }

  async #take(count: number): Promise<Buffer> {
    const bytes = await this.#reader.take(count);
    for (let at = bytes.indexOf(10); at >= 0; at = bytes.indexOf(10, at + 1)) this.#line++;
    return bytes;
  }
}

import pLimit, { type LimitFunction } from 'p-limit';
import { PollerError } from '../../../base/errors.ts';
import { MIB } from '../layers/limits.ts';
import { onThread, threadCount } from '../threads/pool.ts';
import type { ParseResult } from './batch.ts';
import { type Document, type DocumentSource, documentsOf } from './documents.ts';
import type { CatalogFile, DecodeFault } from './fbc.ts';
import { type Fault, faultOfJson } from './json.ts';
import { type Budget, CATALOG_LIMITS } from './limits.ts';
import type { ObjectContent } from './objects.ts';
import { SharedParses } from './shared-parses.ts';

const NOT_TEXT = 'the document that starts here is not UTF-8 text. Save it as UTF-8, or list the file in .indexignore';
const SUBJECT = 'one object of the catalog';

const BATCH_BYTES = MIB / 2;
const BATCH_DOCUMENTS = 500;
/** A batch over this size contains a large object, so it is parsed as a large task. Large tasks run one at a time. */
const LARGE_BYTES = 8 * MIB;
/** JSON up to this size is checked on the main thread, which is quicker than sending it to a worker. */
const GLANCE_BYTES = 16 * 1024;

/**
 * A read leaves one thread unused until it has parsed this many bytes. Each thread compiles the parser anew, which
 * takes as much CPU as parsing 15 MB, and runs on another core. A small catalog thus avoids that cost for one thread.
 */
const SMALL_CATALOG_BYTES = 16 * MIB;

interface Progress {
  file: CatalogFile;
  problems: number;
  /**
   * True once a fault has ended the file. Later documents may already be on a thread, and their results are dropped.
   */
  ended: boolean;
}

interface Sent {
  /** The file and line of each document. The documents themselves are not kept, so that their bytes can be freed. */
  slots: { progress: Progress; line: number; known: Exclude<Document, DocumentSource> | undefined }[];
  bytes: number;
  result: Promise<ParseResult[]>;
}

const shared = new SharedParses();
let allThreadsButOne: LimitFunction | undefined;

/**
 * Parses every file that `addFiles` passes to `add`. The results of `add` are complete only once this function has
 * resolved.
 */
export function parseFiles<T>(
  budget: Budget,
  signal: AbortSignal | undefined,
  addFiles: (add: FileParser['add']) => Promise<T>,
): Promise<T> {
  return shared.during(async () => {
    const parser = new FileParser(budget, signal);
    const added = await addFiles((content) => parser.add(content));
    await parser.finish();
    return added;
  });
}

/** Splits the files of one catalog into batches of documents, which the worker threads parse in parallel. */
class FileParser {
  readonly #budget: Budget;
  readonly #signal: AbortSignal | undefined;
  readonly #sent: Sent[] = [];
  #slots: Sent['slots'] = [];
  #sources: DocumentSource[] = [];
  #bytes = 0;
  #documents = 0;
  #aliasBytes = 0;
  #parsedBytes = 0;

  constructor(budget: Budget, signal?: AbortSignal) {
    this.#budget = budget;
    this.#signal = signal;
  }

  /** Queues one file for parsing. Reading pauses while the threads are behind, which bounds memory. */
  async add(content: AsyncIterable<Buffer>): Promise<CatalogFile> {
    const progress: Progress = { file: { objects: [] }, problems: 0, ended: false };
    for await (const document of documentsOf(content, (source) => this.#check(source))) {
      if (progress.ended) break;
      if (++this.#documents > CATALOG_LIMITS.objects) {
        const message = `The catalog has over ${CATALOG_LIMITS.objects} objects. Split it into smaller catalogs.`;
        throw new PollerError('limit-exceeded', message);
      }
      this.#slots.push({ progress, line: document.line, known: 'bytes' in document ? undefined : document });
      if ('bytes' in document) {
        this.#sources.push(document);
        this.#bytes += document.bytes.length;
      }
      if (this.#bytes < BATCH_BYTES && this.#slots.length < BATCH_DOCUMENTS) continue;
      this.#send();
      while (this.#isAhead()) await this.#receive();
    }
    return progress.file;
  }

  async finish(): Promise<void> {
    if (this.#slots.length > 0) this.#send();
    while (this.#sent.length > 0) await this.#receive();
  }

  /**
   * Whether enough batches are in flight. Results are taken in order, so we allow more batches than threads. Otherwise
   * one slow batch would leave the other threads idle.
   */
  #isAhead(): boolean {
    const bytes = this.#sent.reduce((sum, sent) => sum + sent.bytes, 0);
    return this.#sent.length > 2 * threadCount() || bytes > 2 * LARGE_BYTES;
  }

  async #check({ bytes, line }: DocumentSource): Promise<Fault | undefined> {
    if (bytes.length <= GLANCE_BYTES) return faultOfJson({ bytes, line });
    const copy = new Uint8Array(bytes);
    return onThread('faultOfJson', { bytes: copy, line }, this.#optionsFor(copy));
  }

  #optionsFor(bytes: Uint8Array<ArrayBuffer>) {
    return { subject: SUBJECT, signal: this.#signal, transfer: bytes.buffer, large: bytes.length > LARGE_BYTES };
  }

  #parse(sources: DocumentSource[]): Promise<ParseResult[]> {
    if (sources.length === 0) return Promise.resolve([]);
    const bytes = new Uint8Array(sources.reduce((sum, source) => sum + source.bytes.length, 0));
    let at = 0;
    const documents = sources.map(({ bytes: own, ...rest }) => {
      bytes.set(own, at);
      at += own.length;
      return { ...rest, length: own.length };
    });
    const options = this.#optionsFor(bytes);
    const parse = (): Promise<ParseResult[]> => onThread('readBatch', { bytes, documents }, options);
    this.#parsedBytes += bytes.length;
    if (options.large || this.#parsedBytes > SMALL_CATALOG_BYTES) return parse();
    allThreadsButOne ??= pLimit(Math.max(1, threadCount() - 1));
    return allThreadsButOne(parse);
  }

  #send(): void {
    const result = shared.parse(this.#sources, (sources) => this.#parse(sources));
    // Avoid an unhandled rejection. `#receive` throws the failure later, unless the read has already failed.
    result.catch(() => {});
    this.#sent.push({ slots: this.#slots, bytes: this.#bytes, result });
    [this.#slots, this.#sources, this.#bytes] = [[], [], 0];
  }

  async #receive(): Promise<void> {
    const { slots, result } = this.#sent.shift() as Sent;
    const results = await result;
    let next = 0;
    for (const { progress, line, known } of slots) {
      const { found, aliasBytes } = known ? { found: known, aliasBytes: 0 } : (results[next++] as ParseResult);
      this.#aliasBytes += aliasBytes;
      if (this.#aliasBytes > CATALOG_LIMITS.aliasBytes) {
        const message = `The catalog's YAML aliases expand to over ${CATALOG_LIMITS.aliasBytes / MIB} MiB in all. Use fewer of them.`;
        throw new PollerError('limit-exceeded', message);
      }
      if (progress.ended) continue;
      if (typeof found === 'string') {
        this.#keep(progress, line, JSON.parse(found), found.length);
        continue;
      }
      progress.ended = found.kind !== 'encoding';
      noteFault(progress.file, found.line, decodeFaultOf(found));
      if (found.kind === 'too-large') Object.assign(progress.file, { objects: [], tooLarge: found });
      else {
        const [code, message] = problemOf(found);
        this.#keep(progress, found.line, { problems: [{ code, package: '', message }] }, message.length);
      }
    }
  }

  #keep(progress: Progress, line: number, { undecodable, ...content }: ObjectContent, bytes: number): void {
    if (undecodable) noteFault(progress.file, line, { kind: 'broken', reason: undecodable });
    content.problems?.splice(CATALOG_LIMITS.problemsPerFile - progress.problems);
    progress.problems += content.problems?.length ?? 0;
    if (Object.values(content).every((list) => list.length === 0)) return;
    this.#budget.spend(bytes);
    progress.file.objects.push({ line, content });
  }
}

/**
 * Records only a file's first decode fault. After an `unknown` fault, catalogd may read the rest of the file
 * differently from this parser.
 */
function noteFault(file: CatalogFile, line: number, fault: DecodeFault | undefined): void {
  if (fault) file.decodeFault ??= { ...fault, line };
}

function decodeFaultOf(found: Exclude<Document, DocumentSource>): DecodeFault | undefined {
  if (found.kind === 'too-large') return { kind: 'unknown', reason: `one object ${found.reason}, so it was not read` };
  const [, reason] = problemOf(found);
  if (found.kind === 'encoding') return found.isUtf16 && { kind: 'unknown', reason };
  // Go accepts JSON strings that are not UTF-8, but this parser stops there and leaves the rest of the file unread.
  return { kind: found.kind === 'not-text' && found.isJson ? 'unknown' : 'broken', reason };
}

function problemOf(found: Exclude<Document, DocumentSource>): [code: string, message: string] {
  if (found.kind === 'not-text') return ['unparsable-file', NOT_TEXT];
  if (found.kind === 'encoding') return ['wrong-encoding', found.reason];
  return ['unparsable-file', `${found.reason}. Correct the file, or list it in .indexignore`];
}

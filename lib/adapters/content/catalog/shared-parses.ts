import { digestOf } from '../../../domain/image/digest.ts';
import type { ParseResult } from './batch.ts';
import type { DocumentSource } from './documents.ts';
import { CATALOG_LIMITS } from './limits.ts';

type Parse = (sources: DocumentSource[]) => Promise<ParseResult[]>;

/** Lets concurrent reads parse a document that they share only once. The two sides of a diff are mostly the same. */
export class SharedParses {
  /**
   * Results by the document's digest. A result is undefined if parsing failed, and each read then parses the document
   * itself.
   */
  readonly #known = new Map<string, Promise<ParseResult | undefined>>();
  #bytes = 0;
  #reads = 0;

  /** Runs one read. The shared results are dropped when the last read ends. */
  async during<T>(read: () => Promise<T>): Promise<T> {
    this.#reads++;
    try {
      return await read();
    } finally {
      if (--this.#reads === 0) this.#forget();
    }
  }

  /**
   * Returns the same results as `parse`, but calls it only for the documents that no other read has sent to a thread.
   */
  parse(sources: DocumentSource[], parse: Parse): Promise<ParseResult[]> {
    if (this.#bytes > CATALOG_LIMITS.keptBytes) this.#forget();
    if (this.#reads < 2 && this.#known.size === 0) return parse(sources);
    const keyed = sources.map((source) => {
      const key = `${source.kind} ${digestOf(source.bytes)}`;
      return { source, key, known: this.#known.get(key) };
    });
    const unknown = keyed.filter(({ known }) => !known);
    const own = parse(unknown.map(({ source }) => source));
    for (const [index, { key }] of unknown.entries()) this.#remember(key, own, index);
    return merge(
      own,
      keyed.map(({ source, known }) => known && { source, known }),
      parse,
    );
  }

  #remember(key: string, results: Promise<ParseResult[]>, index: number): void {
    const usable = (result: ParseResult | undefined): ParseResult | undefined => {
      this.#bytes += key.length + (typeof result?.found === 'string' ? result.found.length : 0);
      return typeof result?.found === 'string' ? result : undefined;
    };
    this.#known.set(
      key,
      results.then((all) => all[index]).then(usable, () => usable(undefined)),
    );
  }

  #forget(): void {
    this.#known.clear();
    this.#bytes = 0;
  }
}

async function merge(
  own: Promise<ParseResult[]>,
  borrowed: ({ source: DocumentSource; known: Promise<ParseResult | undefined> } | undefined)[],
  parse: Parse,
): Promise<ParseResult[]> {
  const [parsed, lent] = await Promise.all([own, Promise.all(borrowed.map((item) => item?.known))]);
  const left = [...parsed];
  const again = await parse(borrowed.flatMap((item, index) => (item && !lent[index] ? [item.source] : [])));
  return borrowed.map((item, index) => (item ? (lent[index] ?? again.shift()) : left.shift()) as ParseResult);
}

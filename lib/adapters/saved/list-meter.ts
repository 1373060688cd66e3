import type { LoadOptions } from 'js-yaml';
import { PollerError } from '../../base/errors.ts';
import { CATALOG_LIMITS, SAVED_LIMITS, TOO_MANY_BYTES, TOO_MANY_VALUES } from '../content/catalog/limits.ts';
import { TooManyValues, YamlMeter } from '../content/catalog/yaml-meter.ts';

const [QUOTE, COMMA, COLON, OPEN_LIST, BACKSLASH, CLOSE_LIST, OPEN, CLOSE] = Buffer.from('",:[\\]{}');

/**
 * Enforces the limits on one file before its values are built. A List is a single document, so the limits for an object
 * apply to each of its items. A value is "inner" if it lies below a key other than `items`, and every mapping that is
 * not inner is an object.
 */
export class ListMeter {
  readonly #file: string;
  #objects = 0;
  #values = 0;
  /** Where the last object ended. */
  #end = 0;

  constructor(file: string) {
    this.#file = file;
  }

  /** Checks JSON text against the limits. Call this before JSON.parse, which nothing stops once it runs. */
  checkJson(text: string): void {
    let [values, depth, inner] = [0, 0, 0];
    let [lastString, isField] = [0, false];
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === QUOTE) {
        lastString = at;
        at = closingQuote(text, at);
      } else if (code === COMMA || code === COLON) {
        values++;
        isField = code === COLON && !text.startsWith('"items"', lastString);
      } else if (code === OPEN || code === OPEN_LIST) {
        if (code === OPEN_LIST) values++;
        if (inner > 0 || isField) inner++;
        if (++depth > CATALOG_LIMITS.objectDepth)
          throw this.#tooLarge(`is nested over ${CATALOG_LIMITS.objectDepth} levels deep`);
      } else if (code === CLOSE || code === CLOSE_LIST) {
        depth = Math.max(0, depth - 1);
        if (inner > 0) inner--;
        else if (code === CLOSE) {
          this.#endObject(values, at);
          values = 0;
        }
      }
      if (values > CATALOG_LIMITS.objectValues) throw this.#tooLarge(TOO_MANY_VALUES);
    }
  }

  /** Returns a parser listener that enforces the limits, or undefined if the text is too short to exceed them. */
  yamlListener(text: string): LoadOptions['listener'] {
    const meter = new YamlMeter();
    const count = this.#explaining(() => meter.listenerFor(text));
    if (!count) return undefined;
    let [inner, isField] = [0, false];
    let lastObject: unknown;
    return (event, state) => {
      this.#explaining(() => count.call(state, event, state));
      if (event === 'open') {
        if (inner > 0 || isField) inner++;
        isField = false;
        return;
      }
      const { result, kind, position } = state;
      isField = result !== 'items' && (typeof result !== 'object' || result === null);
      if (inner > 0) inner--;
      // The YAML parser sends two `close` events for a mapping that is written in braces. Count that object only once.
      else if (kind === 'mapping' && result !== lastObject) {
        lastObject = result;
        this.#endObject(meter.endObject(), position);
      }
    };
  }

  #explaining<T>(count: () => T): T {
    try {
      return count();
    } catch (error) {
      throw error instanceof TooManyValues ? this.#tooLarge(TOO_MANY_VALUES) : error;
    }
  }

  #endObject(values: number, end: number): void {
    if (end - this.#end > CATALOG_LIMITS.objectBytes) throw this.#tooLarge(TOO_MANY_BYTES);
    this.#end = end;
    this.#values += values;
    if (this.#values > SAVED_LIMITS.fileValues) throw this.#tooMany(`${SAVED_LIMITS.fileValues} keys and values`);
    if (++this.#objects > CATALOG_LIMITS.objects) throw this.#tooMany(`${CATALOG_LIMITS.objects} objects`);
  }

  #tooLarge(reason: string): PollerError {
    const message = `${this.#file}: object number ${this.#objects + 1} ${reason}, which is the limit for one object. Remove that object, or save it again with \`kubectl get -o yaml\`.`;
    return new PollerError('limit-exceeded', message);
  }

  #tooMany(limit: string): PollerError {
    const message = `${this.#file} holds over ${limit}, which is the limit for one file. Save one namespace at a time.`;
    return new PollerError('limit-exceeded', message);
  }
}

/** Returns the offset of the quote that closes a JSON string, or the length of the text if there is none. */
function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(at - 1 - backslashes) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}

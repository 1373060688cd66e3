import { type LoadOptions, YAMLException } from 'js-yaml';
import { CATALOG_LIMITS, TOO_MANY_VALUES } from './limits.ts';

/** The bytes that each value is charged, in addition to the length of its text. */
const VALUE_BYTES = 32;

export class TooManyValues extends YAMLException {}

/** Watches one document as it is parsed, and stops it before it costs more than its size suggests. */
export class YamlMeter {
  /** The size that the document's aliases expand to. */
  aliasBytes = 0;
  #values = 0;
  #closed = false;
  #last: unknown;
  /** Anchored lists and mappings that have been read to their end. */
  #whole: Set<unknown> | undefined;

  /**
   * Returns the parser listener that does the counting. No listener is needed if the text is too short to hold too many
   * values, and has no anchor. The `&` in a URL's query is not an anchor.
   */
  listenerFor(text: string): LoadOptions['listener'] {
    if (2 * text.length <= CATALOG_LIMITS.objectValues) return /\B&\S/.test(text) ? this.#listener : undefined;
    // The parser sends no event for an empty list item, so count those here.
    for (const _ of text.matchAll(/^ *-[ \t]*(#|$)/gm)) this.#count();
    return this.#listener;
  }

  /**
   * Marks the end of one object in a document that holds many. Returns the values counted so far, and restarts the
   * count.
   */
  endObject(): number {
    const values = this.#values;
    this.#values = 0;
    return values;
  }

  #count(): void {
    if (++this.#values > CATALOG_LIMITS.objectValues) throw new TooManyValues(TOO_MANY_VALUES);
  }

  readonly #listener: LoadOptions['listener'] = (event, state) => {
    const { result } = state;
    // The parser reads a value as a possible key first, and then closes it a second time.
    const again = this.#closed && result === this.#last;
    this.#closed = event === 'close';
    if (!this.#closed) return;
    this.#last = result;
    if (!again) this.#count();
    if (result === null) return;
    if (state.kind !== null) {
      if (typeof result !== 'object' || (state as { anchor?: string | null }).anchor === null) return;
      this.#whole ??= new Set();
      this.#whole.add(result);
    } else if (!again) {
      // Only an alias has a value but no kind.
      if (typeof result === 'object' && !this.#whole?.has(result)) throw new YAMLException('an alias holds itself');
      this.#expand(result, 0);
    }
  };

  #expand(value: unknown, depth: number): void {
    this.aliasBytes += VALUE_BYTES + (typeof value === 'string' ? value.length : 0);
    if (this.aliasBytes > CATALOG_LIMITS.objectBytes || depth > CATALOG_LIMITS.objectDepth) {
      throw new YAMLException('its aliases expand too far');
    }
    if (Array.isArray(value)) for (const item of value) this.#expand(item, depth + 1);
    else if (typeof value === 'object' && value !== null) {
      for (const [key, item] of Object.entries(value)) {
        this.aliasBytes += key.length;
        this.#expand(item, depth + 1);
      }
    }
  }
}

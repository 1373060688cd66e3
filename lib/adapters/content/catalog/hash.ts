import { digestOf } from '../../../domain/image/digest.ts';
import { CATALOG_LIMITS } from './limits.ts';

/** The catalog server treats these lists as sets, so their order doesn't affect the hash. */
const UNORDERED = new Set(['properties', 'relatedimages']);
/** A longer text is replaced by its digest at once, so that no copy of a whole large object is made. */
const SHORT = 1024;

/**
 * Hashes a catalog object, ignoring the order of keys and the formatting. Returns null if the object is nested too
 * deeply.
 */
export function hashOf(object: object): string | null {
  try {
    const fields = Object.entries(object).map(([key, value]) => {
      const name = key.toLowerCase();
      const items = UNORDERED.has(name) && Array.isArray(value) && value.map((item) => shortened(item, 2)).sort();
      return `${JSON.stringify(name)}:${items ? `[${items}]` : shortened(value, 1)}`;
    });
    return digestOf(`${fields.sort()}`);
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}

function shortened(value: unknown, depth: number): string {
  const text = JSON.stringify(withKeysSorted(value, depth));
  return text.length > SHORT ? digestOf(text) : text;
}

/**
 * Returns the value with all keys sorted. Only the parts that are out of order are copied, and rendered catalogs have
 * few.
 */
function withKeysSorted(value: unknown, depth: number): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (depth > CATALOG_LIMITS.objectDepth) throw new RangeError();
  if (Array.isArray(value)) {
    let copy: unknown[] | undefined;
    for (let index = 0; index < value.length; index++) {
      const item = withKeysSorted(value[index], depth + 1);
      if (item === value[index]) continue;
      copy ??= [...value];
      copy[index] = item;
    }
    return copy ?? value;
  }
  const record = value as Record<string, unknown>;
  let changed: Map<string, unknown> | undefined;
  let inOrder = true;
  let last = '';
  for (const key in record) {
    const item = record[key];
    inOrder &&= last <= key;
    last = key;
    const sorted = withKeysSorted(item, depth + 1);
    if (sorted === item) continue;
    changed ??= new Map();
    changed.set(key, sorted);
  }
  if (inOrder && !changed) return value;
  const keys = Object.keys(record).sort();
  return Object.fromEntries(keys.map((key) => [key, changed?.get(key) ?? record[key]]));
}

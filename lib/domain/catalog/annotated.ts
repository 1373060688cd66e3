import * as z from 'zod';
import { readJson } from '../../base/json.ts';
import { list, text } from '../olm/lenient.ts';
import type { Property } from './traits.ts';

const bare = list(z.object({ type: text, value: z.unknown().optional() }));
const wrapped = z.object({ properties: bare }).transform(({ properties }) => properties);
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/**
 * The properties in an annotation, or undefined if it doesn't parse. An author's `olm.properties` is a bare list, and
 * OLM's own annotation has the list under a key.
 */
export function propertiesIn(annotation: string, key?: 'properties'): Property[] | undefined {
  const shape = key ? wrapped : bare;
  const properties = readJson(shape, annotation);
  if (!properties?.some(({ value }) => typeof value === 'number')) return properties;
  // JSON.parse loses the text of a number, such as 4.20, so parse again with each number in quotes.
  const asStrings = annotation.replace(STRING_OR_NUMBER, (token) => (token.startsWith('"') ? token : `"${token}"`));
  const texts = readJson(shape, asStrings) ?? [];
  return properties.map((one, index) =>
    typeof one.value === 'number' ? { ...one, written: `${texts[index]?.value}` } : one,
  );
}

import { randomUUID } from 'node:crypto';
import { dump } from 'js-yaml';
import type { Clock } from '../../base/clock.ts';
import { visible } from '../../base/text.ts';

/** The process as a command sees it. */
export interface Terminal {
  /** Results. */
  out(text: string): void;
  /** Progress, warnings and logs. */
  err(text: string): void;
  env: NodeJS.ProcessEnv;
  /** The demo's, which skips hours. `sync`, `status`, `operators` and `history` go by it. */
  clock?: Clock;
}

export type Format = 'table' | 'json' | 'yaml';

export function render(format: Format, value: object, forPeople: () => string): string {
  if (format === 'json') return `${visible(JSON.stringify(value, null, 2))}\n`;
  return format === 'yaml' ? yamlText(value) : forPeople();
}

/** Format characters, such as a change of direction. js-yaml escapes every other kind that `visible` spells out. */
const FORMAT = /\p{Cf}/gu;

/** YAML in which nothing is hidden from the reader, and which parses to the same value. */
export function yamlText(value: object): string {
  // An escape counts only in double quotes, and js-yaml has no option to quote one string. A NUL in the string makes it do so.
  const mark = randomUUID();
  const hides = (text: string): boolean => text.search(FORMAT) >= 0;
  const marked = (text: string): string => (hides(text) ? `\0${mark}${text}` : text);
  const replacer = (_: string, item: unknown): unknown => {
    if (typeof item === 'string') return marked(item);
    if (typeof item !== 'object' || item === null || !Object.keys(item).some(hides)) return item;
    return Object.fromEntries(Object.entries(item).map(([key, inner]) => [marked(key), inner]));
  };
  return dump(value, { lineWidth: -1, noRefs: true, replacer }).replaceAll(`\\0${mark}`, '').replace(FORMAT, escaped);
}

/** Unlike JSON, YAML has no surrogate pairs. */
function escaped(character: string): string {
  const hex = (character.codePointAt(0) ?? 0).toString(16);
  return hex.length > 4 ? `\\U${hex.padStart(8, '0')}` : `\\u${hex.padStart(4, '0')}`;
}

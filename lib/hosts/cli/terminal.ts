import { randomUUID } from 'node:crypto';
import { dump } from 'js-yaml';
import type { Clock } from '../../base/clock.ts';
import { visible } from '../../base/text.ts';

/** The streams and the environment that a command may use. Tests and the demo pass their own. */
export interface Terminal {
  /** Writes results. */
  out(text: string): void;
  /** Writes progress, warnings and logs. */
  err(text: string): void;
  env: NodeJS.ProcessEnv;
  /** Replaces the system clock, so that the demo can skip hours. Not every command uses it. */
  clock?: Clock;
}

export type Format = 'table' | 'json' | 'yaml';

export function render(format: Format, value: object, forPeople: () => string): string {
  if (format === 'json') return `${visible(JSON.stringify(value, null, 2))}\n`;
  return format === 'yaml' ? yamlText(value) : forPeople();
}

/**
 * Matches Unicode's invisible format characters, such as a change of text direction. js-yaml leaves these as they are,
 * though it escapes every other character that `visible` spells out.
 */
const FORMAT = /\p{Cf}/gu;

/** Returns YAML that shows invisible characters as escapes, and that still parses to the same value. */
export function yamlText(value: object): string {
  // YAML reads escapes only inside double quotes, and js-yaml has no option to quote a single string. It does quote a
  // string that contains a NUL, so add a NUL and a unique mark, and remove both from the output.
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

/** Returns a character's YAML escape. YAML has no surrogate pairs, so a character above U+FFFF needs the long form. */
function escaped(character: string): string {
  const hex = (character.codePointAt(0) ?? 0).toString(16);
  return hex.length > 4 ? `\\U${hex.padStart(8, '0')}` : `\\u${hex.padStart(4, '0')}`;
}

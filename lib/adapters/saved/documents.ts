import * as z from 'zod';
import { hasCode } from '../../base/errors.ts';
import { readJson } from '../../base/json.ts';
import { type Lines, parseYamlDocuments } from '../../base/yaml.ts';
import { type AnyObject, READ_WHEN_DELETED, SCHEMAS } from '../../domain/diagnosis/objects.ts';
import type { Budget } from '../content/catalog/limits.ts';
import { ListMeter } from './list-meter.ts';
import { isUnrenderedTemplate, templateError } from './other-formats.ts';
import { type Holdings, unwrap } from './unwrap.ts';

const KINDS = [...Object.keys(SCHEMAS).filter((kind) => !READ_WHEN_DELETED.includes(kind)), 'OperatorPolicy'];
const MENTION = new RegExp(`kind["']?\\s*:\\s*["']?(${KINDS.join('|')})(List)?\\b`);
const DELETED = /deletionTimestamp["']?\s*:\s*["']?\d/;

/**
 * Whether the text may hold an object that we read. This is much quicker than parsing, which matters in a must-gather.
 * Text with a NUL byte may be UTF-16 that hides the kind, so it goes to the parser, which refuses it.
 */
export function mayHoldObjects(text: string): boolean {
  return MENTION.test(text) || DELETED.test(text) || text.includes('\0');
}

/** The objects that `doctor`'s rules know, from YAML or JSON documents. */
export function objectsIn(text: string, file: string): AnyObject[] {
  return holdingsOf(text, file).found.map(({ object }) => object);
}

export function holdingsOf(text: string, file: string, budget?: Budget): Holdings {
  try {
    return unwrap(documentsIn(text, file), { file, text, budget });
  } catch (error) {
    if (hasCode(error, 'limit-exceeded')) throw error;
    if (isUnrenderedTemplate(text)) throw templateError(text, file);
    // Parse again with line numbers, so that the error can name the line. Tracking lines is too slow for the first
    // attempt.
    const lines: Lines = new Map();
    return unwrap(documentsIn(text, file, lines), { file, text, lines });
  }
}

export function documentsIn(text: string, file: string, lines?: Lines): unknown[] {
  const yaml = (part: string, firstLine: number): unknown[] =>
    parseYamlDocuments(part, file, { lines, firstLine, meter: new ListMeter(file).yamlListener(part) });
  if (!/^\s*[{[]/.test(text) || /^---/m.test(text)) return yaml(text, 1);
  new ListMeter(file).checkJson(text);
  const whole = lines ? undefined : readJson(z.unknown(), text);
  if (whole !== undefined) return [whole];
  // JSON objects may come one after another, as jq prints them.
  let nextLine = 1;
  return text.split(/(?=\{)(?<=\}[ \t\r]*\n+)/).flatMap((piece) => {
    const firstLine = nextLine;
    for (let at = piece.indexOf('\n'); at >= 0; at = piece.indexOf('\n', at + 1)) nextLine++;
    const value = lines ? undefined : readJson(z.unknown(), piece);
    return value ?? yaml(piece, firstLine);
  });
}

import * as z from 'zod';
import { readJson } from '../../base/json.ts';
import { type Lines, parseYamlDocuments } from '../../base/yaml.ts';
import { type AnyObject, READ_WHEN_DELETED, SCHEMAS } from '../../domain/diagnosis/objects.ts';
import { isUnrenderedTemplate, templateError } from './other-formats.ts';
import { type Holdings, unwrap } from './unwrap.ts';

const KINDS = [...Object.keys(SCHEMAS).filter((kind) => !READ_WHEN_DELETED.includes(kind)), 'OperatorPolicy'];
const MENTION = new RegExp(`kind["']?\\s*:\\s*["']?(${KINDS.join('|')})(List)?\\b`);
const DELETED = /deletionTimestamp["']?\s*:\s*["']?\d/;

/** Much quicker than parsing, which matters in a must-gather. */
export function mayHoldObjects(text: string): boolean {
  return MENTION.test(text) || DELETED.test(text);
}

/** The objects that `doctor`'s rules know, from YAML or JSON documents. */
export function objectsIn(text: string, file: string): AnyObject[] {
  return holdingsOf(text, file).found.map(({ object }) => object);
}

export function holdingsOf(text: string, file: string): Holdings {
  const read = (lines?: Lines): Holdings => unwrap(documentsIn(text, file, lines), { file, text, lines });
  try {
    return read();
  } catch {
    if (isUnrenderedTemplate(text)) throw templateError(text, file);
    // Keeping track of lines is slow, so it is done only to name that of a fault.
    return read(new Map());
  }
}

function documentsIn(text: string, file: string, lines: Lines | undefined): unknown[] {
  if (!/^\s*[{[]/.test(text) || /^---/m.test(text)) return parseYamlDocuments(text, file, lines);
  const whole = lines ? undefined : readJson(z.unknown(), text);
  if (whole !== undefined) return [whole];
  // JSON objects may come one after another, as jq prints them.
  let passed = 0;
  return text.split(/(?=\{)(?<=\}[ \t\r]*\n+)/).flatMap((piece) => {
    const before = passed;
    passed += piece.split('\n').length - 1;
    const value = lines ? undefined : readJson(z.unknown(), piece);
    return value ?? parseYamlDocuments('\n'.repeat(before) + piece, file, lines);
  });
}

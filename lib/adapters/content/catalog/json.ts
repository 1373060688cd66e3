import { textOf } from '../../../base/decode.ts';
import { CATALOG_LIMITS, TOO_MANY_VALUES } from './limits.ts';
import { valuesIn } from './scan.ts';

/** Why a file can't be read past this line. */
export type Fault =
  | { kind: 'unparsable' | 'too-large'; line: number; reason: string }
  | { kind: 'not-text'; line: number; isJson?: true };

export type Parsed = { kind: 'value'; value: unknown } | Fault;

/** Parses one JSON object, which starts at `line` of its file. */
export function parseJson(bytes: Uint8Array, line: number): Parsed {
  // Count the values first, because nothing stops JSON.parse once it runs, not even the heap's limit.
  if (bytes.length > CATALOG_LIMITS.objectValues && valuesIn(bytes) > CATALOG_LIMITS.objectValues) {
    return { kind: 'too-large', line, reason: TOO_MANY_VALUES };
  }
  const text = textOf(bytes);
  if (text === undefined) return { kind: 'not-text', line, isJson: true };
  try {
    return { kind: 'value', value: JSON.parse(text) };
  } catch {
    return { kind: 'unparsable', line: line + linesIn(text.slice(0, faultIn(text))), reason: 'invalid JSON' };
  }
}

export function faultOfJson({ bytes, line }: { bytes: Uint8Array; line: number }): Fault | undefined {
  const parsed = parseJson(bytes, line);
  return parsed.kind === 'value' ? undefined : parsed;
}

const linesIn = (text: string): number => text.length - text.replaceAll('\n', '').length;

/**
 * Finds the offset of a syntax error. Not every parser error states a position, so this searches for the longest prefix
 * of the text whose only fault is that it ends early.
 */
function faultIn(text: string): number {
  let [good, bad] = [0, text.trimEnd().length + 1];
  while (bad - good > 1) {
    const middle = (good + bad) >> 1;
    if (isUnfinished(text.slice(0, middle))) good = middle;
    else bad = middle;
  }
  return good;
}

function isUnfinished(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch (error) {
    const { message } = error as SyntaxError;
    return message.startsWith('Unexpected end') || Number(/at position (\d+)/.exec(message)?.[1]) >= text.length;
  }
}

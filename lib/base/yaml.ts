import { CORE_SCHEMA, type LoadOptions, loadAll, Type, YAMLException } from 'js-yaml';
import { PollerError } from './errors.ts';
import { oneLine } from './text.ts';

// Times stay text, as they are in JSON; anchors and merge keys work.
const merge = new Type('tag:yaml.org,2002:merge', { kind: 'scalar', resolve: (text) => text === '<<' });
const SCHEMA = CORE_SCHEMA.extend({ implicit: [merge] });

/** The line of each mapping and list that was read. */
export type Lines = Map<unknown, number>;

type Listener = LoadOptions['listener'];

export interface YamlOptions {
  lines?: Lines | undefined;
  /** The line of the file at which the text starts. */
  firstLine?: number;
  /** Sees each value as it is parsed, and may stop the parser by throwing. */
  meter?: Listener;
}

function recordIn(lines: Lines, firstLine: number, meter: Listener): Listener {
  const opened: number[] = [];
  return (event, state) => {
    meter?.call(state, event, state);
    const { line, result } = state;
    if (event === 'open') opened.push(line + firstLine);
    else {
      const start = opened.pop() ?? firstLine;
      if (typeof result === 'object' && !lines.has(result)) lines.set(result, start);
    }
  };
}

/** Reads YAML or JSON documents. The error gives the line but never quotes it, since it may hold a secret. */
export function parseYamlDocuments(text: string, file: string, options: YamlOptions = {}): unknown[] {
  const { lines, firstLine = 1, meter } = options;
  try {
    const listener = lines ? recordIn(lines, firstLine, meter) : meter;
    return loadAll(text, undefined, { schema: SCHEMA, listener }).filter((document) => document != null);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const line = error.mark ? `, line ${error.mark.line + firstLine}` : '';
    const reason = oneLine(error.reason.replace(/\s*["!].*/s, ''), 120);
    const advice = reason.startsWith('null byte')
      ? 'If the file is UTF-16, save it as UTF-8'
      : 'Correct the YAML or JSON there';
    throw new PollerError('invalid-file', `${file}${line}: ${reason}. ${advice}.`);
  }
}

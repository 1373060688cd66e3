import { YAMLException } from 'js-yaml';
import { textOf } from '../../../base/decode.ts';
import { oneLine } from '../../../base/text.ts';
import type { DocumentSource } from './documents.ts';
import { type Fault, type Parsed, parseJson } from './json.ts';
import { CATALOG_LIMITS } from './limits.ts';
import { readObject } from './objects.ts';
import { parseYaml } from './yaml.ts';
import { TooManyValues, YamlMeter } from './yaml-meter.ts';

/** Documents from one or more files, to send to a worker thread. Their bytes are joined in one buffer. */
export interface Batch {
  bytes: Uint8Array;
  documents: (Omit<DocumentSource, 'bytes'> & { length: number })[];
}

export interface ParseResult {
  /** An `ObjectContent` as JSON, which is quicker to send than objects are. */
  found: string | Fault;
  aliasBytes: number;
}

/** Parses each document of a batch. Stops early once the batch's YAML aliases exceed the limit for a whole catalog. */
export function readBatch({ bytes, documents }: Batch): ParseResult[] {
  const results: ParseResult[] = [];
  let allAliasBytes = 0;
  let at = 0;
  for (const { kind, line, length, asJson } of documents) {
    const source = bytes.subarray(at, at + length);
    at += length;
    const meter = new YamlMeter();
    const parsed = kind === 'json' ? parseJson(source, line) : parseDocument(source, line, meter);
    const { aliasBytes } = meter;
    if (parsed.kind === 'value') {
      const content = readObject(parsed.value);
      content.problems?.splice(CATALOG_LIMITS.problemsPerFile);
      results.push({ found: JSON.stringify(content), aliasBytes });
    } else results.push({ found: parsed.kind === 'unparsable' ? (asJson ?? parsed) : parsed, aliasBytes });
    allAliasBytes += aliasBytes;
    if (allAliasBytes > CATALOG_LIMITS.aliasBytes) break;
  }
  return results;
}

function parseDocument(bytes: Uint8Array, line: number, meter: YamlMeter): Parsed {
  const text = textOf(bytes);
  if (text === undefined) return { kind: 'not-text', line };
  try {
    return { kind: 'value', value: parseYaml(text, meter) };
  } catch (error) {
    if (error instanceof TooManyValues) return { kind: 'too-large', line, reason: error.reason };
    if (!(error instanceof YAMLException)) throw error;
    return { kind: 'unparsable', line: line + (error.mark?.line ?? 0), reason: oneLine(error.reason, 120) };
  }
}

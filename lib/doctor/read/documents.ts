import * as z from 'zod';
import { PollerError } from '../../errors.ts';
import { readJson } from '../../text/json.ts';
import { parseYamlDocuments } from '../../text/yaml.ts';
import { type AnyObject, type Kind, SCHEMAS } from '../objects.ts';

/** Other projects have a Subscription or a Job too. */
const GROUPS = ['', 'apps', 'batch', 'events.k8s.io', 'operators.coreos.com'];
const LIST_DEPTH = 3;

const envelope = z.looseObject({
  apiVersion: z.string().optional(),
  kind: z.string().optional(),
  items: z.array(z.unknown()).nullish(),
});

const MENTION = new RegExp(`kind["']?\\s*:\\s*["']?(${Object.keys(SCHEMAS).join('|')})(List)?\\b`);

/** Much quicker than parsing, which matters in a must-gather. */
export function mayHoldObjects(text: string): boolean {
  return MENTION.test(text);
}

/** The objects that the rules know, from YAML or JSON documents and the Lists in them. */
export function objectsIn(text: string, file: string): AnyObject[] {
  return documentsIn(text, file).flatMap((document) => unwrap(document, file, undefined, 0));
}

function documentsIn(text: string, file: string): unknown[] {
  if (!/^\s*[{[]/.test(text) || /^---/m.test(text)) return parseYamlDocuments(text, file);
  const whole = readJson(z.unknown(), text);
  if (whole !== undefined) return [whole];
  // JSON objects one after another, as jq prints them.
  let lines = 0;
  return text.split(/(?<=\}[ \t\r]*\n+)(?=\{)/).flatMap((piece) => {
    const before = lines;
    lines += piece.split('\n').length - 1;
    return readJson(z.unknown(), piece) ?? parseYamlDocuments('\n'.repeat(before) + piece, file);
  });
}

function unwrap(document: unknown, file: string, impliedKind: string | undefined, depth: number): AnyObject[] {
  const value = envelope.safeParse(Array.isArray(document) ? { items: document } : document).data;
  const { apiVersion = '', kind = impliedKind, items } = value ?? {};
  if (!value || !GROUPS.includes(apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/'))))) return [];
  // The items of a typed list, such as a PodList, name no kind.
  if (items)
    return depth < LIST_DEPTH ? items.flatMap((item) => unwrap(item, file, kind?.replace(/List$/, ''), depth + 1)) : [];
  if (!kind || !Object.hasOwn(SCHEMAS, kind)) return [];

  const result = SCHEMAS[kind as Kind].safeParse({ ...value, kind });
  if (result.success) return [result.data];
  const name = z.object({ metadata: z.object({ name: z.string() }) }).safeParse(value).data?.metadata.name;
  const field = result.error.issues[0]?.path.join('.');
  throw new PollerError(
    'invalid-file',
    `${file}: ${name ? `the ${kind} ${name}` : `a ${kind}`} has a missing or malformed ${field}; check its indentation.`,
  );
}

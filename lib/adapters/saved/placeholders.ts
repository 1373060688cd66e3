import * as z from 'zod';
import { isRecord, readJson } from '../../base/json.ts';

export type Parameters = Map<string, string | undefined>;
type Fields = Record<string, unknown>;

/** The fields whose values may stay unknown, because a catalog can be linted without them. */
const DISPENSABLE = /^spec\.(image|address|source\.image\.ref)$/;
/** Nothing is judged by these fields, so their placeholders may stay as they are written. */
const UNJUDGED = /^spec\.(config|displayName|publisher|description|icon|secrets)\b/;
const JUDGED = /^(spec\b|metadata\.annotations\.(catalog-poller|operatorframework\.io)\/)/;
/** What YAML makes of an unquoted `{{ x }}`: a mapping whose key is a mapping. */
const UNQUOTED = '[object Object]';
const DEPTH = 40;

export interface Filled {
  object: Fields;
  /** The fields whose value is not known, with the kind of placeholder that each one holds. */
  blanks: { path: string; lacks: 'parameter' | 'template' }[];
  /** False if the object can't be judged without the values of `blanks`. */
  usable: boolean;
}

/** Gives a Template's parameters their values, as `oc process` does. `spend` bounds what aliases and values expand to. */
export function fill(manifest: Fields, parameters: Parameters | undefined, spend: (size: number) => void): Filled {
  const blanks: Filled['blanks'] = [];
  const blank = (path: string, lacks: 'parameter' | 'template', written: unknown): unknown => {
    if (!JUDGED.test(path) || UNJUDGED.test(path)) return written;
    blanks.push({ path, lacks });
    return undefined;
  };

  const inText = (text: string, path: string): unknown => {
    let lacking = false;
    const filled = text.replace(/\$\{\{(\w+)\}\}|\$\{(\w+)\}/g, (written, typed, plain) => {
      const value = parameters?.get(typed ?? plain);
      lacking ||= value === undefined && parameters?.has(typed ?? plain) === true;
      spend(value?.length ?? 0);
      return value ?? written;
    });
    if (lacking) return blank(path, 'parameter', filled);
    if (filled !== text && /^\$\{\{\w+\}\}$/.test(text)) return readJson(z.unknown(), filled) ?? filled;
    return filled.includes('{{') ? blank(path, 'template', filled) : filled;
  };

  const visit = (value: unknown, path: string, depth: number): unknown => {
    // An alias can make a value hold itself.
    spend(depth > DEPTH ? Number.POSITIVE_INFINITY : 1 + (typeof value === 'string' ? value.length : 0));
    if (typeof value === 'string') return inText(value, path);
    if (Array.isArray(value)) return value.map((item) => visit(item, path, depth + 1));
    if (!isRecord(value)) return value;
    if (UNQUOTED in value) {
      blanks.push({ path, lacks: 'template' });
      return undefined;
    }
    const entries = Object.entries(value).map(([key, child]) => [
      key,
      visit(child, path ? `${path}.${key}` : key, depth + 1),
    ]);
    return Object.fromEntries(entries.filter(([, child]) => child !== undefined));
  };

  const object = (visit(manifest, '', 0) ?? {}) as Fields;
  return { object, blanks, usable: blanks.every(({ path }) => DISPENSABLE.test(path)) };
}

import type * as z from 'zod';
import { textOf } from './decode.ts';

/**
 * Parses JSON, and returns undefined if the text is invalid or doesn't fit the schema. Parser errors are dropped,
 * because they quote their input, which may be secret.
 */
export function readJson<T>(schema: z.ZodType<T>, content: string | Buffer): T | undefined {
  // A secret or an annotation that was made from a file keeps its byte order mark.
  const text = typeof content === 'string' ? content.replace(/^\uFEFF/, '') : textOf(content);
  // Return early for empty text. Most annotations are absent, and an exception for each would be slow.
  if (!text) return undefined;
  try {
    return schema.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Drops the undefined fields, so that a value still equals itself after it has been stored as JSON. */
export function withoutUndefined<T extends object>(value: T): T {
  return Object.fromEntries(Object.entries(value).filter(([, field]) => field !== undefined)) as T;
}

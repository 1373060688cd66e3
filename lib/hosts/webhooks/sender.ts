import * as z from 'zod';
import type { Hint } from '../../domain/image/hint.ts';

/** The parts of a webhook request that are known before its body is read. */
export interface HookHead {
  sender: string;
  /** The request's headers, with their names in lower case. */
  headers: Record<string, string | undefined>;
  query: URLSearchParams;
}

export interface HookRequest extends HookHead {
  /** The bytes as they were sent, since signatures cover them. */
  body: Buffer;
}

/** A header that holds the hex HMAC of the body, keyed with the secret. */
export interface Signature {
  header: string;
  algorithm: 'sha1' | 'sha256';
  prefix?: string;
}

export interface Sender {
  /** Completes the sentence "Send …" in the error for a body that has the wrong shape. */
  expects: string;
  signature?: Signature;
  /** A header of the sender's own that may hold the plain secret. */
  secretHeader?: string;
  /** Takes the JSON text out of a body that may wrap it. */
  unwrap?: (text: string) => string;
  /** Parses the body into pushes, named as the sender names them. `cleanHints` validates the names later. */
  event: z.ZodType<Hint[]>;
}

/**
 * The schema of a field that only some events have. A value that is absent, null or of the wrong type becomes
 * undefined.
 */
export function maybe<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return schema.optional().catch(undefined);
}

export const maybeText = maybe(z.string());

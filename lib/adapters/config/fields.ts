import { X509Certificate } from 'node:crypto';
import { closest, distance } from 'fastest-levenshtein';
import * as z from 'zod';
import { messageOf } from '../../base/errors.ts';
import { quoted } from '../../base/text.ts';
import { parseDelay } from '../../base/time.ts';
import { NAMESPACE_NAME } from '../../domain/olm/labels.ts';

/** The schema of an object in the config file. An unknown key is probably a misspelling, so it is an error. */
export function section<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const known = Object.keys(shape);
  const unknownKey = (key: string): string => {
    const nearest = closest(key, known);
    const near = distance(key.toLowerCase(), nearest.toLowerCase()) <= Math.max(2, key.length / 3);
    return `unknown key ${quoted(key)}. ${near ? `Did you mean "${nearest}"?` : `The keys here are ${known.join(', ')}`}`;
  };
  return z.strictObject(shape, {
    error: (issue) => (issue.code === 'unrecognized_keys' ? issue.keys.map(unknownKey).join(' ') : undefined),
  });
}

/**
 * The schema of text that `parse` turns into a value. A number is read as text too, so that a bare `10` gets the
 * parser's helpful error message.
 */
export function parsed<T>(parse: (text: string) => T): z.ZodType<T, string | number> {
  return z.union([z.string(), z.number()], 'write it as text').transform((value, context) => {
    try {
      return parse(`${value}`.trim());
    } catch (error) {
      context.addIssue({ code: 'custom', message: messageOf(error).replace(/\.$/, '') });
      return z.NEVER;
    }
  });
}

/** The schema of a Go duration such as `1h30m`, which is parsed to milliseconds. */
export const duration = parsed(parseDelay);

export const nonEmptyText = z.string().trim().min(1, 'the value may not be empty');

export const namespaceName = nonEmptyText.regex(
  NAMESPACE_NAME,
  'a namespace name is up to 63 lower-case letters, digits and dashes',
);

export function isCertificate(pem: string): boolean {
  try {
    return pem.includes('-----BEGIN') && new X509Certificate(pem).subject !== null;
  } catch {
    return false;
  }
}

export const certificate = nonEmptyText.refine(
  isCertificate,
  'the value is not a PEM certificate. For a path, use caFile',
);

import * as z from 'zod';

const made = new WeakMap<z.ZodType, z.ZodType>();

/**
 * Returns a compiled form of the schema, which parses several times faster. Compiling takes milliseconds, so the result
 * is cached.
 */
export function compiled<T>(schema: z.ZodType<T>): z.ZodType<T> {
  if (!made.has(schema)) made.set(schema, z.compile(schema));
  return made.get(schema) as z.ZodType<T>;
}

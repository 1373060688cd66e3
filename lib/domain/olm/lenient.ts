import * as z from 'zod';

// Schemas that give a missing field a default, because manifests and trimmed dumps lack most fields.
export const text = z
  .union([z.string(), z.number(), z.boolean()])
  .nullish()
  .transform((value) => String(value ?? ''));
export const count = z.number().nullish();
export const list = <T extends z.ZodType>(item: T) => z.preprocess((value) => value ?? [], z.array(item));
export const part = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.preprocess((value) => value ?? {}, z.object(shape));
export const strings = z.preprocess((value) => value ?? {}, z.record(z.string(), text));

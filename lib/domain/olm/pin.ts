import * as z from 'zod';
import { PollerError } from '../../base/errors.ts';
import { readJson } from '../../base/json.ts';
import { type AnyCatalog, imageOf } from './catalog.ts';

export const PINNED = 'catalog-poller/pinned';

export const savedPin = z.object({
  original: z.string().min(1),
  pinned: z.string(),
  /**
   * The image that ran before the pin. `pin --to previous` counts back from here, so repeating that command goes no
   * further back.
   */
  ran: z.string().nullish(),
  by: z.string().nullish(),
  reason: z.string().nullish(),
  /** A ClusterCatalog's poll interval. It is saved here because the spec can't have both an interval and a digest. */
  pollIntervalMinutes: z.number().int().positive().optional(),
});

/**
 * Reads an annotation that an earlier command saved. Throws if it is unreadable, so that it is never guessed at or
 * overwritten.
 */
export function readSaved<T>(catalog: AnyCatalog, key: string, schema: z.ZodType<T>): T | undefined {
  const text = catalog.metadata.annotations[key];
  if (text === undefined) return undefined;
  const saved = readJson(schema, text);
  if (saved) return saved;
  const message = `The annotation ${key} can't be read. Restore the spec by hand, and remove that annotation.`;
  throw new PollerError('refused', message);
}

/** Returns the saved pin, if the spec still names the pinned image. */
export function pinInEffect(catalog: AnyCatalog): z.infer<typeof savedPin> | undefined {
  const saved = readSaved(catalog, PINNED, savedPin);
  return saved?.pinned === imageOf(catalog) ? saved : undefined;
}

import * as z from 'zod';
import type { Hint } from '../../../domain/image/hint.ts';
import { referenceHints } from '../hints.ts';
import type { Sender } from '../sender.ts';

export const generic: Sender = {
  expects: '{"image": "host/path:tag"}, with no scheme and a lower-case path',
  // A person writes this body, so an invalid name is refused, and not silently skipped.
  event: z
    .object({ image: z.string() })
    .transform(({ image }) => referenceHints(image.trim()))
    .pipe(z.custom<Hint[]>(Array.isArray)),
};

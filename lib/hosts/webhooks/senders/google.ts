import * as z from 'zod';
import { readJson } from '../../../base/json.ts';
import { referenceHints } from '../hints.ts';
import { maybeText, type Sender } from '../sender.ts';

/** One change in the registry. Its `tag` field holds a whole image reference. */
const change = z
  .object({ action: z.string(), tag: maybeText })
  .transform(({ action, tag }) => (action === 'INSERT' && tag ? (referenceHints(tag) ?? []) : []));

/** Pub/Sub redelivers what is refused, so a message that is not about an image is acknowledged. */
const envelope = z
  .object({ message: z.object({ data: maybeText }) })
  .transform(({ message }) => readJson(change, Buffer.from(message.data ?? '', 'base64')) ?? []);

export const google: Sender = {
  expects: 'a Pub/Sub push message from the topic gcr',
  // A subscription with payload unwrapping sends the change alone.
  event: z.union([envelope, change]),
};

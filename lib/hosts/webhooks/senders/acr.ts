import type { Sender } from '../sender.ts';
import { distributionEvent } from './distribution.ts';

/** Azure Container Registry sends a single event in the Distribution registry's format, with no envelope. */
export const acr: Sender = {
  expects: 'a registry webhook, with "action", rather than an Event Grid event',
  event: distributionEvent,
};

import * as z from 'zod';
import { maybe, maybeText, type Sender } from '../sender.ts';

/**
 * Parses one event of a Distribution registry. Only a push with a tag counts. Blob pushes have no tag. Pulls do have
 * one, and include the poller's own manifest reads.
 */
export const distributionEvent = z
  .object({
    action: z.string(),
    target: maybe(z.object({ repository: z.string(), tag: maybeText, url: maybeText })),
    request: maybe(z.object({ host: maybeText })),
  })
  .transform(({ action, target, request }) => {
    if (action !== 'push' || !target?.tag) return [];
    const registry = request?.host || (target.url && URL.canParse(target.url) ? new URL(target.url).host : null);
    return [{ registry, repository: target.repository, tag: target.tag }];
  });

/** This limits the work on a body of tiny made-up events. A body can't hold this many real events. */
const MAX_EVENTS = 5000;

export const distribution: Sender = {
  expects: 'a registry notification, with "events"',
  // Skip an event that doesn't parse. If we refused it, the registry would resend it for ever and delay all later
  // events.
  event: z
    .object({ events: z.array(z.unknown()) })
    .transform(({ events }) =>
      events.slice(-MAX_EVENTS).flatMap((event) => distributionEvent.safeParse(event).data ?? []),
    ),
};

import * as z from 'zod';
import { MINUTE } from '../../base/time.ts';
import { messageFor, producer } from './enqueue.ts';
import type { Host, Invocation } from './host.ts';

const tickEvent = z.object({
  scheduledTime: z.iso.datetime({ offset: true }),
  periodMinutes: z.number().positive().default(1),
});

/** Queues one job for each cluster. A manual invocation has no scheduled time, and checks every catalog. */
export function scheduleHandler(host: Host): (event: unknown, invocation: Invocation) => Promise<{ jobs: number }> {
  const enqueue = producer(host);
  return async (event, invocation) => {
    const { data } = tickEvent.safeParse(event);
    const tick = data && { scheduledAt: Date.parse(data.scheduledTime), periodMs: data.periodMinutes * MINUTE };
    const messages = host.config.clusters.map(({ name: cluster }) =>
      tick
        ? messageFor({ kind: 'tick', cluster, ...tick }, tick.scheduledAt)
        : messageFor({ kind: 'all', cluster, trigger: 'manual' }, invocation.awsRequestId),
    );
    await enqueue(messages, invocation);
    return { jobs: messages.length };
  };
}

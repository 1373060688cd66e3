import type { ClusterConfig } from '../../adapters/config/schema.ts';
import { messageOf } from '../../base/errors.ts';
import { SECOND } from '../../base/time.ts';
import { digestOf } from '../../domain/image/digest.ts';
import { formatHint, type Hint } from '../../domain/image/hint.ts';
import type { Job } from '../../reconcile/jobs.ts';
import { type Host, type Invocation, required } from './host.ts';
import { type Message, sendMessages, sqsClient } from './queue.ts';

/** Puts jobs on the queue. A failure is logged for each cluster that may have lost a job, and thrown. */
export function producer(host: Host): (messages: Message[], invocation: Invocation) => Promise<void> {
  const queueUrl = required(host.env, 'CATALOG_POLLER_QUEUE_URL');
  const client = sqsClient();
  // Remember the last messages that were sent. In a burst of events most are repeats, which the queue would drop
  // anyway.
  let lastSent = new Set<string>();
  return async (messages, invocation) => {
    const fresh = messages.filter(({ deduplicationId }) => !lastSent.has(deduplicationId));
    if (fresh.length === 0) return;
    try {
      await sendMessages(client, queueUrl, fresh);
      lastSent = new Set(messages.map(({ deduplicationId }) => deduplicationId));
    } catch (error) {
      const clusters = fresh.map(({ group }) => group);
      await warn(host, invocation, clusters, error);
      throw error;
    }
  };
}

const BUCKET = 2 * SECOND;

/** Builds a queue message. The queue treats jobs with the same kind, cluster and `identity` as duplicates. */
export function messageFor(job: Job, ...identity: (string | number)[]): Message {
  return {
    group: job.cluster,
    deduplicationId: digestOf(JSON.stringify([job.kind, job.cluster, ...identity])),
    body: JSON.stringify(job),
  };
}

/**
 * Builds the jobs for a push. Pushes of one image in the same two-second bucket are duplicates, and the queue keeps
 * only the first. That job runs after the bucket ends, so it covers the pushes that were dropped.
 */
export function pushMessages(clusters: ClusterConfig[], hints: Hint[], trigger: string, now: number): Message[] {
  const notBefore = (Math.floor(now / BUCKET) + 1) * BUCKET;
  const distinct = [...new Map(hints.map((hint) => [formatHint(hint), hint]))];
  return clusters
    .filter(({ mode }) => mode !== 'ignore')
    .flatMap(({ name: cluster }) =>
      distinct.map(([image, hint]) =>
        messageFor({ kind: 'push', cluster, trigger, hints: [hint], notBefore }, image, notBefore),
      ),
    );
}

/**
 * Logs a failure. The logger is loaded only here, because the functions that only enqueue log nothing else and should
 * start quickly.
 */
export async function warn(host: Host, invocation: Invocation, clusters: string[], error: unknown): Promise<void> {
  const { withEmf } = await import('../../adapters/telemetry/emf.ts');
  const report = withEmf(host.write, invocation.awsRequestId, host.clock);
  for (const cluster of new Set(clusters)) report({ event: 'warning', cluster, message: messageOf(error) });
}

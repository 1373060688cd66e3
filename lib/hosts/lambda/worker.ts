import { DeleteMessageBatchCommand } from '@aws-sdk/client-sqs';
import * as z from 'zod';
import { withEmf } from '../../adapters/telemetry/emf.ts';
import { messageOf } from '../../base/errors.ts';
import { readJson } from '../../base/json.ts';
import { MINUTE, SECOND } from '../../base/time.ts';
import type { Report } from '../../domain/record/records.ts';
import { Fleet } from '../../reconcile/fleet.ts';
import { type Job, jobSchema } from '../../reconcile/jobs.ts';
import { Backlog } from '../../reconcile/merge-jobs.ts';
import { type Host, type Invocation, required } from './host.ts';
import { sendMessages, sqsClient } from './queue.ts';
import { TimeLimit } from './time-limit.ts';

const sqsRecord = z.object({
  messageId: z.string(),
  receiptHandle: z.string(),
  body: z.string(),
  attributes: z.object({ MessageGroupId: z.string(), SentTimestamp: z.coerce.number() }),
});
const sqsEvent = z.object({ Records: z.array(sqsRecord) });
type SqsRecord = z.infer<typeof sqsRecord>;

export interface BatchResponse {
  batchItemFailures: { itemIdentifier: string }[];
}

/** With a roll's last writes, this keeps the cluster's next job waiting for 30 s at most. */
const LONGEST_WAIT = 25 * SECOND;
const REQUEST_TIMEOUT = 10 * SECOND;
/** Before Lambda's own deadline: the time for a roll's last writes. */
const WRAP_UP = 5 * SECOND;

/** Newer ticks have been sent by now. The margin allows for clocks and for a late schedule. */
function isStale(job: Job, now: number): boolean {
  return job.kind === 'tick' && now - job.scheduledAt > job.periodMs + 2 * MINUTE;
}

/** Runs a batch from the FIFO queue: its clusters side by side, and each cluster's jobs merged. */
export function workerHandler(
  host: Host,
  fleet = new Fleet(host.config, host.env, host.clock, { replacesControls: true }),
): (event: unknown, invocation: Invocation) => Promise<BatchResponse> {
  const { clock } = host;
  const queueUrl = required(host.env, 'CATALOG_POLLER_QUEUE_URL');
  const deadLetterUrl = required(host.env, 'CATALOG_POLLER_DEAD_LETTER_URL');
  const client = sqsClient();
  // The queue has merged bursts already. What stays in a backlog, a stale tick or a retry, waits for the next tick that
  // this instance gets. Sent back to the queue it would block its cluster; at worst it costs one interval.
  const backlogs = new Map(host.config.clusters.map(({ name }) => [name, new Backlog(name, clock, 0)]));

  async function runJobs(
    cluster: string,
    jobs: Job[],
    waitMs: number,
    invocation: Invocation,
    report: Report,
  ): Promise<void> {
    const warn = (message: string): void => report({ event: 'warning', cluster, message });
    const backlog = backlogs.get(cluster);
    if (!backlog)
      return warn('Dropped the jobs of a cluster that is not in the config; that is expected just after a deploy.');
    const now = clock.now();
    for (const job of jobs) backlog.add(job);
    const stale = jobs.filter((job) => isStale(job, now)).length;
    if (stale > 0) warn(`Dropped ${stale} stale ticks; if that lasts, see why the worker falls behind.`);
    const scheduled = jobs.some((job) => job.kind !== 'push' && !isStale(job, now));
    // Pushes first, since someone is waiting for them.
    const passes = [backlog.takePushes(), scheduled ? backlog.takeScheduled() : undefined].flatMap((job) => job ?? []);

    const remaining = invocation.getRemainingTimeInMillis();
    const limit = new TimeLimit(fleet.reads, remaining);
    // A read can't go on between invocations, so it gets all the time that leaves some for another pass.
    const readUntil = now + remaining - 2 * WRAP_UP;
    const options = { report, readUntil, reads: limit, signal: limit.signal, requestTimeoutMs: REQUEST_TIMEOUT };
    try {
      for (const job of passes) {
        // Every pass continues the rolls in flight, so only the last needs to wait for them.
        const waitUntil = job === passes.at(-1) ? now + Math.min(waitMs, remaining - WRAP_UP) : now;
        const result = await fleet.run(job, { ...options, waitUntil });
        backlog.passEnded(result.cluster);
        // The retry covers the other job too, which would only hold the queue for another timeout.
        if (!result.cluster.ok) return;
      }
    } finally {
      limit.clear();
    }
  }

  /** Returns the records to deliver again. They are always the group's last ones, which keeps its order. */
  async function runGroup(
    cluster: string,
    records: SqsRecord[],
    invocation: Invocation,
    report: Report,
  ): Promise<SqsRecord[]> {
    const warn = (message: string): void => report({ event: 'warning', cluster, message });
    const jobs: Job[] = [];
    let failed: SqsRecord[] = [];
    for (const [index, { messageId, body }] of records.entries()) {
      const job = readJson(jobSchema, body);
      if (job?.cluster === cluster) {
        jobs.push(job);
        continue;
      }
      try {
        // Left to the redrive policy, it would block its cluster through every redelivery.
        await sendMessages(client, deadLetterUrl, [{ group: cluster, deduplicationId: messageId, body }]);
        warn(`Message ${messageId} is not a job for this cluster; read it in the dead-letter queue.`);
      } catch (error) {
        warn(messageOf(error));
        failed = records.slice(index);
        break;
      }
    }

    // Counted from when the newest was sent, since any job that waits behind it was sent later still.
    const queuedFor = clock.now() - Math.max(...records.map(({ attributes }) => attributes.SentTimestamp));
    try {
      if (jobs.length > 0) await runJobs(cluster, jobs, LONGEST_WAIT - Math.max(0, queuedFor), invocation, report);
      return failed;
    } catch (error) {
      warn(`A job failed unexpectedly (${messageOf(error)}); it is tried again, then goes to the dead-letter queue.`);
      return records;
    } finally {
      // Lambda allows 1,024 open files, and one instance may meet every cluster.
      fleet.hangUp(cluster);
    }
  }

  // Lambda deletes a batch only when all of it is done, and until then a quick cluster would wait for a slow one.
  async function acknowledge(records: SqsRecord[]): Promise<void> {
    const Entries = records.map(({ receiptHandle }, index) => ({ Id: `${index}`, ReceiptHandle: receiptHandle }));
    const command = new DeleteMessageBatchCommand({ QueueUrl: queueUrl, Entries });
    // If this fails, Lambda's own delete still follows.
    await client.send(command, { abortSignal: AbortSignal.timeout(2 * SECOND) }).catch(() => undefined);
  }

  return async (event, invocation) => {
    const report = withEmf(host.write, invocation.awsRequestId, clock);
    const groups = new Map<string, SqsRecord[]>();
    for (const record of sqsEvent.parse(event).Records) {
      const cluster = record.attributes.MessageGroupId;
      groups.set(cluster, [...(groups.get(cluster) ?? []), record]);
    }
    let running = groups.size;
    const failures = await Promise.all(
      [...groups].map(async ([cluster, records]) => {
        const failed = await runGroup(cluster, records, invocation, report);
        if (--running > 0 && failed.length === 0) await acknowledge(records);
        return failed;
      }),
    );
    return { batchItemFailures: failures.flat().map(({ messageId }) => ({ itemIdentifier: messageId })) };
  };
}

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

/**
 * How long a pass may wait for its rolls. Together with WRAP_UP, this delays the cluster's next job by at most 30 s.
 */
const LONGEST_WAIT = 25 * SECOND;
const REQUEST_TIMEOUT = 10 * SECOND;
/** The time that is reserved before Lambda's own deadline for a roll's last writes. */
const WRAP_UP = 5 * SECOND;

/**
 * Whether a tick is so old that a newer one must have been sent. The margin allows for clock skew and a late schedule.
 */
function isStale(job: Job, now: number): boolean {
  return job.kind === 'tick' && now - job.scheduledAt > job.periodMs + 2 * MINUTE;
}

/** Runs a batch from the FIFO queue. Clusters run in parallel, and each cluster's jobs are merged. */
export function workerHandler(
  host: Host,
  fleet = new Fleet(host.config, host.env, host.clock, { replacesControls: true }),
): (event: unknown, invocation: Invocation) => Promise<BatchResponse> {
  const { clock } = host;
  const queueUrl = required(host.env, 'CATALOG_POLLER_QUEUE_URL');
  const deadLetterUrl = required(host.env, 'CATALOG_POLLER_DEAD_LETTER_URL');
  const client = sqsClient();
  // The backlogs add no delay, because the queue has already merged bursts. A stale tick or a retry stays in its
  // backlog until this instance gets the next tick, which at worst costs one interval. Sending it back to the queue
  // would block its cluster.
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
      return warn(
        'The worker dropped the jobs of a cluster that is not in the config. This is expected just after a deploy.',
      );
    const now = clock.now();
    for (const job of jobs) backlog.add(job);
    const stale = jobs.filter((job) => isStale(job, now)).length;
    if (stale > 0)
      warn(`The worker dropped ${stale} stale ticks. If this continues, find out why the worker falls behind.`);
    const scheduled = jobs.some((job) => job.kind !== 'push' && !isStale(job, now));
    // Run pushes first, because someone is waiting for them.
    const passes = [backlog.takePushes(), scheduled ? backlog.takeScheduled() : undefined].flatMap((job) => job ?? []);

    const remaining = invocation.getRemainingTimeInMillis();
    const limit = new TimeLimit(fleet.reads, remaining);
    // An image read can't continue in a later invocation, so it gets all the remaining time, except what another pass
    // needs.
    const readUntil = now + remaining - 2 * WRAP_UP;
    const options = { report, readUntil, reads: limit, signal: limit.signal, requestTimeoutMs: REQUEST_TIMEOUT };
    try {
      for (const job of passes) {
        // Every pass continues the rolls in flight, so only the last needs to wait for them.
        const waitUntil = job === passes.at(-1) ? now + Math.min(waitMs, remaining - WRAP_UP) : now;
        const result = await fleet.run(job, { ...options, waitUntil });
        backlog.passEnded(result.cluster);
        // If the pass failed, skip the other job. The retry covers that job too, and running it now would only block
        // the queue for another timeout.
        if (!result.cluster.ok) return;
      }
    } finally {
      limit.clear();
    }
  }

  /**
   * Runs one cluster's records, and returns those that SQS should deliver again. These are always the last of the
   * group, so its order is kept.
   */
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
        // Move an invalid message to the dead-letter queue now. Left to the redrive policy, it would block its cluster
        // through every redelivery.
        await sendMessages(client, deadLetterUrl, [{ group: cluster, deduplicationId: messageId, body }]);
        warn(
          `Message ${messageId} is not a job for this cluster. The worker moved it to the dead-letter queue, where you can read it.`,
        );
      } catch (error) {
        warn(messageOf(error));
        failed = records.slice(index);
        break;
      }
    }

    // Count the wait from when the newest record was sent. Any job that is queued behind this batch was sent later than
    // that.
    const queuedFor = clock.now() - Math.max(...records.map(({ attributes }) => attributes.SentTimestamp));
    try {
      if (jobs.length > 0) await runJobs(cluster, jobs, LONGEST_WAIT - Math.max(0, queuedFor), invocation, report);
      return failed;
    } catch (error) {
      warn(
        `A job failed unexpectedly (${messageOf(error)}). The job is tried again. If it keeps failing, it goes to the dead-letter queue.`,
      );
      return records;
    } finally {
      // Close the cluster's connections, because Lambda allows only 1,024 open files and one instance may serve every
      // cluster.
      fleet.hangUp(cluster);
    }
  }

  // Deletes a finished cluster's records early. Lambda deletes a batch only when all of it is done, so a quick
  // cluster's next job would otherwise wait for a slow cluster.
  async function acknowledge(records: SqsRecord[]): Promise<void> {
    const Entries = records.map(({ receiptHandle }, index) => ({ Id: `${index}`, ReceiptHandle: receiptHandle }));
    const command = new DeleteMessageBatchCommand({ QueueUrl: queueUrl, Entries });
    // A failure is harmless, because Lambda deletes the records itself when the batch ends.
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

import { setMaxListeners } from 'node:events';
import { SendMessageBatchCommand, SQSClient } from '@aws-sdk/client-sqs';
import { awsFailure } from '../../adapters/aws/failure.ts';
import { PollerError } from '../../base/errors.ts';
import { SECOND } from '../../base/time.ts';

export interface Message {
  group: string;
  /** The queue drops a message whose id it has seen in the last five minutes. */
  deduplicationId: string;
  body: string;
}

const BATCH_SIZE = 10;
const ATTEMPTS = 3;

export function sqsClient(): SQSClient {
  return new SQSClient({ useQueueUrlAsEndpoint: false });
}

/**
 * Sends messages in batches. Every batch is tried before an error is thrown, so that one bad batch doesn't cost other
 * clusters their jobs.
 */
export async function sendMessages(client: SQSClient, queueUrl: string, messages: Message[]): Promise<void> {
  const batches = Array.from({ length: Math.ceil(messages.length / BATCH_SIZE) }, (_, index) =>
    messages.slice(index * BATCH_SIZE, (index + 1) * BATCH_SIZE),
  );
  const abortSignal = AbortSignal.timeout(8 * SECOND);
  // Every batch listens to this signal, and Node would warn of a leak at more than ten listeners.
  setMaxListeners(0, abortSignal);
  const send = async (batch: Message[], attempt = 1): Promise<void> => {
    const Entries = batch.map(({ group, deduplicationId, body }, index) => ({
      Id: `${index}`,
      MessageGroupId: group,
      MessageDeduplicationId: deduplicationId,
      MessageBody: body,
    }));
    const command = new SendMessageBatchCommand({ QueueUrl: queueUrl, Entries });
    // SQS reports failed entries inside a successful response. The SDK doesn't retry those, so they are retried here.
    const { Failed = [] } = await client.send(command, { abortSignal });
    const left = batch.filter((_, index) => Failed.some(({ Id }) => Id === `${index}`));
    if (left.length === 0) return;
    if (attempt < ATTEMPTS) return send(left, attempt + 1);
    throw new PollerError(
      'unreachable',
      `The queue refused a message (${Failed[0]?.Code}). Check the queue ${queueUrl}.`,
    );
  };
  const results = await Promise.allSettled(batches.map((batch) => send(batch)));
  const failed = results.find((result) => result.status === 'rejected');
  if (failed) throw awsFailure(failed.reason, `send to the queue ${queueUrl}`, 'sqs:SendMessage');
}

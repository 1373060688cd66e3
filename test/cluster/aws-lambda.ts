import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { CreateQueueCommand, DeleteMessageCommand, ReceiveMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import { onTestFinished } from 'vitest';
import { motoProgram } from './aws-mock.ts';

const RUNTIME = `
const [file, name] = process.argv[1].split('.');
const handler = (await import(process.cwd() + '/' + file + '.js'))[name];
process.on('message', async ({ event, awsRequestId, deadline }) => {
  const result = await handler(event, { awsRequestId, getRemainingTimeInMillis: () => deadline - Date.now() });
  process.send(result);
});
process.send('ready');`;

/** Makes the template's queues in moto, and runs each function from its zip file, with the template's environment. */
export async function deploy({ directory, resources }, motoUrl, awsUrl) {
  const sqs = new SQSClient({ endpoint: motoUrl });
  const urls = {};
  for (const id of ['JobQueue', 'DeadLetterQueue']) {
    const { FifoQueue, VisibilityTimeout = 30 } = resources[id].Properties;
    const Attributes = { FifoQueue: `${FifoQueue}`, VisibilityTimeout: `${VisibilityTimeout}` };
    urls[id] = (await sqs.send(new CreateQueueCommand({ QueueName: `${id}.fifo`, Attributes }))).QueueUrl;
  }
  const log = [];

  async function start(name) {
    const { Handler, Environment, Timeout, Code } = resources[`${name}LambdaFunction`].Properties;
    const cwd = join(directory, name);
    const zip = join(directory, '.serverless', Code.S3Key.split('/').at(-1));
    execFileSync(motoProgram('python'), ['-m', 'zipfile', '-e', zip, cwd]);
    const own = Object.entries(Environment.Variables).map(([key, value]) => [key, urls[value.Ref] ?? value]);
    const given = Object.entries(process.env).filter(([key]) => /^(AWS_|NODE_EXTRA_CA_CERTS$)/.test(key));
    const child = spawn(process.execPath, ['--input-type=module', '-e', RUNTIME, Handler], {
      cwd,
      env: {
        ...Object.fromEntries([...given, ...own]),
        AWS_ENDPOINT_URL: awsUrl,
        AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
      },
      stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
    });
    onTestFinished(() => void child.kill());
    createInterface(child.stdout).on('line', (line) => log.push(JSON.parse(line)));
    const next = () =>
      new Promise((resolve, reject) =>
        child.once('message', resolve).once('exit', () => reject(new Error(`${name} crashed`))),
      );
    await next();
    return (event) => {
      child.send({ event, awsRequestId: randomUUID(), deadline: Date.now() + Timeout * 1000 });
      return next();
    };
  }

  const [schedule, webhook, ecr, worker] = await Promise.all(['Schedule', 'Webhook', 'Ecr', 'Worker'].map(start));
  const receive = async (QueueUrl) => {
    const command = new ReceiveMessageCommand({ QueueUrl, MaxNumberOfMessages: 10, AttributeNames: ['All'] });
    return (await sqs.send(command)).Messages ?? [];
  };

  /** Lambda's event source mapping, until the queue is empty. Returns how many messages it delivered. */
  async function drain() {
    const messages = await receive(urls.JobQueue);
    if (messages.length === 0) return 0;
    const Records = messages.map(({ MessageId, ReceiptHandle, Body, Attributes }) => ({
      messageId: MessageId,
      receiptHandle: ReceiptHandle,
      body: Body,
      attributes: Attributes,
    }));
    const { batchItemFailures } = await worker({ Records });
    if (batchItemFailures.length > 0) throw new Error(`The worker failed ${batchItemFailures.length} messages.`);
    for (const { ReceiptHandle } of messages) {
      await sqs.send(new DeleteMessageCommand({ QueueUrl: urls.JobQueue, ReceiptHandle }));
    }
    return messages.length + (await drain());
  }
  return { schedule, webhook, ecr, drain, log, sqs, urls, receive };
}

import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { webhookHandler } from '../../../lib/hosts/lambda/webhook.ts';
import { awsError, QUEUE } from '../../adapters/aws/fake-aws.ts';
import { ecrEvent, hookEvent, invocation } from './events.ts';
import { startStack } from './stack.ts';

const MANY = Array.from({ length: 23 }, (_, index) => `c${index}`);

test('a tick becomes one job a cluster, in its own group, however often it is delivered', async () => {
  const { aws, tick, log } = await startStack({ clusters: MANY });
  for (const minute of [1, 2, 1]) await tick(minute);

  const groups = aws.queues[QUEUE].map(({ attributes }) => attributes.MessageGroupId);
  expect(groups.toSorted()).toEqual([...MANY, ...MANY].toSorted());
  const scheduledAt = Date.parse('2030-01-01T00:01:00Z');
  expect(aws.jobs()).toContainEqual({ kind: 'tick', cluster: 'c22', scheduledAt, periodMs: 60_000 });
  expect(log).toEqual([]);
});

test('an invocation by hand checks every catalog', async () => {
  const { aws, schedule } = await startStack();
  await schedule({});
  expect(aws.jobs()).toEqual([{ kind: 'all', cluster: 'a', trigger: 'manual' }]);
});

test('an entry that fails inside a successful batch is sent again', async () => {
  const { aws, tick } = await startStack({ clusters: ['a', 'b'] });
  const send = aws.actions.SendMessageBatch;
  aws.actions.SendMessageBatch = ({ QueueUrl, Entries: [first, ...rest] }) => {
    aws.actions.SendMessageBatch = send;
    return { ...send({ QueueUrl, Entries: rest }), Failed: [{ Id: first.Id, Code: 'InternalError' }] };
  };
  await tick(1);
  expect(aws.jobs().map(({ cluster }) => cluster)).toEqual(['b', 'a']);
});

test('a queue that refuses fails the tick and the hook, and their retries get through', async () => {
  const { aws, tick, webhook, image, logged } = await startStack();
  const send = aws.actions.SendMessageBatch;
  aws.actions.SendMessageBatch = () => awsError('AccessDenied');
  await expect(tick(1)).rejects.toThrow('Check the right to sqs:SendMessage');
  expect((await webhook(hookEvent(image, 'hook-secret'))).statusCode).toBe(503);
  expect(logged('warning')).toHaveLength(2);

  aws.actions.SendMessageBatch = send;
  await tick(1);
  await webhook(hookEvent(image, 'hook-secret'));
  expect(aws.jobs().map(({ kind }) => kind)).toEqual(['tick', 'push']);
});

test('an ECR push is queued for the end of its bucket, and a deletion is not', async () => {
  const { aws, ecr, world } = await startStack();
  await world.advance(2500);
  await ecr(ecrEvent('old', 'DELETE'));
  await ecr(ecrEvent('index'));
  expect(aws.jobs()).toMatchObject([
    { trigger: 'ecr', hints: [{ repository: 'index', tag: 'latest' }], notBefore: world.clock.now() + 1500 },
  ]);
});

test('a signature is checked over the bytes of a base64 body', async () => {
  const { aws, webhook } = await startStack();
  const body = Buffer.from(JSON.stringify({ zen: 'é', hook_id: 1 }));
  const signed = (key) => ({
    pathParameters: { sender: 'github' },
    headers: { 'x-hub-signature-256': `sha256=${createHmac('sha256', key).update(body).digest('hex')}` },
    body: body.toString('base64'),
    isBase64Encoded: true,
  });
  expect(await webhook(signed('hook-secret'))).toMatchObject({ statusCode: 202, body: '{"images":[]}' });
  expect((await webhook(signed('wrong'))).statusCode).toBe(401);
  expect(aws.jobs()).toEqual([]);
});

test('the limit of 1 MiB is on the decoded body', async () => {
  const { webhook, image } = await startStack();
  const ofSize = async (bytes) => {
    const body = Buffer.from(JSON.stringify({ image }).padEnd(bytes)).toString('base64');
    const event = hookEvent(image, '', {
      body,
      isBase64Encoded: true,
      headers: {},
      rawQueryString: 'token=hook-secret',
    });
    return (await webhook(event)).statusCode;
  };
  expect([await ofSize(2 ** 20), await ofSize(2 ** 20 + 1)]).toEqual([202, 413]);
});

test('a rotated secret works at once, and wrong guesses do not each cost a read', async () => {
  const { aws, webhook, image, world, log } = await startStack();
  const status = async (secret) => (await webhook(hookEvent(image, secret))).statusCode;
  expect(await status('hook-secret')).toBe(202);
  for (let guess = 0; guess < 20; guess++) expect(await status(`guess-${guess}`)).toBe(401);
  expect(aws.callsTo('GetSecretValue')).toHaveLength(1);

  await world.advance(11_000);
  aws.secrets.set('hook', 'rotated\n');
  expect([await status('rotated'), await status('hook-secret')]).toEqual([202, 401]);

  aws.secrets.delete('hook');
  await world.advance(301_000);
  expect(await status('rotated')).toBe(503);
  expect(log).toMatchObject([{ event: 'warning', message: expect.stringContaining("Can't read the secret hook") }]);
});

test.each([
  ['UTF-16', Buffer.from('\uFEFFsecret\r\n', 'utf16le'), 202],
  ['Latin-1', Buffer.from('sécret', 'latin1'), 503],
])('with a binary secret in %s a hook gets its answer', async (_, bytes, status) => {
  const { aws, webhook, image, log } = await startStack();
  aws.actions.GetSecretValue = () => ({ SecretBinary: bytes.toString('base64') });
  expect((await webhook(hookEvent(image, 'secret'))).statusCode).toBe(status);
  expect(JSON.stringify(log).includes('The secret hook is not valid UTF-8')).toBe(status === 503);
});

test.each([
  [{ CATALOG_POLLER_WEBHOOK_SECRET: 'plain' }, 202],
  [{ CATALOG_POLLER_WEBHOOK_SECRET_ID: '' }, 404],
])('with %o a hook gets %i, and no secret is read', async (env, status) => {
  const { aws, webhook, image } = await startStack({ env });
  expect((await webhook(hookEvent(image, 'plain'))).statusCode).toBe(status);
  expect(aws.callsTo('GetSecretValue')).toEqual([]);
});

test.each([1, 10])('1,000 events in 2 s cause at most 5 checks and one roll, in batches of %i', async (batch) => {
  const { aws, world, host, image, push, work, logged } = await startStack();
  // Several instances, as Lambda would run, and a storm that straddles two buckets.
  const instances = Array.from({ length: 20 }, () => webhookHandler(host));
  await world.advance(1000);
  push('2');
  for (let event = 0; event < 1000; event++) {
    if (event === 999) push('last');
    const { statusCode } = await instances[event % 20](hookEvent(image, 'hook-secret'), invocation());
    expect(statusCode).toBe(202);
    if (event % 50 === 49) await world.advance(100);
  }
  expect(aws.jobs()).toHaveLength(2);
  while (aws.jobs().length > 0) await work(batch);

  expect(world.registry.requests.filter(({ path }) => path.endsWith('/manifests/latest')).length).toBeLessThanOrEqual(
    5,
  );
  expect(logged('roll.finished')).toHaveLength(1);
  expect(world.cluster.probe('olm', 'demo')).toEqual(['last']);
});

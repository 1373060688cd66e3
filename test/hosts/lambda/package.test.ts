import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { loadConfig } from '../../../lib/adapters/config/load.ts';
import { CATALOG_LIMITS } from '../../../lib/adapters/content/catalog/limits.ts';
import { packageService } from './packaged.ts';

const FUNCTIONS = ['Schedule', 'Webhook', 'Ecr', 'Worker'];
let example: Awaited<ReturnType<typeof packageService>>;

beforeAll(async () => {
  example = await packageService(null);
});
afterAll(() => example?.remove());

/** Each action of a role, with what it may act on. */
function rightsOf(resources, role) {
  const rights = {};
  const short = (resource) =>
    resource['Fn::GetAtt']?.[0] ?? resource['Fn::Sub']?.replace(/\$\{AWS::(\w+)\}/g, '<$1>') ?? resource;
  for (const { PolicyDocument } of resources[role].Properties.Policies) {
    for (const { Action, Resource } of PolicyDocument.Statement) {
      for (const action of [Action].flat())
        rights[action] = [...(rights[action] ?? []), ...[Resource].flat().map(short)];
    }
  }
  return rights;
}
const filesIn = (directory) => readdirSync(directory, { recursive: true }).filter((name) => name.includes('.'));
const logs = (name) => ({ 'logs:CreateLogStream': [`${name}LogGroup`], 'logs:PutLogEvents': [`${name}LogGroup`] });
const ofType = (type) =>
  Object.values(example.resources)
    .filter(({ Type }) => Type === type)
    .map(({ Properties }) => Properties);

test('the example starts in observe', () => {
  expect(new Set(loadConfig('catalog-poller.example.yaml').clusters.map(({ mode }) => mode))).toEqual(
    new Set(['observe']),
  );
});

test.each(FUNCTIONS)('%s has its own role, log retention, no VPC, and only its own bundle', (name) => {
  const { resources, directory } = example;
  const { Properties } = resources[`${name}LambdaFunction`];
  expect(Properties).toMatchObject({ Runtime: 'nodejs24.x', Role: { 'Fn::GetAtt': [`${name}Role`, 'Arn'] } });
  expect(Properties.VpcConfig).toBeUndefined();
  expect(resources[`${name}LogGroup`].Properties.RetentionInDays).toBe(30);
  const zip = readFileSync(join(directory, `.serverless/${name.toLowerCase()}.zip`), 'latin1');
  const own = `dist/functions/${name.toLowerCase()}`;
  const files = filesIn(join(directory, own)).map((file) => `${own}/${file}`);
  expect(files).toContain(Properties.Handler.replace('.handler', '.js'));
  expect(new Set(zip.match(/dist\/functions\/[\w/-]+\.(json|js|yaml|wasm)/g))).toEqual(
    new Set([Properties.Environment.Variables.CATALOG_POLLER_CONFIG, 'dist/functions/package.json', ...files]),
  );
});

test.each(['Schedule', 'Webhook', 'Ecr'])(
  '%s may only log and enqueue, and carries no cluster or registry client',
  (name) => {
    expect(rightsOf(example.resources, `${name}Role`)).toEqual({ ...logs(name), 'sqs:SendMessage': ['JobQueue'] });
    const bundle = (fn) => {
      const directory = join(example.directory, 'dist/functions', fn);
      return filesIn(directory)
        .map((file) => readFileSync(join(directory, file), 'utf8'))
        .join('');
    };
    for (const mark of ['AxiosError', 'applyToHTTPSOptions']) {
      expect([bundle(name.toLowerCase()).includes(mark), bundle('worker').includes(mark)]).toEqual([false, true]);
    }
  },
);

test('the worker may reach only the secrets, clusters and roles that the config names', () => {
  const repositories = ['arn:<Partition>:ecr:*:*:repository/*'];
  expect(rightsOf(example.resources, 'WorkerRole')).toEqual({
    ...logs('Worker'),
    'sqs:ReceiveMessage': ['JobQueue'],
    'sqs:DeleteMessage': ['JobQueue'],
    'sqs:GetQueueAttributes': ['JobQueue'],
    'sqs:SendMessage': ['DeadLetterQueue'],
    'secretsmanager:GetSecretValue': [
      'arn:<Partition>:secretsmanager:<Region>:<AccountId>:secret:catalog-poller/openshift-??????',
    ],
    'eks:DescribeCluster': ['arn:<Partition>:eks:us-east-1:<AccountId>:cluster/staging'],
    'sts:AssumeRole': ['arn:aws:iam::111122223333:role/catalog-poller'],
    'ecr:DescribeImages': repositories,
    'ecr:BatchGetImage': repositories,
    'ecr:GetDownloadUrlForLayer': repositories,
    'ecr:BatchImportUpstreamImage': repositories,
    'ecr:GetAuthorizationToken': ['*'],
    'ecr:DescribePullThroughCacheRules': ['*'],
  });
  expect(example.resources.WorkerRole.Properties.ManagedPolicyArns).toEqual([]);
  expect(rightsOf(example.resources, 'TickRole')).toEqual({ 'lambda:InvokeFunction': ['ScheduleLambdaFunction'] });
  expect(ofType('AWS::IAM::Role')).toHaveLength(5);
});

test('the schedule, the hooks and ECR feed a FIFO queue that has dead letters', () => {
  const { JobQueue, DeadLetterQueue, WorkerLambdaFunction } = example.resources;
  expect(ofType('AWS::Scheduler::Schedule')).toMatchObject([
    {
      ScheduleExpression: 'rate(1 minute)',
      Target: { Input: expect.stringContaining('"<aws.scheduler.scheduled-time>"') },
    },
  ]);
  expect(ofType('AWS::ApiGatewayV2::Route')).toMatchObject([{ RouteKey: 'POST /hooks/{sender}' }]);
  expect(ofType('AWS::ApiGatewayV2::Integration')).toMatchObject([{ PayloadFormatVersion: '2.0' }]);
  expect(ofType('AWS::Events::Rule')[0].EventPattern['detail-type']).toHaveLength(3);
  expect(ofType('AWS::Lambda::EventSourceMapping')).toMatchObject([
    { FunctionResponseTypes: ['ReportBatchItemFailures'] },
  ]);
  expect([JobQueue.Properties.FifoQueue, DeadLetterQueue.Properties.FifoQueue]).toEqual([true, true]);
  expect(JobQueue.Properties.RedrivePolicy.deadLetterTargetArn).toEqual({ 'Fn::GetAtt': ['DeadLetterQueue', 'Arn'] });
  expect(JobQueue.Properties.VisibilityTimeout).toBeGreaterThan(WorkerLambdaFunction.Properties.Timeout);
  expect(ofType('AWS::CloudWatch::Dashboard')).toHaveLength(1);
});

test('throttled jobs are tried for six times the timeout, and a dead letter arrives before it expires', () => {
  const { VisibilityTimeout, RedrivePolicy, MessageRetentionPeriod } = example.resources.JobQueue.Properties;
  const { Timeout } = example.resources.WorkerLambdaFunction.Properties;
  expect((RedrivePolicy.maxReceiveCount - 1) * VisibilityTimeout).toBeGreaterThanOrEqual(6 * Timeout);
  expect(RedrivePolicy.maxReceiveCount * VisibilityTimeout).toBeLessThan(MessageRetentionPeriod);
  // A message in flight blocks its cluster.
  expect(VisibilityTimeout).toBeLessThan(2 * Timeout);
  expect(ofType('AWS::Lambda::EventSourceMapping')[0].ScalingConfig).toEqual({
    MaximumConcurrency: loadConfig('catalog-poller.example.yaml').clusters.length,
  });
});

test("the worker's /tmp holds two of the largest SQLite catalogs", () => {
  const { Size } = example.resources.WorkerLambdaFunction.Properties.EphemeralStorage;
  expect(Size * 2 ** 20).toBeGreaterThan(2 * CATALOG_LIMITS.databaseBytes);
});

test('every reference in the template leads to a resource', () => {
  const text = JSON.stringify(example.resources);
  const named = [...text.matchAll(/(?:"Ref":"|"Fn::GetAtt":\[")(\w+)"/g)].map(([, name]) => name);
  expect(named).toContain('JobQueue');
  expect(named.filter((name) => !example.resources[name])).toEqual([]);
});

test("the user's config and options reach the template", async () => {
  const secret = 'arn:aws:secretsmanager:eu-west-1:111122223333:secret:one';
  const repository = 'arn:aws:ecr:eu-west-1:111122223333:repository/catalogs/*';
  const { resources, remove } = await packageService(
    { clusters: [{ name: 'one', mode: 'roll', secret }], notifications: { urlSecret: 'slack' } },
    ...[
      '--webhook-secret',
      'hook',
      '--log-retention-days',
      '7',
      '--tick-minutes',
      '5',
      '--ecr-repositories',
      repository,
    ],
    ...['--subnet-ids', 'subnet-1, subnet-2', '--security-group-ids', 'sg-1'],
  );
  onTestFinished(remove);

  const worker = rightsOf(resources, 'WorkerRole');
  expect(worker['secretsmanager:GetSecretValue']).toEqual([
    secret,
    `${secret}-??????`,
    expect.stringContaining(':slack-'),
  ]);
  expect(worker['ecr:BatchGetImage']).toEqual([repository]);
  expect(Object.keys(worker).filter((action) => /^(eks|sts):/.test(action))).toEqual([]);
  expect(rightsOf(resources, 'WebhookRole')['secretsmanager:GetSecretValue']).toEqual([
    expect.stringContaining(':hook-'),
  ]);
  expect(FUNCTIONS.map((name) => resources[`${name}LambdaFunction`].Properties.VpcConfig)).toEqual([
    undefined,
    undefined,
    undefined,
    { SubnetIds: ['subnet-1', 'subnet-2'], SecurityGroupIds: ['sg-1'] },
  ]);
  expect(JSON.stringify(resources.WorkerRole.Properties.ManagedPolicyArns)).toContain(
    'AWSLambdaVPCAccessExecutionRole',
  );
  expect(resources.WorkerLogGroup.Properties.RetentionInDays).toBe(7);
  expect(resources.Tick.Properties.ScheduleExpression).toBe('rate(5 minutes)');
  expect(JSON.parse(resources.Tick.Properties.Target.Input).periodMinutes).toBe(5);
});

test.each([
  [{ name: 'a', mode: 'roll', context: 'laptop' }, [], 'Set eks or secret for that cluster'],
  [{ name: 'a', mode: 'roll', secrte: 's' }, [], 'Did you mean "secret"?'],
  [{ name: 'a', mode: 'roll', secret: 's' }, ['--subnet-ids', 'subnet-1'], 'Give both or neither'],
])('%o with %o is refused before anything is built', async (cluster, args, advice) => {
  await expect(packageService({ clusters: [cluster] }, ...args)).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringContaining(advice),
  });
});

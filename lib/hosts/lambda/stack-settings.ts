import type { Config } from '../../adapters/config/schema.ts';
import { PollerError } from '../../base/errors.ts';
import { fitPolicies, policyDocument, type Resource, type Statement } from './policies.ts';

export interface StackOptions {
  region: string;
  tickMinutes: number;
  logRetentionDays: number;
  maxConcurrency?: number;
  /** The name or ARN of the webhook secret. Without one, the hooks are off. */
  webhookSecret?: string;
  subnetIds?: string[];
  securityGroupIds?: string[];
  /**
   * The ARNs of the ECR repositories that the worker may read, which may contain `*`. The default is every repository
   * that grants this account access.
   */
  ecrRepositories?: string[];
}

/** Each cluster has four alarms, and a CloudFormation stack may have at most 500 resources. */
const MOST_CLUSTERS = 110;

const pseudo = (name: string): string => `\${AWS::${name}}`;
const arn = (service: string, region: string, account: string, rest: string): Resource => ({
  'Fn::Sub': `arn:${pseudo('Partition')}:${service}:${region}:${account}:${rest}`,
});

/**
 * Returns the values that serverless.yml and infra/aws/ read. These include the IAM rights that this config needs, and
 * no others.
 */
export function stackSettings(config: Config, options: StackOptions): Record<string, unknown> {
  const { region, tickMinutes, logRetentionDays, webhookSecret, subnetIds, securityGroupIds } = options;
  const local = config.clusters.find(({ eks, secret }) => !eks && !secret);
  if (local) {
    throw new PollerError(
      'invalid-config',
      `The cluster "${local.name}" needs a kubeconfig file, which Lambda doesn't have. Set eks or secret for that cluster.`,
    );
  }
  if (Boolean(subnetIds) !== Boolean(securityGroupIds)) {
    throw new PollerError('usage', 'A VPC needs both --subnet-ids and --security-group-ids. Give both or neither.');
  }
  const count = config.clusters.length;
  if (count > MOST_CLUSTERS) {
    throw new PollerError(
      'invalid-config',
      `A stack has room for the alarms of ${MOST_CLUSTERS} clusters, and the config has ${count}. Split the clusters between stacks with --config and --stage.`,
    );
  }
  const { inline, managed } = fitPolicies(workerStatements(config, options));
  const policies = Object.fromEntries(
    managed.map((statements, index) => [
      `WorkerPolicy${index + 1}`,
      { Type: 'AWS::IAM::ManagedPolicy', Properties: { PolicyDocument: policyDocument(statements) } },
    ]),
  );
  return {
    region,
    // The queue runs one batch for each cluster at a time, so more workers than clusters would be idle. Lambda's
    // minimum is 2.
    maxConcurrency: options.maxConcurrency ?? Math.max(2, count),
    logRetentionDays,
    rate: `rate(${tickMinutes} ${tickMinutes === 1 ? 'minute' : 'minutes'})`,
    tickInput: `{"scheduledTime":"<aws.scheduler.scheduled-time>","periodMinutes":${tickMinutes}}`,
    webhookSecret: webhookSecret ?? '',
    webhookStatements: [
      ...allow(['sqs:SendMessage'], [{ 'Fn::GetAtt': ['JobQueue', 'Arn'] }]),
      ...readSecrets([webhookSecret]),
    ],
    workerStatements: inline,
    workerPolicies: { Resources: policies },
    workerManagedPolicies: [
      ...(subnetIds ? [arn('iam', '', 'aws', 'policy/service-role/AWSLambdaVPCAccessExecutionRole')] : []),
      ...Object.keys(policies).map((name) => ({ Ref: name })),
    ],
    vpc: subnetIds ? { subnetIds, securityGroupIds } : null,
  };
}

function workerStatements({ clusters, notifications }: Config, { ecrRepositories }: StackOptions): Statement[] {
  const eks = clusters.flatMap((cluster) => cluster.eks ?? []);
  // The worker needs DescribeCluster only if it assumes no role for the cluster, and the config lacks the endpoint or
  // the CA.
  const described = eks.filter((entry) => !entry.roleArn && !(entry.endpoint && entry.certificateAuthority));
  return [
    ...readSecrets([
      ...clusters.map(({ secret }) => secret),
      ...clusters.flatMap(({ verify }) => verify.map(({ tokenSecret }) => tokenSecret)),
      notifications?.urlSecret,
    ]),
    ...allow(
      ['eks:DescribeCluster'],
      described.map(({ name, region }) =>
        arn('eks', region ?? pseudo('Region'), pseudo('AccountId'), `cluster/${name}`),
      ),
    ),
    ...allow(
      ['sts:AssumeRole'],
      eks.flatMap(({ roleArn }) => roleArn ?? []),
    ),
    ...allow(
      ['ecr:DescribeImages', 'ecr:BatchGetImage', 'ecr:GetDownloadUrlForLayer', 'ecr:BatchImportUpstreamImage'],
      ecrRepositories ?? [arn('ecr', '*', '*', 'repository/*')],
    ),
    // These two actions can't be limited to a resource.
    ...allow(['ecr:GetAuthorizationToken', 'ecr:DescribePullThroughCacheRules'], ['*']),
  ];
}

/**
 * Allows reading these secrets. A secret's full ARN ends in six random characters, which the config may leave out, so
 * both forms are allowed.
 */
function readSecrets(ids: (string | undefined)[]): Statement[] {
  const resources = ids.flatMap((id): Resource[] => {
    if (!id) return [];
    if (id.startsWith('arn:')) return [id, `${id}-??????`];
    return [arn('secretsmanager', pseudo('Region'), pseudo('AccountId'), `secret:${id}-??????`)];
  });
  return allow(['secretsmanager:GetSecretValue'], resources);
}

function allow(actions: string[], resources: Resource[]): Statement[] {
  const distinct = [...new Map(resources.map((resource) => [JSON.stringify(resource), resource])).values()];
  return distinct.length > 0 ? [{ Effect: 'Allow', Action: actions, Resource: distinct }] : [];
}

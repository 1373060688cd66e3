import { existsSync } from 'node:fs';
import { Command, InvalidArgumentError } from 'commander';
import { loadConfig, registryHosts, selfContainedConfig } from '../../adapters/config/load.ts';
import { PollerError } from '../../base/errors.ts';
import { type StackOptions, stackSettings } from './stack-settings.ts';

export interface PackageInput {
  configPath: string;
  /** What is deployed as the functions' config file. */
  configText: string;
  out: string | undefined;
  settings: Record<string, unknown>;
}

const OWN_CONFIG = 'catalog-poller.yaml';
const RETENTIONS = [
  1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1096, 1827, 2192, 2557, 2922, 3288, 3653,
];

function oneOf(allowed: number[]): (text: string) => number {
  return (text) => {
    if (allowed.includes(Number(text))) return Number(text);
    throw new InvalidArgumentError(`Choose from ${allowed.join(', ')}.`);
  };
}

function between(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

function listOf(pattern: RegExp, example: string): (text: string) => string[] {
  return (text) => {
    const items = text.split(',').map((item) => item.trim());
    if (items.every((item) => pattern.test(item))) return items;
    throw new InvalidArgumentError(`Write the values like ${example}, with commas between.`);
  };
}

/** Reads the arguments of `npm run package`, and the config file that they name. */
export function readPackageInput(args: string[], env: NodeJS.ProcessEnv, examplePath: string): PackageInput {
  const options = new Command('npm run package --')
    .description('Builds the CloudFormation template and the bundles in .serverless/, with no call to AWS.')
    .option('--config <file>', `the clusters (default: CATALOG_POLLER_CONFIG, ${OWN_CONFIG}, or the example)`)
    .option('--region <region>', 'where to deploy', env.AWS_REGION || 'us-east-1')
    .option('--stage <name>', "the end of the stack's name", 'prod')
    .option('--webhook-secret <name>', 'the Secrets Manager secret that turns the hooks on')
    .option('--tick-minutes <n>', 'the time between ticks', oneOf([1, 2, 3, 4, 5]), 1)
    .option('--max-concurrency <n>', 'the most workers at once (default: one for each cluster)', between(2, 1000))
    .option('--log-retention-days <n>', 'how long logs are kept', oneOf(RETENTIONS), 30)
    .option('--subnet-ids <ids>', 'runs the worker in a VPC', listOf(/^subnet-\w+$/, 'subnet-0a1b'))
    .option('--security-group-ids <ids>', "the worker's groups in that VPC", listOf(/^sg-\w+$/, 'sg-0a1b'))
    .option(
      '--ecr-repositories <arns>',
      'the only ECR repositories that the worker may read',
      listOf(/^arn:[\w-]+:ecr:.+:repository\/.+/, 'arn:aws:ecr:REGION:ACCOUNT:repository/NAME'),
    )
    .option('--out <directory>', 'builds in a copy of the service there')
    .parse(args, { from: 'user' })
    .opts<StackOptions & { config?: string; stage: string; out?: string }>();
  const configPath = options.config || env.CATALOG_POLLER_CONFIG || (existsSync(OWN_CONFIG) ? OWN_CONFIG : examplePath);
  const config = loadConfig(configPath);
  const checks = config.clusters.flatMap(({ verify }) => verify);
  if ([...registryHosts(config), ...checks].some(({ caFile }) => caFile)) {
    throw new PollerError(
      'invalid-config',
      "A caFile is not deployed with the functions. Put the file's PEM text under ca.",
    );
  }
  const local = checks.find(({ tokenEnv, tokenFile }) => tokenEnv || tokenFile);
  if (local) {
    throw new PollerError(
      'invalid-config',
      `The token of the verify check ${local.name} is not deployed with the functions. Put the token in Secrets Manager, and name it under tokenSecret.`,
    );
  }
  const settings = { ...stackSettings(config, options), stage: options.stage };
  return { configPath, configText: selfContainedConfig(configPath, config), out: options.out, settings };
}

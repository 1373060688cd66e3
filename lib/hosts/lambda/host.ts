import { loadConfig } from '../../adapters/config/load.ts';
import type { Config } from '../../adapters/config/schema.ts';
import { type Clock, systemClock } from '../../base/clock.ts';
import { PollerError } from '../../base/errors.ts';

/** What a Lambda function is given once, when it starts. */
export interface Host {
  config: Config;
  env: NodeJS.ProcessEnv;
  clock: Clock;
  write: (line: string) => void;
}

export function lambdaHost(): Host {
  const { env } = process;
  return {
    config: loadConfig(required(env, 'CATALOG_POLLER_CONFIG')),
    env,
    clock: systemClock,
    // Don't use console.log, because Lambda adds a prefix to its lines that would hide the metrics from CloudWatch.
    write: (line) => process.stdout.write(line),
  };
}

export function required(env: NodeJS.ProcessEnv, name: string): string {
  const value = env[name];
  if (value) return value;
  throw new PollerError(
    'invalid-config',
    `${name} is not set. Deploy the function with serverless.yml, which sets it.`,
  );
}

/** The part of Lambda's context that we use. */
export interface Invocation {
  awsRequestId: string;
  getRemainingTimeInMillis(): number;
}

import { type Command, InvalidArgumentError, Option } from 'commander';
import { messageOf } from '../../base/errors.ts';
import { parseDelay } from '../../base/time.ts';
import { NAMESPACE_NAME } from '../../domain/olm/labels.ts';
import type { Format } from './terminal.ts';

export const EVERY_MINUTE = '* * * * *';

export interface ClusterFlags {
  kubeconfig?: string;
  context?: string[];
  config?: string;
  cluster?: string[];
  namespace?: string;
  stateNamespace?: string;
  output: Format;
  logFormat: 'text' | 'json';
}

export function withClusterFlags(command: Command): Command {
  return command
    .option('--kubeconfig <file>', 'the kubeconfig to use (default: $KUBECONFIG, then ~/.kube/config)')
    .option('--context <name>', 'the kubeconfig context to use (repeat the flag for several clusters)', collect)
    .option('--config <file>', 'a config file that lists the clusters (default: $CATALOG_POLLER_CONFIG)')
    .option('--cluster <name>', "only this cluster of the config file (may be repeated, and '*' means all)", collect)
    .option('-n, --namespace <name>', 'only this namespace (default: all)', namespaceName)
    .addOption(new Option('-A, --all-namespaces', 'all namespaces, which is the default').hideHelp())
    .option('--state-namespace <name>', "where the poller's state is kept (default: catalog-poller)", namespaceName)
    .addOption(new Option('-o, --output <format>', 'result format').choices(['table', 'json', 'yaml']).default('table'))
    .addOption(new Option('--log-format <format>', 'format of stderr').choices(['text', 'json']).default('text'));
}

export function durationOption(flags: string, description: string, fallback?: string): Option {
  const option = new Option(flags, description).argParser(duration);
  return fallback ? option.default(duration(fallback), fallback) : option;
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function duration(text: string): number {
  try {
    return parseDelay(text);
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error));
  }
}

function namespaceName(text: string): string {
  if (NAMESPACE_NAME.test(text)) return text;
  throw new InvalidArgumentError('A namespace name is up to 63 lower-case letters, digits and dashes.');
}

import { InvalidArgumentError, Option } from 'commander';
import { EVERY_MINUTE, withClusterFlags } from '../flags.ts';
import { type Definition, examples } from './definition.ts';

const DEFAULT_PORT = 8080;

function portNumber(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('A port is a number up to 65535. Pass 0 to pick a free port.');
}

// Node takes an empty host for every interface, so an unset shell variable would expose the page.
function hostAddress(text: string): string {
  if (text.trim()) return text.trim().replace(/^\[(.+)\]$/, '$1');
  throw new InvalidArgumentError('Name an address, such as 127.0.0.1, or 0.0.0.0 for every interface.');
}

export const defineServe: Definition = (program, run) => {
  const command = withClusterFlags(program.command('serve'))
    .description('run as a daemon, with a schedule, push hooks, metrics and a status page (logs JSON to stderr)')
    .option('--schedule <cron>', 'when to look for catalogs that are due', EVERY_MINUTE)
    .option('--port <number>', 'the port for the page, hooks, metrics and health routes', portNumber, DEFAULT_PORT)
    .option('--host <address>', 'the address for --port (the page has no login)', hostAddress, '127.0.0.1')
    .option('--hooks-port <number>', 'a further port with only the hooks and health routes', portNumber)
    .option('--hooks-host <address>', 'the address for --hooks-port (default: the same as --host)', hostAddress)
    .option('--metrics-port <number>', 'a further port with only the metrics and health routes', portNumber)
    .option('--metrics-host <address>', 'the address for --metrics-port (default: the same as --host)', hostAddress)
    .addHelpText(
      'after',
      `${examples('serve', 'serve --config fleet.yaml --hooks-port 8081 --hooks-host 0.0.0.0')}

Hooks are off until CATALOG_POLLER_WEBHOOK_SECRET is set.`,
    )
    .action(run(async () => (await import('../commands/serve.ts')).serve));

  // Hide --output and --log-format, because `serve` prints no results and always logs JSON.
  for (const option of command.options)
    if (option.long === '--output' || option.long === '--log-format') option.choices(['json']).hideHelp();

  program
    .command('demo')
    .description('show the product on an embedded registry and clusters (touches nothing else)')
    .option('--serve', 'then show the status page of a fleet with releases to approve, on loopback, until Ctrl-C')
    .addOption(
      new Option('--port <number>', 'the port for --serve')
        .argParser(portNumber)
        .default(DEFAULT_PORT)
        .implies({ serve: true }),
    )
    .addHelpText('after', examples('demo', 'demo --serve'))
    .action(run(async () => (await import('../commands/demo.ts')).demo));
};

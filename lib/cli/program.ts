import { Command, CommanderError } from 'commander';
import { asPollerError } from '../errors.ts';
import { oneLine } from '../text/one-line.ts';
import { VERSION } from '../version.ts';
import { EXIT, type ExitStatus } from './exit-status.ts';
import { durationOption, withClusterFlags } from './flags.ts';
import type { Terminal } from './terminal.ts';

const EXIT_HELP = `
Exit status:
  0  nothing is waiting
  1  drift, a catalog that is not serving, or a failed roll
  2  something could not be checked, or bad usage`;

const examples = (...lines: string[]): string =>
  `\nExamples:\n${lines.map((line) => `  catalog-poller ${line}`).join('\n')}`;

/** kubectl takes flags before the command too, and shell aliases put them there. */
function commandFirst(args: string[], program: Command): string[] {
  const takesValue = (flag: string | undefined): boolean =>
    program.commands.some(({ options }) => options.some((o) => o.required && (o.long === flag || o.short === flag)));
  const at = args.findIndex((arg, index) => !arg.startsWith('-') && !(index > 0 && takesValue(args[index - 1])));
  return at > 0 ? [...args.slice(at, at + 1), ...args.toSpliced(at, 1)] : args;
}

/** Runs one command line. Commands are imported when they run, which keeps `--help` quick. */
export async function runProgram(args: string[], terminal: Terminal): Promise<ExitStatus> {
  let status: ExitStatus = EXIT.clear;
  const program = new Command('catalog-poller')
    .description('Finds OLM catalogs that lag their registry, and rolls them with no downtime.')
    .version(VERSION)
    .exitOverride()
    .configureOutput({ writeOut: terminal.out, writeErr: terminal.err })
    .showHelpAfterError('(add --help for usage)')
    .addHelpText('after', `${examples('demo', 'status', 'sync -n olm')}\n${EXIT_HELP}`);

  withClusterFlags(program.command('status'))
    .description('report which catalogs lag their registry; writes nothing')
    .argument('[name]', 'explain the verdict for this catalog')
    .addHelpText(
      'after',
      `${examples('status', 'status operatorhubio-catalog -n olm', 'status -o json')}\n${EXIT_HELP}`,
    )
    .action(async (name, flags) => {
      status = await (await import('./commands/check.ts')).status(name, flags, terminal);
    });

  withClusterFlags(program.command('sync'))
    .description('check once, roll the catalogs that lag, and wait for the rolls')
    .argument('[name]', 'only this catalog')
    .option('--dry-run', 'say what would be rolled, and write nothing')
    .addOption(durationOption('--timeout <duration>', 'how long to wait; the next pass continues a roll', '5m'))
    .addOption(durationOption('--candidate-deadline <duration>', 'how long a new pod may take to be Ready', '15m'))
    .addHelpText(
      'after',
      `${examples('sync --dry-run', 'sync operatorhubio-catalog -n olm --timeout 20m')}\n${EXIT_HELP}`,
    )
    .action(async (name, flags) => {
      status = await (await import('./commands/check.ts')).sync(name, flags, terminal);
    });

  withClusterFlags(program.command('history'))
    .description('list drift episodes, oldest first')
    .argument('[name]', 'only this catalog')
    .addHelpText('after', examples('history', 'history operatorhubio-catalog -n olm -o yaml'))
    .action(async (name, flags) => {
      status = await (await import('./commands/history.ts')).history(name, flags, terminal);
    });

  program
    .command('demo')
    .description('watch the main job on an embedded registry and cluster; touches nothing else')
    .addHelpText('after', examples('demo'))
    .action(async () => {
      status = await (await import('./commands/demo.ts')).demo(terminal, runProgram);
    });

  try {
    await program.parseAsync(commandFirst(args, program), { from: 'user' });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.clear : EXIT.unchecked;
    terminal.err(`error: ${oneLine(asPollerError(error).message, 2000)}\n`);
    return EXIT.unchecked;
  }
}

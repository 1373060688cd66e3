import { Command, CommanderError } from 'commander';
import { asPollerError } from '../../base/errors.ts';
import { oneLine } from '../../base/text.ts';
import { VERSION } from '../../base/version.ts';
import { defineChecks } from './definitions/checks.ts';
import { defineControls } from './definitions/controls.ts';
import { CHECK_EXIT, examples } from './definitions/definition.ts';
import { defineInstalls } from './definitions/installs.ts';
import { defineServe } from './definitions/serve.ts';
import { EXIT, type ExitStatus } from './exit-status.ts';
import type { Terminal } from './terminal.ts';

const DEFINITIONS = [defineChecks, defineControls, defineInstalls, defineServe];

const DESCRIPTION = `Keeps OLM's operator catalogs up to date with their registry, and controls when each cluster gets a new catalog image or operator version.

A roll replaces the image that a catalog serves. By default, a catalog that is not locked rolls with no downtime. A locked catalog can have a short gap.`;

/** The headings of `--help`, and the commands under each. */
const JOBS = {
  'Keep catalogs current:': ['preflight', 'status', 'sync', 'serve'],
  "Promote your own catalog, or control a vendor's operators:": ['lock', 'operators', 'approve'],
  'Review a catalog before the merge:': ['diff'],
  'Stop a bad release, and go back:': ['hold', 'pin', 'unpin', 'resume'],
  'Repair a stuck install:': ['doctor'],
  'Say what ran, and who approved it:': ['history'],
  'For rare cases:': ['unlock', 'adopt', 'release', 'unpack', 'copies', 'demo', 'help'],
};

/** Lists the commands of `--help` by job, whatever the order in which they were defined. */
function groupByJob(program: Command): void {
  const order = Object.values(JOBS).flat();
  program.commandsGroup('For rare cases:').helpCommand('help [command]', 'show the help of a command');
  for (const [heading, names] of Object.entries(JOBS))
    for (const command of program.commands) if (names.includes(command.name())) command.helpGroup(heading);
  (program.commands as Command[]).sort((a, b) => order.indexOf(a.name()) - order.indexOf(b.name()));
}

/**
 * Moves the command's name to the front of the arguments. kubectl accepts flags before the command, and shell aliases
 * put them there, so we accept that too.
 */
function commandFirst(args: string[], program: Command): string[] {
  const takesValue = (flag: string | undefined): boolean =>
    program.commands.some(({ options }) => options.some((o) => o.required && (o.long === flag || o.short === flag)));
  const at = args.findIndex((arg, index) => !arg.startsWith('-') && !(index > 0 && takesValue(args[index - 1])));
  return at > 0 ? [...args.slice(at, at + 1), ...args.toSpliced(at, 1)] : args;
}

export async function runProgram(args: string[], terminal: Terminal): Promise<ExitStatus> {
  let status: ExitStatus = EXIT.clear;
  const program = new Command('catalog-poller')
    .description(DESCRIPTION)
    .version(VERSION)
    .exitOverride()
    .configureOutput({ writeOut: terminal.out, writeErr: terminal.err })
    .showHelpAfterError('(add --help for usage)')
    .addHelpText('after', examples('demo', 'status', 'sync -n olm') + CHECK_EXIT);

  for (const define of DEFINITIONS) {
    define(program, (load) => async (...args) => {
      // Drop the last argument, which is commander's own Command object.
      status = await (await load())(...([...args.slice(0, -1), terminal, runProgram] as never[]));
    });
  }

  groupByJob(program);

  try {
    await program.parseAsync(commandFirst(args, program), { from: 'user' });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.clear : EXIT.unchecked;
    terminal.err(`error: ${oneLine(asPollerError(error).message, 2000)}\n`);
    return EXIT.unchecked;
  }
}

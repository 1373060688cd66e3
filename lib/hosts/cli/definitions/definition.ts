import type { Command } from 'commander';
import type { ExitStatus } from '../exit-status.ts';

/**
 * Turns a loader of a command's function into a commander action. The function is called with the command's arguments,
 * its flags, the terminal, and a way to run another command line.
 */
type Run = (load: () => Promise<(...args: never[]) => Promise<ExitStatus>>) => (...args: unknown[]) => Promise<void>;

/** Declares commands. `run` imports their code only when one runs, which keeps `--help` quick. */
export type Definition = (program: Command, run: Run) => void;

/** Returns the help text that says what the exit statuses 0, 1 and 2 mean for a command. */
export function exitHelp(clear: string, waiting: string, unchecked = 'something could not be checked'): string {
  return `\n\nExit status:\n  0  ${clear}\n  1  ${waiting}\n  2  ${unchecked}, or bad usage`;
}

export const CHECK_EXIT = exitHelp(
  'nothing needs attention',
  'a catalog has drifted, may have drifted or is not serving, or a roll or an approval is still due',
);

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  catalog-poller ${line}`).join('\n')}`;
}

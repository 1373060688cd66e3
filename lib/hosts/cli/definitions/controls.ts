import type { Command } from 'commander';
import { durationOption, withClusterFlags } from '../flags.ts';
import { type Definition, examples } from './definition.ts';

const CATALOG = 'the catalog: NAME, NAMESPACE/NAME or clustercatalog/NAME';
const CATALOG_OR_OPERATOR = 'a catalog (NAME, NAMESPACE/NAME or clustercatalog/NAME), or operator/PACKAGE';

/** Declares a command that edits a catalog's spec, with the flags that all such commands share. */
function specCommand(program: Command, name: string, alsoForces = ''): Command {
  return withClusterFlags(program.command(name))
    .argument('<name>', CATALOG)
    .option(
      '--force',
      `go on even if Argo CD or Flux manages the catalog, ${alsoForces}or someone has edited the values that an earlier command set`,
    )
    .option('--dry-run', 'check everything and print the change, but write nothing');
}

/**
 * Declares a command that may change a catalog's image. Such a command waits until the new image serves, and keeps the
 * old image if the new one fails.
 */
function imageCommand(program: Command, name: string): Command {
  return specCommand(program, name, 'the new image fails, ')
    .option('--reason <text>', 'why you make the change (shown by history --served)')
    .addOption(durationOption('--timeout <duration>', 'how long to wait for the new image to serve', '15m'));
}

export const defineControls: Definition = (program, run) => {
  withClusterFlags(program.command('hold'))
    .description("stop a catalog's rolls or an operator's approvals, or stop both on whole clusters")
    .argument('[name]', CATALOG_OR_OPERATOR)
    .option('--all', 'hold every catalog and operator of the chosen clusters, including those added later')
    .option('--reason <text>', 'why you set the hold (shown wherever the hold makes a release wait)')
    .option('--until <time>', 'end the hold at this RFC 3339 time')
    .addOption(durationOption('--for <duration>', 'end the hold after this long').conflicts('until'))
    .addHelpText(
      'after',
      examples(
        'hold community -n olm --reason "bad push" --for 4h',
        'hold operator/widget',
        'hold --all --config fleet.yaml',
      ),
    )
    .action(run(async () => (await import('../commands/hold.ts')).hold));

  withClusterFlags(program.command('resume'))
    .description('lift a hold')
    .argument('[name]', CATALOG_OR_OPERATOR)
    .option('--all', 'lift the hold that hold --all set (holds on single catalogs and operators stay)')
    .addHelpText('after', examples('resume community -n olm', 'resume --all --config fleet.yaml'))
    .action(run(async () => (await import('../commands/hold.ts')).resume));

  imageCommand(program, 'lock')
    .description("put the running digest in a catalog's spec, so that only the poller changes what the catalog serves")
    .addHelpText(
      'after',
      examples('lock community -n olm', 'lock olm/community --dry-run', 'lock clustercatalog/community'),
    )
    .action(run(async () => (await import('../commands/edit-spec.ts')).lock));

  imageCommand(program, 'unlock')
    .description('return a locked catalog to its tag, which is then pulled regardless of any hold or gate')
    .addHelpText('after', examples('unlock community -n olm', 'unlock olm/community --dry-run'))
    .action(run(async () => (await import('../commands/edit-spec.ts')).unlock));

  imageCommand(program, 'pin')
    .description('keep a catalog on one digest until unpin, to freeze the catalog or to go back to an earlier image')
    .option('--to <previous|digest>', 'the image that ran before, or a whole digest (default: what runs now)')
    .addHelpText(
      'after',
      examples('pin community -n olm', 'pin olm/community --to previous --dry-run', 'pin community --to sha256:…'),
    )
    .action(run(async () => (await import('../commands/edit-spec.ts')).pin));

  imageCommand(program, 'unpin')
    .description(
      'end a pin: a locked catalog follows its tag as the controls allow, and any other pulls its tag at once',
    )
    .addHelpText('after', examples('unpin community -n olm', 'unpin olm/community --dry-run'))
    .action(run(async () => (await import('../commands/edit-spec.ts')).unpin));

  specCommand(program, 'adopt')
    .description("turn off OLM's own poll of a catalog, and let the poller roll the catalog")
    .addHelpText(
      'after',
      examples('adopt community -n olm', 'adopt olm/community --dry-run', 'adopt clustercatalog/community'),
    )
    .action(run(async () => (await import('../commands/edit-spec.ts')).adopt));

  specCommand(program, 'release')
    .description("undo adopt: restore OLM's own poll and the catalog's earlier mode")
    .addHelpText('after', examples('release community -n olm', 'release olm/community -o json'))
    .action(run(async () => (await import('../commands/edit-spec.ts')).release));

  withClusterFlags(program.command('approve'))
    .description(
      'let one digest of a catalog, or one version of an operator, through the controls that wait for a person',
    )
    .argument('<name>', CATALOG_OR_OPERATOR)
    .argument(
      '[digest|tag|version]',
      'for a catalog: a digest, its first 12 or more digits, or a tag (default: the digest last recorded as waiting). For an operator: the version',
    )
    .option(
      '--now',
      'emergency approval: also pass delays, windows and the setting after, but never a hold, a signature rule or up-to (needs --reason)',
    )
    .option('--reason <text>', 'why you approve (shown by history)')
    .addHelpText(
      'after',
      examples(
        'diff community -n olm',
        'approve community 3f450683aeee -n olm',
        'approve operator/widget 1.4.2 --cluster prod',
        'approve olm/community hotfix-1 --now --reason "security fix"',
      ),
    )
    .action(run(async () => (await import('../commands/approve.ts')).approve));
};

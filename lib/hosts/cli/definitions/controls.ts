import type { Command } from 'commander';
import { durationOption, withClusterFlags } from '../flags.ts';
import { type Definition, examples } from './definition.ts';

const CATALOG = 'the catalog: NAME, NAMESPACE/NAME or clustercatalog/NAME';
const CATALOG_OR_OPERATOR = `${CATALOG}; or operator/PACKAGE`;

/** What the commands that edit a catalog's spec have in common. */
function specCommand(program: Command, name: string, alsoForces = ''): Command {
  return withClusterFlags(program.command(name))
    .argument('<name>', CATALOG)
    .option(
      '--force',
      `go on although Argo CD or Flux manages the catalog, ${alsoForces}or someone has changed it meanwhile`,
    )
    .option('--dry-run', 'check everything and print the change, but write nothing');
}

/** Those that may change the image. They wait until the new one serves, and keep the old one if it fails. */
function imageCommand(program: Command, name: string): Command {
  return specCommand(program, name, 'the new image fails, ')
    .option('--reason <text>', 'why; kept in the record of what served')
    .addOption(durationOption('--timeout <duration>', 'how long the new image may take to serve', '15m'));
}

export const defineControls: Definition = (program, run) => {
  withClusterFlags(program.command('hold'))
    .description("stop a catalog's rolls, an operator's approvals, or both on whole clusters")
    .argument('[name]', CATALOG_OR_OPERATOR)
    .option('--all', 'every catalog and operator of the chosen clusters, present and future')
    .option('--reason <text>', 'shown wherever the hold stops a roll')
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
    .option('--all', "lift the clusters' own hold; holds on single catalogs and operators stay")
    .addHelpText('after', examples('resume community -n olm', 'resume --all --config fleet.yaml'))
    .action(run(async () => (await import('../commands/hold.ts')).resume));

  imageCommand(program, 'lock')
    .description('put the digest that runs in the spec and follow the tag, so that only what passed can serve')
    .addHelpText(
      'after',
      examples('lock community -n olm', 'lock olm/community --dry-run', 'lock clustercatalog/community'),
    )
    .action(run(async () => (await import('../commands/edit-spec.ts')).lock));

  imageCommand(program, 'unlock')
    .description('put a locked catalog back on its tag, which is then pulled past any hold or gate')
    .addHelpText('after', examples('unlock community -n olm', 'unlock olm/community --dry-run'))
    .action(run(async () => (await import('../commands/edit-spec.ts')).unlock));

  imageCommand(program, 'pin')
    .description('freeze or roll back a catalog by digest; the old content serves until the new is ready')
    .option('--to <previous|digest>', 'the image that ran before, or a whole digest (default: what runs now)')
    .addHelpText(
      'after',
      examples('pin community -n olm', 'pin olm/community --to previous --dry-run', 'pin community --to sha256:…'),
    )
    .action(run(async () => (await import('../commands/edit-spec.ts')).pin));

  imageCommand(program, 'unpin')
    .description('put a pinned catalog back on its tag; a locked one goes back to following it, through the checks')
    .addHelpText('after', examples('unpin community -n olm', 'unpin olm/community --dry-run'))
    .action(run(async () => (await import('../commands/edit-spec.ts')).unpin));

  specCommand(program, 'adopt')
    .description("turn off OLM's own poll of a catalog, and let the poller roll it")
    .addHelpText(
      'after',
      examples('adopt community -n olm', 'adopt olm/community --dry-run', 'adopt clustercatalog/community'),
    )
    .action(run(async () => (await import('../commands/edit-spec.ts')).adopt));

  specCommand(program, 'release')
    .description('give an adopted catalog back to OLM, as it was')
    .addHelpText('after', examples('release community -n olm', 'release olm/community -o json'))
    .action(run(async () => (await import('../commands/edit-spec.ts')).release));

  withClusterFlags(program.command('approve'))
    .description("let one digest through a catalog's gate, or let one operator version's InstallPlan be approved")
    .argument('<name>', CATALOG_OR_OPERATOR)
    .argument(
      '[digest|tag|version]',
      "a digest, its first 12 or more digits, or a tag (default: the digest last recorded); or the operator's version",
    )
    .option('--now', 'in an emergency: also pass delays, windows and after, but never a hold')
    .option('--reason <text>', 'why; kept in the history')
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

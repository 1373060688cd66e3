import { Option } from 'commander';
import { collect, durationOption, withClusterFlags } from '../flags.ts';
import { CHECK_EXIT, type Definition, examples, exitHelp } from './definition.ts';

const DIFF_EXIT = exitHelp(
  'no difference; with --fail-on harm, no new harm',
  'invalid content, or a difference; with --fail-on harm, invalid content or new harm',
);

export const defineChecks: Definition = (program, run) => {
  withClusterFlags(program.command('preflight'))
    .description(
      'test whether an account can do what the config asks, and print a remedy for each failure (writes nothing)',
    )
    .option('--as <user>', "test this account, such as the poller's (registries are still asked from this machine)")
    .option('--as-group <group>', 'with --as, a group of that account (may be repeated)', collect)
    .addOption(durationOption('--timeout <duration>', 'how long to wait for each cluster and its registries', '1m'))
    .addHelpText(
      'after',
      examples(
        'preflight -n olm',
        'preflight --config config.yaml --as system:serviceaccount:catalog-poller:catalog-poller',
      ) +
        exitHelp(
          'everything would work, perhaps with warnings',
          'something would fail',
          'nothing failed but something could not be checked',
        ),
    )
    .action(run(async () => (await import('../commands/preflight.ts')).preflight));

  withClusterFlags(program.command('status'))
    .description('show which catalogs have drifted from their tag, and what they wait for (writes nothing)')
    .argument('[name]', 'explain the verdict for this catalog')
    .addHelpText('after', examples('status', 'status operatorhubio-catalog -n olm', 'status -o json') + CHECK_EXIT)
    .action(run(async () => (await import('../commands/check.ts')).status));

  withClusterFlags(program.command('sync'))
    .description('check every catalog once, then make the rolls and InstallPlan approvals that the controls allow')
    .argument('[name]', 'only this catalog, and its operators')
    .option('--dry-run', 'say what would be rolled or approved, and write nothing')
    .option(
      '--replace-controls',
      "replace the controls recorded on the cluster with this config's, even if these are looser",
    )
    .addOption(
      durationOption(
        '--timeout <duration>',
        'how long to wait for rolls (the next pass continues an unfinished roll)',
        '5m',
      ),
    )
    .addOption(
      durationOption('--candidate-deadline <duration>', 'how long a candidate pod may take to be Ready (default: 15m)'),
    )
    .addHelpText('after', examples('sync --dry-run', 'sync operatorhubio-catalog -n olm --timeout 20m') + CHECK_EXIT)
    .action(run(async () => (await import('../commands/check.ts')).sync));

  withClusterFlags(program.command('history'))
    .description("list episodes of drift, the digests that a catalog served, or an operator's versions")
    .argument('[name]', 'only this catalog, or operator/PACKAGE for the versions of that operator')
    .option('--served', 'list when each digest served, and who caused the change')
    .addOption(new Option('--at <time>', 'only what served or ran at this RFC 3339 time').implies({ served: true }))
    .addOption(
      durationOption('--since <duration>', 'only what has served or run within this long')
        .implies({ served: true })
        .conflicts('at'),
    )
    .addHelpText(
      'after',
      examples(
        'history operatorhubio-catalog -n olm -o yaml',
        'history --served --since 168h',
        'history community --served --at 2030-01-31T08:00:00Z',
        'history operator/widget --at 2030-01-31T08:00:00Z',
      ),
    )
    .action(run(async () => (await import('../commands/history.ts')).history));

  const command = withClusterFlags(program.command('diff'))
    .description('show what a roll would change, or compare two catalogs (writes nothing)')
    .argument(
      '<name|from>',
      'the name of a catalog in the clusters, or else the old image, OCI layout, image archive, directory or SQLite file',
    )
    .argument('[to]', 'the new image, OCI layout, image archive, directory or SQLite file')
    .option('--to <image|dir>', 'with NAME, the new content (default: the tag that the catalog follows)')
    .option('-f, --filename <path...>', 'with FROM TO, objects saved from a cluster: files, directories, archives or -')
    .option('--catalog <name>', 'with -f, the catalog that the content is for')
    .addOption(new Option('--fail-on <what>', 'exit 1 only for invalid content or new harm').choices(['harm']))
    .option(
      '--check-images',
      'also look up the images that upgrades need, and compare the rights of the old and new versions',
    )
    .addHelpText(
      'after',
      examples(
        'diff operatorhubio-catalog -n olm',
        'diff community --to ./catalog --config fleet.yaml --fail-on harm',
        'diff registry.example.com/team/index:v1 ./catalog -o markdown',
        'diff ./old ./new -f cluster.yaml --catalog olm/community --fail-on harm',
      ) + DIFF_EXIT,
    )
    .action(run(async () => (await import('../commands/diff.ts')).diff));
  command.options.find(({ long }) => long === '--output')?.choices(['table', 'json', 'yaml', 'markdown']);
};

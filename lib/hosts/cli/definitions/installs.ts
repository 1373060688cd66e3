import { InvalidArgumentError } from 'commander';
import type { OpenShiftMinor } from '../../../domain/catalog/max-openshift.ts';
import { collect, durationOption, withClusterFlags } from '../flags.ts';
import { type Definition, examples, exitHelp } from './definition.ts';

const OPERATORS_EXIT = exitHelp(
  'no operator has failed (with --ready-for: all operators are ready)',
  'an operator has failed (with --ready-for: an operator is not ready)',
);
const DOCTOR_EXIT = exitHelp(
  'no finding is an error',
  'at least one finding is an error',
  'something could not be read or repaired',
);
const UNPACK_EXIT = exitHelp(
  'the bundle is valid (--dry-run) or is stored, or OLM waits for no bundle',
  'the bundle is invalid, or OLM has every bundle and the install is still stuck',
  'something could not be checked, the command refused',
);
const COPIES_EXIT = exitHelp('no finding is an error', 'at least one finding is an error');

export const defineInstalls: Definition = (program, run) => {
  withClusterFlags(program.command('operators'))
    .description(
      'list every Subscription and ClusterExtension with its version, health and deprecation (writes nothing)',
    )
    .option(
      '--ready-for <version>',
      'say whether each operator allows this version of OpenShift, such as 4.21',
      openShiftMinor,
    )
    .addHelpText(
      'after',
      examples('operators', 'operators -n team-a -o json', 'operators --config fleet.yaml --ready-for 4.21') +
        OPERATORS_EXIT,
    )
    .action(run(async () => (await import('../commands/operators.ts')).operators));

  withClusterFlags(program.command('doctor'))
    .description('find why operator installs are stuck, and lint catalogs')
    .argument('[name]', 'only what concerns this catalog, Subscription, ClusterExtension, package or CSV')
    .option(
      '-f, --filename <path>',
      'read a file, a directory, an archive or - instead of a cluster (may be repeated)',
      collect,
    )
    .option('--skip-content', "don't download catalogs to look for upgrades that are silently blocked")
    .option('--fix', 'clear failed unpack Jobs and remove stuck update pods')
    .option('--dry-run', 'with --fix, say what would be repaired, and write nothing')
    .addHelpText(
      'after',
      examples('doctor', 'doctor my-operator -n operators --fix --dry-run', 'doctor -f must-gather/') + DOCTOR_EXIT,
    )
    .action(run(async () => (await import('../commands/doctor.ts')).doctor));

  const unpack = withClusterFlags(program.command('unpack'))
    .description("write a bundle image into OLM's ConfigMap with no pod, or free an install that waits for one")
    .argument(
      '[image]',
      'the bundle image, exactly as the catalog writes it (with --dry-run, also a directory, OCI layout or archive)',
    )
    .option('--catalog <name>', 'the CatalogSource that owns the ConfigMap and whose pull secrets are used')
    .option('--for-subscription <name>', "supply this Subscription's bundle, and replace OLM's unpack Job")
    .option('--dry-run', 'check everything and report, but write nothing (without -n, no cluster is used)')
    .addOption(durationOption('--timeout <duration>', 'how long to wait for each answer from OLM', '30s'))
    .addHelpText(
      'after',
      examples(
        'unpack ./bundle --dry-run',
        'unpack registry.example.com/team/demo-bundle:v1.0.0 -n olm --catalog community',
        'unpack --for-subscription demo -n operators',
      ) + UNPACK_EXIT,
    )
    .action(run(async () => (await import('../commands/unpack.ts')).unpack));
  const namespace = unpack.options.find(({ long }) => long === '--namespace');
  if (namespace)
    namespace.description = "the catalog's namespace (with --for-subscription, the Subscription's namespace)";

  withClusterFlags(program.command('copies'))
    .description("audit OLM's copies of ClusterServiceVersions, and what they cost (writes nothing)")
    .option('--deep', 'read every copy in full, not only the copies that look wrong')
    .addOption(durationOption('--grace <duration>', 'how long OLM may take to catch up with a change', '2m'))
    .addOption(
      durationOption(
        '--sample <duration>',
        'first watch this long for OLM rewriting copies in a loop (6m covers one of its syncs)',
      ),
    )
    .addHelpText(
      'after',
      examples('copies', 'copies -n team-a', 'copies --deep -o json', 'copies --sample 6m') + COPIES_EXIT,
    )
    .action(run(async () => (await import('../commands/copies.ts')).copies));
};

function openShiftMinor(text: string): OpenShiftMinor {
  const [, major, minor] = /^v?([4-9])\.(0|[1-9]\d{0,2})$/.exec(text) ?? [];
  if (major) return { major: Number(major), minor: Number(minor) };
  throw new InvalidArgumentError('Name a minor version of OpenShift, such as 4.21, without a patch.');
}

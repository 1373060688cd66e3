import { PollerError } from '../../errors.ts';
import { DEFAULT_CANDIDATE_DEADLINE } from '../../reconcile/context.ts';
import { runPass } from '../../reconcile/pass.ts';
import { RegistryClient } from '../../registry/client.ts';
import { ociRepository } from '../../registry/repository.ts';
import { systemClock as clock } from '../../time/clock.ts';
import { catalogDetail, catalogTable } from '../catalog-view.ts';
import { connect } from '../connect.ts';
import { type ExitStatus, exitStatusOf } from '../exit-status.ts';
import type { ClusterFlags } from '../flags.ts';
import { render } from '../output.ts';
import { progressLines } from '../progress.ts';
import { noSuchCatalog, scopeOf, select, where } from '../selection.ts';
import type { Terminal } from '../terminal.ts';

export interface SyncFlags extends ClusterFlags {
  dryRun?: boolean;
  timeout: number;
  candidateDeadline: number;
}

export function status(name: string | undefined, flags: ClusterFlags, terminal: Terminal): Promise<ExitStatus> {
  const looking = { ...flags, dryRun: true, timeout: 0, candidateDeadline: DEFAULT_CANDIDATE_DEADLINE };
  return check(name, looking, terminal, name !== undefined);
}

export function sync(name: string | undefined, flags: SyncFlags, terminal: Terminal): Promise<ExitStatus> {
  return check(name, flags, terminal, false);
}

async function check(
  name: string | undefined,
  flags: SyncFlags,
  terminal: Terminal,
  explain: boolean,
): Promise<ExitStatus> {
  const selection = select(name, flags.namespace);
  const client = new RegistryClient(clock);
  const report =
    flags.logFormat === 'json'
      ? (await import('../../report/json-log.ts')).jsonLog({ write: terminal.err })
      : progressLines(terminal.err, clock);
  const { cluster, records } = await runPass(
    {
      ...connect(flags, terminal.env, clock),
      openRepository: (reference, keychain) => ociRepository(client, reference, keychain),
      clock,
      report,
    },
    {
      write: !flags.dryRun,
      trigger: 'cli',
      scope: scopeOf(selection),
      maxMode: 'roll',
      stateNamespace: flags.stateNamespace,
      waitUntil: clock.now() + flags.timeout,
      candidateDeadlineMs: flags.candidateDeadline,
    },
  );
  if (!cluster.ok) throw new PollerError(cluster.reason ?? 'internal', cluster.message);
  if (records.length === 0 && name !== undefined) throw noSuchCatalog(selection);

  const forPeople = (): string => {
    if (records.length > 0) return explain ? records.map(catalogDetail).join('\n') : catalogTable(records, clock.now());
    terminal.err(`There are no catalogs in ${where(selection)}.\n`);
    return '';
  };
  terminal.out(render(flags.output, { items: records }, forPeople));
  return exitStatusOf(records);
}

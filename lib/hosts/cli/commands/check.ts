import { systemClock } from '../../../base/clock.ts';
import { PollerError } from '../../../base/errors.ts';
import { MINUTE } from '../../../base/time.ts';
import type { CatalogDetail } from '../../../domain/record/detail.ts';
import type { Subject } from '../../../domain/record/records.ts';
import { connect, onEachCluster } from '../connect.ts';
import { EXIT, type ExitStatus, exitStatusOf } from '../exit-status.ts';
import type { ClusterFlags } from '../flags.ts';
import { warnOfMissingNamespace } from '../namespace.ts';
import { labelOf, noSuchCatalog, select, where } from '../selection.ts';
import { render, type Terminal } from '../terminal.ts';
import { catalogInFull, catalogTable, progressLines } from '../views/catalogs.ts';
import { planLines } from '../views/operators.ts';

export interface SyncFlags extends ClusterFlags {
  dryRun?: boolean;
  timeout: number;
  candidateDeadline?: number;
}

/**
 * `status` is a dry run of `sync` for the catalogs alone. Its timeout matters only when a gate has to download an
 * image.
 */
export function status(name: string | undefined, flags: ClusterFlags, terminal: Terminal): Promise<ExitStatus> {
  return check(name, { ...flags, dryRun: true, timeout: MINUTE }, terminal, 'catalogs');
}

export async function sync(name: string | undefined, flags: SyncFlags, terminal: Terminal): Promise<ExitStatus> {
  const status = await check(name, flags, terminal);
  if (flags.dryRun && flags.output === 'table' && flags.logFormat === 'text')
    terminal.err('A dry run does not test rights or admission. The command `preflight` tests both.\n');
  return status;
}

async function check(
  name: string | undefined,
  flags: SyncFlags,
  terminal: Terminal,
  only?: 'catalogs',
): Promise<ExitStatus> {
  const selection = select(name, flags.namespace);
  const { clock = systemClock } = terminal;
  const fleet = connect(flags, terminal.env, clock);
  const several = fleet.config.clusters.length > 1;
  const report =
    flags.logFormat === 'json'
      ? (await import('../../../adapters/telemetry/json-log.ts')).jsonLog({ write: terminal.err })
      : progressLines(terminal.err, clock, several);
  const details = new Map<string, CatalogDetail>();
  const describe = (subject: Subject, detail: CatalogDetail): void => {
    details.set(labelOf(subject, true), detail);
  };
  const detailOf = (subject: Subject): CatalogDetail | undefined => details.get(labelOf(subject, true));
  const options = { report, describe, selection, only, dryRun: flags.dryRun, waitUntil: clock.now() + flags.timeout };
  const { results, complete: reached } = await onEachCluster(fleet, terminal, async (settings) => {
    const { cluster, records, plans, planFaults } = await fleet.run(
      { kind: 'all', cluster: settings.name, trigger: 'cli' },
      options,
    );
    if (!cluster.ok) throw new PollerError(cluster.reason ?? 'internal', cluster.message);
    const unlisted = cluster.unlisted.length > 0 && (name === undefined || records.length === 0);
    return { records, plans, unchecked: unlisted || planFaults.length > 0 };
  });
  const records = results.flatMap((result) => result.records);
  const plans = results.flatMap((result) => result.plans);
  const complete = reached && !results.some(({ unchecked }) => unchecked);
  if (complete && records.length === 0) await warnOfMissingNamespace(fleet, selection.namespace, terminal);
  if (complete && records.length === 0 && name !== undefined) throw noSuchCatalog(selection);

  const explain = only !== undefined && name !== undefined;
  const forPeople = (): string => {
    if (records.length > 0)
      return explain ? records.map(catalogInFull).join('\n') : catalogTable(records, detailOf, clock.now(), several);
    if (complete) terminal.err(`There are no catalogs in ${where(selection)}.\n`);
    return '';
  };
  terminal.out(
    render(
      flags.output,
      { items: records, ...(plans.length > 0 && { plans }) },
      () => forPeople() + planLines(plans, several),
    ),
  );
  return complete ? exitStatusOf(records, plans) : EXIT.unchecked;
}

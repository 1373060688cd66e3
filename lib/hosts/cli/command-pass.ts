import type { Clock } from '../../base/clock.ts';
import { MINUTE } from '../../base/time.ts';
import { type AnyCatalog, identityOf } from '../../domain/olm/catalog.ts';
import type { Report } from '../../domain/record/records.ts';
import type { CommandRun } from '../../domain/request.ts';
import type { Fleet } from '../../reconcile/fleet.ts';
import type { CommandPass } from '../../tools/spec-edits/change-image.ts';

/**
 * Extra time to wait after --timeout. That flag limits how long the new image may take to start, and the old pod still
 * has to drain afterwards.
 */
const HANDOVER = 3 * MINUTE;

/** The catalog that a command has found on one cluster, and where to report on it. */
export interface CommandSubject {
  fleet: Fleet;
  cluster: string;
  catalog: AnyCatalog;
  progress(message: string): void;
  warn(message: string): void;
}

/** Runs the ordinary pass for one catalog. Ctrl-C ends the wait, so that the command can withdraw its request. */
export async function commandPass(
  { fleet, cluster, catalog, progress, warn }: CommandSubject,
  command: CommandRun,
  clock: Clock,
): Promise<CommandPass> {
  const { kind, namespace, name } = identityOf(catalog);
  const report: Report = (record) => {
    if (record.event === 'roll.step') progress(record.message);
    if (record.event === 'warning') warn(record.message);
  };
  const interrupted = new AbortController();
  const interrupt = (): void => interrupted.abort();
  let failure: CommandPass['failure'] = null;
  process.once('SIGINT', interrupt);
  const result = await fleet
    .run(
      { kind: 'all', cluster, trigger: 'cli' },
      {
        report,
        command,
        selection: { kind, namespace: namespace || undefined, name },
        readUntil: clock.now() + command.timeoutMs,
        waitUntil: clock.now() + command.timeoutMs + HANDOVER,
        stopWaiting: interrupted.signal,
        describe(_, detail) {
          failure = detail.commandFailure;
        },
      },
    )
    .finally(() => process.off('SIGINT', interrupt));
  const [record] = result.records;
  return { record, message: (record ?? result.cluster).message, failure };
}

import { shellWord } from '../../../domain/diagnosis/commands.ts';
import type { BoardEntry, ClusterView } from '../board.ts';

/** Changes every text in which a catalog's check says what its release waits for. */
export function withRewording(entry: BoardEntry, change: (text: string) => string): BoardEntry {
  const { record, detail } = entry;
  if (!record?.waitingFor || !detail?.waitingFor) return entry;
  const { cause, nextStep } = detail.waitingFor;
  return {
    ...entry,
    record: { ...record, message: change(record.message), waitingFor: change(record.waitingFor) },
    detail: {
      ...detail,
      waitingFor: { ...detail.waitingFor, cause: change(cause), nextStep: nextStep && change(nextStep) },
    },
  };
}

/**
 * Adds --context to the commands in a catalog's messages, if the daemon has no config file. Without that flag, a
 * command would reach the reader's current context.
 */
export function withAimedCommands(entry: BoardEntry, { aim = [] }: ClusterView): BoardEntry {
  if (aim[0] !== '--context') return entry;
  const flags = aim.map(shellWord).join(' ');
  return withRewording(entry, (text) =>
    text.replace(/`catalog-poller [^`]+(?=`)/g, (command) => `${command} ${flags}`),
  );
}

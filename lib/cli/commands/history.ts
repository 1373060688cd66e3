import { shortDigest } from '../../image/digest.ts';
import { readHistory } from '../../reconcile/history.ts';
import type { EpisodeRecord } from '../../report/records.ts';
import { systemClock as clock } from '../../time/clock.ts';
import { formatDuration } from '../../time/duration.ts';
import { connect } from '../connect.ts';
import { EXIT, type ExitStatus } from '../exit-status.ts';
import type { ClusterFlags } from '../flags.ts';
import { render } from '../output.ts';
import { noSuchCatalog, scopeOf, select } from '../selection.ts';
import { type Column, table } from '../table.ts';
import type { Terminal } from '../terminal.ts';

export async function history(name: string | undefined, flags: ClusterFlags, terminal: Terminal): Promise<ExitStatus> {
  const selection = select(name, flags.namespace);
  const { cluster, api } = connect(flags, terminal.env, clock);
  const { episodes, catalogs, unreadable } = await readHistory(cluster, api, scopeOf(selection), flags.stateNamespace);
  if (name !== undefined && catalogs === 0 && episodes.length === 0) throw noSuchCatalog(selection);
  for (const object of unreadable) {
    terminal.err(`warning: The state ${object} is corrupt or from a newer release, so its episodes are left out.\n`);
  }

  const columns: Column<EpisodeRecord>[] = [
    ['NAMESPACE', (episode) => episode.namespace],
    ['NAME', (episode) => episode.name],
    ['OPENED', (episode) => episode.openedAt.replace(/\.\d+/, '')],
    [
      'LASTED',
      ({ openedAt, closedAt }) =>
        formatDuration((closedAt ? Date.parse(closedAt) : clock.now()) - Date.parse(openedAt)),
    ],
    ['FROM', (episode) => shortDigest(episode.runningImageID)],
    ['TO', (episode) => shortDigest(episode.registryDigest)],
    ['TRIGGER', (episode) => episode.trigger],
    ['ATTEMPTS', (episode) => `${episode.attempts}`],
    ['OUTCOME', (episode) => episode.outcome],
    ['LAST ERROR', (episode) => episode.lastError],
  ];
  const forPeople = (): string => {
    if (episodes.length > 0) return table(columns, episodes);
    terminal.err(`No drift is recorded in namespace ${flags.stateNamespace}; sync records it.\n`);
    return '';
  };
  terminal.out(render(flags.output, { items: episodes }, forPeople));
  return EXIT.clear;
}

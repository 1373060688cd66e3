import { systemClock as clock } from '../../../base/clock.ts';
import { PollerError } from '../../../base/errors.ts';
import { oneLine } from '../../../base/text.ts';
import { formatDuration } from '../../../base/time.ts';
import { bySeverity } from '../../../domain/diagnosis/finding.ts';
import { scopeOf } from '../../../reconcile/scope.ts';
import { auditCopies } from '../../../tools/copies/audit.ts';
import { findingOf } from '../../../tools/copies/explain.ts';
import { aimAt } from '../aim.ts';
import { connect, onEachCluster } from '../connect.ts';
import { EXIT, type ExitStatus } from '../exit-status.ts';
import type { ClusterFlags } from '../flags.ts';
import { render, type Terminal } from '../terminal.ts';
import { copiesView } from '../views/copies.ts';

interface CopiesFlags extends ClusterFlags {
  deep?: boolean;
  grace: number;
  sample?: number;
}

export async function copies(flags: CopiesFlags, terminal: Terminal): Promise<ExitStatus> {
  const { namespace, deep = false, grace: graceMs, sample: sampleMs = 0 } = flags;
  if (namespace && sampleMs > 0) throw new PollerError('usage', '--sample watches the whole cluster. Leave out -n.');
  const fleet = connect(flags, terminal.env, clock);
  const several = fleet.config.clusters.length > 1;
  if (sampleMs > 0) terminal.err(`Watching the API server's counters for ${formatDuration(sampleMs)}.\n`);
  const { results, complete } = await onEachCluster(fleet, terminal, async (cluster) => {
    if (namespace && cluster.namespaces?.includes(namespace) === false) {
      throw new PollerError(
        'usage',
        `The config leaves out namespace ${namespace}. Add it to the setting namespaces of cluster ${cluster.name}.`,
      );
    }
    const { namespaces } = scopeOf(cluster, { namespace });
    const aim = aimAt(cluster, flags, terminal.env);
    const audit = await auditCopies(fleet.api(cluster.name), { namespaces, deep, graceMs, sampleMs, aim }, clock);
    return { cluster: cluster.name, ...audit };
  });

  const items = results
    .flatMap(({ cluster, faults, findings }) =>
      [...faults.map((fault) => findingOf([fault])), ...findings].map((finding) => ({ cluster, ...finding })),
    )
    .sort(bySeverity);
  const cost = results.map(({ cluster, cost, copiesDisabled, readInFull }) => ({
    cluster,
    copiesDisabled,
    readInFull,
    ...cost,
  }));
  const notes = results.flatMap(({ cluster, notes, unchecked }) => [
    ...unchecked.map((message) => ({ cluster, unchecked: true, message })),
    ...notes.map((message) => ({ cluster, unchecked: false, message })),
  ]);
  terminal.out(render(flags.output, { items, cost, notes }, () => copiesView(results, several)));
  for (const { cluster, unchecked, message } of notes) {
    terminal.err(`${unchecked ? 'error' : 'note'}: ${oneLine(several ? `${cluster}: ${message}` : message, 2000)}\n`);
  }
  if (!complete || notes.some(({ unchecked }) => unchecked)) return EXIT.unchecked;
  return items.some(({ severity }) => severity === 'error') ? EXIT.waiting : EXIT.clear;
}

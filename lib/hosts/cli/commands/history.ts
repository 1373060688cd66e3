import { systemClock } from '../../../base/clock.ts';
import { messageOf, PollerError } from '../../../base/errors.ts';
import { firstFew } from '../../../base/lists.ts';
import { oneLine, quoted } from '../../../base/text.ts';
import { timestamp } from '../../../base/time.ts';
import { parseTime } from '../../../domain/policy/settings.ts';
import { type Selection, scopeOf } from '../../../reconcile/scope.ts';
import { readHistory } from '../../../tools/history/episodes.ts';
import { readOperatorHistory, type VersionItem } from '../../../tools/history/operator.ts';
import { readServed, type ServedHistory, servedWithin } from '../../../tools/history/served.ts';
import { connect, onEachCluster } from '../connect.ts';
import { EXIT, type ExitStatus } from '../exit-status.ts';
import type { ClusterFlags } from '../flags.ts';
import { warnOfMissingNamespace } from '../namespace.ts';
import { labelOf, noSuchCatalog, operatorArgument, select, where } from '../selection.ts';
import { render, type Terminal } from '../terminal.ts';
import { episodeTable, servedTable, versionTable } from '../views/history.ts';

export interface HistoryFlags extends ClusterFlags {
  served?: boolean;
  at?: string;
  since?: number;
}

export function history(name: string | undefined, flags: HistoryFlags, terminal: Terminal): Promise<ExitStatus> {
  const packageName = operatorArgument(name);
  if (packageName) return versions(packageName, flags, terminal);
  return (flags.served ? served : drift)(select(name, flags.namespace), flags, terminal);
}

async function drift(selection: Selection, flags: HistoryFlags, terminal: Terminal): Promise<ExitStatus> {
  const { clock = systemClock } = terminal;
  const fleet = connect(flags, terminal.env, clock);
  const { results, complete } = await onEachCluster(fleet, terminal, (cluster) =>
    readHistory(cluster.name, fleet.api(cluster.name), scopeOf(cluster, selection), cluster.stateNamespace),
  );
  const episodes = results.flatMap((result) => result.episodes);
  const found = episodes.length > 0 || results.some((result) => result.catalogs > 0);
  if (complete && !found) await warnOfMissingNamespace(fleet, selection.namespace, terminal);
  if (selection.name !== undefined && complete && !found) throw noSuchCatalog(selection);
  for (const object of results.flatMap((result) => result.unreadable)) {
    terminal.err(`warning: The state ${object} is corrupt or from a newer release, so its episodes are left out.\n`);
  }

  const forPeople = (): string => {
    if (episodes.length > 0) return episodeTable(episodes, clock.now(), fleet.config.clusters.length > 1);
    terminal.err(
      'No drift is recorded in the state namespace. Drift is recorded only by `sync` or a running poller.\n',
    );
    return '';
  };
  terminal.out(render(flags.output, { items: episodes }, forPeople));
  return complete ? EXIT.clear : EXIT.unchecked;
}

async function served(selection: Selection, flags: HistoryFlags, terminal: Terminal): Promise<ExitStatus> {
  const at = flags.at === undefined ? undefined : momentOf(flags.at);
  const { clock = systemClock } = terminal;
  const fleet = connect(flags, terminal.env, clock);
  const several = fleet.config.clusters.length > 1;
  const warn = (text: string): void => terminal.err(`warning: ${oneLine(text, 2000)}\n`);
  const { results, complete } = await onEachCluster(fleet, terminal, async (settings) => {
    const { name: cluster, stateNamespace } = settings;
    const result = await readServed(cluster, fleet.api(cluster), scopeOf(settings, selection), stateNamespace);
    for (const name of result.unreadable) {
      warn(`The record ${stateNamespace}/${name} on ${cluster} is corrupt or from a newer release, so it is left out.`);
    }
    return result;
  });
  const catalogs = results.flatMap((result) => result.catalogs);
  const found = catalogs.length > 0 || results.some(({ unreadable }) => unreadable.length > 0);
  if (complete && !found) await warnOfMissingNamespace(fleet, selection.namespace, terminal);
  if (selection.name !== undefined && complete && !found) throw noSuchCatalog(selection);

  const now = clock.now();
  for (const gap of gapsIn(catalogs, at, several)) warn(gap);
  if (at !== undefined && at > now) warn(`${timestamp(at)} is in the future, so the result shows what serves now.`);
  const all = catalogs.flatMap(({ items }) => items);
  const items = all
    .filter((item) => servedWithin(item, at ?? now - (flags.since ?? Infinity), at ?? Infinity))
    .sort((a, b) => Date.parse(a.from) - Date.parse(b.from));
  const forPeople = (): string => {
    if (items.length > 0) return servedTable(items, now, several);
    terminal.err(
      all.length > 0
        ? 'Nothing is recorded as serving at that time.\n'
        : 'Nothing is recorded as having served. Digests are recorded only by `sync` or a running poller.\n',
    );
    return '';
  };
  terminal.out(render(flags.output, { items }, forPeople));
  return complete ? EXIT.clear : EXIT.unchecked;
}

/**
 * Returns warnings about gaps in the record, which a reader could otherwise take to mean that nothing changed or
 * served.
 */
function gapsIn(catalogs: ServedHistory['catalogs'], at: number | undefined, severalClusters: boolean): string[] {
  const unended: string[] = [];
  const tooShort: string[] = [];
  for (const { subject, items, deleted } of catalogs) {
    const label = labelOf(subject, severalClusters);
    const begins = items[0]?.from;
    if (deleted && items.at(-1)?.until === null) unended.push(label);
    if (at !== undefined && !(begins && Date.parse(begins) <= at))
      tooShort.push(`${label} (${begins ? `its record begins at ${begins}` : 'it has no record'})`);
  }
  return [
    ...sentence("The record doesn't reach back to that time for", tooShort),
    ...sentence('The last digest has no end time yet, because no check has recorded the deletion of', unended),
  ];
}

async function versions(packageName: string, flags: HistoryFlags, terminal: Terminal): Promise<ExitStatus> {
  const { namespace, since } = flags;
  const at = flags.at === undefined ? undefined : momentOf(flags.at);
  // An operator's history doesn't take --served. But --at and --since also set `flags.served`, so that field shows that
  // the user typed --served only if neither of them was given.
  if (flags.served && at === undefined && since === undefined)
    throw new PollerError('usage', '--served is for catalogs. Leave it out, or name a catalog.');
  const { clock = systemClock } = terminal;
  const fleet = connect(flags, terminal.env, clock);
  const several = fleet.config.clusters.length > 1;
  const warn = (text: string): void => terminal.err(`warning: ${oneLine(text, 2000)}\n`);
  const { results, complete } = await onEachCluster(fleet, terminal, async (settings) => {
    const { name: cluster, stateNamespace } = settings;
    const wanted = { package: packageName, namespace, namespaces: scopeOf(settings).namespaces };
    const { operators, shard } = await readOperatorHistory(cluster, fleet.api(cluster), wanted, stateNamespace);
    const fault = shard.fault === 'corrupt' ? 'is corrupt' : 'is from a newer release';
    if (shard.fault)
      warn(`The evidence ${stateNamespace}/${shard.name} on ${cluster} ${fault}, so that cluster is left out.`);
    return { cluster, operators, readable: !shard.fault };
  });
  const operators = results.flatMap((result) => result.operators);
  const checked = complete && results.every(({ readable }) => readable);
  if (checked && operators.length === 0) {
    throw new PollerError(
      'not-found',
      `No version of the package ${quoted(packageName)} is recorded in ${where({ namespace })}. Versions are recorded only by \`sync\` or a running poller. Run \`catalog-poller operators\` to list the packages.`,
    );
  }

  const now = clock.now();
  const items = operators
    .flat()
    .filter((item) => servedWithin(item, at ?? now - (since ?? Infinity), at ?? Infinity))
    .sort((a, b) => Date.parse(a.from) - Date.parse(b.from));
  const unrecorded = results.filter((one) => one.readable && one.operators.length === 0).map((one) => one.cluster);
  if (unrecorded.length > 0) warn(`No version of ${packageName} is recorded on ${firstFew(unrecorded)}.`);
  if (at !== undefined) for (const gap of gapsAt(at, operators, several)) warn(gap);
  if (at !== undefined && at > now)
    warn(`${timestamp(at)} is in the future, so the result shows what was last seen to run.`);
  if (items.some(({ until }) => until === null))
    warn(
      'A version with no end time was installed at the last check. Run `catalog-poller operators` to see what runs now.',
    );
  terminal.out(render(flags.output, { items }, () => (items.length > 0 ? versionTable(items, several) : '')));
  if (items.length === 0 && operators.length > 0) terminal.err('No version is recorded as running at that time.\n');
  return checked ? EXIT.clear : EXIT.unchecked;
}

/**
 * Returns warnings that name the operators whose record doesn't cover the time `at`. Such an operator may have been
 * running although no version is listed.
 */
function gapsAt(at: number, operators: VersionItem[][], severalClusters: boolean): string[] {
  const tooShort = operators.flatMap(([first]) =>
    first && Date.parse(first.from) > at
      ? `${labelOf(first, severalClusters)} (its record begins at ${first.from})`
      : [],
  );
  const interrupted = operators.flatMap((items) => {
    const next = items.findIndex(({ from }) => Date.parse(from) > at);
    const before = items[next - 1];
    return before && !servedWithin(before, at, at) ? labelOf(before, severalClusters) : [];
  });
  return [
    ...sentence("The record doesn't reach back to that time for", tooShort),
    ...sentence('Either no version was installed at that time, or its record has been dropped, for', interrupted),
  ];
}

function sentence(start: string, labels: string[]): string[] {
  return labels.length > 0 ? [`${start} ${firstFew(labels)}.`] : [];
}

function momentOf(text: string): number {
  try {
    return Date.parse(parseTime(text));
  } catch (error) {
    throw new PollerError('usage', `--at: ${messageOf(error)}`);
  }
}

import { oneLine } from '../../../base/text.ts';
import { formatDuration } from '../../../base/time.ts';
import { shortDigest } from '../../../domain/image/digest.ts';
import { type EpisodeRecord, isEndedByPin, isPin, type Subject, shownError } from '../../../domain/record/records.ts';
import type { VersionItem } from '../../../tools/history/operator.ts';
import type { ServedItem } from '../../../tools/history/served.ts';
import { labelOf } from '../selection.ts';
import { CLUSTER_COLUMN, type Column, table } from './table.ts';

const toTheSecond = (time: string): string => time.replace(/\.\d+/, '');

function lasted(start: string, end: string | null, now: number): string {
  return formatDuration((end ? Date.parse(end) : now) - Date.parse(start));
}

function subjectColumns(severalClusters: boolean): Column<Subject>[] {
  return [
    ...(severalClusters ? [CLUSTER_COLUMN] : []),
    ['NAMESPACE', (subject) => subject.namespace],
    ['NAME', (subject) => subject.name],
  ];
}

function shownOutcome(episode: EpisodeRecord): string {
  return isEndedByPin(episode) ? `ended by a pin (tag at ${shortDigest(episode.registryDigest)})` : episode.outcome;
}

export function episodeTable(episodes: EpisodeRecord[], now: number, severalClusters: boolean): string {
  const columns: Column<EpisodeRecord>[] = [
    ...subjectColumns(severalClusters),
    ['OPENED', (episode) => toTheSecond(episode.openedAt)],
    ['LASTED', (episode) => (isPin(episode) ? null : lasted(episode.openedAt, episode.closedAt, now))],
    ['FROM', (episode) => shortDigest(episode.runningImageID)],
    ['TO', (episode) => (isEndedByPin(episode) ? null : shortDigest(episode.registryDigest))],
    ['TRIGGER', (episode) => episode.trigger],
    ['ATTEMPTS', (episode) => `${episode.attempts}`],
    ['OUTCOME', shownOutcome],
    ['LAST ERROR', shownError],
  ];
  return table(columns, episodes);
}

export function servedTable(items: ServedItem[], now: number, severalClusters: boolean): string {
  const signer: Column<ServedItem> = ['SIGNER', (item) => item.signer];
  const columns: Column<ServedItem>[] = [
    ...subjectColumns(severalClusters),
    ['DIGEST', (item) => shortDigest(item.digest)],
    ['FROM', (item) => toTheSecond(item.from)],
    ['UNTIL', ({ until }) => until && toTheSecond(until)],
    ['LASTED', ({ from, until }) => lasted(from, until, now)],
    ['CAUSE', (item) => item.cause],
    ['BY', (item) => item.by],
    ['HEALTH', (item) => item.health],
    ...(items.some((item) => item.signer) ? [signer] : []),
    ['REASON', (item) => item.reason],
  ];
  return table(columns, items);
}

function shownEvidence({ evidence, version }: VersionItem): string | null {
  if (!evidence) return null;
  const ran = evidence.ran.map(({ cluster, healthyMs }) => `${formatDuration(healthyMs)} on ${cluster}`).join(', ');
  const step = evidence.version === version ? '' : `a step to ${evidence.version}, `;
  return `${step}${evidence.status}${ran && ` (${ran})`}`;
}

export function versionTable(items: VersionItem[], severalClusters: boolean): string {
  const columns: Column<VersionItem>[] = [
    ...(severalClusters ? [CLUSTER_COLUMN] : []),
    ['NAMESPACE', (item) => item.installNamespace],
    ['NAME', (item) => item.name],
    ['VERSION', (item) => item.version],
    ['FROM', (item) => toTheSecond(item.from)],
    ['UNTIL', ({ until }) => until && toTheSecond(until)],
    ['CAUSE', (item) => item.cause],
    ['BY', (item) => item.by],
    ['HEALTH', (item) => item.health],
    ['EVIDENCE', shownEvidence],
    ['REASON', (item) => item.reason],
  ];
  const failures = items.flatMap((item) =>
    item.failure
      ? `${oneLine(`${labelOf(item, severalClusters)} ${item.version} failed: ${item.failure}`, 1000)}\n`
      : [],
  );
  return [table(columns, items), failures.join('')].filter(Boolean).join('\n');
}

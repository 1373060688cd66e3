import type { Clock } from '../../../base/clock.ts';
import { firstFew, groupsOf } from '../../../base/lists.ts';
import { oneLine } from '../../../base/text.ts';
import { formatDuration } from '../../../base/time.ts';
import { shortDigest } from '../../../domain/image/digest.ts';
import type { CatalogDetail } from '../../../domain/record/detail.ts';
import { factsOf, yesOrNo } from '../../../domain/record/facts.ts';
import { joinParts, type MessagePart } from '../../../domain/record/message.ts';
import type { CatalogRecord, Report } from '../../../domain/record/records.ts';
import { needsAttention } from '../exit-status.ts';
import { labelOf } from '../selection.ts';
import { aligned, CLUSTER_COLUMN, type Column, table } from './table.ts';

/** When more catalogs than this need the same note, they share one note. */
const MAX_SEPARATE_NOTES = 3;
/**
 * These columns are left out when a catalog has `after`, to make room for the columns that follow a release across the
 * fleet.
 */
const HIDDEN_WHEN_PROMOTING = ['MODE', 'SERVING', 'REASON', 'BEHIND'];
const WAIT_COLUMN_WIDTH = 90;
const GAINS_ADMIN = /(?<!no upgrade )gains admin rights/i;

/** Looks up a record's detail. Returns undefined for a catalog that was deleted during its check. */
type DetailOf = (record: CatalogRecord) => CatalogDetail | undefined;

const isUnenforced = ({ enforced, kind }: CatalogRecord): boolean => enforced === false && kind === 'CatalogSource';
const says = (detail: CatalogDetail | undefined, kind: MessagePart['kind']): boolean =>
  detail?.message.some((part) => part.kind === kind) ?? false;

/** Renders a row for each catalog, and below the table a note for each catalog that needs attention. */
export function catalogTable(
  records: CatalogRecord[],
  detailOf: DetailOf,
  now: number,
  severalClusters: boolean,
): string {
  const promoting = records.some(({ after }) => after);
  const all: Column<CatalogRecord>[] = [
    ...(severalClusters ? [CLUSTER_COLUMN] : []),
    ['NAMESPACE', (record) => record.namespace],
    ['NAME', (record) => record.name],
    ['MODE', (record) => record.mode],
    ['SERVING', (record) => yesOrNo(record.serving)],
    ['VERDICT', (record) => record.verdict],
    ['REASON', (record) => record.reason],
    ['RUNNING', (record) => short((record.follow && record.servingDigest) || record.runningImageID)],
    ['REGISTRY', (record) => short(record.registryDigest)],
    ['BEHIND', ({ driftSince }) => driftSince && formatDuration(now - Date.parse(driftSince))],
    ['ACTION', (record) => record.action],
    ['HEALTH', (record) => record.health],
  ];
  const columns = all.filter(([heading]) => !(promoting && HIDDEN_WHEN_PROMOTING.includes(heading)));
  if (records.some(({ follow }) => follow)) columns.push(['TARGET', (record) => short(record.target)]);
  if (records.some(({ next, target, registryDigest }) => next && next !== target && next !== registryDigest))
    columns.push(['NEXT', (record) => short(record.next)]);
  const unenforced = records.filter((record) => isUnenforced(record) && says(detailOf(record), 'unenforced'));
  const shared = unenforced.length > MAX_SEPARATE_NOTES;
  const notes = notesOn(records, detailOf, shared, severalClusters);
  if (shared) {
    columns.push(['ENFORCED', ({ enforced }) => yesOrNo(enforced)]);
    const cluster = severalClusters ? ' --cluster CLUSTER' : '';
    const wayOut = unenforced.every((record) => detailOf(record)?.lockable)
      ? `Lock each catalog with \`catalog-poller lock NAMESPACE/NAME${cluster}\``
      : `To see what to do about each catalog, run \`catalog-poller status NAMESPACE/NAME${cluster}\``;
    notes.push(
      `The controls of ${unenforced.length} catalogs are not enforced (see ENFORCED), because a restart of a catalog's pod pulls its tag. ${wayOut}.`,
    );
  }
  // One missing right makes the health of many catalogs unknown, so catalogs with the same reason share a note.
  const unjudged = records.filter(({ health }) => health === 'unknown');
  for (const group of groupsOf(unjudged, ({ healthReason }) => healthReason ?? '')) {
    const labels = firstFew(group.map((record) => labelOf(record, severalClusters)));
    notes.push(oneLine(`${labels}: Health is unknown, because ${group[0].healthReason}.`, 2000));
  }
  const waitOf = (record: CatalogRecord): string | null =>
    [shortWait(record, detailOf(record)), ...record.alsoWaitsFor].filter(Boolean).join(', and then for ') || null;
  if (records.some(waitOf)) columns.push(['WAITING FOR', waitOf]);
  // With `after`, keep the rows of one catalog together, so that a release can be followed down the clusters in the
  // config file's order.
  const rows = promoting ? groupsOf(records, ({ name }) => name).flat() : records;
  return table(columns, rows) + (notes.length > 0 ? `\n${notes.join('\n')}\n` : '');
}

/** Returns the WAITING FOR cell, which has only the cause of the wait. The note below the table says what to do. */
function shortWait({ hold }: CatalogRecord, detail: CatalogDetail | undefined): string | null {
  const wait = detail?.waitingFor?.cause ?? hold;
  if (!wait) return null;
  const cut = oneLine(wait, WAIT_COLUMN_WIDTH);
  if (!GAINS_ADMIN.test(wait) || GAINS_ADMIN.test(cut)) return cut;
  // Someone may approve from this cell alone, so shortening it must not hide new admin rights.
  const warning = ' (gains admin rights)';
  return oneLine(wait, WAIT_COLUMN_WIDTH - warning.length) + warning;
}

function short(digest: string | null): string | null {
  return digest && shortDigest(digest);
}

function isWorthANote(record: CatalogRecord, detail: CatalogDetail | undefined): boolean {
  const { heldBy, reason, waitingFor, serving, digestMissing, failedOperators, untested, mirror } = record;
  if (reason === 'pinned' && record.follow) return true;
  const columnSaysAll = waitingFor === shortWait(record, detail);
  // A catalog that only waits for its upstream clusters gets no note if its WAITING FOR cell says everything. In a
  // large fleet, most rows are like that.
  const inTurn = heldBy === 'after' && record.next !== record.target && columnSaysAll && serving && !digestMissing;
  return (
    (needsAttention(record) && !inTurn) || failedOperators.length > 0 || Boolean(untested?.length || mirror?.lagging)
  );
}

function notesOn(
  records: CatalogRecord[],
  detailOf: DetailOf,
  lockNoteShared: boolean,
  severalClusters: boolean,
): string[] {
  const noted = records.filter(
    (record) =>
      isWorthANote(record, detailOf(record)) ||
      says(detailOf(record), 'after') ||
      (isUnenforced(record) && !lockNoteShared),
  );
  // Catalogs that are locked on the same lost image are grouped, so that they can share a note.
  return groupsOf(noted, (record) => (record.digestMissing ? record.message : labelOf(record, true)))
    .flatMap((group): (typeof group)[] =>
      group.length > MAX_SEPARATE_NOTES ? [group] : group.map((record) => [record]),
    )
    .map((group) => {
      const [first] = group;
      const parts = lockNoteShared ? detailOf(first)?.message.filter(({ kind }) => kind !== 'unenforced') : undefined;
      const labels = group.map((record) => labelOf(record, severalClusters)).join(', ');
      return `${labels}: ${parts ? joinParts(parts) : first.message}`;
    });
}

/** Renders every fact about one catalog, for `status NAME`. */
export function catalogInFull(record: CatalogRecord): string {
  const kind = record.kind === 'CatalogSource' ? '' : `, a ${record.kind}`;
  const rows = [['Catalog', `${labelOf(record, false)} on ${record.cluster}${kind}`], ...factsOf(record)];
  return `${aligned(
    rows.map(([label, value]) => [`${label}:`, oneLine(value ?? '', 2000)]),
    2,
  )}\n${record.message}\n`;
}

/**
 * Returns a reporter that prints warnings, each step of a roll, and each plan that is approved or deleted. Steps and
 * plans show the seconds since the start.
 */
export function progressLines(write: (text: string) => void, clock: Clock, severalClusters: boolean): Report {
  const startedAt = clock.now();
  return (record) => {
    if (record.event === 'warning')
      write(`warning: ${severalClusters ? `${record.cluster}: ` : ''}${record.message}\n`);
    const isDone = record.event === 'plan.checked' && (record.action === 'approved' || record.action === 'deleted');
    if (record.event !== 'roll.step' && !isDone) return;
    const elapsed = ((clock.now() - startedAt) / 1000).toFixed(1).padStart(5);
    write(`${elapsed}s  ${labelOf(record, severalClusters)}: ${oneLine(record.message, 1000)}\n`);
  };
}

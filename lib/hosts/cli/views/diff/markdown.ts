import { firstFew, groupsOf } from '../../../../base/lists.ts';
import { counted, oneLine } from '../../../../base/text.ts';
import type { FleetReport } from '../../../../tools/diff/fleet.ts';
import { consumerOf, type DiffReport, type DiffVerdict } from '../../../../tools/diff/report.ts';
import {
  backwardsSection,
  changeSections,
  type DiffRow,
  impactRows,
  limitRows,
  problemSection,
  rightsSection,
} from './sections.ts';
import { contentSummary, fleetVerdictOf, groupsIn, subscriberSummary, verdictOf } from './summary.ts';

/** GitHub refuses a comment of over 65,536 characters. This leaves a job room to add some of its own. */
const MOST_BYTES = 60_000;
/** The room reserved for a list's heading, its <details> tags and its "and N more" line. */
const FRAME_BYTES = 250;
const FOLD_OVER = 10;

const TITLES: Record<DiffVerdict, string> = {
  invalid: 'The new catalog is invalid',
  harmful: 'This catalog change does new harm',
  unknown: 'This catalog change could not be fully checked',
  valid: 'The new catalog is valid',
  safe: 'This catalog change does no new harm',
};

interface List {
  title: string;
  items: string[];
  /** If true, the first items of a long list stay outside the folded part. */
  urgent?: boolean;
}

interface Answer {
  clusters: string[];
  report: DiffReport;
}

/**
 * Renders a report as Markdown. It uses lists and not tables, because in a table a `|` ends a cell even within a code
 * span.
 */
export function diffMarkdown(report: DiffReport | FleetReport): string {
  const title = `## ${TITLES[report.verdict]}`;
  if (!('items' in report)) {
    const summary = [...contentSummary(report), ...subscriberSummary(report)].join(' ');
    const opening = [title, verdictOf(report), summary, sidesOf([report.from], [report.to])];
    return page(opening, listsOf([{ clusters: [], report }], 0));
  }
  const groups = groupsIn(report);
  const overview = groups.map(({ clusters, item, from, to }) => {
    const said =
      item.error === null
        ? [verdictOf(item), ...contentSummary(item), ...subscriberSummary(item), sidesOf(from, to)].join(' ')
        : `Not checked: ${code(item.error)}`;
    return `${named(clusters, 50)} (${clusters.length}). ${said}`;
  });
  const answers = groups.flatMap(({ clusters, item }) => (item.error === null ? { clusters, report: item } : []));
  const lists = listsOf(answers, report.items.length);
  return page([title, fleetVerdictOf(report)], [{ title: 'Clusters', items: overview, urgent: true }, ...lists]);
}

/**
 * Builds the lists of a report. A line that applies to several clusters is written once. `fleetSize` is 0 if there are
 * no clusters to name.
 */
function listsOf(answers: Answer[], fleetSize: number): List[] {
  const merged = (title: string, linesOf: (report: DiffReport, index: number) => string[], urgent = false): List => {
    const all = answers.flatMap(({ clusters, report }, index) =>
      linesOf(report, index).map((text) => ({ text, clusters })),
    );
    const items = groupsOf(all, ({ text }) => text).map((same) => {
      const clusters = [...new Set(same.flatMap((item) => item.clusters))];
      // Where every cluster has the same changes, saying so on each line is noise.
      if (clusters.length === fleetSize && (!urgent || fleetSize === 0)) return same[0].text;
      return `${same[0].text} (on ${clusters.length === fleetSize ? 'every cluster' : named(clusters, 3)})`;
    });
    return { title, items, urgent };
  };
  const impacts = (standing: Parameters<typeof impactRows>[1], urgent?: boolean): List =>
    merged(standing, (report) => impactRows(report, standing).map(line), urgent);
  const changes = answers.map(({ report }) => changeSections(report));
  return [
    merged('Problems in the new content', (report) => problemSection(report).rows.map(line), true),
    impacts('New harm', true),
    impacts('Unknown outcomes', true),
    merged('New limits on OpenShift upgrades', (report) => limitRows(report).map(line), true),
    merged('New rights', (report) => rightsSection(report).rows.map(line), true),
    merged('Heads that move backwards', (report) => backwardsSection(report).rows.map(line), true),
    merged('Notes', ({ notes }) => notes.map((note) => code(note))),
    impacts('Already harmed'),
    {
      ...impacts('Unharmed'),
      title: `Unharmed ${[...new Set(answers.map(({ report }) => `${consumerOf(report)}s`))].join(' and ')}`,
    },
    ...(changes[0] ?? []).map(({ title }, at) =>
      merged(title, (_, index) => changes[index]?.[at]?.rows.map(line) ?? []),
    ),
  ];
}

function page(opening: string[], all: List[]): string {
  const lists = all.filter(({ items }) => items.length > 0);
  let left = MOST_BYTES - Buffer.byteLength(opening.join('\n\n')) - lists.length * FRAME_BYTES;
  const blocks = lists.flatMap(({ title, items, urgent }, index) => {
    // Each list but the last may use only half of the remaining room, so that one long list doesn't crowd out those
    // after it.
    const floor = index === lists.length - 1 ? 0 : left / 2;
    const shown: string[] = [];
    for (const item of items) {
      const bytes = Buffer.byteLength(item) + 3;
      if (left - bytes < floor) break;
      left -= bytes;
      shown.push(`- ${item}`);
    }
    const cut = items.length - shown.length;
    if (cut > 0) shown.push(`- and ${cut} more, which \`-o json\` lists`);
    const open = items.length <= FOLD_OVER ? shown.length : urgent ? FOLD_OVER : 0;
    const label = open > 0 ? `${items.length - open} more` : counted(items.length, 'item', 'items');
    const folded = shown.slice(open).join('\n');
    return [
      `### ${title}`,
      shown.slice(0, open).join('\n'),
      folded && `<details><summary>${label}</summary>\n\n${folded}\n\n</details>`,
    ].filter(Boolean);
  });
  return `${[...opening, ...blocks].join('\n\n')}\n`;
}

function sidesOf(from: (string | null)[], to: string[]): string {
  const first = (labels: (string | null)[]): string =>
    firstFew(
      labels.map((label) => (label ? code(label, 300) : 'nothing')),
      1,
    );
  return `From ${first(from)} to ${first(to)}.`;
}

function named(clusters: string[], most: number): string {
  return firstFew(
    clusters.map((name, index) => (index < most ? code(name, 100) : name)),
    most,
  );
}

function line({ tag, subject, detail }: DiffRow): string {
  return `**${tag}** ${[subject && code(subject, 300), detail && code(detail)].filter(Boolean).join(': ')}`;
}

/**
 * Puts untrusted text in a code span, where Markdown interprets nothing. Escaping with backslashes would leave bare
 * links and @mentions active.
 */
function code(text: string, limit = 1000): string {
  const flat = oneLine(text, limit) || '-';
  const fence = '`'.repeat(Math.max(0, ...(flat.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return fence.length > 1 ? `${fence} ${flat} ${fence}` : `${fence}${flat}${fence}`;
}

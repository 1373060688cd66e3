import { counted, oneLine } from '../../../../base/text.ts';
import type { FleetReport } from '../../../../tools/diff/fleet.ts';
import { consumerOf, type DiffReport } from '../../../../tools/diff/report.ts';
import { table } from '../table.ts';
import {
  backwardsSection,
  changeSections,
  type DiffRow,
  impactRows,
  problemSection,
  rightsSection,
  type Section,
  STANDINGS,
} from './sections.ts';
import { contentSummary, fleetVerdictOf, type Group, groupsIn, subscriberSummary, verdictOf } from './summary.ts';

export function diffText(report: DiffReport | FleetReport): string {
  if (!('items' in report)) return answer(report, { from: [report.from], to: [report.to] }, (text) => text);
  const shownFor = new Map<string, string>();
  const groups = groupsIn(report).map((group) => {
    const { clusters, item } = group;
    const names = clusters.map((name) => oneLine(name));
    const heading = `== ${counted(names.length, 'cluster', 'clusters')}: ${names.join(', ')}\n`;
    if (item.error !== null) return heading + lines([`Not checked: ${item.error}`]);
    // Print each list of changes only once. Clusters that differ only in their Subscriptions have the same changes.
    const once = (changes: string): string => {
      const earlier = shownFor.get(changes);
      if (earlier !== undefined) return lines([`The changes are those listed for ${earlier}.`]);
      shownFor.set(changes, names[0] ?? '');
      return changes;
    };
    return heading + answer(item, group, once);
  });
  return [...groups, lines([fleetVerdictOf(report)])].join('\n');
}

function answer(report: DiffReport, sides: Pick<Group, 'from' | 'to'>, once: (changes: string) => string): string {
  const impacts: Section = {
    title: `${consumerOf(report)}s`,
    headings: ['OUTCOME', consumerOf(report).toUpperCase(), 'DETAIL'],
    rows: STANDINGS.flatMap((standing) => impactRows(report, standing)),
  };
  const changes = tables([backwardsSection(report), ...changeSections(report)]);
  return [
    lines([
      ...sides.from.map((label) => `From: ${label ?? '(nothing is running)'}`),
      ...sides.to.map((label) => `To: ${label}`),
    ]),
    tables([problemSection(report), impacts, rightsSection(report)]),
    changes && once(changes),
    lines([
      ...contentSummary(report),
      ...subscriberSummary(report),
      verdictOf(report),
      ...report.notes.map((note) => `Note: ${note}`),
    ]),
  ]
    .filter(Boolean)
    .join('\n');
}

function tables(sections: Section[]): string {
  return sections
    .filter(({ rows }) => rows.length > 0)
    .map(({ headings: [tag, subject, detail], rows }) =>
      table<DiffRow>(
        [
          [tag, (row) => row.tag],
          // Shorten the name, because one long name would widen every row.
          [subject, (row) => oneLine(row.subject, 120)],
          [detail, (row) => row.detail],
        ],
        rows,
      ),
    )
    .join('\n');
}

function lines(texts: string[]): string {
  return texts.map((text) => `${oneLine(text, 2000)}\n`).join('');
}

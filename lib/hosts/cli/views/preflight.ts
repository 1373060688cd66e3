import { type PreflightItem, type Result, tally } from '../../../domain/preflight/items.ts';
import { CLUSTER_COLUMN, type Column, table } from './table.ts';

const COLUMNS: Column<PreflightItem>[] = [
  ['RESULT', ({ result }) => result],
  ['CHECK', ({ check }) => check],
  ['SUBJECT', ({ subject }) => subject],
];

/**
 * Renders the table, and then a paragraph for each problem. Failures come last, where they stay on the screen. A remedy
 * is not indented, because the end marker of a here-document must start its line.
 */
export function preflightText(items: PreflightItem[], severalClusters: boolean): string {
  const having = (result: Result): PreflightItem[] => items.filter((item) => item.result === result);
  const paragraph = ({ cluster, check, subject, result, message, remedy }: PreflightItem): string =>
    `${result}: ${check}: ${subject}${severalClusters ? ` on ${cluster}` : ''}\n  ${message}\n${remedy ? `  Remedy:\n${remedy}\n` : ''}`;
  const [warned, failed, unknown] = [having('warn'), having('fail'), having('unknown')];
  const notes = new Set(
    having('pass').flatMap(({ check, message }) =>
      check === 'connection' && message !== 'Logged in.' ? `${message}\n` : [],
    ),
  );
  return [
    table(severalClusters ? [CLUSTER_COLUMN, ...COLUMNS] : COLUMNS, items),
    ...notes,
    ...[...warned, ...unknown, ...failed].map(paragraph),
    `${tally(items)} Nothing was written.\n`,
  ].join('\n');
}

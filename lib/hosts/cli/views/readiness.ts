import { firstFew, groupsOf } from '../../../base/lists.ts';
import { counted, oneLine } from '../../../base/text.ts';
import { minorLabel, type OpenShiftMinor } from '../../../domain/catalog/max-openshift.ts';
import { keyOf } from '../../../domain/health/operator.ts';
import { versionLabel } from '../../../domain/resolution/offer.ts';
import { type OperatorItem, operatorColumns } from './operators.ts';
import { type Column, table } from './table.ts';

const COLUMNS: Column<OperatorItem>[] = [
  ['MAX-OPENSHIFT', (item) => item.maxOpenShiftVersion ?? null],
  ['READY', ({ ready }) => (ready ? 'yes' : ready === false ? 'no' : 'unknown')],
  ['LIFTED-BY', ({ liftedBy }) => (liftedBy ? versionLabel(liftedBy) : null)],
];

/**
 * Renders a row for each operator. Below the table come the reasons why operators are not ready, notes about their
 * catalogs, and the totals.
 */
export function readinessTable(
  items: OperatorItem[],
  target: OpenShiftMinor,
  { severalClusters, complete }: { severalClusters: boolean; complete: boolean },
): string {
  const sorted = items.toSorted((a, b) => a.package.localeCompare(b.package));
  const on = (group: { cluster: string }[]): string =>
    severalClusters ? ` on ${firstFew([...new Set(group.map(({ cluster }) => cluster))])}` : '';
  const reasons = groupsOf(
    sorted.filter(({ ready }) => !ready),
    (item) => `${keyOf(item)} ${item.readyMessage}`,
  ).map((group) => `${keyOf(group[0])}${on(group)}: ${group[0].readyMessage}`);
  const notes = groupsOf(
    sorted.flatMap(({ cluster, catalogNotes = [] }) => catalogNotes.map((note) => ({ cluster, note }))),
    ({ note }) => note,
  ).map((group) => `Note${on(group)}: ${group[0].note}`);

  const [yes, no, unknown] = [true, false, null].map((answer) => items.filter(({ ready }) => ready === answer).length);
  const total = [
    `For OpenShift ${minorLabel(target)}, of ${counted(items.length, 'operator', 'operators')}: ${yes} ready, ${no} not ready, ${unknown} unknown.`,
    ...(complete ? [] : ['Other operators could not be listed, and may block the upgrade.']),
  ];
  const paragraphs = [reasons, notes, total]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map((line) => `${oneLine(line, 2000)}\n`).join(''));
  return [table([...operatorColumns(items, severalClusters), ...COLUMNS], sorted), ...paragraphs].join('\n');
}

import { firstFew, groupsOf } from '../../../base/lists.ts';
import { oneLine } from '../../../base/text.ts';
import type { PendingUpgrade } from '../../../domain/approval/pending.ts';
import { doctorCommand, keyOf, type Operator } from '../../../domain/health/operator.ts';
import type { Readiness } from '../../../domain/readiness/judge.ts';
import type { PlanRecord } from '../../../domain/record/records.ts';
import { CLUSTER_COLUMN, type Column, table } from './table.ts';

export interface OperatorItem
  extends Pick<
      Operator,
      | 'namespace'
      | 'installNamespace'
      | 'name'
      | 'package'
      | 'channel'
      | 'installed'
      | 'catalogs'
      | 'health'
      | 'deprecated'
    >,
    PendingUpgrade,
    Partial<Readiness> {
  cluster: string;
  /** Only `--ready-for` lists the CSVs that no Subscription owns. */
  kind: Operator['kind'] | 'ClusterServiceVersion';
  /** Null for a ClusterExtension that selects several, or none. */
  catalog: string | null;
  /** Null if it is healthy and not deprecated. */
  message: string | null;
}

const KIND_COLUMN: Column<OperatorItem> = ['KIND', (item) => item.kind];
const PENDING_COLUMN: Column<OperatorItem> = ['PENDING', (item) => item.pending];

/** The columns that say which operator a row is about. */
export function operatorColumns(items: OperatorItem[], severalClusters: boolean): Column<OperatorItem>[] {
  return [
    ...(severalClusters ? [CLUSTER_COLUMN] : []),
    ...(items.some(({ kind }) => kind !== 'Subscription') ? [KIND_COLUMN] : []),
    ['NAMESPACE', (item) => item.installNamespace],
    ['NAME', (item) => item.name],
    ['PACKAGE', (item) => item.package],
    ['CHANNEL', (item) => item.channel],
    ['VERSION', ({ installed }) => installed && (installed.version || installed.name)],
  ];
}

/** A row an operator, those of one package together, then a sentence for each that has something to say. */
export function operatorTable(
  items: OperatorItem[],
  severalClusters: boolean,
  awaitingApproval: ReadonlySet<OperatorItem>,
  flagsFor: (cluster: string) => string[],
): string {
  const columns: Column<OperatorItem>[] = [
    ...operatorColumns(items, severalClusters),
    [
      'CATALOG',
      ({ catalog, catalogs }) => catalog ?? (catalogs.length > 0 ? `${catalogs.length} ClusterCatalogs` : null),
    ],
    ['HEALTH', (item) => (awaitingApproval.has(item) ? 'awaits-approval' : item.health)],
    ...(items.some(({ pending }) => pending) ? [PENDING_COLUMN] : []),
    ['DEPRECATED', (item) => item.deprecated && 'yes'],
  ];
  const sorted = items.toSorted((a, b) => a.package.localeCompare(b.package));
  // A deprecation is the same news on every cluster.
  const notes = groupsOf(
    sorted.filter(({ message }) => message),
    ({ namespace, name, message }) => `${namespace}/${name} ${message}`,
  ).map((group) => {
    const [{ namespace, name, message, health }] = group;
    const where = severalClusters ? ` on ${firstFew(group.map(({ cluster }) => cluster))}` : '';
    const command = [doctorCommand({ namespace, name }), ...new Set(group.flatMap(({ cluster }) => flagsFor(cluster)))];
    const next = health === 'failed' ? ` To find the cause, run: ${command.join(' ')}` : '';
    // A message that ends with a command has no full stop, so what follows it goes on a line of its own.
    const gap = next && !message?.endsWith('.') ? '\n ' : '';
    return `${oneLine(`${keyOf({ namespace, name })}${where}: ${message}`, 2000)}${gap}${next && ` ${oneLine(next, Infinity)}`}\n`;
  });
  return table(columns, sorted) + (notes.length > 0 ? `\n${notes.join('')}` : '');
}

/** A sentence for each plan that is still pending after a pass. The progress lines have told what the pass did. */
export function planLines(plans: PlanRecord[], severalClusters: boolean): string {
  const lines = plans
    .filter(({ action }) => action !== 'approved' && action !== 'deleted')
    .map(({ cluster, namespace, message }) => `${severalClusters ? `${cluster} ` : ''}${namespace}: ${message}\n`);
  return lines.length > 0 ? `\n${lines.join('')}` : '';
}

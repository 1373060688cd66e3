import { firstFew, groupsOf } from '../../../base/lists.ts';
import { oneLine } from '../../../base/text.ts';
import type { PendingUpgrade } from '../../../domain/approval/pending.ts';
import { shellWord } from '../../../domain/diagnosis/commands.ts';
import { doctorArguments, keyOf, type Operator } from '../../../domain/health/operator.ts';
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
  /** Why the operator is not healthy, is deprecated or waits for an approval. Null if none of these applies. */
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

/**
 * Renders a row for each operator, sorted by package, and then each operator's message. The operators in
 * `awaitingApproval` show `awaits-approval` in place of `settling`, which would suggest that an upgrade is under way.
 */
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
  // Print a message once if it is the same on several clusters, as a deprecation usually is.
  const notes = groupsOf(
    sorted.filter(({ message }) => message),
    ({ namespace, name, message }) => `${namespace}/${name} ${message}`,
  ).map((group) => {
    const [{ namespace, name, message, health }] = group;
    const where = severalClusters ? ` on ${firstFew(group.map(({ cluster }) => cluster))}` : '';
    const command = [
      'catalog-poller',
      ...doctorArguments({ namespace, name }).map(shellWord),
      ...new Set(group.flatMap(({ cluster }) => flagsFor(cluster))),
    ];
    const next = health === 'failed' ? ` To find the cause, run: ${command.join(' ')}` : '';
    // A message that ends with a command has no full stop, so what follows it goes on a line of its own.
    const gap = next && !message?.endsWith('.') ? '\n ' : '';
    return `${oneLine(`${keyOf({ namespace, name })}${where}: ${message}`, 2000)}${gap}${next && ` ${oneLine(next, Infinity)}`}\n`;
  });
  return table(columns, sorted) + (notes.length > 0 ? `\n${notes.join('')}` : '');
}

/**
 * Renders a line for each plan that is still pending after a pass. The progress lines have already reported the plans
 * that the pass approved or deleted.
 */
export function planLines(plans: PlanRecord[], severalClusters: boolean): string {
  const lines = plans
    .filter(({ action }) => action !== 'approved' && action !== 'deleted')
    .map(({ cluster, namespace, message }) => `${severalClusters ? `${cluster} ` : ''}${namespace}: ${message}\n`);
  return lines.length > 0 ? `\n${lines.join('')}` : '';
}

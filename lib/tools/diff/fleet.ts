import { groupsOf } from '../../base/lists.ts';
import { type DiffReport, type DiffVerdict, type Status, VERDICTS } from './report.ts';

interface Subject {
  cluster: string;
  /** Null if the catalog was not found, and no namespace was named. */
  namespace: string | null;
  name: string;
}

export type Answered = Subject & { error: null } & DiffReport;
export type Failed = Subject & { error: string; verdict: 'unknown'; complete: false };
export type FleetItem = Answered | Failed;

export interface FleetReport {
  /** The worst verdict of any cluster. */
  verdict: DiffVerdict;
  complete: boolean;
  /** The clusters that have the same answer, worst first. */
  groups: { clusters: string[]; verdict: DiffVerdict }[];
  items: FleetItem[];
}

export function fleetReport(items: FleetItem[]): FleetReport {
  const groups = groupsOf(items, answerOf)
    .map((group) => ({ clusters: group.map(({ cluster }) => cluster), verdict: group[0].verdict }))
    .sort((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict));
  return { verdict: groups[0]?.verdict ?? 'unknown', complete: items.every(({ complete }) => complete), groups, items };
}

/**
 * Returns the key that groups clusters with the same result. Image names are left out, because mirrors and runtimes
 * give the same content different names.
 */
function answerOf(item: FleetItem): string {
  return JSON.stringify({ ...item, cluster: null, namespace: null, from: null, to: null });
}

export function worstStatus(statuses: Status[]): Status {
  return (['unchecked', 'waiting'] as const).find((status) => statuses.includes(status)) ?? 'clear';
}

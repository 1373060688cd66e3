import { firstFew, groupsOf } from '../../base/lists.ts';
import { counted, oneLine, visible } from '../../base/text.ts';

/** One thing that preflight checked on one cluster. */
export interface PreflightItem {
  cluster: string;
  /** connection, rights, admission, approval, state, registry or signature. */
  check: string;
  subject: string;
  /** `warn`: works, with less. `unknown`: could not be checked, which is never a pass. */
  result: 'pass' | 'warn' | 'fail' | 'unknown';
  message: string;
  /** The command or manifest that mends it. May span lines. */
  remedy: string | null;
}

export interface Preflight {
  /** When it ended, in milliseconds since the epoch. */
  at: number;
  items: PreflightItem[];
}

/** An item, before its cluster is named. */
export type PreflightOutcome = Omit<PreflightItem, 'cluster'>;
export type Result = PreflightItem['result'];

export const RESULTS = ['pass', 'warn', 'fail', 'unknown'] as const;
export const CHECKS = ['connection', 'rights', 'admission', 'approval', 'state', 'registry', 'signature'] as const;

export function outcome(
  check: (typeof CHECKS)[number],
  subject: string,
  result: Result,
  message: string,
  remedy: string | null = null,
): PreflightOutcome {
  return { check, subject, result, message, remedy };
}

/** One cause is said once, for all the subjects that it kept from being checked. */
export function itemsOf(cluster: string, outcomes: PreflightOutcome[]): PreflightItem[] {
  const keyOf = ([index, { check, result, message }]: [number, PreflightOutcome]): string | number =>
    result === 'unknown' ? `${check} ${message}` : index;
  return groupsOf(outcomes.entries(), keyOf).map((group) => {
    const [[, { check, result, message, remedy }]] = group;
    const subject = oneLine(firstFew([...new Set(group.map(([, one]) => one.subject))], 3));
    return { cluster, check, subject, result, message: oneLine(message, 2000), remedy: remedy && visible(remedy) };
  });
}

export function countsOf(items: PreflightItem[]): Record<Result, number> {
  const counts = { pass: 0, warn: 0, fail: 0, unknown: 0 };
  for (const { result } of items) counts[result]++;
  return counts;
}

/** As a sentence. */
export function tally(items: PreflightItem[]): string {
  const { warn, fail, unknown } = countsOf(items);
  const parts = [
    fail > 0 && `${counted(fail, 'check', 'checks')} failed`,
    unknown > 0 && `${counted(unknown, 'check', 'checks')} could not be made`,
    fail + unknown === 0 && 'Nothing would fail',
    warn > 0 && `with ${counted(warn, 'warning', 'warnings')}`,
  ];
  return `${parts.filter(Boolean).join(', ')}.`;
}

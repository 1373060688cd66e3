import { firstFew, groupsOf } from '../../base/lists.ts';
import { counted, oneLine, visible } from '../../base/text.ts';

/** One thing that preflight checked on one cluster. */
export interface PreflightItem {
  cluster: string;
  /** connection, rights, admission, approval, state, registry or signature. */
  check: string;
  subject: string;
  /**
   * `warn` means that the poller works but loses a feature. `unknown` means that this could not be checked, which never
   * counts as a pass.
   */
  result: 'pass' | 'warn' | 'fail' | 'unknown';
  message: string;
  /** The command or manifest that fixes the problem. It may span lines. */
  remedy: string | null;
}

export interface Preflight {
  /** When the preflight ended, in milliseconds since the epoch. */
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

/**
 * Turns outcomes into the items of a cluster. `unknown` outcomes with the same cause are merged into one item, which
 * names their subjects.
 */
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

/** Returns a sentence that counts the failed, unknown and warning items. */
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

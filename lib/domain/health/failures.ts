import { firstFew } from '../../base/lists.ts';
import { timestamp } from '../../base/time.ts';
import type { Failing, HealthState } from '../state/health-state.ts';
import { keyOf, type Operator, UPGRADE_DEADLINE } from './operator.ts';

export interface FailedOperator {
  operator: Operator;
  failing: Failing;
  /** The failure began before the serving digest did, so an earlier digest brought it. */
  excused: boolean;
}

/** The key that stands for the catalog itself in a list of failed operators, when the catalog doesn't serve. */
export const THE_CATALOG = 'the catalog';
const OPERATORS_KEPT = 500;

/**
 * Records when each retrying operator was first seen to retry, and marks it as failed once it has retried for too long.
 */
export function timeRetries(
  operators: Operator[],
  last: HealthState | undefined,
  now: number,
): { operators: Operator[]; retrying: HealthState['retrying'] } {
  const retrying = new Map(
    operators
      .filter((one) => one.retrying)
      .slice(0, OPERATORS_KEPT)
      .map(keyOf)
      .map((key) => [key, last?.retrying?.[key] ?? timestamp(now)]),
  );
  const isOverdue = (one: Operator): boolean =>
    one.health === 'settling' && now - Date.parse(retrying.get(keyOf(one)) ?? '') >= UPGRADE_DEADLINE;
  return {
    operators: operators.map((one) =>
      isOverdue(one) ? { ...one, health: 'failed', doing: 'has been retrying for over 15 minutes' } : one,
    ),
    retrying: retrying.size > 0 ? Object.fromEntries(retrying) : undefined,
  };
}

function isWell({ health, paused }: Operator): boolean {
  return health === 'healthy' || paused === true;
}

/**
 * Returns the operators that are failing, starting with the failures that the serving digest brought. A failure lasts
 * until the operator runs or moves to another CSV. OLM's retries in between don't end it.
 */
export function stillFailing(
  operators: Operator[],
  last: HealthState | undefined,
  servingSince: string | undefined,
  now: number,
): FailedOperator[] {
  const before = new Map(last?.failing.map((one) => [one.operator, one]));
  return operators
    .flatMap((operator) => {
      const key = keyOf(operator);
      const known = operator.undecided || before.get(key)?.csv === operator.csv ? before.get(key) : undefined;
      if (isWell(operator) || (operator.health === 'settling' && !known)) return [];
      const failing = known ?? { operator: key, csv: operator.csv, since: timestamp(operator.broughtAt ?? now) };
      return { operator, failing, excused: Date.parse(failing.since) < Date.parse(servingSince ?? '') };
    })
    .sort((a, b) => Number(a.excused) - Number(b.excused));
}

export function hasRecovered(last: HealthState | undefined, failing: FailedOperator[]): boolean {
  const still = new Set(failing.map((one) => `${one.failing.operator} ${one.failing.csv}`));
  return last?.failing.some((one) => !still.has(`${one.operator} ${one.csv}`)) ?? false;
}

/** Puts the failures that the last check didn't know first, since a notification names only one. */
export function newestFirst(failed: FailedOperator[], last: HealthState | undefined): FailedOperator[] {
  const known = new Set(last?.failing.map(({ operator, csv }) => `${operator} ${csv}`));
  const age = ({ failing }: FailedOperator): number => Number(known.has(`${failing.operator} ${failing.csv}`));
  return failed.toSorted((a, b) => age(a) - age(b));
}

/** "widget failed", or "gadget, widget failed". */
export function culpritsOf(failed: FailedOperator[]): string {
  return `${firstFew([...new Set(failed.map(({ operator }) => operator.name))], 3)} failed`;
}

interface Look {
  /** Undefined if the operators can't be read. */
  operators: Operator[] | undefined;
  failed: FailedOperator[];
  down: boolean;
  now: number;
}

/**
 * Tracks failures and recoveries for notifications. Each operator is reported once when it fails, and once when it runs
 * again. A roll alone doesn't count as a recovery.
 */
export function nextIncident(
  last: HealthState | undefined,
  { operators, failed, down, now }: Look,
): Pick<HealthState, 'unrecovered' | 'failedAt' | 'recovered'> {
  const unwell = new Set(operators?.filter((one) => !isWell(one)).map(keyOf));
  const unrecovered = last?.unrecovered ?? [];
  const known = new Set(last?.failing.map(({ operator, csv }) => `${operator} ${csv}`));
  const added = [
    ...failed
      .map(({ failing }) => failing)
      .flatMap(({ operator, csv }) => (known.has(`${operator} ${csv}`) ? [] : operator)),
    ...(down && !unrecovered.includes(THE_CATALOG) ? [THE_CATALOG] : []),
  ];
  const well = new Set(down ? [] : unrecovered.filter((key) => key === THE_CATALOG || (operators && !unwell.has(key))));
  const next = [...new Set([...unrecovered.filter((key) => !well.has(key)), ...added])].slice(0, OPERATORS_KEPT);
  return {
    unrecovered: next.length > 0 ? next : undefined,
    failedAt: added.length > 0 ? timestamp(now) : last?.failedAt,
    recovered: well.size > 0 ? { at: timestamp(now), what: firstFew([...well]) } : last?.recovered,
  };
}

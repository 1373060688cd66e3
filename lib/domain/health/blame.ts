import type { HealthState } from '../state/health-state.ts';
import { THE_CATALOG } from './failures.ts';
import type { Health } from './operator.ts';

/**
 * Returns the health of the serving digest itself. Failed operators don't count here, because each failure is charged
 * to the digest that brought the failed version.
 */
export function digestHealth({ status, unrecovered }: HealthState): Health {
  if (unrecovered?.includes(THE_CATALOG)) return 'failed';
  return status === 'failed' ? 'healthy' : status;
}

/** Returns, for each failing version, the time at which a catalog brought it. */
export function failingSince(health: HealthState | undefined): string[] {
  return health?.failing.filter(({ csv }) => csv !== '').map(({ since }) => since) ?? [];
}

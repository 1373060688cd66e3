import type { HealthState } from '../state/health-state.ts';
import { THE_CATALOG } from './failures.ts';
import type { Health } from './operator.ts';

/** The health of the digest that serves, apart from its operators' failures, which go to the digests that brought them. */
export function digestHealth({ status, unrecovered }: HealthState): Health {
  if (unrecovered?.includes(THE_CATALOG)) return 'failed';
  return status === 'failed' ? 'healthy' : status;
}

/** When each version that is failing was brought in. */
export function failingSince(health: HealthState | undefined): string[] {
  return health?.failing.filter(({ csv }) => csv !== '').map(({ since }) => since) ?? [];
}

import type { PlanStore, StoredPlans } from '../../adapters/kube/plan-store.ts';
import { hasCode, messageOf } from '../../base/errors.ts';
import { HOUR } from '../../base/time.ts';
import type { PlanState } from '../../domain/approval/state.ts';
import { eventId } from '../../domain/state/events.ts';
import type { Pass } from '../context.ts';
import type { Outbox } from '../notify.ts';
import type { EvidenceLook } from '../operators.ts';

// What a pass does with the stored states, apart from deciding on plans.

/**
 * How long a namespace's state outlives its last Subscription. To go back from a bad version, a person deletes the
 * Subscription for a while, and its recorded controls must survive that.
 */
const EMPTY_KEPT_FOR = 7 * 24 * HOUR;

/**
 * Clears the pending plan of each namespace that has no Subscription any more, and later removes that namespace's
 * state.
 */
export async function forgetEmptied(
  { clock, warn }: Pass,
  store: PlanStore,
  stored: Map<string, StoredPlans>,
  { look, shards }: EvidenceLook,
): Promise<void> {
  if (!shards) return;
  const inUse = new Set(look.operators.map(({ namespace }) => namespace));
  const lately = shards
    .flatMap(({ records }) => records)
    .filter(({ until }) => !until || clock.now() - Date.parse(until) < EMPTY_KEPT_FOR);
  const usedLately = new Set(lately.map(({ installNamespace }) => installNamespace));
  for (const one of [...stored.values()].filter(({ namespace }) => !inUse.has(namespace))) {
    const { state, namespace } = one;
    if (typeof state !== 'object') continue;
    try {
      if (state.pending) {
        stored.set(namespace, await store.save({ ...state, pending: undefined, checkAgainAt: undefined }, one));
      } else if (!usedLately.has(namespace)) {
        await store.remove(one);
        stored.delete(namespace);
      }
    } catch (error) {
      if (!hasCode(error, 'conflict', 'not-found'))
        warn(
          `The namespace ${namespace} has no Subscription any more, but its state could not be cleaned up. ${messageOf(error)}`,
        );
    }
  }
}

export function planOutbox({ cluster }: Pass, store: PlanStore, first: StoredPlans): Outbox<PlanState>[] {
  let stored = first;
  const { namespace, state } = first;
  if (typeof state !== 'object') return [];
  return [
    {
      state,
      async save(next) {
        stored = await store.save(next, stored);
        return true;
      },
      async load() {
        stored = (await store.get(namespace)) ?? stored;
        return typeof stored.state === 'object' ? stored.state : null;
      },
      newsOf: (event) => ({
        ...{ id: eventId(state, event), event: event.type, at: event.at, cluster, message: event.message },
        ...{ kind: event.plan ? 'InstallPlan' : 'Namespace', namespace, name: event.plan ?? '' },
        ...{ image: null, follow: null, target: null, episode: null },
      }),
    },
  ];
}

import { ServedStore, servedName } from '../adapters/kube/served-store.ts';
import { hasCode, messageOf } from '../base/errors.ts';
import { timestamp } from '../base/time.ts';
import { failingSince } from '../domain/health/blame.ts';
import type { Plan } from '../domain/roll/step.ts';
import type { Turn } from '../domain/state/next-state.ts';
import {
  currentStretch,
  KEPT_AFTER_DELETION,
  type Stretch,
  servingKey,
  withLastHealth,
  withStretch,
} from '../domain/state/served.ts';
import type { Pass } from './context.ts';
import { type Listing, namespacesOf } from './list-cluster.ts';

/**
 * Adds the serving digest to the catalog's history, unless the state shows that this is done. Also marks the digest
 * that brought a new failure. An error delays no roll, and the next check tries again.
 */
export async function fileServed({ api, states, warn }: Pass, plan: Plan): Promise<Turn['filed']> {
  const { view, policy, state, drift, health, durable, command, now } = plan;
  const { serving } = state;
  const key = servingKey(view);
  const unfiled = key !== null && key !== serving?.seenOn;
  const marked = failingSince(state.health);
  const unmarked = failingSince(health?.state).some((since) => !marked.includes(since));
  if (!(unfiled || (unmarked && serving)) || !durable || (policy.mode === 'ignore' && !command)) return null;
  let filed: Turn['filed'] = null;
  try {
    await new ServedStore(api, states.namespace).update(view.identity, (all) => {
      // Take the last digest from the stored history. Take its time from the state, because this check may be older
      // than the history.
      const latest = all.at(-1);
      const last = latest && serving ? { digest: latest.digest, from: serving.since } : latest;
      const stretch = unfiled ? currentStretch({ view, last, state, drift, now }) : null;
      filed = stretch && { stretch, before: serving?.digest ?? latest?.digest };
      return withLastHealth(stretch ? withStretch(all, stretch) : all, health?.state);
    });
    return filed;
  } catch (error) {
    // A caller that lacks this right can't write the state either, and `States` warns about that.
    if (!hasCode(error, 'forbidden'))
      warn(`The digest that ${view.identity.name} serves was not recorded in its history. ${messageOf(error)}`);
    return null;
  }
}

/** Ends the records of deleted catalogs, and removes those that ended long ago. */
export async function sweepServed(pass: Pass, { catalogs, unlisted }: Listing): Promise<void> {
  const { api, clock, options, states, warn } = pass;
  const store = new ServedStore(api, options.stateNamespace);
  const claimed = new Set(catalogs.map(({ driver }) => servedName(driver.view.identity)));
  const sweep = async (name: string): Promise<void> => {
    const stored = await store.get(name);
    if (!stored?.record) return;
    const { catalog, stretches } = stored.record;
    const until = stretches.at(-1)?.until;
    if (unlisted.includes(catalog.kind) || options.scope.includes?.(catalog.name) === false) return;
    if (until && clock.now() - Date.parse(until) < KEPT_AFTER_DELETION) return;
    if (!(await states.isDeleted(catalog))) return;
    if (until) return store.remove(stored);
    const end = (one: Stretch): Stretch => ({ until: timestamp(Math.max(clock.now(), Date.parse(one.from))), ...one });
    await store.update(catalog, (all) => [...all.slice(0, -1), ...all.slice(-1).map(end)]);
  };
  try {
    const names = await Promise.all(namespacesOf(options.scope).map((namespace) => store.names(namespace)));
    await Promise.all(
      names
        .flat()
        .filter((name) => !claimed.has(name))
        .map(sweep),
    );
  } catch (error) {
    if (!hasCode(error, 'forbidden', 'conflict', 'not-found'))
      warn(`The records of deleted catalogs could not be cleaned up. ${messageOf(error)}`);
  }
}

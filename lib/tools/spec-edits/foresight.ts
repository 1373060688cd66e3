import type { KubeApi } from '../../adapters/kube/api.ts';
import { PollerError } from '../../base/errors.ts';
import { explain } from '../../domain/cause.ts';
import { isClusterCatalog } from '../../domain/olm/catalog.ts';
import { readLock } from '../../domain/olm/lock.ts';
import type { PolicyReading } from '../../reconcile/catalog-state.ts';
import { findObstacles } from '../../reconcile/drivers/admission.ts';
import type { EditableCatalog } from './edit.ts';
import { withoutPoll } from './poll.ts';

const SURELY = "With OLM's poll off, nothing will update the catalog, because the poller can't roll it";
const PERHAPS = "With OLM's poll off, only the poller updates the catalog, and the poller may be unable to roll it";

/**
 * Returns warnings if the cluster would refuse the poller's candidate pods. Commands that turn OLM's poll off call
 * this, because only the poller updates the catalog afterwards.
 */
export async function foreseeRolls(
  api: KubeApi,
  catalog: EditableCatalog,
  policy: PolicyReading,
  { locks, now }: { locks: boolean; now: number },
): Promise<string[]> {
  if (isClusterCatalog(catalog) || policy.of(withoutPoll(catalog)).strategy !== 'surge') return [];
  try {
    const obstacles = await findObstacles(api, catalog, { locked: locks || Boolean(readLock(catalog).lock), now });
    if (!obstacles) return [`${PERHAPS}. There is no pod to try a candidate on.`];
    return obstacles.map((obstacle) => {
      // This obstacle's advice suggests the olm strategy, which works only while OLM's poll is on.
      const poll = obstacle.offersOlmStrategy ? " and keep OLM's poll" : '';
      return `${obstacle.certain ? SURELY : PERHAPS}: ${explain(obstacle)}${poll}.`;
    });
  } catch (error) {
    if (!(error instanceof PollerError)) throw error;
    return [`${PERHAPS}. A candidate could not be tried. ${error.message}`];
  }
}
